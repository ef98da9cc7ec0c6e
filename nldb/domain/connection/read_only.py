"""How each engine is kept from writing, and how its running query is stopped."""

from __future__ import annotations

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from functools import partial
from typing import Any

from sqlalchemy import Connection, Engine, event
from sqlalchemy.exc import SQLAlchemyError

from nldb.domain.connection.duckdb import without_faulty_optimizer
from nldb.errors import QueryTimeoutError

_SQLITE_STEPS_BETWEEN_CHECKS = 50_000
_SECONDS_BETWEEN_CANCELS = 0.1


class Deadline:
    """Some seconds from now, or from the last restart."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.restart()

    def restart(self, *_: object) -> None:
        self._end = time.monotonic() + self.seconds

    def suspend(self, *_: object) -> None:
        self._end = math.inf

    @property
    def seconds_left(self) -> float:
        return self._end - time.monotonic()

    @property
    def has_passed(self) -> bool:
        return self.seconds_left <= 0


# Stops whatever runs inside it at the deadline, or on Ctrl-C.
Watch = Callable[[Deadline], AbstractContextManager[None]]


@contextmanager
def read_only(engine: Engine) -> Iterator[tuple[Connection, Watch]]:
    """One transaction that cannot write. Nothing is set on the session, which may be shared."""
    with engine.connect() as connection, _guarded(connection) as watch:
        yield connection, watch


@contextmanager
def time_limited(engine: Engine, seconds: float, work: str) -> Iterator[Connection]:
    """The same, with a limit on each statement. `work` begins the message of a time-out."""
    with read_only(engine) as (connection, watch), _each_limited(connection, watch, seconds, work):
        yield connection


@contextmanager
def inspecting(engine: Engine, timeout: float, work: str) -> Iterator[Connection]:
    """For the many small queries that tell what a database holds."""
    if engine.name == "sqlite":  # given any time, as all its rows are read
        with read_only(engine) as (connection, _):
            yield connection
    elif engine.name == "trino":  # where a result that is not read to its end aborts a transaction
        with (
            engine.connect() as connection,
            _each_limited(connection, _trino_watch(connection), timeout, work),
        ):
            yield connection
    else:
        with time_limited(engine, timeout, work) as connection:
            yield connection


@contextmanager
def _each_limited(
    connection: Connection, watch: Watch, seconds: float, work: str
) -> Iterator[None]:
    deadline = Deadline(seconds)
    event.listen(connection, "before_cursor_execute", deadline.restart)
    if connection.dialect.name != "trino":  # whose rows are still to come
        event.listen(connection, "after_cursor_execute", deadline.suspend)
    try:
        with watch(deadline):
            yield
    except SQLAlchemyError:
        if deadline.has_passed:
            raise QueryTimeoutError(f"{work} was stopped after {seconds:g} seconds.") from None
        raise


@contextmanager
def _guarded(connection: Connection) -> Iterator[Watch]:
    """A caller's listener may have begun the transaction, and what it set there must stay."""
    driver: Any = connection.connection.driver_connection
    was_begun = connection.in_transaction()
    match connection.dialect.name:
        case "sqlite":
            if not was_begun:
                connection.begin()  # first, as a listener's BEGIN IMMEDIATE counts as a write
            (was_read_only,) = driver.execute("PRAGMA query_only").fetchone()
            if not was_read_only:
                driver.execute("PRAGMA query_only = ON")
            try:
                yield partial(_watch_sqlite, driver)
            finally:
                if not was_read_only and not connection.invalidated:
                    driver.execute("PRAGMA query_only = OFF")
        case "postgresql":
            with _without_autocommit(connection, driver):
                connection.exec_driver_sql("SET TRANSACTION READ ONLY")
                yield partial(_watch, driver.cancel)
        case "mysql" | "mariadb":
            connection.exec_driver_sql("START TRANSACTION READ ONLY")
            yield partial(_watch, partial(_kill_mysql_query, connection, driver.thread_id()))
        case "duckdb":
            with _without_autocommit(connection, driver):
                if not was_begun:
                    # This stands in for the dialect's own transaction, and ends as that would.
                    connection.exec_driver_sql("ROLLBACK; BEGIN TRANSACTION READ ONLY")
                with without_faulty_optimizer(connection):
                    yield partial(_watch, driver.interrupt)
        case _:
            if not was_begun:
                connection.execution_options(isolation_level="AUTOCOMMIT")
            with _trino_read_only(driver):
                yield _trino_watch(connection)


@contextmanager
def _without_autocommit(connection: Connection, driver: Any) -> Iterator[None]:
    """Under autocommit there is no transaction to make read-only, nor to hold a cursor."""
    if not driver.autocommit:
        yield
        return
    driver.autocommit = False
    try:
        yield
    finally:
        if not connection.invalidated:
            connection.rollback()
            driver.autocommit = True


def _trino_watch(connection: Connection) -> Watch:
    cursors: list[Any] = []
    event.listen(connection, "before_cursor_execute", lambda *now: cursors.append(now[1]))
    return partial(_watch, lambda: cursors[-1].cancel())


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
def _watch_sqlite(driver: Any, deadline: Deadline) -> Iterator[None]:
    # Python handles signals only while it runs, so the handler is also what lets Ctrl-C in.
    driver.set_progress_handler(lambda: deadline.has_passed, _SQLITE_STEPS_BETWEEN_CHECKS)
    try:
        yield
    except Exception as error:
        # sqlite3 swallows what the handler raises, and reports only that it was stopped.
        code = getattr(getattr(error, "orig", None), "sqlite_errorname", None)
        if code == "SQLITE_INTERRUPT" and not deadline.has_passed:
            raise KeyboardInterrupt from None
        raise
    finally:
        with suppress(driver.ProgrammingError):  # SQLAlchemy closes a connection on Ctrl-C
            driver.set_progress_handler(None, 0)


@contextmanager
def _watch(cancel: Callable[[], object], deadline: Deadline) -> Iterator[None]:
    finished = threading.Event()

    def try_to_cancel() -> None:
        with suppress(Exception):  # the query may not have begun, or may just have ended
            cancel()

    def cancel_when_late() -> None:
        while True:
            wait = min(deadline.seconds_left, deadline.seconds, threading.TIMEOUT_MAX)
            if finished.wait(wait if wait > 0 else _SECONDS_BETWEEN_CANCELS):
                return
            if deadline.has_passed:
                try_to_cancel()

    watcher = threading.Thread(target=cancel_when_late, daemon=True)
    watcher.start()
    try:
        yield
    except BaseException as error:
        if _is_ctrl_c(error):
            try_to_cancel()
            raise KeyboardInterrupt from None
        raise
    finally:
        finished.set()
        watcher.join()  # a late cancel must not reach the connection's next query


def _is_ctrl_c(error: BaseException) -> bool:
    """DuckDB wraps it in an error of its own, and from version 2 does not keep the cause."""
    is_wrapped = type(error) is RuntimeError and "Query interrupted" in str(error)
    return is_wrapped or isinstance(error, KeyboardInterrupt)


def _kill_mysql_query(connection: Connection, thread: int) -> None:
    # From a pool of its own: every connection of the engine's may be busy.
    pool = connection.engine.pool.recreate()
    try:
        with closing(pool.connect()) as second:
            second.cursor().execute(f"KILL QUERY {thread:d}")
    finally:
        pool.dispose()
