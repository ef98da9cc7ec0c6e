"""What a database declares: its tables, columns and keys."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

import sqlalchemy as sa


class Declared(Enum):
    """A column's declared type. In SQLite it is only a hint: the values decide."""

    TEXT = auto()
    NUMBER = auto()
    DATE = auto()
    TIMESTAMP = auto()
    BOOLEAN = auto()
    BYTES = auto()
    OTHER = auto()


class Column(NamedTuple):
    name: str
    type: Declared
    nullable: bool = True
    comment: str | None = None
    is_single: bool = False  # a 4-byte float
    is_secret: bool = False
    is_zoned: bool = False  # an instant, given in the session's time zone
    is_json: bool = False
    conversion: str | None = None  # the SQL to read it by, with {0} for the bare column
    unit: str | None = None  # of what the conversion gives


class ForeignKey(NamedTuple):
    columns: tuple[str, ...]
    parent: str
    parent_columns: tuple[str, ...]  # empty for the parent's primary key


class ViewDefinition(NamedTuple):
    sql: str  # the query, or the statement that made the view
    dialect: str  # as SQLAlchemy names it


@dataclass
class Table:
    name: str  # as `Entity.table`
    columns: tuple[Column, ...]
    primary_key: tuple[str, ...] = ()
    unique_keys: tuple[tuple[str, ...], ...] = ()
    foreign_keys: tuple[ForeignKey, ...] = ()
    indexed: tuple[str, ...] = ()  # the columns that lead an index, in SQLite
    is_view: bool = False
    has_rowid: bool = False
    comment: str | None = None
    schema: str | None = None
    definition: ViewDefinition | None = None  # None also for a view whose user may not see it

    @property
    def stored_name(self) -> str:
        return self.name.removeprefix(f"{self.schema}.") if self.schema else self.name

    @property
    def is_keyed_by_rowid(self) -> bool:
        """Any other primary key of a SQLite table comes with an index."""
        has_index = self.primary_key in self.unique_keys
        return self.has_rowid and len(self.primary_key) == 1 and not has_index

    @property
    def clause(self) -> sa.TableClause:
        return sa.table(quoted(self.stored_name), schema=self.schema)


@dataclass
class Catalog:
    tables: list[Table] = field(default_factory=list)
    skipped: dict[str, str] = field(default_factory=dict)
    revealed: tuple[str, ...] = ()  # tables and `table.column`s to keep whatever they hold


def quoted(name: str) -> str:
    """For SQL that nobody reads. Engines reserve more words than SQLAlchemy knows to quote."""
    return sa.quoted_name(name, quote=True)


def plain_keys(keys: Iterable[Iterable[str | None]]) -> tuple[tuple[str, ...], ...]:
    """The keys that are made of columns alone, and not of expressions."""
    listed = map(tuple, keys)
    return tuple(tuple(filter(None, key)) for key in listed if None not in key)
