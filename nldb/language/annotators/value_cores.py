"""The columns of a few values, and those values by their cores."""

from __future__ import annotations

from collections import defaultdict
from functools import lru_cache

from nldb.domain.model import Attribute, Kind, Storage, Tier
from nldb.domain.values.cores import MOST_LISTED, cores
from nldb.domain.values.index import fold
from nldb.language.lexicon import Lexicon
from nldb.language.senses import attributes_of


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
