"""A chain of leisure clubs, with rates, look-up states and pairs of like columns."""

import datetime as dt
import sqlite3
from contextlib import closing
from itertools import product
from random import Random

TODAY = dt.date(2025, 6, 18)
SCHEMA = """
CREATE TABLE clubs (id INTEGER PRIMARY KEY, name TEXT, city TEXT);
CREATE TABLE statuses (id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE members (
    id INTEGER PRIMARY KEY, name TEXT, gender TEXT, plan TEXT, city TEXT, is_student BOOLEAN,
    is_volunteer BOOLEAN, salary REAL, bonus_pct REAL, club_id INTEGER REFERENCES clubs (id));
CREATE TABLE bookings (
    id INTEGER PRIMARY KEY, member_id INTEGER REFERENCES members (id),
    status_id INTEGER REFERENCES statuses (id), booked_on DATE, refunded_at DATE, price REAL,
    cost REAL, planned_hours REAL, actual_hours REAL, channel TEXT, rating INTEGER);
CREATE TABLE mailings (
    id INTEGER PRIMARY KEY, topic TEXT, sent_on DATE, recipients INTEGER, opens INTEGER,
    clicks INTEGER, spend REAL);
CREATE TABLE parcels (id INTEGER PRIMARY KEY, billing_country TEXT, shipping_country TEXT);
CREATE TABLE regions (
    region TEXT, year INTEGER, population INTEGER, subsidy REAL, PRIMARY KEY (region, year));
INSERT INTO clubs VALUES (1, 'Apex', 'Leeds'), (2, 'Summit', 'York'), (3, 'Vale', 'Hull');
INSERT INTO statuses VALUES (1, 'Completed'), (2, 'Cancelled'), (3, 'No Show');
"""


def build(path):
    random = Random(1)
    pick, number = random.choice, random.randint

    def day():
        return f"{number(2023, 2025)}-0{number(1, 5)}-{number(10, 28)}"

    def amount(low, high):
        return number(low, high) + 0.5

    names = product(("Ida", "Raj", "Una", "Tom", "Eva"), ("Holm", "Rao", "Berg", "Lund", "Dahl"))
    countries = ("France", "Spain", "Peru")
    tables = {
        "members": [
            (
                None,
                " ".join(name),
                pick(("Male", "Female")),
                pick(("Gold", "Silver", "Bronze")),
                pick(("Leeds", "York", "Hull")),
                number(0, 1),
                number(0, 1),
                1000 * number(20, 90),
                pick((0, 5, 10)),
                number(1, 3),
            )
            for name in names
        ],
        "bookings": [
            (
                None,
                number(1, 24),
                number(1, 3),
                day(),
                pick((None, None, day())),
                amount(30, 90),
                amount(5, 20),
                amount(1, 9),
                amount(1, 9),
                pick(("Web", "Phone", "App")),
                number(1, 5),
            )
            for _ in range(70)
        ],
        "mailings": [
            (
                None,
                pick(("Promo", "Digest", "Alert")),
                day(),
                number(900, 2000),
                number(200, 800),
                number(5, 150),
                amount(5, 90),
            )
            for _ in range(40)
        ],
        "parcels": [(None, pick(countries), pick((*countries, None))) for _ in range(40)],
        "regions": [
            (region, year, number(10_000, 90_000), amount(1000, 9000))
            for region, year in product(("Dales", "Wolds", "Moors"), range(2019, 2025))
        ],
    }
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.executescript(SCHEMA)
        for table, rows in tables.items():
            places = ", ".join("?" * len(rows[0]))
            connection.executemany(f"INSERT INTO {table} VALUES ({places})", rows)
    return path
