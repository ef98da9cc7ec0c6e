"""Answers stay right on awkward data, and while a database is written to."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import event

import nldb
from nldb.domain.inference import pipeline
from nldb.domain.profile import scan, survey

PAYMENTS = """
CREATE TABLE payments (id INTEGER PRIMARY KEY, city TEXT, amount REAL, paid_date TEXT);
INSERT INTO payments (city, amount, paid_date) VALUES
    ('Oslo', 10, '2024-01-13'), ('Rome', 20, '2024-02-14'), ('Oslo', 30, '2023-03-15'),
    ('Rome', 40, '2024-04-16'), ('Oslo', 50, '2023-05-17');
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "test.sqlite"


@pytest.fixture
def write(path):
    def write(script):
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(script)

    return write


@pytest.fixture(params=["small", "cached", "big"])
def size(request, monkeypatch):
    if request.param != "small":
        monkeypatch.setattr(survey, "_CACHED_BYTES", 0)
    if request.param == "big":
        monkeypatch.setattr(survey, "_BIG_BYTES", 0)
        for module in (pipeline, scan):
            monkeypatch.setattr(module, "SAMPLE_ROWS", 3)


def rows(database, question):
    chat = database.conversation()
    answer = chat.ask(question)
    return (answer if answer.status == "answered" else chat.choose(0)).rows


@pytest.mark.parametrize(
    ("change", "question", "expected"),
    [
        ("amount = '$1,000' WHERE id = 5", "total amount of payments", [(1100,)]),
        ("amount = '' WHERE id = 5", "average amount of payments", [(25,)]),
        ("paid_date = strftime('%d/%m/%Y', paid_date)", "how many payments in 2024", [(3,)]),
        ("paid_date = '2024-5-7' WHERE id = 5", "how many payments in May 2024", [(1,)]),
        ("city = 'OSLO ' WHERE id = 5", "how many different cities are there", [(2,)]),
        ("city = 'OSLO ' WHERE id = 5", "how many payments in Oslo", [(3,)]),
        ("city = 'Łódź' WHERE id = 5", "how many payments in Lodz", [(1,)]),
    ],
)
def test_an_update_is_noticed_while_open_and_after(size, path, write, change, question, expected):
    write(PAYMENTS)
    with nldb.connect(path) as before:
        write(f"UPDATE payments SET {change}")
        with nldb.connect(path) as after:
            assert rows(after, question) == expected
        assert rows(before, question) == expected


@pytest.mark.parametrize("dates", [("2003/01/04", "2003/11/02"), ("2003-1-23", "2003-11-02 9:05")])
def test_dates_with_the_year_first(path, write, dates):
    write(f"{PAYMENTS} UPDATE payments SET paid_date = iif(id < 3, '{dates[0]}', '{dates[1]}')")
    with nldb.connect(path) as database:
        assert rows(database, "how many payments in January 2003") == [(2,)]


@pytest.mark.parametrize("city", ["México", "Санкт-Петербург", "Λεμεσός"])
def test_case_variants_beyond_ascii_are_one_group(path, write, city):
    write(f"{PAYMENTS} UPDATE payments SET city = iif(id < 3, '{city}', '{city.upper()}')")
    with nldb.connect(path) as database:
        assert [count for _, count in rows(database, "number of payments by city")] == [5]
        assert rows(database, "how many different cities are there") == [(1,)]


def test_a_key_to_repeated_parents_counts_each_row_once(path, write):
    write("""
        CREATE TABLE depots (code TEXT, region TEXT, capacity INTEGER);
        CREATE TABLE parcels (
            id INTEGER PRIMARY KEY, depot_code TEXT REFERENCES depots (code), weight REAL);
        INSERT INTO depots VALUES ('X1', 'Alsace', 5), ('X1', 'Alsace', 9), ('X2', 'Savoy', 1);
        INSERT INTO parcels VALUES (1, 'X1', 10), (2, 'X1', 20), (3, 'X2', 5);
    """)
    with nldb.connect(path) as database:
        by_region = rows(database, "total weight of parcels by region")
        assert sorted(by_region) == [("Alsace", 30), ("Savoy", 5)]
        assert rows(database, "total weight of parcels with depot capacity over 2") == [(30,)]


