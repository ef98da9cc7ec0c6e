"""What a value of a short list is called, less the marks that software or its keeper put on it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from nldb.domain.model import Attribute, Kind, Storage, Tier
from nldb.domain.values.index import fold
from nldb.language.lexicon import Lexicon
from nldb.language.senses import attributes_of

MOST_LISTED = 24  # different values
_ORDERED = re.compile(r"(?:(?:\d{1,3}|[A-Z]\d?)\s*[-.:)_\u2013]|0\d+\s)\s*([A-Za-z]{3}.*)")
_ANSWER = re.compile(r"(?:yes|no)\s*[-,:\u2013]\s+(\w+ .+)", re.IGNORECASE)  # "Yes, very often"
_ASIDE = re.compile(r"\(([^()]+)\)$")


@lru_cache(maxsize=16)
def short_lists(lexicon: Lexicon) -> list[tuple[Attribute, list[str]]]:
    """The columns of a few kinds or names of things, each with its values."""
    tables = [e for e in lexicon.domain.entities if e.tier in (Tier.ORIGINAL, Tier.CODES)]
    return [
        (column, lexicon.values.examples(column, MOST_LISTED))
        for column in attributes_of(tables)
        if column.storage is Storage.TEXT and 1 < column.distinct_count <= MOST_LISTED
        if column.kind is Kind.CATEGORY
        or (column.kind is Kind.LABEL and not column.entity.is_person)
    ]


@lru_cache(maxsize=16)
def values_by_core(lexicon: Lexicon) -> dict[str, list[str]]:
    """ "Demo" for "2 - Demo", "high" for "Risk 1 (High)", "admin" for "ROLE_ADMIN"; all folded."""
    index = defaultdict(list)
    for _, values in short_lists(lexicon):
        meant = defaultdict(set)
        for core, value in cores(values):
            meant[core].add(value)
        whole = set(map(fold, values))
        for core, (value, *others) in meant.items():
            if not others and core not in whole and len(core) > 2 and core[0].isalpha():
                index[core].append(value)
    return dict(index)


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
