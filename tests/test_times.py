"""Named days, clock times, ages from years, and how far the records reach."""

import datetime as dt
import sqlite3
from contextlib import closing

import pytest

import nldb
from nldb.dialogue.context import Context
from nldb.language.annotators.named_days import _easter
from nldb.language.dates.written import is_the_month
from nldb.language.tokens import tokenize

TODAY = dt.date(2025, 6, 16)
SCRIPT = """
CREATE TABLE rowers (id INTEGER PRIMARY KEY, name TEXT, joined_on DATE, birth_month INTEGER,
    birth_day INTEGER, leaving_date DATE, leaving_reason TEXT);
INSERT INTO rowers VALUES
    (1, 'Ada Weir', '2020-01-01', 7, 4, NULL, NULL),
    (2, 'Bo Lock', '2025-05-02', 12, 9, NULL, NULL),
    (3, 'Cy Reed', '2018-03-01', 0, 0, '2021-03-02', 'Relocated');
CREATE TABLE boats (id INTEGER PRIMARY KEY, name TEXT, year_built INTEGER);
INSERT INTO boats VALUES (1, 'Heron', 1995), (2, 'Grebe', 2015), (3, 'Coot', 2020);
CREATE TABLE outings (id INTEGER PRIMARY KEY, rower_id INTEGER REFERENCES rowers,
    boat_id INTEGER REFERENCES boats, outing_date DATE, start_time TEXT, miles INTEGER);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 200)
INSERT INTO outings SELECT i, 1 + i % 2, 1 + i % 3, date('2024-11-28', i || ' days'),
    printf('%02d:%02d', 6 + i % 10, i % 7), i FROM n;
CREATE TABLE vacancies (id INTEGER PRIMARY KEY, title TEXT, opened_on DATE, closed_on DATE,
    status TEXT);
INSERT INTO vacancies VALUES
    (1, 'Cox', '2025-01-01', '2025-01-11', 'filled'), (2, 'Coach', '2025-02-01', NULL, 'open'),
    (3, 'Bursar', '2025-03-01', '2025-03-31', 'withdrawn');
CREATE TABLE repairs (id INTEGER PRIMARY KEY, fault TEXT, date_in DATE, date_out DATE);
INSERT INTO repairs VALUES
    (1, 'Leak', '2025-01-01', '2025-01-03'), (2, 'Crack', '2025-02-01', '2025-02-07');
"""
CASES = {
    "total miles on Christmas Day 2024": [27],
    "total miles on Good Friday 2025": [141],
    "total miles in week 2 of 2025": [sum(range(39, 46))],
    "total miles w/c 6 January 2025": [sum(range(39, 46))],
    "total miles in May": [sum(range(154, 185))],
    "how many outings before 8am": [40],
    "how many outings this morning": [1],
    "when do the records start": ["2024-11-29"],
    "what date does the data go up to": ["2025-06-16"],
    "when was each boat last seen": ["2025-06-14", "2025-06-15", "2025-06-16"],
    "boats more than 10 years old": ["Heron"],
    "boats built over 6 years ago": ["Grebe", "Heron"],
    "average age of boats": [15],
    "birthdays in July": ["Ada Weir"],
    "how many rowers have a December birthday": [1],
    "average days to fill a vacancy": [10],
    "total miles over the weekend": [198 + 199],
    "what was the total miles on the 3rd": [187],
    "total miles in the first half of 2025": [sum(range(34, 201))],
    "total miles up to and including November 2024": [3],
    "rowers who joined 6 or more years ago": ["Cy Reed"],
    "boats built in the 20th century": ["Heron"],
    "vacancies open for more than a month": ["Coach"],
    "vacancies that have been open longer than 60 days": ["Coach"],
    "average time to fill a vacancy": [10],
    "total miles Nov-Dec 2024": [sum(range(34))],
    "total miles every Q4": [sum(range(34))],
    "how long do repairs take on average": [4],
}


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    path = tmp_path_factory.mktemp("club") / "club.sqlite"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(SCRIPT)
    with nldb.connect(path, today=TODAY) as database:
        yield database


@pytest.mark.parametrize("question", CASES)
def test_the_right_rows_are_among_the_readings(club, question):
    found = club.responder.interpret(question, Context()).candidates[:8]
    results = (club.responder.rows_if_any(one.core, 99) for one in found if not one.unexplained)
    columns = [sorted(column, key=str) for rows in results for column in zip(*rows, strict=True)]
    assert CASES[question] in columns


@pytest.mark.parametrize(
    "question",
    [
        "total miles this time last year",
        "total miles in early March",
        "total miles over Easter",
        "total miles in week 2",
    ],
)
def test_days_that_the_words_leave_open_are_not_answered(club, question):
    assert club.ask(question).status != "answered"


@pytest.mark.parametrize("day", ["1954-04-18", "1981-04-19", "2008-03-23", "2038-04-25"])
def test_easter(day):
    assert _easter(int(day[:4])).isoformat() == day


@pytest.mark.parametrize(
    ("question", "is_month"),
    [
        ("sales in may", True),
        ("may's sales", True),
        ("april or may", True),
        ("May I see the sales", False),
        ("who may row", False),
    ],
)
def test_may_is_a_month_or_a_verb(question, is_month):
    tokens = tokenize(question)
    assert any(is_the_month(tokens, index) for index in range(len(tokens))) == is_month


def test_a_task_is_dated_by_when_it_is_due(tmp_path):
    with closing(sqlite3.connect(tmp_path / "tasks.sqlite")) as connection:
        connection.executescript(
            "CREATE TABLE tasks (id INTEGER PRIMARY KEY, completed_on DATE, due_on DATE);"
            "INSERT INTO tasks VALUES (1, '2025-01-02', '2025-01-03'), (2, NULL, '2025-08-01');"
        )
    with nldb.connect(tmp_path / "tasks.sqlite", today=TODAY) as database:
        assert database.domain.entities[0].default_date.column == "due_on"


def test_a_year_names_the_edition_of_what_is_held_yearly(tmp_path):
    with closing(sqlite3.connect(tmp_path / "fair.sqlite")) as connection:
        connection.executescript(
            "CREATE TABLE editions (id INTEGER PRIMARY KEY, city TEXT, starts_on DATE);"
            "INSERT INTO editions VALUES (1, 'Ely', '2024-02-01'), (2, 'Diss', '2025-02-01');"
            "CREATE TABLE talks (id INTEGER PRIMARY KEY, edition_id INTEGER REFERENCES editions,"
            " title TEXT, submitted_on DATE);"
            "INSERT INTO talks VALUES (1, 1, 'Oars', '2023-11-01'), (2, 2, 'Keel', '2024-11-01');"
        )
    with nldb.connect(tmp_path / "fair.sqlite", today=TODAY) as database:
        for question, is_edition in (("talks in 2024", True), ("talks submitted in 2024", False)):
            found = database.responder.interpret(question, Context()).candidates
            assert any("dated:annual-occasion" in one.features for one in found) == is_edition
