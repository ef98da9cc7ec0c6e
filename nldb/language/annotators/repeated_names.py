"""In a sheet with a row for each time that someone took part, the people are its names."""

from __future__ import annotations

from collections.abc import Iterator

from nldb.domain.model import Entity, Kind
from nldb.language.senses import Sense, Weight, Word, attributes_of, implied_term
from nldb.language.vocabulary import word_class
from nldb.logic.form import Field
from nldb.words.dictionary import names_person
from nldb.words.morphology import is_plural, singular

_ROWS_EACH = 1.3  # on average; fewer could be namesakes


def name_as_person_senses(index: int, word: Word, entities: list[Entity]) -> Iterator[Sense]:
    if word.text == "who" and not any(entity.is_person for entity in entities):
        for column in attributes_of([entity for entity in entities if not entity.labels]):
            if column.kind is Kind.CATEGORY and column.name in word_class("body"):
                yield implied_term(index, index + 1, column, Field(column), "body", "who")
    sheets = [entity for entity in entities if _repeats_people(entity)]
    if not sheets:
        return
    is_noun = word.weight is Weight.CONTENT and word.part == "noun"
    is_people = word.text in ("people", "person") or (is_noun and names_person(singular(word.text)))
    if is_people or word.text == "who":
        note = "who" if word.text == "who" else f"plural={is_plural(word.text)}"
        for (name,) in (sheet.labels for sheet in sheets):
            sense = implied_term(index, index + 1, name, Field(name), "names", "category", note)
            sense.is_guess = is_noun and len(entities) > 1
            yield sense


def _repeats_people(entity: Entity) -> bool:
    if not entity.is_person or len(entity.labels) != 1 or entity.default_date is None:
        return False
    has_own_ids = len(entity.key) == 1 and names_person(entity.words[-1])
    return not has_own_ids and entity.row_count >= _ROWS_EACH * entity.labels[0].distinct_count
