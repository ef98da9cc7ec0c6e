"""The words of a question, and the senses that spans of them may have."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from nldb.domain.model import Attribute, Entity, Kind, Link
from nldb.language.meanings import Features, Term
from nldb.language.tokens import Token
from nldb.logic.form import Condition, Things, Value
from nldb.words.dictionary import is_word, names_person
from nldb.words.morphology import singular

Target = Entity | Attribute | Link


class Weight(StrEnum):
    """How much a word can matter."""

    LINK = "link"
    FILLER = "filler"
    OPERATOR = "operator"
    LIGHT_VERB = "light verb"
    LIGHT_NOUN = "light noun"
    CONTENT = "content"


@dataclass(frozen=True, slots=True)
class Word:
    token: Token
    text: str  # in lower case, after any correction
    lemmas: tuple[str, ...]
    weight: Weight
    part: str  # of speech; also "name", "number", "quoted" or "unknown"
    corrected: bool = False

    @property
    def is_glue(self) -> bool:
        return self.weight in (Weight.LINK, Weight.FILLER)

    @property
    def is_name(self) -> bool:
        is_capital = self.token.start > 0 and self.token.text[:1].isupper()
        return is_capital or self.part in ("name", "quoted")


@dataclass(slots=True)
class Sense:
    """One thing that words `start` to `end` may mean: an edge of the lattice."""

    start: int
    end: int
    terminal: str
    meaning: object
    tag: str = ""  # what rules are told about it when they are scored
    features: Features = ()
    target: Target | None = None
    strength: float = 1.0  # 1 for the very name or value, less for a part or a related word
    correction: str | None = None  # the stored spelling, where the words were mistyped
    is_guess: bool = False  # good enough to offer, never to answer with
    score: float = 0.0
    gloss: str | None = None  # what the words were taken for, where only the linker says so
    entered_on: tuple[Attribute, ...] = ()  # of a state: the date on which rows came into it
    doubt: tuple[Condition, Condition] | None = None  # a test, and one that is as likely meant


def entity_of(target: Target) -> Entity:
    if isinstance(target, Attribute):
        return target.entity
    return target.child if isinstance(target, Link) else target


def is_date_column(target: Target | None) -> bool:
    return isinstance(target, Attribute) and target.kind is Kind.DATE


def is_other_sort(noun: Word, entity: Entity) -> bool:
    """Whether just one of the two is people: clerks are no offices, and an author is no book."""
    return is_word(noun.text) and entity.is_person != names_person(singular(noun.text))


def says_at(words: list[Word], start: int, *phrase: str) -> bool:
    return start >= 0 and tuple(word.text for word in words[start : start + len(phrase)]) == phrase


def implied_term(
    start: int, end: int, target: Attribute | Entity, value: Value, how: str, tag: str, *notes: str
) -> Sense:
    entity = target if isinstance(target, Entity) else target.entity
    features = (f"implied:{how}", *(f"implied:{how}&{note}" for note in notes))
    term = Term(Things(entity), value, adds_up=tag == "takings")
    return Sense(start, end, "ATTRIBUTE", term, tag, features, target, strength=0.5)


def attributes_of(entities: list[Entity]) -> Iterator[Attribute]:
    return (attribute for entity in entities for attribute in entity.attributes)
