"""Senses of columns that count something in each row: people who came, or harm that was done."""

from __future__ import annotations

from collections.abc import Iterator

from nldb.domain.model import Attribute, Entity, Kind
from nldb.language.meanings import Has
from nldb.language.measures import is_headcount
from nldb.language.senses import Sense, Word, attributes_of, implied_term
from nldb.language.vocabulary import word_class
from nldb.logic.form import Compare, Field, Literal, Operator, Things
from nldb.words.concepts import scales


def tally_senses(index: int, word: Word, entities: list[Entity]) -> Iterator[Sense]:
    if word_class("crowd").intersection((word.text, *word.lemmas)):
        for column in _broadest([a for a in attributes_of(entities) if is_headcount(a)]):
            vague = f"vague={word.text in ('people', 'person', 'head', 'heads')}"
            yield implied_term(index, index + 1, column, Field(column), "tally", "measure", vague)
    if word.text in word_class("having_some"):
        yield from _having_some(index, word.text, entities)


def _having_some(index: int, adjective: str, entities: list[Entity]) -> Iterator[Sense]:
    """A fatal accident is one with more than no deaths."""
    nouns = {scale.noun for scale in scales(adjective) if scale.rising}
    counts = [
        attribute
        for attribute in attributes_of(entities)
        if attribute.kind is Kind.MEASURE and attribute.low == 0
        if any(word in nouns or word.removesuffix("s") in nouns for word in attribute.words)
    ]
    for count in _broadest(counts):
        some = Things(count.entity, (Compare(Field(count), Operator.GREATER, Literal(0)),))
        features = ("implied:having-some",)
        yield Sense(index, index + 1, "FLAG", Has(some), "flag", features, count, 0.75)


def _broadest(columns: list[Attribute]) -> list[Attribute]:
    """Where a table has a total beside its parts, only the total."""
    every = word_class("every_member")
    totals = [c for c in columns if any(w in every or w[:-1] in every for w in c.words)]
    totalled = {total.entity for total in totals}
    return totals + [column for column in columns if column.entity not in totalled]
