"""An invented tribunal, in plural Capitalised_Words, with Ref_ tables and two parties to a case."""

import sqlite3
from functools import partial

from invent import Dice, day_from, insert, nth_person

TODAY = "2025-06-16"

SCHEMA = """
CREATE TABLE Ref_Case_Types (
  Case_Type_Code TEXT PRIMARY KEY, Case_Type_Description TEXT, Filing_Fee INTEGER);
CREATE TABLE Courtrooms (
  Courtroom_ID INTEGER PRIMARY KEY, Courtroom_Name TEXT, Building TEXT, Num_of_Seats INTEGER);
CREATE TABLE Judges (
  Judge_ID INTEGER PRIMARY KEY, First_Name TEXT, Last_Name TEXT, Gender TEXT, Grade TEXT,
  Year_Appointed INTEGER, Annual_Salary INTEGER, Mentor_ID INTEGER REFERENCES Judges(Judge_ID));
CREATE TABLE Parties (
  Party_ID INTEGER PRIMARY KEY, Party_Name TEXT, Party_Type TEXT, Town_City TEXT,
  Email_Address TEXT);
CREATE TABLE Cases (
  Case_ID INTEGER PRIMARY KEY, Case_Title TEXT,
  Case_Type_Code TEXT REFERENCES Ref_Case_Types(Case_Type_Code),
  Claimant_ID INTEGER REFERENCES Parties(Party_ID),
  Respondent_ID INTEGER REFERENCES Parties(Party_ID), Date_Filed TEXT, Case_Status TEXT,
  Amount_Claimed INTEGER, Amount_Awarded INTEGER);
CREATE TABLE Case_Judges (
  Case_ID INTEGER REFERENCES Cases(Case_ID), Judge_ID INTEGER REFERENCES Judges(Judge_ID),
  Panel_Role TEXT, PRIMARY KEY (Case_ID, Judge_ID));
CREATE TABLE Hearings (
  Hearing_ID INTEGER PRIMARY KEY, Case_ID INTEGER REFERENCES Cases(Case_ID),
  Courtroom_ID INTEGER REFERENCES Courtrooms(Courtroom_ID), Hearing_Date TEXT, Hearing_Type TEXT,
  Duration_Minutes INTEGER, Num_of_Witnesses INTEGER);
"""

CASE_TYPES = [
    ("UD", "Unfair Dismissal", 250),
    ("UW", "Unpaid Wages", 90),
    ("BC", "Breach of Contract", 320),
    ("TN", "Tenancy", 110),
    ("NG", "Negligence", 400),
    ("PL", "Planning", 540),
    ("DS", "Discrimination", 180),
    ("PN", "Pensions", 140),
    ("LC", "Licensing", 275),
    ("DP", "Data Protection", 60),
]
COURTROOMS = [
    ("Oak Room", "Assize House", 80),
    ("Elm Room", "Assize House", 45),
    ("Long Gallery", "Assize House", 120),
    ("Cedar Room", "Exchange Hall", 30),
    ("Maple Room", "Exchange Hall", 55),
    ("Upper Chamber", "Old Mint", 150),
    ("Lower Chamber", "Old Mint", 65),
    ("Birch Room", "Assize House", 20),
    ("Garden Court", "Weir Annex", 36),
    ("Rowan Room", "Exchange Hall", 24),
]
JUDGE_FIRST = "Miriam Conrad Adaeze Hugh Leonora Tariq Philippa Edmund Saskia Rupert Noor Desmond"
JUDGE_LAST = "Ashcombe Whitlock Nwosu Farrant Delacourt Mirza Stroud Penhale Ingram Calloway Thorne"
PEOPLE_FIRST = "Owen Priya Marcus Lena Tobias Yasmin Colin"
PEOPLE_LAST = "Hartley Desai Quigley Marsh Abara"
BODIES = {
    "Company": "Corvid Haulage Ltd, Pinfold Homes Ltd, Brim Foods, Tallow Print Ltd, Axby Gas",
    "Charity": "Lamplight Trust, Meadow Aid",
    "Council": "Wexcombe Borough, Harnley District",
}
TITLES = {
    "UD": "Night Shift Rota, Redundancy Notice, Final Warning, Probation Review, Depot Closure",
    "UW": "Withheld Bonus, Holiday Pay, Overtime Pay, Sick Pay",
    "BC": "Late Delivery, Cancelled Order, Spoiled Stock, Market Stall, Wrong Paint, Van Hire",
    "TN": "Leaking Roof, Lost Deposit, Damp Cellar, Faulty Boiler, Rent Arrears",
    "NG": "Broken Lift, Warehouse Fall, Flooded Yard, Unsafe Scaffold",
    "PL": "Boundary Wall, Garden Wall, Barn Conversion",
    "DS": "Missed Promotion, Dress Code",
    "PN": "Frozen Annuity",
}


def build(db: sqlite3.Connection) -> None:
    rng = Dice(419)
    add = partial(insert, db)

    db.executescript(SCHEMA)
    for case_type in CASE_TYPES:
        add("Ref_Case_Types", *case_type)
    for courtroom in COURTROOMS:
        add("Courtrooms", None, *courtroom)
    for index, year in enumerate(sorted(rng.sample(range(1994, 2024), 14))):
        person = (*nth_person(JUDGE_FIRST, JUDGE_LAST, index), ("Female", "Male")[index % 2])
        grade = "Senior" if index < 3 else rng.pick("Circuit, Circuit, Deputy")
        mentor = rng.randint(1, 4) if index > 3 else None
        add("Judges", None, *person, grade, year, rng.randrange(72000, 165000, 500), mentor)
    parties = [
        (" ".join(nth_person(PEOPLE_FIRST, PEOPLE_LAST, n)), "Individual") for n in range(13)
    ]
    parties += [(name, kind) for kind, names in BODIES.items() for name in names.split(", ")]
    for name, kind in parties:
        email = f"{name.lower().replace(' ', '.')}@example.org" if rng.chance(0.8) else None
        town = rng.pick("Stanmoor, Stanmoor, Eastwick, Eastwick, Dunholt, Kirkby, Marlow")
        add("Parties", None, name, kind, town, email)
    cases = [(title, code) for code, titles in TITLES.items() for title in titles.split(", ")]
    rng.shuffle(cases)
    for case, (title, code) in enumerate(cases, 1):
        claimant = rng.randint(1, 16)
        respondent = rng.choice([party for party in range(12, 22) if party != claimant])
        filed = day_from(TODAY, -rng.randint(200, 1500))
        status = rng.pick("Pending, Pending, Upheld, Upheld, Upheld, Dismissed, Settled")
        claimed = rng.randrange(800, 60000, 100)
        awarded = rng.randrange(400, claimed, 50) if status in ("Upheld", "Settled") else None
        add("Cases", case, title, code, claimant, respondent, filed, status, claimed, awarded)
        for seat, judge in enumerate(rng.sample(range(1, 13), rng.choice([1, 1, 2, 2, 3]))):
            add("Case_Judges", case, judge, "Member" if seat else "Chair")
        for _ in range(rng.choice([0, 1, 1, 2, 2, 3, 4])):
            held = (rng.randint(1, 8), day_from(filed, rng.randint(20, 190)))
            kind = rng.pick("Preliminary, Preliminary, Evidence, Evidence, Final, Costs")
            add("Hearings", None, case, *held, kind, rng.randrange(20, 360, 5), rng.randint(0, 7))
