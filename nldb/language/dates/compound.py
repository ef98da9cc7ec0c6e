"""Rules built on other periods: a part of one, and the range between two."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date

from nldb.language.dates import relative, written, years
from nldb.language.dates.periods import (
    IMPOSSIBLE_DATE,
    ONE_DAY,
    Partial,
    Range,
    Recurring,
    between,
    period,
    shift,
)
from nldb.language.dates.phrase import MONTHS, UNITS, UNTIL, Match, Phrase, apply
from nldb.logic.form import Grain
from nldb.words.units import LONG_PERIODS

_SIMPLE = (*years.RULES, *written.RULES, *relative.RULES)
_EDGES = ("start", "beginning", "end")
_ENDS = ("of", "both", "the", "start", "and", "end", "ends", "date", "dates", "days")
_FRACTIONS = (Grain.HALF, Grain.QUARTER)
_QUARTERS = {"q1": 1, "q2": 2, "q3": 3, "q4": 4}
_YEAR_RANGE = re.compile(r"([12]\d{3})-([12]\d{3}|\d\d)", re.ASCII)
_DAY_RANGE = re.compile(r"(\d\d?)(?:st|nd|rd|th)?-(\d\d?)(?:st|nd|rd|th)?", re.ASCII)

OPENING_WORDS = frozenset([*_EDGES, "final", "between", "from"])


def resolve(when: Range | Partial, today: date) -> Range:
    return when.latest(today) if isinstance(when, Partial) else when


def edge(phrase: Phrase, start: int) -> Iterator[Match]:
    """start of 2024; end of the month: the first or the last day"""
    if phrase[start] in _EDGES and phrase[start + 1] == "of":
        for end, whole in _wholes(phrase, start + 2):
            # "Before the end of" keeps the last day, and "after the start of" the first.
            preposition = phrase[start - 1 - (phrase[start - 1] == "the")]
            if phrase[start] == "end":
                day = whole.end - ONE_DAY * (preposition != "before")
            else:
                day = whole.start - ONE_DAY * (preposition == "after")
            yield Match(end, between(day, day + ONE_DAY, whole.year_stated))


def part(phrase: Phrase, start: int) -> Iterator[Match]:
    """last quarter of 2023; first 3 months of the year; second week of March; Q1 FY24"""
    if (found := _part_at(phrase, start)) is None:
        return
    index, grain, nth, count = found
    for end, whole in _wholes(phrase, index):
        if nth > 0:
            first = shift(whole.start, grain, (nth - 1) * count)
        else:
            first = shift(whole.end, grain, -count)
        last = shift(first, grain, count)
        # Half a year is not the first half of a decade.
        fits = grain not in _FRACTIONS or whole.end == shift(whole.start, Grain.YEAR, 1)
        if fits and whole.start <= first and last <= whole.end:
            yield Match(end, between(first, last, whole.year_stated))


def joined_years(phrase: Phrase, start: int) -> Iterator[Match]:
    """2021-2023; 2021-23"""
    if found := _YEAR_RANGE.fullmatch(phrase[start]):
        first, last = int(found[1]), int(found[1][: -len(found[2])] + found[2])
        if int(found[2]) > 12:  # 2010-11 is a month
            yield Match(start + 1, between(date(first, 1, 1), date(last + 1, 1, 1)))


def joined_days(phrase: Phrase, start: int) -> Iterator[Match]:
    """March 1-15; 1-15 March 2024"""
    for days_at, month_at in ((start, start + 1), (start + 1, start)):
        if (month := MONTHS.get(phrase[month_at])) and (
            days := _DAY_RANGE.fullmatch(phrase[days_at])
        ):
            first, last = (Partial(Grain.DAY, None, month, int(day)) for day in days.groups())
            end, when, _ = written.with_year(phrase, start + 2, last)
            if first.day < last.day and not isinstance(when, Recurring):
                yield Match(end, _spanning(first, when, phrase.today))


def whole_range(phrase: Phrase, start: int) -> Iterator[Match]:
    """between jan 10 and feb 20 2026; from 2021 to 2025; 1 to 15 June: the last period counts"""
    joiners = (*UNTIL, "and") if phrase[start] == "between" else UNTIL
    index = phrase.skip(start + 1, "the") if phrase[start] in ("between", "from") else start
    for middle, first, first_ambiguous in _endpoints(phrase, index):
        middle = _after_remark(phrase, middle, "inclusive")
        is_run = phrase[middle - 1] in MONTHS and phrase[middle] in MONTHS and middle == index + 1
        if phrase[middle] not in joiners and not is_run:  # "Nov-Dec" has lost its hyphen
            continue
        last_at = phrase.skip(middle + (not is_run), "the")
        for end, last, last_ambiguous in _endpoints(phrase, last_at):
            orders = written.day_orders(phrase[index], first)
            if orders.isdisjoint(written.day_orders(phrase[last_at], last)):
                continue
            with suppress(*IMPOSSIBLE_DATE):
                whole = _spanning(first, last, phrase.today)
                is_ambiguous = first_ambiguous or last_ambiguous
                if (after := _after_remark(phrase, end, "exclusive")) > end:
                    closing = last.earliest(whole.start) if isinstance(last, Partial) else last
                    whole = between(whole.start, closing.start, whole.year_stated)
                else:
                    after = _after_remark(phrase, end, "inclusive")
                yield Match(after, whole, is_ambiguous)


def rolling_with_its_ends(phrase: Phrase, start: int) -> Iterator[Match]:
    """last 7 days including today; past 30 days, inclusive of 30 days ago"""
    for end, when, _ in relative.rolling(phrase, start):
        index = phrase.skip(end, ",", "(")
        if not isinstance(when, Range) or phrase[index] not in ("inclusive", "including"):
            continue
        index = phrase.skip(index + 1, "of")
        for after, day, _ in apply((relative.ago, relative.named_day), phrase, index):
            if isinstance(day, Range) and when.start - ONE_DAY <= day.start < when.end:
                yield Match(phrase.skip(after, ")"), between(min(day.start, when.start), when.end))


def _after_remark(phrase: Phrase, index: int, remark: str) -> int:
    """The index after "inclusive" or "(inclusive of both dates)", if that comes next."""
    after = phrase.skip(index, ",", "(", "both")
    if phrase[after] != remark:
        return index
    while phrase[after + 1] in _ENDS and (phrase[after + 1] != "and" or phrase[after] == "start"):
        after += 1
    return phrase.skip(after + 1, ")")


def _wholes(phrase: Phrase, start: int) -> Iterator[tuple[int, Range]]:
    """The periods that a part can be taken of, where "the year" is this one."""
    index = phrase.skip(start, "the")
    if phrase[index] in LONG_PERIODS:
        yield index + 1, period(phrase.today, UNITS[phrase[index]])
    for end, when, ambiguous in apply(_SIMPLE, phrase, index):
        if not ambiguous and not isinstance(when, Recurring):
            with suppress(*IMPOSSIBLE_DATE):
                yield end, resolve(when, phrase.today)


def _part_at(phrase: Phrase, start: int) -> tuple[int, Grain, int, int] | None:
    """Where the whole starts, and the part's unit, position (-1 for last) and length."""
    if phrase[start] in _QUARTERS:
        return phrase.skip(start + 1, "of"), Grain.QUARTER, _QUARTERS[phrase[start]], 1
    if phrase[start] in ("last", "final"):
        index, nth = start + 1, -1
    elif (number := phrase.number(start)) and number.ordinal:
        index, nth = number.end, int(number.value)
    else:
        return None
    count = 1
    if (number := phrase.number(index)) and not number.ordinal:
        index, count = number.end, int(number.value)
    if phrase[index + 1] not in ("of", "in"):
        return None
    if phrase[index] == "half":
        return index + 2, Grain.HALF, nth, count
    return (index + 2, UNITS[phrase[index]], nth, count) if phrase[index] in UNITS else None


