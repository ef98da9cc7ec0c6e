"""Meaning composes: scope, the laws that answers obey, and wording that must change nothing."""

import datetime as dt
import random
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from boatyard import OUTCOMES, RIGS, TODAY, build
from test_questions import TURN, holds

import nldb

CASES = TURN.findall((Path(__file__).parent / "questions" / "boatyard.txt").read_text("utf-8"))
PROPERTIES = [
    ("boats", "insured"),
    *(("boats", f"{rig}s") for rig in RIGS),
    *(("voyages", outcome) for outcome in OUTCOMES),
    ("repairs", "overdue"),
]
POLITE = ("please, {}", "{}, thanks very much", "hi, {}?", "{} please", "ok {}, thank you")


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return build(tmp_path_factory.mktemp("boatyard") / "boatyard.sqlite")


@pytest.fixture(scope="module")
def yard(path):
    with nldb.connect(path, today=TODAY) as database:
        yield database


def answers(database, question):
    """The answer by each reading that is offered, best first."""
    for choice in range(len(database.ask(question).readings)):
        chat = database.conversation()
        answer = chat.ask(question)
        assert not [mark for mark in answer.marks if not mark.correction], answer.text
        if answer.status == "answered":
            yield answer
            return
        yield chat.choose(choice)


def first(database, question):
    return next(answers(database, question))


def count(database, question):
    [(number,)] = first(database, question).rows
    return number


@pytest.mark.parametrize(("question", "sql"), CASES, ids=[question for question, _ in CASES])
def test_the_right_rows_are_among_the_readings(yard, path, question, sql):
    with closing(sqlite3.connect(path)) as connection:
        expected = connection.execute(sql).fetchall()
    assert any(holds(answer, expected, False) for answer in answers(yard, question))


@pytest.mark.parametrize(
    ("question", "word"),
    [
        ("which harbours are still operating", "still"),
        ("harbours that still exist", "still"),
        ("We want to thank the keen ones. List the sailors.", "keen"),
        ("sailors with a 5th anniversary in August", "5th"),
        ("sailors with twice as many yawls as sloops", "twice"),
    ],
)
def test_a_word_that_cannot_be_placed_stops_the_answer(yard, question, word):
    answer = yard.ask(question)
    assert answer.status != "answered" and word in answer.text


@pytest.mark.parametrize(("things", "so"), PROPERTIES)
def test_those_that_are_and_those_that_are_not_add_up_to_all(yard, things, so):
    parts = [count(yard, f"how many {things} {be} {so}") for be in ("are", "are not")]
    assert all(parts) and sum(parts) == count(yard, f"how many {things} are there")


@pytest.mark.parametrize("seed", range(4))
def test_a_cut_is_split_by_what_is_said_of_it(yard, seed):
    rng = random.Random(seed)
    size, rig = rng.randint(3, 15), rng.choice(RIGS)
    asked = f"how many of the {size} longest boats are"
    assert count(yard, f"{asked} {rig}s") + count(yard, f"{asked} not {rig}s") == size


@pytest.mark.parametrize(
    ("figure", "key"),
    [
        ("number of boats", "rig"),
        ("number of voyages", "outcome"),
        ("total distance of voyages", "year"),
        ("total cost of repairs", "boat"),
        ("number of open repairs", "sailor"),
    ],
)
def test_groups_add_up_to_their_total(yard, figure, key):
    groups = first(yard, f"{figure} by {key}").rows
    assert len(groups) > 1
    assert sum(row[-1] for row in groups) == pytest.approx(count(yard, figure))


@pytest.mark.parametrize("least", [1, 6, *random.Random(1).sample(range(7, 30), 3), 99])
def test_all_are_so_just_when_there_is_no_exception(yard, least):
    answer = first(yard, f"are all boats longer than {least}")
    exceptions = count(yard, f"how many boats are not longer than {least}")
    assert len(answer.rows) == exceptions
    assert answer.text.startswith("No" if exceptions else "Yes")


