"""After "north sales", "and the south?" is south sales, and "costs instead" is north costs."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from nldb.domain.model import Attribute, Kind
from nldb.language.meanings import Term
from nldb.language.senses import Sense
from nldb.language.vocabulary import word_class
from nldb.logic.form import Field, Query, Things
from nldb.logic.row_sets import attributes_in

AS_BEFORE = "family:as-before"
_HALF_SAID = ("family:total", "family:member")


def sibling_senses(named: list[Sense], last: Query) -> Iterator[Sense]:
    figures = [a for a in attributes_in(last) if a.kind is Kind.MEASURE]
    for sense in named if len(figures) == 1 else ():
        if any(feature in _HALF_SAID for feature in sense.features):
            fitting = (s.target for s in named if sense.start <= s.start and s.end <= sense.end)
            said = set(getattr(sense.target, "words", ())) - word_class("every_member")
            columns = {c for c in fitting if isinstance(c, Attribute) and said & set(c.words)}
            sibling = _most_like(figures[0], columns)
            if sibling and sibling is not sense.target:
                term = Term(Things(sibling.entity), Field(sibling))
                features = (*sense.features, AS_BEFORE)
                yield replace(sense, meaning=term, target=sibling, features=features)


def _most_like(before: Attribute, columns: set[Attribute]) -> Attribute | None:
    fellows = (column for column in columns - {before} if column.entity is before.entity)
    shared = {column: len(set(column.words) & set(before.words)) for column in fellows}
    most = [c for c, count in shared.items() if count and count == max(shared.values())]
    return most[0] if len(most) == 1 else None
