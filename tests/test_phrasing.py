"""The shapes of everyday questions: what they ask for, and which of their words are idle."""

import datetime as dt
import sqlite3
from contextlib import closing

import pytest

import nldb
from nldb.dialogue.context import Context

SCHEMA = """
CREATE TABLE members (
    id INTEGER PRIMARY KEY, name TEXT, job_title TEXT, team TEXT, salary REAL, leaving_reason TEXT,
    mail_opt_in BOOLEAN, parking BOOLEAN, training_required BOOLEAN);
INSERT INTO members VALUES
    (1, 'Ida Holm', 'Potter', 'Kilns', 41000, NULL, 1, 1, 1),
    (2, 'Ravi Sethi', 'Glazer', 'Kilns', 52000, 'Moved', 0, 0, 0),
    (3, 'Oona Brack', 'Potter', 'Wheels', 63000, 'Retired', 1, 0, 0),
    (4, 'Tam Reyes', 'Packer', 'Kilns', 28000, 'Moved', 1, 0, 0);
CREATE TABLE products (
    id INTEGER PRIMARY KEY, name TEXT, price REAL, purchase_price REAL, stock_quantity INTEGER,
    reorder_level INTEGER);
INSERT INTO products VALUES
    (1, 'Stoneware', 14.5, 6.25, 40, 10), (2, 'Porcelain', 22.5, 9.75, 3, 8),
    (3, 'Terracotta', 9.5, 4.5, 25, 12);
CREATE TABLE orders (
    id INTEGER PRIMARY KEY, reference TEXT, member_id INTEGER REFERENCES members,
    product_id INTEGER REFERENCES products, order_date DATE, total REAL, status TEXT,
    payment_method TEXT, billing_city TEXT, delivery_city TEXT);
INSERT INTO orders VALUES
    (1, 'PX101', 1, 1, '2025-01-05', 29.5, 'packed', 'card', 'Leeds', 'Leeds'),
    (2, 'PX102', 3, 1, '2025-02-11', 140.5, 'packed', 'cash', 'Leeds', 'York'),
    (3, 'PX103', 2, 1, '2025-03-20', 58.5, 'pending', 'card', 'York', 'York'),
    (4, 'PX104', 1, 2, '2025-03-28', 225.5, 'packed', 'card', 'York', NULL);
CREATE TABLE reviews (
    id INTEGER PRIMARY KEY, member_id INTEGER REFERENCES members, stars INTEGER);
INSERT INTO reviews VALUES (1, 2, 5), (2, 2, 3), (3, 2, 4), (4, 1, 2);
"""


@pytest.fixture(scope="module")
def pottery(tmp_path_factory):
    path = tmp_path_factory.mktemp("phrasing") / "pottery.sqlite"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(SCHEMA)
    with nldb.connect(path, today=dt.date(2025, 4, 15)) as database:
        yield database, path


def results(pottery, question):
    """The cells of each reading that accounts for every word."""
    database, path = pottery
    responder, compiler = database.responder, database.responder.compiler
    with closing(sqlite3.connect(path)) as connection:
        for found in responder.interpret(question, Context()).candidates[:6]:
            if not found.unexplained:
                rows = connection.execute(compiler.text(compiler.statement(found.form)))
                yield [set(row) for row in rows]


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("why did Ravi Sethi leave", ["Moved"]),
        ("where has PX103 got to", ["pending"]),
        ("what does Oona Brack do", ["Potter"]),
        ("how much is Tam Reyes on", [28000]),
        ("how was PX102 paid", ["cash"]),
        ("reference no for Oona Brack's order", ["PX102"]),
        ("how much porcelain is left", [3]),
        ("what did we pay for terracotta", [4.5]),
        ("what does terracotta go for", [9.5]),
        ("what needs reordering", ["Porcelain"]),
        ("how big is the Kilns team", [3]),
        ("Packed orders in March, count", [1]),
        ("how many make over 50k", [2]),
        ("which orders topped 200", ["PX104"]),
        ("how much do we usually spend on an order", [113.5]),
        ("who has left more than 2 reviews", ["Ravi Sethi"]),
        ("which members opted out of mail", ["Ravi Sethi"]),
        ("what is the number one payment method", ["card"]),
        ("what is the record low price", [9.5]),
        ("what is the record price", [22.5]),
        ("who racked up the most reviews", ["Ravi Sethi"]),
        ("who last ordered stoneware", ["Ravi Sethi"]),
        ("who was the first person to order stoneware", ["Ida Holm"]),
        ("when was Oona Brack last seen", ["2025-02-11"]),
        ("how many times has stoneware been ordered", [3]),
    ],
)
def test_a_reading_gives_what_the_wording_asks_for(pottery, question, expected):
    assert any(
        len(rows) == len(expected) and all(map(set.__contains__, rows, expected))
        for rows in results(pottery, question)
    )


@pytest.mark.parametrize(
    "question",
    [
        "why are orders down in March",
        "how many reviews are left",
        "how many reviews were not submitted yet",
        "which members are in Kilns and what do they drive",
    ],
)
def test_a_word_that_matters_still_stops_the_answer(pottery, question):
    assert pottery[0].ask(question).status != "answered"