def test_a_superlative_in_a_yes_or_no_question_is_over_all(yard):
    longest, shortest = (
        first(yard, f"the {most} boat").rows[0][0] for most in ("longest", "shortest")
    )
    assert first(yard, f"is {longest} the longest boat").text.startswith("Yes")
    assert first(yard, f"is {shortest} the longest boat").text.startswith("No")


def test_two_counts_are_compared(yard):
    fewer, more = sorted(RIGS[:2], key=lambda rig: count(yard, f"how many {rig}s are there"))
    assert first(yard, f"are there more {more}s than {fewer}s").text.startswith("Yes")
    assert first(yard, f"are there more {fewer}s than {more}s").text.startswith("No")


@pytest.mark.parametrize("seed", range(12))
def test_politeness_and_case_change_nothing(yard, seed):
    rng = random.Random(seed)
    question = rng.choice(CASES)[0]
    in_case = rng.choice([str.upper, str.lower, str.capitalize])
    reworded = in_case(rng.choice(POLITE).format(question))
    assert first(yard, reworded).sql == first(yard, question).sql, reworded


@pytest.mark.parametrize("manner", POLITE)
def test_politeness_does_not_turn_growth_into_a_difference(sample_shop, manner):
    question = "sales growth from 2023 to 2024"
    assert first(sample_shop, manner.format(question)).rows == first(sample_shop, question).rows


@pytest.mark.parametrize(
    "wordings",
    [
        ("boats that are insured", "which boats are insured"),
        ("sailors whose boats are all yawls", "which sailors have only yawls"),
        ("repairs that are still open", "which repairs are still open"),
        ("insured boats longer than 20", "boats longer than 20 that are insured"),
        ("voyages in 2024 that were abandoned", "abandoned voyages in 2024"),
        ("in 2024, how many voyages were abandoned", "how many voyages were abandoned in 2024"),
        ("number of boats by rig", "for each rig, the number of boats"),
        (
            "how many of the 10 longest boats are sloops",
            "of the 10 longest boats, how many are sloops",
            "how many sloops are among the 10 longest boats",
        ),
    ],
    ids=lambda wordings: wordings[0],
)
def test_clause_order_and_a_leading_which_change_nothing(yard, wordings):
    found = [sorted(first(yard, wording).rows, key=repr) for wording in wordings]
    assert found[0] and all(rows == found[0] for rows in found)


def test_a_bare_request_for_a_list_inherits_nothing(yard):
    chat = yard.conversation()
    if chat.ask("how many voyages were there in 2024").status != "answered":
        chat.choose(0)
    answer = chat.ask("list the voyages")
    assert len((answer if answer.status == "answered" else chat.choose(0)).rows) == 70


@pytest.fixture
def club(tmp_path):
    with closing(sqlite3.connect(tmp_path / "club.sqlite")) as connection:
        connection.executescript("""
            CREATE TABLE members (
                id INTEGER PRIMARY KEY, name TEXT, birth_date DATE, joined_on DATE);
            INSERT INTO members VALUES (1, 'Ada Voss', '1990-12-30', '2020-12-02'),
                (2, 'Bo Dahl', '1984-01-02', '2024-12-05'),
                (3, 'Cy Moss', '1990-03-09', '2021-05-05');
            CREATE TABLE drills (
                id INTEGER PRIMARY KEY, name TEXT, created_by INTEGER REFERENCES members (id));
            INSERT INTO drills VALUES (1, 'Capsize', 1), (2, 'Mooring', 2), (3, 'Reefing', 1);
        """)
    with nldb.connect(tmp_path / "club.sqlite", today=dt.date(2024, 12, 28)) as database:
        yield database


@pytest.mark.parametrize(
    ("question", "names"),
    [
        ("members with a birthday this month", ["Ada Voss"]),
        ("members with a birthday in the next 7 days", ["Ada Voss", "Bo Dahl"]),
        ("members with a birthday in March 1990", ["Cy Moss"]),
        ("members with an anniversary this month", ["Ada Voss"]),
    ],
)
def test_a_yearly_day_is_tested_without_its_year(club, question, names):
    assert sorted(row[0] for row in first(club, question).rows) == names


def test_a_restatement_names_a_link_that_only_says_who_made_a_row(club):
    assert "created-by" in first(club, "members with a drill named Mooring").restatement
