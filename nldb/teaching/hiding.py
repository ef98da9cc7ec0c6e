"""Which tables and columns a domain file's names and patterns stand for."""

from __future__ import annotations

from collections.abc import Iterable

from nldb.domain.catalog.tables import Catalog
from nldb.sources.hiding import name_pattern
from nldb.teaching.naming import find, look_up
from nldb.teaching.yamlfile import Node


def matching(names: Iterable[Node], catalog: Catalog) -> set[str]:
    """`*` stands for any text. A pattern is for columns too only if it has a dot."""
    tables = {table.name: table.name for table in catalog.tables}
    columns = [f"{table.name}.{c.name}" for table in catalog.tables for c in table.columns]
    every = tables | {name: name for name in columns}
    found = set()
    for name in names:
        text = name.text()
        if "*" not in text or find(text, every) is not None:
            found.add(look_up(name, every, "table or column"))
            continue
        pattern = name_pattern(text)
        if not (fitting := set(filter(pattern.fullmatch, every if "." in text else tables))):
            sort = "table or column" if "." in text else "table"
            raise name.mistake(f"no {sort} fits the pattern '{text}'.")
        found |= fitting
    return found


def not_kept(names: list[Node], catalog: Catalog) -> set[str]:
    """All but the tables that are listed, and the listed columns of any others."""
    kept, dropped = matching(names, catalog), set()
    for table in (table for table in catalog.tables if table.name not in kept):
        columns = {f"{table.name}.{column.name}" for column in table.columns}
        dropped |= columns - kept if columns & kept else {table.name}
    return dropped
