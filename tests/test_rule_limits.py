"""Questions that lie just beside a rule, and that it must leave alone."""

import datetime as dt
import sqlite3
from contextlib import closing

import pytest

import nldb

SCRIPT = """
CREATE TABLE claims (id INTEGER PRIMARY KEY, status TEXT);
INSERT INTO claims (status) VALUES
    ('approved'), ('approved'), ('denied'), ('pending'), ('pending'), ('approved');
CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT, is_account_customer BOOLEAN);
INSERT INTO customers VALUES (1, 'Ida Marsh', 1), (2, 'Tom Reed', 0), (3, 'Una Weir', 0);
CREATE TABLE orders (id INTEGER PRIMARY KEY, status TEXT, ordered_on DATE);
INSERT INTO orders (status, ordered_on) VALUES
    ('shipped', '2025-04-01'), ('shipped', '2025-04-09'), ('open', '2025-04-09');
CREATE TABLE courses (id INTEGER PRIMARY KEY, title TEXT);
INSERT INTO courses VALUES (1, 'Ladders'), (2, 'Lifting');
CREATE TABLE volunteers (id INTEGER PRIMARY KEY, name TEXT);
INSERT INTO volunteers VALUES (1, 'Ann Cope'), (2, 'Bob Drew');
CREATE TABLE certificates (id INTEGER PRIMARY KEY, volunteer_id INTEGER REFERENCES volunteers,
    course_id INTEGER REFERENCES courses, passed_on DATE);
INSERT INTO certificates VALUES
    (1, 1, 1, '2025-01-06'), (2, 1, 2, '2025-01-07'),
    (3, 2, 1, '2025-01-06'), (4, 2, 1, '2025-02-03');
CREATE TABLE reports (month TEXT, channel TEXT, downloads INTEGER);
INSERT INTO reports VALUES
    ('2025-01', 'web', 10), ('2025-02', 'web', 20), ('2025-02', 'app', 5),
    ('2025-03', 'web', 40), ('2025-03', 'app', 7);
"""


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    path = tmp_path_factory.mktemp("near") / "office.sqlite"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(SCRIPT)
    with nldb.connect(path, today=dt.date(2025, 4, 9)) as database:
        yield database


def test_what_is_not_approved_may_still_be_pending(database):
    assert database.ask("how many claims are not approved").rows[0][0] == 3


def test_what_went_out_the_door_was_shipped(database):
    assert database.ask("how many orders went out the door").rows[0][0] == 2


def test_the_verb_rate_asks_for_no_percentage(database):
    assert database.ask("How do customers rate us?").status.value != "answered"


def test_monthly_rows_are_not_added_up_for_a_day(database):
    assert "whole month" in database.ask("total downloads on 3 March 2025").text


def test_monthly_rows_are_added_up_for_a_month(database):
    answer = database.ask("total downloads from 1 March 2025 to 31 March 2025")
    assert answer.rows[0][0] == 47


@pytest.mark.parametrize(
    "question", ["which volunteers have passed all the courses", "volunteers with all the courses"]
)
def test_all_of_a_table_is_not_just_some(database, question):
    with database.engine.connect() as connection:
        rows = connection.execute(database.interpret(question)[0].statement)
        assert [row[0] for row in rows] == ["Ann Cope"]
