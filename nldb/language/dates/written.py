"""Rules for days, months, quarters and halves that are written out."""

import re
from collections.abc import Iterator, Sequence

from nldb.language.dates.periods import MONTHS_IN, Partial, Range
from nldb.language.dates.phrase import MONTHS, UNTIL, WEEKDAYS, Match, Phrase, apply
from nldb.language.dates.years import full_year, year_at
from nldb.language.tokens import Token
from nldb.logic.form import Grain

_YEAR = r"([12]\d{3})"
_YEAR_FIRST = re.compile(rf"{_YEAR}[-/.](\d\d?|[a-z]{{3,9}})(?:[-/.](\d\d?)(?:t\d.*)?)?", re.ASCII)
_YEAR_LAST = re.compile(r"(\d\d?)([-/.])(\d\d?)\2([12]\d{3}|\d\d)", re.ASCII)
_MONTH_YEAR = re.compile(rf"(\d\d?|[a-z]{{3,9}})[-/]{_YEAR}", re.ASCII)
_DAY_NAME_YEAR = re.compile(r"(\d\d?)[-/]?([a-z]{3,9})[-/]?([12]\d{3}|\d\d)", re.ASCII)
_NAME_DAY_YEAR = re.compile(rf"([a-z]{{3,9}})[-/]?(\d\d?)[-/]{_YEAR}", re.ASCII)
_PART_OF_YEAR = re.compile(rf"(?:{_YEAR}[-/]?)?([qh])([1-4])(?:[-/']([12]\d{{3}}|\d\d))?", re.ASCII)
_PARTS = {"q": Grain.QUARTER, "quarter": Grain.QUARTER, "h": Grain.HALF, "half": Grain.HALF}
_CLOCK = re.compile(r"\d\d?:\d\d\S*")
_BEFORE_A_MONTH = frozenset(
    {*UNTIL, "in", "during", "for", "of", "since", "before", "after", "from", "than", "between"}
    | {"vs", "versus", "by", "last", "this", "next", "early", "late", "mid", "with"}
)


def is_the_month(tokens: Sequence[Token], index: int) -> bool:
    """Whether a word is "may" the month, and not the verb."""
    if tokens[index].word != "may" or tokens[index].quoted:
        return False
    said = ["", "", *(token.word for token in tokens), "", ""]
    earlier, before, _, after, later = said[index : index + 5]
    if after in ("be", "have", "not", "i", "we"):
        return False
    is_listed = any(
        joiner in (*UNTIL, "and", "or", ",", "vs", "versus") and other in MONTHS
        for joiner, other in ((before, earlier), (after, later))
    )
    is_capital = tokens[index].text == "May"
    return is_listed or is_capital or before in _BEFORE_A_MONTH or after == "'s" or not index


def day_at(phrase: Phrase, start: int) -> tuple[int, int] | None:
    """The end and number of a day of the month: "15", "15th", "fifteenth"."""
    number = phrase.number(start)
    if number and number.value <= 31 and (number.ordinal or phrase[start].isdecimal()):
        return number.end, int(number.value)
    return None


def with_year(phrase: Phrase, end: int, partial: Partial) -> Match:
    """The date with the year that follows it. Only where none does may a year be assumed."""
    if year := _year_after(phrase, end):
        return Match(year[0], partial._replace(year=year[1]))
    return Match(end, partial)


def year_first(phrase: Phrase, start: int) -> Iterator[Match]:
    """2024-03-15; 2024/3/15; 2024-03"""
    if not (found := _YEAR_FIRST.fullmatch(phrase[start])):
        return
    year, month = int(found[1]), _month_number(found[2])
    if found[3]:
        yield Match(start + 1, Partial(Grain.DAY, year, month, int(found[3])))
    elif "." not in phrase[start]:  # 2024.03 is a number
        yield Match(start + 1, Partial(Grain.MONTH, year, month))


def year_last(phrase: Phrase, start: int) -> Iterator[Match]:
    """13/04/2024; 4-13-24; and both ways round for 03/04/2024"""
    if found := _YEAR_LAST.fullmatch(phrase[start]):
        first, second, year = int(found[1]), int(found[3]), full_year(found[4], phrase.today)
        either_way = first != second and max(first, second) <= 12
        yield Match(start + 1, Partial(Grain.DAY, year, second, first), either_way)
        if first != second:
            yield Match(start + 1, Partial(Grain.DAY, year, first, second), either_way)


