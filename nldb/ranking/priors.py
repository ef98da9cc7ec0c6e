"""Weights written by rule: where training starts, and what an untrained feature weighs.

Each line of data/priors/ is a weight and a pattern. The lines that match a feature add up.
"""

from __future__ import annotations

import re
from functools import cache
from importlib.resources import files


@cache
def _patterns() -> list[tuple[float, re.Pattern[str]]]:
    sheets = sorted((files("nldb.ranking") / "data" / "priors").iterdir(), key=str)
    lines = (line for sheet in sheets for line in sheet.read_text("utf-8").splitlines())
    pairs = (line.split(" ", 1) for line in lines if line and not line.startswith("#"))
    return [(float(weight), re.compile(pattern)) for weight, pattern in pairs]


@cache
def prior(feature: str) -> float:
    return sum(weight for weight, pattern in _patterns() if pattern.fullmatch(feature))
