"""A code of one letter means what its fellows do: M is married beside S, and male beside F."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from nldb.domain.model import Attribute
from nldb.domain.values.index import Hit
from nldb.language.annotators.value_cores import short_lists
from nldb.language.lexicon import Lexicon
from nldb.language.senses import Word
from nldb.language.vocabulary import entries, phrase_class
from nldb.words.morphology import singular

MOST_LETTERS = 8


class Family(NamedTuple):
    cues: frozenset[str]  # words of a column's name
    words: dict[str, list[str]]  # by letter


def is_other_letter(word: Word, hit: Hit, lexicon: Lexicon) -> bool:
    """Whether the column's other codes show that the letter is not for this word."""
    families = [it for it in _families() if _forms(word) & {*it.words.get(hit.folded, ())}]
    codes = {code.lower() for code in lexicon.values.examples(hit.attribute, MOST_LETTERS)}
    letters = {code for code in codes if len(code) == 1 and code.isalpha()}
    return bool(families) and not any(_holds(family, letters) for family in families)


def lettered(word: Word, lexicon: Lexicon) -> Iterator[Hit]:
    """The letters that a word stands for, in columns whose name and codes both say so."""
    for form in sorted(_forms(word)):
        for column, letter in _by_word(lexicon).get(form, ()):
            hits = lexicon.values.exact([letter]).get(letter, ())
            yield from (hit for hit in hits if hit.attribute is column)


@lru_cache(maxsize=16)
def _by_word(lexicon: Lexicon) -> dict[str, list[tuple[Attribute, str]]]:
    index: dict[str, list[tuple[Attribute, str]]] = {}
    for column, codes in short_lists(lexicon):
        letters = {code.lower() for code in codes}
        is_spelt_out = bool(lexicon.graph.steps_through(column))
        for family in () if is_spelt_out else _families():
            is_named = not family.cues.isdisjoint(map(singular, column.words))
            if is_named and _holds(family, letters) and len(letters & family.words.keys()) > 1:
                for letter in sorted(letters):
                    for word in family.words.get(letter, ()):
                        index.setdefault(word, []).append((column, letter))
    return index


def _holds(family: Family, letters: set[str]) -> bool:
    return letters <= family.words.keys() | phrase_class("letters.txt", "spare")


def _forms(word: Word) -> set[str]:
    return {word.text, singular(word.text)}


@cache
def _families() -> list[Family]:
    lines = ((cues, text.split(" | ")) for cues, text in entries("letters.txt") if cues != "spare")
    return [
        Family(frozenset(cues.split()), {code[0]: code.split()[1:] for code in codes})
        for cues, codes in lines
    ]
