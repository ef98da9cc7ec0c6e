"""The catalog of any other engine, over every schema that the connection stands for."""

from __future__ import annotations

import warnings
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from operator import itemgetter
from typing import Any

from sqlalchemy import Connection, Inspector, inspect, text
from sqlalchemy.engine import ObjectKind
from sqlalchemy.exc import SAWarning

from nldb.domain.catalog import mysql, postgres
from nldb.domain.catalog.column_types import column_of
from nldb.domain.catalog.tables import (
    Catalog,
    ForeignKey,
    Table,
    ViewDefinition,
    plain_keys,
)
from nldb.domain.connection.callers import translated_schemas
from nldb.domain.connection.engines import display_name
from nldb.errors import DatabaseError

# On the other engines, the URL names the one schema to read.
_SCHEMAS = {
    "postgresql": """
        SELECT nspname FROM pg_namespace, pg_settings
        WHERE name = 'search_path' AND has_schema_privilege(oid, 'USAGE') AND (
            nspname = ANY (current_schemas(false))
            OR source = 'default' AND nspname !~ '^(pg_|_|information_schema$)')""",
    "duckdb": """
        SELECT schema_name FROM duckdb_schemas() WHERE database_name = current_database()
        AND schema_name NOT IN ('information_schema', 'pg_catalog')""",
}
_STANDARD_VIEWS = """
    SELECT table_name, view_definition FROM information_schema.views WHERE table_schema = :schema"""
_VIEWS = {
    # The standard list has only the user's own views, and no materialized ones.
    "postgresql": """
        SELECT relname, pg_get_viewdef(pg_class.oid)
        FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
        WHERE relkind IN ('v', 'm') AND nspname = :schema""",
    "duckdb": f"{_STANDARD_VIEWS} AND table_catalog = current_database()",
}


def read_by_inspector(connection: Connection) -> Catalog:
    inspector, catalog = inspect(connection), Catalog()
    implicit, translated = inspector.default_schema_name, translated_schemas(connection.engine)
    default = translated.get(None) or implicit
    if default is None and connection.dialect.name not in _SCHEMAS:
        raise DatabaseError(f"{display_name(connection.engine.url)} does not name a schema.")
    listing = _SCHEMAS.get(connection.dialect.name)
    schemas = sorted(connection.scalars(text(listing))) if listing else [default]
    if translated:  # the schemas that it leads away from may be other tenants'
        schemas = list(dict.fromkeys([default, *(it or implicit for it in translated.values())]))
    with warnings.catch_warnings(action="ignore", category=SAWarning):  # of types it does not know
        tables = [table for schema in schemas for table in _tables(connection, inspector, schema)]
    if connection.dialect.name == "postgresql":
        tables = postgres.refined(connection, tables, catalog.skipped)
    uses = Counter(table.stored_name.lower() for table in tables)
    names = {
        table.name: table.stored_name
        for table in tables
        if table.schema == default or uses[table.stored_name.lower()] == 1
    }
    for table in tables:
        name = names.get(table.name, table.name)
        keys = [k._replace(parent=names.get(k.parent, k.parent)) for k in table.foreign_keys]
        schema = None if table.schema == implicit else table.schema
        if table.columns:
            catalog.tables.append(replace(table, name=name, schema=schema, foreign_keys=(*keys,)))
        else:
            catalog.skipped[name] = "cannot be read"
    return catalog


def _tables(connection: Connection, inspector: Inspector, schema: str | None) -> Iterator[Table]:
    """Each under its full name."""
    views = set(inspector.get_view_names(schema))
    definitions = _definitions(connection, schema)
    withheld = {}
    only: dict[str, Any] = {}
    if inspector.dialect.name in ("mysql", "mariadb"):
        names = [*inspector.get_table_names(schema), *views]
        withheld = mysql.withheld_columns(connection, inspector, schema, names)
        # An empty list would stand for all.
        only = {"filter_names": [name for name in names if name not in withheld] or [""]}
    primary_keys = inspector.get_multi_pk_constraint(schema, **only)
    foreign_keys = inspector.get_multi_foreign_keys(
        schema, postgresql_ignore_search_path=True, **only
    )
    # Trino has no indexes, and its dialect would look for partitions in every table.
    is_trino = inspector.dialect.name == "trino"
    indexes = {} if is_trino else inspector.get_multi_indexes(schema, **only)
    has_comments = inspector.dialect.supports_comments
    comments = inspector.get_multi_table_comment(schema, **only) if has_comments else {}
    columns = inspector.get_multi_columns(schema, kind=ObjectKind.ANY, **only)
    columns |= {(schema, name): found for name, found in withheld.items()}
    for key in sorted({*columns, *((schema, view) for view in views)}, key=itemgetter(1)):
        yield Table(
            f"{schema}.{key[1]}",
            tuple(map(column_of, columns.get(key, ()))),
            tuple(primary_keys[key]["constrained_columns"] or ()) if key in primary_keys else (),
            plain_keys(
                index["column_names"]
                for index in indexes.get(key, ())
                if index["unique"] and not index.get("dialect_options", {}).get("postgresql_where")
            ),
            tuple(
                ForeignKey(
                    tuple(k["constrained_columns"]),
                    f"{k['referred_schema'] or schema}.{k['referred_table']}",
                    tuple(k["referred_columns"]),
                )
                for k in foreign_keys.get(key, ())
            ),
            is_view=key[1] in views,
            comment=comments[key]["text"] if key in comments else None,
            schema=schema,
            definition=definitions.get(key[1]),
        )


def _definitions(connection: Connection, schema: str | None) -> dict[str, ViewDefinition]:
    dialect = connection.dialect.name
    listed = connection.execute(text(_VIEWS.get(dialect, _STANDARD_VIEWS)), {"schema": schema})
    return {name: ViewDefinition(sql, dialect) for name, sql in listed if sql}
