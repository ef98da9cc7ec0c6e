"""Tell whether a database has changed since it was read.

A file tells by its size and times. A server is asked for checksums of its catalog, and of the
rows that profiles were made from.
"""

from __future__ import annotations

from pathlib import Path
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError

from nldb.domain.catalog.tables import Column, Declared, Table, quoted
from nldb.domain.connection.callers import Twin, translated_schemas
from nldb.domain.connection.engines import own_file, reading
from nldb.domain.connection.files import Fingerprint, fingerprint, wait_until_settled
from nldb.domain.connection.read_only import inspecting, time_limited
from nldb.domain.profile import scan
from nldb.domain.profile.columns import LONGEST_VALUE
from nldb.errors import QueryTimeoutError

# A sample's profile claims nothing of the other rows, so only a wholesale change matters there.
_ROWS_OF_A_SAMPLE = 500
_TABLES_IN_A_QUERY = 50
_VIEW_SECONDS = 0.25  # a slower view is read again only when something else has changed
_WORK = "Looking for changes"

_POSTGRES_CATALOG = """
    WITH own AS (SELECT oid, xmin FROM pg_class WHERE oid >= 16384 AND relpersistence <> 't')
    SELECT current_user, current_setting('search_path'), count(*),
        sum(CAST(CAST(xmin AS text) AS bigint))
    FROM (SELECT xmin FROM own
        UNION ALL SELECT a.xmin FROM pg_attribute a JOIN own ON own.oid = attrelid
        UNION ALL SELECT c.xmin FROM pg_constraint c JOIN own ON own.oid = conrelid
        UNION ALL SELECT r.xmin FROM pg_rewrite r JOIN own ON own.oid = ev_class
        UNION ALL SELECT d.xmin FROM pg_description d JOIN own ON own.oid = objoid
        UNION ALL SELECT xmin FROM pg_namespace WHERE nspname !~ '^pg_'
        UNION ALL SELECT xmin FROM pg_auth_members) versions"""
_MYSQL_CATALOG = " UNION ALL ".join(
    f"SELECT sum(crc32(concat_ws(',', table_name, {fields}))) FROM information_schema.{view}"
    " WHERE table_schema = :schema"
    for view, fields in {
        "columns": "column_name, column_type, is_nullable, column_comment",
        "tables": "table_comment",
        "views": "view_definition",
        "key_column_usage": "column_name, constraint_name, referenced_table_name",
    }.items()
)
_CATALOGS = {
    "postgresql": _POSTGRES_CATALOG,
    "mysql": _MYSQL_CATALOG,
    "mariadb": _MYSQL_CATALOG,
    "duckdb": """
        SELECT sum(hash(schema_name, sql, comment)) FROM duckdb_tables()
        UNION ALL SELECT sum(hash(schema_name, sql, comment)) FROM duckdb_views() WHERE NOT internal
        UNION ALL SELECT sum(hash(column_name, comment)) FROM duckdb_columns() WHERE NOT internal
        UNION ALL SELECT sum(hash(sql)) FROM duckdb_indexes()""",
    "trino": """
        SELECT checksum(ROW(table_name, column_name, data_type)) FROM information_schema.columns
        WHERE table_schema = :schema""",
}


class Checksum(NamedTuple):
    """Of the first rows of a table."""

    table: Table
    limit: int
    figures: tuple[Any, ...]


