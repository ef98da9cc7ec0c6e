"""Questions that must be refused, made by hiding the columns that real questions need."""

from __future__ import annotations

import random
import re
from dataclasses import replace
from typing import Any

from nldb.domain.catalog.exclusions import exclude
from nldb.domain.catalog.tables import Catalog
from nldb.domain.model import Domain, Kind

SHARE_HIDDEN = 0.25
_PLAIN = (Kind.MEASURE, Kind.CATEGORY, Kind.TEXT, Kind.FLAG, Kind.DATE, Kind.YEAR)


def columns_to_hide(domain: Domain) -> set[str]:
    keys = {c for link in domain.links for c in (*link.child_columns, *link.parent_columns)}
    attributes = [attribute for entity in domain.entities for attribute in entity.attributes]
    needed = {a.column.lower() for a in attributes if a in keys or a in a.entity.key}
    names = sorted({a.column.lower() for a in attributes if a.kind in _PLAIN} - needed)
    return set(random.Random(len(attributes)).sample(names, int(len(names) * SHARE_HIDDEN)))


def without(hidden: set[str], catalog: Catalog) -> Catalog:
    tables = [
        replace(table, columns=tuple(c for c in table.columns if c.name.lower() not in hidden))
        for table in catalog.tables
    ]
    return exclude(replace(catalog, tables=tables))


def unanswerable(cases: list[dict[str, Any]], hidden: set[str]) -> list[dict[str, Any]]:
    return [
        case | {"suite": "gaps", "turns": [{"ask": turn["ask"], "gold": []}]}
        for case in cases
        for turn in case["turns"][:1]
        if turn["gold"] and all(_needs(gold["sql"], hidden) for gold in turn["gold"])
    ]


def _needs(sql: str, columns: set[str]) -> bool:
    return not columns.isdisjoint(re.findall(r"\w+", re.sub(r"'[^']*'", "", sql.lower())))
