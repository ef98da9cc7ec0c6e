"""A charity's fundraising database, named in camelCase. All of the data is invented."""

import itertools
import sqlite3
from datetime import date, timedelta
from functools import partial

from invent import Dice, insert

TODAY: str = "2026-06-11"

SCHEMA = """
CREATE TABLE staffMember (
  staffId INTEGER PRIMARY KEY, fullName TEXT NOT NULL, jobTitle TEXT, department TEXT,
  salary INTEGER, hireDate DATE, reportsTo INTEGER REFERENCES staffMember(staffId));
CREATE TABLE donor (
  donorId INTEGER PRIMARY KEY, firstName TEXT, lastName TEXT, emailAddress TEXT, city TEXT,
  state TEXT, birthDate DATE, joinDate DATE, tier TEXT, isSubscribed INTEGER, employer TEXT,
  referredById INTEGER REFERENCES donor(donorId));
CREATE TABLE campaign (
  campaignId INTEGER PRIMARY KEY, campaignName TEXT NOT NULL, cause TEXT, goalAmount REAL,
  startDate DATE, endDate DATE, status TEXT, managerId INTEGER REFERENCES staffMember(staffId));
CREATE TABLE donation (
  donationId INTEGER PRIMARY KEY, donorId INTEGER NOT NULL REFERENCES donor(donorId),
  campaignId INTEGER REFERENCES campaign(campaignId), amount REAL NOT NULL, donatedAt DATETIME,
  paymentMethod TEXT, isRecurring INTEGER, isAnonymous INTEGER, receiptSent INTEGER);
CREATE TABLE pledge (
  pledgeId INTEGER PRIMARY KEY, donorId INTEGER NOT NULL REFERENCES donor(donorId),
  campaignId INTEGER NOT NULL REFERENCES campaign(campaignId), pledgedAmount REAL,
  pledgeDate DATE, dueDate DATE, status TEXT);
CREATE TABLE volunteer (
  volunteerId INTEGER PRIMARY KEY, fullName TEXT NOT NULL, phoneNumber TEXT, city TEXT, age INTEGER,
  signUpDate DATE, isActive INTEGER, hasCar INTEGER, backgroundCheck TEXT);
CREATE TABLE event (
  eventId INTEGER PRIMARY KEY, title TEXT NOT NULL, eventType TEXT, venue TEXT, eventDate DATE,
  capacity INTEGER, numAttendees INTEGER, ticketPrice REAL, isCancelled INTEGER,
  campaignId INTEGER REFERENCES campaign(campaignId),
  organizerId INTEGER REFERENCES staffMember(staffId));
CREATE TABLE eventVolunteer (
  eventId INTEGER REFERENCES event(eventId), volunteerId INTEGER REFERENCES volunteer(volunteerId),
  role TEXT, hoursWorked REAL, PRIMARY KEY (eventId, volunteerId));
CREATE TABLE expense (
  expenseId INTEGER PRIMARY KEY, campaignId INTEGER REFERENCES campaign(campaignId), category TEXT,
  vendor TEXT, amount REAL, expenseDate DATE, status TEXT,
  submittedBy INTEGER NOT NULL REFERENCES staffMember(staffId),
  approvedBy INTEGER REFERENCES staffMember(staffId));
"""

