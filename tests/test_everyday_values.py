"""Other words for statuses and flags, the party that "who" asks for, and choices of values."""

# ruff: noqa: E501

import datetime as dt
import sqlite3
from contextlib import closing

import pytest

import nldb
from nldb.dialogue.context import Context
from nldb.words.polarity import are_opposites

SCRIPT = """
CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT, customer_type TEXT, marital_status TEXT);
INSERT INTO customers VALUES
    (1, 'Ada Oakes', 'individual', 'Single'), (2, 'Larch and Sons', 'company', NULL),
    (3, 'Cy Rowan', 'individual', 'Married'), (4, 'Hazel Works', 'company', NULL),
    (5, 'Ed Birch', 'individual', 'Married');
CREATE TABLE drivers (id INTEGER PRIMARY KEY, name TEXT, email TEXT, first_aid_expires_on DATE, is_full_time BOOLEAN);
INSERT INTO drivers VALUES
    (1, 'Priya Nair', 'priya@vans.example', '2025-01-31', 1), (2, 'Tom Beckett', 'tom@vans.example', '2026-03-01', 0),
    (3, 'Una Weir', 'una@vans.example', '2027-03-01', 1);
CREATE TABLE suppliers (id INTEGER PRIMARY KEY, name TEXT, town TEXT);
INSERT INTO suppliers VALUES (1, 'Mossbank', 'Ely'), (2, 'Fernleigh', 'Diss');
CREATE TABLE products (id INTEGER PRIMARY KEY, name TEXT, supplier_id INTEGER REFERENCES suppliers, price REAL);
INSERT INTO products VALUES (1, 'Compost', 1, 4.5), (2, 'Gravel', 2, 6), (3, 'Bark', 1, 3);
CREATE TABLE orders (id INTEGER PRIMARY KEY, customer_id INTEGER REFERENCES customers,
    driver_id INTEGER REFERENCES drivers, opened_on DATE, status TEXT, is_cancelled BOOLEAN);
INSERT INTO orders VALUES
    (501, 1, 1, '2025-01-04', 'Delivered', 0), (502, 2, 2, '2025-02-04', 'Delivered', 0),
    (503, 2, 1, '2025-03-04', 'Open', 0), (504, 3, 3, '2025-04-04', 'Returned', 0),
    (505, 4, 3, '2025-05-04', 'Open', 1), (506, 2, 2, '2025-05-09', 'Delivered', 0);
CREATE TABLE order_lines (id INTEGER PRIMARY KEY, order_id INTEGER REFERENCES orders,
    product_id INTEGER REFERENCES products, quantity INTEGER);
INSERT INTO order_lines VALUES (1, 501, 1, 2), (2, 502, 2, 1), (3, 502, 3, 5), (4, 503, 1, 1), (5, 504, 3, 1);
CREATE TABLE payments (id INTEGER PRIMARY KEY, order_id INTEGER REFERENCES orders, status TEXT, amount INTEGER);
INSERT INTO payments VALUES
    (1, 501, 'paid', 10), (2, 502, 'failed', 20), (3, 502, 'paid', 40), (4, 503, 'declined', 80),
    (5, 504, 'part_paid', 160), (6, 506, 'paid', 320), (7, 505, 'failed', 640);
CREATE TABLE bays (id INTEGER PRIMARY KEY, name TEXT, status TEXT, work_required TEXT);
INSERT INTO bays VALUES
    (1, 'North', 'occupied', 'Paint'), (2, 'South', 'vacant', 'Sweep'), (3, 'East', 'occupied', 'Sweep'),
    (4, 'West', 'occupied', 'Sweep'), (5, 'Yard', 'vacant', NULL);
CREATE TABLE growers (id INTEGER PRIMARY KEY, name TEXT, country TEXT, risk TEXT);
INSERT INTO growers VALUES
    (1, 'Alder', 'France', 'Low'), (2, 'Beech', 'UK', 'High'), (3, 'Cedar', 'Japan', 'Medium'),
    (4, 'Deal', 'UK', 'Low'), (5, 'Elder', 'Peru', 'Critical'), (6, 'Fir', 'USA', 'Low'),
    (7, 'Gum', 'India', 'Medium'), (8, 'Holly', 'UK', 'Low');
CREATE TABLE courses (id INTEGER PRIMARY KEY, title TEXT, starts_on DATE, capacity INTEGER);
INSERT INTO courses VALUES (1, 'Pruning', '2025-07-01', 2), (2, 'Grafting', '2025-08-01', 3);
CREATE TABLE bookings (id INTEGER PRIMARY KEY, course_id INTEGER REFERENCES courses, status TEXT);
INSERT INTO bookings VALUES
    (1, 1, 'booked'), (2, 1, 'booked'), (3, 2, 'booked'), (4, 2, 'cancelled'), (5, 2, 'booked');
CREATE TABLE tenants (id INTEGER PRIMARY KEY, name TEXT, marital_status TEXT, priority TEXT);
INSERT INTO tenants VALUES
    (1, 'Jo Ash', 'M', 'H'), (2, 'Al Box', 'D', 'M'), (3, 'Vi Cob', 'S', 'L'), (4, 'Lu Dock', 'D', 'L'),
    (5, 'Mo Elm', 'M', 'L'), (6, 'Pa Fen', 'S', 'M');
"""
CASES = {
    "which tenants are divorced": ["Al Box", "Lu Dock"],
    "how many low priority tenants": [3],
    "how many growers are in Europe": [4],
    "growers in South America": ["Elder"],
    "how many growers are outside the EU": [7],
    "number of growers in Europe vs Asia": [4],
    "how many growers have a risk of medium or higher": [4],
    "growers whose risk is worse than medium": ["Beech", "Elder"],
    "list the highest risk growers": ["Elder"],
    "which courses are fully booked": ["Pruning"],
    "places left on Grafting": [1],
    "total amount of successful payments": [370],
    "how many payments were unsuccessful": [3],
    "how many payments were partly settled": [1],
    "how many orders were sent back": [1],
    "how many orders fell through": [1],
    "list the corporate customers": ["Hazel Works", "Larch and Sons"],
    "which customers are companies": ["Hazel Works", "Larch and Sons"],
    "how many bays are taken": [3],
    "how many empty bays": [2],
    "how many bays need sweeping": [3],
    "which drivers are part time": ["Tom Beckett"],
    "who is out of date on first aid": ["Priya Nair"],
    "who delivered order 502": ["Tom Beckett"],
    "who is order 504 for": ["Cy Rowan"],
    "where do we buy gravel from": ["Fernleigh"],
    "what was on order 502": ["Bark", "Gravel"],
    "is Ada Oakes married or single": ["Single"],
    "was payment 4 paid or not": ["declined"],
    "was payment 2 paid, failed or declined": ["failed"],
}


