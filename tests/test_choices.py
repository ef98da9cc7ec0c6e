"""Choosing a reading from a script, and keeping a choice."""

import json
import sqlite3
from contextlib import closing

import pytest

import nldb

EITHER_COUNTRY = "how many parcels have country Peru"
SALES = "total sales"


@pytest.fixture
def path(tmp_path):
    with closing(sqlite3.connect(tmp_path / "post.sqlite")) as connection:
        connection.executescript(
            """
            CREATE TABLE parcels (id INTEGER PRIMARY KEY, origin_country, target_country);
            INSERT INTO parcels VALUES (1, 'Peru', 'Chile'), (2, 'Peru', 'Chile'),
                (3, 'Chile', 'Peru'), (4, 'Peru', 'Cuba');
            CREATE TABLE orders (id INTEGER PRIMARY KEY, region, total REAL);
            INSERT INTO orders VALUES (1, 'North', 50), (2, 'South', 20), (3, 'North', 5);
            CREATE TABLE invoices (id INTEGER PRIMARY KEY, total REAL);
            INSERT INTO invoices VALUES (1, 7), (2, 9), (3, 11);
            """
        )
    return tmp_path / "post.sqlite"


def pick(chat, question, word):
    """Choose the offered reading that has the word."""
    readings = chat.ask(question).readings
    assert len(readings) > 1
    return chat.choose(next(n for n, it in enumerate(readings) if word in it.restatement))


def test_a_script_runs_a_reading_by_its_number(cli, path):
    ask = ("ask", EITHER_COUNTRY, "--db", path)
    offered = json.loads(cli(*ask, "--format", "json").stdout)["readings"]
    counts = {}
    for number, reading in enumerate(offered[:2], 1):
        answer = json.loads(cli(*ask, "--reading", number, "--format", "json").stdout)
        counts["origin" in reading["restatement"]] = answer["rows"]
        assert cli(*ask, "--reading", number, "--sql").stdout == reading["sql"] + "\n"
    assert counts == {True: [[3]], False: [[1]]}
    missing = cli(*ask, "--reading", 9)
    assert (missing.exit_code, "no reading 9" in missing.stderr) == (1, True)
    assert cli("ask", "zorble the frobs", "--db", path, "--reading", 1).exit_code == 3


@pytest.mark.parametrize("before", [[], ["how many orders are in the North"]])
def test_a_follow_up_to_a_question_back_builds_on_it_and_asks_too(path, before):
    with nldb.connect(path) as database:
        chat = database.conversation()
        assert all(chat.ask(question).status == "answered" for question in before)
        assert chat.ask(EITHER_COUNTRY).status == "ambiguous"
        offer = chat.ask("what about Chile")
        assert offer.status == "ambiguous"
        assert offer.readings[0].restatement.startswith("the number of parcels")
        assert chat.choose(0).rows in ([(1,)], [(2,)])


def test_a_whole_question_after_a_question_back_is_answered(path):
    with nldb.connect(path) as database:
        chat = database.conversation()
        assert chat.ask(EITHER_COUNTRY).status == "ambiguous"
        assert chat.ask("how many parcels have origin country Peru").rows == [(3,)]


def test_a_chosen_sense_is_saved_as_a_definition(path):
    with nldb.connect(path) as database:
        chat = database.conversation()
        assert pick(chat, SALES, "orders").rows == [(75,)]
        assert "sales: = sum(orders.total)" in chat.save().read_text()
    with nldb.connect(path) as database:
        assert database.ask(SALES).rows == [(75,)]
        assert "orders" in database.interpret("sales by region")[0].restatement


@pytest.mark.parametrize(
    "before",
    [
        "version: 1\n",
        "version: 1\nexamples:\n",
        "version: 1\nexamples:\n- how many parcels are there  # first\n\n# Words\ntables:\n",
    ],
)
@pytest.mark.parametrize(("word", "count"), [("origin", 3), ("target", 1)])
def test_nobody_is_asked_a_saved_question_twice(cli, path, before, word, count):
    file = path.with_suffix(".nldb.yaml")
    file.write_text(before)
    with nldb.connect(path) as database:
        chat = database.conversation()
        pick(chat, "how many parcels for Peru", word)
        chat.save()
    assert set(before.splitlines()) <= set(file.read_text().splitlines())
    with nldb.connect(path) as database:
        assert database.ask("How many parcels for Peru?").rows == [(count,)]
    assert cli("check", "--db", path).exit_code == 0


def test_a_choice_that_was_undone_or_that_dropped_a_word_is_not_saved(path):
    with nldb.connect(path) as database:
        chat = database.conversation()
        pick(chat, SALES, "orders")
        chat.undo()
        with pytest.raises(nldb.UsageError, match="nothing to save"):
            chat.save()
        chat.ask("left-handed orders in the North region")
        chat.choose(0)
        with pytest.raises(nldb.UsageError, match="no other day or question"):
            chat.save()
