"""Wordings whose nearest reading is the wrong end, the opposite, or short of a word."""

import pytest
from scripts import connect_to_script, rows_of

SCRIPT = """
CREATE TABLE staff (id INTEGER PRIMARY KEY, name TEXT, site TEXT, sick_days INT);
INSERT INTO staff VALUES (1, 'Ida Marsh', 'Leeds', 9), (2, 'Tom Reed', 'Leeds', 7),
    (3, 'Una Weir', 'York', 1), (4, 'Hal Moss', 'York', 2);
CREATE TABLE routes (id INTEGER PRIMARY KEY, name TEXT);
INSERT INTO routes VALUES (1, 'Quay'), (2, 'Moor'), (3, 'Dale');
CREATE TABLE complaints (id INTEGER PRIMARY KEY, route_id INT REFERENCES routes, credit REAL);
INSERT INTO complaints (route_id, credit) VALUES (1, 2.5), (1, 3), (1, 1.5), (2, 20), (3, 1);
CREATE TABLE results (id INTEGER PRIMARY KEY, name TEXT, year INT, position INT);
INSERT INTO results (name, year, position) VALUES ('Lena Frost', 2023, 3), ('Lena Frost', 2024, 2),
    ('Mara Quill', 2023, 1), ('Mara Quill', 2024, 1), ('Oona Pike', 2023, 2);
CREATE TABLE schools (id INTEGER PRIMARY KEY, name TEXT, state_funded BOOLEAN);
INSERT INTO schools VALUES (1, 'Ashgrove', 1), (2, 'Belmont', 0), (3, 'Carrick', 0);
CREATE TABLE issues (id INTEGER PRIMARY KEY, assignee_id INT REFERENCES staff, is_closed BOOLEAN);
INSERT INTO issues (assignee_id, is_closed) VALUES (NULL, 0), (1, 0), (1, 1), (2, 1), (NULL, 1);
CREATE TABLE talks (id INTEGER PRIMARY KEY, title TEXT, status TEXT);
INSERT INTO talks (title, status) VALUES ('Caches', 'UNDER_REVIEW'), ('Queues', 'ACCEPTED'),
    ('Locks', 'ACCEPTED'), ('Trees', 'REJECTED'), ('Heaps', 'REJECTED');
CREATE TABLE quizzes (id INTEGER PRIMARY KEY, name TEXT, pass_mark INT);
INSERT INTO quizzes VALUES (1, 'Verbs', 50), (2, 'Nouns', 60);
CREATE TABLE attempts (id INTEGER PRIMARY KEY, quiz_id INT REFERENCES quizzes, attempt INT,
    score INT);
INSERT INTO attempts (quiz_id, attempt, score) VALUES
    (1, 1, 30), (1, 2, 55), (2, 1, 55), (2, 2, 90);
CREATE TABLE workshops (id INTEGER PRIMARY KEY, bikes_repaired INT, parts_spend REAL);
WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < 30)
INSERT INTO workshops (bikes_repaired, parts_spend) SELECT i, 2.5 * i FROM n;
CREATE TABLE items (id INTEGER PRIMARY KEY, name TEXT, material TEXT);
INSERT INTO items VALUES (1, 'Pump', 'Iron'), (2, 'Shaft', 'Steel'), (3, 'Casing', 'Iron');
CREATE TABLE bill_of_materials (
    parent_id INT REFERENCES items, component_id INT REFERENCES items, quantity INT);
INSERT INTO bill_of_materials VALUES (1, 2, 1), (1, 3, 2);
"""


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    path = tmp_path_factory.mktemp("misreadings") / "sundry.sqlite"
    with connect_to_script(path, SCRIPT) as database:
        yield database


def first_column(database, reading):
    return [row[0] for row in rows_of(database, reading)]


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("which site has the worst average sickness", ["Leeds"]),
        ("the worst route for complaints", ["Quay"]),
        ("the complaint with the worst credit", [4]),
        ("Lena Frost's highest position", [2]),
        ("state schools", ["Ashgrove"]),
        ("state the schools", ["Ashgrove", "Belmont", "Carrick"]),
        ("unassigned open issue count", [1]),
        ("list the talks we haven't finished reviewing", ["Caches"]),
        ("how many attempts fell below the pass mark", [2]),
        ("parts spend for each bike repaired", [2.5]),
        ("average parts spend per bike repaired", [2.5]),
        ("which items are made of steel", ["Shaft"]),
    ],
)
def test_the_first_reading_is_right(database, question, expected):
    assert first_column(database, database.ask(question).readings[0]) == expected


@pytest.mark.parametrize(
    ("question", "wrong"),
    [
        ("how many unique runners", [5]),
        ("list the talks we have finished reviewing", ["Caches"]),
    ],
)
def test_the_near_reading_is_no_answer(database, question, wrong):
    answer = database.ask(question)
    assert answer.status != "answered" or [row[0] for row in answer.rows] != wrong


LOANS = """
CREATE TABLE loans (id INTEGER PRIMARY KEY, principal REAL, repaid_on DATE);
INSERT INTO loans VALUES (1, 300, NULL), (2, 200, NULL), (3, 100, '2024-05-01');
CREATE TABLE installments (id INTEGER PRIMARY KEY, loan_id INT REFERENCES loans, amount REAL,
    due_date DATE, paid_date DATE);
INSERT INTO installments (loan_id, amount, due_date, paid_date) VALUES
    (1, 150, '2024-04-01', '2024-04-01'), (1, 150, '2024-05-01', NULL),
    (2, 120, '2024-04-01', '2024-04-02'), (2, 80, '2024-05-01', NULL),
    (3, 100, '2024-05-01', '2024-05-01');
CREATE TABLE loan_status_history (id INTEGER PRIMARY KEY, loan_id INT REFERENCES loans,
    status TEXT, changed_at DATE);
INSERT INTO loan_status_history (loan_id, status, changed_at) VALUES
    (1, 'active', '2024-01-01'), (1, 'overdue', '2024-02-01'), (1, 'active', '2024-03-01'),
    (2, 'active', '2024-01-05'), (2, 'overdue', '2024-03-05'), (3, 'active', '2024-01-09');
CREATE TABLE pets (id INTEGER PRIMARY KEY, name TEXT, species TEXT, sex TEXT, birth_date DATE);
INSERT INTO pets VALUES (1, 'Rex', 'dog', 'male', '2019-01-02'),
    (2, 'Tam', 'dog', 'female', '2020-03-04'), (3, 'Pip', 'cat', 'male', '2021-05-06');
"""


@pytest.fixture(scope="module")
def loans(tmp_path_factory):
    path = tmp_path_factory.mktemp("misreadings") / "loans.sqlite"
    with connect_to_script(path, LOANS) as database:
        yield database


def test_no_longer_leaves_out_what_never_was(loans):
    for reading in loans.ask("loans that are no longer overdue").readings[:2]:
        assert first_column(loans, reading) == [1]


def test_a_debt_in_instalments_is_not_its_principal(loans):
    assert first_column(loans, loans.ask("how much is still owed on loan 2").readings[0]) == [80]


def test_a_species_names_its_animals(loans):
    assert loans.ask("how many dogs are there").rows == [(2,)]
