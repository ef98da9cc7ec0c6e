"""One SELECT under construction."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from sqlalchemy import FromClause, Select, literal_column, select, table

from nldb.domain.model import Entity
from nldb.domain.shapes.spelling import Subquery
from nldb.sql.dialects import identifier
from nldb.sql.elements import Expression, Joined, Reference, Template

# Subqueries are built last, once it is known which columns they must give.
Source = Callable[[], FromClause]

_LONGEST_NAME = 56  # bytes; PostgreSQL cuts names at 63


class Names:
    """Hands out names that differ in more than case."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def reserve(self, *names: str) -> None:
        self._taken.update(name.lower() for name in names)

    def take(self, wanted: str) -> str:
        name, number = wanted, 1
        if len(wanted.encode()) > _LONGEST_NAME:
            name = wanted = wanted.encode()[:_LONGEST_NAME].decode(errors="ignore")
        while name.lower() in self._taken:
            number += 1
            name = f"{wanted}_{number}"
        self._taken.add(name.lower())
        return identifier(name)


class Block:
    def __init__(self) -> None:
        self.aliases = Names()
        self.where: list[Expression] = []
        self.group_by: dict[Expression, None] = {}
        self.sorts_to_group = False  # rather than walk an index, which SQLite would prefer
        self.having: list[Expression] = []
        self.reads_rows = True  # false for a group with no keys, until something is summed over it
        self._sources: list[tuple[Source, Expression | None, bool]] = []

    def add(self, source: Source, on: Expression | None = None, outer: bool = False) -> None:
        """Add the first source, or join another."""
        self._sources.append((source, on, outer))

    def select(self, columns: Iterable[tuple[str, Expression]]) -> Select[Any]:
        labelled = [label(name, expression) for name, expression in columns]
        statement = select(*labelled or [literal_column("1").label("one")])
        if not self.reads_rows:
            return statement
        joined = self._sources[0][0]()
        for source, on, outer in self._sources[1:]:
            joined = Joined(joined, source(), on, isouter=outer)
        statement = statement.select_from(joined)
        if self.where:
            statement = statement.where(*self.where)
        if self.group_by:
            keys = [Template("+{0}", key) if self.sorts_to_group else key for key in self.group_by]
            statement = statement.group_by(*keys)
        return statement.having(*self.having) if self.having else statement


def label(name: str, expression: Expression) -> Expression:
    if isinstance(expression, Reference) and expression.name == name:
        return expression
    return expression.label(identifier(name))


def table_source(entity: Entity, alias: str) -> Source:
    if entity.select:
        return lambda: Subquery(entity.select).alias(alias)
    stored = table(identifier(entity.stored_name), schema=entity.schema)
    return lambda: stored if alias == entity.stored_name else stored.alias(alias)
