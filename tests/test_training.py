"""The parts of training that decide what counts as right. Nothing is trained here."""

import json
import sqlite3
import sys
from contextlib import closing

import pytest

from nldb.samples import sample_path
from training import losses
from training.disguise import disguise
from training.rows import RowJudge, canonical_rows, open_database

CHEAPEST = "SELECT name FROM products ORDER BY price LIMIT 1"


@pytest.mark.parametrize(
    ("rows", "is_right"),
    [
        ([("Pen",)], True),
        ([(1, " pen "), (1, "Ink")], True),  # tied at the cut, with a spare column
        ([("Pen",), ("Desk",)], False),
        ([], False),
    ],
)
def test_rows_are_judged_with_ties_and_spare_columns(products_file, rows, is_right):
    path = products_file([("Pen", 1), ("Ink", 1), ("Desk", 90)])
    gold = {"sql": CHEAPEST, "limit": 1, "sort_keys": "SELECT name, price FROM products ORDER BY 2"}
    with closing(open_database(path)) as db:
        judge = RowJudge(db, {"ask": "the cheapest product", "gold": [gold]})
    assert judge.rows_right(canonical_rows(rows)) is is_right


def test_a_disguise_keeps_the_rows_of_every_column(tmp_path):
    strangers = [sample_path("league"), sample_path("space"), sample_path("space")]
    originals = disguise(sample_path(), strangers, tmp_path / "disguised.sqlite")
    with (
        closing(open_database(sample_path())) as plain,
        closing(sqlite3.connect(tmp_path / "disguised.sqlite")) as copy,
    ):
        found = "SELECT name FROM sqlite_master WHERE name LIKE '%products' ORDER BY rowid"
        disguised = copy.execute(f"SELECT * FROM {copy.execute(found).fetchone()[0]}")
        expected = plain.execute("SELECT * FROM products")
        names = [column[0] for column in expected.description]
        assert [originals[c[0].lower()] for c in disguised.description][: len(names)] == names
        assert [row[: len(names)] for row in canonical_rows(disguised)] == canonical_rows(expected)


def test_losses_are_sorted_by_where_they_happen(products_file, tmp_path, monkeypatch, capsys):
    for folder in ("db", "suites"):
        (tmp_path / folder).mkdir()
    products_file([("Pen", 1), ("Desk", 90)]).rename(tmp_path / "db" / "shop.sqlite")
    turns = [
        ("how many products are there", "SELECT count(*) FROM products"),
        ("how many products are there", "SELECT max(price) FROM products"),
        ("zzyzx qwfp", "SELECT price FROM products"),
        ("zzyzx qwfp", None),
    ]
    cases = (
        {"db": "shop", "turns": [{"ask": ask, "gold": [{"sql": sql}] if sql else []}]}
        for ask, sql in turns
    )
    suite = tmp_path / "suites" / "mine.jsonl"
    suite.write_text("\n".join(map(json.dumps, cases)))
    monkeypatch.setattr(sys, "argv", ["losses", str(suite)])
    losses.main()
    last = capsys.readouterr().out.splitlines()[-1]
    for count in ("1 right", "1 answered-wrongly", "1 not-in-lattice", "1 refused"):
        assert count in last
