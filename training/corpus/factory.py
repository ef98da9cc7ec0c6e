"""An invented factory's purchasing and production, with abbreviated names and Y/N flags."""

import sqlite3
from functools import partial

from invent import Dice, day_from, insert

TODAY = "2024-11-19"

SCHEMA = """
CREATE TABLE dept (
  dept_id INTEGER PRIMARY KEY, dept_name VARCHAR(30), site VARCHAR(30), budget_usd INTEGER);
CREATE TABLE emp (
  emp_id INTEGER PRIMARY KEY, emp_name VARCHAR(60), job_title VARCHAR(30),
  dept_id INTEGER REFERENCES dept, mgr_id INTEGER REFERENCES emp, shift VARCHAR(10), hire_dt DATE,
  hourly_rate NUMERIC(6,2));
CREATE TABLE supplier (
  supp_id INTEGER PRIMARY KEY, supp_name VARCHAR(60), country VARCHAR(30), lead_time_days INTEGER,
  quality_rating NUMERIC(2,1), certified_flg CHAR(1), pay_terms VARCHAR(10));
CREATE TABLE part (
  part_id INTEGER PRIMARY KEY, part_no VARCHAR(10) UNIQUE, part_name VARCHAR(60),
  category VARCHAR(20), material VARCHAR(20), unit_cost NUMERIC(8,2), weight_g INTEGER,
  qty_on_hand INTEGER, reorder_level INTEGER, obsolete_flg CHAR(1));
CREATE TABLE supplier_part (
  supp_id INTEGER REFERENCES supplier, part_id INTEGER REFERENCES part,
  PRIMARY KEY (supp_id, part_id));
CREATE TABLE purchase_order (
  po_id INTEGER PRIMARY KEY, po_no VARCHAR(10) UNIQUE, supp_id INTEGER REFERENCES supplier,
  buyer_id INTEGER REFERENCES emp, approver_id INTEGER REFERENCES emp, order_dt DATE, due_dt DATE,
  received_dt DATE, status VARCHAR(10), freight_amt NUMERIC(8,2));
CREATE TABLE po_line (
  po_id INTEGER REFERENCES purchase_order, line_no INTEGER, part_id INTEGER REFERENCES part,
  qty INTEGER, unit_price NUMERIC(8,2), PRIMARY KEY (po_id, line_no));
CREATE TABLE machine (
  machine_id INTEGER PRIMARY KEY, machine_name VARCHAR(30), machine_type VARCHAR(20),
  mfr VARCHAR(30), dept_id INTEGER REFERENCES dept, install_dt DATE, power_kw NUMERIC(5,1),
  purchase_cost INTEGER);
CREATE TABLE work_order (
  wo_id INTEGER PRIMARY KEY, wo_no VARCHAR(10) UNIQUE, part_id INTEGER REFERENCES part,
  machine_id INTEGER REFERENCES machine, operator_id INTEGER REFERENCES emp, start_dt DATE,
  finish_dt DATE, status VARCHAR(12), rush_flg CHAR(1), qty_planned INTEGER, qty_produced INTEGER,
  qty_scrapped INTEGER, run_hrs NUMERIC(5,1));
CREATE TABLE downtime (
  downtime_id INTEGER PRIMARY KEY, machine_id INTEGER REFERENCES machine, start_ts TIMESTAMP,
  duration_mins INTEGER, reason VARCHAR(20), planned_flg CHAR(1), repair_cost NUMERIC(8,2));
"""

