"""Senses for stretches of life: "in their forties"."""

from __future__ import annotations

import datetime as dt
import re
from collections.abc import Iterator

from nldb.domain.model import Attribute, Entity
from nldb.language.meanings import Has
from nldb.language.senses import Sense, Word, attributes_of
from nldb.language.vocabulary import word_class
from nldb.logic.form import Compare, Elapsed, Field, Literal, Operator, Things, Value

_DECADES = "twenties thirties forties fifties sixties seventies eighties nineties".split()  # noqa: SIM905
_DECADE = re.compile(r"([2-9]0)'?s", re.ASCII)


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
