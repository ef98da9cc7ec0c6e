"""Tables as people really keep them, on each engine: sheets, lists, histories and the like."""

import datetime as dt
import re
import sqlite3
from contextlib import closing

import pytest
from engines import ENGINES, made, scratch_engine

import nldb

TODAY = dt.date(2025, 6, 15)
SALES = [
    (f"R-{order}", f"2025-0{1 + order % 3}-10", f"Buyer {'ABCDEFGHIJ'[order % 10]}", line + order)
    for order in range(30)
    for line in (1, 2)
]
TABLES = {
    "export": (
        "receipt_id VARCHAR(9), sold_on DATE, customer_name VARCHAR(20), sales INTEGER",
        SALES,
    ),
    "films": (
        "id INTEGER PRIMARY KEY, title VARCHAR(20), genres VARCHAR(40), length VARCHAR(9),"
        " specs VARCHAR(60), deleted_at DATE",
        [
            (1, "Ash", "Drama, Comedy", "90 min", '{"format": "IMAX", "reels": 4}', None),
            (2, "Birch", "Comedy, Horror", "100 min", '{"format": "Scope", "reels": 6}', None),
            (3, "Cedar", "Horror, Drama", "125 min", '{"format": "IMAX", "reels": 11}', None),
            (4, "Dogwood", "Comedy", "2 hours", '{"format": "Flat", "reels": 3}', None),
            (5, "Elm", "Drama", "80 min", "{}", "2025-01-01"),
        ],
    ),
    "harvest": (
        "orchard VARCHAR(20), y2021 INTEGER, y2022 INTEGER, y2023 INTEGER",
        [("Appleby", 10, 20, 30), ("Perry", 1, 2, 3), ("Plumpton", 5, 9, 7), ("Total", 16, 31, 40)],
    ),
    "clerks": (
        "id INTEGER PRIMARY KEY, name VARCHAR(20), hire_date DATE",
        [(1, "Ida", "2020-01-01"), (2, "Jon", "2021-01-01"), (3, "Kit", "2021-05-01")],
    ),
    "wages": (
        "clerk_id INTEGER, amount INTEGER, from_date DATE, to_date DATE",
        [
            (1, 100, "2020-01-01", "2022-01-01"),
            (1, 150, "2022-01-01", "9999-12-31"),
            (2, 200, "2021-01-01", "9999-12-31"),
            (3, 400, "2021-05-01", "2023-01-01"),
        ],
    ),
    "tanks": ("id INTEGER PRIMARY KEY, name VARCHAR(20)", [(1, "Alpha"), (2, "Omega")]),
    "tank_snapshots": (
        "tank_id INTEGER, taken_on DATE, stock INTEGER",
        [(tank, f"2025-0{m}-28", tank * 100 - m) for tank in (1, 2) for m in (1, 2, 3)],
    ),
    "tank_attributes": (
        "tank_id INTEGER, attribute VARCHAR(20), value VARCHAR(20)",
        [(1, "lining", "glass"), (2, "lining", "steel"), (1, "width", "3"), (2, "width", "12")],
    ),
    "refunds": (
        "id INTEGER PRIMARY KEY, year INTEGER, month INTEGER, day INTEGER, amount INTEGER,"
        " currency VARCHAR(3)",
        [(1, 2025, 5, 2, 70, "EUR"), (2, 2025, 5, 30, 90, "USD"), (3, 2024, 11, 9, 8, "EUR")],
    ),
    "signups": (
        "day DATE, members INTEGER",
        [(str(dt.date(2025, 1, 1) + dt.timedelta(n)), n * n) for n in range(90)],
    ),
}
ANSWERS = {
    "how many receipts are there": [(30,)],
    "how many customers are there": [(10,)],
    "top customer by total sales": [("Buyer J", 123)],
    "number of receipts in January 2025": [(10,)],
    "how many films are there": [(4,)],
    "how many films are there including deleted ones": [(5,)],
    "list the deleted films": [("Elm",)],
    "how many comedy films are there": [(3,)],
    "number of films per genre": [("Comedy", 3), ("Drama", 2), ("Horror", 2)],
    "how many films are longer than 110 minutes": [(2,)],
    "how many films have format IMAX": [(2,)],
    "total reels of films": [(24,)],
    "total harvest in 2022": [(31,)],
    "harvest of Perry in 2023": [(3,)],
    "total current wage": [(350,)],
    "total wages on 1 January 2022": [(750,)],
    "how many clerks do we have now": [(2,)],
    "how many clerks did we have at the end of 2020": [(1,)],
    "total stock": [(294,)],
    "total stock as of 15 March 2025": [(296,)],
    "tanks with a width over 5": [("Omega", 12)],
    "how many tanks have a steel lining": [(1,)],
    "total amount of refunds": [("EUR", 78), ("USD", 90)],
    "how many refunds over 50 euros": [(1,)],
    "how many refunds last month": [(2,)],
    "total members": [(89 * 89,)],
    "total members in February 2025": [(58 * 58 - 30 * 30,)],
}


