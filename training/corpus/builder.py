"""An invented building contractor, with the tbl prefixes of a desktop database."""

import sqlite3
from functools import partial

from invent import Dice, day_from, insert

TODAY = "2025-08-20"

SCHEMA = """
CREATE TABLE tblWorker (
  WorkerID INTEGER PRIMARY KEY, Forename TEXT, Surname TEXT, Trade TEXT, DayRate CURRENCY,
  DateOfBirth DATE, DateHired DATE, FirstAider YESNO, CrewID INT REFERENCES tblCrew(CrewID),
  SupervisorID INT REFERENCES tblWorker(WorkerID));
CREATE TABLE tblCrew (CrewID INTEGER PRIMARY KEY, CrewName TEXT, Shift TEXT);
CREATE TABLE tblSite (
  SiteID INTEGER PRIMARY KEY, SiteName TEXT, Town TEXT, Sector TEXT, Status TEXT,
  ContractValue CURRENCY, Area_m2 INT, Storeys INT, StartDate DATE, CompletionDate DATE,
  ManagerID INT REFERENCES tblWorker(WorkerID), SurveyorID INT REFERENCES tblWorker(WorkerID));
CREATE TABLE tblSiteCrew (
  SiteID INT REFERENCES tblSite(SiteID), CrewID INT REFERENCES tblCrew(CrewID),
  PRIMARY KEY (SiteID, CrewID));
CREATE TABLE tblVendor (
  VendorID INTEGER PRIMARY KEY, VendorName TEXT, Tel TEXT, CreditLimit CURRENCY, Approved YESNO);
CREATE TABLE tblEquipment (
  EquipmentID INTEGER PRIMARY KEY, EquipmentName TEXT, Category TEXT, Weight_kg INT,
  WeeklyRate CURRENCY, Electric YESNO, VendorID INT REFERENCES tblVendor(VendorID));
CREATE TABLE tblHire (
  HireID INTEGER PRIMARY KEY, EquipmentID INT REFERENCES tblEquipment(EquipmentID),
  SiteID INT REFERENCES tblSite(SiteID), HireDate DATE, DueDate DATE, ReturnDate DATE,
  Cost CURRENCY, Damaged YESNO);
CREATE TABLE tblInspection (
  InspectionID INTEGER PRIMARY KEY, SiteID INT REFERENCES tblSite(SiteID), InspectionDate DATE,
  InspectionType TEXT, Inspector TEXT, Result TEXT, Score INT, DefectsFound INT);
CREATE TABLE tblIncident (
  IncidentID INTEGER PRIMARY KEY, SiteID INT REFERENCES tblSite(SiteID),
  WorkerID INT REFERENCES tblWorker(WorkerID), OccurredAt DATETIME, Cause TEXT, Severity TEXT,
  DaysLost INT);
"""

WORKERS = (
    "Alan Brock, Bev Carver, Colm Duffy, Dana Eze, Eddie Flynn, Fiona Grant, Gary Holt, Hassan "
    "Idris, Ian Joyce, Jo Kerr, Kamil Lis, Liam Moss, Mick Nolan, Nina Oakes, Pat O'Shea, Rob "
    "Price, Sean Rudd, Tina Sharp, Vic Tully, Will Usher"
)
TRADES = ["Bricklayer", "Carpenter", "Electrician", "Plumber", "Labourer"]
SITES = (
    "Albion Wharf, Beech Court, Canal Mills, Dock Street, Eastgate School, Ferry Point, Granary "
    "Yard, Heron Tower, Ivy Gardens, Jubilee Bridge, Kings Arcade, Linden Park"
)
EQUIPMENT = [
    ("Mini Digger", "Earthmoving", 1800, 320),
    ("Bulldozer", "Earthmoving", 17000, 1450),
    ("Dumper", "Earthmoving", 4200, 290),
    ("Tower Crane", "Lifting", 48000, 3900),
    ("Telehandler", "Lifting", 9500, 540),
    ("Scissor Lift", "Access", 2300, 210),
    ("Cherry Picker", "Access", 6800, 410),
    ("Cement Mixer", "Concreting", 90, 45),
    ("Boom Pump", "Concreting", 26000, 2200),
    ("Generator", "Power", 950, 160),
    ("Floodlight", "Power", 40, 35),
    ("Pile Driver", "Earthmoving", 39000, 3100),
]

