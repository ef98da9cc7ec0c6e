import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from nldb import samples
from nldb.errors import UsageError
from nldb.samples import SAMPLES, sample_path

ROOT = Path(__file__).parent.parent


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(samples, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    return tmp_path / "cache"


def rows(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(sql).fetchall()


@pytest.mark.parametrize("name", SAMPLES)
def test_every_table_is_filled_with_its_declared_types_and_sound_keys(name):
    path = sample_path(name)
    assert rows(path, "PRAGMA foreign_key_check") == []
    stored_as = {"INTEGER": "integer", "BOOLEAN": "integer", "REAL": "real"}
    for table, column, declared in rows(
        path,
        "SELECT t.name, c.name, c.type FROM sqlite_master t, pragma_table_info(t.name) c"
        " WHERE t.type = 'table'",
    ):
        types = f'SELECT DISTINCT typeof({column}) FROM "{table}" WHERE {column} IS NOT NULL'
        assert rows(path, types) == [(stored_as.get(declared, "text"),)], (table, column)


def test_the_shop_adds_up():
    path = sample_path()
    faults = f"""
        SELECT o.id FROM orders o JOIN customers c ON c.id = o.customer_id
        WHERE total IS NOT
              (SELECT sum(quantity * unit_price) FROM order_lines WHERE order_id = o.id)
           OR order_date < signup_date OR ship_date < order_date
           OR coalesce(ship_date, order_date) > '{SAMPLES["shop"].today}'
           OR (ship_date IS NULL) != (status IN ('pending', 'cancelled'))"""
    assert rows(path, faults) == []
    years = rows(path, "SELECT DISTINCT substr(order_date, 1, 4) FROM orders ORDER BY 1")
    assert [int(year) for (year,) in years] == [2021, 2022, 2023, 2024, 2025]
    assert rows(path, "SELECT id FROM customers EXCEPT SELECT customer_id FROM orders")
    assert rows(path, "SELECT id FROM products EXCEPT SELECT product_id FROM order_lines")
    assert rows(path, "SELECT DISTINCT country FROM customers WHERE city = 'São Paulo'") == [
        ("Brazil",)
    ]


def test_the_league_scores_are_its_goals():
    faults = """
        SELECT MatchId FROM Match m WHERE coalesce(HomeScore, 0) != (
            SELECT count(*) FROM Goal g JOIN Player p ON p.PlayerId = g.ScorerId
            WHERE g.MatchId = m.MatchId AND p.TeamId = m.HomeTeamId)"""
    assert rows(sample_path("league"), faults) == []


def test_a_built_sample_is_reused(cache):
    first = sample_path()
    built = first.stat()
    assert first.is_relative_to(cache)
    assert (sample_path(), first.stat()) == (first, built)


def test_changed_text_is_built_afresh(tmp_path, monkeypatch):
    original = sample_path()
    copy = shutil.copytree(ROOT / "sample_db" / "shop", tmp_path / "sources" / "shop")
    with (copy / "tags.csv").open("a") as file:
        file.write("99,seasonal\n")
    monkeypatch.setattr(samples, "_shipped", lambda folder: copy.parent)
    assert sample_path() != original
    assert rows(sample_path(), "SELECT name FROM tags WHERE id = 99") == [("seasonal",)]


def test_builders_that_race_all_get_a_whole_file_and_leave_nothing_else(cache):
    def count_orders(_):
        return rows(sample_path(), "SELECT count(*) FROM orders")[0][0]

    with ThreadPoolExecutor(4) as pool:
        counts = set(pool.map(count_orders, range(4)))
    assert counts == {len((ROOT / "sample_db/shop/orders.csv").read_text().splitlines()) - 1}
    assert list(sample_path().parent.iterdir()) == [sample_path()]


def test_a_cache_that_cannot_be_written_gives_way_to_a_temporary_folder(cache):
    cache.write_text("a file where the folder should be")
    assert rows(sample_path("space"), "SELECT orbits FROM body WHERE name = 'Io'") == [("Jupiter",)]


def test_an_unknown_name_lists_the_samples():
    with pytest.raises(UsageError, match="shop, league, space"):
        sample_path("../shop")


def test_the_generators_make_the_committed_files(tmp_path):
    subprocess.run([sys.executable, "-m", "sample_db.generate", tmp_path], cwd=ROOT, check=True)

    def texts(root):
        return {file.relative_to(root): file.read_text("utf-8") for file in root.glob("*/*.csv")}

    assert texts(tmp_path) == texts(ROOT / "sample_db")
