"""An invented .NET property-management app: integer enums, identity tables and audit columns."""

import sqlite3

from invent import Dice, day_from, nth_person

TODAY = "2025-09-16"
# Name# is an integer, Name$ a decimal and Name>Table a foreign key.
TABLES = """Owners: DisplayName Email TaxNumber ManagementFeePercent$
PropertyTypes: Name Description
Properties: Name Code OwnerId>Owners PropertyTypeId>PropertyTypes AddressLine1 AddressLine2 City
 State PostalCode YearBuilt# PurchasePrice$ ParkingSpaces# AllowsPets# Status# Description
Units: PropertyId>Properties UnitNumber Floor# Bedrooms# Bathrooms$ SquareFeet# MarketRent$
 IsFurnished# HasBalcony# ListingType# Description
Tenants: FirstName MiddleName LastName Email PhoneNumber DateOfBirth Employer AnnualIncome$
 CreditScore# EmergencyContactName PreferredContactMethod# Notes
LeaseStatuses: Name Description
Leases: LeaseNumber UnitId>Units TenantId>Tenants LeaseStatusId>LeaseStatuses StartDate EndDate
 SignedOn MoveOutDate MonthlyRent$ SecurityDeposit$ RentDueDay# BillingFrequency# AutoRenew# Notes
PaymentMethods: Name Description
Payments: LeaseId>Leases PaymentMethodId>PaymentMethods DueDate ReceivedOn Amount$ LateFee$ Source#
Vendors: CompanyName ContactName Trade HourlyRate$ InsuranceExpiresOn
WorkOrderStatuses: Name Description
WorkOrderCategories: Name Description
WorkOrders: Number Title UnitId>Units VendorId>Vendors CategoryId>WorkOrderCategories
 StatusId>WorkOrderStatuses Priority# IsEmergency# ReportedOn CompletedOn EstimatedCost$
 ActualCost$ Origin# Description
Inspections: UnitId>Units InspectedOn InspectorName Passed# Type#
AppUsers: UserName NormalizedUserName Email EmailConfirmed# LockoutEnd AccessFailedCount#
AppRoles: Name NormalizedName
AppUserRoles: UserId>AppUsers RoleId>AppRoles
AppUserClaims: UserId>AppUsers ClaimType ClaimValue
AppUserLogins: UserId>AppUsers LoginProvider ProviderKey
AuditEntries: UserId>AppUsers EntityName EntityId# Action OldValues NewValues
Settings: Name Value
Documents: LeaseId>Leases FileName Type# Size#
Listings: UnitId>Units Title Price$ Status#
CustomFieldValues: PropertyId>Properties Name Value"""
UNUSED = """BackgroundJobs EmailTemplates FeatureFlags ImportBatches Notifications OutboxMessages
 Permissions ReportDefinitions Tags Webhooks __MigrationHistory"""
LOOKUPS = {
    "PropertyTypes": "Apartment Building, Townhomes, Duplex",
    "LeaseStatuses": "Draft, Active, Expired, Terminated, Evicted",
    "PaymentMethods": "ACH, Check, Credit Card, Cash",
    "WorkOrderStatuses": "New, In Progress, On Hold, Completed, Cancelled",
    "WorkOrderCategories": "Plumbing, Electrical, HVAC, Appliance, Pest Control",
    "AppRoles": "Admin, Manager, Tenant",
}
OWNERS = "Halvorsen Holdings LLC, Ruth Abernathy, Tri-River Capital, Mehta Family Trust"
PROPERTIES = """Maple Court,Columbus,OH,1,22;The Foundry,Pittsburgh,PA,1,26
Riverbend Commons,Dayton,OH,1,16;Juniper Row,Columbus,OH,2,9;Oakley Flats,Cincinnati,OH,1,14
Larkin Duplex,Dayton,OH,3,2;Canal Place,Indianapolis,IN,2,11;Summit House,Pittsburgh,PA,1,12"""
VENDORS = "Drip Stop, Brightwire Inc, Four Seasons Air, Fixwell, Critter Gone, Baxter & Sons"
JOBS = [
    "Leaking faucet, Clogged drain",
    "Dead outlet, Breaker trips",
    "No heat, AC not cooling",
    "Fridge too warm, Dishwasher broken",
    "Mice, Ants in kitchen",
]
FIRST = "Alicia Brandon Carmen Derek Esther Felix Gina Hassan Ivy Jorge Kendra Luis Mei Nate Olga"
LAST = "Bishop Cruz Dunn Ellis Fong Greer Hale Ibarra Joshi Kowalski Lund Mercer Nguyen Ortiz Pike"


