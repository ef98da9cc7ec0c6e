"""Ways from one entity to another through the link graph."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterator
from itertools import islice, pairwise

from nldb.domain.model import Domain, Entity, Path, Step

LONGEST_PATH = 6
DETOUR = 2  # steps that a path may take beyond the shortest
PATHS_KEPT = 5
PATHS_TRIED = 200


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
    return len(path) + 2 * sideways_turns(path) - 0.6 * junctions + 0.1 * guessed


class LinkGraph:
    """Breadth-first distances and the few most natural paths, found on demand and kept."""

    def __init__(self, domain: Domain) -> None:
        self.steps: dict[Entity, list[Step]] = defaultdict(list)
        for link in domain.links:
            self.steps[link.child].append(Step(link, True))
            self.steps[link.parent].append(Step(link, False))
        self._distances: dict[Entity, dict[Entity, int]] = {}
        self._paths: dict[tuple[Entity, Entity], list[Path]] = {}

    def steps_from(self, entity: Entity) -> list[Step]:
        return self.steps.get(entity, [])

    def distances(self, source: Entity) -> dict[Entity, int]:
        """Steps to each entity within reach, nearest first."""
        if source not in self._distances:
            found, queue = {source: 0}, deque([source])
            while queue and found[queue[0]] < LONGEST_PATH:
                entity = queue.popleft()
                for step in self.steps_from(entity):
                    if step.target not in found:
                        found[step.target] = found[entity] + 1
                        queue.append(step.target)
            self._distances[source] = found
        return self._distances[source]

    def paths(self, source: Entity, target: Entity) -> list[Path]:
        """Paths that visit no entity twice, most natural first."""
        if (source, target) not in self._paths:
            remaining = self.distances(target)
            found: list[Path] = []
            if source in remaining:
                for length in range(remaining[source], remaining[source] + DETOUR + 1):
                    found += islice(self._walks((source,), (), length, remaining), PATHS_TRIED)
            found.sort(key=_cost)
            kept = [path for path in found[:PATHS_KEPT] if _cost(path) <= _cost(found[0]) + 2.5]
            self._paths[source, target] = kept
        return self._paths[source, target]

    def _walks(
        self, seen: tuple[Entity, ...], path: Path, left: int, remaining: dict[Entity, int]
    ) -> Iterator[Path]:
        if not left:
            yield path
        elif remaining[seen[-1]]:
            for step in self.steps_from(seen[-1]):
                if step.target not in seen and remaining.get(step.target, left) < left:
                    yield from self._walks((*seen, step.target), (*path, step), left - 1, remaining)
