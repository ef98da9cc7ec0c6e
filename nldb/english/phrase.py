"""Pieces of English that know where a following word would be misread."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from nldb.words.morphology import is_plural

_VOWEL_SOUND = re.compile(r"(?!uni[^nm]|us[aeu]|uti|eu|one\b|url)[aeiou]|hour|hono|heir", re.I)
_ORDINALS = ("first", "second", "third", "fourth", "fifth")


class Phrase(NamedTuple):
    """Words, and the clauses that hang from their last noun.

    An "and" or "or" belongs to the nearest noun that has clauses. So a phrase is written
    `open` only at the end of what holds it, and is `closed` everywhere else.
    """

    head: str
    clauses: str = ""

    @property
    def open(self) -> str:
        return f"{self.head} {self.clauses}" if self.clauses else self.head

    @property
    def closed(self) -> str:
        return f"{self.head} ({self.clauses})" if self.clauses else self.head

    def after(self, words: str) -> Phrase:
        return Phrase(f"{words} {self.head}", self.clauses)


def listed(items: Sequence[str], conjunction: str = "and") -> str:
    """Join as in "a, b and c"."""
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}"


def listed_phrases(phrases: Sequence[Phrase]) -> Phrase:
    *others, last = phrases
    return Phrase(listed([*(phrase.closed for phrase in others), last.head]), last.clauses)


def indefinite(noun: str) -> str:
    return f"an {noun}" if _VOWEL_SOUND.match(noun) else f"a {noun}"


def possessive(noun: str) -> str:
    return f"{noun}'" if noun.endswith("s") and is_plural(noun) else f"{noun}'s"


def ordinal(number: int) -> str:
    if 1 <= number <= len(_ORDINALS):
        return _ORDINALS[number - 1]
    teen = number % 100 in (11, 12, 13)
    return f"{number}{'th' if teen else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def as_sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}{'' if words.endswith('.') else '.'}"
