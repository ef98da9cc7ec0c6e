"""Find the stored values that hold some words: as their head, as a phrase, or in any order."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from rapidfuzz.distance import OSA

from nldb.domain.model import Attribute, Kind
from nldb.domain.values.index import Hit, ValueIndex, fold
from nldb.language.vocabulary import word_class
from nldb.logic.form import Condition, Field, Matches, OneOf, Position
from nldb.words.morphology import is_plural, plural, singular

HITS_TRIED = 40
_MOST_TRIED = 400
_MOST_UNSAID = 3  # words of a value that is still the likeliest of several
_WORDIEST = 12  # a longer value is prose, in which any two words may meet
_QUALIFIERS = re.compile(r",\s|\s\(|\s[-\u2013]\s|:\s")


class Part(NamedTuple):
    how: str
    hit: Hit  # the shortest of those meant
    conditions: tuple[Condition, ...]
    holders: int  # how many values are meant, as far as they were sought


class PartFinder:
    """Remembers each search, as one question's spans share their words."""

    def __init__(self, values: ValueIndex) -> None:
        self._containing, self._starting = cache(values.containing), values.starting

    def first_words_near(self, word: str) -> list[str]:
        """The words that begin a longer value and are one slip from this one."""
        longer = (hit.folded for hit in self._starting(word[:3], _MOST_TRIED) if " " in hit.folded)
        firsts = dict.fromkeys(text.partition(" ")[0] for text in longer)
        return [first for first in firsts if first.isalpha() and OSA.distance(word, first) == 1]

    def phrase(self, text: str, typed: str) -> Iterator[Part]:
        """Values that hold the words as they stand, or with the last in its other number."""
        found = self._containing(text, HITS_TRIED)
        other = singular(text) if is_plural(text) else plural(text)
        turned = self._containing(other, HITS_TRIED) if other != text else []
        is_whole = max(len(found), len(turned)) < HITS_TRIED
        own, others = _by_attribute(found), _by_attribute(turned)
        for attribute in {**own, **others}:
            hits = own.get(attribute, [])
            both = list(dict.fromkeys(hits + others.get(attribute, [])))
            heads = [hit for hit in both if _head_of(hit) in (text, other)]
            if any(hit.folded in (text, other) for hit in both):
                if len(hits) > 1 and attribute.kind is not Kind.LABEL:
                    yield Part("also-parts", hits[0], _holding(attribute, [typed]), len(hits))
                continue
            is_known = is_whole or attribute.distinct_count <= HITS_TRIED
            if heads and is_known:
                yield _listed("head" if len(heads) == 1 else "heads", heads)
            elif heads and (cut := _QUALIFIERS.search(stored := heads[0].stored[0])):
                start = stored[: cut.end()].strip()
                begins = Matches(Field(attribute), Position.START, start)
                yield Part("heads", heads[0], (begins,), HITS_TRIED)
            if len(heads) == len(both) and is_known:
                continue
            if len(both) == 1 and is_whole:
                yield _listed("part", both)
            elif text[-1].isdigit() and is_whole and hits:  # "SW1" is no part of "SW10 2AB"
                yield _listed("parts", both)
            elif hits or is_plural(text):
                held = _holding(attribute, [typed if hits else other])
                yield Part("parts", both[0], held, len(both))

    def any_order(self, said: list[str]) -> Iterator[Part]:
        """Values that hold all the words, though not side by side in this order."""
        wanted, phrase = _stems(" ".join(said)), f" {' '.join(said)} "
        found, is_whole = self._holding_one(said, HITS_TRIED)
        if found and not is_whole:
            found, is_whole = self._holding_one(said, _MOST_TRIED)
        fitting = (h for h in found if wanted <= _stems(h.folded) and _is_brief(h))
        for attribute, hits in _by_attribute(fitting).items():
            if all(phrase in f" {hit.folded} " for hit in hits):
                continue
            hits.sort(key=lambda hit: len(_stems(hit.folded)))
            unsaid = [len(_stems(hit.folded) - wanted) for hit in hits]
            is_clear = unsaid.count(unsaid[0]) == 1
            if is_clear and not unsaid[0]:
                yield _listed("reordered", hits[:1])
            elif len(hits) == 1 and is_whole:
                yield _listed("scattered", hits)
            else:
                stored = hits[0].folded.split()
                spelt = [w if w in stored else _spelling(w, stored) for w in said]
                yield Part("all-scattered", hits[0], _holding(attribute, spelt), len(hits))
                if is_clear and unsaid[0] <= _MOST_UNSAID:
                    yield _listed("shortest", hits[:1])

    def _holding_one(self, said: list[str], limit: int) -> tuple[list[Hit], bool]:
        """The values that hold the rarest word and whether that is all, or else some of each."""
        some: list[Hit] = []
        for word in sorted(said, key=len, reverse=True):
            forms = dict.fromkeys((word, singular(word), plural(word), f"{singular(word)}s"))
            found = [self._containing(form, limit) for form in forms]
            hits = [hit for listed in found for hit in listed]
            if all(len(listed) < limit for listed in found):
                return list(dict.fromkeys(hits)), True
            some += hits
        return list(dict.fromkeys(some)), False


def _by_attribute(hits: Iterable[Hit]) -> dict[Attribute, list[Hit]]:
    grouped = defaultdict(list)
    for hit in hits:
        grouped[hit.attribute].append(hit)
    return grouped


def _listed(how: str, hits: list[Hit]) -> Part:
    stored = tuple(text for hit in hits for text in hit.stored)
    return Part(how, hits[0], (OneOf(Field(hits[0].attribute), stored),), len(hits))


def _holding(attribute: Attribute, texts: list[str]) -> tuple[Condition, ...]:
    return tuple(Matches(Field(attribute), Position.ANYWHERE, text) for text in texts)


def _head_of(hit: Hit) -> str:
    """What a value is, less what qualifies it: "Iron" of "Iron, Fe", "Acme" of "Acme Ltd"."""
    head = fold(_QUALIFIERS.split(hit.stored[0], 1)[0])
    front, _, last = head.rpartition(" ")
    return front if front and last in word_class("legal_form") else head


def _is_brief(hit: Hit) -> bool:
    return hit.folded.count(" ") < _WORDIEST


def _spelling(word: str, stored: list[str]) -> str:
    return next((other for other in stored if singular(other) == singular(word)), word)


@lru_cache(maxsize=20_000)
def _stems(folded: str) -> frozenset[str]:
    return frozenset(map(singular, folded.split())) - word_class("joiner")
