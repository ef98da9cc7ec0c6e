"""Which stored columns a view's columns are made from."""

import subprocess
import sys

import pytest
from engines import ENGINES, scratch_engine
from scripts import scripted

from nldb.domain.catalog.lineage import lineage
from nldb.domain.catalog.reflection import read_by_inspector
from nldb.domain.catalog.sqlite import read_by_pragmas

TABLES = """
CREATE TABLE staff (id INT, name VARCHAR(9), Pay INT, team_id INT);
CREATE TABLE team (id INT, title VARCHAR(9))
"""
VIEWS = {
    "SELECT * FROM team": ["team.id", "team.title"],
    "SELECT s.Pay AS wage, title FROM staff s JOIN team ON team.id = team_id": [
        "staff.pay",
        "team.title",
    ],
    "SELECT 12 * Pay + team_id AS yearly, 1 AS one FROM staff": ["~staff.pay staff.team_id", "~"],
    "WITH w AS (SELECT Pay AS p FROM staff) SELECT sum(p) AS s, count(*) AS n FROM w": [
        "~staff.pay",
        "~",
    ],
    "SELECT id FROM team UNION SELECT Pay FROM staff": ["staff.pay team.id"],
    "SELECT (SELECT max(Pay) FROM staff WHERE team_id = team.id) AS top FROM team": ["~staff.pay"],
}


@pytest.mark.parametrize("name", ENGINES[:4])
def test_each_column_is_traced(name, tmp_path):
    views = [f"CREATE VIEW v{number} AS {query}" for number, query in enumerate(VIEWS)]
    with scratch_engine(name, tmp_path) as engine, scripted(engine, ";".join([TABLES, *views])):
        read = read_by_pragmas if name == "sqlite" else read_by_inspector
        with engine.connect() as connection:
            tables = read(connection).tables
    traced = [
        [
            "~" * (not origin.is_copy) + " ".join(sorted(map(".".join, origin.sources))).lower()
            for origin in lineage(view, tables).values()
        ]
        for view in tables
        if view.is_view
    ]
    assert traced == list(VIEWS.values())


def test_a_database_without_views_does_not_load_the_parser(products_file):
    code = "import nldb, sys; nldb.connect(sys.argv[1]); sys.exit('sqlglot' in sys.modules)"
    subprocess.run([sys.executable, "-c", code, products_file([("Tea", 2)])], check=True)
