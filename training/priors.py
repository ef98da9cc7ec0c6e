"""Weights written by rule, from which training starts."""

from __future__ import annotations

import re
from functools import cache
from pathlib import Path

from nldb.ranking.weights import Weights


@cache
def _patterns() -> list[tuple[float, re.Pattern[str]]]:
    lines = (Path(__file__).parent / "priors.txt").read_text("utf-8").splitlines()
    pairs = (line.split(" ", 1) for line in lines if line and not line.startswith("#"))
    return [(float(weight), re.compile(pattern)) for weight, pattern in pairs]


@cache
def prior(feature: str) -> float:
    return sum(weight for weight, pattern in _patterns() if pattern.fullmatch(feature))


class LearningWeights(Weights):
    """Weights that give a new feature its prior, and so remember every feature they meet."""

    def __missing__(self, feature: str) -> float:
        self[feature] = prior(feature)
        return self[feature]
