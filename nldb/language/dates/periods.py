"""Calendar arithmetic. A date that cannot exist raises one of `IMPOSSIBLE_DATE`."""

from calendar import monthrange
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from nldb.logic.form import Grain

IMPOSSIBLE_DATE = (ValueError, OverflowError)
ONE_DAY = timedelta(days=1)
MONTHS_IN = {Grain.MONTH: 1, Grain.QUARTER: 3, Grain.HALF: 6, Grain.YEAR: 12, Grain.DECADE: 120}
_DAYS_IN = {Grain.DAY: 1, Grain.WEEK: 7}
_LONGEST_WAIT_FOR_LEAP_DAY = 8


class Range(NamedTuple):
    """The days from `start` up to, but not including, `end`."""

    start: date
    end: date
    grain: Grain | None = None  # set when the range is exactly one calendar period
    year_stated: bool = True  # False when the words leave the year open, as "in December" does


class Recurring(NamedTuple):
    """Every period with one of these labels, such as Saturdays and Sundays."""

    grain: Grain
    labels: tuple[str | int, ...]


class Partial(NamedTuple):
    """A day, month, quarter or half as written, which may borrow what it lacks."""

    grain: Grain
    year: int | None
    month: int | None
    day: int = 1

    def in_year(self, year: int) -> Range:
        if self.month is None:
            raise ValueError("a day needs its month")
        return period(date(year, self.month, self.day), self.grain)

    def latest(self, limit: date) -> Range:
        """As written, or with no year the latest such period that has begun by `limit`."""
        if self.year is not None:
            return self.in_year(self.year)
        for year in range(limit.year, limit.year - _LONGEST_WAIT_FOR_LEAP_DAY - 1, -1):
            with suppress(ValueError):
                if (found := self.in_year(year)).start <= limit:
                    return found._replace(year_stated=False)
        raise ValueError("no year has such a day")

    def earliest(self, limit: date) -> Range:
        """As written, or with no year the first such period that holds or follows `limit`."""
        if self.year is not None:
            return self.in_year(self.year)
        found = self.in_year(limit.year)
        return found if found.end > limit else self.in_year(limit.year + 1)


def shift(day: date, grain: Grain, count: int) -> date:
    """The same day `count` periods later, or the month's last day where it has no such day."""
    if grain in _DAYS_IN:
        return day + ONE_DAY * _DAYS_IN[grain] * count
    year, month = divmod(day.year * 12 + day.month - 1 + MONTHS_IN[grain] * count, 12)
    first = date(year, month + 1, 1)
    return first.replace(day=min(day.day, monthrange(year, month + 1)[1]))


def period(day: date, grain: Grain, offset: int = 0) -> Range:
    """The calendar period that holds `day`, or the one `offset` periods later."""
    start = shift(_first_day(day, grain), grain, offset)
    return Range(start, shift(start, grain, 1), grain)


def fiscal_year(name: int, start_month: int) -> Range:
    """The fiscal year that ends in the calendar year `name`."""
    start = date(name - (start_month > 1), start_month, 1)
    return between(start, shift(start, Grain.YEAR, 1))


def between(start: date, end: date, year_stated: bool = True) -> Range:
    """The range between two dates, with its grain if it has one."""
    if end <= start:
        raise ValueError("a range ends after it starts")
    for grain in (*_DAYS_IN, *MONTHS_IN):
        with suppress(*IMPOSSIBLE_DATE):
            if _first_day(start, grain) == start and shift(start, grain, 1) == end:
                return Range(start, end, grain, year_stated)
    return Range(start, end, None, year_stated)


def _first_day(day: date, grain: Grain) -> date:
    if grain in _DAYS_IN:
        return day - ONE_DAY * (day.weekday() % _DAYS_IN[grain])
    months = day.year * 12 + day.month - 1
    year, month = divmod(months - months % MONTHS_IN[grain], 12)
    return date(year, month + 1, 1)