STAFF = [
    ("Renata Alvarez", "Executive Director", "Leadership", 118000, None),
    ("Marcus Bell", "Development Director", "Fundraising", 92000, 1),
    ("Joyce Okafor", "Controller", "Finance", 88000, 1),
    ("Theo Lindqvist", "Gift Officer", "Fundraising", 64000, 2),
    ("Hana Sato", "Gift Officer", "Fundraising", 67500, 2),
    ("Wes Calloway", "Coordinator", "Outreach", 51000, 2),
    ("Bianca Russo", "Coordinator", "Outreach", 53500, 6),
    ("Omar Haddad", "Bookkeeper", "Finance", 49000, 3),
]
CAMPAIGNS = [
    ("Warm Winter", "Housing", 9000, "2023-10-01", "2024-02-29"),
    ("Books for All", "Education", 14000, "2024-01-15", "2024-12-31"),
    ("Clean Rivers", "Environment", 30000, "2024-03-01", "2025-08-31"),
    ("Full Plates", "Hunger", 20000, "2024-06-01", None),
    ("Safe Harbor", "Housing", 45000, "2024-11-01", "2026-10-31"),
    ("Bright Futures", "Education", 12000, "2025-02-01", "2025-12-31"),
    ("Mobile Clinic", "Health", 60000, "2025-05-01", "2026-12-31"),
    ("Plant a Tree", "Environment", 5000, "2025-09-01", "2026-06-30"),
    ("Summer Lunchbox", "Hunger", 8000, "2026-03-01", "2026-08-31"),
    ("Coats for Kids", "Housing", 7500, "2026-10-01", "2027-01-31"),
]
CITIES = [
    ("Portland", "OR"),
    ("Eugene", "OR"),
    ("Seattle", "WA"),
    ("Tacoma", "WA"),
    ("Boise", "ID"),
    ("Sacramento", "CA"),
    ("San Diego", "CA"),
]
FIRST_NAMES = "Alice,Brian,Carmen,Derek,Elena,Felix,Gloria,Henry,Irene,Jamal,Karen,Luis,Monica,Neil"
LAST_NAMES = "Abbott,Brandt,Chen,Dalton,Ellis,Foster,Garza,Hughes,Ito,Jensen,Kowalski,Larkin,Moreno"
VOLUNTEER_FIRST_NAMES = "Paige,Quinn,Rosa,Sam,Tariq,Uma,Victor,Willa,Yusuf,Zoe"
VOLUNTEER_LAST_NAMES = "Nguyen,Ortiz,Patel,Reyes,Silva,Tucker,Vance,Walsh"
EMPLOYERS = ["Cascade Bank", "Fernhill Software", "Ridgeline Steel", "Tidewater Foods", None, None]
EVENT_THEMES = "Harvest,Starlight,Riverbank,Founders,Lantern,Evergreen,Jubilee,Sunrise"
VENUES = ["Grange Hall", "Laurel Park", "Hotel Meridian", "Union Library", "Pier Nine"]
VENDORS = {
    "Printing": ["Inkwell Press", "Copy Corner"],
    "Catering": ["Good Fork", "Basil and Rye"],
    "Travel": ["Metro Cabs", "Coastal Air"],
    "Advertising": ["Billboard Co", "Inkwell Press"],
    "Supplies": ["Copy Corner", "Paper Barn"],
}