DEPARTMENTS = [
    ("Machining", "Dayton", 1_450_000),
    ("Fabrication", "Dayton", 980_000),
    ("Finishing", "Toledo", 410_000),
    ("Procurement", "Dayton", 320_000),
    ("Logistics", "Toledo", 560_000),
    ("Research", "Akron", 250_000),
]
LEADS = [
    ("Ruth Kowalski", "Plant Manager", None, None, "day", "2006-03-06", 68.0),
    ("Victor Amadi", "Supervisor", 1, 1, "day", "2011-08-22", 44.5),
    ("Joan Petrakis", "Supervisor", 2, 1, "day", "2013-01-14", 43.0),
    ("Sam Whitlock", "Supervisor", 3, 1, "night", "2017-05-30", 41.25),
    ("Denise Fontaine", "Supervisor", 4, 1, "day", "2010-10-04", 47.0),
    ("Raj Menon", "Buyer", 4, 5, "day", "2018-02-19", 33.0),
    ("Lena Hoffman", "Buyer", 4, 5, "day", "2020-09-08", 31.5),
    ("Marcus Bell", "Buyer", 4, 5, "day", "2022-04-11", 29.0),
    ("Tina Alvarez", "Buyer", 4, 5, "day", "2024-10-28", 27.5),
    ("Walt Jensen", "Forklift Driver", 5, 1, "night", "2015-06-15", 21.0),
    ("Nina Osei", "Forklift Driver", 5, 1, "evening", "2024-03-04", 19.5),
]
MACHINES = [
    ("Atlas", "lathe", "Okano", 1, "2009-04-20", 22.0, 118_000),
    ("Titan", "lathe", "Okano", 1, "2016-11-02", 30.0, 164_000),
    ("Orion", "mill", "Hartwig", 1, "2018-06-18", 18.5, 210_000),
    ("Vega", "mill", "Hartwig", 1, "2021-02-08", 26.0, 287_000),
    ("Goliath", "press", "Stahlberg", 2, "2003-09-29", 75.0, 342_000),
    ("Samson", "press", "Stahlberg", 2, "2014-03-17", 55.0, 298_000),
    ("Comet", "laser cutter", "Lumetek", 2, "2022-07-25", 12.0, 455_000),
    ("Juno", "grinder", "Okano", 3, "2012-01-30", 7.5, 46_000),
    ("Pluto", "grinder", "Hartwig", 3, "2019-10-14", 11.0, 61_500),
    ("Nova", "laser cutter", "Lumetek", 2, "2024-10-21", 15.0, 512_000),
]
SUPPLIERS = {
    "USA": "Ironwood Metals, Keystone Supply, Redline Industrial, Prairie Tool, Harbor Alloys",
    "Germany": "Brandt Technik, Vogel Werke, Rheinmark",
    "China": "Jinhai Trading, Eastgate Components, Longwei Precision",
    "Mexico": "Aceros del Norte, Sierra Polymers",
    "Japan": "Takeda Seiko, Nishi Kogyo",
    "Canada": "Maple Forge, Borealis Castings, Northfield Wire",
}
PARTS = {
    "fastener": ("Hex Bolt, Lock Nut, Rivet, Washer", 0.4, 20),
    "hydraulic": ("Check Valve, Piston, Manifold", 48.0, 1500),
    "drivetrain": ("Spur Gear, Drive Shaft, Pulley, Coupling", 27.0, 2200),
    "structural": ("Bracket, Base Plate, Hinge", 11.0, 3400),
    "electrical": ("Relay, Terminal Block", 7.0, 120),
}
FIRST_NAMES = "Aaron, Bea, Carlos, Dana, Eli, Fatima, Glen, Hana, Ivan, Jill"
LAST_NAMES = "Brooks, Chen, Doyle, Espinoza, Foster, Grant, Huang, Ibarra"

day = partial(day_from, TODAY)


