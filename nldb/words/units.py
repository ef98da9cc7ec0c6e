"""Units of measurement, by any of their spellings and symbols."""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

from nldb.words.morphology import singular
from nldb.words.store import read_lines

LONG_PERIODS = ("month", "year", "quarter", "week")  # the commonest first
CALENDAR_PERIODS = (*LONG_PERIODS, "day")
DATE_UNITS = ("year", "month", "week", "day")  # what the time between two days is counted in
TIME_UNITS = (*DATE_UNITS, "hour", "minute", "second")
_MAGNITUDES = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}


class Unit(NamedTuple):
    name: str
    dimension: str
    size: float  # in the dimension's base unit


def unit_named(word: str) -> Unit | None:
    """The unit that a word, phrase or symbol names, in any case and number.

    A spelling that several units share gives the commonest: "pound" is a mass, "m" a metre.
    """
    spelling = word.lower().removesuffix(".")
    units = _units()
    return units.get(spelling) or (units.get(singular(spelling)) if len(spelling) > 3 else None)


def magnitude(name: tuple[str, ...]) -> int:
    """What a column counts in: a million for "sales in millions", but not "cases per million"."""
    counted = name[: name.index("per")] if "per" in name else name
    return max((_MAGNITUDES.get(singular(word), 1) for word in counted), default=1)


@cache
def _units() -> dict[str, Unit]:
    units: dict[str, Unit] = {}
    for line in read_lines("units.txt"):
        dimension, size, names = line.split(maxsplit=2)
        spellings = names.split(", ")
        unit = Unit(spellings[0], dimension, float(Fraction(size)))
        units.update(dict.fromkeys(spellings, unit))
    return units
