"""Nouns that name no table, yet can only mean one: "records", or any word for its people."""

from __future__ import annotations

from collections.abc import Iterator

from nldb.domain.model import Domain, Entity, Tier
from nldb.language.senses import Sense, Weight, Word
from nldb.language.vocabulary import word_class
from nldb.logic.form import Things
from nldb.words.dictionary import names_person
from nldb.words.morphology import is_plural

FEW_TABLES = 3


def any_row_senses(words: list[Word], found: list[Sense], domain: Domain) -> Iterator[Sense]:
    named = {index for s in found if s.strength >= 0.7 for index in range(s.start, s.end)}
    for index, word in enumerate(words):
        is_row = word.lemmas[0] in word_class("any_row")
        if not is_plural(word.text) or not (is_row or names_person(word.text)):
            continue
        tables = [e for e in domain.entities if e.tier is Tier.ORIGINAL and not e.select]
        people = [entity for entity in tables if entity.is_person]
        if is_row and 0 < len(tables) <= FEW_TABLES:
            yield _sense(index, max(tables, key=lambda entity: entity.row_count), "any-row")
        elif word.text == "people" and len(tables) == len(people) == 1:
            yield _sense(index, people[0], "any-row")
        elif len(people) == 1 and word.weight is Weight.CONTENT and index not in named:
            # "Patients" may be all the subjects of a study, or only some.
            sense = _sense(index, people[0], "any-person")
            sense.strength, sense.is_guess = 0.45, True
            yield sense


def _sense(index: int, entity: Entity, how: str) -> Sense:
    notes = (f"ENTITY:is={how}",)
    return Sense(index, index + 1, "ENTITY", Things(entity), "entity-plural", notes, entity, 0.6)
