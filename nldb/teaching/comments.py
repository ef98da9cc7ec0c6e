"""YAML takes any ' #' for a comment. This tells where it is more likely the rest of a text."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import Any

Keys = tuple[str, ...]

# The parts of domain files and reports that hold no question, definition or stored value.
_SETTINGS = ("version", "today", "time_zone", "fiscal_year_starts")
_NAMES = ("hide", "keep", "reveal", "tables", "columns", "links", "verbs", "title", "description")
_DEFINING = ("definitions", "adjectives", "shapes")

_IN_NAME = re.compile(r" #(?:[\d,]| *\r?$| of\b)", re.M)
_IN_SENTENCE = re.compile(r" #(?:[^\s#]| *\d| *\r?$| (?:of|for|is|in|by|and|or|from)\b)", re.M)
_UNFINISHED = re.compile(r"(?i) (?:the|by|of|with|and|or|their|its|per)$")
_NUMBER_BELOW = re.compile(r" *\r?\n( +)#\d")
_WITHOUT_WORDS = re.compile(r"(?i)[\d.-]+|true|false|yes|no")
_COLUMN = re.compile(r"\w+(?:\.\w+)+")
_WHOLE_FORMULA = re.compile(r"""=(?:[^'"]|'[^']*'|"[^"]*")+""")  # only its quotes can hold a #


def with_cuts(events: Iterable[Any], text: str) -> Iterator[tuple[Any, int | None]]:
    """Each of the parser's events, with the place in the text where its value was cut, if so."""
    last = None
    for event, keys in _with_keys(events):
        cut_at = None
        if last and type(event).__name__ == "ScalarEvent" and not event.style:
            # The parser may place a missing value at whatever comes next.
            follows_key = not event.value and text.startswith(":", last.end_mark.index)
            end = last.end_mark.index + 1 if follows_key else event.end_mark.index
            if _is_cut(keys, event.value, text, end, last.start_mark.column):
                cut_at = end
        yield (last := event), cut_at


def _is_cut(keys: Keys, value: str, text: str, end: int, indent: int) -> bool:
    section = keys[0] if keys else ""
    if section in _SETTINGS or _WITHOUT_WORDS.fullmatch(value):
        return False
    is_defining = section in _DEFINING or keys == ("examples", "means")
    if is_defining and _WHOLE_FORMULA.fullmatch(value):
        return False
    if (below := _NUMBER_BELOW.match(text, end)) and len(below[1]) > indent:
        return True
    if (
        section in _NAMES
        or keys == ("sections", "title")
        or (is_defining and _COLUMN.fullmatch(value))
    ):
        return bool(_IN_NAME.match(text, end))
    is_unfinished = text.startswith(" #", end) and _UNFINISHED.search(value)
    return bool(is_unfinished or _IN_SENTENCE.match(text, end))


def _with_keys(events: Iterable[Any]) -> Iterator[tuple[Any, Keys]]:
    """Each event, with the keys that it stands under."""
    # For each open mapping, the key that awaits its value, or None. A list has no keys.
    opened: list[tuple[bool, str | None]] = []
    for event in events:
        yield event, tuple(key for _, key in opened if key is not None)
        name = type(event).__name__
        if name in ("MappingStartEvent", "SequenceStartEvent"):
            opened.append((name == "MappingStartEvent", None))
            continue
        if name in ("MappingEndEvent", "SequenceEndEvent"):
            opened.pop()
        if opened and opened[-1][0]:
            is_key = opened[-1][1] is None
            opened[-1] = (True, getattr(event, "value", "").lower() if is_key else None)
