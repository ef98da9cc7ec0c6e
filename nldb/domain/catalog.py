"""What a database declares: its tables, columns and keys."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from sqlalchemy import Connection, inspect, types
from sqlalchemy.engine import ObjectKind
from sqlalchemy.exc import DBAPIError

from nldb.domain.source import cause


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


class ForeignKey(NamedTuple):
    columns: tuple[str, ...]
    parent: str
    parent_columns: tuple[str, ...]  # empty for the parent's primary key


@dataclass
class Table:
    name: str
    columns: tuple[Column, ...]
    primary_key: tuple[str, ...] = ()
    unique_keys: tuple[tuple[str, ...], ...] = ()
    foreign_keys: tuple[ForeignKey, ...] = ()
    is_view: bool = False
    has_rowid: bool = False
    comment: str | None = None


@dataclass
class Catalog:
    tables: list[Table] = field(default_factory=list)
    skipped: dict[str, str] = field(default_factory=dict)


def read_catalog(connection: Connection) -> Catalog:
    """Pragmas are ten times as fast as the Inspector, and survive a broken view or key."""
    return _by_pragmas(connection) if connection.dialect.name == "sqlite" else _inspect(connection)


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


def _by_pragmas(connection: Connection) -> Catalog:
    catalog = Catalog()
    listed = connection.exec_driver_sql(
        "SELECT name, type, upper(sql) FROM sqlite_master"
        " WHERE type IN ('table', 'view') AND name NOT LIKE 'sqlite!_%' ESCAPE '!'"
    ).all()
    virtual = {name for name, _, sql in listed if sql.startswith("CREATE VIRTUAL")}
    for name, kind, sql in listed:
        owner, _, suffix = name.rpartition("_")
        is_shadow = owner in virtual and suffix in _SHADOW_SUFFIXES
        if is_shadow or (name in virtual and _is_search_index(sql, len(listed), len(virtual))):
            catalog.skipped[name] = "part of a search index"
            continue
        try:
            table = _sqlite_table(connection, name)
        except DBAPIError as error:
            catalog.skipped[name] = f"cannot be read: {cause(error, connection.engine.url)}"
            continue
        table.is_view = kind == "view"
        table.has_rowid = not (
            table.is_view
            or name in virtual
            or "ROWID" in sql.rpartition(")")[2]
            or any(column.name.lower() == "_rowid_" for column in table.columns)
        )
        catalog.tables.append(table)
    return catalog


def _is_search_index(sql: str, table_count: int, virtual_count: int) -> bool:
    """A full-text table is data in its own right only where the database has nothing else."""
    module = sql.partition("USING")[2].lstrip()
    has_other_tables = table_count > 6 * virtual_count  # each brings five shadow tables
    return module.startswith(("FTS", "RTREE")) and has_other_tables


def _sqlite_table(connection: Connection, name: str) -> Table:
    run = connection.exec_driver_sql
    columns = run(
        'SELECT name, upper(type), "notnull", pk FROM pragma_table_xinfo(?) WHERE hidden != ?',
        (name, _HIDDEN_BY_VIRTUAL_TABLE),
    ).all()
    indexed = run(
        "SELECT list.name, info.name FROM pragma_index_list(?) list,"
        ' pragma_index_info(list.name) info WHERE list."unique" AND NOT list.partial'
        " ORDER BY list.seq DESC, info.seqno",
        (name,),
    ).all()
    references = run(
        'SELECT id, "table", "from", "to" FROM pragma_foreign_key_list(?) ORDER BY id DESC, seq',
        (name,),
    ).all()
    foreign_keys = []
    for _, rows in groupby(references, itemgetter(0)):
        _, parents, own, theirs = zip(*rows, strict=True)
        foreign_keys.append(ForeignKey(own, parents[0], tuple(filter(None, theirs))))
    return Table(
        name,
        tuple(Column(row[0], _sqlite_type(row[1]), not row[2]) for row in columns),
        primary_key=tuple(row[0] for row in sorted(columns, key=itemgetter(3)) if row[3]),
        unique_keys=_plain_keys(
            [row[1] for row in rows] for _, rows in groupby(indexed, itemgetter(0))
        ),
        foreign_keys=tuple(foreign_keys),
    )


def _sqlite_type(written: str) -> Declared:
    found = (kind for parts, kind in _SQLITE_TYPES if any(part in written for part in parts))
    return next(found, Declared.OTHER)


def _plain_keys(keys: Iterable[Iterable[str | None]]) -> tuple[tuple[str, ...], ...]:
    """The keys that are made of columns alone, and not of expressions."""
    listed = map(tuple, keys)
    return tuple(tuple(filter(None, key)) for key in listed if None not in key)


_INSPECTED_TYPES = (
    (types.Boolean, Declared.BOOLEAN),
    (types.DateTime, Declared.TIMESTAMP),
    (types.Date, Declared.DATE),
    (types.String, Declared.TEXT),
    ((types.Integer, types.Numeric, types.Float), Declared.NUMBER),
    ((types.Uuid, types.Time), Declared.OTHER),
)


def _inspected_type(found: object) -> Declared:
    kinds = (kind for classes, kind in _INSPECTED_TYPES if isinstance(found, classes))
    return next(kinds, Declared.BYTES)  # arrays, JSON and shapes are as opaque as bytes


def _inspect(connection: Connection) -> Catalog:
    inspector = inspect(connection)
    views = set(inspector.get_view_names())
    primary_keys = inspector.get_multi_pk_constraint()
    foreign_keys = inspector.get_multi_foreign_keys()
    indexes = inspector.get_multi_indexes()
    comments = inspector.get_multi_table_comment() if connection.dialect.supports_comments else {}
    every_column = inspector.get_multi_columns(kind=ObjectKind.ANY)
    tables = [
        Table(
            key[1],
            tuple(
                Column(c["name"], _inspected_type(c["type"]), c["nullable"], c.get("comment"))
                for c in every_column[key]
            ),
            tuple(primary_keys[key]["constrained_columns"] or ()) if key in primary_keys else (),
            _plain_keys(
                index["column_names"]
                for index in indexes.get(key, ())
                if index["unique"] and not index.get("dialect_options", {}).get("postgresql_where")
            ),
            tuple(
                ForeignKey(
                    tuple(k["constrained_columns"]),
                    k["referred_table"],
                    tuple(k["referred_columns"]),
                )
                for k in foreign_keys.get(key, ())
                if k["referred_schema"] in (None, inspector.default_schema_name)
            ),
            is_view=key[1] in views,
            comment=comments[key]["text"] if key in comments else None,
        )
        for key in sorted(every_column, key=itemgetter(1))
    ]
    unreadable = sorted(views - {table.name for table in tables})
    return Catalog(tables, dict.fromkeys(unreadable, "cannot be read"))
