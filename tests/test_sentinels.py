"""Values that only stand for a missing one, on each engine."""

import pytest
from engines import ENGINES, best_rows, made, scratch_engine

import nldb

ROWS = (
    "(1, 10, -99, -99, '2024-03-01'), (2, 20, -99, -99, '2024-02-01'),"
    " (3, -999, -60, 5, '1900-01-01'), (4, -999, 4, 5, '1900-01-01')"
)
SOUNDINGS = (
    "CREATE TABLE soundings"
    " (id INTEGER PRIMARY KEY, depth REAL, elevation INTEGER, fee INTEGER, checked_date DATE)",
    f"INSERT INTO soundings VALUES {ROWS}",
)


@pytest.fixture(params=ENGINES)
def database(request, tmp_path):
    with (
        scratch_engine(request.param, tmp_path) as engine,
        made(engine, SOUNDINGS, ["DROP TABLE soundings"]),
        nldb.connect(engine) as opened,
    ):
        yield opened


def test_only_a_value_far_below_the_rest_is_missing(database):
    def figure(question):
        return best_rows(database, question)[0][0]

    assert figure("average depth of soundings") == 15
    assert figure("minimum elevation of soundings") == -99
    assert figure("total fee of soundings") == -188
    assert figure("how many soundings have no checked date") == 2
    assert figure("how many soundings have a checked date before 2025") == 2
