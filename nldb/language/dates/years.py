"""Rules for whole years and decades: "2024", "last year", "FY24", "the 90s"."""

import re
from collections.abc import Iterator
from datetime import date

from nldb.language.dates.periods import Range, between, fiscal_year, period
from nldb.language.dates.phrase import Match, Phrase
from nldb.logic.form import Grain

OFFSETS = {"this": 0, "current": 0, "last": -1, "previous": -1, "prior": -1, "next": 1}
YEAR = re.compile(r"[12]\d{3}|'\d\d", re.ASCII)
_DECADE = re.compile(r"([12]\d\d0|'?\d0)(s?)", re.ASCII)
_FISCAL = re.compile(r"fy[-']?([12]\d{3}|\d\d)", re.ASCII)
_DECADE_NAMES = {
    "twenties": "20", "thirties": "30", "forties": "40", "fifties": "50",
    "sixties": "60", "seventies": "70", "eighties": "80", "nineties": "90",
}  # fmt: skip
_YEARS_AHEAD = 10  # how far into the future a two-digit year may lie

OPENING_WORDS = frozenset([*OFFSETS, *_DECADE_NAMES, "calendar", "fiscal", "financial", "fy"])


def full_year(digits: str, today: date, ahead: int = _YEARS_AHEAD) -> int:
    digits = digits.removeprefix("'")
    if len(digits) > 2:
        return int(digits)
    latest = today.year + ahead
    return latest - (latest - int(digits)) % 100


def year_at(phrase: Phrase, start: int) -> tuple[int, int] | None:
    """The end and number of a year that completes a date: "2024", "the year 2024", "last year"."""
    index = phrase.skip(start, "the")
    if phrase[index] in OFFSETS and phrase[index + 1] == "year":
        return index + 2, phrase.today.year + OFFSETS[phrase[index]]
    index = phrase.skip(index + 1, "of") if phrase[index] == "year" else start
    if YEAR.fullmatch(phrase[index]):
        return index + 1, full_year(phrase[index], phrase.today)
    return None


def calendar_year(phrase: Phrase, start: int) -> Iterator[Match]:
    """2014; year 2014; year of 1996; calendar year 2014"""
    index = phrase.skip(start, "calendar")
    if phrase[index] == "year":
        index = phrase.skip(index + 1, "of")
    if YEAR.fullmatch(phrase[index]):
        first = date(full_year(phrase[index], phrase.today), 1, 1)
        yield Match(index + 1, period(first, Grain.YEAR))


def decade(phrase: Phrase, start: int) -> Iterator[Match]:
    """1990s; 1990's; '90s; the 90s; the nineties"""
    word = phrase[start]
    found = _DECADE.fullmatch(_DECADE_NAMES[word] + "s" if word in _DECADE_NAMES else word)
    if not found or not (found[2] or phrase[start + 1] == "'s"):
        return
    if len(found[1]) == 2 and phrase[start - 1] != "the":  # "in their 30s" is an age
        return
    end = start + (1 if found[2] else 2)
    first = date(full_year(found[1], phrase.today, ahead=0), 1, 1)
    may_be_century = first.year % 100 == 0 and first.year < 2000
    yield Match(end, period(first, Grain.DECADE), may_be_century)
    if may_be_century:
        yield Match(end, between(first, first.replace(year=first.year + 100)), ambiguous=True)


def century(phrase: Phrase, start: int) -> Iterator[Match]:
    """19th century; twentieth century: the 1800s and the 1900s"""
    nth = phrase.number(start)
    if nth and nth.ordinal and phrase[nth.end] == "century":
        first = date(100 * (int(nth.value) - 1), 1, 1)
        yield Match(nth.end + 1, between(first, first.replace(year=first.year + 100)))


def named_fiscal_year(phrase: Phrase, start: int) -> Iterator[Match]:
    """FY2024; FY 24; fiscal 2024; financial year 2024"""
    if phrase.fiscal_start_month is None:
        return
    index = start + 1 if phrase[start] == "fiscal" else start
    index = _after_fiscal_year(phrase, start) or index
    if found := _FISCAL.fullmatch(phrase[index] if index == start else "fy" + phrase[index]):
        name = full_year(found[1], phrase.today)
        yield Match(index + 1, fiscal_year(name, phrase.fiscal_start_month))


def relative_fiscal_year(phrase: Phrase, start: int) -> Iterator[Match]:
    """this fiscal year; last FY"""
    if phrase.fiscal_start_month is None:
        return
    if phrase[start] in OFFSETS and (end := _after_fiscal_year(phrase, start + 1)):
        yield Match(end, current_fiscal_year(phrase, OFFSETS[phrase[start]]))


def current_fiscal_year(phrase: Phrase, offset: int = 0) -> Range:
    month = phrase.fiscal_start_month or 1
    name = phrase.today.year + (1 < month <= phrase.today.month)
    return fiscal_year(name + offset, month)


def _after_fiscal_year(phrase: Phrase, start: int) -> int | None:
    if phrase[start] in ("fiscal", "financial") and phrase[start + 1] == "year":
        return start + 2
    return start + 1 if phrase[start] == "fy" else None


RULES = (calendar_year, decade, century, named_fiscal_year, relative_fiscal_year)
