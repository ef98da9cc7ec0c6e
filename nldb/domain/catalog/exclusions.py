"""Leave out what nobody should be asking about: bookkeeping, secrets, and their copies."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from nldb.domain.catalog.lineage import Source, lineage, mentions
from nldb.domain.catalog.secrets import Suspicion, suspicion_of_name
from nldb.domain.catalog.tables import Catalog, Table

SECRET = "holds a secret"

_FRAMEWORK_TABLE = re.compile(
    r"""django_(migrations|session|content_type|admin_log|site|celery_.*) | authtoken_token
      | auth_(permission|group_permissions|user_user_permissions) | south_migrationhistory
      | alembic_version | ar_internal_metadata | schema_(migrations|version) | active_storage_.*
      | flyway_schema_history | databasechangelog(lock)? | __(efmigrations|migration)history
      | _(prisma|sqlx)_migrations | __(drizzle|diesel_schema)_migrations | knex_migrations(_lock)?
      | sequelizemeta | typeorm_metadata | goose_db_version | doctrine_migration_versions
      | android_metadata | room_master_table | z_(metadata|modelcache|primarykey) | _litestream_.*
      | _cf_kv | spatial_ref_sys | sysdiagrams | pg_stat_statements.*
      | password_reset(s|_tokens) | personal_access_tokens""",
    re.VERBOSE | re.IGNORECASE,
)


def exclude(catalog: Catalog, reveal: Collection[str] = (), hide: Collection[str] = ()) -> Catalog:
    """The catalog without them or what is in `hide`, but for what is in `reveal`.

    Both list tables and `table.column`s. What is in `hide` is not even listed as skipped.
    """
    skipped = dict(catalog.skipped)
    gone: dict[Source, str | None] = {}  # with the reason to give
    for table in catalog.tables:
        is_bookkeeping = table.name not in reveal and _is_bookkeeping(table)
        if is_bookkeeping:
            skipped[table.name] = "a framework's bookkeeping"
        for column in table.columns:
            name, source = f"{table.name}.{column.name}", Source(table.name, column.name)
            if is_bookkeeping or table.name in hide or name in hide:
                gone[source] = None
            elif column.is_secret and name not in reveal:
                gone[source] = SECRET
    _add_copies(catalog.tables, gone, reveal)
    skipped |= {".".join(source): why for source, why in gone.items() if why}
    tables = (
        replace(table, columns=tuple(c for c in table.columns if (table.name, c.name) not in gone))
        for table in catalog.tables
    )
    kept = [table for table in tables if table.columns]
    return replace(catalog, tables=kept, skipped=skipped, revealed=tuple(sorted(reveal)))


def names_secret(name: str) -> bool:
    """By the name alone, for what has no values to go by."""
    return suspicion_of_name(name) in (Suspicion.CERTAIN, Suspicion.UNLESS_PLAIN)


def _is_bookkeeping(table: Table) -> bool:
    names = {column.name.lower() for column in table.columns}
    is_migration_log = table.name.lower() == "migrations" and names & {"batch", "timestamp"}
    return bool(_FRAMEWORK_TABLE.fullmatch(table.stored_name) or is_migration_log)


def _add_copies(
    tables: Sequence[Table], gone: dict[Source, str | None], reveal: Collection[str]
) -> None:
    """Add the columns of views that are made from those gone, through any number of views."""
    views = [table for table in tables if table.is_view or table.definition]
    stored_names = {table.name: table.stored_name for table in tables}
    latest = dict(gone)
    while latest:
        owners = {stored_names[source.table] for source in latest}
        latest = {
            copy: latest[source]
            for view in views
            if view.definition is None or any(mentions(view, owner) for owner in owners)
            for copy, source in _copies(view, tables, latest)
            if copy not in gone and ".".join(copy) not in reveal and view.name not in reveal
        }
        gone |= latest


def _copies(
    view: Table, tables: Sequence[Table], gone: Collection[Source]
) -> Iterator[tuple[Source, Source]]:
    """Where a definition cannot be followed, any column may be a copy. With none, a namesake."""
    origins = lineage(view, tables)
    used = {table.name for table in tables if mentions(view, table.stored_name)}
    # The columns of a table that is gone as a whole have names as common as `id`.
    whole = {t.name for t in tables if all((t.name, c.name) in gone for c in t.columns)}
    named = [source for source in gone if source.table not in whole]
    for column in view.columns:
        if origins is not None:
            sources = [source for source in origins[column.name].sources if source in gone]
        elif view.definition:
            sources = [source for source in gone if source.table in used]
        else:
            sources = [source for source in named if source.column.lower() == column.name.lower()]
        if sources:
            yield Source(view.name, column.name), min(sources)
