"""The cache keeps nothing longer than its database does, and is never needed."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from engines import best_rows

import nldb
from nldb.domain import cache
from nldb.domain.profile import survey

PRODUCTS = [("Quince Jelly", 4), ("Oat Cake", 2)]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(survey, "_BIG_BYTES", 0)
    return tmp_path / "cache" / "nldb"


@pytest.fixture
def open_another(tmp_path):
    with closing(sqlite3.connect(tmp_path / "other.sqlite")) as connection:
        connection.execute("CREATE TABLE pets (name TEXT)")
    return lambda: nldb.connect(tmp_path / "other.sqlite").close()


def holds(folder, text):
    return any(text in file.read_bytes() for file in folder.iterdir())


@pytest.mark.parametrize("fate", ["deleted", "emptied"])
def test_names_do_not_outlive_their_database(folder, products_file, open_another, fate):
    path = products_file(PRODUCTS)
    nldb.connect(path).close()
    open_another()
    assert holds(folder, b"Quince")
    if fate == "deleted":
        path.unlink()
    else:
        with closing(sqlite3.connect(path)) as connection, connection:
            connection.execute("DELETE FROM products")
    open_another()
    assert not holds(folder, b"Quince")
    assert len(list(folder.glob("*.domain"))) == 1


def test_names_that_are_hidden_later_leave_it(folder, products_file):
    path = products_file(PRODUCTS)
    nldb.connect(path).close()
    path.with_suffix(".nldb.yaml").write_text("version: 1\nhide: [products.name]")
    nldb.connect(path).close()
    assert not holds(folder, b"Quince")


BUILDER = """
import sys, nldb
from nldb.domain.profile import survey
survey._BIG_BYTES = 0
nldb.connect(sys.argv[1], progress=lambda *_: (print(flush=True), input()))
"""


def test_a_partial_file_is_removed_once_its_builder_is_dead(folder, products_file, open_another):
    command = [sys.executable, "-c", BUILDER, products_file(PRODUCTS)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as builder:
        try:
            builder.stdout.readline()
            open_another()
            assert len(list(folder.glob("*.partial"))) == 1
        finally:
            builder.kill()
    open_another()
    assert not list(folder.glob("*.partial"))


def test_a_command_clears_it(cli, folder, products_file):
    nldb.connect(products_file(PRODUCTS)).close()
    result = cli("clear-cache")
    assert (result.exit_code, list(folder.iterdir())) == (0, [])
    assert str(folder) in result.stderr


def test_a_cache_that_cannot_grow_is_done_without(folder, products_file):
    resource = pytest.importorskip("resource")
    path = products_file([(f"Item {n:x} of the range {n:060}", n) for n in range(20_000)])
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    script = f"""
import resource, nldb
from nldb.domain.profile import survey
survey._BIG_BYTES = 0
resource.setrlimit(resource.RLIMIT_FSIZE, (60_000, {before[1]}))
print(nldb.connect({str(path)!r}).suggest("Item ff of the r"))
"""
    printed = subprocess.check_output([sys.executable, "-B", "-c", script], text=True)
    assert "Item ff of the range" in printed
    assert not list(folder.glob("*.partial"))


def test_no_file_is_removed_or_renamed_while_open(folder, products_file, monkeypatch):
    """Windows would refuse."""
    if not (handles := Path("/proc/self/fd")).exists():
        pytest.skip("open files cannot be listed")
    found_open = []

    def checking(act):
        def checked(path, *others, **options):
            if os.path.realpath(path) in map(os.path.realpath, handles.iterdir()):
                found_open.append(path)
            return act(path, *others, **options)

        return checked

    def fail(*_):
        raise KeyboardInterrupt

    path = products_file(PRODUCTS)
    for name in ("unlink", "replace"):
        monkeypatch.setattr(cache.os, name, checking(getattr(os, name)))
    with pytest.raises(KeyboardInterrupt):
        nldb.connect(path, progress=fail)
    assert not list(folder.glob("*.partial"))
    with nldb.connect(path) as database:
        assert best_rows(database, "price of Oat Cake")[0][-1] == 2
    assert found_open == []


def test_grades_keep_their_order(products_file):
    path = products_file([("Medium", 2), ("Small", 1), ("Large", 3)])
    for _ in range(2):
        with nldb.connect(path) as database:
            rows = database.ask("products sorted by name, largest first").rows
            assert [row[0] for row in rows] == ["Large", "Medium", "Small"]
