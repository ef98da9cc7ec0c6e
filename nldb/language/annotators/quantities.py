"""Senses of numbers, units and dates."""

from __future__ import annotations

import datetime as dt
import re
from collections.abc import Iterator

from nldb.language.annotators.clock import clock_senses
from nldb.language.dates import Range, find_dates
from nldb.language.dates.phrase import UNITS
from nldb.language.meanings import Quantity, When
from nldb.language.numbers import find_numbers
from nldb.language.senses import Sense, Word, says_at
from nldb.language.wording import cue_phrases
from nldb.words.units import Unit, unit_named

_CLOCK = re.compile(r"(?<![\d:])(?!00:00)\d\d?:\d\d")


def number_senses(words: list[Word], today: dt.date, fiscal_start: int | None) -> Iterator[Sense]:
    tokens = [word.token._replace(word=word.text) for word in words]
    for span in find_numbers(tokens):
        first = words[span.start]
        following = [word.text for word in words[span.end : span.end + 2]]
        if first.text == "twice" and following in (["as", "many"], ["as", "much"]):
            continue  # a factor, and no count
        look = "digits" if first.part == "number" or span.symbol else first.text
        look = look if look in ("digits", "one", "once", "twice") else "word"
        if span.ordinal:
            yield Sense(span.start, span.end, "ORDINAL", int(span.value), "ordinal", ("ORDINAL",))
            place = Quantity(span.value)
            yield Sense(
                span.start, span.end, "NUMBER", place, "ordinal", ("NUMBER:ordinal",), strength=0.6
            )
            continue
        if isinstance(span.value, int) and 1800 < span.value < 2100 and look == "digits":
            look = "year"
        features = (f"NUMBER:{look}", f"NUMBER:words={min(span.end - span.start, 2)}")
        unit = unit_named(span.symbol) if span.symbol else None
        yield Sense(span.start, span.end, "NUMBER", Quantity(span.value, unit), look, features)
        if not unit and (named := _unit_at(words, span.end)):
            measured = Quantity(span.value, named[1])
            yield Sense(span.start, named[0], "NUMBER", measured, "unit", ("NUMBER:unit",))
            if named[1].name == "pound":
                money = Quantity(span.value, unit_named("£"))
                yield Sense(span.start, named[0], "NUMBER", money, "unit", ("NUMBER:unit",))
    for index, word in enumerate(words):
        if word.token.quoted:
            inner = [token._replace(quoted=False) for token in tokens[index : index + 1]]
            for span in find_numbers(inner):
                quantity = Quantity(span.value)
                yield Sense(index, index + 1, "NUMBER", quantity, "quoted", ("NUMBER:quoted",))
        elif len(word.text) > 1 and not word.is_glue and (named := _unit_at(words, index)):
            end, unit = named
            yield Sense(index, end, "UNIT", unit, "unit", ("UNIT",))
            if says_at(words, index - 2, "half", "an") or says_at(words, index - 2, "half", "a"):
                yield Sense(index - 2, end, "NUMBER", Quantity(0.5, unit), "unit", ("NUMBER:unit",))
            elif index and words[index - 1].text in ("a", "an") and unit.dimension != "percent":
                one = Quantity(1, unit)
                yield Sense(index - 1, end, "NUMBER", one, "unit", ("NUMBER:a",), strength=0.6)
    yield from clock_senses(words, today)
    for found in find_dates(tokens, today, fiscal_start):
        when = found.when
        if isinstance(when, Range) and words[found.start - 1].text == "a" and not when.year_stated:
            continue  # "on a Friday" is any Friday
        grain = UNITS.get(words[found.end - 1].text)
        if grain and says_at(words, found.start - 2, "each", "of", "the"):  # "... last 3 years"
            yield Sense(found.start - 2, found.start, "PERIODIC", grain, "each of")
        if _is_the_last_one(words, found.start, found.end):
            continue
        if not isinstance(when, Range):
            look = "recurring"
        elif found.end - found.start == 1 and words[found.start].text.isdigit():
            look = "year" if 1800 < when.start.year < 2100 else "odd-year"
        elif found.end - found.start == 1 and not when.year_stated:
            look = "bare-glue" if words[found.start].is_glue else "bare"
        else:
            look = "date"
        features = (f"DATE:{look}", f"DATE:words={min(found.end - found.start, 4)}")
        strength = 0.5 if found.ambiguous or look == "bare-glue" else 1.0
        tag = "either-way" if found.ambiguous else look
        meaning = When(when, is_ago=words[found.end - 1].text == "ago")
        # Dates go by whole days, so a time of day makes the reading only a near one.
        timed = any(_CLOCK.search(word.text) for word in words[found.start : found.end])
        yield Sense(
            found.start, found.end, "DATE", meaning, tag, features, None, strength, is_guess=timed
        )


def _is_the_last_one(words: list[Word], start: int, end: int) -> bool:
    """ "What was the last day that had rain" asks for a day, and does not name yesterday."""
    said = [word.text for word in words]
    if said[end - 2 : end - 1] != ["last"] or end - start > 3 or end == len(said):
        return False
    is_asked = said[max(end - 4, 0) : end - 2] in (["was", "the"], ["is", "the"], ["'s", "the"])
    return is_asked and said[end] in cue_phrases("after the last one")


def _unit_at(words: list[Word], start: int) -> tuple[int, Unit] | None:
    """The longest name of a unit that starts at a word, and where it ends."""
    for end in range(min(start + 3, len(words)), start, -1):
        phrase = " ".join(word.text for word in words[start:end])
        if phrase != "in" and (unit := unit_named(phrase)):
            return end, unit
    return None
