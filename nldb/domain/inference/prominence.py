"""Rank the tables of a big schema by how central and full they are."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from math import log2

from nldb.domain.model import Entity, Kind, Link, Tier


def rank_tables(entities: Sequence[Entity], links: Sequence[Link]) -> None:
    """Prominence is the share of the full tables that score no higher."""
    children: dict[Entity, set[Entity]] = defaultdict(set)
    parents: dict[Entity, set[Entity]] = defaultdict(set)
    for link in links:
        is_used = link.child_columns[0].distinct_count > 1 and link.child is not link.parent
        if is_used and link.child.tier is Tier.ORIGINAL and not link.is_audit:
            children[link.parent].add(link.child)
            parents[link.child].add(link.parent)
    scores = {
        entity: _score(entity, len(children[entity]), len(parents[entity]))
        for entity in entities
        if entity.tier is Tier.ORIGINAL
    }
    ranks = {score: place for place, score in enumerate(sorted(scores.values()), 1)}
    for entity in entities:
        entity.prominence = ranks[scores[entity]] / len(scores) if entity in scores else 0


def _score(entity: Entity, children: int, parents: int) -> float:
    """Lists of settings and of the world's places are full too, but nothing happens in them."""
    varied = [a for a in entity.attributes if a.distinct_count > 1 and not a.is_audit]
    is_dated = any(attribute.is_temporal for attribute in varied)
    is_measured = any(attribute.kind is Kind.MEASURE for attribute in varied)
    return (
        0.4 * min(log2(1 + entity.row_count), 10)
        + 2 * log2(1 + children)
        + 0.6 * min(parents, 3)
        + 0.5 * log2(1 + len(varied))
        + 1.5 * is_dated
        + 0.5 * is_measured
        + entity.is_person
        - 1.5 * entity.is_junction
    )
