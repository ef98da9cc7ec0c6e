"""How likely each reading is to be right: boosted trees over its features and its lead."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from nldb.ranking.interpreter import Candidate
from nldb.ranking.trees import trained_forest

RATED = 3
WORTH_RATING = 0.05  # share
AS_TYPED = 0.85
_INTRODUCING = frozenset({"with", "has", "have", "having", "whose", "where", "in"})


def shares(scores: Sequence[float]) -> list[float]:
    best = max(scores)
    mass = [math.exp(score - best) for score in scores]
    return [part / sum(mass) for part in mass]


def evidence(
    scores: Sequence[float], place: int, features: Iterable[str], words: int
) -> dict[str, float]:
    """What the trees see of one reading, among others with these scores, best first."""
    share, own = shares(scores), Counter(features)
    row: dict[str, float] = dict(own)
    for feature, count in own.items():
        family = f"any:{feature.partition(':')[0].partition('(')[0]}"
        row[family] = row.get(family, 0) + count
    return row | {
        "share": share[place],
        "place": place,
        "lead": scores[place] - scores[int(place == 0)] if len(scores) > 1 else 12,
        "score": scores[place],
        "score-per-word": scores[place] / words,
        "words": words,
        "readings": len(scores),
        "entropy": -sum(part * math.log(part) for part in share if part),
    }


def rate(candidates: list[Candidate]) -> list[Candidate]:
    """Set each candidate's share and confidence, and give them likeliest first."""
    if not candidates:
        return []
    scores, words = [found.score for found in candidates], len(candidates[0].chart.lattice.words)
    for found, share in zip(candidates, shares(scores), strict=True):
        found.share = found.confidence = share
    for place, found in enumerate(candidates[:RATED]):
        if not place or found.share >= WORTH_RATING:
            seen = evidence(scores, place, found.features, words)
            found.confidence = trained_forest().probability(seen)
    typed = next((found for found in candidates if _takes_value_as_typed(found)), None)
    if typed and (candidates[0] is typed or set(candidates[0].unexplained) == _typed_words(typed)):
        # No question to learn from has an empty answer, so the trees cannot judge this.
        typed.confidence = max(typed.confidence, AS_TYPED)
        return [typed, *(found for found in candidates if found is not typed)]
    return candidates


def _typed_words(found: Candidate) -> set[int]:
    return {i for s in found.senses if s.terminal == "TEXT" for i in range(s.start, s.end)}


def _takes_value_as_typed(found: Candidate) -> bool:
    """Whether a reading is sure but for a value given with its column: "with status refunded"."""
    words, senses = found.chart.lattice.words, found.senses
    if found.unexplained or any(s.target and s.strength < 0.75 for s in senses):
        return False
    for column, text in pairwise(senses):
        if (column.terminal, text.terminal) == ("ATTRIBUTE", "TEXT"):
            between = [word.text for word in words[column.end : text.start]]
            before = [word.text for word in words[max(column.start - 2, 0) : column.start]]
            is_stored = any(
                sense.terminal == "VALUE" and sense.target is column.target
                for sense in found.chart.lattice.covering[text.start]
            )
            introduced = text.tag == "quoted" or not _INTRODUCING.isdisjoint(before)
            return not is_stored and (between in (["is"], ["was"]) or (not between and introduced))
    return False
