"""What a domain file changes before any row is read: what is hidden, and the missing links."""

from __future__ import annotations

from dataclasses import replace

from nldb.domain.catalog.exclusions import exclude
from nldb.domain.catalog.tables import Catalog, ForeignKey, Table
from nldb.teaching.file import DomainFile, listed
from nldb.teaching.hiding import matching, not_kept
from nldb.teaching.naming import look_up
from nldb.teaching.yamlfile import Node

LINK_SETTINGS = ("to", "role", "synonyms", "preferred", "ignore")


def shaped(catalog: Catalog, file: DomainFile) -> Catalog:
    """Hidden things leave the catalog here, so they are never read, indexed or cached."""
    hidden, revealed = matching(file.hidden, catalog), matching(file.names("reveal"), catalog)
    dropped = {name for names in file.keep_lists for name in not_kept(names, catalog)}
    # Unlike what is hidden, what is merely not kept may still show through a view that is.
    catalog = _without(exclude(catalog, revealed, hidden), dropped)
    gone = {name.casefold() for name in hidden | dropped}
    catalog.tables = [_without_keys(table, gone) for table in catalog.tables]
    for key, settings in file.entries("links"):
        if target := link_settings(settings).get("to"):
            _add_link(catalog, key, target)
    return catalog


def link_settings(settings: Node) -> dict[str, Node]:
    """Text alone is where the link leads."""
    return settings.fields(LINK_SETTINGS) if settings.kind == "mapping" else {"to": settings}


def _columns(catalog: Catalog) -> dict[str, tuple[Table, str]]:
    return {f"{t.name}.{c.name}": (t, c.name) for t in catalog.tables for c in t.columns}


def _without(catalog: Catalog, names: set[str]) -> Catalog:
    tables = (
        replace(t, columns=tuple(c for c in t.columns if f"{t.name}.{c.name}" not in names))
        for t in catalog.tables
        if t.name not in names
    )
    skipped = {
        name: why
        for name, why in catalog.skipped.items()
        if names.isdisjoint((name, name.rpartition(".")[0]))
    }
    return replace(catalog, tables=[table for table in tables if table.columns], skipped=skipped)


def _without_keys(table: Table, hidden: set[str]) -> Table:
    def are_kept(owner: str, *columns: str) -> bool:
        names = (owner, *(f"{owner}.{column}" for column in columns))
        return hidden.isdisjoint(name.casefold() for name in names)

    return replace(
        table,
        foreign_keys=tuple(
            key
            for key in table.foreign_keys
            if are_kept(table.name, *key.columns) and are_kept(key.parent, *key.parent_columns)
        ),
    )


def _add_link(catalog: Catalog, source: Node, target: Node) -> None:
    child, own = _key(catalog, source)
    parent, theirs = _key(catalog, target)
    if len(own) != len(theirs):
        raise target.mistake(f"the link has {len(own)} column(s) here and {len(theirs)} there.")
    if child is parent and own == theirs:
        raise target.mistake("a column cannot link to itself.")
    others = (key for key in child.foreign_keys if key.columns != own)
    child.foreign_keys = (*others, ForeignKey(own, parent.name, theirs))


def _key(catalog: Catalog, names: Node) -> tuple[Table, tuple[str, ...]]:
    found = [look_up(name, _columns(catalog), "column") for name in listed(names)]
    if len({table.name for table, _ in found}) != 1:
        raise names.mistake("each end of a link is one or more columns of one table.")
    return found[0][0], tuple(column for _, column in found)
