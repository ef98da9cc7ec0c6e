"""Generated databases: a shop of any size, and the sample with many more tables or names."""

from __future__ import annotations

import datetime as dt
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from itertools import islice, product
from pathlib import Path
from random import Random

from nldb.samples import sample_path

TODAY = dt.date(2025, 12, 18)

_SHOP = """
CREATE TABLE categories (id INTEGER PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE products (
    id INTEGER PRIMARY KEY, name TEXT NOT NULL, category_id INTEGER REFERENCES categories,
    price REAL NOT NULL);
CREATE TABLE customers (
    id INTEGER PRIMARY KEY, name TEXT NOT NULL, country TEXT NOT NULL, signup_date DATE NOT NULL);
CREATE TABLE orders (
    id INTEGER PRIMARY KEY, customer_id INTEGER REFERENCES customers, status TEXT NOT NULL,
    order_date DATE NOT NULL, payment_method TEXT NOT NULL, total REAL NOT NULL);
CREATE TABLE order_lines (
    id INTEGER PRIMARY KEY, order_id INTEGER REFERENCES orders,
    product_id INTEGER REFERENCES products, quantity INTEGER NOT NULL, unit_price REAL NOT NULL);
"""
_INDEXES = """
CREATE INDEX products_by_category ON products (category_id);
CREATE INDEX orders_by_customer ON orders (customer_id);
CREATE INDEX lines_by_order ON order_lines (order_id);
CREATE INDEX lines_by_product ON order_lines (product_id);
"""
_CATEGORIES = ("Bakeware", "Cookware", "Knives", "Linen", "Spices", "Tableware", "Tea", "Tools")
_COUNTRIES = ("Brazil", "Canada", "France", "Germany", "India", "Japan", "Kenya", "Spain", "Sweden")
_STATUSES = ("delivered",) * 7 + ("shipped", "cancelled", "returned")
_METHODS = ("card", "card", "paypal", "invoice", "voucher")
_SYLLABLES = [start + vowel for start in "bdfghjklmnprstvz" for vowel in "aeiou"]
_PRODUCTS = 1_000
_AREAS = "billing claim depot fleet grant lease legal media permit plant port rail route safety \
school site staff survey tax tour track trade vendor water zone"
_RECORDS = "account alert asset audit batch budget case contract event fee form job license note \
plan policy project request review task"


def names(seed: int) -> Iterator[str]:
    """Distinct, invented full names. As real ones do, they share given names and surnames."""
    random = Random(seed)

    def word() -> str:
        return "".join(random.choices(_SYLLABLES, k=random.randint(2, 4))).title()

    given, family = [word() for _ in range(3_000)], [word() for _ in range(60_000)]
    seen = set()
    while True:
        if (name := f"{random.choice(given)} {random.choice(family)}") not in seen:
            seen.add(name)
            yield name


def build_shop(path: Path, rows: int) -> None:
    """About `rows` rows: 2% customers, 30% orders, and the rest their lines."""
    random = Random(0)
    pick, number = random.choice, random.randrange
    days = [str(TODAY - dt.timedelta(back)) for back in range(5 * 365)]
    customers, orders, lines = rows // 50, rows * 3 // 10, rows * 68 // 100
    tables: dict[str, Iterator[tuple[object, ...]]] = {
        "categories (name) VALUES (?)": zip(_CATEGORIES),
        "products VALUES (NULL, ?, ?, ?)": (
            (name, number(1, 9), number(100, 90_000) / 100) for name in islice(names(1), _PRODUCTS)
        ),
        "customers VALUES (NULL, ?, ?, ?)": (
            (name, pick(_COUNTRIES), pick(days)) for name in islice(names(2), customers)
        ),
        # The last hundredth of the customers and products has no orders.
        "orders VALUES (NULL, ?, ?, ?, ?, ?)": (
            (
                number(1, customers * 99 // 100),
                *(pick(_STATUSES), pick(days), pick(_METHODS)),
                number(100, 200_000) / 100,
            )
            for _ in range(orders)
        ),
        "order_lines VALUES (NULL, ?, ?, ?, ?)": (
            (
                1 + line * orders // lines,
                *(number(1, _PRODUCTS * 99 // 100), number(1, 9)),
                number(100, 90_000) / 100,
            )
            for line in range(lines)
        ),
    }
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.executescript(_SHOP)
        for target, values in tables.items():
            connection.executemany(f"INSERT INTO {target}", values)


def copy_with_indexes(shop: Path, path: Path) -> None:
    shutil.copy(shop, path)
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(_INDEXES)


def build_many_names(path: Path, count: int) -> None:
    """The sample, and a table of subscribers."""
    shutil.copy(sample_path(), path)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("CREATE TABLE subscribers (id INTEGER PRIMARY KEY, name TEXT NOT NULL)")
        insert = "INSERT INTO subscribers (name) VALUES (?)"
        connection.executemany(insert, zip(islice(names(3), count)))


def build_many_tables(path: Path) -> None:
    """The sample among 500 tables, whose columns are named like its own and which link to it."""
    shutil.copy(sample_path(), path)
    random, people = Random(0), names(4)
    tables = [f"{area}_{record}" for area, record in product(_AREAS.split(), _RECORDS.split())]
    with closing(sqlite3.connect(path)) as connection, connection:
        for index, table in enumerate(tables[:491]):
            parent = tables[random.randrange(index)] + "s" if index % 20 else "employees"
            connection.execute(
                f"CREATE TABLE {table}s (id INTEGER PRIMARY KEY, name TEXT, status TEXT,"
                f" amount REAL, created_date DATE, {parent[:-1]}_id INTEGER REFERENCES {parent})"
            )
            connection.executemany(
                f"INSERT INTO {table}s VALUES (NULL, ?, ?, ?, date('2024-01-01', ? || ' days'), ?)",
                (
                    (next(people), random.choice(("open", "closed")), row * 1.5, row, 1 + row % 14)
                    for row in range(20)
                ),
            )
