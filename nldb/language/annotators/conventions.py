"""Values that a word points at only by convention: a status's initial, an answer of yes."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from nldb.domain.model import Attribute, Kind, Storage, Stored, Tier
from nldb.language.annotators.value_cores import short_lists
from nldb.language.lexicon import Lexicon
from nldb.language.meanings import Has
from nldb.language.senses import Sense, Weight, Word
from nldb.language.vocabulary import closed_words, word_class
from nldb.logic.form import Field, OneOf, Things
from nldb.words.concepts import aliases, is_place
from nldb.words.dictionary import is_proper, is_word
from nldb.words.morphology import is_participle, singular

MOST_CODES = 6
_LONGEST_CLIPPED = 6  # letters
_STEM = 5  # letters, which "arriving" shares with "arrival"
_UNDECIDED = word_class("undecided")
_SEXES = {"male": 1, "female": 2}  # as ISO 5218 numbers them


def code_senses(words: list[Word], found: list[Sense], lexicon: Lexicon) -> Iterator[Sense]:
    """Nothing in the database says what such a code means, so each is only offered, or noted."""
    stored = {index for s in found if s.strength >= 0.85 for index in range(s.start, s.end)}
    lettered, sexes = _coded_columns(lexicon)
    for index, word in enumerate(words):
        yield from _sides(index, word, lexicon)
        if index in stored or word.weight is not Weight.CONTENT or word.token.quoted:
            continue
        is_state = is_participle(word.text) or word.part == "adjective"
        for attribute, codes in lettered if is_state else ():
            if (initial := word.text[0].upper()) in codes:
                is_named = any(
                    w[:5] == word.text[:5] for w in attribute.words
                )  # approved: approval
                yield _guess(index, attribute, (initial,), f"initial&named={is_named}")
        yield from _shortened(index, word, lexicon)
        for sex in _SEXES.keys() & {word.text, *aliases(word.text)} if sexes else ():
            yield from (_guess(index, attribute, (_SEXES[sex],), "sex") for attribute in sexes)


def _sides(index: int, word: Word, lexicon: Lexicon) -> Iterator[Sense]:
    """The name of a `debit_credit` of D and C says what each letter stands for."""
    for attribute, side, code in _two_sided_columns(lexicon):
        said = singular(word.text)
        if said[:_STEM] == side[:_STEM] or side in aliases(said):
            sense = _guess(index, attribute, (code,), "side")
            sense.strength, sense.is_guess, sense.gloss = 0.95, False, code
            yield sense


@lru_cache(maxsize=64)
def _two_sided_columns(lexicon: Lexicon) -> list[tuple[Attribute, str, str]]:
    found = []
    for column, codes in short_lists(lexicon):
        sides = {word[0]: word for word in column.words if word != "or"}
        if len(codes) == len(sides) == 2 and {code.lower() for code in codes} == sides.keys():
            found += [(column, sides[code.lower()], code) for code in codes]
    return found


def _shortened(index: int, word: Word, lexicon: Lexicon) -> Iterator[Sense]:
    """ "Cancelled" is CANC or CNCL. Only a code that begins a state is more than a guess."""
    forms = {word.text, singular(word.text)}
    is_state = word.part == "adjective" or word.text.endswith(("ed", "ing"))
    is_free = word.text.isalpha() and word.text not in closed_words()
    for attribute, codes in _clipped_columns(lexicon) if is_free else ():
        fitting = [code.lower() for code in codes if any(_shortens(code.lower(), f) for f in forms)]
        hits = lexicon.values.exact(fitting).get(fitting[0], ()) if len(fitting) == 1 else ()
        for hit in (hit for hit in hits if hit.attribute is attribute):
            is_sure = is_state and len(hit.folded) > 3 and word.text.startswith(hit.folded)
            sense = _guess(index, attribute, hit.stored, f"shortened&sure={is_sure}")
            if is_sure:
                sense.strength, sense.is_guess, sense.gloss = 0.7, False, hit.stored[0]
            yield sense


def _shortens(code: str, word: str) -> bool:
    letters = iter(word)
    is_skeleton = code[0] == word[0] and not set(code[1:]) & set("aeiou")
    is_inside = word.startswith(code) or (is_skeleton and all(c in letters for c in code))
    return is_inside and len(word) > len(code) + 1


@lru_cache(maxsize=64)
def _clipped_columns(lexicon: Lexicon) -> list[tuple[Attribute, list[str]]]:
    """Those whose values are all a few letters long, and mostly neither words nor places."""
    return [
        (column, [code for code in codes if len(code) > 2 and not aliases(code.lower())])
        for column, codes in short_lists(lexicon)
        if all(code.isalpha() and len(code) <= _LONGEST_CLIPPED for code in codes)
        if 2 * sum(is_word(code.lower()) or is_proper(code.lower()) for code in codes) <= len(codes)
        if 2 * sum(is_place(code.lower()) for code in codes) <= len(codes)
        if not lexicon.graph.steps_through(column)  # whose meanings are stored
    ]


def affirmative(attribute: Attribute, lexicon: Lexicon) -> OneOf | None:
    """The answers that begin with "Yes", in a column whose every answer is a yes or a no."""
    if attribute.storage is not Storage.TEXT or not 1 < attribute.distinct_count <= MOST_CODES:
        return None
    answers = lexicon.values.examples(attribute, MOST_CODES)
    firsts = [answer.replace(",", " ").lower().partition(" ")[0] for answer in answers]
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


def _guess(index: int, attribute: Attribute, codes: tuple[Stored, ...], how: str) -> Sense:
    things = Things(attribute.entity, (OneOf(Field(attribute), codes),))
    features = (f"VALUE:convention={how}",)
    sense = Sense(index, index + 1, "VALUE", Has(things), "value", features, attribute, 0.55)
    sense.is_guess = True
    return sense
