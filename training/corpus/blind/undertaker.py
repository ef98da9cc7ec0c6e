"""An invented funeral director's web application: funerals, plans, invoices and the fleet."""

import sqlite3
from functools import partial

from invent import Dice, add_stamped, create_tables, day_from, nth_person

TODAY = "2026-05-13"
STAMPS = ("created_at", "updated_at")
TABLES = """
branches: name slug town phone has_chapel? +
job_roles service_types faiths referral_channels product_categories tags: name slug position# +
staff_members: first_name last_name job_role>job_roles branch>branches mobile started_on! left_on! +
venues: name kind town standard_fee$ +
officiants: name faith>faiths phone fee$ +
clients: first_name last_name email phone town postcode marketing_opt_in? +
deceased_people: first_name last_name gender date_of_birth! date_of_death! age_at_death#
  place_of_death faith>faiths coroner_involved? has_pacemaker? +
funerals: reference deceased_person>deceased_people client>clients client_relationship
  branch>branches arranger>staff_members service_type>service_types venue>venues
  officiant>officiants referral_channel>referral_channels state first_call_on! service_date!
  service_time embalming_requested? deleted_at@ +
suppliers: name phone town +
products: name sku product_category>product_categories supplier>suppliers price$ cost$
  stock_count# discontinued? +
funeral_items: funeral>funerals product>products quantity# line_total$ +
invoices: number funeral>funerals issued_on! due_on! total$ balance$ state +
payments: invoice>invoices amount$ method received_on! +
vehicles: registration kind make branch>branches mileage# mot_due_on! +
vehicle_bookings: vehicle>vehicles funeral>funerals driver>staff_members +
ashes_records: funeral>funerals received_on! collected_on! instruction +
prepaid_plans: plan_number holder>clients tier price$ sold_on! state branch>branches +
charities: name registration_number +
donations: funeral>funerals charity>charities amount$ gift_aid? donated_on! +
reviews: funeral>funerals rating# comment +
taggings: tag>tags taggable_type taggable_id#
user_accounts: staff_member>staff_members email sign_in_count# last_sign_in_at@ +
audit_events: user_account>user_accounts action record_type record_id# +
app_settings: key value +
letter_templates email_templates: name subject body +
attachments: record_type record_id# filename byte_size# +
background_jobs: queue handler attempts# run_at@ +
funeral_notes: funeral>funerals author>staff_members body +
memorial_orders: funeral>funerals inscription state +
data_migrations: version
"""
LOOKUPS = {
    "job_roles": "Funeral Director, Arranger, Driver, Embalmer, Administrator",
    "service_types": "Cremation, Burial, Direct cremation, Woodland burial",
    "faiths": "Church of England, Catholic, Methodist, Humanist, Hindu",
    "referral_channels": "Used us before, Recommendation, Website, Care home",
    "product_categories": "Coffins, Urns, Flowers, Stationery, Professional services",
    "tags": "Military, Large attendance",
    "charities": "Dales Hospice, Air Ambulance, Dementia Support, Heart Research, Lifeboats",
    "suppliers": "Pennine Caskets, Withy Works, Bloom Room, Inkwell Press",
    "letter_templates": "Confirmation, Estimate, Reminder",
}
TOWNS = "Skipton, Ilkley, Otley, Keighley"
VENUES = [
    ("Aireview Crematorium", "crematorium", "Keighley", 985),
    ("Moorside Crematorium", "crematorium", "Skipton", 1090),
    ("Chevin Cemetery", "cemetery", "Otley", 1650),
    ("St Oswald's", "churchyard", "Ilkley", 720),
    ("Tarn Wood", "natural burial ground", "Skipton", 1300),
]
PRODUCTS = [
    ("Oak veneer coffin", 1, 1, 640),
    ("Solid mahogany coffin", 1, 1, 1850),
    ("Wicker coffin", 1, 2, 890),
    ("Cardboard coffin", 1, 2, 320),
    ("Zinc lined coffin", 1, 1, 2100),
    ("Brass urn", 2, 1, 145),
    ("Scatter tube", 2, 2, 35),
    ("Lily spray", 3, 3, 160),
    ("Rose wreath", 3, 3, 95),
    ("Order of service", 4, 4, 80),
    ("Memorial book", 4, 4, 45),
    ("Arrangement fee", 5, None, 1795),
]
STAFF = "Gordon Priya Neil Carol Owen Denise Tariq Beth Colin Megan Ross Joy Liam"
STAFF_LAST = "Holdsworth Nair Sugden Firth Pryce Akers Malik Lund Raw Teal Dyson Kay Moss"
YOUNG = "Susan Mark Julie Paul Karen Ian Claire David Anita Simon Ruth Peter Jane Alan Lisa Tom Kim"
OLD = "Edna Harold Joyce Frank Mavis Arthur Doreen Stanley Vera Cyril Hilda Walter Olive Ernest"
OLD += " Beryl Norman Irene Albert Sheila Leslie Nora Dennis"
LAST = "Ackroyd Binns Clough Dinsdale Emmott Foster Greenwood Hartley Illingworth Jowett Kitson"
LAST += " Lister Metcalfe Naylor Ogden Pickles Quinn Rushworth Shaw Thackray Uttley Verity Whitaker"
LAST += " Yeadon Barraclough Crabtree Denby Earnshaw Fawcett Gill Hird Ingham Judson Kendall Lofts"
LAST += " Midgley Newall"


