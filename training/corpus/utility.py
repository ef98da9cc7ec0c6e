"""An invented energy supplier, with singular tables and abbreviated columns."""

import sqlite3
from functools import partial

from invent import Dice, day_from, insert

TODAY = "2026-02-17"

SCHEMA = """
CREATE TABLE tariff (
  tariff_id INTEGER PRIMARY KEY, tariff_name TEXT, unit_rate_pence REAL,
  standing_charge_pence REAL, exit_fee REAL, green_flag CHAR(1));
CREATE TABLE substation (
  substation_id INTEGER PRIMARY KEY, substation_name TEXT, region TEXT, capacity_mw INT,
  commissioned_dt DATE);
CREATE TABLE customer (
  cust_id INTEGER PRIMARY KEY, cust_name TEXT, cust_type TEXT, town TEXT, phone_no TEXT,
  tariff_id INT REFERENCES tariff, joined_dt DATE, vulnerable_flag CHAR(1),
  paperless_flag CHAR(1));
CREATE TABLE meter (
  meter_id INTEGER PRIMARY KEY, serial_no TEXT UNIQUE, cust_id INT REFERENCES customer,
  fuel TEXT, manufacturer TEXT, smart_flag CHAR(1), installed_dt DATE);
CREATE TABLE reading (
  reading_id INTEGER PRIMARY KEY, meter_id INT REFERENCES meter, read_dt DATE, usage_kwh INT,
  read_type TEXT);
CREATE TABLE bill (
  bill_id INTEGER PRIMARY KEY, cust_id INT REFERENCES customer, issued_dt DATE, due_dt DATE,
  paid_dt DATE, bill_amt REAL, status TEXT, pay_method TEXT);
CREATE TABLE engineer (
  engineer_id INTEGER PRIMARY KEY, engineer_name TEXT, grade TEXT, depot TEXT, salary INT,
  hired_dt DATE, on_call_flag CHAR(1), supervisor_id INT REFERENCES engineer);
CREATE TABLE outage (
  outage_id INTEGER PRIMARY KEY, substation_id INT REFERENCES substation, started_ts DATETIME,
  duration_mins INT, cause TEXT, planned_flag CHAR(1), homes_affected INT, repair_cost REAL,
  reported_by INT REFERENCES engineer, repaired_by INT REFERENCES engineer);
CREATE TABLE qualification (qual_id INTEGER PRIMARY KEY, qual_name TEXT);
CREATE TABLE engineer_qualification (
  engineer_id INT REFERENCES engineer, qual_id INT REFERENCES qualification,
  PRIMARY KEY (engineer_id, qual_id));
"""

TARIFFS = [
    ("Standard Variable", 27.4, 58.0, 0, "N"),
    ("Fixed Saver", 23.9, 52.5, 75, "N"),
    ("Evergreen", 28.8, 49.0, 50, "Y"),
    ("Night Owl", 21.2, 63.0, 30, "N"),
    ("Solar Plus", 25.1, 45.0, 100, "Y"),
    ("Legacy Flat", 31.0, 40.0, 0, "N"),
]
SUBSTATIONS = "Ashby Road, Brook Lane, Castle Hill, Dunmore, Elm Cross, Foxley, Gorse End, Highgate"
FIRST = "Alice, Bilal, Cerys, Derek, Esme, Frank, Gita, Harold, Imogen, Jonas"
LAST = "Archer, Baines, Cole, Doyle, Ellis, Frost, Gill, Hart, Iqbal"
ENGINEERS = (
    "Moira Keane, Tom Radley, Priya Nair, Owen Pryce, Sam Okafor, Lena Voss, Raj Mehta, Kate "
    "Lomax, Neil Stott, Yusuf Demir, Wendy Marsh, Carl Tate"
)

day = partial(day_from, TODAY)


def build(db: sqlite3.Connection) -> None:
    rng = Dice(41)
    pick, chance = rng.pick, rng.chance
    add = partial(insert, db)

    db.executescript(SCHEMA)
    for tariff in TARIFFS:
        add("tariff", None, *tariff)
    for index, name in enumerate(SUBSTATIONS.split(", ")):
        region = ["North", "South", "East"][index % 3]
        add("substation", None, name, region, 20 + index * 37 % 90, day(-rng.randint(900, 17000)))
    for name in ["High Voltage", "Gas Safe", "First Aid", "Cable Jointing", "Rope Access"]:
        add("qualification", None, name)
    for engineer, name in enumerate(ENGINEERS.split(", "), 1):
        grade = "Senior" if engineer < 4 else "Technician" if engineer < 10 else "Apprentice"
        post = (grade, ["Leeds", "York", "Hull"][engineer % 3], 61000 - engineer * 2900)
        boss = None if engineer == 1 else 1 if engineer < 4 else 2 + engineer % 2
        add("engineer", engineer, name, *post, day(engineer * 340 - 4300), pick("Y, N"), boss)
        for qualification in rng.sample(range(1, 5), rng.randint(1, 3) if engineer < 11 else 0):
            add("engineer_qualification", engineer, qualification)

    meter = 0
    names = [f"{first} {last}" for first in FIRST.split(", ") for last in LAST.split(", ")]
    for customer, name in enumerate(names, 1):
        kind = pick("Residential, Residential, Residential, Commercial")
        town = pick("Harrogate, Ripon, Selby, Whitby, Skipton, Thirsk")
        phone = f"01632 96{customer:04}" if customer % 7 else None
        joined = day(-rng.randint(780, 3000) if customer < 86 else -rng.randint(3, 40))
        flags = (pick("Y, N, N, N"), pick("Y, Y, N"))
        add("customer", customer, name, kind, town, phone, rng.randint(1, 5), joined, *flags)
        if customer >= 86:
            continue
        for fuel in ["Electricity", "Gas"][: 1 + customer % 2]:
            meter += 1
            make = (pick("Landis, Itron, Elster"), pick("Y, Y, N"), day(-rng.randint(780, 5000)))
            add("meter", meter, f"MX{4000 + meter}", customer, fuel, *make)
            for offset in range(-rng.randint(1, 45), -770, -45) if meter % 40 else []:
                usage = rng.randint(120, 900) * (3 if kind == "Commercial" else 1)
                add("reading", None, meter, day(offset), usage, pick("Actual, Actual, Estimated"))
        for issued in range(-rng.randint(1, 60), -770, -60):
            paid = issued + rng.randint(2, 35)
            settled = paid < 0 and chance(0.9)
            status = (
                "Paid"
                if settled
                else "Pending"
                if issued > -22
                else pick("Overdue, Overdue, Disputed")
            )
            dates = (day(issued), day(issued + 21), day(paid) if settled else None)
            method = pick("Direct Debit, Direct Debit, Card, Cheque") if settled else None
            add("bill", None, customer, *dates, rng.randint(4000, 62000) / 100, status, method)

    for started in sorted(-int(770 * rng.random() ** 1.5) - 1 for _ in range(240)):
        cause = pick("Storm, Storm, Cable Fault, Vandalism, Overload, Maintenance, Flooding")
        event = (
            rng.moment(day(started)),
            rng.randint(8, 700),
            cause,
            "Y" if cause == "Maintenance" else "N",
        )
        impact = (rng.randint(5, 2400), rng.randint(100, 9000) if chance(0.9) else None)
        people = (rng.randint(1, 11), rng.randint(2, 9) if chance(0.93) else None)
        add("outage", None, rng.randint(1, 7), *event, *impact, *people)