def _endpoints(phrase: Phrase, start: int) -> Iterator[tuple[int, Range | Partial, bool]]:
    if phrase[start] == "now":
        yield start + 1, period(phrase.today, Grain.DAY), False
    matches = list(apply((*_SIMPLE, edge, part), phrase, start))
    if day := written.day_at(phrase, start):
        matches.append(written.with_year(phrase, day[0], Partial(Grain.DAY, None, None, day[1])))
    for end, when, ambiguous in matches:
        if not isinstance(when, Recurring):
            yield end, when, ambiguous
            if after := written.after_time(phrase, end):
                yield after, when, ambiguous


def _spanning(first: Range | Partial, last: Range | Partial, today: date) -> Range:
    """From the start of one period to the end of another, each lending what the other lacks."""
    if isinstance(first, Partial) and isinstance(last, Partial) and first.grain is last.grain:
        if None in (first.month, last.month) and first.day > last.day:
            raise ValueError("days of one month run forwards")
        first = first._replace(month=first.month or last.month)
        last = last._replace(month=last.month or first.month)
    if isinstance(first, Partial) and first.year is None and _has_year(last):
        closing = resolve(last, today)
        return between(first.latest(closing.end - ONE_DAY).start, closing.end)
    opening = resolve(first, today)
    closing = last.earliest(opening.start) if isinstance(last, Partial) else last
    return between(opening.start, closing.end, opening.year_stated)


def _has_year(when: Range | Partial) -> bool:
    return when.year is not None if isinstance(when, Partial) else when.year_stated


RULES = (*_SIMPLE, edge, part, joined_years, joined_days, whole_range, rolling_with_its_ends)
