"""Empty periods, times of day and lists from two tables, on a database small enough to count."""

import datetime as dt
import sqlite3
from contextlib import closing
from random import Random

import pytest
from random_database import RandomDatabase
from random_forms import RandomForms

import nldb
from nldb.english.restatement import Restater

SCHEMA = """
CREATE TABLE keepers (id INTEGER PRIMARY KEY, name TEXT, email TEXT, shift_start TEXT);
CREATE TABLE vets (id INTEGER PRIMARY KEY, first_name TEXT, last_name TEXT, email TEXT);
CREATE TABLE feedings (
    id INTEGER PRIMARY KEY, keeper_id INTEGER REFERENCES keepers (id), fed_at TEXT, weight REAL
);
INSERT INTO keepers VALUES (1, 'Ida Holm', 'ida@example.com', '06:30:00'),
    (2, 'Raj Rao', 'raj@example.com', '13:00:00'), (3, 'Una Oy', 'una@example.com', '21:15:00');
INSERT INTO vets VALUES (1, 'Tom', 'Berg', 'tom@example.com'),
    (2, 'Eva', 'Lund', 'eva@example.com');
INSERT INTO feedings VALUES (1, 1, '2024-01-06 07:15:00', 2), (2, 1, '2024-01-20 17:29:00', 4),
    (3, 2, '2024-04-02 17:30:00', 6), (4, 2, '2025-01-15 23:40:00', 1),
    (5, 1, '2025-03-03 02:00:00', 3);
"""


@pytest.fixture(scope="module")
def zoo(tmp_path_factory):
    path = tmp_path_factory.mktemp("zoo") / "zoo.sqlite"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(SCHEMA)
    with nldb.connect(path, today=dt.date(2025, 4, 10)) as database:
        yield database


def rows(chat, question):
    """Those of the first reading."""
    answer = chat.ask(question)
    return (chat.choose(0) if answer.status == "ambiguous" else answer).rows


@pytest.mark.parametrize(
    ("question", "wanted"),
    [
        ("number of feedings by quarter in 2024", [2, 1, 0, 0]),
        ("number of feedings by quarter", [2, 1, 0, 0, 2]),
        ("number of feedings by month in 2025", [1, 0, 1, 0]),  # May is still to come
        ("average weight of feedings by quarter in 2024", [3, 6, None, None]),
        ("average number of feedings per month in 2024", [0.25]),
        ("how many months in 2024 had no feedings", [10]),
        ("running total of the number of feedings by quarter in 2024", [2, 3, 3, 3]),
        ("how many feedings were after 5:30pm", [2]),
        ("how many feedings were between 7 and 9 am", [1]),
        ("how many feedings were between 23:30 and 2:30", [2]),
        ("how many feedings were at night", [2]),
        ("how many keepers have a shift start before 1pm", [1]),
        ("how many feedings between 6 January 2024 and 20 January 2024 inclusive", [2]),
        ("how many feedings between 6 January 2024 and 20 January 2024 exclusive", [1]),
    ],
)
def test_the_last_column(zoo, question, wanted):
    assert [row[-1] for row in rows(zoo.conversation(), question)] == wanted


def test_the_worst_period_of_a_year_lies_in_that_year(zoo):
    chat = zoo.conversation()
    readings = chat.ask("best and worst quarter for total weight in 2025").readings
    found = chat.choose(
        next(n for n, it in enumerate(readings) if "quarter" in it.restatement)
    ).rows
    assert {row[0] for row in found} == {"2025-Q1", "2025-Q2"}


def test_a_follow_up_moves_the_empty_periods_too(zoo):
    chat = zoo.conversation()
    rows(chat, "number of feedings by quarter in 2025")
    assert [row[1] for row in rows(chat, "and in 2024?")] == [2, 1, 0, 0]


def test_one_list_pads_the_shorter_name_and_says_whose_it_is(zoo):
    found = rows(zoo.conversation(), "names of keepers and vets in one list")
    assert len(found) == 5
    assert {("Tom", "Berg", "vet"), ("Ida Holm", "", "keeper")} <= set(found)


def test_a_follow_up_never_counts_half_of_one_list(zoo):
    chat = zoo.conversation()
    assert len(rows(chat, "emails of keepers and vets in one list")) == 5
    answer = chat.ask("how many?")
    assert answer.status != "answered" or answer.rows == [(5,)]


def test_different_analyses_read_differently():
    random = Random(0)
    database = RandomDatabase(random, 0, "sqlite")
    forms, restater = RandomForms(random, database), Restater(database.domain)
    queries = {forms.analysis() for _ in range(150)}
    assert len({restater.restate(query) for query in queries}) > 0.95 * len(queries)
