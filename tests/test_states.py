"""States that no column is named for, the time between two dates, and which date is meant."""

# ruff: noqa: E501

import datetime as dt
import sqlite3
from contextlib import closing

import pytest

import nldb
from nldb.dialogue.context import Context

TODAY = dt.date(2025, 6, 16)
SCRIPT = """
CREATE TABLE gardeners (id INTEGER PRIMARY KEY, name TEXT, birth_date DATE, start_date DATE,
    probation_end DATE, termination_date DATE, status TEXT, licence_expiry DATE, wage INTEGER);
INSERT INTO gardeners VALUES
    (1, 'Ada Oakes', '1970-03-01', '2010-04-01', '2010-10-01', NULL, 'Employed', '2025-01-31', 31),
    (2, 'Bo Larch', '1985-07-09', '2020-02-01', '2020-08-01', NULL, 'On Leave', '2026-03-01', 24),
    (3, 'Cy Rowan', '1999-01-20', '2025-03-03', '2025-09-03', NULL, 'Employed', '2027-05-01', 19),
    (4, 'Di Hazel', '1960-11-02', '2005-01-10', '2005-07-10', '2024-05-31', 'Retired', '2026-01-01', 35),
    (5, 'Ed Birch', '1992-06-15', '2023-01-09', '2023-07-09', '2023-11-30', 'Resigned', '2026-08-01', 20);
CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT, town TEXT);
INSERT INTO customers VALUES (1, 'Mossbank', 'Ely'), (2, 'Fernleigh', 'Ely'), (3, 'Thornfield', 'Diss');
CREATE TABLE subscriptions (id INTEGER PRIMARY KEY, customer_id INTEGER REFERENCES customers,
    started_on DATE, cancelled_on DATE);
INSERT INTO subscriptions VALUES
    (1, 1, '2022-01-01', NULL), (2, 2, '2022-05-01', '2024-02-01'), (3, 3, '2023-01-01', NULL);
CREATE TABLE invoices (id INTEGER PRIMARY KEY, customer_id INTEGER REFERENCES customers,
    invoice_date DATE, due_date DATE, paid_date DATE, status TEXT, amount INTEGER);
INSERT INTO invoices VALUES
    (1, 1, '2024-12-20', '2025-01-19', '2025-01-09', 'Paid', 100),
    (2, 1, '2025-02-01', '2025-03-03', '2025-03-13', 'Paid', 220),
    (3, 2, '2025-03-01', '2025-03-31', NULL, 'Issued', 340),
    (4, 2, '2025-03-05', '2025-04-04', NULL, 'Void', 470),
    (5, 1, '2025-05-10', '2025-06-09', NULL, 'Issued', 510),
    (6, 2, '2025-06-10', '2025-07-10', NULL, 'Issued', 630);
CREATE TABLE quotes (id INTEGER PRIMARY KEY, title TEXT, created_date DATE, close_date DATE,
    is_closed BOOLEAN, is_won BOOLEAN, amount INTEGER);
INSERT INTO quotes VALUES
    (1, 'Pond', '2024-11-01', '2025-02-10', 1, 1, 900), (2, 'Patio', '2025-02-03', '2025-04-01', 1, 1, 700),
    (3, 'Hedge', '2025-02-20', '2025-05-01', 0, 0, 150), (4, 'Pergola', '2025-05-01', '2025-08-20', 0, 0, 400),
    (5, 'Rockery', '2024-06-01', '2024-08-15', 1, 0, 260);
CREATE TABLE complaints (id INTEGER PRIMARY KEY, subject TEXT, created_at DATE, resolved_at DATE);
INSERT INTO complaints VALUES
    (1, 'Weeds', '2025-01-04', '2025-01-08'), (2, 'Noise', '2025-02-02', '2025-03-04'),
    (3, 'Gate', '2025-02-25', NULL), (4, 'Mud', '2025-06-03', NULL);
CREATE TABLE mowers (id INTEGER PRIMARY KEY, name TEXT);
INSERT INTO mowers VALUES (1, 'Clipper'), (2, 'Nipper'), (3, 'Ripper');
CREATE TABLE loans (id INTEGER PRIMARY KEY, mower_id INTEGER REFERENCES mowers, loan_date DATE,
    return_date DATE, days_allowed INTEGER);
INSERT INTO loans VALUES
    (1, 1, '2025-04-01', '2025-04-03', 7), (2, 2, '2025-04-10', '2025-04-30', 7),
    (3, 1, '2025-06-01', NULL, 7), (4, 3, '2025-05-01', '2025-05-09', 14);
CREATE TABLE checks (id INTEGER PRIMARY KEY, mower_id INTEGER REFERENCES mowers, check_date DATE,
    check_time TEXT, sharpness INTEGER);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 24)
INSERT INTO checks SELECT i, 1 + i % 3, date('2025-01-01', i || ' days'),
    (CASE WHEN i % 2 THEN 9 ELSE 11 + i % 7 END) || ':' || (10 + i), 100 - i FROM n;
CREATE TABLE cabins (id INTEGER PRIMARY KEY, name TEXT);
INSERT INTO cabins VALUES (1, 'Wren'), (2, 'Robin'), (3, 'Finch');
CREATE TABLE bookings (id INTEGER PRIMARY KEY, cabin_id INTEGER REFERENCES cabins, booked_on DATE,
    check_in DATE, check_out DATE, status TEXT);
INSERT INTO bookings VALUES
    (1, 1, '2025-06-04', '2025-06-14', '2025-06-18', 'confirmed'),
    (2, 2, '2025-05-24', '2025-06-13', '2025-06-16', 'confirmed'),
    (3, 3, '2025-05-16', '2025-06-15', '2025-06-20', 'cancelled'),
    (4, 3, '2025-06-01', '2025-07-01', '2025-07-05', 'confirmed');
CREATE TABLE sheds (id INTEGER PRIMARY KEY, name TEXT, gardener_id INTEGER REFERENCES gardeners);
INSERT INTO sheds VALUES (1, 'North', 1), (2, 'South', NULL), (3, 'East', 2);
"""
CASES = {
    "open quotes": ["Hedge", "Pergola"],
    "how many quotes are still in play": [2],
    "current gardeners": ["Ada Oakes", "Bo Larch", "Cy Rowan"],
    "how many gardeners do we have at the moment": [3],
    "former gardeners": ["Di Hazel", "Ed Birch"],
    "how many leavers are there": [2],
    "gardeners who left in 2024": ["Di Hazel"],
    "gardeners who are still on probation": ["Cy Rowan"],
    "gardeners with an expired licence": ["Ada Oakes"],
    "current customers": ["Mossbank", "Thornfield"],
    "ex customers": ["Fernleigh"],
    "which mowers are out now": ["Clipper"],
    "vacant sheds": ["South"],
    "how many unpaid invoices are there": [3],
    "how much are we owed": [1480],
    "how much does Fernleigh owe": [970],
    "how many invoices are overdue": [2],
    "how many invoices are more than 30 days overdue": [1],
    "how many loans were returned late": [1],
    "how many complaints were open on 1 March 2025": [2],
    "average days to resolve a complaint": [17],
    "how long do customers take to pay on average": [30],
    "how many days does a complaint take to resolve, on average": [17],
    "which complaint has been open the longest": ["Gate"],
    "who is the longest serving gardener": ["Ada Oakes"],
    "how many gardeners have more than 5 years of service": [2],
    "how many gardeners left within a year of starting": [1],
    "average age at termination": [47],
    "how much did we win in February 2025": [900],
    "which quotes are due to close in August": ["Pergola"],
    "how many invoices are due by 9 June 2025": [5],
    "how many invoices are there from March 2025 on": [4],
    "customers with no invoices for 30 days": ["Mossbank", "Thornfield"],
    "customers who have gone 30 days without an invoice": ["Mossbank", "Thornfield"],
    "which mowers are available": ["Nipper", "Ripper"],
    "which mowers have not been returned": ["Clipper"],
    "who owes us money": ["Mossbank", "Fernleigh"],
    "which quotes are overdue": ["Hedge"],
    "how many customers have we lost": [1],
    "average age of open complaints": [62],
    "how many gardeners did we have at the end of 2023": [3],
    "current sharpness of Nipper": [78],
    "mowers whose latest sharpness is over 77": ["Nipper"],
    "which hour of the day has the most checks": [9],
    "which cabins are occupied tonight": ["Wren"],
    "which cabins are free today": ["Robin", "Finch"],
    "how many upcoming bookings are there": [1],
    "average nights for bookings": [4],
    "which gardeners are turning 40 this year": ["Bo Larch"],
    "how many new gardeners since January": [1],
    "how many complaints were created on Saturday or Sunday": [2],
    "how many complaints were created in the last fortnight": [1],
}


