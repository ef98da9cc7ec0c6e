"""Find the tables whose rows contain one another: regions, categories, accounts."""

from __future__ import annotations

from collections.abc import Iterable

from nldb.domain.model import Link, Stored
from nldb.domain.profile.probes import Probes

DEEPEST = 6
_CONTAINERS = frozenset({"parent", "super"})
_MOST_ROWS = 20_000


def mark_trees(links: Iterable[Link], probes: Probes) -> None:
    for link in links:
        entity, (column, *others) = link.child, link.child_columns
        is_nested = link.parent is entity and not _CONTAINERS.isdisjoint(column.words)
        is_small = column.distinct_count and entity.row_count <= _MOST_ROWS
        if is_nested and is_small and not (others or entity.is_person) and len(entity.labels) == 1:
            rows = probes.rows((*link.parent_columns, column, *entity.labels), _MOST_ROWS)
            parents = {key: parent for key, parent, _ in rows if parent != key}
            depth = max((_depth(key, parents) for key in parents), default=0)
            if depth <= DEEPEST:  # or it is a chain, or goes in circles
                held = set(parents.values())
                link.depth = depth
                link.branches = tuple({name: None for key, _, name in rows if key in held and name})


def _depth(key: Stored, parents: dict[Stored, Stored]) -> int:
    depth = 0
    while depth <= DEEPEST and parents.get(key) is not None:
        key, depth = parents[key], depth + 1
    return depth
