"""In a table that is counted already, "how many" adds up its column of counts."""

from __future__ import annotations

from typing import Any

from nldb.domain.model import Attribute, Entity, Kind
from nldb.language.lexicon import content_words
from nldb.language.vocabulary import word_class
from nldb.logic.form import Aggregate, Field, Function, Query, Related
from nldb.logic.node import rewrite, walk
from nldb.parsing.grammar import Options
from nldb.parsing.scene import Scene


def count_by_tally(scene: Scene, query: Query) -> Options[Query]:
    tally = _tally_of(query.source.entity)
    if tally is None or any(type(item) is Related for item in walk(query)):
        return [(query, ())]

    def summed(item: Any) -> Any:
        match item:
            case Aggregate(Function.COUNT, None, (), where):
                return Aggregate(Function.SUM, Field(tally), (), where)
        return item

    added = rewrite(query, summed)
    of_rows = any(word.lemmas[0] in word_class("any_row") for word in scene.lattice.words)
    return [(query, ())] + [(added, (f"count:by-tally&rows={of_rows}",))] * (added != query)


def _tally_of(entity: Entity) -> Attribute | None:
    """The one column that is called just a count, or a count of what the table is named for."""
    own = set(content_words(entity.words))
    tallies = [
        attribute
        for attribute in entity.attributes
        if attribute.kind is Kind.MEASURE and not attribute.unit and not attribute.unique
        for rest in [set(content_words(attribute.words)) - own]
        if rest and rest <= word_class("bare_tally")
    ]
    is_of_things = any(label.unique for label in entity.labels)
    return tallies[0] if len(tallies) == 1 and not is_of_things else None
