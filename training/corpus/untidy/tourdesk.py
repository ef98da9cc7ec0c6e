"""An invented travel agency's back office: tours, departures, bookings and suppliers."""

import sqlite3

from invent import Dice, day_from, insert, nth_person

TODAY = "2026-09-16"
# "name>Table" is a foreign key; "#" marks a whole number and "." a real one.
TABLES = {
    "Country": "Name Continent VisaRequired#",
    "TourStyle": "Name",
    "Branch": "Name",
    "LeadSource": "Name",
    "BookingStatus": "Name",
    "SupplierType": "Name",
    "Consultant": "FirstName LastName BranchId>Branch CommissionPct. HiredOn",
    "Guide": "FullName Language DayRate.",
    "Supplier": "CompanyName SupplierTypeId>SupplierType CountryId>Country Email CreditDays#",
    "Tour": "Title Code CountryId>Country TourStyleId>TourStyle Nights# PricePerPerson. IsActive#",
    "TourSupplier": "TourId>Tour SupplierId>Supplier",
    "ItineraryDay": "TourId>Tour DayNo# Heading",
    "Departure": "TourId>Tour GuideId>Guide DepartsOn ReturnsOn Capacity#",
    "Customer": "FirstName LastName Email City DateOfBirth MarketingOptIn# CreatedUtc",
    "Booking": "Ref CustomerId>Customer DepartureId>Departure ConsultantId>Consultant"
    " LeadSourceId>LeadSource BookingStatusId>BookingStatus BookedOn Pax# TotalPrice."
    " BalanceDue. HasInsurance# CancelReason IsDeleted# RowVersion#",
    "Payment": "BookingId>Booking PaidOn Amount. Method",
    "SupplierInvoice": "InvoiceNo SupplierId>Supplier DepartureId>Departure InvoiceDate Amount."
    " IsPaid#",
    "Review": "BookingId>Booking Stars# SubmittedOn",
    "Enquiry": "CustomerId>Customer TourId>Tour ReceivedOn Outcome",
    "BookingNote": "BookingId>Booking Body CreatedUtc",
    "Voucher": "Code Amount. ExpiresOn",
    "Attachment": "BookingId>Booking FileName",
    "AppUser": "UserName ConsultantId>Consultant PasswordHash",
    "AppRole": "Name",
    "AppUserRole": "AppUserId>AppUser AppRoleId>AppRole",
    "AppSetting": "Name Value",
    "EmailTemplate": "Name Subject Body",
    "EmailOutbox": "Recipient Subject Status CreatedUtc",
    "AuditTrail": "EntityName Action CreatedUtc",
    "SchemaHistory": "Name AppliedUtc",
}
LOOKUPS = {
    "TourStyle": "Walking, Cultural, Wildlife, Food & Wine",
    "Branch": "Bath, Chester, Durham",
    "LeadSource": "Website, Phone, Walk-in, Referral",
    "BookingStatus": "Provisional, Confirmed, Travelled, Cancelled",
    "SupplierType": "Hotel, Coach, Airline, Excursion",
    "AppRole": "Admin, Sales, Finance",
    "AppSetting": "BaseCurrency, DepositPercent",
    "EmailTemplate": "Confirmation, Balance reminder",
    "SchemaHistory": "Initial, AddVouchers",
}
COUNTRIES = "Italy:Europe Portugal:Europe Japan:Asia Vietnam:Asia Kenya:Africa Peru:Americas"
TOURS = """Tuscan Table:1:4, Dolomite Trails:1:1, Sicilian Temples:1:2, Douro Harvest:2:4, \
Madeira Levadas:2:1, Kyoto Gardens:3:2, Samurai Road:3:1, Mekong Flavours:4:4, \
Mara Safari:5:3, Rift Lakes:5:3, Andes Explorer:6:1, Amazon Canopy:6:3"""
BRANDS = "Aurora Belmonte Cedro Delfin Estrela Fuji Gazelle Horizon Inti Jade Kibo Lotus Miramar"
FIRST = (
    "Alice Bernard Carys Dev Elaine Fergus Gita Howard Isla Jon Karen Leo Mina Neil Olive Paul Rosa"
)
LAST = "Abbott Baines Cole Drury Eze Finch Gould Hurst Iqbal Joyce Kemp Lowe"
LAST += " Moss Nash Oakes Pike Quinn Rudd Shah Tate Upton Vance Webb"