def build(db: sqlite3.Connection) -> None:
    rng = Dice(23, hours=(6, 23))
    chance = rng.chance
    add = partial(insert, db)
    today = date.fromisoformat(TODAY)
    ago = partial(rng.days_before, today)
    db.executescript(SCHEMA)

    def pairs(left: str, right: str, count: int) -> list[tuple[str, str]]:
        return rng.sample(list(itertools.product(left.split(","), right.split(","))), count)

    def campaign_on(day: date) -> int:
        spans = enumerate(((start, end or "9999") for *_, start, end in CAMPAIGNS), 1)
        return rng.choice([key for key, (start, end) in spans if start <= str(day) <= end])

    for *person, boss in STAFF:
        add("staffMember", None, *person, ago(1000, 4200), boss)
    for *campaign, start, end in CAMPAIGNS:
        status = "Planned" if start > TODAY else "Completed" if end and end < TODAY else "Active"
        add("campaign", None, *campaign, start, end, status, rng.choice([2, 4, 5]))

    joined = sorted(ago(0, 1500) for _ in range(120))
    for key, (first, last) in enumerate(pairs(FIRST_NAMES, LAST_NAMES, 120), 1):
        email = f"{first}.{last}@example.org".lower() if chance(0.9) else None
        born = ago(7500, 31000) if chance(0.9) else None
        tier = rng.choices(["Bronze", "Silver", "Gold", "Platinum"], [8, 5, 3, 1])[0]
        referrer = rng.randint(1, 12) if key > 12 and chance(0.3) else None
        profile = (born, joined[key - 1], tier, chance(0.7), rng.choice(EMPLOYERS), referrer)
        add("donor", key, first, last, email, *rng.choice(CITIES), *profile)

    def donor_on(day: date) -> int:
        return rng.choice([key for key, since in enumerate(joined, 1) if since <= day and key % 15])

    for day in sorted(today - timedelta(int(960 * rng.random() ** 1.25)) for _ in range(640)):
        amount = round(rng.lognormvariate(4.8, 1.15)) + 5
        method = rng.choices(["Credit Card", "Check", "Cash", "PayPal", "Wire"], [8, 3, 2, 4, 1])[0]
        when = rng.moment(day)
        campaign_id = campaign_on(day) if chance(0.88) else None
        flags = (chance(0.25), chance(0.1), chance(0.85))
        add("donation", None, donor_on(day), campaign_id, amount, when, method, *flags)
    for day in sorted(ago(0, 800) for _ in range(110)):
        due = day + timedelta(rng.randint(30, 240))
        status = rng.choice(["Fulfilled"] * 4 + ["Overdue", "Cancelled"]) if due < today else "Open"
        amount = rng.randrange(100, 5000, 25)
        add("pledge", None, donor_on(day), campaign_on(day), amount, day, due, status)

    for key, name in enumerate(pairs(VOLUNTEER_FIRST_NAMES, VOLUNTEER_LAST_NAMES, 60), 1):
        phone = f"503-555-01{key:02}" if chance(0.9) else None
        check = rng.choices(["Passed", "Pending", "Expired", None], [7, 2, 1, 1])[0]
        standing = (rng.randint(16, 78), ago(900, 1800) if key <= 48 else ago(0, 300), chance(0.78))
        city = rng.choice(CITIES[:4])[0]
        add("volunteer", key, " ".join(name), phone, city, *standing, chance(0.55), check)
    for key, (theme, kind) in enumerate(
        pairs(EVENT_THEMES, "Gala,Auction,Walk,Concert,Picnic", 36), 1
    ):
        day = today + timedelta(key * 26 - 830 + rng.randrange(12))
        capacity, cancelled = rng.randrange(60, 420, 10), key % 11 == 0
        held = day < today and not cancelled
        crowd = rng.randint(capacity // 3, capacity + 25) if held else None
        price = 0 if kind == "Picnic" else rng.randrange(10, 160, 5)
        owners = (campaign_on(day) if chance(0.85) else None, rng.choice([4, 6, 6, 7, 7]))
        details = (rng.choice(VENUES), day, capacity, crowd, price, cancelled)
        add("event", key, f"{theme} {kind}", kind, *details, *owners)
        for helper in rng.sample(range(1, 49), rng.randint(4, 14) if held else 0):
            role = rng.choice(["Greeter", "Setup", "Cleanup", "Driver", "Photographer"])
            add("eventVolunteer", key, helper, role, rng.randint(3, 16) / 2)

    for day in sorted(ago(0, 900) for _ in range(210)):
        category = rng.choice(list(VENDORS))
        status = rng.choices(["Approved", "Pending", "Rejected"], [12, 2, 1])[0]
        approver = rng.choice([1, 2, 3, 3]) if status == "Approved" else None
        bill = (category, rng.choice(VENDORS[category]), round(rng.lognormvariate(4.9, 0.9), 2))
        campaign_id = campaign_on(day) if chance(0.85) else None
        add("expense", None, campaign_id, *bill, day, status, rng.choice([2, 4, 5, 6, 7]), approver)
    db.commit()
