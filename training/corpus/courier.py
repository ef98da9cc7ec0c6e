"""A parcel carrier's database: singular snake_case, units in names. All of the data is invented."""

import itertools
import sqlite3
from datetime import date, timedelta
from functools import partial

from invent import Dice, insert

TODAY: str = "2024-11-19"

SCHEMA = """
CREATE TABLE depot (
  depot_id INTEGER PRIMARY KEY, depot_name TEXT NOT NULL, city TEXT, country TEXT,
  floor_area_sqm INTEGER, opened_date DATE, is_hub BOOLEAN);
CREATE TABLE employee (
  employee_id INTEGER PRIMARY KEY, full_name TEXT NOT NULL, job_role TEXT,
  depot_id INTEGER REFERENCES depot(depot_id), manager_id INTEGER REFERENCES employee(employee_id),
  hire_date DATE, hourly_wage_eur NUMERIC, part_time_flag CHAR(1), mobile_no TEXT);
CREATE TABLE certificate (
  certificate_id INTEGER PRIMARY KEY, certificate_name TEXT NOT NULL, course_fee_eur NUMERIC);
CREATE TABLE employee_certificate (
  employee_id INTEGER REFERENCES employee(employee_id),
  certificate_id INTEGER REFERENCES certificate(certificate_id), expiry_date DATE,
  PRIMARY KEY (employee_id, certificate_id));
CREATE TABLE vehicle (
  vehicle_id INTEGER PRIMARY KEY, plate_no TEXT UNIQUE, make TEXT, vehicle_type TEXT,
  fuel_type TEXT, max_load_kg INTEGER, odometer_km INTEGER, purchase_date DATE,
  last_service_date DATE, depot_id INTEGER REFERENCES depot(depot_id));
CREATE TABLE route (
  route_id INTEGER PRIMARY KEY, route_name TEXT NOT NULL, distance_km REAL, stop_count INTEGER,
  depot_id INTEGER REFERENCES depot(depot_id));
CREATE TABLE trip (
  trip_id INTEGER PRIMARY KEY, route_id INTEGER REFERENCES route(route_id),
  driver_id INTEGER REFERENCES employee(employee_id),
  vehicle_id INTEGER REFERENCES vehicle(vehicle_id), trip_date DATE, duration_min INTEGER,
  delay_min INTEGER, fuel_used_litres REAL);
CREATE TABLE customer (
  customer_id INTEGER PRIMARY KEY, customer_name TEXT NOT NULL, sector TEXT, country TEXT,
  contact_email TEXT, credit_limit_eur INTEGER, signup_date DATE, is_on_hold BOOLEAN);
CREATE TABLE parcel (
  parcel_id INTEGER PRIMARY KEY, tracking_no TEXT UNIQUE NOT NULL,
  customer_id INTEGER NOT NULL REFERENCES customer(customer_id),
  origin_depot_id INTEGER REFERENCES depot(depot_id),
  destination_depot_id INTEGER REFERENCES depot(depot_id), trip_id INTEGER REFERENCES trip(trip_id),
  service_level TEXT, weight_kg REAL, length_cm INTEGER, price_eur NUMERIC, is_fragile BOOLEAN,
  is_insured BOOLEAN, status TEXT, shipped_at TIMESTAMP, promised_date DATE,
  delivered_at TIMESTAMP);
CREATE TABLE claim (
  claim_id INTEGER PRIMARY KEY, parcel_id INTEGER NOT NULL REFERENCES parcel(parcel_id),
  reason TEXT, amount_eur NUMERIC, status TEXT, filed_date DATE, settled_date DATE);
"""

DEPOTS = [
    ("Westpoort", "Amsterdam", "Netherlands"),
    ("Waalhaven", "Rotterdam", "Netherlands"),
    ("Noorderlaan", "Antwerp", "Belgium"),
    ("Zeehaven", "Ghent", "Belgium"),
    ("Ossendorf", "Cologne", "Germany"),
    ("Billbrook", "Hamburg", "Germany"),
    ("Lesquin", "Lille", "France"),
]
WORKING_DEPOTS = range(1, 7)
CERTIFICATES = {
    "Forklift": 320,
    "First Aid": 140,
    "Dangerous Goods": 560,
    "Cold Chain": 275,
    "Crane": 890,
}
ROUTES = (
    "Canal Ring,Airport Loop,Harbour Run,Delta Line,Diamond Quarter,Polder Circuit,Castle Round,"
    "Coast Road,Cathedral Loop,Rhine Valley,Lakeside,Elbe Shuttle,Forest Link"
)
FIRST_NAMES = "Anke,Bram,Céline,Dirk,Emre,Femke,Hugo,Ilse,Jonas,Katja,Lars,Mila"
LAST_NAMES = "Bakker,Claes,de Wit,Fischer,Janssen,Müller,Peeters,Smit,Visser,Yilmaz"
BRANDS = "Tulip,Nordlicht,Kestrel,Atlas,Bluefin,Orchid,Vega,Marlin,Juniper,Solstice"
SECTORS = {
    "Pharma": "healthcare",
    "Apparel": "fashion",
    "Books": "publishing",
    "Audio": "electronics",
    "Motors": "automotive",
}
SERVICES = {"economy": (5, 4.5), "standard": (3, 6.5), "express": (2, 12.0), "overnight": (1, 19.0)}


