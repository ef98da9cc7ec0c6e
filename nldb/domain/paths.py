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
    """A path, with the tallies that its cost is made of, as paths share their beginnings."""

    visited: tuple[Entity, ...]
    path: Path = ()
    is_blocked: bool = False
    is_climbing: bool = False  # in its last step that was not one to one
    turns: int = 0  # sideways
    junctions: int = 0  # passed through
    guesses: int = 0

    def then(self, edge: _Edge) -> _Walk:
        visited, path, is_blocked, is_climbing, turns, junctions, guesses = self
        link, up = edge.step
        return _Walk(
            (*visited, edge.target),
            (*path, edge.step),
            is_blocked or edge.is_blocked,
            is_climbing if link.one_to_one else up,
            turns + (is_climbing and not (up or link.one_to_one)),
            junctions + (bool(path) and visited[-1].is_junction),
            guesses + (not link.declared),
        )

    def cost(self, length: int) -> float:
        return length + 2 * self.turns - 0.6 * self.junctions + 0.1 * self.guesses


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
            (walk.cost(length), walk.path, walk.is_blocked)
            for length in range(shortest, shortest + DETOUR + 1)
            for walk in islice(self._walks(_Walk((source,)), length, target), PATHS_TRIED)
        ]
        # An empty table of pairs may still be meant.
        fewest = min([3, *(len(path) for _, path, is_blocked in found if not is_blocked)])
        has_rows = source.row_count and target.row_count
        live = [
            (cost, path)
            for cost, path, is_blocked in sorted(found, key=itemgetter(0))
            if not (has_rows and is_blocked) or len(path) < fewest
        ]
        direct = ((cost, path) for cost, path in live if not self._is_long_way(path))
        best = list(islice(direct, PATHS_KEPT)) or live[:PATHS_KEPT]
        return [path for cost, path in best if cost <= best[0][0] + 2.5]

    def _is_long_way(self, path: Path) -> bool:
        """Whether two of its steps always lead where one link does."""
        ups = [(one.link, other.link) for one, other in pairwise(path) if one.up and other.up]
        downs = [(b.link, a.link) for a, b in pairwise(path) if not (a.up or b.up)]
        return not self._shortened.isdisjoint(ups + downs)

    def _walks(self, walk: _Walk, left: int, goal: Entity) -> Iterator[_Walk]:
        """The ways to finish a walk in just the length that is left."""
        if not left:
            yield walk
        elif walk.visited[-1] is not goal:
            for edge, length in self._edges_towards(walk.visited[-1], goal, left):
                if edge.target not in walk.visited:
                    yield from self._walks(walk.then(edge), left - length, goal)

    def _find_edges(self, entity: Entity) -> list[_Edge]:
        return [_edge(step) for step in self.steps_from(entity)]

    def _find_edges_towards(
        self, entity: Entity, goal: Entity, within: int
    ) -> list[tuple[_Edge, int]]:
        """The edges from an entity that can start a walk of that length, each with its own."""
        remaining, found = self.distances(goal), []
        for edge in self._edges(entity):
            length = edge.last_length if edge.target is goal else edge.length
            spare = within - length - remaining.get(edge.target, within)
            if spare == 0 or (spare > 0 and edge.target is not goal):
                found.append((edge, length))
        return found
