"""An invented car repair shop's home-grown desktop database."""

import sqlite3

from invent import Dice, day_from, nth_person

TODAY = "2025-09-17"
TABLES = {
    "tblCustomers": "CustID INTEGER PRIMARY KEY, Title, Forename, Surname, [Trading As], Addr1,"
    " Town, [Mobile No], Email, [Acct Cust] INT, [Date Added], Addr2, [Post Code], Fax, Notes",
    "tblCars": "CarID INTEGER PRIMARY KEY, OwnerID INT REFERENCES tblCustomers, [Reg No], Make,"
    " Model, Colour, Fuel, [Yr Made] INT, [MOT Due], VIN, [Eng Size], [Radio Code], [Key No],"
    " [Tyre Size], Notes",
    "tblMechanics": "MechID INTEGER PRIMARY KEY, [Mech Name], Grade, [MOT Tester] INT,"
    " [Start Date], [Left Date], Phone, Notes",
    "tblJobTypes": "TypeID INTEGER PRIMARY KEY, Description, [Book Hrs] REAL",
    "tblJobs": "JobNo INTEGER PRIMARY KEY, CarID INT REFERENCES tblCars, Mech INT, JobType INT,"
    " [Date In], [Date Out], Status, [Mileage In] INT, [Labour Hrs] REAL, Comeback INT,"
    " [Loan Car] INT, [Taken By], Advisories, [Cust Order No], Ramp, Notes, Text42",
    "tblSuppliers": "SuppID INTEGER PRIMARY KEY, Name, Town, Phone, [Our Acct No]",
    "tblParts": "PartID INTEGER PRIMARY KEY, Description, SuppID INT, [Cost Price] REAL,"
    " [Sell Price] REAL, [On Shelf] INT, [Min Level] INT, Bin, [OE Number]",
    "tblPartsUsed": "ID INTEGER PRIMARY KEY, JobNo INT REFERENCES tblJobs, PartID INT, Qty INT,"
    " [Price Each] REAL",
    "tblInvoices": "InvNo INTEGER PRIMARY KEY, JobNo INT, [Inv Date], [Labour Amt] REAL,"
    " [Parts Amt] REAL, VAT REAL, [Inv Total] REAL, Paid INT, [Date Paid], [Paid By], Printed INT",
    "tblMOTResults": "ID INTEGER PRIMARY KEY, JobNo INT, [Test Date], Result, [Fail Reason]",
    "tblLoanCars": "LoanID INTEGER PRIMARY KEY, [Reg No], Description",
    "tblReminders": "ID INTEGER PRIMARY KEY, CarID INT, Type, [Date Sent]",
    "tblCustomers_OLD": "CustID INT, Name, Town, Phone",
    "tblSetup": "[Garage Name], [Labour Rate] REAL, [VAT Rate] REAL",
    "tblLogins": "UserName, Level, [Last Used]",
    "tblMenu": "ItemNo INT, Caption, FormName",
    "tblEstimates": "EstNo INT, CarID INT, [Est Date], Total REAL, Status",
    "tblTyreImport": "Field1, Field2, Field3",
    "tblLetters": "LetterID INT, Name, Body",
    "tmpInvPrint": "InvNo INT, Name, Description, Total REAL",
}
FIRST = "Alan Bev Colin Donna Imran Fiona Gareth Hazel Ivan Joyce Kiran Lorna Marek"
LAST = "Ackroyd Binns Crowther Dyson Eastwood Firth Gledhill Haigh Iqbal Jagger Kaye Lumb Nowak"
LAST += " Oddy Priestley Rushworth Sykes"
CARS = "Ford Fiesta, Ford Focus, Ford Transit, Vauxhall Corsa, Vauxhall Astra, Volkswagen Golf"
CARS += ", Toyota Yaris, Nissan Qashqai, Skoda Octavia, BMW 320, Honda Jazz, Audi A3"
PARTS = "Oil Filter:4, Air Filter:7, Engine Oil 5L:19, Spark Plug:3, Front Brake Pads:21"
PARTS += ", Brake Disc:29, Clutch Kit:135, Timing Belt Kit:88, Water Pump:42, Battery:64"
PARTS += ", Back Box:57, Coil Spring:33, Wiper Blade:5, Alternator:148, Radiator:96"
TYPES = {
    "MOT": (1, []),
    "Full Service": (2.5, [1, 2, 3, 4, 13]),
    "Brakes": (1.5, [5, 6]),
    "Clutch": (5, [7]),
    "Cambelt": (4, [8, 9]),
    "Diagnostics": (1, [10]),
    "Exhaust": (1.2, [11]),
    "Suspension": (2, [12]),
}


