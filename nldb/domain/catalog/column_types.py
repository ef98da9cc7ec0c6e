"""What a server's column types are to nldb, and the SQL that makes some of them ordinary."""

from __future__ import annotations

from sqlalchemy import types
from sqlalchemy.engine.interfaces import ReflectedColumn

from nldb.domain.catalog.tables import Column, Declared

_KINDS = (
    (types.Boolean, Declared.BOOLEAN),
    (types.DateTime, Declared.TIMESTAMP),
    (types.Date, Declared.DATE),
    (types.String, Declared.TEXT),
    ((types.Integer, types.Numeric, types.Float), Declared.NUMBER),
    ((types.Uuid, types.Time), Declared.OTHER),
)
# By name, since importing them would slow every start.
_MYSQL_KINDS = {"BIT(length=1)": Declared.BOOLEAN, "YEAR()": Declared.NUMBER}
_MYSQL_KINDS["YEAR(display_width=4)"] = Declared.NUMBER  # as MariaDB has it
_AS_NUMBERS = {
    "MONEY": ("CAST({0} AS NUMERIC)", None),
    "INTERVAL": ("extract(epoch FROM {0})", "second"),
}


def column_of(found: ReflectedColumn) -> Column:
    stored: object = found["type"]
    while type(stored).__name__ == "DOMAIN":
        stored = stored.data_type  # type: ignore[attr-defined]
    column = Column(
        found["name"],
        _kind(stored),
        found["nullable"],
        found.get("comment"),
        is_single=isinstance(stored, types.REAL | types.FLOAT),
        is_zoned=_is_zoned(stored),
        is_json=isinstance(stored, types.JSON),
    )
    if (name := type(stored).__name__.upper()) in _AS_NUMBERS:
        conversion, unit = _AS_NUMBERS[name]
        return column._replace(type=Declared.NUMBER, conversion=conversion, unit=unit)
    return column


def _is_zoned(found: object) -> bool:
    is_mysql_timestamp = isinstance(found, types.TIMESTAMP) and "mysql" in type(found).__module__
    return is_mysql_timestamp or (isinstance(found, types.DateTime) and found.timezone)


def _kind(found: object) -> Declared:
    if "mysql" in type(found).__module__ and repr(found) in _MYSQL_KINDS:
        return _MYSQL_KINDS[repr(found)]
    kinds = (kind for classes, kind in _KINDS if isinstance(found, classes))
    return next(kinds, Declared.BYTES)  # arrays, JSON and shapes are as opaque as bytes
