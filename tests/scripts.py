"""A database made by a few statements, on any engine."""

import re
import sqlite3
from contextlib import closing, contextmanager

import nldb

_MADE = re.compile(r"CREATE ((?:MATERIALIZED )?VIEW|TABLE) (\w+)")


@contextmanager
def scripted(engine, script):
    """The URL of a database in which these statements, separated by semicolons, have run."""
    try:
        with engine.begin() as connection:
            for statement in filter(str.strip, script.split(";")):
                connection.exec_driver_sql(statement, execution_options={"no_parameters": True})
        engine.dispose()
        yield engine.url
    finally:
        if engine.dialect.name not in ("sqlite", "duckdb"):
            with engine.begin() as connection:
                for kind, name in reversed(_MADE.findall(script)):
                    connection.exec_driver_sql(f"DROP {kind} IF EXISTS {name}")


def connect_to_script(path, script, *arguments, **options):
    """nldb on a new SQLite file, in which the script has run."""
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)
    return nldb.connect(path, *arguments, **options)


def rows_of(database, reading):
    """The rows of a reading, whether or not it was answered."""
    with database.engine.connect() as connection:
        return connection.execute(reading.statement).all()