def opened(folder, script):
    path = folder / "garden.sqlite"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)
    return nldb.connect(path, today=TODAY)


def columns_of_readings(database, question):
    found = database.responder.interpret(question, Context()).candidates[:8]
    results = (database.responder.rows_if_any(one.core, 99) for one in found if not one.unexplained)
    return [sorted(column, key=str) for rows in results for column in zip(*rows, strict=True)]


@pytest.fixture(scope="module")
def garden(tmp_path_factory):
    with opened(tmp_path_factory.mktemp("garden"), SCRIPT) as database:
        yield database


@pytest.mark.parametrize("question", CASES)
def test_the_right_rows_are_among_the_readings(garden, question):
    assert sorted(CASES[question]) in columns_of_readings(garden, question)


@pytest.mark.parametrize(
    "question",
    [
        "which quotes close soon",
        "complaints created last winter",
        "complaints created in the last 24 hours",
        "how many sheds are down",
    ],
)
def test_what_the_words_leave_open_is_not_answered(garden, question):
    assert garden.ask(question).status != "answered"


@pytest.mark.parametrize(
    ("question", "cells"),
    [
        ("how many bills are partly paid", [1]),
        ("how many bills are paid in full", [1]),
        ("how much is overdue", [60]),
        ("how much are we owed", [360]),
    ],
)
def test_what_is_owed_by_the_amounts_paid(tmp_path, question, cells):
    script = """
    CREATE TABLE bills (id INTEGER PRIMARY KEY, due_date DATE, total INTEGER, amount_paid INTEGER);
    INSERT INTO bills VALUES
        (1, '2025-01-01', 80, 80), (2, '2025-02-01', 100, 40), (3, '2025-09-01', 300, 0);
    """
    with opened(tmp_path, script) as database:
        assert cells in columns_of_readings(database, question)
