"""The engine that is handed out, on which a caller's own statements cannot write either."""

from __future__ import annotations

from typing import Any

from sqlalchemy import Connection, Engine, event

from nldb.domain.connection.engines import own_file

_UNDOING = "nldb_undoing"


def public_engine(engine: Engine) -> Engine:
    if own_file(engine) or engine.name not in ("sqlite", "postgresql", "mysql", "mariadb"):
        return engine
    public = engine.execution_options()
    for moment, listener in (("begin", _restrict), ("commit", _release), ("rollback", _release)):
        event.listen(public, moment, listener)
    return public


def _restrict(connection: Connection) -> None:
    driver: Any = connection.connection.driver_connection
    match connection.dialect.name:
        case "sqlite":
            (before,) = driver.execute("PRAGMA query_only").fetchone()
            connection.info[_UNDOING] = f"PRAGMA query_only = {before}"
            driver.execute("PRAGMA query_only = ON")
        case "postgresql":
            if driver.autocommit:
                driver.autocommit = False
            connection.exec_driver_sql("SET TRANSACTION READ ONLY")
        case _:  # DROP TABLE would end a read-only transaction, and then run
            connection.info[_UNDOING] = "SET SESSION TRANSACTION READ WRITE"
            connection.exec_driver_sql("SET SESSION TRANSACTION READ ONLY")


def _release(connection: Connection) -> None:
    if not connection.invalidated and (undoing := connection.info.pop(_UNDOING, None)):
        connection.exec_driver_sql(undoing)