def statements(tables):
    for name, (columns, rows) in tables.items():
        yield f"CREATE TABLE {name} ({columns})"
        listed = ", ".join(repr(row).replace("None", "NULL") for row in rows)
        yield f"INSERT INTO {name} VALUES {listed}"


def offered(database, question):
    """The rows of each of the first readings."""
    readings = database.interpret(question)[:3]
    runner = database.responder.runner
    return [sorted(runner.run(reading.statement, 100).rows, key=str) for reading in readings]


@pytest.fixture(scope="module", params=ENGINES)
def shaped(request, tmp_path_factory):
    with (
        scratch_engine(request.param, tmp_path_factory.mktemp("shapes")) as engine,
        made(engine, statements(TABLES), [f"DROP TABLE {name}" for name in TABLES]),
        nldb.connect(engine.url, today=TODAY) as database,
    ):
        yield database


@pytest.mark.parametrize("question", ANSWERS)
def test_the_right_rows_are_offered(shaped, question):
    assert ANSWERS[question] in offered(shaped, question)


def test_no_reading_sums_a_level_over_time(shaped):
    assert [(888,)] not in offered(shaped, "total stock")


def test_the_restatement_says_what_was_left_out(shaped):
    assert "deleted" in shaped.interpret("how many films are there")[0].restatement


@pytest.fixture
def opened(tmp_path):
    """Opens a SQLite file of some tables, with the `shapes` of a domain file."""

    def connect(shapes, tables=TABLES, rest=""):
        path, file = tmp_path / "shapes.sqlite", tmp_path / "shapes.yaml"
        if not path.exists():
            with closing(sqlite3.connect(path)) as connection:
                connection.executescript(";".join(statements(tables)))
        file.write_text(f"version: 1\nshapes:\n  {shapes}\n{rest}")
        return nldb.connect(path, file, today=TODAY)

    return connect


ODD = {
    "depots": (
        "id INTEGER PRIMARY KEY, code TEXT, gone INTEGER, kinds TEXT, extra TEXT",
        [(1, "N", 0, "dry|cold", '{"c": 5}'), (2, "S", 0, "dry", '{"c": 7}'), (3, "W", 1, "", "")],
    ),
    "signs": ("depot_id INTEGER, wording TEXT", [(1, "Northgate"), (2, "Southgate")]),
    "counts": (
        "depot_id INTEGER, yy INTEGER, mm INTEGER, crates INTEGER, broken INTEGER, shift TEXT",
        [(1, 2025, 1, 10, 1, "test"), (1, 2025, 2, 30, 3, "day"), (2, 2025, 2, 500, 5, "day")],
    ),
    "north": ("item TEXT, sold INTEGER", [("jam", 3), ("tea", 4)]),
    "south": ("item TEXT, sold INTEGER", [("jam", 10), ("Sum", 99)]),
    "plan": ("team TEXT, q1 INTEGER, q2 INTEGER", [("Red", 1, 2), ("Blue", 30, 40)]),
}


