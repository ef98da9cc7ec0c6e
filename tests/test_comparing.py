"""Rates, ratios and comparisons: the right rows are among the readings, whatever the weights."""

import sqlite3
from contextlib import closing

import leisure
import pytest
from form_notation import written
from parses import parses

import nldb
from nldb.dialogue.context import Context, Turn
from nldb.logic.form import Groups

IN_2024 = "sent_on LIKE '2024%'"
QUESTIONS = {
    "how many parcels have a different shipping country from the billing country": (
        "SELECT count(*) FROM parcels WHERE shipping_country <> billing_country"
    ),
    "number of members whose city differs from their club's city": (
        "SELECT count(*) FROM members m JOIN clubs c ON c.id = club_id WHERE m.city <> c.city"
    ),
    "booking cancellation rate": "SELECT 100 * avg(status_id = 2) FROM bookings",
    "no-show rate by channel": "SELECT channel, 100 * avg(status_id = 3) FROM bookings GROUP BY 1",
    "open rate by topic": (
        "SELECT topic, 100.0 * sum(opens) / sum(recipients) FROM mailings GROUP BY 1"
    ),
    "what percent of recipients opened in 2024": (
        f"SELECT 100.0 * sum(opens) / sum(recipients) FROM mailings WHERE {IN_2024}"
    ),
    "repeat booking rate": (
        "SELECT 100 * avg(n > 1) FROM (SELECT count(*) AS n FROM bookings GROUP BY member_id)"
    ),
    "subsidy per head in 2022": (
        "SELECT sum(subsidy) / sum(population) FROM regions WHERE year = 2022"
    ),
    "what percentage of each plan are students": (
        "SELECT plan, 100 * avg(is_student) FROM members GROUP BY 1"
    ),
    "planned vs actual hours by channel": (
        "SELECT channel, sum(planned_hours), sum(actual_hours) FROM bookings GROUP BY 1"
    ),
    "mailings and total clicks per topic": (
        "SELECT topic, count(*), sum(clicks) FROM mailings GROUP BY 1"
    ),
    "total of salary times bonus pct": "SELECT sum(salary * bonus_pct / 100) FROM members",
    "how many bookings had actual hours exceed planned hours by at most 3": (
        "SELECT count(*) FROM bookings WHERE actual_hours - planned_hours BETWEEN 0.1 AND 3"
    ),
    "how many parcels went to a different country from the billing one": (
        "SELECT count(*) FROM parcels WHERE shipping_country <> billing_country"
    ),
    "opens plus clicks by topic": "SELECT topic, sum(opens + clicks) FROM mailings GROUP BY 1",
    "average price per booking by channel": "SELECT channel, avg(price) FROM bookings GROUP BY 1",
    "subsidy per 1000 population in 2022": (
        "SELECT 1000 * sum(subsidy) / sum(population) FROM regions WHERE year = 2022"
    ),
    "gender by plan": "SELECT plan, gender, count(*) FROM members GROUP BY 1, 2",
    "how much did web bookings cost compared with phone": (
        "SELECT channel, sum(cost) FROM bookings WHERE channel <> 'App' GROUP BY 1"
    ),
    "how many fewer bookings came by web than by phone": (
        "SELECT sum(channel = 'Phone') - sum(channel = 'Web') FROM bookings"
    ),
    "what is the salary gap between men and women": (
        "SELECT avg(iif(gender = 'Male', salary, NULL)) - avg(iif(gender = 'Female', salary, NULL))"
        " FROM members"
    ),
    "what proportion of gold members and of silver members are students": (
        "SELECT plan, 100 * avg(is_student) FROM members WHERE plan <> 'Bronze' GROUP BY 1"
    ),
    "profit by channel": "SELECT channel, sum(price - cost) FROM bookings GROUP BY 1",
    "total spend in 2024 / split it over the topics": (
        f"SELECT topic, sum(spend) FROM mailings WHERE {IN_2024} GROUP BY 1"
    ),
    "total spend in 2024 / split it into promo and digest": (
        f"SELECT topic, sum(spend) FROM mailings WHERE {IN_2024} AND topic <> 'Alert' GROUP BY 1"
    ),
    "total spend for each topic / per click?": (
        "SELECT topic, sum(spend) / sum(clicks) FROM mailings GROUP BY 1"
    ),
    "total clicks in 2024 / how does that compare with 2023": (
        f"SELECT sum(clicks * ({IN_2024})), sum(clicks * (sent_on LIKE '2023%')) FROM mailings"
    ),
    "how many members are students / and volunteers?": "SELECT sum(is_volunteer) FROM members",
    "total subsidy for Dales in 2020 / and Wolds?": (
        "SELECT subsidy FROM regions WHERE region = 'Wolds' AND year = 2020"
    ),
}


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return leisure.build(tmp_path_factory.mktemp("leisure") / "leisure.sqlite")


@pytest.fixture(scope="module")
def clubs(path):
    with nldb.connect(path, today=leisure.TODAY) as database:
        yield database


def rounded(rows):
    return sorted(
        (
            tuple(round(cell, 6) if isinstance(cell, float) else cell for cell in row)
            for row in rows
        ),
        key=str,
    )


def readings(clubs, turns):
    """The rows of each reading of the last turn, where those before it ask for figures."""
    context, run = Context(), clubs.responder.rows_if_any
    *earlier, last = turns.split(" / ")
    for turn in earlier:
        forms = (found.core for found in parses(clubs, turn, context))
        figures = next(form for form in forms if isinstance(form.source, Groups))
        context = context.after(Turn(figures, run))
    forms = dict.fromkeys(found.core for found in parses(clubs, last, context))
    return [rounded(run(form, 100)) for form in forms]


@pytest.mark.parametrize("question", QUESTIONS)
def test_the_right_rows_are_among_the_readings(clubs, path, question):
    with closing(sqlite3.connect(path)) as connection:
        wanted = rounded(connection.execute(QUESTIONS[question]))
    assert wanted in readings(clubs, question)


@pytest.mark.parametrize(
    "question", ["topic with the most clicks per open", "which plan has the highest bonus pct"]
)
def test_ratios_are_never_added_up(clubs, question):
    forms = [written(found.core) for found in parses(clubs, question)]
    assert forms
    assert not [form for form in forms if "sum((clicks /" in form or "sum(bonus_pct" in form]
