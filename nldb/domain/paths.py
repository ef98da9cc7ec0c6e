"""Ways from one entity to another through the link graph."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from heapq import heappop, heappush
from itertools import count, islice, pairwise

from nldb.domain.model import Attribute, Domain, Entity, Path, Step, Tier

LONGEST_PATH = 6
DETOUR = 2  # steps that a path may take beyond the shortest
PATHS_KEPT = 5
PATHS_TRIED = 200
BYWAY = 3  # what a step through a copy, or along an unused or audit link, counts for


def is_to_one(path: Path) -> bool:
    return all(step.to_one for step in path)


def reverse(path: Path) -> Path:
    return tuple(step.back for step in reversed(path))


def sideways_turns(path: Path) -> int:
    """How often a path climbs to a parent and comes down to rows that merely share it."""
    directed = [step for step in path if not step.link.one_to_one]
    return sum(first.up and not second.up for first, second in pairwise(directed))


def _cost(path: Path) -> float:
    junctions = sum(step.target.is_junction for step in path[:-1])
    guessed = sum(not step.link.declared for step in path)
    length = sum(_length(step, is_last=step is path[-1]) for step in path)
    return length + 2 * sideways_turns(path) - 0.6 * junctions + 0.1 * guessed


def is_unused(step: Step) -> bool:
    """Whether a table has rows, and none of them has this key filled in."""
    return bool(step.link.child.row_count) and not step.link.child_columns[0].distinct_count


def _is_blocked(path: Path) -> bool:
    """Whether no row gets anywhere by it."""
    return any(is_unused(step) or not step.target.row_count for step in path)


def _length(step: Step, is_last: bool) -> int:
    is_through_copy = not is_last and step.target.tier is not Tier.ORIGINAL
    is_idle = (step.link.is_audit or is_unused(step)) and not step.link.preferred
    return 1 + (BYWAY - 1) * (is_through_copy or is_idle)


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
        self._measured = cache(self._measure)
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
                for step in self.steps_from(entity) if distance < LONGEST_PATH else ():
                    if (target := step.target) not in found:
                        length = _length(step.back, is_last=not distance)
                        heappush(queue, (distance + length, next(order), target))
        return found

    def paths(self, source: Entity, target: Entity) -> list[Path]:
        """Paths that visit no entity twice, most natural first."""
        if (source, target) not in self._paths:
            remaining = self.distances(target)
            found: list[Path] = []
            if source in remaining:
                for length in range(remaining[source], remaining[source] + DETOUR + 1):
                    found += islice(self._walks((source,), (), length, remaining), PATHS_TRIED)
            if source.row_count and target.row_count:
                live = {path for path in found if not _is_blocked(path)}
                fewest = min([3, *map(len, live)])  # an empty table of pairs may still be meant
                found = [path for path in found if path in live or len(path) < fewest]
            found = sorted(
                [path for path in found if not self._is_long_way(path)] or found, key=_cost
            )
            kept = [path for path in found[:PATHS_KEPT] if _cost(path) <= _cost(found[0]) + 2.5]
            self._paths[source, target] = kept
        return self._paths[source, target]

    def _is_long_way(self, path: Path) -> bool:
        """Whether two of its steps always lead where one link does."""
        ups = [(one.link, other.link) for one, other in pairwise(path) if one.up and other.up]
        downs = [(b.link, a.link) for a, b in pairwise(path) if not (a.up or b.up)]
        return not self._shortened.isdisjoint(ups + downs)

    def _walks(
        self, seen: tuple[Entity, ...], path: Path, left: int, remaining: dict[Entity, int]
    ) -> Iterator[Path]:
        if not left:
            yield path
        elif remaining[seen[-1]]:
            for step, target, length, last_length in self._measured(seen[-1]):
                needed = remaining.get(target, left)
                rest = left - (length if needed else last_length)
                if needed <= rest and target not in seen:
                    yield from self._walks((*seen, target), (*path, step), rest, remaining)

    def _measure(self, entity: Entity) -> list[tuple[Step, Entity, int, int]]:
        """Each step from an entity, where it leads, and its length on the way and at the end."""
        steps = self.steps_from(entity)
        return [(step, step.target, _length(step, False), _length(step, True)) for step in steps]