def create(db: sqlite3.Connection) -> None:
    spare = [f"{name}: Name Description Type# Status#" for name in UNUSED.split()]
    for spec in TABLES.replace("\n ", " ").splitlines() + spare:
        name, words = spec.split(": ")
        columns = []
        for word in words.split():
            column, _, target = word.strip("#$").partition(">")
            kind = {"#": "INTEGER", "$": "DECIMAL(18,2)"}.get(word[-1], "TEXT")
            columns.append(f"{column} " + (f"INTEGER REFERENCES {target}(Id)" if target else kind))
        if name not in LOOKUPS:
            columns.append("CreatedAtUtc TEXT, CreatedBy TEXT, ModifiedAtUtc TEXT, RowVersion TEXT")
        db.execute(f"CREATE TABLE {name} (Id INTEGER PRIMARY KEY, {', '.join(columns)})")
    db.execute("ALTER TABLE WorkOrders ADD IsDeleted INTEGER NOT NULL DEFAULT 0")


def build(db: sqlite3.Connection) -> None:
    d = Dice(73)
    create(db)

    def on(offset: int) -> str:
        return day_from(TODAY, offset)

    def add(table: str, at: int = -1200, **row: object) -> int | None:
        if table not in LOOKUPS:
            row |= {"CreatedAtUtc": d.moment(on(at)), "CreatedBy": d.pick("system, dana, marcus")}
        sql = f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
        return db.execute(sql, list(row.values())).lastrowid

    def let(unit: int, start: int, status: int, rent: int) -> None:
        n = db.execute("SELECT COUNT(*) FROM Tenants").fetchone()[0]
        first, last = nth_person(FIRST, LAST + " Reyes Stroud", n)
        tenant = add(
            "Tenants",
            start - 9,
            FirstName=first,
            LastName=last,
            Email=f"{first[0]}{last}{n}@example.com".lower(),
            PhoneNumber=f"614-555-{100 + n:04}",
            DateOfBirth=on(-d.randint(7500, 26000)),
            AnnualIncome=d.randint(28, 140) * 1000,
            Employer=d.choice([None, "Mercy Clinic", "City Schools", "Corvid Logistics"]),
            CreditScore=d.randint(540, 820),
            PreferredContactMethod=d.randrange(3),
        )
        stay = d.randint(70, 300) if status > 3 else 364
        lease = add(
            "Leases",
            start - 7,
            LeaseNumber=f"L-{1000 + n}",
            UnitId=unit,
            TenantId=tenant,
            LeaseStatusId=status,
            StartDate=on(start),
            EndDate=on(start + 364),
            SignedOn=on(start - 7),
            MoveOutDate=on(start + stay) if status > 2 else None,
            MonthlyRent=rent,
            SecurityDeposit=rent * d.choice([1, 1.5]),
            RentDueDay=1,
            BillingFrequency=2,
            AutoRenew=int(d.chance(0.3)),
        )
        add("AuditEntries", start, UserId=1, EntityName="Lease", EntityId=lease, Action="Insert")
        method = d.choice([1, 1, 1, 2, 3, 4])
        for due in range(start, min(start + stay, 0)):
            if on(due).endswith("-01"):
                lag = d.randint(6, 14) if d.chance(0.08) else d.randint(-3, 0)
                add(
                    "Payments",
                    due + lag,
                    LeaseId=lease,
                    PaymentMethodId=method,
                    DueDate=on(due),
                    ReceivedOn=on(due + lag),
                    Amount=rent,
                    LateFee=50 * (lag > 0),
                    Source=method % 2,
                )

    for table, names in LOOKUPS.items():
        for name in names.split(", "):
            add(table, Name=name)
    for name in ["dana", "marcus"]:
        add("AppUsers", UserName=name, NormalizedUserName=name.upper(), EmailConfirmed=1)
    for i, name in enumerate(OWNERS.split(", ")):
        add("Owners", DisplayName=name, ManagementFeePercent=7 + i * 0.5)
    for i, name in enumerate(VENDORS.split(", ")):
        add(
            "Vendors",
            CompanyName=name,
            HourlyRate=d.randint(55, 130),
            Trade="General" if i == 5 else LOOKUPS["WorkOrderCategories"].split(", ")[i],
            InsuranceExpiresOn=on(i * 70 - 100),
        )
    unit = 0
    for p, line in enumerate(PROPERTIES.replace("\n", ";").split(";"), 1):
        name, city, state, kind, size = line.split(",")
        add(
            "Properties",
            Name=name,
            Code=f"P{p:03}",
            OwnerId=[1, 3, 1, 2, 4, 2, 3, 1][p - 1],
            PropertyTypeId=kind,
            City=city,
            State=state,
            YearBuilt=d.randint(1925, 2019),
            Status=1,
            AddressLine1=f"{d.randint(20, 900)} {d.pick('Elm St, High St, Grant Ave, Mill Rd')}",
            PurchasePrice=int(size) * d.randint(90, 160) * 1000,
            AllowsPets=int(p % 3 > 0),
            ParkingSpaces=d.randint(2, 40),
        )
        for i in range(int(size)):
            beds, unit = d.choice([0, 1, 1, 2, 2, 3]), unit + 1
            rent = 750 + beds * 300 + d.randrange(60) * 5
            add(
                "Units",
                PropertyId=p,
                UnitNumber=f"{i // 6 + 1}0{i % 6 + 1}",
                Floor=i // 6 + 1,
                Bedrooms=beds,
                Bathrooms=max(1, beds - 0.5),
                MarketRent=rent,
                ListingType=0,
                SquareFeet=420 + beds * 260 + d.randrange(140),
                IsFurnished=int(d.chance(0.15)),
                HasBalcony=int(d.chance(0.4)),
            )
            start = -d.randint(5, 355)
            if d.chance(0.8):
                let(unit, start - 390, d.choice([3, 3, 3, 3, 3, 4, 4, 5]), rent - 120)
            if d.chance(0.87):
                let(unit, start, 2, rent + d.choice([-100, -50, 0, 0, 25]))
            add(
                "Inspections",
                start,
                UnitId=unit,
                InspectedOn=on(start),
                Type=d.randrange(3),
                InspectorName=d.pick("Tom Vance, Priya Rao"),
                Passed=int(d.chance(0.85)),
            )
            for job in range(d.randrange(7)):
                at, trade, cost = -d.randint(1, 600), d.randrange(5), d.randint(8, 90) * 10
                status = d.randint(1, 4) if at > -70 else d.choice([4] * 9 + [5])
                urgent = d.chance(0.1)
                add(
                    "WorkOrders",
                    at,
                    Number=f"WO-{unit:03}{job}",
                    Title=d.pick(JOBS[trade]),
                    UnitId=unit,
                    VendorId=None if status == 1 else trade + 1,
                    CategoryId=trade + 1,
                    StatusId=status,
                    Priority=3 if urgent else d.randrange(3),
                    ReportedOn=on(at),
                    IsEmergency=int(urgent),
                    EstimatedCost=cost,
                    Origin=d.randrange(3),
                    CompletedOn=on(min(0, at + d.randint(0, 20))) if status == 4 else None,
                    ActualCost=round(cost * d.uniform(0.7, 1.5), 2) if status == 4 else None,
                    IsDeleted=int(d.chance(0.03)),
                )