def add_reference_data(db: sqlite3.Connection, dice: Dice) -> None:
    add = partial(add_stamped, db, STAMPS)
    for table, names in LOOKUPS.items():
        for name in names.split(", "):
            add(table, name=name)
    for n, town in enumerate(TOWNS.split(", ")):
        add("branches", name=town, town=town, phone=f"01632 96010{n}", has_chapel=n != 2)
    for n in range(13):
        first, last = nth_person(STAFF, STAFF_LAST, n)
        add(
            "staff_members",
            first_name=first,
            last_name=last,
            branch_id=n % 4 + 1,
            job_role_id=int("1122223333455"[n]),
            mobile=f"07700 9001{n:02}",
            started_on=day_from(TODAY, -dice.randint(1300, 8000)),
            left_on="2025-08-29" if n == 12 else None,
        )
        add("user_accounts", staff_member_id=n + 1, email=f"{first.lower()}@example.org")
    for name, kind, town, fee in VENUES:
        add("venues", name=name, kind=kind, town=town, standard_fee=fee)
    for n, name in enumerate(
        ["Rev Alison Croft", "Fr Declan Burke", "Rev John Amos", "Hazel Winter"]
    ):
        add("officiants", name=name, faith_id=n + 1, phone=f"07700 9003{n}1", fee=200 + 15 * n)
    for n, (name, category, supplier, price) in enumerate(PRODUCTS):
        add(
            "products",
            name=name,
            sku=f"P{100 + n}",
            product_category_id=category,
            supplier_id=supplier,
            price=price,
            cost=round(price * dice.uniform(0.3, 0.6)),
            stock_count=(n * 5 + 8) % 14 if supplier else None,
            discontinued=n == 4,
        )
    for n in range(7):
        add(
            "vehicles",
            registration=f"YK{17 + n} HFD",
            kind=["hearse", "limousine", "ambulance"][n % 3],
            make=dice.pick("Mercedes, Jaguar, Volvo"),
            branch_id=n % 4 + 1,
            mileage=dice.randint(9000, 88000),
            mot_due_on=day_from(TODAY, 25 + n * 41),
        )
    add("app_settings", key="payment_terms_days", value="30")


def add_account(db: sqlite3.Connection, dice: Dice, funeral: int, day: int, total: int) -> None:
    """What follows a funeral that has taken place."""
    add = partial(add_stamped, db, STAMPS)
    paid = total if dice.chance(0.93 if day < -60 else 0.4) else dice.choice([0, 1000])
    add(
        "invoices",
        id=funeral,
        number=f"INV-{5000 + funeral}",
        funeral_id=funeral,
        issued_on=day_from(TODAY, day),
        due_on=day_from(TODAY, day + 30),
        total=total,
        balance=total - paid,
        state="paid" if paid == total else "part_paid" if paid else "unpaid",
    )
    later = day_from(TODAY, min(0, day + dice.randint(3, 45)))
    if paid:
        add(
            "payments",
            invoice_id=funeral,
            amount=paid,
            received_on=later,
            method=dice.pick("bank_transfer, bank_transfer, card, card, cheque, cash"),
        )
    charity = dice.choice([1, 1, 1, 2, 3, 3, 4, 5])
    for _ in range(dice.choice([0, 0, 2, 5])):
        add(
            "donations",
            funeral_id=funeral,
            charity_id=charity,
            amount=dice.choice([10, 20, 25, 50, 100]),
            gift_aid=dice.chance(0.6),
            donated_on=later,
        )
    if dice.chance(0.35):
        add(
            "reviews",
            funeral_id=funeral,
            rating=dice.choice([5] * 9 + [4, 4, 4, 3, 2]),
            created_at=dice.moment(later),
        )