def build(db: sqlite3.Connection) -> None:
    d = Dice(811)
    for name, spec in TABLES.items():
        typed = [c if c.endswith("]") or " " not in c else None for c in spec.split(", ")]
        columns = [f"{t} TEXT" if t else c for t, c in zip(typed, spec.split(", "), strict=True)]
        db.execute(f"CREATE TABLE {name} ({', '.join(columns)})")

    def put(table: str, *row: object) -> None:
        row += (None,) * (TABLES[table].count(",") + 1 - len(row))
        db.execute(f"INSERT INTO {table} VALUES ({','.join('?' * len(row))})", row)

    def day(offset: int) -> str:
        return day_from(TODAY, offset)

    def yes(share: float) -> int:
        return -1 if d.chance(share) else 0

    firms = {5: "Calder Cabs", 9: "Pennine Plumbing", 14: "Valley Florists"}
    for i in range(1, 131):
        first, last = nth_person(FIRST, LAST, i)
        town = d.pick("Halifax, Halifax, Elland, Brighouse, Sowerby Bridge, Todmorden")
        street = f"{d.randint(1, 90)} {d.pick('Mill Lane, Bank Top, Moor End Rd')}"
        email = f"{first}.{last}@example.com".lower() if d.chance(0.7) else None
        contact = street, town, f"07700 900{i:03}", email
        account = -1 if i in firms else yes(0.05)
        added = day(-d.randint(630, 3000))
        put("tblCustomers", i, None, first, last, firms.get(i), *contact, account, added)
        if i < 25:
            put("tblCustomers_OLD", i, f"{last} {first[0]}".upper(), town)
    for i in range(1, 191):
        year = d.randint(2010, 2021)
        reg = f"Y{'ABCDEFG'[i % 7]}{year % 100} {''.join(d.choices('BDFHKLMNRTX', k=3))}"
        if i == 1:
            reg, year = "YK16 TRX", 2016
        owner = i if i <= 130 else d.choice([5, 9, d.randint(1, 130), d.randint(1, 130)])
        looks = d.pick("Black, Silver, White, Blue, Red"), d.pick("Petrol, Petrol, Diesel")
        put("tblCars", i, owner, reg, *d.pick(CARS).split(), *looks, year, day(d.randint(-25, 340)))
        if d.chance(0.4):
            put("tblReminders", None, i, d.pick("MOT, Service"), day(-d.randint(1, 300)))
    crew = [
        "Terry Holdsworth",
        "Shaz Akhtar",
        "Pete Wadsworth",
        "Kelly Barraclough",
        "Josh Tordoff",
    ]
    for i, name in enumerate(crew, 1):
        grade = ["Foreman", "Technician", "Technician", "Technician", "Apprentice"][i - 1]
        put("tblMechanics", i, name, grade, -(i < 3), f"{2008 + i * 3}-04-01")
    put("tblMechanics", 6, "Ron Midgley", "Technician", 0, "2005-02-07", "2023-11-30")
    for i, name in enumerate(["Ridings Motor Factors", "Apex Autoparts", "Hebble Spares"], 1):
        put("tblSuppliers", i, name, d.pick("Leeds, Bradford"), f"01632 96010{i}")
        put("tblLoanCars", i, f"YH19 LN{'ABC'[i - 1]}", d.pick("White Aygo, Red Micra"))
    prices = {}
    for i, part in enumerate(PARTS.split(", "), 1):
        name, cost = part.split(":")
        prices[i] = round(int(cost) * d.uniform(1.3, 1.9), 2)
        put("tblParts", i, name, i % 3 + 1, cost, prices[i], d.randint(0, 14), d.randint(2, 6))
    for i, (name, (hours, _)) in enumerate(TYPES.items(), 1):
        put("tblJobTypes", i, name, hours)
    for job in range(3001, 3801):
        at = (job - 3800) * 620 // 800
        kind, car = d.choice([1, 1, 1, 2, 2, 3, *range(1, 9)]), d.randint(1, 180)
        car = 1 if job % 190 == 0 else car
        hours, parts = list(TYPES.values())[kind - 1]
        hours, out = (
            round(hours * d.uniform(0.7, 1.5), 1),
            min(0, at + d.choice([0, 0, 0, 1, 2, 6])),
        )
        status = "Cancelled" if d.chance(0.04) else "Complete"
        if job > 3789:
            status = ["In Progress", "Awaiting Parts", "Complete"][job % 3]
        done = status == "Complete"
        head = job, car, d.randint(1, 2 if kind == 1 else 5), kind, day(at)
        miles = 40000 + car * 431 + at * 22
        extra = yes(0.05), d.randint(1, 3) if d.chance(0.15) else None, d.pick("Sue, Terry")
        put("tblJobs", *head, day(out) if done else None, status, miles, hours * done, *extra)
        if not done:
            continue
        amount = 0.0
        for part_id in d.sample(parts, min(len(parts), d.randint(1, 4))):
            qty = {4: 4, 6: 2, 13: 2}.get(part_id, 1)
            amount += qty * prices[part_id]
            put("tblPartsUsed", None, job, part_id, qty, prices[part_id])
        if kind == 1:
            why = d.pick("Brakes, Lights, Lights, Tyres, Emissions") if d.chance(0.3) else None
            put("tblMOTResults", None, job, day(at), "FAIL" if why else "PASS", why)
        net, paid = hours * 58 + amount, yes(0.95)
        sums = [round(x, 2) for x in (hours * 58, amount, net * 0.2, net * 1.2)]
        how = day(min(0, out + d.choice([0, 0, 3, 28]))), d.pick("Card, Card, Cash, BACS")
        put("tblInvoices", job + 7000, job, day(out), *sums, paid, *(how if paid else ()))
    put("tblSetup", "Hebble Bridge Motors", 58, 0.2)
    put("tblLogins", "Sue", "Admin", TODAY)
    put("tblMenu", 1, "New Job", "frmJobs")