@pytest.mark.parametrize(
    ("shapes", "question", "rows"),
    [
        ("counts: {where: shift != 'test'}", "total crates", [(530,)]),
        ("counts: {where: shift != 'test'}", "total crates in the test shift", [(10,)]),
        ("depots: {deleted: gone}", "how many depots are there", [(2,)]),
        ("south: {totals: {item: [Sum]}}", "total sold of south", [(10,)]),
        ("counts: {columns: {intact: = crates - broken}}", "total intact", [(531,)]),
        ("depots: {columns: {doors: {json: extra.c}}}", "total doors", [(12,)]),
        ("depots: {lists: {kinds: '|'}}", "how many dry depots are there", [(2,)]),
        ("depots: {label: signs.wording}", "total crates of Northgate", [(40,)]),
        ("counts: {date: [yy, mm]}", "total crates in February 2025", [(530,)]),
        (
            "counts: {columns: {size: {of: crates, bands: {small: 0, big: 100}}}}",
            "total crates by size",
            [("big", 500), ("small", 40)],
        ),
        (
            "counts: {date: [yy, mm], history: {each: depot_id, date: date, levels: crates}}",
            "total crates",
            [(530,)],
        ),
        (
            "sales: {union: {shop: {Upper: north, Lower: south}}, where: item != 'Sum'}",
            "total sold by shop",
            [("Lower", 10), ("Upper", 7)],
        ),
        (
            "plan: {unpivot: {by: stage, figure: target, columns: [q1, q2]}}",
            "total target by stage",
            [("q1", 31), ("q2", 42)],
        ),
    ],
)
def test_a_domain_file_says_a_shape(opened, shapes, question, rows):
    with opened(shapes, ODD) as database:
        assert rows in offered(database, question)


@pytest.mark.parametrize(
    ("shapes", "question", "rows"),
    [
        ("tank_snapshots: {as_stored: true}", "total stock", [(888,)]),
        ("films: {as_stored: [deleted_at]}", "how many films are there", [(5,)]),
        ("refunds: {as_stored: [currency]}", "total amount of refunds", [(168,)]),
    ],
)
def test_a_domain_file_overrules_a_shape(opened, shapes, question, rows):
    with opened(shapes) as database:
        assert rows in offered(database, question)


def test_a_domain_file_may_name_the_stored_columns_of_a_reshaped_table(opened):
    rest = (
        "columns:\n  export.customer_name: [patron]\n  harvest.y2021: [first crop]\n"
        "definitions:\n  early sale: = export where sold_on < '2025-02-01'"
    )
    with opened("", rest=rest) as database:
        assert [(20,)] in offered(database, "how many early sales are there")
        assert [(16,)] in offered(database, "total first crop")


@pytest.mark.parametrize(
    ("shapes", "cause"),
    [
        ("counts: {where: shiftt = 'a'}", "shiftt"),
        ("counts: {columns: {x: = crates ** 2}}", "a computed column takes"),
        ("counts: {columns: {x: = crates + shift}}", "does not hold numbers"),
        ("counts: {columns: {crates: = broken}}", "already"),
        ("counts: {span: [crates, broken]}", "does not hold dates"),
        ("depots: {columns: {x: {json: extra}}}", "the field's name"),
        ("north: {union: [north, south]}", "already"),
        ("depots: {label: north.item}", "one link must join"),
    ],
)
def test_a_mistake_in_a_shape_names_its_line_and_cause(opened, shapes, cause):
    with pytest.raises(nldb.DomainFileError, match=f"line 3: .*{cause}"):
        opened(shapes, ODD)


