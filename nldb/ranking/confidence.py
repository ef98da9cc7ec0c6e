"""How likely each reading is to be right.

Boosted trees rate a reading by its features and its support. The judge then reorders the best
few, and a logistic model, fitted on databases that the encoder never saw, joins the two.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple, Protocol

from nldb.ranking.contest import Contest, Finding, shares
from nldb.ranking.trees import trained_forest
from nldb.ranking.weights import parse_weights, read_data, trained_weights

JUDGED = 5
JUDGED_MARGIN = 5.0  # in score
RATED = 3
COMPARED = 5
WORTH_RATING = 0.05  # share
WORTH_COMPARING = 0.02  # share
TIED = 0.01  # in score
UNRIVALLED = 12  # the lead of a reading that has no rival
IN_CONVERSATION = 0.3  # of the judge's weight: it orders follow-ups no better than the ranker
CLEAR_LEAD = 4.0  # in the judge's log odds
USUAL_LENGTH = 8  # words
JUDGE_WEIGHT = "judge-weight"  # of its log odds, beside the log-linear score
# An owner's own words, and figures side by side, which its gold queries give as rows.
_BEYOND_THE_JUDGE = frozenset({"taught", "recast:side-by-side&True"})


class Trees(Protocol):
    def log_odds(self, features: Mapping[str, float]) -> float: ...


@dataclass(frozen=True)
class Models:
    weights: Mapping[str, float]
    trees: Trees
    calibration: Mapping[str, float]


@cache
def trained_models() -> Models:
    return Models(trained_weights(), trained_forest(), parse_weights(read_data("calibration.tsv")))


class Rating(NamedTuple):
    place: int
    share: float  # of the probability that the scores give to all readings
    confidence: float


class Ranking:
    """A contest in the order of its scores, with the judge's added."""

    def __init__(self, contest: Contest, judge_weight: float) -> None:
        self.contest = contest
        self.scores = [contender.score for contender in contest.contenders]
        close = judged_places(self.scores) if judge_weight else []
        self.judgements = dict(zip(close, contest.judged(close), strict=True)) if close else {}
        lowest = min(self.judgements.values(), default=0)
        judge_weight *= IN_CONVERSATION if contest.setting["follows"] else 1
        self.totals = [
            score + judge_weight * self.judgements.get(place, lowest)
            for place, score in enumerate(self.scores)
        ]
        self.order = sorted(range(len(self.totals)), key=lambda place: -self.totals[place])
        self.shares = shares(self.totals)
        self.partial = {place for place, c in enumerate(contest.contenders) if c.unexplained}

    @cached_property
    def _unjudged_shares(self) -> list[float]:
        return shares(self.scores)

    @cached_property
    def likely(self) -> list[int]:
        """The readings that are worth comparing with each other."""
        either = map(max, self.shares, self._unjudged_shares)
        worthy = {place for place, share in enumerate(either) if share >= WORTH_COMPARING}
        return [place for place in self.order if place in worthy][:COMPARED]

    @cached_property
    def rated(self) -> list[int]:
        first, *others = self.order[:RATED]
        return [first, *(place for place in others if self.shares[place] >= WORTH_RATING)]

    def covered(self, place: int, tried: bool) -> set[int]:
        """The readings whose whole result this one shows, itself among them."""
        others = self.likely if place in self.likely else ()
        return {place, *(o for o in others if o != place and self.contest.covers(place, o, tried))}

    def equals(self, place: int, tried: bool, weights: Mapping[str, float]) -> list[int]:
        """Rivals that the words support just as well, so that only the encoder prefers this one."""

        def by_words(other: int) -> float:
            contender = self.contest.contenders[other]
            linked = (feature for feature in contender.features if feature.startswith("linker:"))
            return contender.score - sum(weights[feature] for feature in linked)

        def is_as_good(other: int) -> bool:
            # The chart may have pruned a twin's like derivation, for what the linker took off it.
            is_twin = "linker:lesser-twin" in self.contest.contenders[other].features
            lead = by_words(other) - by_words(place)
            return lead >= -TIED and (is_twin or lead <= TIED)

        return [
            other
            for other in self.order[:COMPARED]
            if other != place and other not in self.partial and is_as_good(other)
            if not self.contest.covers(place, other, tried)
        ]

    def evidence(self, place: int, tried: bool, weights: Mapping[str, float]) -> dict[str, float]:
        """What the trees see of a reading. None of it comes from the judge."""
        features, scores = self.contest.contenders[place].features, self.scores
        share, own = self._unjudged_shares, Counter(features)
        row: dict[str, float] = dict(own)
        for feature, count in own.items():
            family = _family(feature)
            row[family] = row.get(family, 0) + count
        covered = self.covered(place, tried)
        covering = {o for o in self.likely if place in self.covered(o, tried)}
        rivals = [other for other in range(len(scores)) if other not in covered]
        whole = [other for other in rivals if other not in self.partial]
        doubts = sorted(min(weights[feature], 0) for feature in features)
        words = self.contest.setting["words"]
        return row | {
            **self.contest.setting,
            "share": share[place],
            "support": sum(share[other] for other in covered),
            "agreement": sum(share[other] for other in covered | covering),
            "whole-rivals": sum(share[other] for other in whole),
            "place": place,
            "lead": _lead(scores, place, rivals),
            "lead-of-whole": _lead(scores, place, whole),
            "score": scores[place],
            "score-per-word": scores[place] / words,
            "worst-feature": doubts[0],
            "worst-features": sum(doubts[:3]),
            "doubt-per-word": sum(doubts) / words,
            "features": len(features),
            "readings": len(scores),
            "entropy": -sum(part * math.log(part) for part in share if part),
            "spelt-out": self.contest.contenders[place].is_spelt_out,
            "tried": tried and len(self.likely) > 1,
        }

    def signals(self, place: int, tried: bool, by_trees: float) -> dict[str, float]:
        """What the calibration sees of a reading, given the trees' log odds."""
        covered = self.covered(place, tried)
        support = sum(self.shares[other] for other in covered)
        judgement = self.judgements.get(place, min(self.judgements.values(), default=0))
        if not _BEYOND_THE_JUDGE.isdisjoint(self.contest.contenders[place].features):
            judgement = max(judgement, 0)
        rivals = (odds for other, odds in self.judgements.items() if other not in covered)
        finding = self.contest.finding(place) if tried else Finding.ROWS
        return {
            "bias": 1,
            "trees": by_trees,
            "judge": judgement,
            "judge-lead": min([CLEAR_LEAD, *(judgement - odds for odds in rivals)]),
            "rests-on-linker": self.contest.contenders[place].rests_on_linker,
            "length": math.log(self.contest.setting["words"] / USUAL_LENGTH),
            "support": math.log(max(support, 1e-3)),
            "overturned": 0 not in covered,  # the ranker had another first
            "blank": finding is Finding.BLANK and self._has_fuller_rival(place),
            "everything": finding is Finding.EVERYTHING,
            **{name: value for name, value in self.contest.setting.items() if name != "words"},
        }

    def _has_fuller_rival(self, place: int) -> bool:
        """People mostly ask about what is there, but an empty answer may well be the truth."""
        rivals = (other for other in self.likely if other != place and other not in self.partial)
        return any(self.contest.finding(other) is not Finding.BLANK for other in rivals)

    def ratings(self, models: Models, tried: bool) -> list[Rating]:
        """Likeliest first. A reading that a likelier one covers only adds to that one's support."""
        ratings, twins = [], set[int]()
        for place in self.order:
            if place in twins:
                continue
            # One that explains every word is still worth offering beside one that does not.
            covered = self.covered(place, tried)
            twins |= covered & self.partial if place in self.partial else covered
            confidence = self.shares[place]
            if place in self.rated:
                by_trees = models.trees.log_odds(self.evidence(place, tried, models.weights))
                signals = self.signals(place, tried, by_trees).items()
                log_odds = sum(models.calibration[name] * value for name, value in signals)
                confidence = 1 / (1 + math.exp(-log_odds))
            ratings.append(Rating(place, self.shares[place], confidence))
        return ratings


def judged_places(scores: Sequence[float]) -> list[int]:
    return [i for i, score in enumerate(scores[:JUDGED]) if score >= scores[0] - JUDGED_MARGIN]


def _lead(scores: Sequence[float], place: int, rivals: Sequence[int]) -> float:
    return scores[place] - scores[rivals[0]] if rivals else UNRIVALLED


@cache
def _family(feature: str) -> str:
    return f"any:{feature.partition(':')[0].partition('(')[0]}"
