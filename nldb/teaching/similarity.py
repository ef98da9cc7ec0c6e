"""The examples most like a question, by the cosine of their stemmed words."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence

from nldb.language.vocabulary import word_class
from nldb.teaching.naming import words_in
from nldb.words.morphology import lemmas


def most_similar(question: str, examples: Sequence[str], count: int) -> tuple[str, ...]:
    """A word counts for more the fewer examples have it. Ties keep the examples' order."""
    stems = {text: _stems(text) for text in examples}
    spread = Counter(stem for found in stems.values() for stem in found)

    def vector(found: list[str]) -> dict[str, float]:
        weights = {stem: math.log(1 + len(stems) / (1 + spread[stem])) for stem in found}
        length = math.hypot(*weights.values())
        return {stem: weight / length for stem, weight in weights.items() if length}

    asked = vector(_stems(question))

    def cosine(text: str) -> float:
        return sum(weight * asked.get(stem, 0) for stem, weight in vector(stems[text]).items())

    return tuple(sorted(stems, key=cosine, reverse=True)[:count])


def _stems(text: str) -> list[str]:
    idle = word_class("link") | word_class("filler")
    words = (word for word in words_in(text[:1000]) if word.isalnum() and word not in idle)
    return list(dict.fromkeys(lemmas(word)[0] for word in words))
