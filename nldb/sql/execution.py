"""Running a statement: read-only, within a time limit, and giving plain Python values."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any, NamedTuple

from sqlalchemy import Engine, Executable
from sqlalchemy.exc import SQLAlchemyError

from nldb.errors import DatabaseError, QueryTimeoutError

Row = tuple[Any, ...]


class Result(NamedTuple):
    columns: list[str]
    rows: list[Row]
    truncated: bool


class Stream(NamedTuple):
    columns: list[str]
    rows: Iterator[Row]


class Runner:
    def __init__(self, engine: Engine, timeout: float) -> None:
        self._engine = engine
        self._timeout = timeout

    def run(self, statement: Executable, max_rows: int) -> Result:
        with self.stream(statement) as (columns, rows):
            first = list(islice(rows, max_rows + 1))
        return Result(columns, first[:max_rows], len(first) > max_rows)

    @contextmanager
    def stream(self, statement: Executable) -> Iterator[Stream]:
        deadline = time.monotonic() + self._timeout
        try:
            with self._engine.connect() as connection:
                driver: Any = connection.connection.driver_connection
                driver.set_progress_handler(lambda: time.monotonic() > deadline, 20_000)
                try:
                    with connection.execute(statement) as result:
                        yield Stream(list(result.keys()), map(tuple, result))
                finally:
                    driver.set_progress_handler(None, 0)
        except SQLAlchemyError as error:
            if time.monotonic() > deadline:
                raise QueryTimeoutError(f"The query ran past {self._timeout:g} seconds.") from None
            raise DatabaseError(str(getattr(error, "orig", error)).splitlines()[0]) from None
