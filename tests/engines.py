"""A writable database on each engine. `.ci/servers` starts the two that need a server."""

import os
from contextlib import contextmanager
from importlib.util import find_spec

import pytest
import sqlalchemy as sa

ENGINES = ("sqlite", "duckdb", "postgres", "mysql")
# Trino is too heavy for CI. Point NLDB_TEST_TRINO at a schema of a memory catalog to include it.
if "NLDB_TEST_TRINO" in os.environ:
    ENGINES += ("trino",)


def unavailable(reason):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


@contextmanager
def scratch_engine(name, folder):
    if name == "duckdb" and find_spec("duckdb_sqlalchemy") is None:
        unavailable("the duckdb extra is not installed")
    if name in ("sqlite", "duckdb"):
        url = f"{name}:///{folder / 'scratch'}.{name}"
    else:
        variable = f"NLDB_TEST_{name.upper()}"
        url = os.environ.get(variable) or unavailable(f"{variable} is not set: see .ci/servers")
    engine = sa.create_engine(url)
    try:
        yield engine
    finally:
        engine.dispose()


def write(engine, *statements):
    """Leaves no connection open, which for DuckDB would lock the file."""
    with engine.begin() as connection:
        for statement in statements:
            connection.exec_driver_sql(statement)
    engine.dispose()


@contextmanager
def made(engine, statements, undoing):
    write(engine, *statements)
    try:
        yield
    finally:
        write(engine, *undoing)


def best_rows(database, question):
    """Of the first reading, even if it is only offered."""
    chat = database.conversation()
    answer = chat.ask(question)
    return (answer if answer.status == "answered" else chat.choose(0)).rows