def build(db: sqlite3.Connection) -> None:
    d = Dice(4105)
    for table, spec in TABLES.items():
        columns = ["Id INTEGER PRIMARY KEY"]
        for field in spec.split():
            name, _, target = field.partition(">")
            kind = {"#": "INTEGER", ".": "REAL"}.get(name[-1], "TEXT")
            kind = f"INTEGER REFERENCES {target}(Id)" if target else kind
            columns.append(f"{name.rstrip('#.')} {kind}")
        db.execute(f"CREATE TABLE {table} ({', '.join(columns)})")

    def put(table: str, *row: object) -> int | None:
        return insert(db, table, None, *row, *[None] * (len(TABLES[table].split()) - len(row)))

    def day(offset: int) -> str:
        return day_from(TODAY, offset)

    for table, names in LOOKUPS.items():
        for name in names.split(", "):
            put(table, name)
    for i, country in enumerate(COUNTRIES.split()):
        put("Country", *country.split(":"), i in (3, 4))
    for i, person in enumerate(
        ["Tara Whitlock", "Marcus Bell", "Sunita Rao", "Owen Price", "Freya Lund"]
    ):
        key = put(
            "Consultant", *person.split(), i % 3 + 1, d.choice([2, 2.5, 3]), day(-1100 - i * 400)
        )
        put("AppUserRole", put("AppUser", person.split()[0].lower(), key), 2)
    for guide in [
        "Paolo Ricci:Italian",
        "Ines Duarte:Portuguese",
        "Kenji Mori:Japanese",
        "Linh Tran:Vietnamese",
        "Amani Otieno:Swahili",
        "Lucia Flores:Spanish",
    ]:
        put("Guide", *guide.split(":"), d.randint(110, 240))
    for i, brand in enumerate(BRANDS.split()):
        trade = ["Hotels", "Coaches", "Air", "Outings"][i % 4]
        put(
            "Supplier",
            f"{brand} {trade}",
            i % 4 + 1,
            i % 6 + 1,
            f"sales@{brand.lower()}.example",
            d.choice([14, 30, 60]),
        )
    for i in range(390):
        first, last = nth_person(FIRST, LAST, i)
        email = None if d.chance(0.06) else f"{first}.{last}@mail.example".lower()
        put(
            "Customer",
            first,
            last,
            email,
            d.pick("Bath, Bristol, Bristol, Chester, Leeds, London, London"),
            day(-d.randint(9000, 30000)),
            d.chance(0.6),
            d.moment(day(-d.randint(1250, 1900))),
        )
    ref = invoice = 4000
    for tour, entry in enumerate(TOURS.split(", "), 1):
        title, land, style = entry.split(":")
        nights = d.randint(5, 8) if int(land) < 3 else d.randint(9, 16)
        price = nights * d.randint(170, 290)
        put("Tour", title, f"T{100 + tour}", int(land), int(style), nights, price, tour != 10)
        partners = int(land), int(land) + 6
        for partner in partners:
            put("TourSupplier", tour, partner)
        for number in range(1, nights + 2):
            put(
                "ItineraryDay",
                tour,
                number,
                "Arrival" if number == 1 else d.pick("Touring, Free day, Transfer"),
            )
        for _ in range(d.randint(10, 50)):
            put(
                "Enquiry",
                d.randint(1, 390),
                tour,
                day(-d.randint(1, 600)),
                d.pick("Won, Lost, Lost, Open"),
            )
        for leaves in range(-950 + tour * 4, -300 if tour == 10 else 220, d.randint(55, 110)):
            trip = put(
                "Departure",
                tour,
                None if leaves > 130 else int(land),
                day(leaves),
                day(leaves + nights),
                d.choice([24, 28, 32]),
            )
            for partner in partners if leaves < 0 else ():
                invoice += 1
                put(
                    "SupplierInvoice",
                    f"SI{invoice}",
                    partner,
                    trip,
                    day(leaves),
                    round(price * d.uniform(1.5, 5), 2),
                    d.chance(0.97 if leaves < -70 else 0.3),
                )
            for _ in range(d.randint(4, 10)):
                booked = leaves - d.randint(20, 260)
                if booked >= 0:
                    continue
                ref += 1
                pax = d.choice([1, 2, 2, 2, 2, 3, 4])
                total = pax * price - d.choice([0, 0, 50, 120])
                status = 4 if d.chance(0.09) else 3 if leaves < 0 else d.choice([1, 2, 2, 2])
                deleted = ref % 173 == 0
                deposit = 0 if status == 1 or deleted else round(total * 0.2, 2)
                settled = status in (2, 3) and leaves < 20 and not deleted
                balance = 0 if settled or status == 4 or deleted else total - deposit
                reason = (
                    d.pick("Illness, Illness, Cost, Work, Visa refused") if status == 4 else None
                )
                who = (
                    d.randint(1, 390),
                    trip,
                    min(d.randint(1, 5), d.randint(1, 7)),
                    d.choice([1, 1, 1, 2, 2, 3, 4]),
                )
                key = put(
                    "Booking",
                    f"BK{ref}",
                    *who,
                    status,
                    day(booked),
                    pax,
                    total,
                    balance,
                    d.chance(0.55),
                    reason,
                    deleted,
                    1,
                )
                method = d.pick("Card, Card, Bank transfer, Cheque")
                if deposit:
                    put("Payment", key, day(booked), deposit, method)
                if settled:
                    put("Payment", key, day(leaves - 20), total - deposit, method)
                if settled and leaves < -25 and d.chance(0.45):
                    put("Review", key, d.choice([1, 2, 3, 4, 4, 4, 5, 5, 5, 5]), day(leaves + 22))
                put("AuditTrail", "Booking", "Insert", d.moment(day(booked)))
