"""Ways from one entity to another through the link graph."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from heapq import heappop, heappush
from itertools import count, islice, pairwise
from operator import itemgetter
from typing import NamedTuple

from nldb.domain.model import Attribute, Domain, Entity, Path, Step, Tier

LONGEST_PATH = 6
DETOUR = 2  # steps that a path may take beyond the shortest
PATHS_KEPT = 5
PATHS_TRIED = 200
TURNINGS_KEPT = 20_000
BYWAY = 3  # what a step through a copy, or along an unused or audit link, counts for


def is_to_one(path: Path) -> bool:
    return all(step.to_one for step in path)


def reverse(path: Path) -> Path:
    return tuple(step.back for step in reversed(path))


def sideways_turns(path: Path) -> int:
    """How often a path climbs to a parent and comes down to rows that merely share it."""
    directed = [step for step in path if not step.link.one_to_one]
    return sum(first.up and not second.up for first, second in pairwise(directed))


def is_unused(step: Step) -> bool:
    """Whether a table has rows, and none of them has this key filled in."""
    return bool(step.link.child.row_count) and not step.link.child_columns[0].distinct_count


def _length(step: Step, is_last: bool) -> int:
    is_through_copy = not is_last and step.target.tier is not Tier.ORIGINAL
    is_idle = (step.link.is_audit or is_unused(step)) and not step.link.preferred
    return 1 + (BYWAY - 1) * (is_through_copy or is_idle)


class _Edge(NamedTuple):
    """A step, with what every search asks of it."""

    step: Step
    target: Entity
    length: int
    last_length: int  # at the end of a path
    back_length: int
    last_back_length: int
    is_blocked: bool  # no row gets anywhere by it


def _edge(step: Step) -> _Edge:
    lengths = (_length(way, is_last) for way in (step, step.back) for is_last in (False, True))
    length, last, back, last_back = lengths
    is_blocked = is_unused(step) or not step.target.row_count
    return _Edge(step, step.target, length, last, back, last_back, is_blocked)


class _Walk(NamedTuple):
    path: Path
    length: int
    is_blocked: bool


def _cost(walk: _Walk) -> float:
    junctions = sum(step.target.is_junction for step in walk.path[:-1])
    guessed = sum(not step.link.declared for step in walk.path)
    return walk.length + 2 * sideways_turns(walk.path) - 0.6 * junctions + 0.1 * guessed


class LinkGraph:
    """Breadth-first distances and the few most natural paths, found on demand and kept."""

    def __init__(self, domain: Domain) -> None:
        self.steps: dict[Entity, list[Step]] = defaultdict(list)
        for link in domain.links:
            self.steps[link.child].append(Step(link, True))
            self.steps[link.parent].append(Step(link, False))
        self._shortened = {
            pair
            for link in domain.links
            for pair in zip(link.shortens[::2], link.shortens[1::2], strict=True)
        }
        self._edges = cache(self._find_edges)
        self._edges_towards = lru_cache(TURNINGS_KEPT)(self._find_edges_towards)
        self._distances: dict[Entity, dict[Entity, int]] = {}
        self._paths: dict[tuple[Entity, Entity], list[Path]] = {}

    def steps_from(self, entity: Entity) -> list[Step]:
        return self.steps.get(entity, [])

    def steps_through(self, column: Attribute) -> list[Step]:
        """The steps up to the parents that a column refers to, alone or with others."""
        steps = self.steps_from(column.entity)
        return [step for step in steps if step.up and column in step.link.child_columns]

    def distances(self, source: Entity) -> dict[Entity, int]:
        """Steps to each entity within reach, nearest first. A byway counts for several."""
        if source not in self._distances:
            self._distances[source] = self.distances_from_any([source])
        return self._distances[source]

    def distances_from_any(self, sources: Iterable[Entity]) -> dict[Entity, int]:
        """The same from the nearest of several, in one search."""
        found: dict[Entity, int] = {}
        order = count()
        queue = [(0, next(order), source) for source in sources]
        while queue:
            distance, _, entity = heappop(queue)
            if entity not in found:
                found[entity] = distance
                for edge in self._edges(entity) if distance < LONGEST_PATH else ():
                    if edge.target not in found:
                        length = edge.back_length if distance else edge.last_back_length
                        heappush(queue, (distance + length, next(order), edge.target))
        return found

    def paths(self, source: Entity, target: Entity) -> list[Path]:
        """Paths that visit no entity twice, most natural first."""
        if (source, target) not in self._paths:
            self._paths[source, target] = self._find_paths(source, target)
        return self._paths[source, target]

    def _find_paths(self, source: Entity, target: Entity) -> list[Path]:
        shortest = self.distances(target).get(source)
        if shortest is None:
            return []
        found = [
            _Walk(tuple(e.step for e in edges), length, any(e.is_blocked for e in edges))
            for length in range(shortest, shortest + DETOUR + 1)
            for edges in islice(self._walks((source,), (), length, target), PATHS_TRIED)
        ]
        if source.row_count and target.row_count:
            # An empty table of pairs may still be meant.
            fewest = min([3, *(len(walk.path) for walk in found if not walk.is_blocked)])
            found = [walk for walk in found if not walk.is_blocked or len(walk.path) < fewest]
        if self._shortened:
            found = [walk for walk in found if not self._is_long_way(walk.path)] or found
        best = sorted(((_cost(walk), walk.path) for walk in found), key=itemgetter(0))
        return [path for cost, path in best[:PATHS_KEPT] if cost <= best[0][0] + 2.5]

    def _is_long_way(self, path: Path) -> bool:
        """Whether two of its steps always lead where one link does."""
        ups = [(one.link, other.link) for one, other in pairwise(path) if one.up and other.up]
        downs = [(b.link, a.link) for a, b in pairwise(path) if not (a.up or b.up)]
        return not self._shortened.isdisjoint(ups + downs)

    def _walks(
        self, seen: tuple[Entity, ...], edges: tuple[_Edge, ...], left: int, goal: Entity
    ) -> Iterator[tuple[_Edge, ...]]:
        if not left:
            yield edges
        elif seen[-1] is not goal:
            for edge, length in self._edges_towards(seen[-1], goal, left):
                if edge.target not in seen:
                    yield from self._walks(
                        (*seen, edge.target), (*edges, edge), left - length, goal
                    )

    def _find_edges(self, entity: Entity) -> list[_Edge]:
        return [_edge(step) for step in self.steps_from(entity)]

    def _find_edges_towards(
        self, entity: Entity, goal: Entity, within: int
    ) -> list[tuple[_Edge, int]]:
        """The edges from an entity that can start a walk of that length, each with its own."""
        remaining, found = self.distances(goal), []
        for edge in self._edges(entity):
            length = edge.last_length if edge.target is goal else edge.length
            if length + remaining.get(edge.target, within) <= within:
                found.append((edge, length))
        return found
