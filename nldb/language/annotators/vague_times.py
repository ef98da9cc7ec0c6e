"""Times whose ends the words leave open: "soon", "last summer". They are offered, not answered."""

from __future__ import annotations

import datetime as dt
import math
from collections.abc import Iterator

from nldb.language.dates import Range, Recurring
from nldb.language.dates.periods import ONE_DAY, between, shift
from nldb.language.dates.phrase import MONTH_NAMES
from nldb.language.marks import MARKED, Marks
from nldb.language.meanings import Features, Quantity, When
from nldb.language.senses import Sense
from nldb.logic.form import Grain
from nldb.words.units import Unit

_A_WHILE = dt.timedelta(30)
_SEASONS = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12}  # as in the north
_THIRDS = ("early", "mid", "late")
_LONGEST_IN_HOURS = 24 * 366


def vague_senses(marks: Marks, today: dt.date) -> Iterator[Sense]:
    for index in range(len(marks.said)):
        if any(s.start <= index < s.end and s.target and s.strength >= 0.8 for s in marks.senses):
            continue
        for start, end, time in _times_at(marks, index, today):
            features: Features = ("DATE:vague", f"DATE:words={min(end - start, 4)}")
            is_last_year = marks.text(start + 1) == "time"
            features += (MARKED,) * is_last_year
            is_guess = not (is_last_year and _has_year_to_date(marks, today))
            yield Sense(start, end, "DATE", When(time), "date", features, is_guess=is_guess)


def _has_year_to_date(marks: Marks, today: dt.date) -> bool:
    so_far = When(between(today.replace(month=1, day=1), today + ONE_DAY))
    return any(sense.meaning == so_far for sense in marks.senses)


def _times_at(
    marks: Marks, index: int, today: dt.date
) -> Iterator[tuple[int, int, Range | Recurring]]:
    word, before = marks.text(index), marks.text(index - 1)
    if word in ("soon", "shortly") and before not in ("how", "as"):
        yield index, index + 1, between(today, today + _A_WHILE)
    elif word in ("recently", "lately") and before not in ("most", "least", "more", "how"):
        yield index, index + 1, between(today - _A_WHILE + ONE_DAY, today + ONE_DAY)
    elif word in ("last", "past"):
        for length in marks.starting(index + 1, "NUMBER"):
            match length.meaning:
                case Quantity(hours, Unit(name="hour")) if 0 < hours < _LONGEST_IN_HOURS:
                    first = today - ONE_DAY * math.ceil(hours / 24)
                    yield index, length.end, between(first, today + ONE_DAY)
    elif word in _SEASONS:
        yield from _season(marks, index, today)
    elif marks.said[index : index + 4] == ["this", "time", "last", "year"]:
        then = shift(today, Grain.YEAR, -1)  # the year up to then, or only the days around it
        yield index, index + 4, between(then.replace(month=1, day=1), then + ONE_DAY)
    elif word in _THIRDS:
        yield from _third(marks, index)


def _third(marks: Marks, index: int) -> Iterator[tuple[int, int, Range]]:
    """ "Early June" and "late 2023" are about a third of those."""
    nth = _THIRDS.index(marks.text(index))
    if marks.text(index - 1) not in ("", "in", "since", "from", "until", "during"):
        return  # "who was late last month"
    for date in marks.starting(index + 1 + (marks.text(index + 1) == "-"), "DATE", strength=1):
        match date.meaning:
            case When(Range(first, end, Grain.MONTH | Grain.YEAR as grain, is_stated)):
                step, size = (Grain.DAY, 10) if grain is Grain.MONTH else (Grain.MONTH, 4)
                edges = [*(shift(first, step, size * count) for count in range(3)), end]
                yield index, date.end, between(edges[nth], edges[nth + 1], is_stated)


def _season(
    marks: Marks, index: int, today: dt.date
) -> Iterator[tuple[int, int, Range | Recurring]]:
    month, before = _SEASONS[marks.text(index)], marks.text(index - 1)

    def of_year(year: int) -> Range:
        first = dt.date(year, month, 1)
        return between(first, shift(first, Grain.MONTH, 3))

    near = [of_year(today.year + step) for step in (-2, -1, 0, 1)]
    years = [
        d
        for d in marks.starting(index + 1 + (marks.text(index + 1) == "of"), "DATE")
        if d.tag == "year"
    ]
    if years:
        yield index, years[0].end, of_year(int(marks.text(years[0].start)))
    elif before == "last":
        yield index - 1, index + 1, [season for season in near if season.end <= today][-1]
    elif before == "next":
        yield index - 1, index + 1, next(season for season in near if season.start > today)
    elif before == "this":
        yield index - 1, index + 1, near[1] if today < near[1].end else near[2]
    elif before in ("in", "the", "during"):
        names = (MONTH_NAMES * 2)[month - 1 : month + 2]
        yield index, index + 1, Recurring(Grain.MONTH_OF_YEAR, names)
