"""How likely each reading is to be right: boosted trees over its features and its support."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from nldb.ranking.candidate import Candidate
from nldb.ranking.outcomes import Outcome, outcome_of
from nldb.ranking.trees import trained_forest
from nldb.ranking.weights import trained_weights

RATED = 3
COMPARED = 5
WORTH_RATING = 0.05  # share
WORTH_COMPARING = 0.02  # share
AS_TYPED = 0.85
BLANK = 0.6
UNRIVALLED = 0.9  # share
SPELT_OUT_WORDS = 10
_INFERRED = ("guess:", "graded:", "dated:", "measure:", "path:", "recast:", "edit:")
_INTRODUCING = frozenset({"with", "has", "have", "having", "whose", "where", "in"})

Trial = Callable[[Candidate], Outcome]  # runs a reading


def shares(scores: Sequence[float]) -> list[float]:
    best = max(scores)
    mass = [math.exp(score - best) for score in scores]
    return [part / sum(mass) for part in mass]


def compared(scores: Sequence[float]) -> int:
    """How many of the best readings are likely enough to be compared with each other."""
    return max(1, sum(share >= WORTH_COMPARING for share in shares(scores)[:COMPARED]))


class Standing(NamedTuple):
    """Where one reading stands among the others, which are known by their places."""

    place: int
    covered: Collection[int]  # those whose whole result it shows, itself among them
    covering: Collection[int]  # those that show the whole of its result
    partial: Collection[int]  # those that leave a word unexplained
    tried: bool  # whether results were compared by their rows, or only by their meaning


def evidence(
    scores: Sequence[float],
    standing: Standing,
    features: Sequence[str],
    weights: Mapping[str, float],
    words: int,
) -> dict[str, float]:
    """What the trees see of one reading, among others with these scores, best first."""
    share, own, place = shares(scores), Counter(features), standing.place
    row: dict[str, float] = dict(own)
    for feature, count in own.items():
        family = f"any:{feature.partition(':')[0].partition('(')[0]}"
        row[family] = row.get(family, 0) + count
    rivals = [index for index in range(len(scores)) if index not in standing.covered]
    whole = [index for index in rivals if index not in standing.partial]
    doubts = sorted(min(weights[feature], 0) for feature in features)
    return row | {
        "share": share[place],
        "support": sum(share[index] for index in standing.covered),
        "agreement": sum(share[index] for index in {*standing.covered, *standing.covering}),
        "whole-rivals": sum(share[index] for index in whole),
        "place": place,
        "lead": scores[place] - scores[rivals[0]] if rivals else 12,
        "lead-of-whole": scores[place] - scores[whole[0]] if whole else 12,
        "score": scores[place],
        "score-per-word": scores[place] / words,
        "worst-feature": doubts[0],
        "worst-features": sum(doubts[:3]),
        "doubt-per-word": sum(doubts) / words,
        "features": len(features),
        "words": words,
        "readings": len(scores),
        "entropy": -sum(part * math.log(part) for part in share if part),
        "tried": standing.tried,
    }


def rate(candidates: list[Candidate], trial: Trial | None = None) -> list[Candidate]:
    """Set each candidate's share and confidence, and give them likeliest first.

    A reading whose result a likelier one covers is left out: it adds to that one's support.
    """
    if not candidates:
        return []
    scores, words = [found.score for found in candidates], len(candidates[0].chart.lattice.words)
    for found, share in zip(candidates, shares(scores), strict=True):
        found.share = found.confidence = share
    likely = candidates[: compared(scores)]
    trial = trial if len(likely) > 1 else None
    outcomes = [trial(c) if trial else outcome_of(c.core, c.form, []) for c in likely]
    partial = [place for place, found in enumerate(candidates) if found.unexplained]
    kept, twins = [], set[int]()
    for place, found in enumerate(candidates):
        if place in twins:
            continue
        kept.append(found)
        if place < len(likely):
            covered = [i for i, other in enumerate(outcomes) if outcomes[place].covers(other)]
            covering = [i for i, other in enumerate(outcomes) if other.covers(outcomes[place])]
            # One that explains every word is still worth offering beside one that does not.
            twins.update(i for i in covered if i in partial or place not in partial)
            if not place or (place < RATED and found.share >= WORTH_RATING):
                standing = Standing(place, covered, covering, partial, trial is not None)
                seen = evidence(scores, standing, found.features, trained_weights(), words)
                found.confidence = trained_forest().probability(seen)
    if kept[0].share >= UNRIVALLED and _is_spelt_out(kept[0]):
        kept[0].confidence = max(kept[0].confidence, AS_TYPED)
    if trial and outcomes[0].is_blank and _has_fuller_rival(likely, outcomes):
        kept[0].confidence = min(kept[0].confidence, BLANK)
    return _heeding_typed_values(kept)


def _is_spelt_out(found: Candidate) -> bool:
    """Whether a short question names all of its reading exactly, and leaves nothing to guess."""
    is_exact = all(sense.strength == 1 and sense.terminal != "TEXT" for sense in found.senses)
    is_short = len(found.chart.lattice.words) <= SPELT_OUT_WORDS
    infers = any(feature.startswith(_INFERRED) for feature in found.features)
    return is_short and is_exact and not found.excuses and not infers


def _has_fuller_rival(likely: list[Candidate], outcomes: list[Outcome]) -> bool:
    """People mostly ask about what is there: a doubtful reading that finds nothing is suspect."""
    pairs = zip(likely[1:], outcomes[1:], strict=True)
    return any(c.share >= WORTH_RATING and not (c.unexplained or o.is_blank) for c, o in pairs)


def _heeding_typed_values(candidates: list[Candidate]) -> list[Candidate]:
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
