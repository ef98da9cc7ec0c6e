"""Read a table's rows into profiles, handing on the text worth indexing.

A small table is read whole. A big SQLite table is sampled first, and what the sample suggests
is then checked against every row. A big table of another engine is only sampled.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import sqlalchemy as sa

from nldb.domain.catalog.tables import Column, Declared, Table, quoted
from nldb.domain.model import Clock
from nldb.domain.profile.columns import (
    LONGEST_VALUE,
    Profile,
    allowing_for_unseen,
    merge,
    profile_of,
)
from nldb.domain.profile.verification import checked_profiles, quote, source_of
from nldb.domain.shapes.spelling import Spelling

SAMPLE_ROWS = 20_000
_BATCH = 20_000
_MOST_HASHES = 1_500_000  # bounds the memory spent on finding variant spellings

Keep = Callable[[str, str, Sequence[str]], None]  # takes a table, a column and distinct texts


@dataclass
class Facts:
    """What a table was seen to hold."""

    row_count: int
    profiles: Mapping[str, Profile]
    is_complete: bool = True  # every row was seen
    has_rowid: bool = False


def scan(connection: sa.Connection, table: Table, keep: Keep) -> Facts:
    is_sqlite = connection.dialect.name == "sqlite"
    row_count, tallies = _tally(connection, table, SAMPLE_ROWS + 1)
    profiles = {name: profile_of(counts) for name, counts in tallies.items()}
    for column in table.columns:
        if column.is_zoned:
            profiles[column.name].clock = [Clock.SESSION]
    if row_count > SAMPLE_ROWS and is_sqlite:
        return _scan_big(connection, table, profiles, keep)
    _keep_names(table, profiles, tallies, keep)
    if row_count <= SAMPLE_ROWS:
        return Facts(row_count, profiles, has_rowid=table.has_rowid)
    for column in table.columns:
        profiles[column.name] = _unchecked(profiles[column.name], column)
    return Facts(row_count, profiles, is_complete=False)


def _unchecked(sample: Profile, column: Column) -> Profile:
    """A sample's profile, claiming nothing that another row could prove wrong."""
    modest = replace(sample, formats=[], has_repeats=True, is_sampled=True)
    return allowing_for_unseen(modest, column.nullable)


def _shortened(column: str) -> str:
    """SQL for a SQLite value without the bulk of a BLOB or of long text."""
    name, size = quote(column), LONGEST_VALUE + 1
    return (
        f"CASE typeof({name}) WHEN 'blob' THEN x''"
        f" WHEN 'text' THEN substr({name}, 1, {size}) ELSE {name} END"
    )


def _readable(engine: str, column: Column) -> sa.ColumnElement[Any]:
    value: sa.ColumnElement[Any] = sa.column(quoted(column.name))
    if column.conversion:
        return sa.literal_column(column.conversion.format(Spelling(engine).name(column.name)))
    if column.type is Declared.OTHER:
        return sa.cast(value, sa.String)
    if column.type is Declared.BYTES:
        return sa.case((value.is_not(None), sa.literal_column("''")))
    return value


def _tally(
    connection: sa.Connection, table: Table, limit: int
) -> tuple[int, dict[str, Counter[Any]]]:
    """How many rows were read, and how often each column held each value in them."""
    if connection.dialect.name == "sqlite":
        values = ", ".join(_shortened(column.name) for column in table.columns)
        query = f"SELECT {values} FROM {source_of(table)} LIMIT {limit}"
        result = connection.exec_driver_sql(query)
    else:
        readable = (_readable(connection.dialect.name, column) for column in table.columns)
        select = sa.select(*readable).select_from(table.clause)
        result = connection.execute(select.limit(limit))
    tallies: dict[str, Counter[Any]] = {column.name: Counter() for column in table.columns}
    row_count = 0
    for rows in result.partitions(2_000):
        row_count += len(rows)
        for counts, cells in zip(tallies.values(), zip(*rows, strict=True), strict=True):
            counts.update(cells)
    return row_count, tallies


def _keep_names(
    table: Table, profiles: dict[str, Profile], tallies: dict[str, Counter[Any]], keep: Keep
) -> None:
    for name, counts in tallies.items():
        if profiles[name].has_names:
            keep(table.name, name, _texts(counts))


def _texts(values: Counter[Any]) -> list[str]:
    return [value for value in values if isinstance(value, str) and len(value) <= LONGEST_VALUE]


def _scan_big(
    connection: sa.Connection, table: Table, samples: dict[str, Profile], keep: Keep
) -> Facts:
    row_count = connection.exec_driver_sql(f"SELECT count(*) FROM {source_of(table)}").scalar_one()
    checked = checked_profiles(connection, table, samples, row_count)
    profiles = {}
    for column in table.columns:
        sample = samples[column.name]
        if sample.is_prose or sample.has_bytes:
            checked[column.name] = _unchecked(sample, column)
        profiles[column.name] = checked.get(column.name) or _streamed(
            connection, table, column, sample, row_count, keep
        )
    return Facts(row_count, profiles, has_rowid=table.has_rowid)


def _distinct(
    connection: sa.Connection, table: Table, column: Column, sample: Profile
) -> Iterator[Counter[Any]]:
    # The column's own collation could hide spellings that differ in case.
    values = f"{quote(column.name)} COLLATE BINARY FROM {source_of(table)}"
    # GROUP BY sorts, which is several times as fast as DISTINCT where most values differ.
    is_varied = sample.distinct_count > 0.9 * SAMPLE_ROWS
    query = f"SELECT {values} GROUP BY 1" if is_varied else f"SELECT DISTINCT {values}"
    with connection.exec_driver_sql(query) as result:
        cursor: Any = result.cursor  # millions of rows: skip the wrapping of each
        while rows := cursor.fetchmany(_BATCH):
            yield Counter([b"" if type(value) is bytes else value for (value,) in rows])


def _streamed(
    connection: sa.Connection,
    table: Table,
    column: Column,
    sample: Profile,
    row_count: int,
    keep: Keep,
) -> Profile:
    """The profile of every distinct value."""
    profile = Profile()
    spellings: set[int] = set()
    text_count = 0
    for values in _distinct(connection, table, column, sample):
        profile = merge(profile, profile_of(values))
        texts = _texts(values)
        text_count += len(texts)
        if len(spellings) < _MOST_HASHES:
            spellings.update(map(hash, map(str.casefold, texts)))
        if sample.has_names:
            keep(table.name, column.name, texts)
    if profile.has_names and not sample.has_names:
        for values in _distinct(connection, table, column, sample):
            keep(table.name, column.name, _texts(values))
    return replace(
        profile,
        has_variants=profile.has_variants or len(spellings) < text_count,
        has_repeats=profile.distinct_count < row_count,
        is_ascending=sample.is_ascending,
        mean_length=sample.mean_length or profile.mean_length,
        commonest=merge(sample, profile).commonest,
    )
