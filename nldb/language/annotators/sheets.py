"""The senses that come of how sheets keep their figures: as places, bands, tallies and times."""

from __future__ import annotations

import re
from collections.abc import Iterator

from nldb.domain.model import Entity
from nldb.language.annotators.bands import band_senses
from nldb.language.annotators.placings import placing_senses
from nldb.language.annotators.tallies import tally_senses
from nldb.language.lexicon import Lexicon
from nldb.language.marks import Marks
from nldb.language.meanings import Quantity
from nldb.language.senses import Sense, Word, attributes_of
from nldb.words.units import unit_named

_STOPWATCH = re.compile(r"(\d\d?):(\d\d)(?::(\d\d))?", re.ASCII)


def sheet_senses(
    words: list[Word], found: list[Sense], entities: list[Entity], lexicon: Lexicon
) -> Iterator[Sense]:
    marks = Marks(words, found)
    yield from placing_senses(marks, entities)
    yield from band_senses(marks, entities, lexicon)
    for index, word in enumerate(words):
        yield from tally_senses(index, word, entities)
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
