"""Invented quarries and their shipments, in plural tables with long names and Ref_ code tables."""

import sqlite3
from functools import partial

from invent import Dice, day_from, insert, nth_person

TODAY = "2026-03-05"

SCHEMA = """
CREATE TABLE Ref_Material_Types (
  material_type_code TEXT PRIMARY KEY, material_type_description TEXT, price_per_tonne REAL);
CREATE TABLE Ref_Staff_Roles (role_code TEXT PRIMARY KEY, role_description TEXT);
CREATE TABLE Quarries (
  quarry_id INTEGER PRIMARY KEY, quarry_name TEXT, county TEXT, depth INTEGER, date_opened TEXT,
  number_of_machines INTEGER, operating_status TEXT,
  material_type_code TEXT REFERENCES Ref_Material_Types(material_type_code));
CREATE TABLE Staff (
  staff_id INTEGER PRIMARY KEY, first_name TEXT, last_name TEXT, date_of_birth TEXT,
  hourly_rate REAL, role_code TEXT REFERENCES Ref_Staff_Roles(role_code),
  quarry_id INTEGER REFERENCES Quarries(quarry_id));
CREATE TABLE Customers (
  customer_id INTEGER PRIMARY KEY, customer_name TEXT, town_city TEXT, payment_method_code TEXT,
  credit_limit INTEGER, email_address TEXT, date_became_customer TEXT);
CREATE TABLE Shipments (
  shipment_id INTEGER PRIMARY KEY, quarry_id INTEGER REFERENCES Quarries(quarry_id),
  customer_id INTEGER REFERENCES Customers(customer_id), date_shipped TEXT, date_delivered TEXT,
  weight_tonnes INTEGER, freight_charge REAL, transport_mode TEXT, shipment_status_code TEXT);
CREATE TABLE Safety_Inspections (
  inspection_id INTEGER PRIMARY KEY, quarry_id INTEGER REFERENCES Quarries(quarry_id),
  inspector_name TEXT, inspection_date TEXT, score INTEGER, passed_yn TEXT);
"""

MATERIALS = [
    ("GRN", "Granite", 64),
    ("LST", "Limestone", 27.5),
    ("SLT", "Slate", 118),
    ("SST", "Sandstone", 52),
    ("GVL", "Gravel", 16),
    ("MBL", "Marble", 240),
    ("CHK", "Chalk", 12.5),
    ("BSL", "Basalt", 41),
    ("GYP", "Gypsum", 33),
    ("FLT", "Flint", 22),
]
ROLES = (
    "DRV Driver, BLS Blaster, FRM Foreman, MEC Mechanic, GEO Geologist, SRV Surveyor, CLK Clerk, "
    "ELC Electrician, WLD Welder, MED Medic"
)
QUARRIES = [
    ("Raven Crag", "Cumbria", "SLT", "Active"),
    ("High Tor", "Derbyshire", "LST", "Active"),
    ("Black Hill", "Cornwall", "GRN", "Active"),
    ("Millstone Edge", "Derbyshire", "SST", "Active"),
    ("Otter Pit", "Devon", "GVL", "Suspended"),
    ("Whitecliff", "Kent", "CHK", "Active"),
    ("Greyfell", "Cumbria", "GRN", "Closed"),
    ("Dove Hollow", "Derbyshire", "LST", "Active"),
    ("Ashburn Hill", "Devon", "MBL", "Active"),
    ("Carn Du", "Cornwall", "SLT", "Suspended"),
    ("Hob Moor", "Derbyshire", "BSL", "Active"),
    ("Kestle Pit", "Cornwall", "GRN", "Closed"),
    ("Long Scar", "Cumbria", "LST", "Active"),
    ("Windy Hill", "Somerset", "LST", "Closed"),
]
CUSTOMERS = (
    "Apex Paving, Brindle Homes, Corbel Masonry, Dunmore Roads, Eastgate Cement, Fairlie Homes, "
    "Gable Roofing, Hartwell Civil, Ingram Paving, Juniper Landscapes, Keystone Works, "
    "Lowther Concrete, Mercer Tiles, Newbold Homes, Oakley Memorials, Pennant Bridges, "
    "Quoin Restoration, Redway Surfacing"
)
FIRST = "Alan Bethan Craig Donna Ewan Fiona Gareth Hazel Ivor Joanne Kieran Lorna Martin"
LAST = "Stanier Polglase Hodgkin Birkett Tranter Wardle Yeo Ashworth Nuttall Rundle Selby"


def build(db: sqlite3.Connection) -> None:
    rng = Dice(3307)
    pick, add, day = rng.pick, partial(insert, db), partial(day_from, TODAY)

    db.executescript(SCHEMA)
    for material in MATERIALS:
        add("Ref_Material_Types", *material)
    for role in ROLES.split(", "):
        add("Ref_Staff_Roles", *role.split())
    depths, machines = rng.sample(range(15, 180), 14), rng.sample(range(2, 40), 14)
    for index, (name, county, code, status) in enumerate(QUARRIES):
        figures = (depths[index], day(-rng.randint(3000, 28000)), machines[index])
        add("Quarries", None, name, county, *figures, status, code)
    for index, rate in enumerate(rng.sample(range(50, 170), 40)):
        person = (*nth_person(FIRST, LAST, index), day(-rng.randint(7500, 23000)), rate / 4)
        role = pick("DRV, DRV, DRV, DRV, BLS, BLS, FRM, FRM, MEC, MEC, GEO, SRV, CLK, ELC")
        add("Staff", None, *person, role, rng.choice([1, 2, 2, 3, 4, 5, 6, 8, 9, 10, 11]))
    for name, limit in zip(CUSTOMERS.split(", "), rng.sample(range(5, 95), 18), strict=True):
        town = pick("Leeds, Leeds, Bristol, Bristol, Exeter, Derby, Carlisle, Reading")
        email = f"{name.split()[0].lower()}@example.{pick('com, org')}" if rng.chance(0.8) else None
        account = (pick("Transfer, Transfer, Cheque, Card, Direct Debit"), limit * 1000, email)
        add("Customers", None, name, town, *account, day(-rng.randint(1100, 4500)))
    days = sorted(rng.sample(range(-1050, -15), 60))
    for index, weight in enumerate(rng.sample(range(10, 480), 60)):
        status = pick("Delivered, Delivered, Delivered, Delivered, Returned, Cancelled")
        status = "In Transit" if index > 55 else status
        delivered = day(days[index] + rng.randint(1, 9)) if status == "Delivered" else None
        load = (weight, rng.randint(300, 9000) / 2, pick("Truck, Truck, Truck, Rail, Rail, Barge"))
        links = (rng.randint(1, 11), rng.randint(1, 15))
        add("Shipments", 100 + index, *links, day(days[index]), delivered, *load, status)
    for score in rng.sample(range(42, 100), 30):
        inspector = pick("Ruth Calloway, Ruth Calloway, Owen Prosser, Sunil Mehta, Tessa Lund")
        visit = (inspector, day(-rng.randint(10, 1100)), score, "Y" if score >= 60 else "N")
        add("Safety_Inspections", None, rng.randint(1, 12), *visit)
