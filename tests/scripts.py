"""A database made by a few statements, on any engine."""

import re
from contextlib import contextmanager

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
