"""Each rule of the grammar makes the form that it should, whatever the trained weights."""

import sqlite3
from contextlib import closing

import boatyard
import leisure
import pytest
from parses import FIXTURES, cases, check
from test_links import PORTS
from test_shapes import statements

import nldb
from nldb.parsing.grammar import ACTIONS, english
from nldb.samples import SAMPLES, sample_path

STALL = """
CREATE TABLE deals (id INTEGER PRIMARY KEY, name TEXT, revenue REAL, profit REAL, term_months INT);
INSERT INTO deals VALUES
    (1, 'Figs', 40.5, 8.25, 12), (2, 'Kale', 12.5, -3.5, 24), (3, 'Yams', 30, 4.75, 36);
CREATE TABLE tills (day DATE, east_cups INT, west_cups INT, quay_cups INT, total_cups INT);
INSERT INTO tills VALUES ('2024-05-01', 3, 4, 5, 12), ('2024-05-02', 6, 2, 9, 17);
"""


@pytest.fixture(scope="module")
def databases(sample_shop, tmp_path_factory):
    yard = boatyard.build(tmp_path_factory.mktemp("rules") / "yard.sqlite")
    stall = yard.with_name("stall.sqlite")
    with closing(sqlite3.connect(stall)) as connection:
        connection.executescript(STALL)
    ports = yard.with_name("ports.sqlite")
    with closing(sqlite3.connect(ports)) as connection:
        connection.executescript(";".join(statements(PORTS)))
    with (
        nldb.connect(ports) as quays,
        nldb.connect(stall) as deals,
        nldb.connect(leisure.build(yard.with_name("clubs.sqlite")), today=leisure.TODAY) as clubs,
        nldb.connect(yard, today=boatyard.TODAY) as boats,
        nldb.connect(sample_path(), FIXTURES / "verbs.yaml", SAMPLES["shop"].today) as taught,
    ):
        yield {
            "shop": sample_shop,
            "yard": boats,
            "verbs": taught,
            "stall": deals,
            "clubs": clubs,
            "ports": quays,
        }


@pytest.mark.parametrize("case", cases("rules.txt"), ids=str)
def test_rule(databases, case):
    check(databases[case.database], case)


@pytest.mark.parametrize("case", cases("unparsed.txt"), ids=str)
def test_what_must_not_parse(databases, case):
    check(databases[case.database], case)


def test_every_rule_action_has_a_fixture():
    actions = {rule.action for rule in english().rules if rule.action}
    shown = {name for case in cases("rules.txt") + cases("follow_ups.txt") for name in case.names}
    assert actions <= set(ACTIONS)
    assert sorted(actions - shown) == [], "add a case to tests/fixtures/rules.txt"
