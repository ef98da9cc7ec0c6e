"""A letting agency's database, named as Rails would name it. All of the data is invented."""

import itertools
import sqlite3
from datetime import date, timedelta
from functools import partial

from invent import Dice, insert

TODAY: str = "2025-09-17"

SCHEMA = """
CREATE TABLE agents (
  id INTEGER PRIMARY KEY, name VARCHAR NOT NULL, email VARCHAR, job_title VARCHAR, branch VARCHAR,
  supervisor_id INTEGER REFERENCES agents(id), hired_on DATE, active BOOLEAN NOT NULL);
CREATE TABLE landlords (
  id INTEGER PRIMARY KEY, name VARCHAR NOT NULL, email VARCHAR, phone VARCHAR, overseas BOOLEAN,
  commission_rate DECIMAL(4,1), created_at DATETIME NOT NULL);
CREATE TABLE properties (
  id INTEGER PRIMARY KEY, address VARCHAR NOT NULL, city VARCHAR, postcode VARCHAR,
  property_type VARCHAR, bedrooms INTEGER, floor_area INTEGER, furnished BOOLEAN,
  pets_allowed BOOLEAN, epc_rating VARCHAR, asking_rent DECIMAL(8,2), status VARCHAR,
  landlord_id INTEGER NOT NULL REFERENCES landlords(id), manager_id INTEGER REFERENCES agents(id),
  listed_by_id INTEGER REFERENCES agents(id), listed_on DATE);
CREATE TABLE amenities (id INTEGER PRIMARY KEY, name VARCHAR NOT NULL);
CREATE TABLE amenities_properties (
  amenity_id INTEGER NOT NULL REFERENCES amenities(id),
  property_id INTEGER NOT NULL REFERENCES properties(id));
CREATE TABLE tenants (
  id INTEGER PRIMARY KEY, first_name VARCHAR, last_name VARCHAR, email VARCHAR, phone VARCHAR,
  date_of_birth DATE, occupation VARCHAR, annual_income INTEGER, smoker BOOLEAN);
CREATE TABLE leases (
  id INTEGER PRIMARY KEY, property_id INTEGER NOT NULL REFERENCES properties(id),
  tenant_id INTEGER NOT NULL REFERENCES tenants(id), signed_on DATE, starts_on DATE, ends_on DATE,
  monthly_rent DECIMAL(8,2), deposit DECIMAL(8,2), status VARCHAR);
CREATE TABLE payments (
  id INTEGER PRIMARY KEY, lease_id INTEGER NOT NULL REFERENCES leases(id), amount DECIMAL(8,2),
  payment_method VARCHAR, due_on DATE, paid_on DATE, late BOOLEAN);
CREATE TABLE contractors (
  id INTEGER PRIMARY KEY, company_name VARCHAR, trade VARCHAR, phone VARCHAR,
  callout_fee_cents INTEGER, rating FLOAT, insured BOOLEAN);
CREATE TABLE maintenance_requests (
  id INTEGER PRIMARY KEY, property_id INTEGER NOT NULL REFERENCES properties(id),
  contractor_id INTEGER REFERENCES contractors(id), description TEXT, category VARCHAR,
  priority VARCHAR, status VARCHAR, cost DECIMAL(8,2), reported_at DATETIME, resolved_at DATETIME);
"""

AGENTS = [
    ("Moira Telford", "Director", "Headingley", None),
    ("Dev Anand", "Branch Manager", "Headingley", 1),
    ("Carys Pugh", "Branch Manager", "Riverside", 1),
    ("Tom Ashby", "Property Manager", "Headingley", 2),
    ("Nadia Karim", "Property Manager", "Riverside", 3),
    ("Ewan Brodie", "Property Manager", "Old Town", 3),
    ("Lucy Fenwick", "Negotiator", "Headingley", 2),
    ("Kofi Mensah", "Negotiator", "Riverside", 3),
    ("Sian Roper", "Negotiator", "Old Town", 2),
    ("Gareth Lowe", "Administrator", "Old Town", 2),
]
LANDLORDS = (
    "Harold Finch,Beacon Estates,Meera Joshi,Redbrick Holdings,Alan Prentice,Yvonne Clarke,"
    "Northgate Homes,Stefan Wojcik,Bridget Malone,Calder Investments,Rashid Malik,Fiona Dunbar,"
    "Keystone Trust,Colin Speight,Wendy Tran,Pennine Living,Giles Hartley,Aoife Byrne"
)
CONTRACTORS = [
    ("Drip Stop", "plumber"),
    ("Aire Valley Pipes", "plumber"),
    ("Brightspark", "electrician"),
    ("Volt Brothers", "electrician"),
    ("Warmfront", "gas engineer"),
    ("Topslate", "roofer"),
    ("Handy Andy", "handyman"),
    ("Quickkey", "locksmith"),
]
FAULTS = [
    ("Leak under the sink", "plumbing", (1, 2)),
    ("Blocked toilet", "plumbing", (1, 2, 7)),
    ("Sockets not working", "electrical", (3, 4)),
    ("Fuse box keeps tripping", "electrical", (3, 4)),
    ("Boiler will not fire", "heating", (5,)),
    ("Radiator leak", "heating", (2, 5)),
    ("Mould on the ceiling", "damp", (6, 7)),
    ("Washing machine broken", "appliance", (4, 7)),
]
CITIES = {"Leeds": "LS", "York": "YO", "Sheffield": "S", "Bradford": "BD", "Harrogate": "HG"}
STREETS = "Alder Road,Mill Lane,Queen Street,Canal Wharf,Holly Grove,Station Road,Abbey Close"
AMENITIES = "Garden,Parking,Balcony,Dishwasher,Lift,Fireplace,Bike Storage,Swimming Pool"
FIRST_NAMES = "Amy,Ben,Chloe,Dan,Elif,Femi,Greta,Hamza,Isla,Jack,Keira,Leo,Maya,Noah,Orla,Piotr"
LAST_NAMES = "Archer,Bhatt,Cole,Doyle,Evans,Frost,Gill,Howe,Iqbal,Judd,Kemp,Lister,Marsh,Novak"
OCCUPATIONS = ["student", "nurse", "teacher", "engineer", "chef", "accountant", "retired", None]


