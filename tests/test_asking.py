"""What `Database.ask` promises beyond right rows: notes, refusals, limits and repeatability."""

import json
import os
import random
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from test_questions import CONVERSATIONS

import nldb
from nldb.samples import sample_path

QUESTIONS = [question for turns in CONVERSATIONS for question, _ in turns]


def marked(answer):
    return [answer.question[mark.start : mark.end] for mark in answer.marks]


@pytest.fixture
def garden(tmp_path):
    path = tmp_path / "garden.sqlite"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(
            """
            CREATE TABLE bed (id INTEGER PRIMARY KEY, name TEXT, code TEXT, width REAL);
            CREATE TABLE plant (
                id INTEGER PRIMARY KEY, name TEXT, height REAL, sown TEXT,
                bed_id INTEGER REFERENCES bed (id));
            CREATE TABLE helper (id INTEGER PRIMARY KEY, name TEXT, wage INTEGER);
            INSERT INTO bed VALUES (1, 'Orchard', 'K1', 2), (2, 'Orchard', 'M4', 3),
                (3, 'Rockery', 'P7', 4);
            INSERT INTO plant VALUES (1, 'Foxglove', 90, '03/04/2024', 1),
                (2, 'Lupin', 90, '05/06/2024', 1), (3, 'Thrift', NULL, '07/08/2023', 2),
                (4, 'Sedum', 10, '01/02/2023', NULL);
            INSERT INTO helper VALUES (1, 'Odile', 12), (2, 'Barnaby', 14);
            """
        )
    with nldb.connect(path) as database:
        yield database


def test_a_correction_is_noted_and_marked(sample_shop):
    answer = sample_shop.ask("how many custmers in Brazil")
    assert answer.rows == [(14,)]
    assert answer.notes == ['Read "custmers" as "customers".']
    assert marked(answer) == ["custmers"]


def test_an_unknown_word_is_named_and_the_rest_is_offered(sample_shop):
    answer = sample_shop.ask("left-handed customers in Brazil")
    assert (answer.status, answer.rows, marked(answer)) == ("ambiguous", [], ["left-handed"])
    assert answer.readings[0].restatement == "the customers whose country is Brazil"


@pytest.mark.parametrize(
    "question", ["how many churned customers are there", "customers who insulted employees"]
)
def test_a_verb_is_not_dropped(sample_shop, question):
    assert sample_shop.ask(question).status != "answered"


def test_an_unstored_name_is_declined_with_the_nearest(sample_shop):
    answer = sample_shop.ask("products from Harbour Ironworks")
    assert answer.status == "declined"
    assert "Harbour Glassworks" in answer.text
    assert answer.suggestions
    assert all(sample_shop.ask(question).status == "answered" for question in answer.suggestions)


def test_a_value_given_with_its_column_is_looked_for_as_typed(sample_shop):
    answer = sample_shop.ask("orders with status embargoed")
    assert (answer.status, answer.rows) == ("answered", [])
    assert "embargoed" in answer.text


def test_real_words_and_codes_are_not_corrected(garden):
    assert garden.ask("sort helpers by age").status != "answered"
    assert not garden.ask("beds with code K2").rows


def test_two_things_with_one_name_stay_two_and_zero_counts(garden):
    rows = garden.ask("how many plants does each bed have").rows
    assert sorted(row[1:] for row in rows) == [
        ("Orchard", 1),
        ("Orchard", 2),
        ("Rockery", 0),
    ]


def test_ties_are_kept_and_missing_values_are_not_best(garden):
    answer = garden.ask("which plant is the tallest")
    assert {row[0] for row in answer.rows} == {"Foxglove", "Lupin"}
    assert answer.notes
    assert [row[0] for row in garden.ask("which plant has the lowest height").rows] == ["Sedum"]


def test_without_is_right_when_a_key_is_null(garden):
    assert garden.ask("beds without plants").rows == [("P7", "Rockery")]


def test_dates_of_unknown_order_go_only_by_year(garden):
    assert garden.ask("how many plants were sown in 2024").rows == [(2,)]
    answer = garden.ask("how many plants were sown in March 2024")
    assert answer.status == "declined"
    assert "day/month" in answer.text


def test_a_date_that_could_be_either_is_asked_back(sample_shop):
    answer = sample_shop.ask("orders placed on 03/04/2024")
    said = " ".join(reading.restatement for reading in answer.readings)
    assert answer.status == "ambiguous"
    assert "2024-03-04" in said and "2024-04-03" in said


def test_a_time_of_day_is_not_silently_dropped(sample_shop):
    assert sample_shop.ask("orders after 2024-03-15 15:30").status == "ambiguous"


@pytest.mark.parametrize(
    ("question", "opening"),
    [
        ("is Wei Zhang in the Finance department", "Yes"),
        ("are there any products with a price over 9000", "No"),
    ],
)
def test_yes_or_no(sample_shop, question, opening):
    assert sample_shop.ask(question).text.startswith(opening)


