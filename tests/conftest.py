"""Fixtures that any test may use."""

import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest
from typer.testing import CliRunner

import nldb
from nldb.cli.app import app
from nldb.samples import SAMPLES, sample_path


@pytest.fixture(scope="session", autouse=True)
def own_environment(tmp_path_factory):
    """Keeps the user's settings, cache and history out of it, and puts this `nldb` on the path."""
    with pytest.MonkeyPatch.context() as patch:
        for name in ("NLDB_DB", "NLDB_TOKEN", "FORCE_COLOR", "TTY_COMPATIBLE"):
            patch.delenv(name, raising=False)
        for name in ("XDG_CACHE_HOME", "XDG_STATE_HOME"):
            patch.setenv(name, str(tmp_path_factory.mktemp("home")))
        patch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
        yield


@pytest.fixture(scope="session")
def sample_shop():
    with nldb.connect(sample_path(), today=SAMPLES["shop"].today) as database:
        yield database


@pytest.fixture
def cli():
    """Runs the command in this process. The result has `exit_code`, `stdout` and `stderr`."""

    def run(*arguments, input=None):
        return CliRunner().invoke(app, list(map(str, arguments)), input, catch_exceptions=False)

    return run


@pytest.fixture
def products_file(tmp_path):
    """Makes a SQLite file with one table, from pairs of a product's name and its price."""

    def make(rows):
        path = tmp_path / "products.sqlite"
        with closing(sqlite3.connect(path)) as connection, connection:
            connection.execute("CREATE TABLE products (id INTEGER PRIMARY KEY, name TEXT, price)")
            connection.executemany("INSERT INTO products (name, price) VALUES (?, ?)", rows)
        return path

    return make