@pytest.fixture(scope="module")
def yard(tmp_path_factory):
    path = tmp_path_factory.mktemp("yard") / "yard.sqlite"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(SCRIPT)
    with nldb.connect(path, None, dt.date(2025, 6, 16)) as database:
        yield database


@pytest.mark.parametrize("question", CASES)
def test_a_firm_reading_has_the_right_rows(yard, question):
    found = yard.responder.interpret(question, Context()).candidates
    firm = [one for one in found[:3] if not (one.unexplained or one.is_guess)]
    results = [yard.responder.rows_if_any(one.core, 99) for one in firm]
    columns = [sorted(column, key=str) for rows in results for column in zip(*rows, strict=True)]
    assert sorted(CASES[question]) in columns


@pytest.mark.parametrize(
    ("question", "word", "column"),
    [
        ("which orders have we opened for Cy Rowan", "opened", "orders.status"),
        ("how many orders has Una Weir taken", "taken", "bays.status"),
        ("how many orders did priya have", "priya", "drivers.email"),
        ("how many tenants are men", "men", "tenants.marital_status"),
        ("how many tenants are large", "large", "tenants.priority"),
        ("which streets do drivers live on", "live", "drivers.first_aid_expires_on"),
    ],
)
def test_an_everyday_word_is_no_condition(yard, question, word, column):
    lattice = yard.responder.interpret(question, Context()).lattice
    senses = lattice.covering[question.split().index(word)]
    conditions = [sense for sense in senses if sense.terminal in ("VALUE", "FLAG")]
    assert column not in [repr(sense.target) for sense in conditions]


INN = """
CREATE TABLE employees (id INTEGER PRIMARY KEY, name TEXT, title TEXT, email TEXT, address TEXT);
INSERT INTO employees VALUES (1, 'Ada Oakes', 'Staff', 'ada@gmail.com', '1 Mill Lane'),
    (2, 'Cy Rowan', 'Staff', 'cy@inn.example', '2 High Street'), (3, 'Ed Birch', 'Cook', 'ed@inn.example', '3 Elm Row');
CREATE TABLE stays (id INTEGER PRIMARY KEY, status TEXT, check_in_date DATE, assignee_id INTEGER REFERENCES employees);
INSERT INTO stays VALUES (1, 'Checked In', '2025-06-15', 1), (2, 'Booked', '2025-07-02', 1),
    (3, 'Booked', '2025-07-09', 2), (4, 'Checked In', '2025-06-14', 1), (5, 'Booked', '2025-08-09', 1);
CREATE TABLE loans (id INTEGER PRIMARY KEY, principal REAL, interest_rate REAL);
INSERT INTO loans VALUES (1, 900, 4.5), (2, 2500, 11.5), (3, 700, 12.25);
CREATE TABLE incidents (id INTEGER PRIMARY KEY, sev TEXT, ser BOOLEAN);
INSERT INTO incidents VALUES (1, 'SEVERE', 0), (2, 'MILD', 1), (3, 'MILD', 1), (4, 'MILD', 0), (5, 'MILD', 0);
"""


@pytest.mark.parametrize(
    ("question", "figure"),
    [
        ("how many stays check in next month", 2),
        ("how many stays are assigned to Ada Oakes", 4),
        ("how many employees have a gmail address", 1),
        ("staff count", 3),
        ("how many loans at over 10%", 2),
        ("how many serious incidents", 2),
    ],
)
def test_a_word_is_taken_with_its_neighbour(tmp_path, question, figure):
    with closing(sqlite3.connect(tmp_path / "inn.sqlite")) as connection:
        connection.executescript(INN)
    with nldb.connect(tmp_path / "inn.sqlite", None, dt.date(2025, 6, 16)) as inn:
        first = inn.responder.interpret(question, Context()).candidates[0]
        assert not (first.unexplained or first.is_guess)
        assert [tuple(row) for row in inn.responder.rows_if_any(first.core, 9)] == [(figure,)]


def test_opposites_in_any_form():
    assert are_opposites("successful", "failed")
    assert are_opposites("private", "public")
    assert are_opposites("verified", "unverified")
    assert not are_opposites("successful", "paid")
