"""The senses that come of how sheets keep their figures: as places, bands, tallies and times."""

from __future__ import annotations

import re
from collections.abc import Iterator

from nldb.domain.model import Attribute, Entity, Kind
from nldb.language.annotators.bands import band_senses
from nldb.language.annotators.placings import placing_senses
from nldb.language.annotators.repeated_names import name_as_person_senses
from nldb.language.annotators.tallies import tally_senses
from nldb.language.lexicon import Lexicon
from nldb.language.marks import BY_RULE, MARKED, Marks
from nldb.language.meanings import Degree, Quantity
from nldb.language.senses import Sense, Word, attributes_of
from nldb.language.vocabulary import word_class
from nldb.words.units import unit_named

_FEW = 20
_STOPWATCH = re.compile(r"(\d\d?):(\d\d)(?::(\d\d))?", re.ASCII)


def sheet_senses(
    words: list[Word], found: list[Sense], entities: list[Entity], lexicon: Lexicon
) -> Iterator[Sense]:
    marks = Marks(words, found)
    for sense in _senses(marks, entities, lexicon):
        sense.features += (BY_RULE,) * bool(sense.target)
        yield sense
    for value in found:
        if value.terminal == "VALUE" and value.start and value.strength >= 0.85:
            is_answer = not word_class("answering").isdisjoint(words[value.start - 1].lemmas)
            value.features += ("VALUE:answered",) * is_answer  # "said yes", "ticked never"


def _senses(marks: Marks, entities: list[Entity], lexicon: Lexicon) -> Iterator[Sense]:
    yield from placing_senses(marks, entities)
    yield from band_senses(marks, entities, lexicon)
    for index, word in enumerate(marks.words):
        yield from tally_senses(index, word, entities)
        yield from name_as_person_senses(index, word, entities)
        if word.text == "record":
            yield from _records(index, marks)
        elif word.text == "single":
            yield from _single(index, marks)
        elif word.text in ("results", "answers", "responses"):
            yield from _tallied_answers(index, marks)
        if time := _STOPWATCH.fullmatch(word.text):
            yield from _lengths_of_time(index, time, entities)


def _lengths_of_time(index: int, time: re.Match[str], entities: list[Entity]) -> Iterator[Sense]:
    """ "3:45" is in minutes or in hours, whichever some column of such times could hold."""
    short = 60 * int(time[1]) + int(time[2])
    columns = [column for column in attributes_of(entities) if column.is_stopwatch]
    for seconds in [60 * short + int(time[3])] if time[3] else [short, 60 * short]:
        if any((c.low or 0) / 2 <= seconds <= 2 * (c.high or 0) for c in columns):
            length = Quantity(seconds, unit_named("second"))
            yield Sense(index, index + 1, "NUMBER", length, "unit", ("NUMBER:unit",))


def _records(index: int, marks: Marks) -> Iterator[Sense]:
    """ "Record takings" are the highest ever, and a record time is the shortest."""
    start = index + 1 + (marks.text(index + 1) in ("high", "low", "daily", "overall"))
    columns = (s.target for s in marks.starting(start, "ATTRIBUTE", strength=0.5))
    figures = [c for c in columns if isinstance(c, Attribute) and c.kind is Kind.MEASURE]
    if figures and not marks.is_in_name(index, index + 1):
        is_least = marks.text(index + 1) == "low" or all(c.is_stopwatch for c in figures)
        degree = Degree("low" if is_least else "high")
        yield Sense(index, start, "SUPERLATIVE", degree, "plain", (MARKED, "SUPERLATIVE:record"))


def _tallied_answers(index: int, marks: Marks) -> Iterator[Sense]:
    """The results of a survey's question are how many gave each answer."""
    end = index - (marks.text(index - 1) == "question")
    columns = (sense.target for sense in marks.ending(end, "ATTRIBUTE", strength=0.5))
    if any(isinstance(column, Attribute) and "?" in column.column for column in columns):
        yield Sense(end, index + 1, "_SPLIT", None, "split", ("_SPLIT:answers",))


def _single(index: int, marks: Marks) -> Iterator[Sense]:
    """A "single bedroom" flat has 1 in its number of bedrooms."""
    columns = (sense.target for sense in marks.starting(index + 1, "ATTRIBUTE", strength=0.6))
    counts = (c for c in columns if isinstance(c, Attribute) and c.kind is Kind.MEASURE)
    if any(not c.unit and (c.low or 0) <= 1 < (c.high or 0) < _FEW for c in counts):
        yield Sense(index, index + 1, "NUMBER", Quantity(1), "word", ("NUMBER:single",), None, 0.6)