def build(db: sqlite3.Connection) -> None:
    dice = Dice(4101, (8, 17))
    create_tables(db, TABLES, STAMPS)
    add_reference_data(db, dice)
    add = partial(add_stamped, db, STAMPS)
    for n in range(1, 621):
        first, last = nth_person(YOUNG, LAST, n)
        add(
            "clients",
            first_name=first,
            last_name=last,
            town=dice.pick(TOWNS + ", Leeds"),
            email=f"{first}.{last}@example.com".lower() if n % 6 else None,
            phone=f"07700 900{n:03}",
            marketing_opt_in=dice.chance(0.3),
        )
        if n > 520:
            tier, price = dice.choice([("Simple", 2450), ("Classic", 3650), ("Premier", 4500)])
            add(
                "prepaid_plans",
                plan_number=f"PP{n}",
                holder_id=n,
                tier=tier,
                price=price,
                sold_on=day_from(TODAY, -dice.randint(1, 1400)),
                state=dice.pick("active, active, active, active, redeemed, cancelled"),
                branch_id=dice.randint(1, 4),
            )
            continue
        day = 16 - (520 - n) * 17 // 10
        died, age = min(-1, day - dice.randint(9, 26)), int(dice.triangular(42, 104, 87))
        faith = dice.choice([1, 1, 1, 2, 3, 4, 4, None])
        add(
            "deceased_people",
            first_name=nth_person(OLD, LAST, n)[0],
            last_name=last,
            gender="FM"[n % 2],
            date_of_birth=day_from(TODAY, died - int(age * 365.25) - 90),
            date_of_death=day_from(TODAY, died),
            age_at_death=age,
            place_of_death=dice.pick("Hospital, Hospital, Home, Care home, Hospice"),
            faith_id=faith,
            coroner_involved=dice.chance(0.12),
            has_pacemaker=dice.chance(0.08),
        )
        kind = dice.choice([1, 1, 1, 1, 1, 2, 2, 3, 4])
        venue = dice.choice({2: [3, 4], 4: [5]}.get(kind, [1, 1, 2]))
        state = "cancelled" if n % 47 == 0 else "completed" if day < 0 else "booked"
        add(
            "funerals",
            reference=f"F{1000 + n}",
            deceased_person_id=n,
            client_id=n,
            client_relationship=dice.pick("Child, Child, Spouse, Sibling, Executor"),
            branch_id=dice.choice([1, 1, 1, 2, 2, 3, 4, 4]),
            arranger_id=dice.choice([1, 2, 3, 3, 3, 4, 4, 5, 6]),
            service_type_id=kind,
            venue_id=venue,
            officiant_id=None if kind == 3 else faith,
            referral_channel_id=dice.choice([1, 1, 2, 2, 3, 4]),
            state=state,
            first_call_on=day_from(TODAY, died + 1),
            service_date=day_from(TODAY, day),
            service_time=dice.pick("10:00, 11:30, 13:00, 14:30"),
            embalming_requested=dice.chance(0.3),
            created_at=dice.moment(day_from(TODAY, died + 1)),
        )
        if state == "cancelled":
            continue
        items = [12, dice.choice([1, 1, 1, 2, 3, 3, 4]), *dice.sample(range(6, 11), n % 3)]
        for item in items:
            add(
                "funeral_items",
                funeral_id=n,
                product_id=item,
                quantity=1,
                line_total=PRODUCTS[item - 1][3],
            )
        if kind != 3:
            add(
                "vehicle_bookings",
                vehicle_id=dice.choice([1, 1, 4, 7]),
                funeral_id=n,
                driver_id=dice.randint(7, 10),
            )
            if dice.chance(0.5):
                add("vehicle_bookings", vehicle_id=dice.choice([2, 5]), funeral_id=n, driver_id=2)
        add(
            "audit_events",
            user_account_id=dice.randint(1, 6),
            action="create",
            record_type="Funeral",
            record_id=n,
        )
        if day < 0:
            add_account(
                db, dice, n, day, sum(PRODUCTS[i - 1][3] for i in items) + VENUES[venue - 1][3]
            )
        if day < -20 and kind in (1, 3):
            add(
                "ashes_records",
                funeral_id=n,
                received_on=day_from(TODAY, day + 2),
                collected_on=day_from(TODAY, day + dice.randint(4, 20))
                if dice.chance(0.9)
                else None,
                instruction=dice.pick("Return to family, Return to family, Scatter, Inter"),
            )
