"""Notice a number or date written a new way in a SQLite table that is too big to read again."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import sqlalchemy as sa

from nldb.domain.catalog.tables import Table, quoted
from nldb.domain.model import Storage
from nldb.domain.profile import formats
from nldb.domain.profile.columns import Profile

_YEAR = "[0-9][0-9][0-9][0-9]"
_SHAPES = {  # as GLOB patterns, around a separator
    Storage.ISO_DATE: "[0-9][0-9][0-9][0-9]-[01][0-9]-[0-3][0-9]*",
    Storage.YEAR_FIRST: _YEAR + "{0}[0-9]*{0}[0-9]*",
    Storage.DAY_FIRST: "[0-9]*{0}[0-9]*{0}" + _YEAR + "*",
    Storage.MONTH_FIRST: "[0-9]*{0}[0-9]*{0}" + _YEAR + "*",
    Storage.DAY_MONTH_NAME: "[0-9]*{0}[A-Za-z]*{0}" + _YEAR,
    Storage.MONTH_NAME_DAY: "[A-Za-z]*{0}[0-9]*{0}" + _YEAR,
}
_EARLIEST_UNIX_TIME = 1e8


def has_changed_format(
    connection: sa.Connection, table: Table, profiles: Mapping[str, Profile]
) -> bool:
    """Costs one scan, however many columns there are."""
    tests = [
        test
        for name, profile in profiles.items()
        if (test := _misfit(sa.column(quoted(name)), profile)) is not None
    ]
    if not tests:
        return False
    found = sa.case(*((test, 1) for test in tests))  # a long OR would be too deep for SQLite
    query = sa.select(sa.literal(1)).select_from(table.clause).where(found == 1)
    return connection.execute(query.limit(1)).first() is not None


def _misfit(value: sa.ColumnElement[Any], profile: Profile) -> sa.ColumnElement[bool] | None:
    is_filled = sa.func.trim(value) != "" if profile.has_blanks else sa.true()
    if profile.is_date_text:
        storage, mark, _ = formats.FORMATS[profile.formats[0]]
        misfit: sa.ColumnElement[bool] = ~value.bool_op("GLOB")(_SHAPES[storage].format(mark))
        if storage is Storage.MONTH_FIRST:
            misfit |= sa.cast(value, sa.Integer) > 12
        elif storage is Storage.DAY_FIRST and len(profile.formats) == 1:
            month = sa.func.substr(value, sa.func.instr(value, mark) + 1)
            misfit |= sa.cast(month, sa.Integer) > 12
        return misfit & is_filled
    if profile.is_number_text:
        has_other_marks = value.bool_op("GLOB")(f"*[^0-9.+{profile.noise}-]*")
        is_placeholder = sa.func.lower(sa.func.trim(value)).in_(sorted(formats.PLACEHOLDERS))
        return has_other_marks & is_filled & ~is_placeholder & (sa.func.typeof(value) == "text")
    if not profile.has_numbers or profile.has_text or profile.low is None or profile.high is None:
        return None
    if profile.low > _EARLIEST_UNIX_TIME:  # seconds may have become milliseconds, or the reverse
        return ~value.between(profile.low / 100, profile.high * 100) & is_filled
    return (value >= "") & is_filled  # text sorts after every number
