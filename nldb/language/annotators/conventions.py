"""Values that a word points at only by convention: a status's initial, an answer of yes."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from nldb.domain.model import Attribute, Kind, Storage, Stored, Tier
from nldb.language.lexicon import Lexicon
from nldb.language.meanings import Has
from nldb.language.senses import Sense, Weight, Word
from nldb.language.vocabulary import word_class
from nldb.logic.form import Field, OneOf, Things
from nldb.words.concepts import aliases
from nldb.words.morphology import is_participle

MOST_CODES = 6
_UNDECIDED = {"maybe", "unsure", "not", "don't", "prefer", "undecided", "n/a"}
_SEXES = {"male": 1, "female": 2}  # as ISO 5218 numbers them


def code_senses(words: list[Word], found: list[Sense], lexicon: Lexicon) -> Iterator[Sense]:
    """Nothing in the database says what such a code means, so each is only offered."""
    stored = {index for s in found if s.strength >= 0.85 for index in range(s.start, s.end)}
    lettered, sexes = _coded_columns(lexicon)
    for index, word in enumerate(words):
        if index in stored or word.weight is not Weight.CONTENT or word.token.quoted:
            continue
        is_state = is_participle(word.text) or word.part == "adjective"
        for attribute, codes in lettered if is_state else ():
            if (initial := word.text[0].upper()) in codes:
                is_named = any(
                    w[:5] == word.text[:5] for w in attribute.words
                )  # approved: approval
                yield _guess(index, attribute, initial, f"initial&named={is_named}")
        for sex in _SEXES.keys() & {word.text, *aliases(word.text)} if sexes else ():
            yield from (_guess(index, attribute, _SEXES[sex], "sex") for attribute in sexes)


def affirmative(attribute: Attribute, lexicon: Lexicon) -> OneOf | None:
    """The answers that begin with "Yes", in a column whose every answer is a yes or a no."""
    if attribute.storage is not Storage.TEXT or not 1 < attribute.distinct_count <= MOST_CODES:
        return None
    answers = lexicon.values.examples(attribute, MOST_CODES)
    firsts = [answer.replace(",", " ").lower().split()[0] for answer in answers]
    yeses = tuple(answer for answer, first in zip(answers, firsts, strict=True) if first == "yes")
    return OneOf(Field(attribute), yeses) if set(firsts) - _UNDECIDED == {"yes", "no"} else None


@lru_cache(maxsize=64)
def _coded_columns(lexicon: Lexicon) -> tuple[list[tuple[Attribute, list[str]]], list[Attribute]]:
    linked = {column for link in lexicon.domain.links for column in link.child_columns}
    few = [
        attribute
        for entity in lexicon.domain.entities
        for attribute in entity.attributes
        if entity.tier is Tier.ORIGINAL and attribute not in linked
        if 1 < attribute.distinct_count <= MOST_CODES
    ]
    states = [a for a in few if a.kind is Kind.CATEGORY and a.words[-1] in word_class("coded")]
    listed = [(attribute, lexicon.values.examples(attribute, MOST_CODES)) for attribute in states]
    sexes = [a for a in few if a.is_numeric and a.words[0] in ("sex", "gender") and a.high == 2]
    return [(a, codes) for a, codes in listed if all(len(code) == 1 for code in codes)], sexes


def _guess(index: int, attribute: Attribute, code: Stored, how: str) -> Sense:
    things = Things(attribute.entity, (OneOf(Field(attribute), (code,)),))
    features = (f"VALUE:convention={how}",)
    sense = Sense(index, index + 1, "VALUE", Has(things), "value", features, attribute, 0.55)
    sense.is_guess = True
    return sense
