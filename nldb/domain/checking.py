"""Check what a sample of a big SQLite table suggests against every row, inside the engine."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import sqlalchemy as sa

from nldb.domain import formats
from nldb.domain.catalog import Table
from nldb.domain.profile import Profile, profile_of

_DATE_LENGTH = len("2024-03-15")
_COLUMNS_IN_A_SCAN = 100

Extent = tuple[Any, Any, int]  # least and greatest value, and the count of NULLs


def quote(name: str) -> str:
    # Backticks, because SQLite reads an unknown name in double quotes as a string.
    return "`" + name.replace("`", "``") + "`"


def checked_profiles(
    connection: sa.Connection, table: Table, samples: dict[str, Profile], row_count: int
) -> dict[str, Profile]:
    """Profiles true of all rows, for the columns of numbers and times that need no closer look."""
    found = {
        column: _checked_dates(connection, table, column, sample, row_count)
        for column, sample in samples.items()
        if sample.is_date_text and sample.has_time and formats.ISO_DATE in sample.formats
    }
    numbers = {
        column: sample
        for column, sample in samples.items()
        if sample.low is not None and not (sample.has_text or sample.has_bytes)
        if sample.distinct_count > 2  # a flag's values must be known exactly
    }
    for column, extent in _extents(connection, table, numbers):
        sample = numbers[column]
        found[column] = _checked_numbers(connection, table, column, sample, row_count, extent)
    return {column: profile for column, profile in found.items() if profile}


def _extents(
    connection: sa.Connection, table: Table, samples: dict[str, Profile]
) -> Iterator[tuple[str, Extent]]:
    """From an index where there is one, and else from the rows outside the sample's range."""
    source, run = quote(table.name), connection.exec_driver_sql
    scanned = []
    for column in samples:
        if column not in table.indexed and table.primary_key != (column,):
            scanned.append(column)
            continue
        name = quote(column)
        low, high, nulls = run(
            f"SELECT (SELECT min({name}) FROM {source}), (SELECT max({name}) FROM {source}),"
            f" (SELECT count(*) FROM {source} WHERE {name} IS NULL)"
        ).one()
        yield column, (low, high, nulls)
    for start in range(0, len(scanned), _COLUMNS_IN_A_SCAN):
        columns = scanned[start : start + _COLUMNS_IN_A_SCAN]
        names = list(map(quote, columns))
        figures = ", ".join(f"min({n}), max({n}), count(*) - count({n})" for n in names)
        outside = " OR ".join(f"({n} BETWEEN ? AND ?) IS NOT TRUE" for n in names)
        ends = tuple(end for c in columns for end in (samples[c].low, samples[c].high))
        row = run(f"SELECT {figures} FROM {source} WHERE {outside}", ends).one()
        for column, low, high, nulls in zip(columns, row[::3], row[1::3], row[2::3], strict=True):
            seen = [
                v for v in (low, high, samples[column].low, samples[column].high) if v is not None
            ]
            is_text = isinstance(high, str | bytes)
            yield column, (low, high, nulls) if is_text else (min(seen), max(seen), nulls)


def _checked_numbers(
    connection: sa.Connection,
    table: Table,
    column: str,
    sample: Profile,
    row_count: int,
    extent: Extent,
) -> Profile | None:
    """The sample's profile made true of all rows, if they all hold numbers."""
    low, high, nulls = extent
    if not isinstance(high, int | float):  # text sorts after every number
        return None
    if sample.is_listed and (low, high) != (sample.low, sample.high):
        return None
    present, distinct_count = row_count - nulls, sample.distinct_count
    if table.primary_key == (column,):
        distinct_count = present
    elif not sample.has_repeats and not sample.has_fractions:
        query = f"SELECT count(DISTINCT {quote(column)}) FROM {quote(table.name)}"
        distinct_count = connection.exec_driver_sql(query).scalar_one()
    return replace(
        sample,
        low=float(low),
        high=float(high),
        has_nulls=nulls > 0,
        has_repeats=distinct_count < present,
        distinct_count=distinct_count,
    )


def _checked_dates(
    connection: sa.Connection, table: Table, column: str, sample: Profile, row_count: int
) -> Profile | None:
    """The sample's profile made true of all rows, if SQLite can read them all as dates."""
    name = quote(column)
    low, high, present, dated, shortest, longest = connection.exec_driver_sql(
        f"SELECT min({name}), max({name}), count({name}), count(julianday({name})),"
        f" min(length({name})), max(length({name})) FROM {quote(table.name)}"
    ).one()
    ends = profile_of(Counter([low, high]))
    if dated < present or shortest < _DATE_LENGTH:
        return None
    if not ends.is_date_text or formats.ISO_DATE not in ends.formats:
        return None
    return replace(
        sample,
        low=ends.low,
        high=ends.high,
        has_nulls=present < row_count,
        has_time=longest > _DATE_LENGTH,
        has_repeats=True,
    )
