"""An invented print shop's desktop database of jobs, quotes and paper stock."""

import sqlite3

from invent import Dice, day_from, insert, nth_person

TODAY = "2026-09-17"
SCHEMA = """
CREATE TABLE tblCustomer (CustID INTEGER PRIMARY KEY, CustName TEXT, Contact TEXT, Tel TEXT,
  Town TEXT, AcctType TEXT, CreditLimit REAL, OnStop TEXT);
CREATE TABLE tblStaff (StaffID INTEGER PRIMARY KEY, StaffName TEXT, Dept TEXT);
CREATE TABLE tblPress (PressID INTEGER PRIMARY KEY, PressName TEXT, Process TEXT, HourlyRate REAL,
  LastServiced DATE);
CREATE TABLE tblSupplier (SuppID INTEGER PRIMARY KEY, SuppName TEXT, Tel TEXT, LeadDays INT);
CREATE TABLE tblStock (StockID INTEGER PRIMARY KEY, Descr TEXT, GSM INT, SheetSize TEXT,
  SuppID INT REFERENCES tblSupplier, QtyOnHand INT, ReorderLvl INT, CostPerSheet REAL, Bin TEXT);
CREATE TABLE tlkpJobStatus (StatusCode TEXT PRIMARY KEY, StatusDesc TEXT);
CREATE TABLE tblJob (JobNo INTEGER PRIMARY KEY, CustID INT REFERENCES tblCustomer, JobType TEXT,
  Qty INT, StockID INT REFERENCES tblStock, PressID INT REFERENCES tblPress,
  TakenBy INT REFERENCES tblStaff, DateIn DATE, DateDue DATE, DateOut DATE,
  StatusCode TEXT REFERENCES tlkpJobStatus, Rush TEXT, SheetsUsed INT, SheetsSpoilt INT,
  NetPrice REAL, VAT REAL, Paid TEXT);
CREATE TABLE tblJobFinishing (JobNo INT REFERENCES tblJob, Operation TEXT, Mins INT);
CREATE TABLE tblQuote (QuoteNo INTEGER PRIMARY KEY, CustID INT REFERENCES tblCustomer,
  QuoteDate DATE, JobType TEXT, QuoteValue REAL, Outcome TEXT);
CREATE TABLE tblPurchaseOrder (PONo INTEGER PRIMARY KEY, SuppID INT REFERENCES tblSupplier,
  StockID INT REFERENCES tblStock, OrderDate DATE, QtyOrdered INT, POValue REAL, DateRecd DATE);
CREATE TABLE tblDefaults (VATRate REAL, QuoteValidDays INT);
CREATE TABLE tmpLabelRun (CustID INT, Copies INT);
INSERT INTO tblDefaults VALUES (20, 30);
INSERT INTO tlkpJobStatus VALUES ('PR', 'Awaiting proof'), ('OP', 'On press'), ('FN', 'Finishing'),
  ('DS', 'Despatched'), ('CX', 'Cancelled');
INSERT INTO tblStaff VALUES (1, 'Dawn Ellery', 'Counter'), (2, 'Raj Sandhu', 'Sales'),
  (3, 'Chloe Batt', 'Studio'), (4, 'Mick Trew', 'Pressroom'), (5, 'Ola Nowak', 'Pressroom');
INSERT INTO tblPress VALUES (1, 'Konica', 'Digital', 45, '2026-07-02'),
  (2, 'Ricoh', 'Digital', 40, '2026-03-19'), (3, 'Heidelberg', 'Litho', 95, '2025-11-24'),
  (4, 'Roland', 'Wide format', 35, '2026-05-11');
INSERT INTO tblSupplier VALUES (1, 'Severn Papers', '01632 960410', 2),
  (2, 'Boardwise', '01632 960522', 5), (3, 'Greenleaf Fibre', '01632 960633', 9);
"""
PAPERS = [
    ("Silk", 130),
    ("Silk", 170),
    ("Silk", 350),
    ("Gloss", 150),
    ("Gloss", 250),
    ("Bond", 80),
    ("Bond", 100),
    ("Recycled", 120),
    ("Kraft", 300),
    ("Laid", 110),
    ("Ivory Board", 400),
    ("Linen", 280),
]
PRICE_EACH = {
    "Flyers": 0.07,
    "Business cards": 0.1,
    "Booklets": 0.85,
    "Posters": 0.6,
    "Letterheads": 0.09,
    "Menus": 0.4,
}
PLACES = "Abbey Castle Riverside Oakfield Malvern Priory Foregate Teme Beacon Orchard Cathedral"
TRADES = "Dental Motors School Bistro Lettings Theatre Gym"


