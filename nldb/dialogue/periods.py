"""Periods that are counted from the earlier question's: "the year before", "that month"."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from nldb.dialogue.manner import phrase_end
from nldb.language.dates import Range
from nldb.language.dates.periods import IMPOSSIBLE_DATE, between, period, shift
from nldb.language.meanings import Shift, When
from nldb.language.numbers import find_numbers
from nldb.language.senses import Sense, Word
from nldb.logic.form import During, Grain, Query
from nldb.logic.node import rewrite, walk
from nldb.words.units import CALENDAR_PERIODS

RELATIVE = "relative-period"  # the tag of these senses
_OWN_LENGTH = ("one", "period", "time")


class _Phrase(NamedTuple):
    start: int
    end: int
    shift: Shift


def period_senses(words: list[Word], earlier: list[Query]) -> Iterator[Sense]:
    """`earlier` has the latest form first. Only "that year" and the like reach further back."""
    each = [[item for item in walk(form) if type(item) is During] for form in earlier]
    tests = next(filter(None, each), [])
    ranges = {(test.start, test.end) for test in tests}
    for start, end, step in _phrases(words, tests) if tests else ():
        if step.count and not each[0]:
            continue
        found = []
        with suppress(*IMPOSSIBLE_DATE):
            found = [_moved(first, last, step) for first, last in ranges if first and last]
            if step.count and all(found):
                yield Sense(start, end, "SHIFT", step, RELATIVE, ("SHIFT:relative",))
        if len(ranges) == len(found) == 1 and found[0]:
            yield Sense(start, end, "DATE", When(found[0]), RELATIVE, ("DATE:relative",))


def shift_periods(form: Query, step: Shift) -> Query:
    """ "And the year before?", with every period of the form moved alike."""

    def change(item: Any) -> Any:
        if not isinstance(item, During):
            return item
        if item.start and item.end:
            moved = _moved(item.start, item.end, step)
            return replace(item, start=moved.start, end=moved.end) if moved else item
        if step.grain is None:
            return item
        start, end = (day and shift(day, step.grain, step.count) for day in (item.start, item.end))
        return replace(item, start=start, end=end)

    try:
        return rewrite(form, change)
    except IMPOSSIBLE_DATE:
        return form


def _moved(start: dt.date, end: dt.date, step: Shift) -> Range | None:
    """None where the range is longer than the step: a year has no one month before it."""
    grain, count = step.grain, step.count
    if grain is None and start.day == end.day == 1:
        months = (end.year - start.year) * 12 + end.month - start.month
        grain, count = Grain.MONTH, count * months
    elif grain is None:
        grain, count = Grain.DAY, count * (end - start).days
    elif end > shift(start, grain, 1) and grain is not Grain.YEAR:
        return None
    elif not count:
        whole = period(start, grain)
        return whole if end <= whole.end else None
    last = shift(end - dt.timedelta(days=1), grain, count) + dt.timedelta(days=1)
    return between(shift(start, grain, count), shift(end, grain, count) if end.day == 1 else last)


def _phrases(words: list[Word], tests: list[During]) -> Iterator[_Phrase]:
    said = [word.text for word in words]
    tokens = [word.token._replace(word=word.text) for word in words]
    counts = {s.end: (s.start, s.value) for s in find_numbers(tokens) if not s.ordinal}
    for index, text in enumerate(said):
        unit = text.removesuffix("s")
        if unit not in (*CALENDAR_PERIODS, *_OWN_LENGTH):
            continue
        grain = Grain(unit) if unit in CALENDAR_PERIODS else None
        start, count = counts.get(index, (index, 1))
        if not isinstance(count, int):
            continue
        for kind, sign in (("before", -1), ("after", 1)):
            end = phrase_end(kind, said, index + 1)
            if end and unit != "time" and (end := _end_of_phrase(words, end)):
                yield _Phrase(_from_same(said, start), end, Shift(sign * count, grain))
        for kind, sign in (("previous", -1), ("next", 1)):
            for first in range(max(index - 2, 0), index):
                if phrase_end(kind, said, first) == index and text == unit != "time":
                    yield _Phrase(_from_same(said, first), index + 1, Shift(sign, grain))
        if index and said[index - 1] in ("same", "that", "whole"):
            yield from _same_period(said, index, grain, tests[0])


def _end_of_phrase(words: list[Word], end: int) -> int | None:
    """ "The year before that" is relative, and "the year before 2020" is not."""
    following = words[end].text if end < len(words) else ""
    if following in ("that", "this", "it", "then"):
        return end + 1
    return end if not following.isalnum() or following in ("by", "per", "instead", "for") else None


def _from_same(said: list[str], start: int) -> int:
    """Where "same month of the previous year" starts, given where "previous year" does."""
    for first in range(max(start - 4, 0), start - 1):
        if said[first] == "same" and {"of", "in", "the", "a"}.issuperset(said[first + 2 : start]):
            return first
    return start


def _same_period(said: list[str], index: int, grain: Grain | None, test: During) -> list[_Phrase]:
    """ "That year", "same month last year", "same period in 2022"."""
    after = index + 1 + (said[index + 1 : index + 2] in (["of"], ["in"]))
    rest = said[after : after + 3]
    if rest[:2] in (["last", "year"], ["next", "year"]):
        return [_Phrase(index - 1, after + 2, Shift(1 if rest[0] == "next" else -1, Grain.YEAR))]
    if rest == ["a", "year", "ago"]:
        return [_Phrase(index - 1, after + 3, Shift(-1, Grain.YEAR))]
    if rest and rest[0].isdecimal() and len(rest[0]) == 4:
        years = int(rest[0]) - test.start.year if test.start and said[index - 1] == "same" else 0
        return [_Phrase(index - 1, after + 1, Shift(years, Grain.YEAR))] if years else []
    is_longer = rest[:1] in (["as"], ["the"], ["a"], ["previous"]) and said[index - 1] == "same"
    return (
        []
        if is_longer or said[index] == "one"
        else [_Phrase(index - 1, index + 1, Shift(0, grain))]
    )