class ChangeDetector:
    """Made before anything is read, so that a write during the reading counts as a change."""

    def __init__(self, engine: sa.Engine, timeout: float) -> None:
        self._engine, self._timeout = engine, timeout
        self._file = own_file(engine)
        self.checksums: dict[str, Checksum] = {}
        self._files: dict[Path, Fingerprint] = {}
        self._catalog = self._writes = None
        if self._file is not None:
            self._files = {self._file: fingerprint(self._file)}
        else:
            with inspecting(engine, timeout, _WORK) as connection:
                self._files = _attached_files(connection)
                self._catalog, self._writes = _catalog_state(connection), _writes(connection)
        for stamps in self._files.values():
            wait_until_settled(stamps)

    @property
    def only_file(self) -> tuple[Path, Fingerprint] | None:
        """The SQLite file as it was, if what is read can depend on nothing else."""
        if self._engine.name == "sqlite" and len(self._files) == 1 and not self._catalog:
            return next(iter(self._files.items()))
        return None

    def record(self, table: Table) -> Checksum | None:
        """To be called just before a table is read. None for a file, or for a slow view."""
        if self._file is not None or self._engine.name == "sqlite":
            return None
        seconds = min(self._timeout, _VIEW_SECONDS) if table.is_view else self._timeout
        try:
            with time_limited(self._engine, seconds, f"Reading {table.name}") as connection:
                _keep_row_order(connection)
                for limit in (scan.SAMPLE_ROWS + 1, _ROWS_OF_A_SAMPLE):
                    figures = connection.execute(_checksum(self._engine.name, table, limit)).one()
                    if figures[0] <= scan.SAMPLE_ROWS:
                        break
        except QueryTimeoutError:
            if table.is_view:
                return None
            raise
        self.checksums[table.name] = Checksum(table, limit, tuple(figures))
        return self.checksums[table.name]

    def has_changed(self) -> bool:
        if self._file is not None:
            return fingerprint(self._file) != self._files[self._file]
        with reading(self._engine.url):
            try:
                with inspecting(self._engine, self._timeout, _WORK) as connection:
                    return self._differs(connection)
            except DBAPIError:  # reading it all again will say why, or leave the table out
                return True

    def _differs(self, connection: sa.Connection) -> bool:
        writes = _writes(connection)
        if writes is not None and writes == self._writes:
            return False
        if (_attached_files(connection), _catalog_state(connection)) != (
            self._files,
            self._catalog,
        ):
            return True
        _keep_row_order(connection)
        known = list(self.checksums.values())
        for start in range(0, len(known), _TABLES_IN_A_QUERY):
            batch = dict(enumerate(known[start : start + _TABLES_IN_A_QUERY]))
            queries = (
                _checksum(self._engine.name, it.table, it.limit).add_columns(
                    sa.literal_column(str(place))
                )
                for place, it in batch.items()
            )
            rows = connection.execute(sa.union_all(*queries)).all()
            if any(tuple(figures) != batch[place].figures for *figures, place in rows):
                return True
        self._writes = writes
        return False


def _attached_files(connection: sa.Connection) -> dict[Path, Fingerprint]:
    if connection.dialect.name != "sqlite":
        return {}
    listing = "SELECT file FROM pragma_database_list WHERE file != ''"
    return {Path(name): fingerprint(Path(name)) for (name,) in connection.exec_driver_sql(listing)}


def _catalog_state(connection: sa.Connection) -> Any:
    if connection.dialect.name != "sqlite":
        default = connection.dialect.default_schema_name
        schema = translated_schemas(connection.engine).get(None) or default
        query = sa.text(_CATALOGS[connection.dialect.name])
        return connection.execute(query, {"schema": schema}).all()
    # What a caller has set up on the connection, and any database that lives in it.
    run = connection.exec_driver_sql
    state = list(run("SELECT sql FROM sqlite_temp_master"))
    if run("SELECT 1 FROM pragma_database_list WHERE file = '' AND name != 'temp'").first():
        state += run("SELECT *, total_changes() FROM pragma_data_version, pragma_schema_version")
    return state


def _writes(connection: sa.Connection) -> Any:
    """Stays the same until anything is written; None where that is not known.

    What a caller's engine may see can change with no write, by its listeners.
    """
    if connection.dialect.name != "postgresql" or isinstance(connection.engine, Twin):
        return None
    return connection.exec_driver_sql("SELECT CAST(txid_current_snapshot() AS text)").scalar()


def _keep_row_order(connection: sa.Connection) -> None:
    if connection.dialect.name == "postgresql":  # which starts a scan where the last one stopped
        connection.exec_driver_sql("SET LOCAL synchronize_seqscans = off")


def _checksum(engine: str, table: Table, limit: int) -> sa.Select[int, Any]:
    cells = (_cell(column).label(f"c{place}") for place, column in enumerate(table.columns))
    rows = sa.select(*cells).select_from(table.clause).limit(limit).subquery()
    total: sa.ColumnElement[Any]
    match engine:
        case "postgresql":
            total = sa.func.sum(sa.func.hashtext(sa.cast(sa.func.row(*rows.c), sa.Text)))
        case "duckdb":
            total = sa.func.sum(sa.func.hash(*rows.c))
        case "trino":  # whose first rows are not the same ones each time
            is_whole = sa.func.count() < limit
            total = sa.case((is_whole, sa.func.checksum(sa.func.row(*rows.c))))
        case _:
            parts = (sa.func.coalesce(sa.func.crc32(cell), -1) for cell in rows.c)
            total = sa.func.sum(sa.func.crc32(sa.func.concat_ws(",", *parts)))
    return sa.select(sa.func.count(), total).select_from(rows)


def _cell(column: Column) -> sa.ColumnElement[Any]:
    value: sa.ColumnElement[Any] = sa.column(quoted(column.name))
    if column.is_json:
        return sa.cast(value, sa.String)
    if column.type is Declared.BYTES:
        return value.is_(None)
    if column.type is Declared.TEXT:
        return sa.func.substr(sa.cast(value, sa.String), sa.text(f"1, {LONGEST_VALUE + 1}"))
    return sa.cast(value, sa.String) if column.conversion else value
