"""Column lineage: which stored columns a view's columns are made from, by its definition."""

from __future__ import annotations

import logging
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from nldb.domain.catalog.tables import Table, ViewDefinition

_DIALECTS = {"postgresql": "postgres", "mariadb": "mysql"}  # where sqlglot's name differs

# Or each statement that it cannot parse would be reported on the user's terminal.
logging.getLogger("sqlglot").addHandler(logging.NullHandler())


class Source(NamedTuple):
    table: str  # as `Table.name`; it may be another view
    column: str


class Origin(NamedTuple):
    """Where one column of a view comes from."""

    sources: frozenset[Source]
    is_copy: bool  # its values are those of its sources, neither computed nor aggregated


def mentions(view: Table, name: str) -> bool:
    """Whether a view's definition may use a name. This needs no parser, so ask it first."""
    if view.definition is None:
        return False
    quotes_aside = "[\"'`]+".join(map(re.escape, re.split("[\"'`]+", name)))
    return bool(re.search(rf"(?<!\w){quotes_aside}(?!\w)", view.definition.sql, re.IGNORECASE))


def lineage(view: Table, tables: Iterable[Table]) -> dict[str, Origin] | None:
    """The origin of each of a view's columns. None if its definition cannot be followed.

    `view` and `tables` must have all their columns, as `SELECT *` is matched by position.
    """
    if view.definition is None:
        return None
    used = [table for table in tables if table is not view and mentions(view, table.stored_name)]
    schema = tuple((t.stored_name.lower(), tuple(c.name.lower() for c in t.columns)) for t in used)
    traced = _trace(view.definition, schema)
    if traced is None or len(traced) != len(view.columns):
        return None
    known = {
        Source(table.name, column.name): Source(table.stored_name.lower(), column.name.lower())
        for table in used
        for column in table.columns
    }
    return {
        column.name: Origin(frozenset(s for s, lower in known.items() if lower in found), is_copy)
        for column, (found, is_copy) in zip(view.columns, traced, strict=True)
    }


@lru_cache(maxsize=1_000)
def _trace(
    definition: ViewDefinition, schema: tuple[tuple[str, tuple[str, ...]], ...]
) -> list[Origin] | None:
    """By position, and in lower case. Tables of one name in several schemas count as one."""
    import sqlglot  # takes longer to import than most databases take to open
    from sqlglot import exp
    from sqlglot.lineage import lineage as trace
    from sqlglot.optimizer.qualify import qualify
    from sqlglot.optimizer.scope import build_scope

    dialect = _DIALECTS.get(definition.dialect, definition.dialect)
    columns: dict[str, dict[str, str]] = {}
    for table, names in schema:
        columns.setdefault(table, {}).update(dict.fromkeys(names, "text"))
    try:
        statement = sqlglot.parse_one(definition.sql, dialect=dialect)
        query = statement.expression if isinstance(statement, exp.Create) else statement
        if not isinstance(query, exp.Query):
            return None
        for name in query.find_all(exp.Identifier):
            name.set("this", name.name.lower())
        for qualified in list(query.find_all(exp.Table, exp.Column)):
            qualified.set("db", None)
            qualified.set("catalog", None)
        query = qualify(query, dialect=dialect, schema=dict(columns))
        # A whole row, as in row_to_json(users), names none of the columns that it holds.
        stars = [
            star for star in query.find_all(exp.Star) if not isinstance(star.parent, exp.Count)
        ]
        if stars or query.find(exp.TableColumn):
            return None
        for place, selected in enumerate(list(query.selects)):  # their own names may repeat
            selected.replace(exp.alias_(selected.unalias(), f"output_{place}"))
        scope, origins = build_scope(query), []
        for output in query.named_selects:
            root = trace(output, query, schema=dict(columns), dialect=dialect, scope=scope)
            steps = list(root.walk())
            if any(isinstance(step.expression, exp.Placeholder) for step in steps):
                return None
            sources = frozenset(
                Source(step.expression.name, exp.to_column(step.name, dialect=dialect).name)
                for step in steps
                if isinstance(step.expression, exp.Table)
            )
            plain = (exp.Column, exp.Table, exp.SetOperation)
            is_copy = all(isinstance(step.expression.unalias(), plain) for step in steps)
            origins.append(Origin(sources, is_copy and bool(sources)))
    except (sqlglot.errors.SqlglotError, RecursionError):
        return None
    return origins
