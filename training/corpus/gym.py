"""An invented chain of gyms, in camelCase, with visits timed in unix seconds."""

import sqlite3
from datetime import date
from functools import partial

from invent import Dice, day_from, insert, nth_person

TODAY = "2025-11-13"

SCHEMA = """
CREATE TABLE clubs (
  id INTEGER PRIMARY KEY, name TEXT, city TEXT, floorAreaSqft INTEGER, hasPool BOOLEAN,
  openedOn TEXT);
CREATE TABLE membershipPlans (
  id INTEGER PRIMARY KEY, name TEXT, monthlyFee REAL, contractMonths INTEGER, guestPasses INTEGER);
CREATE TABLE trainers (
  id INTEGER PRIMARY KEY, fullName TEXT, specialty TEXT, hourlyRate REAL, isCertified BOOLEAN,
  hiredOn TEXT, mentorId INTEGER REFERENCES trainers(id));
CREATE TABLE members (
  id INTEGER PRIMARY KEY, givenName TEXT, surname TEXT, gender TEXT, dob TEXT, mobile TEXT,
  heightCm INTEGER, weightKg REAL, clubId INTEGER REFERENCES clubs(id),
  planId INTEGER REFERENCES membershipPlans(id), status TEXT, joinedOn TEXT, cancelledOn TEXT,
  waiverSigned BOOLEAN, referredById INTEGER REFERENCES members(id));
CREATE TABLE classes (
  id INTEGER PRIMARY KEY, name TEXT, intensity TEXT, durationMins INTEGER, capacity INTEGER,
  caloriesBurned INTEGER, trainerId INTEGER REFERENCES trainers(id),
  backupTrainerId INTEGER REFERENCES trainers(id));
CREATE TABLE bookings (
  memberId INTEGER REFERENCES members(id), classId INTEGER REFERENCES classes(id), classDate TEXT,
  attended BOOLEAN, PRIMARY KEY (memberId, classId, classDate));
CREATE TABLE visits (
  id INTEGER PRIMARY KEY, memberId INTEGER REFERENCES members(id), checkedInAt INTEGER,
  lengthMins INTEGER);
CREATE TABLE payments (
  id INTEGER PRIMARY KEY, memberId INTEGER REFERENCES members(id), amount REAL, purpose TEXT,
  method TEXT, status TEXT, paidAt TEXT);
CREATE TABLE equipment (
  id INTEGER PRIMARY KEY, assetTag TEXT UNIQUE, type TEXT, brand TEXT,
  clubId INTEGER REFERENCES clubs(id), purchasePrice REAL, purchasedOn TEXT, lastServicedOn TEXT,
  outOfOrder BOOLEAN);
"""

FIRST = "Abby Callum Dana Eric Fiona Greg Holly Imran Jade Kyle Lucy Marcus Niamh Owen Priya Rob"
LAST = "Thornton Reid Kowalski Boateng McBride Sutton Vance Qureshi Lowe Hartley Ng Doyle Ashby"
CLUBS = [
    ("Riverside", "Leeds", 18000, 1, "2014-03-01"),
    ("Northgate", "Leeds", 9500, 0, "2018-09-15"),
    ("Old Mill", "Bradford", 12400, 0, "2020-01-06"),
    ("Harbour Point", "Hull", 22000, 1, "2022-05-21"),
    ("Minster Yard", "York", 7000, 0, "2025-11-01"),
]
PLANS = [
    ("Off-Peak", 19.0, 1, 0),
    ("Standard", 32.0, 12, 1),
    ("Premium", 55.0, 12, 4),
    ("Student", 22.0, 9, 0),
    ("Corporate", 44.0, 24, 2),
]
TRAINERS = [
    ("Zara Mistry", "Strength", None),
    ("Tom Gallagher", "Cardio", None),
    ("Yasmin Cole", "Mobility", 1),
    ("Will Fraser", "Strength", 1),
    ("Bea Santoro", "Dance", 2),
    ("Sam Idowu", "Cardio", 2),
    ("Una Petrie", "Nutrition", 3),
]
CLASSES = [
    ("Spin", "High", 45, 24, 520, 2, 6),
    ("Yoga", "Low", 75, 18, 210, 3, None),
    ("Pilates", "Low", 50, 14, 240, 3, 5),
    ("Boxfit", "High", 55, 16, 610, 4, 1),
    ("Zumba", "Medium", 60, 35, 430, 5, None),
    ("Kettlebells", "Medium", 30, 12, 330, 1, 4),
    ("HIIT", "High", 25, 20, 400, 2, 4),
    ("Aqua Fit", "Low", 40, 15, 280, 6, 2),
    ("Sunrise Stretch", "Low", 20, 10, 90, 3, None),
]