ORDERS = """
CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE orders (id INTEGER PRIMARY KEY, customer_id INTEGER REFERENCES customers);
INSERT INTO customers (name) VALUES ('Ann'), ('Bob'), ('Cy'), ('Di'), ('Ed');
INSERT INTO orders (customer_id) VALUES (1), (2), (5), (1), (3), (3), (4), (1), (2), (5);
"""
INDEX = "CREATE INDEX by_customer ON orders (customer_id);"
AVERAGE = "average number of orders per customer"


@pytest.mark.parametrize("index", ["", INDEX], ids=["unindexed", "indexed"])
@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ("UPDATE orders SET customer_id = NULL WHERE id = 9", 9 / 5),
        ("UPDATE orders SET customer_id = 6 WHERE id = 9", 9 / 5),
        ("UPDATE orders SET customer_id = 0 WHERE id = 9", 9 / 5),
        ("UPDATE orders SET customer_id = 2.5 WHERE id = 9", 9 / 5),
        ("UPDATE orders SET customer_id = '' WHERE id = 9", 9 / 5),
        ("INSERT INTO orders (customer_id) VALUES (99)", 10 / 5),
        ("DELETE FROM customers WHERE id = 3", 8 / 4),
    ],
)
def test_an_order_with_no_customer_is_nobodys(size, path, write, index, change, expected):
    write(ORDERS + index)
    with nldb.connect(path) as before:
        assert rows(before, AVERAGE) == [(2,)]
        write(change)
        with nldb.connect(path) as after:
            assert rows(after, AVERAGE) == [(expected,)]
        assert rows(before, AVERAGE) == [(expected,)]
    with nldb.connect(shutil.copy(path, path.with_stem("unseen"))) as afresh:
        assert rows(afresh, AVERAGE) == [(expected,)]


big = pytest.mark.parametrize("size", ["big"], indirect=True)
ORPHAN = "INSERT INTO orders (customer_id) VALUES (99)"


@big
@pytest.mark.parametrize("gap", ["", f"{INDEX} INSERT INTO customers VALUES (9, 'Flo')"])
def test_keys_that_all_lead_somewhere_are_not_joined(size, path, write, gap):
    write(ORDERS + gap)
    run = []
    with nldb.connect(path) as database:
        event.listen(database.engine, "before_cursor_execute", lambda *now: run.append(now[2]))
        assert rows(database, AVERAGE) == [(10 / (6 if gap else 5),)]
    assert "JOIN" not in run[-1]


@big
def test_printed_sql_and_offered_readings_outlive_a_write(size, path, write):
    write(ORDERS)
    with nldb.connect(path) as database, closing(sqlite3.connect(path)) as shell:
        chat = database.conversation()
        sql = chat.ask(AVERAGE).sql
        write(ORPHAN)
        assert chat.choose(0).rows == shell.execute(sql).fetchall() == [(2,)]


@big
@pytest.mark.parametrize("journal", ["delete", "wal"])
def test_a_write_just_before_the_query_is_heeded(size, path, write, journal):
    write(f"PRAGMA journal_mode = {journal}; {ORDERS}")

    def write_first(connection, cursor, sql, *_):
        if "average" in sql:
            write(ORPHAN)

    with nldb.connect(path) as database:
        event.listen(database.engine, "before_cursor_execute", write_first)
        assert rows(database, AVERAGE) == [(2,)]


@big
def test_a_write_that_keeps_the_file_time_is_noticed(size, path, write):
    write(ORDERS)
    nldb.connect(path).close()
    before = path.stat()
    write("UPDATE orders SET customer_id = 6 WHERE id = 9")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    with nldb.connect(path) as database:
        assert rows(database, AVERAGE) == [(9 / 5,)]
