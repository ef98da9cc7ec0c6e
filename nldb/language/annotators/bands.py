"""Senses of columns that hold ranges as text: "under 35" is the bands "18-24" and "25-34"."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from nldb.domain.model import Attribute, Entity, Kind, Storage
from nldb.language.lexicon import Lexicon
from nldb.language.marks import Marks
from nldb.language.meanings import Comparator, Has, Quantity
from nldb.language.measures import is_descending
from nldb.language.senses import Sense, attributes_of
from nldb.logic.form import Field, OneOf, Things
from nldb.words.morphology import is_plural
from nldb.words.units import Unit, unit_named

MOST_BANDS = 25
_FEWEST_BANDS = 3
_NUMBER = re.compile(r"(\d[\d,]*(?:\.\d+)?)(k|m(?![a-z]))?|\b(an?|one)(?= [a-z]+$)")
_BELOW = re.compile(r"^(under|below|less than|fewer than|younger than|<(?!=))")
_UP_TO = re.compile(r"^(up to|<=|≤)|(or|and) (less|fewer|under|below|younger)$")
_ABOVE = re.compile(r"^(over|above|more than|greater than|older than|>(?!=))")
_FROM = re.compile(r"^(at least|>=|≥)|\+|(or|and) (more|over|above|older|up)$| plus$")
_RANGE = re.compile(r"\d\D{0,8}(-|\u2013| to )\D{0,3}\d")
_AGE_GROUP = re.compile(r"\d\ds", re.ASCII)  # "the under 30s"
_SIGNS = re.compile(r"[$€£%]|[a-z]+$")
_SCALES = {"k": 1e3, "m": 1e6}
_HAIR = 1e-6


class _Band(NamedTuple):
    text: str
    low: float  # in the base unit, if there is a unit
    high: float
    unit: Unit | None


def band_senses(marks: Marks, entities: list[Entity], lexicon: Lexicon) -> Iterator[Sense]:
    for start, end, comparator, quantity in _comparisons(marks):
        for column in attributes_of(entities):
            if options := _within(_bands(column, lexicon), comparator, quantity, column):
                things = Things(column.entity, (OneOf(Field(column), options),))
                features = ("VALUE:bands",)
                yield Sense(start, end, "VALUE", Has(things), "value", features, column, 0.9)


def _comparisons(marks: Marks) -> Iterator[tuple[int, int, Comparator, Quantity]]:
    for index, text in enumerate(marks.said):
        for test in marks.ending(index, "COMPARATOR") if _AGE_GROUP.fullmatch(text) else ():
            if isinstance(test.meaning, Comparator):
                yield test.start, index + 1, test.meaning, Quantity(int(text[:-1]))
    for number in marks.senses:
        if number.terminal == "NUMBER" and isinstance(number.meaning, Quantity):
            lead = number.start - (marks.text(number.start - 1) == "than")
            for test in marks.ending(lead, "COMPARATOR") + marks.starting(number.end, "OR_BEYOND"):
                if isinstance(test.meaning, Comparator) and test.meaning.degree:
                    start, end = min(test.start, number.start), max(test.end, number.end)
                    if not _is_counted(marks, end):  # "25 or more people" counts them
                        yield start, end, test.meaning, number.meaning


def _is_counted(marks: Marks, index: int) -> bool:
    noun = marks.text(index)
    return is_plural(noun) and marks.words[index].part == "noun" and not unit_named(noun)


def _within(
    bands: list[_Band], comparator: Comparator, quantity: Quantity, column: Attribute
) -> tuple[str, ...]:
    """Nothing, if the line runs through a band: its rows could lie on either side."""
    units = [band.unit for band in bands if band.unit]
    own, unit = units[0] if units else None, quantity.unit
    is_age = "age" in column.words and (not unit or unit.name == "year")
    if not bands or not comparator.degree:
        return ()
    if unit and not is_age and (not own or own.dimension != unit.dimension):
        return ()
    measure = unit or own
    edge = quantity.number * (measure.size if measure and own else 1)
    rises = is_descending(comparator.degree, None)
    edge += _HAIR if rises != comparator.inclusive else -_HAIR
    above = tuple(band.text for band in bands if band.low > edge)
    below = tuple(band.text for band in bands if band.high < edge)
    starts_band = any(abs(band.low - edge) <= 3 * _HAIR for band in bands)
    if starts_band and len(above) + len(below) < len(bands):
        # Of "1-5" and "5-10", or "over 50" asked of "50-59", the band's own end is the line.
        above = tuple(band.text for band in bands if band.low >= edge - 3 * _HAIR)
        below = tuple(band.text for band in bands if band.high <= edge + 3 * _HAIR)
    is_clean = above and below and len({*above, *below}) == len(bands)
    return () if not is_clean else above if rises else below


@lru_cache(maxsize=4096)
def _bands(column: Attribute, lexicon: Lexicon) -> list[_Band]:
    is_few = _FEWEST_BANDS <= column.distinct_count <= MOST_BANDS
    if column.storage is not Storage.TEXT or column.kind is Kind.IDENTIFIER or not is_few:
        return []
    texts = lexicon.values.examples(column, MOST_BANDS)
    bands = {text: _band(text) for text in texts}
    # "Prefer not to say" is in no band, but a number that cannot be read spoils them all.
    if any(band is None and any(map(str.isdigit, text)) for text, band in bands.items()):
        return []
    found = [band for band in bands.values() if band]
    are_ranges = sum(band.low < band.high for band in found) >= _FEWEST_BANDS - 1
    return found if are_ranges and len(found) > len(texts) / 2 else []


def _band(text: str) -> _Band | None:
    plain = text.lower()
    unit = next(filter(None, map(unit_named, _SIGNS.findall(plain))), None)
    numbers = [
        float(digits.replace(",", "") or 1) * _SCALES.get(scale, 1) * (unit.size if unit else 1)
        for digits, scale, article in _NUMBER.findall(plain)
        if digits or (article and unit)
    ]
    if len(numbers) == 2 and _RANGE.search(plain):
        low, high = numbers
        low *= 1e3 if plain.count("k") == 1 and plain.endswith("k") else 1  # "50-75k"
        return _Band(text, low, high, unit) if low <= high else None
    if len(numbers) != 1:
        return None
    (number,) = numbers
    for pattern, low, high in (
        (_BELOW, -math.inf, number - 2 * _HAIR),
        (_UP_TO, -math.inf, number),
        (_ABOVE, number + 2 * _HAIR, math.inf),
        (_FROM, number, math.inf),
    ):
        if pattern.search(plain):
            return _Band(text, low, high, unit)
    return _Band(text, number, number, unit) if plain.split()[0].isdigit() else None
