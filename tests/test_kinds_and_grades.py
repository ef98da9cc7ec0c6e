"""Values on a scale, kinds of thing that share a table, and states that are not yet settled."""

import pytest
from scripts import connect_to_script, rows_of

SCRIPT = """
CREATE TABLE tickets (id INTEGER PRIMARY KEY, subject TEXT, priority TEXT, team TEXT);
INSERT INTO tickets (subject, priority, team) VALUES
    ('Leak', 'Medium', 'Roofs'), ('Fire', 'Critical', 'Wiring'), ('Drip', 'Low', 'Roofs'),
    ('Spark', 'High', 'Wiring'), ('Hum', 'Unknown', 'Wiring'), ('Moss', 'low ', 'Roofs'),
    ('Gap', 'Medium', 'Roofs'), ('Buzz', 'Medium', 'Wiring');
CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT,
    is_customer BOOLEAN, is_supplier BOOLEAN, is_company BOOLEAN);
INSERT INTO customers VALUES (1, 'Ida Marsh', 1, 0, 0), (2, 'Mossbank', 1, 1, 1),
    (3, 'Fernleigh', 0, 1, 1), (4, 'Tom Reed', 0, 0, 0), (5, 'Una Weir', 1, 0, 0);
CREATE TABLE invoices (id INTEGER PRIMARY KEY, customer_id INTEGER REFERENCES customers,
    amount REAL, receipt_in BOOLEAN);
INSERT INTO invoices (customer_id, amount, receipt_in) VALUES
    (1, 10, 1), (1, 15, 0), (2, 20, 1), (2, 25, NULL), (3, 40, 1), (5, 5, 1);
CREATE TABLE claims (id INTEGER PRIMARY KEY, status TEXT);
INSERT INTO claims (status) VALUES ('SETTLED'), ('SETTLED'), ('DENIED'), ('OPEN'), ('OPEN');
"""
RISING = ["low", "low", "medium", "medium", "medium", "high", "critical"]


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    path = tmp_path_factory.mktemp("kinds") / "office.sqlite"
    with connect_to_script(path, SCRIPT) as database:
        yield database


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("tickets sorted by priority", [*RISING[::-1], "unknown"]),
        ("tickets sorted by priority, lowest first", [*RISING, "unknown"]),
        ("tickets sorted by priority, worst first", [*RISING[::-1], "unknown"]),
        ("tickets sorted by priority from A to Z", [*sorted(RISING), "unknown"]),
        ("rank the tickets by priority", [*RISING[::-1], "unknown"]),
        ("top 2 tickets by priority", ["critical", "high"]),
        ("what is the highest priority", ["critical"]),
    ],
)
def test_grades_go_by_their_scale(database, question, expected):
    assert [row[-1].strip().lower() for row in database.ask(question).rows] == expected


def test_kinds_in_no_order_have_no_highest(database):
    assert database.ask("tickets sorted by team, highest first").status != "answered"


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("how many customers", {(3,)}),
        (
            "list customers and suppliers",
            {("Ida Marsh",), ("Mossbank",), ("Fernleigh",), ("Una Weir",)},
        ),
        ("how many customers are also suppliers", {(1,)}),
        ("total invoice amount by supplier", {("Mossbank", 45), ("Fernleigh", 40)}),
    ],
)
def test_flags_tell_kinds_apart(database, question, expected):
    assert set(database.ask(question).rows) == expected


def test_two_kinds_are_not_counted_as_one(database):
    assert database.ask("how many customers and suppliers").status == "ambiguous"


def test_people_are_no_companies(database):
    assert rows_of(database, database.interpret("how many people")[0]) == [(3,)]


@pytest.mark.parametrize(
    ("question", "counts"),
    [("claims that were not successful", [1, 3]), ("invoices with a receipt not in", [2, 1])],
)
def test_what_is_undecided_is_asked_about(database, question, counts):
    answer = database.ask(question)
    assert answer.status == "ambiguous"
    assert [len(rows_of(database, reading)) for reading in answer.readings] == counts


def test_a_figure_of_a_cut_says_that_ties_are_in_it(database):
    answer = database.ask("how many of the top 3 tickets by priority are in team Roofs")
    assert answer.rows == [(2,)]
    assert "tie for the last place" in answer.notes[-1]