def test_an_item_written_after_opening_is_found(opened, tmp_path):
    with opened("") as database:
        with closing(sqlite3.connect(tmp_path / "shapes.sqlite")) as connection, connection:
            connection.execute("UPDATE films SET genres = 'Western, Drama' WHERE id = 1")
        assert [(1,)] in offered(database, "how many western films are there")


def test_lists_in_a_sheet_with_no_key_are_counted_by_item(opened):
    moods = ["calm, warm", "warm, bright", "bright, calm", "calm, warm"]
    tables = {"songs": ("minutes INTEGER, moods TEXT", [(3, mood) for mood in moods])}
    with opened("", tables) as database:
        assert [(3,)] in offered(database, "how many warm songs are there")


@pytest.mark.parametrize("name", ENGINES[1:])
def test_a_column_of_the_json_type_has_fields_and_broken_json_does_no_harm(name, tmp_path):
    rows = [(n, f'{{"volts": {n}}}', '{"amps": 1}' if n < 600 else "{") for n in range(1, 601)]
    tables = {"lamps": ("id INTEGER PRIMARY KEY, spec JSON, notes VARCHAR(20)", rows)}
    with (
        scratch_engine(name, tmp_path) as engine,
        made(engine, statements(tables), ["DROP TABLE lamps"]),
        nldb.connect(engine.url) as database,
    ):
        assert [(10,)] in offered(database, "how many lamps have volts over 590")


def owed(table):
    """Two people's balances, each on a date of its own."""
    rows = [(n, 1 + n % 2, f"2025-01-{n:02}", 10 * n) for n in range(1, 7)]
    return {
        "members": ("id INTEGER PRIMARY KEY, name TEXT", [(1, "Ida"), (2, "Jon")]),
        table: ("id INTEGER PRIMARY KEY, member_id INTEGER, date TEXT, balance INTEGER", rows),
    }


def test_the_balances_of_separate_things_add_up(opened):
    with opened("", owed("invoices")) as database:
        assert offered(database, "total balance")[0] == [(210,)]


def test_a_balance_that_may_not_add_up_is_asked_about(opened):
    with opened("", owed("entries")) as database:
        answer = database.ask("total balance")
        assert answer.status == "ambiguous"
        assert sorted(offered(database, "total balance")[:2]) == [[(110,)], [(210,)]]
    for setting, total in zip(
        re.findall("'(entries: .*?)'", answer.notes[0]), (110, 210), strict=True
    ):
        with opened(setting) as database:
            assert offered(database, "total balance")[0] == [(total,)]


def test_the_stock_in_each_depot_adds_up_whenever_it_was_counted(opened):
    rows = [(1 + n % 2, f"depot {n // 2}", f"2025-01-{n + 1:02}", 5) for n in range(6)]
    tables = {
        "wines": ("id INTEGER PRIMARY KEY, name TEXT", [(1, "Claret"), (2, "Hock")]),
        "inventory": ("wine_id INTEGER, depot TEXT, counted_on TEXT, stock INTEGER", rows),
    }
    with opened("", tables) as database:
        assert offered(database, "total stock")[0] == [(30,)]


@pytest.mark.parametrize(
    ("question", "count"),
    [
        ("how many tickets were there yesterday", 1),
        ("how many tickets did we have today", 2),
        ("how many tickets have we had so far", 5),
        ("now how many tickets are there", 5),
        ("how many tickets are still open", 4),
    ],
)
def test_events_are_not_taken_for_states(opened, question, count):
    days = [("2025-01-01", "2025-01-05"), ("2025-02-01", None), ("2025-06-14", None)]
    rows = [(n, f"Fault {n}", *ends) for n, ends in enumerate(days + [(str(TODAY), None)] * 2)]
    columns = "id INTEGER PRIMARY KEY, subject TEXT, opened_on DATE, closed_on DATE"
    with opened("", {"tickets": (columns, rows)}) as database:
        assert offered(database, question)[0] == [(count,)]
