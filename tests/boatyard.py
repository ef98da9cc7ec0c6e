"""A small invented database with owners, events, roles and dates that record states."""

import datetime as dt
import random
import sqlite3
from contextlib import closing

TODAY = dt.date(2025, 5, 20)
RIGS = ("yawl", "sloop", "ketch")
OUTCOMES = ("finished", "abandoned", "postponed")

_SCHEMA = """
CREATE TABLE harbours (id INTEGER PRIMARY KEY, name TEXT, region TEXT);
CREATE TABLE sailors (
    id INTEGER PRIMARY KEY, name TEXT, city TEXT, joined_on DATE, left_on DATE,
    mentor_id INTEGER REFERENCES sailors (id));
CREATE TABLE boats (
    id INTEGER PRIMARY KEY, name TEXT, rig TEXT, length REAL, is_insured BOOLEAN,
    sailor_id INTEGER REFERENCES sailors (id));
CREATE TABLE voyages (
    id INTEGER PRIMARY KEY, boat_id INTEGER REFERENCES boats (id),
    from_harbour_id INTEGER REFERENCES harbours (id),
    to_harbour_id INTEGER REFERENCES harbours (id), voyage_date DATE, outcome TEXT, distance REAL);
CREATE TABLE repairs (
    id INTEGER PRIMARY KEY, boat_id INTEGER REFERENCES boats (id), opened_on DATE, due_date DATE,
    closed_on DATE, cost REAL);
"""
_HARBOURS = ("Skarvik", "Penmorvah", "Dunraith", "Aldhaven")
_SAILORS = "Ingram Joost Kerensa Lorcan Maren Nuala Osric Perpetua Quillon Rasmus Solveig Tamsin"
_BOATS = """Albatross Bittern Curlew Dunlin Eider Fulmar Gannet Heron Ibis Jackdaw Kestrel Lapwing
Merlin Nightjar Osprey Petrel Redshank Skua Teal Whimbrel Avocet Shearwater Puffin Guillemot"""


def build(path):
    rng = random.Random(3)

    def day(back):
        return str(TODAY - dt.timedelta(back))

    def repair(number):
        opened = rng.randrange(10, 900) if number > 3 else 5 * number
        closed = opened - rng.randrange(1, 60)
        closed_on = day(closed) if closed > 0 and number % 5 else None
        return rng.randint(1, 24), day(opened), day(opened - 30), closed_on, 15 * number

    def voyage(back):
        outcome = rng.choices(OUTCOMES, (6, 3, 1))[0]
        return rng.randint(1, 22), *rng.sample(range(1, 5), 2), day(back), outcome, back % 97 + 5

    def sailor(number, name):
        left_on = None if number % 4 else day(20 * number)
        mentor = rng.randint(1, 3) if number > 3 else None
        return name, ("Oban", "Cowes", "Brest")[number % 3], day(999 + number), left_on, mentor

    def boat(number, name):
        rig = rng.choices([*RIGS, None], (6, 4, 2, 1))[0]
        if number > 22:
            return name, "yawl", 6 + number * 7 % 25, 1, 12
        return name, rig, 6 + number * 7 % 25, rng.choice((1, 1, 0, None)), rng.randint(1, 11)

    tables = {
        "harbours": [(name, ("north", "south")[n % 2]) for n, name in enumerate(_HARBOURS)],
        "sailors": [sailor(*each) for each in enumerate(_SAILORS.split(), 1)],
        "boats": [boat(*each) for each in enumerate(_BOATS.split(), 1)],
        "voyages": [voyage(back) for back in rng.sample(range(3, 800), 70)],
        "repairs": [repair(number) for number in range(1, 41)],
    }
    with closing(sqlite3.connect(path)) as db, db:
        db.executescript(_SCHEMA)
        for table, rows in tables.items():
            db.executemany(f"INSERT INTO {table} VALUES (NULL{', ?' * len(rows[0])})", rows)
    return path
