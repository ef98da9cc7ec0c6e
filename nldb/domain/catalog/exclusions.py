"""Leave out what nobody should be asking about: bookkeeping tables and secrets."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import replace

from nldb.domain.catalog.tables import Catalog, Column, Declared
from nldb.domain.text import split_identifier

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
_SECRET = re.compile(
    r"""(.*\ )?(
        (pass\ ?word|passwd|pwd|pass\ ?phrase|pass\ ?code)(\ ?(hash|digest|salt|enc|encrypted))?
      | (pass|pw|pin|token|key|secret)\ ?(hash|digest) | (api|secret|private|access)\ ?key
      | (license|licence|signing|encryption|session|auth|activation)\ key | user\ pass
      | (access|auth|refresh|api)?token
      | secret | credentials | (recovery|backup)\ codes? | security\ (stamp|answer) | cvv | cvc
    )""",
    re.VERBOSE,
)
_ABOUT_A_SECRET = frozenset({"is", "has", "needs", "requires", "must", "per"})


def exclude(catalog: Catalog, reveal: Collection[str] = ()) -> Catalog:
    """The catalog without them, but for the tables and `table.column`s to `reveal`."""
    kept = Catalog(skipped=dict(catalog.skipped))
    for table in catalog.tables:
        names = {column.name.lower() for column in table.columns}
        is_migration_log = table.name.lower() == "migrations" and names & {"batch", "timestamp"}
        if table.name not in reveal and (
            _FRAMEWORK_TABLE.fullmatch(table.stored_name) or is_migration_log
        ):
            kept.skipped[table.name] = "a framework's bookkeeping"
            continue
        columns = []
        for column in table.columns:
            full_name = f"{table.name}.{column.name}"
            if full_name not in reveal and _is_secret(column, names):
                kept.skipped[full_name] = "holds a secret"
            else:
                columns.append(column)
        if columns:
            kept.tables.append(replace(table, columns=tuple(columns)))
    return kept


def _is_secret(column: Column, siblings: set[str]) -> bool:
    words = split_identifier(column.name)
    if column.type in (Declared.BOOLEAN, Declared.DATE, Declared.TIMESTAMP):
        return False
    if words == ("salt",):
        return any("pass" in name or "hash" in name for name in siblings)
    return names_secret(column.name)


def names_secret(name: str) -> bool:
    words = split_identifier(name)
    return _ABOUT_A_SECRET.isdisjoint(words) and bool(_SECRET.fullmatch(" ".join(words)))
