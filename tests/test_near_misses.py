"""A word that nearly fits a column or a value is not answered as if it did."""

import pytest
from parses import parses
from scripts import connect_to_script

SCHEMA = """
CREATE TABLE projects (id INTEGER PRIMARY KEY, name TEXT, over_budget BOOLEAN);
INSERT INTO projects VALUES (1, 'Weir', 1), (2, 'Lock', 0), (3, 'Quay', 0);
CREATE TABLE walkers (id INTEGER PRIMARY KEY, name TEXT, age_band TEXT);
INSERT INTO walkers VALUES
    (1, 'Ida', '18-44'), (2, 'Hal', '45-64'), (3, 'Oona', '65+'), (4, 'Tam', '65+');
"""


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    path = tmp_path_factory.mktemp("near") / "near.sqlite"
    with connect_to_script(path, SCHEMA) as opened:
        yield opened


@pytest.mark.parametrize(
    ("exact", "near", "column"),
    [
        ("projects that are over budget", "projects that are under budget", "over_budget"),
        ("walkers who are over 64", "walkers who are 64 or over", "age_band"),
    ],
)
def test_only_the_exact_wording_uses_the_column(database, exact, near, column):
    def uses_column(phrase):
        firm = (found for found in parses(database, phrase) if not found.is_guess)
        return any(column in repr(found.core) for found in firm)

    assert uses_column(exact)
    assert not uses_column(near)
