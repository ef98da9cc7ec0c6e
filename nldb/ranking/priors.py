"""Weights written by rule: where training starts, and what an untrained feature weighs.

Each line of data/priors/ is a weight and a pattern. The lines that match a feature add up.
"""

from __future__ import annotations

import re
from functools import cache
from importlib.resources import files

_AFTER_FAMILY = re.compile(r"[:(]")
_FAMILY_OF_PATTERN = re.compile(r"([\w-]+)(?::|\\\()(?![?*{])")
_GROUP = re.compile(r"(?<!\\)\((?:\\.|[^()\\])*\)")


@cache
def _lines() -> list[tuple[float, str, str | None]]:
    sheets = sorted((files("nldb.ranking") / "data" / "priors").iterdir(), key=str)
    lines = (line for sheet in sheets for line in sheet.read_text("utf-8").splitlines())
    pairs = (line.split(" ", 1) for line in lines if line and not line.startswith("#"))
    return [(float(weight), pattern, _family_of(pattern)) for weight, pattern in pairs]


def _family_of(pattern: str) -> str | None:
    """The word that opens every feature that it matches, as "state" does "state:over"."""
    opening = _FAMILY_OF_PATTERN.match(pattern)
    return opening[1] if opening and "|" not in _GROUP.sub("", pattern) else None


@cache
def _patterns(family: str) -> list[tuple[float, re.Pattern[str]]]:
    """Most lines are for one family of features, and are neither compiled nor tried for others."""
    return [(weight, re.compile(text)) for weight, text, own in _lines() if own in (None, family)]


@cache
def prior(feature: str) -> float:
    family = _AFTER_FAMILY.split(feature, maxsplit=1)[0]
    return sum(weight for weight, pattern in _patterns(family) if pattern.fullmatch(feature))