day = partial(day_from, TODAY)


def build(db: sqlite3.Connection) -> None:
    rng = Dice(44)
    pick, chance = rng.pick, rng.chance
    add = partial(insert, db)

    db.executescript(SCHEMA)
    for crew, name in enumerate(["Alpha", "Bravo", "Delta", "Kilo", "Zulu"], 1):
        add("tblCrew", crew, name, "Day" if crew % 2 else "Night")
    for worker, name in enumerate(WORKERS.split(", "), 1):
        job = (TRADES[worker % 5], rng.randint(130, 340))
        dates = (day(-rng.randint(7500, 23000)), day(worker * 170 - 3500))
        team = (
            worker % 4 + 1 if worker < 19 else None,
            None if worker == 1 else 1 if worker < 4 else 2 + worker % 2,
        )
        add("tblWorker", worker, *name.split(), *job, *dates, worker % 3 == 0, *team)
    for vendor, name in enumerate(["Apex Plant", "Titan Rentals", "Redline", "Mercer Tools"], 1):
        add(
            "tblVendor",
            vendor,
            name,
            f"01632 96040{vendor}" if vendor < 4 else None,
            vendor * 15000,
            vendor != 3,
        )
    for index, machine in enumerate(EQUIPMENT):
        add("tblEquipment", None, *machine, index in (5, 7, 10), index % 3 + 1)

    for site, name in enumerate(SITES.split(", "), 1):
        status = (
            "Completed"
            if site < 4
            else "Planned"
            if site > 10
            else "Suspended"
            if site == 6
            else "Active"
        )
        start = site * 60 - (620 if status == "Planned" else 900)
        end = start + rng.randint(380, 600) if status == "Completed" else -1
        place = (
            ["Bristol", "Bath", "Cardiff", "Swindon"][site % 4],
            ["Residential", "Commercial", "Public"][site % 3],
        )
        size = (rng.randint(40, 900) * 10000, rng.randint(400, 14000), rng.randint(1, 18))
        dates_on_site = (day(start), day(end) if status == "Completed" else None)
        add(
            "tblSite",
            site,
            name,
            *place,
            status,
            *size,
            *dates_on_site,
            site % 3 + 1,
            site % 2 + 4 if site < 12 else None,
        )
        if status == "Planned":
            continue
        for crew in rng.sample(range(1, 5), rng.randint(1, 3)):
            add("tblSiteCrew", site, crew)
        for _ in range(rng.randint(20, 50)):
            item, hired, weeks = rng.randint(1, 11), rng.randint(start, end), rng.randint(1, 8)
            returned = hired + weeks * 7 + rng.choice([-2, 0, 0, 0, 3, 9])
            back = returned < 0 and chance(0.97)
            period = (day(hired), day(hired + weeks * 7), day(returned) if back else None)
            add(
                "tblHire",
                None,
                item,
                site,
                *period,
                weeks * EQUIPMENT[item - 1][3],
                back and chance(0.12),
            )
        for _ in range(rng.randint(14, 34)):
            score = rng.randint(42, 100)
            visit = (
                pick("Fire, Structural, Scaffolding, Drainage"),
                pick("Ruth Adler, Simon Yates, Uma Chandra"),
            )
            outcome = (
                "Passed" if score >= 60 else "Failed",
                score,
                (100 - score) // rng.randint(5, 9),
            )
            add("tblInspection", None, site, day(rng.randint(start, end)), *visit, *outcome)
        for _ in range(site * 5 % 9 * 2):
            severity = pick("Minor, Minor, Moderate, Serious")
            lost = 0 if severity == "Minor" else rng.randint(1, 25)
            cause = pick("Slip, Falling Object, Manual Handling, Vehicle")
            add(
                "tblIncident",
                None,
                site,
                rng.randint(4, 18),
                rng.moment(day(rng.randint(start, end))),
                cause,
                severity,
                lost,
            )
