"""The catalog of a SQLite database."""

from __future__ import annotations

import sqlite3
from contextlib import nullcontext
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import Any

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from nldb.domain.catalog.tables import (
    Catalog,
    Column,
    Declared,
    ForeignKey,
    Table,
    ViewDefinition,
    plain_keys,
)
from nldb.domain.connection.callers import translated_schemas
from nldb.domain.connection.collations import without_stand_ins
from nldb.domain.connection.engines import cause, own_file

_SQLITE_TYPES = (
    (("BOOL", "BIT"), Declared.BOOLEAN),
    (("DATETIME", "TIMESTAMP"), Declared.TIMESTAMP),
    (("DATE",), Declared.DATE),
    (("CHAR", "CLOB", "TEXT", "STRING"), Declared.TEXT),
    (("BLOB", "BINARY"), Declared.BYTES),
    (("INT", "REAL", "FLOA", "DOUB", "NUM", "DEC", "MONEY"), Declared.NUMBER),
)
_SHADOW_SUFFIXES = frozenset(
    {"config", "content", "data", "docsize", "idx", "segdir", "segments", "stat"}
    | {"node", "parent", "rowid"}
)
_HIDDEN_BY_VIRTUAL_TABLE = 1


def read_by_pragmas(connection: Connection) -> Catalog:
    """Pragmas are ten times as fast as the Inspector, and survive a broken view or key."""
    catalog = Catalog()
    schema = translated_schemas(connection.engine).get(None)
    stored = _listed(connection, schema or "main")
    if schema is None:  # a caller's temporary view may stand in front of a table
        stored |= _listed(connection, "temp")
    listed = stored.values()
    virtual = {name for name, _, sql, _ in listed if sql.startswith("CREATE VIRTUAL")}
    for name, kind, sql, written in listed:
        owner, _, suffix = name.rpartition("_")
        is_shadow = owner in virtual and suffix in _SHADOW_SUFFIXES
        if is_shadow or (name in virtual and _is_search_index(sql, len(listed), len(virtual))):
            catalog.skipped[name] = "part of a search index"
            continue
        try:
            table = _sqlite_table(connection, name, schema)
        except sqlite3.Error as error:
            catalog.skipped[name] = f"cannot be read: {cause(error, connection.engine.url)}"
            continue
        table.is_view = kind == "view"
        table.definition = ViewDefinition(written, "sqlite") if table.is_view else None
        table.has_rowid = not (
            table.is_view
            or schema is not None
            or name in virtual
            or "ROWID" in sql.rpartition(")")[2]
            or any(column.name.lower() == "_rowid_" for column in table.columns)
        )
        catalog.tables.append(table)
    if collated := {name for name, _, sql, _ in listed if "COLLATE" in sql}:
        driver: Any = connection.connection.driver_connection
        with without_stand_ins(driver) if own_file(connection.engine) else nullcontext():
            for table in catalog.tables:
                if table.is_view or table.name in collated:
                    table.columns = tuple(_collated(connection, table, it) for it in table.columns)
    return catalog


def _listed(connection: Connection, schema: str) -> dict[str, Any]:
    master = connection.dialect.identifier_preparer.quote_identifier(schema) + ".sqlite_master"
    rows = connection.exec_driver_sql(
        f"SELECT name, type, upper(sql), sql FROM {master}"
        " WHERE type IN ('table', 'view') AND name NOT LIKE 'sqlite!_%' ESCAPE '!'"
    )
    return {row.name.lower(): row for row in rows}


def _collated(connection: Connection, table: Table, column: Column) -> Column:
    """Read as BINARY if its collation is one that only the file's own program has."""
    quote = connection.dialect.identifier_preparer.quote_identifier
    source = ".".join(map(quote, filter(None, (table.schema, table.name))))
    try:
        connection.exec_driver_sql(
            f"EXPLAIN SELECT {quote(column.name)} < '' FROM {source}"
        ).close()
    except DBAPIError as error:
        if "no such collation" in str(error.orig):
            return column._replace(conversion="{0} COLLATE BINARY")
    return column


def _is_search_index(sql: str, table_count: int, virtual_count: int) -> bool:
    """A full-text table is data in its own right only where the database has nothing else."""
    module = sql.partition("USING")[2].lstrip()
    has_other_tables = table_count > 6 * virtual_count  # each brings five shadow tables
    return module.startswith(("FTS", "RTREE")) and has_other_tables


def _sqlite_table(connection: Connection, name: str, schema: str | None) -> Table:
    driver: Any = connection.connection.driver_connection
    cursor = driver.cursor()  # SQLAlchemy would take longer over each statement than SQLite does
    cursor.row_factory, run = None, cursor.execute
    columns = run(
        'SELECT name, upper(type), "notnull", pk FROM pragma_table_xinfo(?, ?) WHERE hidden != ?',
        (name, schema, _HIDDEN_BY_VIRTUAL_TABLE),
    ).fetchall()
    indexed = run(
        "SELECT list.name, info.name, list.\"unique\", info.seqno = 0 AND info.coll = 'BINARY'"
        " FROM pragma_index_list(:name, :schema) list, pragma_index_xinfo(list.name, :schema) info"
        " WHERE info.key AND NOT list.partial"
        " ORDER BY list.seq DESC, info.seqno",
        {"name": name, "schema": schema},
    ).fetchall()
    references = run(
        'SELECT id, "table", "from", "to" FROM pragma_foreign_key_list(?, ?) ORDER BY id DESC, seq',
        (name, schema),
    ).fetchall()
    foreign_keys = []
    for _, rows in groupby(references, itemgetter(0)):
        _, parents, own, theirs = zip(*rows, strict=True)
        foreign_keys.append(ForeignKey(own, parents[0], tuple(filter(None, theirs))))
    return Table(
        name,
        tuple(Column(row[0], _sqlite_type(row[1]), not row[2]) for row in columns),
        primary_key=tuple(row[0] for row in sorted(columns, key=itemgetter(3)) if row[3]),
        unique_keys=plain_keys(
            [row[1] for row in rows]
            for (_, is_unique), rows in groupby(indexed, itemgetter(0, 2))
            if is_unique
        ),
        indexed=tuple(column for _, column, _, leads in indexed if column and leads),
        foreign_keys=tuple(foreign_keys),
        schema=schema,
    )


@lru_cache(maxsize=1_000)
def _sqlite_type(written: str) -> Declared:
    found = (kind for parts, kind in _SQLITE_TYPES if any(part in written for part in parts))
    return next(found, Declared.OTHER)
