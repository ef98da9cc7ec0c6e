"""The transaction and the time limit under which each table is read."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from typing import Self

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError

from nldb.domain.catalog.tables import Table
from nldb.domain.connection.read_only import Deadline, Watch, read_only, time_limited

VIEW_SECONDS = 10


class SlowViewError(Exception):
    pass


def view_seconds(timeout: float) -> float:
    return float(min(VIEW_SECONDS, timeout))


class TableReader(ExitStack):
    """A server's tables get a transaction each, so that their locks are soon let go.

    A file is held open throughout, as each opening loads the whole schema.
    """

    def __init__(self, engine: Engine, timeout: float) -> None:
        super().__init__()
        self._engine, self._timeout = engine, timeout
        self._shared: tuple[Connection, Watch] | None = None

    def __enter__(self) -> Self:
        if self._engine.name == "sqlite":
            self._shared = self.enter_context(read_only(self._engine))
        elif self._engine.name == "duckdb":
            self.enter_context(self._engine.connect())
        return self

    @contextmanager
    def transaction(self, table: Table) -> Iterator[Connection]:
        if table.is_view:
            with self._for_a_view() as connection:
                yield connection
        elif self._shared:
            yield self._shared[0]
        else:
            with time_limited(self._engine, self._timeout, f"Reading {table.name}") as connection:
                yield connection

    @contextmanager
    def _for_a_view(self) -> Iterator[Connection]:
        """Its first row may take any time."""
        opened = nullcontext(self._shared) if self._shared else read_only(self._engine)
        with opened as (connection, watch):
            deadline = Deadline(view_seconds(self._timeout))
            try:
                with watch(deadline):
                    yield connection
            except (DBAPIError, sqlite3.OperationalError):
                if deadline.has_passed:
                    raise SlowViewError from None
                raise
