"""An invented ambulance service's personnel and training records: small and well kept."""

import sqlite3
from functools import partial

from invent import Dice, day_from, insert, nth_person

TODAY = "2025-06-17"
SCHEMA = """
CREATE TABLE Station (StationID INTEGER PRIMARY KEY, StationName TEXT, Division TEXT, Phone TEXT);
CREATE TABLE JobRole (RoleID INTEGER PRIMARY KEY, Title TEXT, PayBand INT, IsClinical INT);
CREATE TABLE Employee (EmployeeID INTEGER PRIMARY KEY, PayrollNo TEXT, Forename TEXT, Surname TEXT,
  Gender TEXT, DOB DATE, RoleID INT REFERENCES JobRole, StationID INT REFERENCES Station,
  LineManagerID INT REFERENCES Employee, StartDate DATE, LeavingDate DATE, LeavingReason TEXT,
  WeeklyHours REAL, Salary INT, BlueLightDriver INT, WorkEmail TEXT);
CREATE TABLE Course (CourseID INTEGER PRIMARY KEY, CourseTitle TEXT, Provider TEXT, Mandatory INT,
  DurationHours INT, ValidMonths INT, CostPerHead REAL);
CREATE TABLE TrainingRecord (RecordID INTEGER PRIMARY KEY, EmployeeID INT REFERENCES Employee,
  CourseID INT REFERENCES Course, DateTaken DATE, Result TEXT, Score INT, ExpiryDate DATE);
CREATE TABLE Absence (AbsenceID INTEGER PRIMARY KEY, EmployeeID INT REFERENCES Employee,
  FirstDay DATE, DaysLost INT, Reason TEXT, WorkRelated INT);
"""
STATIONS = [
    ("Castleford Road", "North"),
    ("Eastwick", "North"),
    ("Penhallow", "South"),
    ("Riverside", "South"),
    ("Tarn Bridge", "Rural"),
    ("Wexcombe", "Rural"),
]
ROLES = [
    ("Station Manager", 7, 0),
    ("Paramedic", 6, 1),
    ("Emergency Medical Technician", 4, 1),
    ("Care Assistant", 3, 1),
    ("Dispatcher", 4, 0),
    ("Mechanic", 5, 0),
]
COURSES = [
    ("Basic Life Support", "In-house", 1, 4, 12, 40),
    ("Manual Handling", "In-house", 1, 3, 24, 35),
    ("Safeguarding", "County Council", 1, 6, 36, 60),
    ("Infection Control", "In-house", 1, 2, 12, 20),
    ("Advanced Life Support", "Medlearn", 0, 16, 48, 480),
    ("Emergency Driving", "Roadwise", 0, 120, 60, 2100),
    ("Paediatric Trauma", "Medlearn", 0, 14, 36, 390),
    ("Major Incident Command", "County Council", 0, 21, 36, 650),
    ("Water Rescue", "Medlearn", 0, 12, 24, 300),
]
FIRST = "Amy Bilal Cerys Dean Elena Fraser Gemma Harvey Imogen Jamal Kirsty Lewis Meera Nathan"
LAST = "Archer Baines Cole Doherty Evans Frost Grant Holt Irwin Jarvis Khan Lowe Marsh"


def build(db: sqlite3.Connection) -> None:
    d, day, put = Dice(416), partial(day_from, TODAY), partial(insert, db)
    db.executescript(SCHEMA)
    for n, place in enumerate(STATIONS):
        put("Station", None, *place, f"01632 96041{n}")
    for table, rows in (("JobRole", ROLES), ("Course", COURSES)):
        for row in rows:
            put(table, None, *row)
    for n in range(170):
        first, last = nth_person(FIRST, LAST, n)
        role, station = (
            (0, n + 1)
            if n < 6
            else (d.choice([1, 1, 1, 1, 2, 2, 3, 4, 5]), d.choice([1, 1, 1, 2, 2, 3, 4, 4, 5, 6]))
        )
        served, hours = (
            d.randint(30, 6500 if n % 3 else 1500),
            d.choice([37.5, 37.5, 37.5, 30, 22.5]),
        )
        left = d.randint(5, min(served, 900)) if n > 20 and d.chance(0.15) else 0
        key = put(
            "Employee",
            None,
            f"A{2100 + n}",
            first,
            last,
            "FM"[n % 2],
            day(-served - d.randint(7300, 15500)),
            role + 1,
            station,
            station if role else None,
            day(-served),
            day(-left) if left else None,
            d.pick("Resigned, Resigned, Retired, Transferred") if left else None,
            hours,
            round((ROLES[role][1] * 5500 + d.randint(6000, 11000)) * hours / 37.5),
            role in (1, 2) and d.chance(0.8),
            f"{first}.{last}@ambulance.example".lower(),
        )
        for course, (_, _, mandatory, _, months, _) in enumerate(COURSES[:-1], 1):
            if d.chance(0.93 if mandatory else 0.3 * ROLES[role][2]):
                taken = -d.randint(left + 1, max(left + 1, min(served, months * 34)))
                result = "Pass" if d.chance(0.88) else d.pick("Fail, Fail, No show")
                score = {"Pass": d.randint(70, 100), "Fail": d.randint(35, 69)}.get(result)
                put(
                    "TrainingRecord",
                    None,
                    key,
                    course,
                    day(taken),
                    result,
                    score,
                    day(taken + months * 365 // 12) if result == "Pass" else None,
                )
        for _ in range(d.choice([0, 0, 1, 1, 2, 3, 5])):
            reason = d.pick("Cold or flu, Cold or flu, Back injury, Stress, Stomach upset")
            serious = reason in ("Back injury", "Stress")
            put(
                "Absence",
                None,
                key,
                day(-d.randint(left + 1, max(left + 1, min(served, 900)))),
                d.randint(1, 35 if serious else 5),
                reason,
                serious and d.chance(0.5),
            )