def add_job(db: sqlite3.Connection, dice: Dice, n: int) -> None:
    day = -(1600 - n) * 5 // 8
    kind = dice.choice([*PRICE_EACH, "Flyers", "Flyers", "Business cards"])
    quantity = dice.choice([50, 100, 250, 250, 500, 500, 1000, 2500, 5000])
    rush = dice.flag(0.14)
    allowed = 2 if rush == "Y" else 7
    out = day + max(1, allowed + dice.choice([-3, -2, -1, -1, 0, 0, 0, 2]))
    status = "CX" if dice.chance(0.03) else "DS"
    if out >= 0 or (day > -16 and dice.chance(0.3)):
        status = ["PR", "OP", "FN"][n % 3]
    sheets = quantity // dice.choice([2, 4]) + 20 if status in ("DS", "FN") else None
    net = round(28 + quantity * PRICE_EACH[kind] * dice.uniform(0.8, 1.2), 2)
    press = 4 if kind == "Posters" else 3 if quantity > 1000 else dice.choice([1, 1, 2])
    insert(
        db,
        "tblJob",
        20000 + n,
        int(dice.triangular(1, 72, 1)),
        kind,
        quantity,
        int(dice.triangular(1, 12, 1)),
        press,
        dice.choice([1, 1, 1, 2, 2, 3]),
        day_from(TODAY, day),
        day_from(TODAY, day + allowed),
        day_from(TODAY, out) if status == "DS" else None,
        status,
        rush,
        sheets,
        sheets and int(sheets * dice.uniform(0, 0.08)),
        net,
        round(net / 5, 2),
        dice.flag(0.98 if day < -45 else 0.4) if status == "DS" else "N",
    )
    if sheets:
        for operation in dice.sample(["Trim", "Fold", "Laminate", "Staple", "Crease"], n % 3):
            insert(db, "tblJobFinishing", 20000 + n, operation, dice.randint(5, 70))


def build(db: sqlite3.Connection) -> None:
    dice = Dice(4104)
    db.executescript(SCHEMA)
    for n in range(75):
        contact = nth_person(
            "Amy Ben Cath Dev Erin Fred Gail Huw Isla",
            "Price Bowen Tandy Hale Jukes Lane Mayo Nash Orr Pardoe",
            n,
        )
        account = dice.pick("Credit, Credit, Cash, Trade")
        insert(
            db,
            "tblCustomer",
            n + 1,
            " ".join(nth_person(PLACES, TRADES, n)),
            " ".join(contact),
            f"01632 9607{n:02}",
            dice.pick("Worcester, Worcester, Worcester, Droitwich, Pershore, Evesham"),
            account,
            None if account == "Cash" else dice.choice([500, 1000, 2500, 5000]),
            dice.flag(0.08),
        )
    for n, (finish, weight) in enumerate(PAPERS):
        insert(
            db,
            "tblStock",
            n + 1,
            f"{finish} {weight}gsm",
            weight,
            dice.pick("SRA3, SRA3, SRA2, A4"),
            3 if n in (7, 8) else 2 if weight > 240 else 1,
            dice.randint(2, 90) * 100,
            dice.choice([1000, 2500, 4000]),
            round(weight * 0.0004, 3),
            f"{'ABC'[n % 3]}{n // 3 + 1}",
        )
    for n in range(1, 1601):
        add_job(db, dice, n)
    for n in range(420):
        insert(
            db,
            "tblQuote",
            7000 + n,
            dice.randint(1, 75),
            day_from(TODAY, (n - 420) * 2),
            dice.choice(list(PRICE_EACH)),
            round(dice.lognormvariate(5.6, 0.8)),
            "Open" if n > 404 else dice.pick("Won, Won, Won, Lost, Lost, Expired"),
        )
    stock = db.execute("SELECT SuppID, StockID, CostPerSheet FROM tblStock").fetchall()
    for n in range(190):
        supplier, paper, cost = dice.choice(stock)
        sheets, day = dice.choice([1000, 2000, 5000]), (n - 190) * 5
        insert(
            db,
            "tblPurchaseOrder",
            900 + n,
            supplier,
            paper,
            day_from(TODAY, day),
            sheets,
            round(sheets * cost, 2),
            None if n > 185 else day_from(TODAY, day + supplier * 2 + dice.randint(0, 3)),
        )
