"""How likely each reading is to be right."""

from __future__ import annotations

import math

from nldb.ranking.interpreter import Interpretation


def rate(interpretation: Interpretation) -> None:
    candidates = interpretation.candidates
    mass = [math.exp(found.score - candidates[0].score) for found in candidates]
    for found, share in zip(candidates, mass, strict=True):
        found.confidence = share / sum(mass)
