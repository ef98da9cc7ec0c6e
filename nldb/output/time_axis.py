"""Periods on a time axis, and the gaps between them."""

from __future__ import annotations

import datetime as dt
from collections.abc import Collection
from contextlib import suppress

from nldb.english.literals import MONTHS
from nldb.logic.form import Grain

CYCLES = (Grain.MONTH_OF_YEAR, Grain.QUARTER_OF_YEAR)  # drawn as the periods of one year
_ANY_YEAR = 2000
_DAYS_IN = {Grain.DAY: 1, Grain.WEEK: 7}
_MONTHS_IN = {
    Grain.MONTH: 1,
    Grain.MONTH_OF_YEAR: 1,
    Grain.QUARTER: 3,
    Grain.QUARTER_OF_YEAR: 3,
    Grain.HALF: 6,
    Grain.YEAR: 12,
    Grain.DECADE: 120,
}
GRAINS = (*_DAYS_IN, *_MONTHS_IN)


def start_of(cell: object, grain: Grain) -> dt.date | None:
    """The first day of the period with this label."""
    label = str(cell)
    try:
        if grain is Grain.MONTH_OF_YEAR:
            return dt.date(_ANY_YEAR, MONTHS.index(label) + 1, 1)
        if grain in (Grain.YEAR, Grain.DECADE):
            return dt.date(int(label[:4]), 1, 1)
        if grain in (Grain.QUARTER, Grain.QUARTER_OF_YEAR, Grain.HALF):
            year = _ANY_YEAR if grain in CYCLES else int(label[:4])
            return dt.date(year, (int(label[-1]) - 1) * _MONTHS_IN[grain] + 1, 1)
        return dt.datetime.strptime(f"{label}-01"[:10], "%Y-%m-%d").date()
    except ValueError:
        return None


def label_of(start: dt.date, grain: Grain) -> str:
    quarter = f"Q{(start.month + 2) // 3}"
    return {
        Grain.MONTH: start.isoformat()[:7],
        Grain.MONTH_OF_YEAR: MONTHS[start.month - 1],
        Grain.QUARTER: f"{start.year}-{quarter}",
        Grain.QUARTER_OF_YEAR: quarter,
        Grain.HALF: f"{start.year}-H{(start.month + 5) // 6}",
        Grain.YEAR: str(start.year),
        Grain.DECADE: f"{start.year}s",
    }.get(grain, start.isoformat())


def with_gap_ends(starts: Collection[dt.date], grain: Grain) -> set[dt.date]:
    """These periods, and the first and last of each gap: all that a line needs to keep level."""
    found = set(starts)
    for start in starts:
        for steps in (-1, 1):
            with suppress(ValueError, OverflowError):  # beyond the calendar
                found.add(_shifted(start, grain, steps))
    first, last = min(starts), max(starts)
    return {start for start in found if first <= start <= last}


def _shifted(start: dt.date, grain: Grain, steps: int) -> dt.date:
    if grain in _DAYS_IN:
        return start + dt.timedelta(steps * _DAYS_IN[grain])
    year, month = divmod(start.year * 12 + start.month - 1 + steps * _MONTHS_IN[grain], 12)
    return dt.date(year, month + 1, 1)
