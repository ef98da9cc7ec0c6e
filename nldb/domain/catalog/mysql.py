"""Tables that MySQL will not describe: SQLAlchemy needs more of a grant than reading does."""

from __future__ import annotations

from typing import Any

from sqlalchemy import Connection, Inspector, text, types
from sqlalchemy.engine.interfaces import ReflectedColumn
from sqlalchemy.exc import DBAPIError, UnreflectableTableError

_COLUMNS = """
    SELECT column_name, data_type, column_type, is_nullable, column_comment
    FROM information_schema.columns
    WHERE table_schema = :schema AND table_name = :name AND find_in_set('select', privileges)
    ORDER BY ordinal_position"""


def withheld_columns(
    connection: Connection, inspector: Inspector, schema: str | None, names: list[str]
) -> dict[str, list[ReflectedColumn]]:
    """The columns that may be read, of each table or view whose definition may not."""
    withheld: dict[str, list[ReflectedColumn]] = {}
    for name in names:
        try:
            inspector.get_columns(name, schema)  # which the inspector remembers
        except UnreflectableTableError:  # a view of what is gone
            withheld[name] = []
        except DBAPIError as error:
            if error.connection_invalidated:
                raise
            rows = connection.execute(text(_COLUMNS), {"schema": schema, "name": name})
            withheld[name] = [_column(connection.dialect, *row) for row in rows]
    return withheld


def _column(
    dialect: Any, name: str, family: str, written: str, nullable: str, comment: str
) -> ReflectedColumn:
    make = dialect.ischema_names.get(family, types.NullType)
    return ReflectedColumn(
        name=name,
        type=make(1) if written == "bit(1)" else make(),
        nullable=nullable == "YES",
        default=None,
        comment=comment or None,
    )
