"""An invented arable farm, with clipped names, units as suffixes and `tbl_` on every table."""

import sqlite3
from functools import partial

from invent import Dice, day_from, insert, nth_person

TODAY = "2025-10-16"

SCHEMA = """
CREATE TABLE tbl_field (
  field_no INTEGER PRIMARY KEY, field_nm TEXT, area_ha REAL, soil_type TEXT, soil_ph REAL,
  irrigated_flg INTEGER, tenure TEXT);
CREATE TABLE tbl_crop (
  crop_cd TEXT PRIMARY KEY, crop_nm TEXT, crop_grp TEXT, days_to_maturity INTEGER);
CREATE TABLE tbl_worker (
  worker_no INTEGER PRIMARY KEY, fname TEXT, lname TEXT, job_role TEXT, hrly_wage REAL,
  hire_dt TEXT, seasonal_flg INTEGER);
CREATE TABLE tbl_machine (
  machine_no INTEGER PRIMARY KEY, machine_nm TEXT, machine_type TEXT, make TEXT, horsepower INTEGER,
  purchase_cost INTEGER, purchase_yr INTEGER, last_service_dt TEXT);
CREATE TABLE tbl_planting (
  planting_no INTEGER PRIMARY KEY, field_no INTEGER REFERENCES tbl_field(field_no),
  crop_cd TEXT REFERENCES tbl_crop(crop_cd), plant_dt TEXT, seed_kg INTEGER, seed_cost REAL);
CREATE TABLE tbl_harvest (
  harvest_no INTEGER PRIMARY KEY, planting_no INTEGER REFERENCES tbl_planting(planting_no),
  worker_no INTEGER REFERENCES tbl_worker(worker_no),
  machine_no INTEGER REFERENCES tbl_machine(machine_no), harvest_dt TEXT, yield_tonnes REAL,
  moisture_pct REAL, quality TEXT);
CREATE TABLE tbl_buyer (
  buyer_no INTEGER PRIMARY KEY, buyer_nm TEXT, buyer_type TEXT, county TEXT, credit_limit INTEGER,
  tel TEXT);
CREATE TABLE tbl_sale (
  sale_no INTEGER PRIMARY KEY, buyer_no INTEGER REFERENCES tbl_buyer(buyer_no),
  crop_cd TEXT REFERENCES tbl_crop(crop_cd), sale_dt TEXT, qty_tonnes REAL, price_per_tonne REAL,
  sale_amt REAL, paid_flg INTEGER);
"""

FIELDS = (
    "Long Acre, Top Meadow, Church Piece, Brook Bottom, Windmill Hill, Fox Covert, Home Close, "
    "Stony Furlong, Badger Bank, Pond Ground, North Marsh, Old Orchard, Gallows End, "
    "Barn Croft, Ash Plain, Rookery, Far Common, Quarry Side"
)
# The last two figures are a usual yield per hectare and a usual price per tonne.
CROPS = [
    ("WHT", "Wheat", "Cereal", 150, 8, 195),
    ("BAR", "Barley", "Cereal", 125, 6.5, 170),
    ("OAT", "Oats", "Cereal", 130, 5.5, 155),
    ("POT", "Potatoes", "Root", 120, 42, 240),
    ("CAR", "Carrots", "Root", 105, 50, 310),
    ("SBT", "Sugar Beet", "Root", 175, 70, 38),
    ("PEA", "Peas", "Legume", 95, 4, 290),
    ("BEA", "Beans", "Legume", 155, 4.5, 235),
    ("RAP", "Rapeseed", "Oilseed", 145, 3.5, 410),
    ("LIN", "Linseed", "Oilseed", 140, 2, 470),
]
FIRST = "Arthur Bogdan Chloe Dylan Edith Florin Grace Harvey Ilona Jack Kasia"
LAST = "Thurlow Petrov Gedney Howlett Rix Munteanu Catchpole"
MACHINES = [
    ("Big Green", "Combine", "John Deere", 460),
    ("Lexion 7700", "Combine", "Claas", 549),
    ("Old Faithful", "Combine", "New Holland", 310),
    ("Varitron 470", "Lifter", "Grimme", 435),
    ("Rexor 630", "Lifter", "Grimme", 625),
    ("Little Blue", "Tractor", "New Holland", 115),
    ("Arion 660", "Tractor", "Claas", 205),
    ("Workhorse", "Tractor", "John Deere", 250),
    ("Mistral", "Sprayer", "John Deere", 225),
]
BUYERS = [
    ("Fenland Grain", "Merchant", "Norfolk"),
    ("Hobbs Milling", "Processor", "Suffolk"),
    ("Greenbasket", "Supermarket", "Essex"),
    ("Anglia Maltings", "Processor", "Norfolk"),
    ("Crispa Foods", "Processor", "Lincolnshire"),
    ("Wold Traders", "Merchant", "Lincolnshire"),
    ("Pennywise", "Supermarket", "Kent"),
    ("Tidewater Shipping", "Exporter", "Suffolk"),
    ("Marlow and Sons", "Merchant", "Essex"),
    ("Northsea Bulk", "Exporter", "Kent"),
]