def build(db: sqlite3.Connection) -> None:
    rng = Dice(37)
    pick, flag = rng.pick, rng.flag
    add = partial(insert, db)

    def history(count: int) -> list[int]:
        recent = [rng.randint(-30, 0) for _ in range(count // 15)]
        return sorted([rng.randint(-1050, 0) for _ in range(count)] + recent + [-1, -1])

    db.executescript(SCHEMA)
    for department in DEPARTMENTS:
        add("dept", None, *department)
    for lead in LEADS:
        add("emp", None, *lead)
    for equipment in MACHINES:
        add("machine", None, *equipment)
    names = [f"{a} {b}" for a in FIRST_NAMES.split(", ") for b in LAST_NAMES.split(", ")]
    for index, name in enumerate(rng.sample(names, 27)):
        dept = rng.choice([1, 1, 2, 2, 3])
        post = (pick("Machinist, Machinist, Welder, Toolmaker"), dept, dept + 1)
        hired = day(-rng.randint(1060, 5000) if index < 22 else -rng.randint(10, 600))
        add("emp", None, name, *post, pick("day, evening, night"), hired, rng.randint(80, 150) / 4)

    for country, companies in SUPPLIERS.items():
        for name in companies.split(", "):
            rating = None if name == "Northfield Wire" else rng.randint(24, 50) / 10
            terms = (flag(0.65), pick("Net 30, Net 30, Net 60, Prepaid"))
            add("supplier", None, name, country, rng.randint(4, 60), rating, *terms)

    costs: list[float] = []
    offered: dict[int, list[int]] = {}
    for category, (shapes, cost, grams) in PARTS.items():
        for name in [f"{shape} {size}" for shape in shapes.split(", ") for size in "ABCD"]:
            costs.append(round(cost * rng.uniform(0.4, 2.6), 2))
            part = len(costs)
            kind = (category, pick("steel, steel, aluminum, brass, nylon, titanium"))
            weight = round(grams * rng.uniform(0.3, 1.9)) if part % 17 else None
            stock = (rng.randint(5, 1500) if part % 11 else 0, rng.choice([50, 100, 250, 400]))
            add("part", part, f"P-{1000 + part}", name, *kind, costs[-1], weight, *stock, flag(0.1))
            for supplier in rng.sample(range(1, 18), rng.choice([0, 1, 1, 2, 2, 3, 4])):
                add("supplier_part", supplier, part)
                offered.setdefault(supplier, []).append(part)

    for order, placed in enumerate(history(320), 1):
        supplier = rng.choice([known for known in sorted(offered) if known < 17])
        due = placed + rng.randint(7, 45)
        received = due + rng.randint(-6, 5)
        status = "RECEIVED" if received <= 0 else pick("OPEN, OPEN, OPEN, DRAFT")
        status = pick("CANCELLED, CANCELLED, OPEN") if rng.random() < 0.1 else status
        people = (rng.choice([6, 6, 7, 8]), None if status == "DRAFT" else rng.choice([1, 5, 5]))
        dates = (day(placed), day(due), day(received) if status == "RECEIVED" else None)
        freight = rng.randint(80, 2600) / 4 if rng.random() < 0.9 else None
        add(
            "purchase_order",
            order,
            f"PO-{7000 + order}",
            supplier,
            *people,
            *dates,
            status,
            freight,
        )
        parts = rng.sample(offered[supplier], min(len(offered[supplier]), rng.randint(1, 4)))
        for line, part in enumerate(parts, 1):
            price = round(costs[part - 1] * rng.uniform(0.85, 1.2), 2)
            add("po_line", order, line, part, rng.choice([10, 25, 40, 50, 100, 200, 500]), price)

    for order, started in enumerate(history(420), 1):
        finished, planned = started + rng.randint(0, 12), rng.randint(2, 40) * 25
        status = "IN PROGRESS" if finished > 0 else "ON HOLD" if order % 29 == 0 else "COMPLETED"
        scrapped = rng.randint(1, planned // 9) if rng.random() < 0.75 else 0
        produced = planned - scrapped + rng.choice([0, 0, 0, 10, 25])
        done = status == "COMPLETED"
        output = (produced, scrapped, rng.randint(15, 700) / 10) if done else (None, None, None)
        who = (rng.randint(9, 56), rng.randint(1, 9), rng.randint(12, 33))
        state = (day(started), day(finished) if done else None, status, flag(0.18), planned)
        add("work_order", order, f"WO-{3000 + order}", *who, *state, *output)

    for stopped in history(240):
        reason = pick("breakdown, breakdown, maintenance, changeover, power outage, jam")
        start = f"{day(stopped)} {rng.randint(0, 23):02}:{rng.randint(0, 59):02}:00"
        repair = rng.randint(90, 9000) / 2 if reason in ("breakdown", "maintenance") else None
        scheduled = "Y" if reason in ("maintenance", "changeover") else "N"
        machine = rng.choice([1, 1, 2, 3, 4, 5, 5, 5, 6, 7, 8])
        add("downtime", None, machine, start, rng.randint(8, 600), reason, scheduled, repair)
