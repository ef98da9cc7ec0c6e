"""Whether "from" and "to" before a name lead to the end of a journey that they speak of."""

from __future__ import annotations

from collections.abc import Iterator

from nldb.domain.model import Attribute, Words
from nldb.language.senses import Sense, Word
from nldb.language.vocabulary import word_class
from nldb.logic.form import Field, OneOf, Related
from nldb.logic.node import walk
from nldb.ranking.outline import Outline

_OPPOSITE = {"from": "to", "to": "from"}


def direction_features(words: list[Word], outline: Outline, used: list[Sense]) -> Iterator[str]:
    for sense in used:
        way = words[sense.start - 1].text if sense.start else ""
        if way in _OPPOSITE and sense.terminal == "VALUE":
            tests = {item for item in walk(sense.meaning) if type(item) is OneOf}
            names = {word for name in _ends_tested(outline, tests) for word in name}
            if names & word_class(way):
                yield "direction:agrees"
            elif names & word_class(_OPPOSITE[way]):
                yield "direction:opposes"
        elif isinstance(sense.target, Attribute) and sense.target.words[0] == _OPPOSITE.get(way):
            yield "direction:opposes"  # "from port" is not `to_port`


def _ends_tested(outline: Outline, tests: set[OneOf]) -> Iterator[Words]:
    """The names of the links and columns by which a form comes to some tests."""
    for item in outline.items:
        if type(item) is Related and not tests.isdisjoint(item.things.where):
            yield item.step.link.role
    for test in tests:
        if type(test.value) is Field:
            yield test.value.attribute.words
