"""Running a statement: read-only, within a time limit, and giving plain Python values."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from decimal import Decimal
from itertools import chain, repeat
from typing import Any, NamedTuple
from uuid import UUID

from sqlalchemy import Connection, Engine, Select
from sqlalchemy.exc import SQLAlchemyError

from nldb.domain.connection.engines import cause, reading
from nldb.domain.connection.read_only import Deadline, Watch, read_only
from nldb.errors import DatabaseError, QueryTimeoutError
from nldb.sql.errors import TooComplexError

Row = tuple[Any, ...]

_BATCH = 2_000
_PAST_LIMITS = re.compile(
    "parser stack overflow|expression tree is too large|tables in a join|level of nesting"
    "|stack depth limit|max expression depth",
    re.IGNORECASE,
)


class Result(NamedTuple):
    columns: list[str]
    rows: list[Row]
    truncated: bool


class Stream(NamedTuple):
    columns: list[str]
    rows: Iterator[Row]


class Runner:
    """Each call takes a connection of its own, so threads can share a runner."""

    def __init__(self, engine: Engine, timeout: float) -> None:
        self._engine = engine
        self._timeout = timeout
        self._is_sqlite = engine.dialect.name == "sqlite"

    def run(self, statement: Select[Any], max_rows: int) -> Result:
        # SQLite makes rows as they are fetched. The other drivers fetch them all at once.
        if not self._is_sqlite and statement.compare(statement.limit(None)):
            statement = statement.limit(max_rows + 1)
        with (
            self._connect() as (connection, watch),
            self._waiting(watch),
            connection.execute(statement) as result,
        ):
            columns = list(result.keys())
            rows = self._plain(result.fetchmany(max_rows + 1), statement)
        return Result(columns, rows[:max_rows], len(rows) > max_rows)

    @contextmanager
    def stream(self, statement: Select[Any]) -> Iterator[Stream]:
        """Every row. The time limit is on each wait for rows, so a slow reader is not cut off."""
        with self._connect() as (connection, watch):
            with self._waiting(watch):
                result = connection.execute(statement, execution_options={"stream_results": True})

            def rows() -> Iterator[Row]:
                while True:
                    with self._waiting(watch):
                        batch = result.fetchmany(_BATCH)
                    if not batch:
                        return
                    yield from self._plain(batch, statement)

            with result:
                yield Stream(list(result.keys()), rows())

    @contextmanager
    def _connect(self) -> Iterator[tuple[Connection, Watch]]:
        with ExitStack() as stack:
            with reading(self._engine.url):
                opened = stack.enter_context(read_only(self._engine))
            yield opened

    @contextmanager
    def _waiting(self, watch: Watch) -> Iterator[None]:
        deadline = Deadline(self._timeout)
        try:
            with watch(deadline):
                yield
        except SQLAlchemyError as error:
            # Not chained: the driver's own exception may quote the password.
            if deadline.has_passed:
                message = f"The query was stopped after {self._timeout:g} seconds."
                raise QueryTimeoutError(message) from None
            why = cause(error, self._engine.url)
            failure = TooComplexError if _PAST_LIMITS.search(why) else DatabaseError
            raise failure(f"The query failed: {why}.") from None

    def _plain(self, rows: Sequence[Sequence[Any]], statement: Select[Any]) -> list[Row]:
        if self._is_sqlite:
            return list(map(tuple, rows))
        exact = statement.get_execution_options().get("exact_columns", ())
        return [tuple(map(_plain_value, row, chain(exact, repeat(False)))) for row in rows]


def _plain_value(value: object, is_exact: bool) -> object:
    """A decimal stays one only where a float would lose digits that count."""
    match value:
        case Decimal() if value.as_tuple().exponent == 0:
            return int(value)
        case Decimal():
            is_lossy = value.is_finite() and Decimal(repr(float(value))) != value
            return value if is_exact and is_lossy else float(value)
        case UUID():
            return str(value)
        case memoryview():
            return bytes(value)
    return value
