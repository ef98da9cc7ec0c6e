"""The unit of a running time that is named without one, by what it is of and by its size."""

from __future__ import annotations

from nldb.domain.inference.entities import rest_of
from nldb.domain.model import Entity, Kind
from nldb.domain.text import word_set

_LENGTHS = {("length",), ("duration",), ("runtime",), ("run", "time"), ("running", "time")}
_WATCHED = word_set("film movie episode documentary")
_HEARD = word_set("song track")
# The range in which the longest of them lies, in each unit.
_LONGEST = (
    (_WATCHED, "minute", 40, 900),
    (_HEARD, "second", 150, 6_000),
    (_HEARD, "millisecond", 150_000, 6_000_000),
)


def find_running_time(entity: Entity) -> None:
    said = {word for attribute in entity.attributes for word in attribute.words}
    noun = "film" if "director" in said and "title" in said else entity.words[-1]
    if noun == "track" and said.isdisjoint(("album", "artist", "composer", "genre")):
        return  # it may be one to race on
    for length in entity.attributes:
        if length.kind is Kind.MEASURE and not length.unit and rest_of(length) in _LENGTHS:
            for nouns, unit, least, most in _LONGEST:
                if noun in nouns and least <= (length.high or 0) <= most:
                    length.unit = unit
