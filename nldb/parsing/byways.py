"""Features of a path that leaves the main roads of a schema."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from nldb.domain.model import Path, Tier
from nldb.domain.paths import is_unused

FAR = 5  # steps


def byway_features(path: Path) -> Iterator[str]:
    for step in path:
        if step.link.is_audit and not step.link.preferred:
            yield "path:audit" if len(path) == 1 else "path:audit-onward"
        if is_unused(step):
            yield "path:unused"
    for step, onward in pairwise(path):
        if step.target.tier in (Tier.DERIVED, Tier.SPARE):
            yield "path:through-copy"
        # Rows that merely share a currency or a status have nothing to do with each other.
        is_turn = step.up and not onward.up and not step.link.one_to_one
        if is_turn and 10 * step.link.child_columns[0].distinct_count < step.source.row_count:
            yield "path:sideways-by-lookup"
    if len(path) - sum(step.target.is_junction for step in path[:-1]) >= FAR:
        yield "path:far"
