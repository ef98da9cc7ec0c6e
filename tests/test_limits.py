"""Input that is odd or large gets its result, or a quick refusal."""

import cProfile
import math
import pstats
import sqlite3
from contextlib import closing
from itertools import pairwise

import pytest
import sqlalchemy

import nldb
from nldb.answering import policy
from nldb.output.charts import chart_png, chart_svg
from nldb.teaching import definitions

PRODUCTS = "list the names and prices of all products"
NAMES = [f"zor{first}{second}ix" for first in "bdfgklmnpt" for second in "aeiou"]


def defining(path, lines):
    text = "".join(f"  {name}: {meaning}\n" for name, meaning in lines)
    path.with_suffix(".nldb.yaml").write_text(f"version: 1\ndefinitions:\n{text}")
    return path


def test_definitions_that_double_are_refused(products_file):
    doubling = [(new, f"= {old} + {old}") for old, new in pairwise(NAMES[:26])]
    path = defining(products_file([("Tea", 2)]), [(NAMES[0], "= products.price"), *doubling])
    with pytest.raises(nldb.DomainFileError, match=r"line \d+: .* over 2,000 parts"):
        nldb.connect(path)


def test_a_definition_is_not_searched_for_every_other(products_file, monkeypatch):
    searches = []
    monkeypatch.setattr(definitions, "mentions", lambda *arguments: searches.append(arguments))
    path = defining(products_file([("Tea", 2)]), [(name, "= products.price") for name in NAMES])
    with nldb.connect(path) as database:
        assert database.ask(f"total {NAMES[7]}").rows == [(2,)]
    assert len(searches) <= len(NAMES)


def test_many_definitions_are_read_once_and_then_as_needed(products_file, monkeypatch):
    lines = [(name, f"= products.price * {n}") for n, name in enumerate(NAMES[1:], 1)]
    path = defining(products_file([("Tea", 2)]), [(NAMES[0], f"= {NAMES[7]} + 1"), *lines])
    read, read_meanings = [], definitions.read_meanings
    monkeypatch.setattr(
        definitions, "read_meanings", lambda *given: read.append(given) or read_meanings(*given)
    )
    for expected in (len(NAMES), 2):
        with nldb.connect(path) as database:
            assert database.ask(f"total {NAMES[0]}").rows == [(15,)]
            assert len(read) == expected
            assert f"total {NAMES[9]}" in database.suggest(f"total {NAMES[9][:-1]}")
        read.clear()
    with pytest.raises(nldb.DomainFileError, match="nothing"):
        nldb.connect(defining(path, [(NAMES[0], "= products.nothing"), *lines]))


def test_a_noncharacter_is_drawn_spelt_out(products_file):
    with nldb.connect(products_file([("Tea\uffff", 2), ("Jam\ufffe", 3)])) as database:
        spec = database.ask(PRODUCTS).chart()
    assert "Tea\\uffff" in chart_svg(spec)
    assert chart_png(spec).startswith(b"\x89PNG")


def test_an_infinite_value_is_left_out_of_a_chart(products_file):
    with nldb.connect(products_file([("Tea", 2), ("Jam", math.inf)])) as database:
        spec = database.ask(PRODUCTS).chart("bar")
    assert [point["y"] for point in spec["data"]["values"]] == [2]
    assert "Infinite values are left out" in spec["title"]["subtitle"]


def calls_to_ask(path, table_count):
    """Calls, since they are the same on every run and time is not."""
    script = "CREATE TABLE customers (id INTEGER PRIMARY KEY, name, city);"
    script += "INSERT INTO customers VALUES (1, 'Ann', 'Oslo');"
    for name in (f"orders_{number}" for number in range(table_count)):
        script += f"CREATE TABLE {name} (customer_id INT REFERENCES customers, status, amount);"
        script += f"INSERT INTO {name} VALUES (1, 'open', 5), (1, 'closed', 7.5);"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(f"BEGIN; {script} COMMIT")
    with nldb.connect(path) as database:
        database.ask("how many customers")
        with cProfile.Profile() as profile:
            database.ask("total amount of open orders by city")
    return pstats.Stats(profile).total_calls


def test_ten_times_the_tables_cost_at_most_ten_times(tmp_path):
    assert calls_to_ask(tmp_path / "b.db", 300) <= 10 * calls_to_ask(tmp_path / "a.db", 30)


def nested_too_deeply(database, monkeypatch, is_affected):
    """Wraps the SQL of some readings in more operators than the engine can take."""
    compiler = database.responder.compiler
    plain, wrapped = compiler.statement, []

    def statement(form, *rest):
        found = plain(form, *rest)
        if not is_affected(form):
            return found
        wrapped.append(form)
        return found.where(sqlalchemy.text("NOT " * 3_000 + "1"))

    monkeypatch.setattr(compiler, "statement", statement)
    return wrapped


def test_a_rival_too_deep_to_run_is_not_offered(sample_shop, monkeypatch):
    question = "how many are in Spain"
    monkeypatch.setattr(policy, "TRY_BELOW", 2)
    first = sample_shop.ask(question).readings[0].form
    wrapped = nested_too_deeply(sample_shop, monkeypatch, lambda form: form != first)
    assert [reading.form for reading in sample_shop.ask(question).readings] == [first]
    assert wrapped


def test_a_question_too_deep_to_run_is_declined(products_file, monkeypatch):
    with nldb.connect(products_file([("Tea", 2)])) as database:
        nested_too_deeply(database, monkeypatch, lambda form: True)
        answer = database.ask(PRODUCTS)
    assert answer.status == "declined"
    assert "too involved" in answer.text
