"""Find the row of column names in a sheet that a person laid out."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from itertools import zip_longest
from statistics import median_high

from nldb.domain.profile.formats import is_placeholder
from nldb.sources.sheet import Row, Sheet, SheetError

_YEAR = re.compile(r"(19|20)\d\d")
_DATE = re.compile(r"\d{1,4}([-/.])\d\d?\1\d{2,4}([T ]\d.*)?")
_NUMBER = re.compile(r"[-+\u2212(]?[$€£¥]? ?-?[.,]?\d[\d.,\s']*([eE][-+]?\d+)?[%€)-]?")


class Look(Enum):
    BLANK = auto()
    TEXT = auto()
    NUMBER = auto()
    YEAR = auto()
    DATE = auto()


FIGURES = (Look.NUMBER, Look.YEAR, Look.DATE)


def look_of(cell: str) -> Look:
    if not (cell := cell.strip()) or is_placeholder(cell):
        return Look.BLANK
    for pattern, look in ((_YEAR, Look.YEAR), (_DATE, Look.DATE), (_NUMBER, Look.NUMBER)):
        if pattern.fullmatch(cell):
            return look
    return Look.TEXT


def column_looks(rows: Sequence[Row]) -> list[Look]:
    """What most cells of each column look like."""
    columns = zip_longest(*rows, fillvalue="")
    tallies = (
        Counter(it for it in map(look_of, cells) if it is not Look.BLANK) for cells in columns
    )
    return [tally.most_common(1)[0][0] if tally else Look.BLANK for tally in tallies]


def filled(row: Row) -> list[int]:
    return [place for place, cell in enumerate(row) if cell and not cell.isspace()]


def find_header(sheet: Sheet, rows: Sequence[Row]) -> int:
    """Among a sheet's first rows, the first that is as full as most, unless that holds data."""
    counts = [
        0 if row and row[0].startswith("# ") and _is_short(row, rows) else len(filled(row))
        for row in rows
    ]
    used = [count for count in counts if count]
    if not used:
        raise SheetError(sheet, "it is empty")
    wide = [count for count in used if count > 1]
    usual = median_high(wide if 3 * len(wide) >= len(used) else used)
    first = next(index for index, count in enumerate(counts) if count >= usual)
    looks = column_looks(rows[first + 1 :])
    figures = [
        (cell, look) for cell, look in zip(rows[first], looks, strict=False) if look in FIGURES
    ]
    is_data = any(look_of(cell) is look for cell, look in figures)
    above = next((index for index in reversed(range(first)) if counts[index]), None)
    if (
        above is not None
        and 2 * counts[above] > usual
        and (is_data or (not figures and above == first - 1))
    ):
        return above  # a header that leaves some columns unnamed
    if is_data:
        raise SheetError(sheet, f"row {first + 1} holds data. Put a row of column names above it")
    return first


def _is_short(row: Row, rows: Sequence[Row]) -> bool:
    """Tells a comment from a header that begins with "# of orders"."""
    return len(row) < max(map(len, rows))