day = partial(day_from, TODAY)
person = partial(nth_person, FIRST, LAST)


def build(db: sqlite3.Connection) -> None:
    rng = Dice(42)
    pick, chance = rng.pick, rng.chance
    add = partial(insert, db)

    db.executescript(SCHEMA)
    for club in CLUBS:
        add("clubs", None, *club)
    for plan_row in PLANS:
        add("membershipPlans", None, *plan_row)
    for index, (name, specialty, mentor) in enumerate(TRAINERS):
        terms = (rng.randint(44, 110) / 2, index not in (3, 6), day(index * 370 - 2400))
        add("trainers", None, name, specialty, *terms, mentor)
    for lesson in CLASSES:
        add("classes", None, *lesson)
    for member in range(1, 201):
        joined = -rng.randint(500, 1000) if member < 30 else -int(1000 * rng.random() ** 1.5)
        status = (
            pick("active, active, active, active, frozen, cancelled") if member > 9 else "active"
        )
        end = int(joined * rng.random() ** 2) if status == "cancelled" else 0
        plan = rng.choice([1, 2, 2, 2, 3, 3, 4])
        mobile = f"07700 900{member:03}" if member < 15 or chance(0.88) else None
        identity = (*person(member - 1), "Female" if member % 2 else "Male")
        body = (
            day(-rng.randint(6000, 27000)),
            mobile,
            rng.randint(152, 199),
            rng.randint(500, 1180) / 10,
        )
        dates = (day(joined), day(end) if status == "cancelled" else None)
        referrer = rng.randint(1, 8) if member > 8 and (member < 13 or chance(0.25)) else None
        membership = (rng.randint(1, 4), plan, status, *dates, chance(0.88), referrer)
        add("members", member, *identity, *body, *membership)
        for offset in range(joined, end + 1, 30) if member < 196 else []:
            charges = [(PLANS[plan - 1][1], "Membership")]
            if chance(0.2):
                charges.append(
                    (rng.randint(8, 240), pick("Personal Training, Locker, Merchandise"))
                )
            for charge in charges:
                outcome = "paid" if chance(0.9) else pick("failed, failed, refunded")
                method = pick("Direct Debit, Direct Debit, Card, Cash")
                add("payments", None, member, *charge, method, outcome, f"{day(offset)}T09:30:00")
        if member > 188:
            continue
        for _ in range(rng.randint(2, 40)):
            when = date.fromisoformat(day(rng.randint(joined, end))) - date(1970, 1, 1)
            seconds = when.days * 86400 + rng.randint(6 * 3600, 22 * 3600)
            add("visits", None, member, seconds, rng.randint(15, 150))
        favourites = rng.sample(range(1, 9), 3)
        for offset in sorted(
            {rng.randint(joined, end + 10) for _ in range(rng.randint(0, 14) + 3 * (member < 15))}
        ):
            add("bookings", member, rng.choice(favourites), day(offset), offset < 0 and chance(0.8))
    for asset in range(101, 191):
        model = (
            pick("Treadmill, Treadmill, Rower, Bike, Squat Rack, Cross Trainer"),
            pick("Ironpeak, Velox, Kinetica"),
        )
        bought = -rng.randint(30, 1200)
        serviced = day(int(bought * rng.random())) if chance(0.8) else None
        history = (rng.randint(60, 700) * 10, day(bought), serviced, chance(0.16))
        add("equipment", None, f"EQ-{asset}", *model, rng.randint(1, 5), *history)
