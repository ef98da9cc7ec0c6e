"""Days and weeks that go by a name or a number: "Christmas Eve 2024", "week 23"."""

from __future__ import annotations

import datetime as dt
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache

from nldb.language.annotators.state_words import phrases
from nldb.language.dates import Range
from nldb.language.dates.periods import IMPOSSIBLE_DATE, ONE_DAY, between, period
from nldb.language.dates.phrase import WEEKDAYS
from nldb.language.marks import MARKED, Marks
from nldb.language.meanings import When
from nldb.language.senses import Sense
from nldb.language.vocabulary import entries
from nldb.language.wording import cue_phrases, has_cue
from nldb.logic.form import Grain

_SEASONS = ("christmas", "xmas", "easter")  # alone, they may be several days
_BEFORE_A_DAY = cue_phrases("before a day")
_NTH = re.compile(r"(\d\d?)(?:st|nd|rd|th)", re.ASCII)
_THURSDAY = 3


@cache
def _holidays() -> dict[str, str]:
    return {name: when for when, names in entries("calendar.txt") for name in names.split(" | ")}


def named_day_senses(marks: Marks, today: dt.date) -> Iterator[Sense]:
    for index, text in enumerate(marks.said):
        with suppress(*IMPOSSIBLE_DATE):
            if end := marks.end_of(index, _holidays()):
                yield from _holiday(marks, index, end, today)
            elif text == "week" and marks.text(index + 1).isdecimal():
                yield from _numbered_week(marks, index, today)
            elif text in _BEFORE_A_DAY and marks.text(index + 1) == "the":
                yield from _day_of_the_month(marks, index + 1, today)
            elif marks.said[index : index + 3] == ["over", "the", "weekend"]:
                yield from _weekend(marks, index, today)


def _holiday(marks: Marks, start: int, end: int, today: dt.date) -> Iterator[Sense]:
    name, before = " ".join(marks.said[start:end]), marks.text(start - 1)
    if _is_stored(marks, start, end):
        return  # a campaign or a range of goods
    when, is_guess = _holidays()[name], name in _SEASONS and before not in _BEFORE_A_DAY
    if year := _year_at(marks, end):
        day, end = _day_in(when, year[1]), year[0]
    elif before == "this":
        day, start = _day_in(when, today.year), start - 1
    else:
        days = [_day_in(when, today.year + step) for step in (-1, 0, 1)]
        is_past = before == "last" or not phrases("looking back").isdisjoint(marks.said)
        if before == "next":
            day = next(day for day in days if day > today)
        else:
            day = max(day for day in days if day <= today - ONE_DAY * (before == "last"))
            is_guess |= not is_past and min(days, key=lambda day: abs(day - today)) != day
        start -= before in ("last", "next")
    yield _sense(start, end, period(day, Grain.DAY), is_guess)


def _numbered_week(marks: Marks, start: int, today: dt.date) -> Iterator[Sense]:
    """With no year, it may as well be a week of a term or a season."""
    if _is_stored(marks, start, start + 1):
        return
    end, year = _year_at(marks, start + 2) or (start + 2, today.year)
    monday = dt.date.fromisocalendar(year, int(marks.text(start + 1)), 1)
    yield _sense(start, end, period(monday, Grain.WEEK), end == start + 2)


def _day_of_the_month(marks: Marks, start: int, today: dt.date) -> Iterator[Sense]:
    """ "On the 15th" is the latest such day, where nothing follows to be the fifteenth of."""
    nth = _NTH.fullmatch(marks.text(start + 1))
    if not nth or marks.text(start + 2).isalnum() or _is_stored(marks, start + 1, start + 2):
        return
    month = period(today, Grain.MONTH, -(int(nth[1]) > today.day)).start
    is_guess = phrases("looking back").isdisjoint(marks.said)
    yield _sense(start, start + 2, period(month.replace(day=int(nth[1])), Grain.DAY), is_guess)


def _weekend(marks: Marks, start: int, today: dt.date) -> Iterator[Sense]:
    """ "Over the weekend" is the latest one, unless the question is about what usually happens."""
    is_habit = not phrases("habitual").isdisjoint(marks.said)
    others = (s for s in marks.senses if s.terminal == "DATE" and not start <= s.start < start + 3)
    if not is_habit and not any(others):
        saturday = today - ONE_DAY * ((today.weekday() - WEEKDAYS["saturday"]) % 7)
        is_guess = has_cue(tuple(marks.said), "ahead") or "will" in marks.said
        sense = _sense(start, start + 3, between(saturday, saturday + 2 * ONE_DAY), is_guess)
        yield replace(sense, features=(*sense.features, MARKED))


def _sense(start: int, end: int, days: Range, is_guess: bool) -> Sense:
    features = ("DATE:date", "DATE:named", f"DATE:words={min(end - start, 4)}")
    return Sense(start, end, "DATE", When(days), "date", features, is_guess=is_guess)


def _is_stored(marks: Marks, start: int, end: int) -> bool:
    return any(
        s.target and s.start <= start and end <= s.end and s.strength >= 0.6 and s.tag != "date"
        for s in marks.senses
    )


def _year_at(marks: Marks, index: int) -> tuple[int, int] | None:
    """The end and the number of a year that is named next."""
    for date in marks.starting(index + (marks.text(index) in ("of", "in", ",")), "DATE"):
        match date.meaning:
            case When(Range(first, _, Grain.YEAR)):
                return date.end, first.year
    return None


def _day_in(when: str, year: int) -> dt.date:
    anchor, _, offset = when.partition(" ")
    if anchor == "easter":
        return _easter(year) + ONE_DAY * int(offset)
    if anchor == "november":
        earliest = dt.date(year, 11, 22)
        return earliest + ONE_DAY * ((_THURSDAY - earliest.weekday()) % 7 + int(offset))
    return dt.date(year, *map(int, when.split("-")))


def _easter(year: int) -> dt.date:
    """The Sunday after the paschal full moon of the Gregorian calendar."""
    golden, century = year % 19, year // 100
    age = (19 * golden + 15 + century - century // 4 - (8 * century + 13) // 25) % 30
    age -= age == 29 or (age == 28 and golden > 10)
    moon = dt.date(year, 3, 21) + ONE_DAY * age
    return moon + ONE_DAY * (7 - moon.isoweekday() % 7)
