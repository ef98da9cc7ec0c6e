"""Check what a sample of a big SQLite table suggests against every row, inside the engine."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple

import sqlalchemy as sa

from nldb.domain.catalog.tables import Table
from nldb.domain.profile import formats
from nldb.domain.profile.columns import EXACT_FLOATS, Profile, profile_of

_DATE_LENGTH = len("2024-03-15")
_COLUMNS_IN_A_SCAN = 100
_NOT_WHOLE = "{0} != ({0} | 0)"
_FIGURES = "min({0}), max({0}), count(*) - count({0}), max(" + _NOT_WHOLE + ")"

_CLOCKS = (  # the ways of writing a time that put text out of order
    "substr({0}, 11, 1) = 'T'",
    "substr({0}, 11, 1) = ' '",
    "substr({0}, -6) GLOB '[+-]??:??' AND substr({0}, -5) != '00:00'",
)


class Extent(NamedTuple):
    low: Any
    high: Any
    nulls: int
    is_whole: bool = False  # checked only of foreign keys


def quote(name: str) -> str:
    # Backticks, because SQLite reads an unknown name in double quotes as a string.
    return "`" + name.replace("`", "``") + "`"


def source_of(table: Table) -> str:
    return ".".join(map(quote, filter(None, (table.schema, table.stored_name))))


def checked_profiles(
    connection: sa.Connection, table: Table, samples: dict[str, Profile], row_count: int
) -> dict[str, Profile]:
    """Profiles true of all rows, for the columns of numbers and times that need no closer look."""
    samples = {it.name: samples[it.name] for it in table.columns if not it.conversion}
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
    for column, extent in _extents(connection, table, numbers).items():
        sample = numbers[column]
        found[column] = _checked_numbers(connection, table, column, sample, row_count, extent)
    return {column: profile for column, profile in found.items() if profile}


def _extents(
    connection: sa.Connection, table: Table, samples: dict[str, Profile]
) -> dict[str, Extent]:
    """From an index where there is one, and else from the rows outside the range seen so far."""
    indexed = [c for c in samples if c in table.indexed or table.primary_key == (c,)]
    extents = {column: _indexed_extent(connection, table, column) for column in indexed}
    keys = {column.lower() for key in table.foreign_keys for column in key.columns}
    scanned = [column for column in samples if column not in indexed or column.lower() in keys]
    for start in range(0, len(scanned), _COLUMNS_IN_A_SCAN):
        columns = scanned[start : start + _COLUMNS_IN_A_SCAN]
        seen = {
            c: _range_seen(connection, table, c, samples[c]) for c in columns if c not in indexed
        }
        tests = [f"({quote(column)} BETWEEN ? AND ?) IS NOT TRUE" for column in seen]
        tests += [_NOT_WHOLE.format(quote(column)) for column in columns if column.lower() in keys]
        figures = ", ".join(map(_FIGURES.format, map(quote, columns)))
        query = f"SELECT {figures} FROM {source_of(table)} WHERE {' OR '.join(tests)}"
        row = connection.exec_driver_sql(query, tuple(chain(*seen.values()))).one()
        for place, column in enumerate(columns):
            low, high, nulls, any_not_whole = row[4 * place : 4 * place + 4]
            if column in seen:
                if not isinstance(high, str | bytes):
                    ends = [end for end in (low, high, *seen[column]) if end is not None]
                    low, high = min(ends), max(ends)
                extents[column] = Extent(low, high, nulls)
            if column.lower() in keys and not any_not_whole:
                extents[column] = extents[column]._replace(is_whole=True)
    return extents


def _indexed_extent(connection: sa.Connection, table: Table, column: str) -> Extent:
    name, source = quote(column), source_of(table)
    query = (
        f"SELECT (SELECT min({name}) FROM {source}), (SELECT max({name}) FROM {source}),"
        f" (SELECT count(*) FROM {source} WHERE {name} IS NULL)"
    )
    return Extent(*connection.exec_driver_sql(query).one())


def _range_seen(
    connection: sa.Connection, table: Table, column: str, sample: Profile
) -> tuple[float, float]:
    """With the last row too, or nearly all of an ascending column would lie outside it."""
    ends = [end for end in (sample.low, sample.high) if end is not None]
    if not sample.has_fractions:  # SQLite compares integers with integers faster
        ends = [int(end) if abs(end) < EXACT_FLOATS else end for end in ends]
    if sample.is_ascending and table.has_rowid:
        query = f"SELECT {quote(column)} FROM {source_of(table)} ORDER BY _rowid_ DESC LIMIT 1"
        if isinstance(last := connection.exec_driver_sql(query).scalar(), int | float):
            ends.append(last)
    return min(ends), max(ends)


def _checked_numbers(
    connection: sa.Connection,
    table: Table,
    column: str,
    sample: Profile,
    row_count: int,
    extent: Extent,
) -> Profile | None:
    """The sample's profile made true of all rows, if they all hold numbers."""
    low, high, nulls, is_whole = extent
    if not isinstance(high, int | float):  # text sorts after every number
        return None
    if sample.is_listed and (low, high) != (sample.low, sample.high):
        return None
    present, distinct_count = row_count - nulls, sample.distinct_count
    if table.primary_key == (column,):
        distinct_count = present
    elif not sample.has_repeats and not sample.has_fractions:
        query = f"SELECT count(DISTINCT {quote(column)}) FROM {source_of(table)}"
        distinct_count = connection.exec_driver_sql(query).scalar_one()
    return replace(
        sample,
        low=float(low),
        high=float(high),
        has_nulls=nulls > 0,
        is_whole_key=is_whole,
        has_repeats=distinct_count < present,
        distinct_count=distinct_count,
    )


def _checked_dates(
    connection: sa.Connection, table: Table, column: str, sample: Profile, row_count: int
) -> Profile | None:
    """The sample's profile made true of all rows, if SQLite can read them all as dates."""
    name = quote(column)
    examples = ", ".join(f"max(CASE WHEN {test.format(name)} THEN {name} END)" for test in _CLOCKS)
    low, high, present, dated, shortest, longest, *clocks = connection.exec_driver_sql(
        f"SELECT min({name}), max({name}), count({name}), count(julianday({name})),"
        f" min(length({name})), max(length({name})), {examples} FROM {source_of(table)}"
    ).one()
    ends = profile_of(Counter([low, high, *clocks]))
    if dated < present or shortest < _DATE_LENGTH:
        return None
    if not ends.is_date_text or formats.ISO_DATE not in ends.formats:
        return None
    return replace(
        sample,
        low=ends.low,
        high=ends.high,
        has_nulls=present < row_count,
        clock=sorted({*sample.clock, *ends.clock}),
        has_time=longest > _DATE_LENGTH,
        has_repeats=True,
    )