def build(db: sqlite3.Connection) -> None:
    rng = Dice(11)
    chance = rng.chance
    add = partial(insert, db)
    today = date.fromisoformat(TODAY)
    ago = partial(rng.days_before, today)
    db.executescript(SCHEMA)

    def phone() -> str | None:
        return f"07700 900{rng.randrange(1000):03}" if chance(0.88) else None

    def email(name: str) -> str:
        return f"{name.lower().replace(' ', '.')}@example.{rng.choice(['com', 'org'])}"

    for key, (name, title, branch, boss) in enumerate(AGENTS, 1):
        add("agents", key, name, email(name), title, branch, boss, ago(1200, 4000), key != 9)
    for name in LANDLORDS.split(","):
        rate, joined = rng.choice([8, 10, 10, 12, 12.5, 15]), rng.moment(ago(1100, 2600))
        add("landlords", None, name, email(name), phone(), chance(0.25), rate, joined)
    for name in AMENITIES.split(","):
        add("amenities", None, name)
    for key, (name, trade) in enumerate(CONTRACTORS, 1):
        fee, rating = rng.randrange(3500, 12000, 250), rng.randint(28, 50) / 10
        add("contractors", key, name, trade, f"0113 496 01{key:02}", fee, rating, key % 3 != 1)
    people = list(itertools.product(FIRST_NAMES.split(","), LAST_NAMES.split(",")))
    for first, last in rng.sample(people, 130):
        income = rng.randrange(14000, 82000, 250) if chance(0.9) else None
        contact, job = (email(f"{first} {last}"), phone()), rng.choice(OCCUPATIONS)
        add("tenants", None, first, last, *contact, ago(7000, 24000), job, income, chance(0.15))

    def let(home: int, start: date, rent: int) -> date:
        """Add a lease with its payments so far, and give the day it ends."""
        months = rng.choice([6, 12, 12])
        first = start.year * 12 + start.month - 1
        dues = [date(m // 12, m % 12 + 1, start.day) for m in range(first, first + months + 1)]
        end, signed = dues.pop() - timedelta(1), start - timedelta(rng.randint(3, 30))
        status = "active" if end >= today else rng.choice(["expired"] * 5 + ["terminated"])
        terms = (signed, start, end, rent, round(rent * 1.15), status)
        lease = add("leases", None, home, rng.randint(1, 122), *terms)
        method = rng.choice(["direct_debit", "direct_debit", "standing_order", "card", "cash"])
        for due in dues:
            paid = due + timedelta(rng.randint(1, 20) if chance(0.13) else -rng.randint(0, 2))
            if paid <= today:
                add("payments", None, lease, rent, method, due, paid, paid > due)
        return end

    addresses = list(itertools.product(range(1, 60), STREETS.split(",")))
    for home, (number, street) in enumerate(rng.sample(addresses, 72), 1):
        city = rng.choices(list(CITIES), [5, 3, 3, 2, 1])[0]
        kind = rng.choices(["flat", "house", "studio", "bungalow"], [5, 4, 2, 1])[0]
        beds = 1 if kind == "studio" else rng.randint(1, 3) + 2 * (kind == "house")
        rent, listed = 380 + beds * 210 + rng.randrange(0, 420, 5), ago(20, 1000)
        start, end = (listed + timedelta(60)).replace(day=rng.randint(1, 28)), listed
        while home % 12 and start <= today and (end == listed or chance(0.85)):
            end = let(home, start, rent - rng.randrange(0, 80, 5))
            start = (end + timedelta(35)).replace(day=rng.randint(1, 28))
        status = "let" if end >= today else rng.choice(["vacant"] * 3 + ["under_offer"])
        place = (f"{number} {street}", city, f"{CITIES[city]}{rng.randint(1, 9)} {home % 9}AB")
        size = (kind, beds, 18 + beds * 19 + rng.randrange(25))
        features = (chance(0.45), chance(0.3), rng.choice([*"ABBCCCDDE", None]))
        people_in_charge = (
            rng.randint(1, 16),
            rng.choice([2, 4, 4, 5, 5, 6, None]),
            rng.randint(5, 9),
        )
        add("properties", home, *place, *size, *features, rent, status, *people_in_charge, listed)
        for amenity in rng.sample(range(1, 8), rng.randint(0, 4)):
            add("amenities_properties", amenity, home)

    for reported in sorted(today - timedelta(int(700 * rng.random() ** 1.5)) for _ in range(280)):
        description, category, firms = rng.choice(FAULTS)
        fixed = reported + timedelta(rng.randint(1, 21))
        done = fixed <= today and chance(0.85)
        status = "resolved" if done else rng.choice(["open", "open", "in_progress", "cancelled"])
        firm = rng.choice(firms) if status != "open" or chance(0.4) else None
        priority = rng.choices(["low", "normal", "high", "emergency"], [3, 5, 3, 1])[0]
        cost = round(40 + 900 * rng.random() ** 3, 2) if done else None
        repair = (description, category, priority, status, cost, rng.moment(reported))
        add(
            "maintenance_requests",
            None,
            rng.randint(1, 66),
            firm,
            *repair,
            rng.moment(fixed) if done else None,
        )
    db.commit()
