"""What a value of a short list is called, less the marks that software or its keeper put on it."""

from __future__ import annotations

import re
from collections.abc import Iterator

from nldb.domain.text import fold

MOST_LISTED = 24  # different values
_ORDERED = re.compile(r"(?:(?:\d{1,3}|[A-Z]\d?)\s*[-.:)_\u2013]|0\d+\s)\s*([A-Za-z]{3}.*)")
_ANSWER = re.compile(r"(?:yes|no)\s*[-,:\u2013]\s+(\w+ .+)", re.IGNORECASE)  # "Yes, very often"
_ASIDE = re.compile(r"\(([^()]+)\)$")


def cores(values: list[str]) -> Iterator[tuple[str, str]]:
    """Each core with its value, both folded."""
    ordered = [found for value in values if (found := _ORDERED.fullmatch(value))]
    if 2 * len(ordered) > len(values):  # one "X-ray" among others is not numbered
        yield from ((fold(found[1]), fold(found[0])) for found in ordered)
    asides = [(found, value) for value in values if (found := _ASIDE.search(value))]
    if len(asides) == len(values):
        yield from ((fold(found[1]), fold(value)) for found, value in asides)
    answers = (_ANSWER.fullmatch(value) for value in values)
    yield from ((fold(found[1]), fold(found[0])) for found in answers if found)
    split = [fold(value).split() for value in values]
    if len(values) > 2 and all(len(words) > 1 for words in split):
        if len({words[0] for words in split}) == 1:
            yield from ((" ".join(words[1:]), " ".join(words)) for words in split)
        if len({words[-1] for words in split}) == 1:
            yield from ((" ".join(words[:-1]), " ".join(words)) for words in split)
