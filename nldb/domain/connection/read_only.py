"""How each engine is kept from writing, and how its running query is stopped."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from functools import partial
from typing import Any

from sqlalchemy import Connection, event

# Given a deadline on the monotonic clock, stops whatever runs inside it at that time or on Ctrl-C.
Watch = Callable[[float], AbstractContextManager[None]]

_SQLITE_STEPS_BETWEEN_CHECKS = 50_000
_SECONDS_BETWEEN_CANCELS = 0.1


@contextmanager
def guarded(connection: Connection) -> Iterator[Watch]:
    """Make a connection read-only for a while."""
    driver: Any = connection.connection.driver_connection
    match connection.dialect.name:
        case "sqlite":
            (was_read_only,) = driver.execute("PRAGMA query_only").fetchone()
            if not was_read_only:
                driver.execute("PRAGMA query_only = ON")
            try:
                yield partial(_watch_sqlite, driver)
            finally:
                if not was_read_only and not connection.invalidated:
                    driver.execute("PRAGMA query_only = OFF")
        case "postgresql":
            # The pool undoes both. The level overrides autocommit, under which neither the flag
            # nor a streaming cursor works.
            connection.execution_options(isolation_level="READ COMMITTED", postgresql_readonly=True)
            yield partial(_watch, driver.cancel)
        case "mysql" | "mariadb":
            connection.exec_driver_sql("START TRANSACTION READ ONLY")
            yield partial(_watch, partial(_kill_mysql_query, connection, driver.thread_id()))
        case "duckdb":
            # The pool's rollback ends the transaction, which stands in for the dialect's own.
            connection.exec_driver_sql("ROLLBACK; BEGIN TRANSACTION READ ONLY")
            _avoid_faulty_optimizer(driver)
            yield partial(_watch, driver.interrupt)
        case _:
            cursors: list[Any] = []
            event.listen(connection, "before_cursor_execute", lambda *now: cursors.append(now[1]))
            connection.execution_options(isolation_level="AUTOCOMMIT")
            with _trino_read_only(driver):
                yield partial(_watch, lambda: cursors[-1].cancel())


def _avoid_faulty_optimizer(driver: Any) -> None:
    """In DuckDB 1.5.6, `common_subplan` merges subqueries that differ, and gives wrong rows."""
    (disabled,) = driver.execute("SELECT current_setting('disabled_optimizers')").fetchone()
    if "common_subplan" not in disabled:
        driver.execute("SET disabled_optimizers = ?", [f"{disabled},common_subplan".lstrip(",")])


@contextmanager
def _trino_read_only(driver: Any) -> Iterator[None]:
    # The driver's own transactions cannot be read-only, so this follows the protocol itself.
    request = driver._create_request()
    response = request.post("START TRANSACTION READ ONLY")
    while True:
        started = response.headers.get("X-Trino-Started-Transaction-Id")
        request.transaction_id = started or request.transaction_id
        if not (next_uri := request.process(response).next_uri):
            break
        response = request.get(next_uri)
    try:
        yield
    finally:
        with suppress(Exception):  # the server ends an idle transaction by itself
            driver.cursor().execute("ROLLBACK").fetchall()
        request.transaction_id = "NONE"


@contextmanager
def _watch_sqlite(driver: Any, deadline: float) -> Iterator[None]:
    # Python handles signals only while it runs, so the handler is also what lets Ctrl-C in.
    driver.set_progress_handler(lambda: time.monotonic() > deadline, _SQLITE_STEPS_BETWEEN_CHECKS)
    try:
        yield
    except Exception as error:
        # sqlite3 swallows what the handler raises, and reports only that it was stopped.
        code = getattr(getattr(error, "orig", None), "sqlite_errorname", None)
        if code == "SQLITE_INTERRUPT" and time.monotonic() <= deadline:
            raise KeyboardInterrupt from None
        raise
    finally:
        with suppress(driver.ProgrammingError):  # SQLAlchemy closes a connection on Ctrl-C
            driver.set_progress_handler(None, 0)


@contextmanager
def _watch(cancel: Callable[[], object], deadline: float) -> Iterator[None]:
    finished = threading.Event()

    def try_to_cancel() -> None:
        with suppress(Exception):  # the query may not have begun, or may just have ended
            cancel()

    def cancel_when_late() -> None:
        wait = min(deadline - time.monotonic(), threading.TIMEOUT_MAX)
        while not finished.wait(wait):
            try_to_cancel()
            wait = _SECONDS_BETWEEN_CANCELS

    watcher = threading.Thread(target=cancel_when_late, daemon=True)
    watcher.start()
    try:
        yield
    except BaseException as error:
        # DuckDB wraps Ctrl-C in an error of its own.
        if isinstance(error, KeyboardInterrupt) or isinstance(error.__cause__, KeyboardInterrupt):
            try_to_cancel()
            raise KeyboardInterrupt from None
        raise
    finally:
        finished.set()
        watcher.join()  # a late cancel must not reach the connection's next query


def _kill_mysql_query(connection: Connection, thread: int) -> None:
    # From a pool of its own: every connection of the engine's may be busy.
    pool = connection.engine.pool.recreate()
    try:
        with closing(pool.connect()) as second:
            second.cursor().execute(f"KILL QUERY {thread:d}")
    finally:
        pool.dispose()