def build(db: sqlite3.Connection) -> None:
    rng = Dice(37, hours=(7, 20))
    chance = rng.chance
    add = partial(insert, db)
    today = date.fromisoformat(TODAY)
    ago = partial(rng.days_before, today)
    db.executescript(SCHEMA)

    def home_depot(key: int) -> int:
        return (key - 1) % len(WORKING_DEPOTS) + 1

    for key, place in enumerate(DEPOTS, 1):
        opened = ago(1500, 7000) if key in WORKING_DEPOTS else ago(10, 40)
        add("depot", key, *place, rng.randrange(1200, 9000, 50), opened, key in (2, 5))
    for name, fee in CERTIFICATES.items():
        add("certificate", None, name, fee)
    names = list(itertools.product(FIRST_NAMES.split(","), LAST_NAMES.split(",")))
    for key, person in enumerate(rng.sample(names, 44), 1):
        office_role = rng.choice(["sorter", "sorter", "dispatcher", "mechanic"])
        role = "supervisor" if key <= 6 else "driver" if key <= 26 else office_role
        boss = None if key == 1 else 1 if key <= 6 else home_depot(key)
        wage = round(rng.uniform(14, 23) + 6 * (key <= 6), 2)
        mobile = f"06 5550 01{key:02}" if chance(0.88) else None
        terms = (ago(700, 3600) if key <= 24 else ago(5, 900), wage, rng.choice("YNNN"), mobile)
        add("employee", key, " ".join(person), role, home_depot(key), boss, *terms)
        for certificate in rng.sample(range(1, 5), rng.randint(0, 3)):
            add("employee_certificate", key, certificate, ago(-700, 120))
    for key in range(1, 28):
        kind = rng.choice(["van", "van", "truck"])
        model = (rng.choice(["Ford", "Iveco", "Mercedes", "Renault"]), kind)
        fuel = "electric" if key % 4 == 0 else rng.choice(["diesel", "diesel", "petrol"])
        load = rng.randrange(600, 1500, 50) * (5 if kind == "truck" else 1)
        history = (rng.randint(9000, 260000), ago(700, 2900), ago(3, 420) if key % 9 else None)
        add("vehicle", key, f"VX-{100 + key * 17}", *model, fuel, load, *history, home_depot(key))
    distances = [round(rng.uniform(18, 190), 1) for _ in ROUTES.split(",")]
    for key, (name, distance) in enumerate(zip(ROUTES.split(","), distances, strict=True), 1):
        add("route", key, name, distance, rng.randint(6, 60), (key - 1) // 2 + 1)
    firms = rng.sample(list(itertools.product(BRANDS.split(","), SECTORS)), 40)
    for key, (brand, trade) in enumerate(firms, 1):
        email = f"{brand}.{trade}@example.com".lower() if chance(0.88) else None
        signup = ago(700, 2200) if key <= 36 else ago(0, 200)
        account = (email, rng.randrange(500, 20000, 250), signup, chance(0.15))
        add("customer", key, f"{brand} {trade}", SECTORS[trade], rng.choice(DEPOTS)[2], *account)

    parcel_ids = itertools.count(1)

    def ship(shipped: date, depot: int, trip: int | None, arrived: date | None) -> None:
        """Add a parcel, and any claims made for it."""
        key, service = next(parcel_ids), rng.choices(list(SERVICES), [3, 6, 3, 1])[0]
        days, base_price = SERVICES[service]
        weight = round(rng.lognormvariate(1.1, 1.0) + 0.05, 2)
        status = rng.choice(["in_transit", "in_transit", "at_depot"])
        if arrived:
            status = rng.choices(["delivered", "returned", "lost"], [30, 2, 1])[0]
        sender = (
            f"PX{70000 + key}",
            rng.randint(1, rng.choice([12, 36])),
            rng.choice(WORKING_DEPOTS),
        )
        box = (service, weight, rng.randint(10, 140), round(base_price + weight * 0.85, 2))
        delivered = rng.moment(arrived) if arrived and status == "delivered" else None
        progress = (status, rng.moment(shipped), shipped + timedelta(days), delivered)
        add("parcel", key, *sender, depot, trip, *box, chance(0.2), chance(0.3), *progress)
        while arrived and chance(0.5 if status == "lost" else 0.1):
            filed = min(today, arrived + timedelta(rng.randint(1, 9)))
            settled = filed + timedelta(rng.randint(2, 40))
            closed = settled <= today and chance(0.85)
            verdict = rng.choice(["approved", "approved", "rejected"]) if closed else "pending"
            reason = (
                "missing"
                if status == "lost"
                else rng.choice(["damaged", "damaged", "late", "wrong address"])
            )
            amount = round(rng.uniform(12, 480), 2)
            add("claim", None, key, reason, amount, verdict, filed, settled if closed else None)

    days = sorted(today - timedelta(int(680 * rng.random() ** 1.4)) for _ in range(320))
    for trip, day in enumerate(days, 1):
        route = rng.randint(1, 12)
        depot, distance = (route - 1) // 2 + 1, distances[route - 1]
        driver, vehicle = depot + 6 * rng.randint(1, 3), depot + 6 * rng.randint(0, 3)
        delay = rng.randint(1, 95) if chance(0.35) else 0
        litres = round(distance * rng.uniform(0.08, 0.2), 1) if vehicle % 4 else None
        duration = round(distance * 1.4) + rng.randint(30, 120) + delay
        add("trip", trip, route, driver, vehicle, day, duration, delay, litres)
        for _ in range(rng.randint(0, 4)):
            ship(day - timedelta(rng.choice([1, 1, 2, 2, 3, 4, 6])), depot, trip, day)
    for _ in range(36):
        ship(ago(0, 6), rng.choice(WORKING_DEPOTS), None, None)
    db.commit()