def test_questions_about_the_database(sample_shop):
    assert "orders" in [row[0] for row in sample_shop.ask("what can I ask").rows]
    assert sample_shop.ask("which table has ship dates").rows == [("orders", "ship_date", "date")]


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ("", "empty"),
        (" ?! ", "empty"),
        ("drop table customers", "only reads"),
        ("set the price of Saffron to 3", "only reads"),
        ("customers " * 200, "too long"),
        ("a " * 100, "too long"),
    ],
)
def test_what_is_no_question_is_declined_with_its_cause(sample_shop, question, cause):
    answer = sample_shop.ask(question)
    assert answer.status == "declined"
    assert cause in answer.text


def test_text_in_a_question_stays_text_in_sql(sample_shop):
    answer = sample_shop.ask("""products whose name contains "'; DROP TABLE products; --%_\"""")
    assert (answer.status, answer.rows) == ("answered", [])
    with closing(sqlite3.connect(f"{sample_path().as_uri()}?mode=ro", uri=True)) as connection:
        assert connection.execute(answer.sql).fetchall() == []


def test_interpret_gives_the_reading_that_ask_runs(sample_shop):
    question = "average price per category"
    assert sample_shop.interpret(question)[0].sql == sample_shop.ask(question).sql


def test_rivals_on_small_tables_are_compared_beside_a_big_one(tmp_path):
    path = tmp_path / "store.sqlite"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript("""
            CREATE TABLE products (id INTEGER PRIMARY KEY, name, gross_price REAL, net_price REAL);
            INSERT INTO products VALUES (1, 'Anvil', 12, 10), (2, 'Bolt', 6, 5), (3, 'Cog', 2.4, 2);
            CREATE TABLE clicks (id INTEGER PRIMARY KEY);
            WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i <= 200000)
            INSERT INTO clicks SELECT i FROM n;
        """)
    with nldb.connect(path) as database:
        assert database.ask("how many products have a price over 4").rows == [(2,)]
        assert database.ask("how many products have a price over 5.5").status == "ambiguous"


def test_rows_past_the_limit_are_cut_and_said_to_be():
    with nldb.connect(sample_path(), max_rows=5) as database:
        answer = database.ask("list the orders")
    assert (len(answer.rows), answer.truncated) == (5, True)


def test_answers_do_not_depend_on_the_hash_seed():
    program = (
        "import json, sys, nldb; from nldb.samples import sample_path\n"
        "chat = nldb.connect(sample_path()).conversation()\n"
        "print([(a.text, [(r.sql, r.confidence) for r in a.readings])"
        " for a in map(chat.ask, json.load(sys.stdin))])"
    )
    outputs = {
        subprocess.run(
            [sys.executable, "-c", program],
            input=json.dumps(QUESTIONS[::6]),
            env=os.environ | {"PYTHONHASHSEED": seed},
            capture_output=True,
            text=True,
            check=True,
        ).stdout
        for seed in ("1", "2")
    }
    assert len(outputs) == 1


def scrambled(rng):
    """Real questions cut and spliced, with awkward tokens put in."""
    awkward = [
        '"',
        "'",
        "(",
        "%",
        "_",
        "\x00",
        "\u202e",
        "東京",
        "1e999",
        "-0",
        "9999-12-31",
        "0001-01-01",
        "99999999999999999999",
        "0.5",
        "not",
        "or",
    ]
    words = []
    for question in rng.sample(QUESTIONS, rng.randint(1, 3)):
        parts = question.split()
        start = rng.randrange(len(parts))
        words += parts[start * (rng.random() < 0.5) : rng.randint(start + 1, len(parts) + 3)]
    for _ in range(rng.randint(0, 2)):
        words.insert(rng.randint(0, len(words)), rng.choice(awkward))
    return " ".join(words)


@pytest.mark.parametrize("seed", range(int(os.environ.get("NLDB_TEST_EFFORT", 1)) * 4))
def test_any_text_gives_a_status(sample_shop, seed):
    rng, chat = random.Random(seed), sample_shop.conversation()
    for _ in range(60):
        question = scrambled(rng)
        answer = chat.ask(question)
        assert answer.text and (answer.status == "answered" or not answer.rows), question
        assert all(reading.sql and reading.restatement for reading in answer.readings), question
        if answer.status == "ambiguous":
            assert chat.choose(rng.randrange(len(answer.readings))).status == "answered"


@pytest.mark.parametrize(
    "question",
    ["how many customers called", "sales by store", "heaviest customer", "part-time employees"],
)
def test_a_word_that_is_usually_idle_is_not_dropped_where_it_matters(sample_shop, question):
    assert sample_shop.ask(question).status != "answered"