day = partial(day_from, TODAY)


def build(db: sqlite3.Connection) -> None:
    rng = Dice(877)
    pick, chance = rng.pick, rng.chance
    add = partial(insert, db)

    db.executescript(SCHEMA)
    for crop in CROPS:
        add("tbl_crop", *crop[:4])
    for index in range(20):
        role = pick("Operator, Operator, Labourer, Labourer, Mechanic") if index > 1 else "Foreman"
        hired = day(-rng.randint(1700, 5000) if index < 15 else -rng.randint(20, 600))
        terms = (role, rng.randint(240, 480) / 20, hired, index > 1 and chance(0.4))
        add("tbl_worker", None, *nth_person(FIRST, LAST, index), *terms)
    for index, machine in enumerate(MACHINES):
        serviced = day(-rng.randint(5, 600)) if index not in (5, 8) else None
        bought = (machine[3] * rng.randint(50, 90) * 10, rng.randint(2010, 2020))
        add("tbl_machine", None, *machine, *bought, serviced)
    for field, name in enumerate(FIELDS.split(", "), 1):
        area = rng.randint(40, 420) / 10
        soil = (pick("Clay, Loam, Loam, Sand, Peat"), rng.randint(55, 79) / 10)
        add("tbl_field", field, name, area, *soil, chance(0.4), pick("Owned, Owned, Rented"))
        for year in range(2021, 2026) if field < 18 else []:
            if year == 2025 and field in (11, 16):
                continue
            code, _, group, days, usual_yield, _ = rng.choice([*CROPS[:9], *CROPS[:2]])
            planted = day_from(f"{year}-03-01", rng.randint(0, 70))
            seed = (int(area * rng.randint(90, 200)), round(area * rng.randint(70, 260), 2))
            planting = add("tbl_planting", None, field, code, planted, *seed)
            cuts = 0 if chance(0.06) else rng.randint(1, 4)
            for _ in range(cuts):
                cut = min(day_from(planted, days + rng.randint(0, 30)), TODAY)
                crew = (rng.randint(1, 15), rng.choice([4, 5, 8] if group == "Root" else [1, 2, 3]))
                tonnes = round(area * usual_yield * rng.uniform(0.7, 1.25) / cuts, 1)
                sample = (rng.randint(110, 220) / 10, pick("Premium, Standard, Standard, Feed"))
                add("tbl_harvest", None, planting, *crew, cut, tonnes, *sample)
    for index, buyer in enumerate(BUYERS):
        phone = f"01632 960{index + 410}" if index not in (5, 8) else None
        add("tbl_buyer", None, *buyer, rng.randint(4, 40) * 5000, phone)
    for offset in sorted(-int(1380 * rng.random() ** 1.2) for _ in range(520)):
        customer = rng.randint(1, 9 if offset < -330 else 8)
        code, *_, usual_price = CROPS[(customer + rng.randint(0, 4)) % 9]
        quantity = rng.randint(10, 180) / 2
        price = round(usual_price * rng.uniform(0.8, 1.25), 2)
        deal = (quantity, price, round(quantity * price, 2), chance(0.95 if offset < -60 else 0.5))
        add("tbl_sale", None, customer, code, day(offset), *deal)
