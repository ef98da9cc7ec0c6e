"""Questions that must be refused, made by hiding the columns that real questions need."""

from __future__ import annotations

import random
import re
from typing import Any

from nldb.domain.model import Domain, Kind
from nldb.domain.values import ValueIndex

SHARE_HIDDEN = 0.25


def with_gaps(
    domain: Domain, values: ValueIndex, cases: list[dict[str, Any]]
) -> list[dict[str, Any]]:
    """Hide some columns of a domain, and give the cases that can then no longer be answered."""
    keys = {
        column for link in domain.links for column in (*link.child_columns, *link.parent_columns)
    }
    attributes = [attribute for entity in domain.entities for attribute in entity.attributes]
    needed = {
        a.column.lower() for a in attributes if a in keys or a in (*a.entity.key, *a.entity.shown)
    }
    plain = (Kind.MEASURE, Kind.CATEGORY, Kind.TEXT, Kind.FLAG, Kind.DATE, Kind.YEAR)
    names = sorted({a.column.lower() for a in attributes if a.kind in plain} - needed)
    hidden = set(random.Random(len(attributes)).sample(names, int(len(names) * SHARE_HIDDEN)))
    values.hide([attribute for attribute in attributes if attribute.column.lower() in hidden])
    for entity in domain.entities:
        entity.attributes = tuple(a for a in entity.attributes if a.column.lower() not in hidden)
        if entity.default_date not in entity.attributes:
            entity.default_date = None
    return [
        case | {"suite": "gaps", "turns": [{"ask": turn["ask"], "gold": []}]}
        for case in cases
        for turn in case["turns"][:1]
        if turn["gold"] and all(_needs(gold["sql"], hidden) for gold in turn["gold"])
    ]


def _needs(sql: str, columns: set[str]) -> bool:
    return not columns.isdisjoint(re.findall(r"\w+", re.sub(r"'[^']*'", "", sql.lower())))
