"""An invented cannery that keeps histories: of pay, of posts, of stock and of claims."""

import sqlite3
from functools import partial
from itertools import pairwise

from invent import Dice, day_from, insert, nth_person

TODAY = "2026-05-20"
NEVER = "9999-12-31"

SCHEMA = """
CREATE TABLE departments (id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE workers (
  id INTEGER PRIMARY KEY, first_name TEXT, last_name TEXT, gender TEXT, hire_date TEXT);
CREATE TABLE wages (
  worker_id INTEGER REFERENCES workers, amount INTEGER, valid_from TEXT, valid_to TEXT);
CREATE TABLE postings (
  worker_id INTEGER REFERENCES workers, department_id INTEGER REFERENCES departments, grade TEXT,
  valid_from TEXT, valid_to TEXT);
CREATE TABLE products (id INTEGER PRIMARY KEY, name TEXT, category TEXT);
CREATE TABLE stock_counts (
  product_id INTEGER REFERENCES products, snapshot_date TEXT, stock INTEGER);
CREATE TABLE daily_output (product_id INTEGER REFERENCES products, day TEXT, tins INTEGER);
CREATE TABLE suppliers (
  id INTEGER PRIMARY KEY, name TEXT, country TEXT, registered_on TEXT, deleted_at TEXT);
CREATE TABLE contracts (
  id INTEGER PRIMARY KEY, supplier_id INTEGER REFERENCES suppliers, start_date TEXT, end_date TEXT);
CREATE TABLE payments (
  id INTEGER PRIMARY KEY, supplier_id INTEGER REFERENCES suppliers, paid_on TEXT, amount REAL,
  currency TEXT);
CREATE TABLE claims (id INTEGER PRIMARY KEY, reference TEXT, reason TEXT);
CREATE TABLE claim_status_history (
  id INTEGER PRIMARY KEY, claim_id INTEGER REFERENCES claims, status TEXT, changed_at TEXT);
"""
FIRST = "Aino Bruno Carla Dmitri Elif Fergus Gudrun Hugo Imke Jonas Katri"
LAST = "Aalto Becker Costa Dahl Ferreira Gomez Holm"
PRODUCTS = {"Fish": "Sardines Mackerel Tuna Herring", "Vegetable": "Peas Beetroot Sweetcorn Beans"}
SUPPLIERS = "Nordnet Tinplate Baltica Solmar Verdura Oleum Labelle Cartona Salina Frostway"


def build(db: sqlite3.Connection) -> None:
    rng = Dice(4102)
    pick, add, day = rng.pick, partial(insert, db), partial(day_from, TODAY)

    db.executescript(SCHEMA)
    for name in ("Packing", "Cooking", "Dispatch", "Maintenance"):
        add("departments", None, name)
    for index in range(40):
        hired = -rng.randint(900, 3200)
        left = day(-rng.randint(20, 300)) if index % 5 == 4 else NEVER
        person = (*nth_person(FIRST, LAST, index), pick("female, male"), day(hired))
        worker, wage = add("workers", None, *person), rng.randint(24_000, 40_000)
        for start, end in pairwise([*map(day, range(hired, -320, 400)), left]):
            add("wages", worker, wage := wage + rng.randint(200, 2500), start, end)
        moves = [day(hired), *[day(hired // 2)] * rng.chance(0.5), left]
        posts = zip(rng.sample(range(1, 5), 2), pairwise(moves), strict=False)
        for department, (start, end) in posts:
            add("postings", worker, department, pick("Trainee, Operator, Foreman"), start, end)
    for category, names in PRODUCTS.items():
        for name in names.split():
            product = add("products", None, name, category)
            for offset in range(-200, 0, 7):
                add("stock_counts", product, day(offset), rng.randint(50, 9000))
            for offset in range(-60, 0):
                add("daily_output", product, day(offset), rng.randint(0, 900))
    _add_suppliers(db, rng)
    for number in range(1, 31):
        claim = add("claims", None, f"CL-{number + 700}", pick("dented, late, mislabelled"))
        states = ["submitted", "disputed", pick("settled, settled, rejected")][: rng.randint(1, 3)]
        for status, offset in zip(states, sorted(rng.sample(range(-700, -1), 3)), strict=False):
            add("claim_status_history", None, claim, status, rng.moment(day(offset)))


def _add_suppliers(db: sqlite3.Connection, rng: Dice) -> None:
    pick, add, day = rng.pick, partial(insert, db), partial(day_from, TODAY)
    for index, name in enumerate(SUPPLIERS.split()):
        deleted = day(-30 - index) if index % 4 == 3 else None
        about = (name, pick("Spain, Norway, Poland"), day(-2400 + 230 * index), deleted)
        supplier = add("suppliers", None, *about)
        for _ in range(3):
            start = -rng.randint(100, 1500)
            end = day(start + rng.randint(30, 95)) if rng.chance(0.5) else None
            add("contracts", None, supplier, day(start), end)
        for _ in range(12):
            money = (rng.randint(200, 9000), pick("EUR, EUR, USD, GBP"))
            add("payments", None, supplier, day(-rng.randint(1, 700)), *money)
