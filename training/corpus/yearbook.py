"""An invented island's statistics, as published: a column a year, running totals, named figures."""

import json
import sqlite3
from functools import partial

from invent import Dice, day_from, insert

TODAY = "2025-03-10"
YEARS = range(2018, 2025)

SCHEMA = f"""
CREATE TABLE population (district TEXT, coast TEXT, {", ".join(f'"{y}" INTEGER' for y in YEARS)});
CREATE TABLE vaccination (date TEXT, doses INTEGER, boosters INTEGER);
CREATE TABLE budget (month TEXT, line TEXT, amount REAL);
CREATE TABLE rainfall (year INTEGER, month INTEGER, day INTEGER, gauge TEXT, millimetres REAL);
CREATE TABLE springs (id INTEGER PRIMARY KEY, name TEXT, site TEXT);
CREATE TABLE properties (id INTEGER PRIMARY KEY, name TEXT, unit TEXT);
CREATE TABLE spring_properties (
  spring_id INTEGER REFERENCES springs, property_id INTEGER REFERENCES properties, value REAL);
"""
DISTRICTS = "Arden Brae Corran Dunvar Eshan Fladda Garth Holm Isbister Kettla"
SPRINGS = "Ladywell Coldbrook Hartwell Mossgill Rushpool Stanewell Tarnbeck Whinfell"
LINES = ("Harbour Dues", "Grants Received", "Road Repairs", "Net Surplus")


def build(db: sqlite3.Connection) -> None:
    rng = Dice(4103)
    pick, add, day = rng.pick, partial(insert, db), partial(day_from, TODAY)

    db.executescript(SCHEMA)
    figures = [[rng.randint(900, 9000) for _ in YEARS] for _ in DISTRICTS.split()]
    for name, row in zip(DISTRICTS.split(), figures, strict=True):
        add("population", name, pick("East, West"), *row)
    add("population", "Total", None, *map(sum, zip(*figures, strict=True)))
    doses = boosters = 0
    for offset in range(-430, 0):
        doses, boosters = doses + rng.randint(1, 400), boosters + rng.randint(0, 90)
        add("vaccination", day(offset), doses, boosters)
    for month in range(26):
        for line in LINES:
            add(
                "budget",
                f"{2023 + month // 12}-{month % 12 + 1:02}",
                line,
                rng.randint(500, 40_000),
            )
    for offset in range(-700, 0, 3):
        parts = map(int, day(offset).split("-"))
        add("rainfall", *parts, pick("Airfield, Lighthouse"), rng.randint(1, 600) / 10)
    for name in ("Calcium", "Sulphate", "Nitrate", "Silica"):
        add("properties", None, name, "mg")
    for name, depth in zip(SPRINGS.split(), rng.sample(range(4, 90), 8), strict=True):
        site = json.dumps({"rock": pick("granite, schist, basalt"), "depth": depth})
        spring = add("springs", None, name, site)
        for prop in range(1, 5):
            add("spring_properties", spring, prop, rng.randint(10, 1900) / 10)