@pytest.mark.parametrize(
    ("question", "word"),
    [
        ("orders in the last few weeks", "few"),
        ("list members with a few orders", "few"),
        ("show orders from a couple of days ago", "couple"),
        ("which members are on the clock", "clock"),
        ("products that cost 20 or thereabouts", "thereabouts"),
        ("which members cleared 2 orders", "cleared"),
        ("what is the record count of orders", "record"),
        ("orders deactivated last month", "deactivated"),
        ("We want to avoid Leeds. List the orders", "avoid"),
        ("list the orders so we can exclude Leeds", "exclude"),
    ],
)
def test_a_word_that_only_looks_idle_is_kept(pottery, question, word):
    lattice = pottery[0].responder.interpret(question, Context()).lattice
    assert lattice.says(word)


@pytest.mark.parametrize("wanted", ["parking", "training"])
def test_to_need_something_is_not_to_lack_its_flag(pottery, wanted):
    readings = list(results(pottery, f"which members need {wanted}"))
    assert "Ida Holm" in readings[0][0]
    assert not any(len(rows) == 3 for rows in readings)


def test_a_mark_on_an_idiom_shows_what_was_typed(pottery):
    question = "which reviews are switched off"
    marks = pottery[0].ask(question).marks
    assert "switched off" in [question[mark.start : mark.end] for mark in marks]


def test_what_improves_may_fall(tmp_path):
    path = tmp_path / "trains.sqlite"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript("""
            CREATE TABLE trips (id INTEGER PRIMARY KEY, route TEXT, trip_date DATE, delay REAL);
            INSERT INTO trips VALUES
                (1, 'Coast', '2023-05-01', 9.5), (2, 'Coast', '2024-05-01', 2.5),
                (3, 'Moor', '2023-06-01', 3.5), (4, 'Moor', '2024-06-01', 7.5);
        """)
    with nldb.connect(path, today=dt.date(2025, 4, 15)) as database:
        first = next(results((database, path), "routes whose delay improved from 2023 to 2024"))
    assert ["Coast" in row for row in first] == [True]


def test_what_time_asks_for_more_than_the_hour(tmp_path):
    path = tmp_path / "alarms.sqlite"
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(
            "CREATE TABLE alarms (id INTEGER PRIMARY KEY, alarm_date DATE, alarm_time TEXT)"
        )
        rows = [(n, f"2025-03-{n:02}", f"{n % 24:02}:{n + 20}") for n in range(1, 29)]
        connection.executemany("INSERT INTO alarms VALUES (?, ?, ?)", rows)
        connection.commit()
    with nldb.connect(path, today=dt.date(2025, 4, 15)) as database:
        readings = list(results((database, path), "what time was alarm 17"))
    assert any("17:37" in rows[0] for rows in readings)
    assert [{17}] not in readings


def passed_over(pottery, question):
    """The excuse for each word that the first reading has no sense for."""
    interpretation = pottery[0].responder.interpret(question, Context())
    words = interpretation.lattice.words
    return {words[at].text: why for at, why in interpretation.candidates[0].excuses.items()}


@pytest.mark.parametrize(
    ("question", "word"),
    [
        ("average audience stars of reviews", "audience"),
        ("total salary bill by team", "bill"),
        ("what is the price tag of porcelain", "tag"),
        ("which members have no orders against them", "against"),
        ("how many orders are flagged as pending", "flagged"),
        ("average salary across the board", "board"),
    ],
)
def test_a_word_that_rounds_out_a_name_is_idle(pottery, question, word):
    assert passed_over(pottery, question).get(word) != "unexplained"


@pytest.mark.parametrize(
    ("question", "word"),
    [
        ("how many orders are flagged", "flagged"),
        ("average audience salary", "audience"),
        ("average asking purchase price", "asking"),
    ],
)
def test_the_same_word_matters_beside_another_name(pottery, question, word):
    assert passed_over(pottery, question)[word] in ("unexplained", "linked")


def test_an_everyday_word_is_read_without_its_accents(pottery):
    assert pottery[0].responder.interpret("members with a résumé", Context()).lattice.says("resume")


@pytest.mark.parametrize(
    ("question", "word", "is_idle"),
    [
        ("how many members have signed up", "signed", True),
        ("how many members have not signed up", "signed", False),
        ("how many members signed up in 2010", "signed", False),
        ("how many orders ended up pending", "ended", True),
        ("how many orders ended up in York", "ended", False),
    ],
)
def test_a_verb_is_idle_only_where_it_tells_nothing(pottery, question, word, is_idle):
    excuse = passed_over(pottery, question).get(word)
    assert excuse != ("unexplained" if is_idle else "support-verb")


def test_initials_are_firm_where_the_linker_agrees(tmp_path):
    path = tmp_path / "batting.csv"
    path.write_text("Player,Team,HR,SB,WP\nIda Holm,Kilns,31,4,2\nRavi Sethi,Wheels,12,25,7\n")
    with nldb.connect(path) as database:
        lattice = database.responder.interpret("total wild pitches", Context()).lattice
    spelt = [sense for sense in lattice.senses if "name:match=initials" in sense.features]
    assert [sense.is_guess for sense in spelt if sense.end - sense.start == 2] == [False]
