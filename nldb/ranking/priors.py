"""Weights written by rule: where training starts, and what an untrained feature weighs.

Each line of data/priors/ is a weight and a pattern. The lines that match a feature add up.
"""

from __future__ import annotations

import re
from functools import cache
from importlib.resources import files

_AFTER_FAMILY = re.compile(r"[:(]")
_FAMILY_OF_PATTERN = re.compile(r"([\w-]+)(?::|\\\()(?![?*{])")
_PUNCTUATION = re.compile(r"\\.|\[[^]]*]|[(|)]")  # escapes and classes, so as to pass over them


@cache
def _lines() -> list[tuple[float, dict[str | None, list[str]]]]:
    """Each weight, with its pattern's alternatives by the family that they are for."""
    sheets = sorted((files("nldb.ranking") / "data" / "priors").iterdir(), key=str)
    lines = (line for sheet in sheets for line in sheet.read_text("utf-8").splitlines())
    pairs = (line.split(" ", 1) for line in lines if line and not line.startswith("#"))
    return [(float(weight), _by_family(pattern)) for weight, pattern in pairs]


def _by_family(pattern: str) -> dict[str | None, list[str]]:
    """A family is the word that opens a feature, as "state" does "state:over". None is for any."""
    found: dict[str | None, list[str]] = {}
    for alternative in _alternatives(pattern):
        opening = _FAMILY_OF_PATTERN.match(alternative)
        found.setdefault(opening[1] if opening else None, []).append(alternative)
    return found


def _alternatives(pattern: str) -> list[str]:
    """ "(a|b)c|d" is "ac", "bc" and "d". Only a group at the start is opened."""
    if "|" not in pattern:
        return [pattern]
    depth, group_end = 0, 0
    for mark in _PUNCTUATION.finditer(pattern):
        depth += (mark[0] == "(") - (mark[0] == ")")
        if not depth and mark[0] == "|":
            return _alternatives(pattern[: mark.start()]) + _alternatives(pattern[mark.end() :])
        if not depth and not group_end:
            group_end = mark.end()
    inside, rest = pattern[1 : group_end - 1], pattern[group_end:]
    if pattern[0] != "(" or inside.startswith("?") or rest.startswith(("?", "*", "+", "{")):
        return [pattern]
    return [alternative + rest for alternative in _alternatives(inside)]


@cache
def _patterns(family: str) -> list[tuple[float, re.Pattern[str]]]:
    """Most of a line is for other families of features, and is neither compiled nor tried."""
    return [
        (weight, re.compile("|".join([*texts.get(family, ()), *texts.get(None, ())])))
        for weight, texts in _lines()
        if family in texts or None in texts
    ]


@cache
def prior(feature: str) -> float:
    family = _AFTER_FAMILY.split(feature, maxsplit=1)[0]
    return sum(weight for weight, pattern in _patterns(family) if pattern.fullmatch(feature))