def joined(phrase: Phrase, start: int) -> Iterator[Match]:
    """15-Mar-2024; 15mar24; Mar-15-2024; Mar-2024; 03/2024"""
    word = phrase[start]
    if found := _DAY_NAME_YEAR.fullmatch(word):
        year = full_year(found[3], phrase.today)
        yield Match(start + 1, Partial(Grain.DAY, year, _month_number(found[2]), int(found[1])))
    elif found := _NAME_DAY_YEAR.fullmatch(word):
        month = _month_number(found[1])
        yield Match(start + 1, Partial(Grain.DAY, int(found[3]), month, int(found[2])))
    elif found := _MONTH_YEAR.fullmatch(word):
        yield Match(start + 1, Partial(Grain.MONTH, int(found[2]), _month_number(found[1])))


def month_first(phrase: Phrase, start: int) -> Iterator[Match]:
    """March; month of March; March of 2024; march last year; March 15th, 2024"""
    index = phrase.follows(start, "month of") or start
    if month := MONTHS.get(phrase[index]):
        day = day_at(phrase, phrase.skip(index + 1, "the"))
        if not (day and _year_after(phrase, day[0])):
            yield with_year(phrase, index + 1, Partial(Grain.MONTH, None, month))
        if day:
            yield with_year(phrase, day[0], Partial(Grain.DAY, None, month, day[1]))


def day_first(phrase: Phrase, start: int) -> Iterator[Match]:
    """15 March; 15th of March 2024"""
    if day := day_at(phrase, start):
        index = phrase.skip(day[0], "of")
        if month := MONTHS.get(phrase[index]):
            yield with_year(phrase, index + 1, Partial(Grain.DAY, None, month, day[1]))


def part_of_year(phrase: Phrase, start: int) -> Iterator[Match]:
    """Q3; H1 2024; 2024-Q3; third quarter; second half of 2023; quarter 3"""
    if found := _PART_OF_YEAR.fullmatch(phrase[start]):
        partial = _nth_of_year(_PARTS[found[2]], int(found[3]))
        if digits := found[1] or found[4]:
            yield Match(start + 1, partial._replace(year=full_year(digits, phrase.today)))
        else:
            yield with_year(phrase, start + 1, partial)
    elif (nth := phrase.number(start)) and nth.ordinal:
        if phrase[nth.end] in ("quarter", "half"):
            partial = _nth_of_year(_PARTS[phrase[nth.end]], int(nth.value))
            yield with_year(phrase, nth.end + 1, partial)
    elif phrase[start] == "quarter" and (nth := phrase.number(start + 1)):
        yield with_year(phrase, nth.end, _nth_of_year(Grain.QUARTER, int(nth.value)))


def after_its_year(phrase: Phrase, start: int) -> Iterator[Match]:
    """2024 Q3; 2024 March 15; last year's first quarter"""
    if phrase[start] != "the" and (year := year_at(phrase, start)):
        for match in apply((month_first, part_of_year), phrase, phrase.skip(year[0], "'s")):
            if isinstance(match.when, Partial) and match.when.year is None:
                yield Match(match.end, match.when._replace(year=year[1]))


def after_its_weekday(phrase: Phrase, start: int) -> Iterator[Match]:
    """Friday, March 15 2024: read only if that day was a Friday"""
    if phrase[start] in WEEKDAYS:
        rules = (year_first, year_last, joined, month_first, day_first)
        for match in apply(rules, phrase, phrase.skip(start + 1, ",", "the")):
            if isinstance(match.when, Partial) and match.when.grain is Grain.DAY:
                day = match.when.latest(phrase.today).start
                if day.weekday() == WEEKDAYS[phrase[start]]:
                    yield match


def after_time(phrase: Phrase, start: int) -> int | None:
    """The index after a time of day: "15:06:20", "at 3 pm"."""
    index = phrase.skip(start, ",", "at")
    has_meridiem = phrase[index + 1] in ("am", "pm", "a.m", "p.m")
    if _CLOCK.fullmatch(phrase[index]) or (has_meridiem and phrase[index].isdecimal()):
        return index + 1 + has_meridiem
    return None


def day_orders(word: str, when: Range | Partial) -> set[str]:
    """The conventions under which `word` means `when`. Both ends of a range follow the same one."""
    found = _YEAR_LAST.fullmatch(word)
    if not found or not isinstance(when, Partial) or when.day == when.month:
        return {"day first", "month first"}
    return {"day first" if when.day == int(found[1]) else "month first"}


def _year_after(phrase: Phrase, end: int) -> tuple[int, int] | None:
    return year_at(phrase, end + (phrase[end] in (",", "of", "in")))


def _nth_of_year(grain: Grain, nth: int) -> Partial:
    return Partial(grain, None, (nth - 1) * MONTHS_IN[grain] + 1)


def _month_number(text: str) -> int | None:
    return int(text) if text.isdecimal() else MONTHS.get(text)


RULES = (
    year_first,
    year_last,
    joined,
    month_first,
    day_first,
    part_of_year,
    after_its_year,
    after_its_weekday,
)
