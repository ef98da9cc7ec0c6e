"""Senses for stretches of time that no column holds: "in their forties", "session length"."""

from __future__ import annotations

import datetime as dt
import re
from collections.abc import Iterator

from nldb.domain.model import Attribute, Entity, Kind
from nldb.language.meanings import Has
from nldb.language.senses import Sense, Word, attributes_of, implied_term
from nldb.language.vocabulary import word_class
from nldb.logic.form import Compare, Elapsed, Field, Literal, Operator, Things, Value
from nldb.words.morphology import singular

_DECADES = "twenties thirties forties fifties sixties seventies eighties nineties".split()  # noqa: SIM905
_DECADE = re.compile(r"([2-9]0)'?s", re.ASCII)
_STARTS = frozenset({"start", "started", "begin", "began", "departure", "opened", "login"})
_ENDS = frozenset({"end", "ended", "finish", "finished", "arrival", "closed", "logout", "stop"})


def span_senses(words: list[Word], entities: list[Entity], today: dt.date) -> Iterator[Sense]:
    said = [word.text for word in words]
    for index, word in enumerate(said):
        is_own = (
            index > 1 and said[index - 2] == "in" and said[index - 1] in ("their", "his", "her")
        )
        if is_own and (ages := _ages_in(word)):
            for attribute in attributes_of(entities):
                if age := _age(attribute, today):
                    limits = zip((Operator.AT_LEAST, Operator.LESS), ages, strict=True)
                    tests = tuple(Compare(age, sign, Literal(limit)) for sign, limit in limits)
                    meaning = Has(Things(attribute.entity, tests))
                    features = ("implied:decade-of-life",)
                    yield Sense(index - 2, index + 1, "FLAG", meaning, "flag", features, attribute)
        elif singular(word) in ("duration", "length"):
            yield from _durations(index, entities)


def _ages_in(word: str) -> tuple[int, int] | None:
    if word == "teens":
        return 13, 20
    found = _DECADE.fullmatch(word)
    first = int(found[1]) if found else 20 + 10 * _DECADES.index(word) if word in _DECADES else 0
    return (first, first + 10) if first else None


def _age(attribute: Attribute, today: dt.date) -> Value | None:
    if attribute.is_temporal and word_class("birth").intersection(attribute.words):
        return Elapsed("year", Field(attribute), Literal(today))
    return Field(attribute) if attribute.is_numeric and attribute.words[-1] == "age" else None


def _durations(index: int, entities: list[Entity]) -> Iterator[Sense]:
    """How long a thing lasted, where it has a start and an end."""
    for entity in entities:
        dates = [attribute for attribute in entity.attributes if attribute.kind is Kind.DATE]
        starts = [date for date in dates if _STARTS.intersection(date.words)]
        ends = [date for date in dates if _ENDS.intersection(date.words)]
        if len(starts) == len(ends) == 1 and starts != ends:
            unit = "minute" if starts[0].has_time and ends[0].has_time else "day"
            lasted = Elapsed(unit, Field(starts[0]), Field(ends[0]))
            sense = implied_term(index, index + 1, ends[0], lasted, "lasted", "measure")
            sense.strength = 0.7
            yield sense
