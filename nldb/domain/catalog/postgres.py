"""What SQLAlchemy does not tell of PostgreSQL's tables: partitions, grants and collations."""

from __future__ import annotations

from dataclasses import replace

from sqlalchemy import Connection

from nldb.domain.catalog.tables import Table

_PARTITIONS = """
    SELECT nspname || '.' || relname FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace
    WHERE relispartition AND relkind IN ('r', 'p', 'f')
    AND has_any_column_privilege(pg_partition_root(pg_class.oid), 'SELECT')"""
_COLUMNS = """
    SELECT nspname || '.' || relname, attname
    FROM pg_attribute JOIN pg_class c ON c.oid = attrelid
    JOIN pg_namespace n ON n.oid = relnamespace
    WHERE c.oid >= 16384 AND relkind IN ('r', 'p', 'f', 'v', 'm') AND attnum > 0
    AND NOT attisdropped AND """
# A table with no grant at all stays whole for now, as views may copy its secrets.
_NOT_GRANTED = f"""{_COLUMNS} has_any_column_privilege(attrelid, 'SELECT')
    AND NOT has_column_privilege(attrelid, attnum, 'SELECT')"""
# Text under such a collation cannot be searched with LIKE.
_NONDETERMINISTIC = (
    _COLUMNS + "attcollation IN (SELECT oid FROM pg_collation WHERE NOT collisdeterministic)"
)


def refined(connection: Connection, tables: list[Table], skipped: dict[str, str]) -> list[Table]:
    """Takes and gives tables under their full names. What is left out goes into `skipped`."""
    partitions, not_granted, nondeterministic = (
        set(map(tuple, connection.exec_driver_sql(query)))
        for query in (_PARTITIONS, _NOT_GRANTED, _NONDETERMINISTIC)
    )
    kept = []
    for table in tables:
        if (table.name,) in partitions:
            skipped[table.name] = "a partition of another table"
            continue
        columns = []
        for column in table.columns:
            if (table.name, column.name) in nondeterministic:
                column = column._replace(conversion='{0} COLLATE "default"')
            if (table.name, column.name) not in not_granted:
                columns.append(column)
        keys = tuple(
            key
            for key in table.foreign_keys
            if not_granted.isdisjoint((table.name, name) for name in key.columns)
            and not_granted.isdisjoint((key.parent, name) for name in key.parent_columns)
        )
        kept.append(replace(table, columns=tuple(columns), foreign_keys=keys))
    return kept
