"""Whether the rows of an answer are those of a gold query."""

from __future__ import annotations

import datetime as dt
import itertools
import re
import sqlite3
import time
from collections import Counter
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any

EXTRA_COLUMNS = 3
SECONDS_PER_TURN = 10
MAX_ROWS = 50_000

Row = tuple[Any, ...]
Json = dict[str, Any]

NUMBER = re.compile(r"-?(0|0?[1-9]|[1-9]\d*)(\.\d+)?")
TIMESTAMP = re.compile(r"(\d{4}-\d\d-\d\d)[ t](\d\d:\d\d:\d\d)(\.0+)?z?")
ASKS_DISTINCT = re.compile(r"\b(distinct|different|unique)\b", re.IGNORECASE)


def canonical(value: Any) -> Any:
    """One spelling for values that a reader would call equal."""
    if isinstance(value, dt.date):
        value = value.isoformat()
    if isinstance(value, str):
        value = value.strip().casefold()
        if stamp := TIMESTAMP.fullmatch(value):
            return stamp[1] if stamp[2] == "00:00:00" else f"{stamp[1]} {stamp[2]}"
        if not NUMBER.fullmatch(value):
            return value or None
        value = float(value)
    if isinstance(value, int | float | Decimal):
        return round(float(value) + 1e-7, 2)
    return value


def canonical_rows(rows: Any) -> list[Row]:
    return [tuple(map(canonical, row)) for row in rows]


def run_sql(db: sqlite3.Connection, sql: str) -> list[Row]:
    deadline = time.monotonic() + SECONDS_PER_TURN
    db.set_progress_handler(lambda: time.monotonic() > deadline, 100_000)
    return canonical_rows(db.execute(sql).fetchmany(MAX_ROWS))


@dataclass
class Expected:
    """What one gold query allows an answer to be."""

    rows: list[Row]
    required: set[Row]
    allowed: set[Row]
    rank: dict[Row, int]  # place in the order asked for; equal for ties
    grouped: bool

    @classmethod
    def of(cls, db: sqlite3.Connection, gold: Json) -> Expected:
        rows = run_sql(db, gold["sql"])
        grouped = gold.get("grouped", False)
        if "sort_keys" not in gold:
            return cls(rows, set(rows), set(rows), {}, grouped)
        width, cut = len(rows[0]), gold.get("limit") is not None
        keyed = run_sql(db, gold["sort_keys"])
        required: set[Row] = set()
        allowed: set[Row] = set()
        rank: dict[Row, int] = {}
        ties = itertools.groupby(keyed, key=lambda row: row[width:])
        seen = 0
        for place, (key, group) in enumerate(ties):
            tied = [row[:width] for row in group]
            allowed.update(tied)
            for row in tied:
                if None not in key:
                    rank.setdefault(row, place)
            seen = len(allowed) if gold.get("distinct") else seen + len(tied)
            if not cut or seen <= len(rows):
                required.update(tied)
            if cut and seen >= len(rows):
                break
        return cls(rows, required, allowed, rank, grouped)

    def accepts(self, answer: list[Row], *, strict: bool, distinct: bool) -> bool:
        if not answer:
            return False
        width, spare = len(self.rows[0]), 0 if strict else EXTRA_COLUMNS
        if not width <= len(answer[0]) <= width + spare:
            return False
        columns = [set(column) for column in zip(*answer, strict=True)]
        choices = [
            [
                i
                for i, values in enumerate(columns)
                if values >= {row[j] for row in self.required}
                and values & {row[j] for row in self.allowed}
            ]
            for j in range(width)
        ]
        for picked in itertools.islice(itertools.product(*choices), 2_000):
            if len(set(picked)) == width:
                rows = [tuple(row[i] for i in picked) for row in answer]
                if self._matches(rows, strict=strict, distinct=distinct):
                    return True
        return False

    def _matches(self, rows: list[Row], *, strict: bool, distinct: bool) -> bool:
        if self.grouped and not strict:
            rows = [r for r in rows if r in self.allowed or not (0 in r or None in r)]
        unique = list(dict.fromkeys(rows))
        if not self.required <= set(unique) <= self.allowed:
            return False
        if len(unique) < len(set(self.rows)):
            return False
        if distinct and len(rows) > len(unique) and len(self.rows) == len(set(self.rows)):
            return False
        if strict and len(rows) != len(self.rows):
            return False
        if strict and self.required == self.allowed and Counter(rows) != Counter(self.rows):
            return False
        places = [self.rank[row] for row in unique if row in self.rank]
        return places == sorted(places)


class RowJudge:
    """Judges the answers to one question."""

    def __init__(self, db: sqlite3.Connection, turn: Json) -> None:
        self.db = db
        self.expected = [Expected.of(db, gold) for gold in turn["gold"]]
        self.distinct = bool(ASKS_DISTINCT.search(turn["ask"]))

    def rows_right(self, rows: list[Row], *, strict: bool = False) -> bool:
        return any(e.accepts(rows, strict=strict, distinct=self.distinct) for e in self.expected)

    def sql_right(self, sql: str, *, strict: bool = False) -> bool:
        try:
            return self.rows_right(run_sql(self.db, sql), strict=strict)
        except sqlite3.Error:
            return False


def names_in(sql: str) -> set[str]:
    """The words and quoted names of a query, in lower case."""
    pairs = re.findall(r"""'[^']*'|"([^"]*)"|(\w+)""", sql.lower())
    return {quoted or bare for quoted, bare in pairs} - {""}


def open_database(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)
