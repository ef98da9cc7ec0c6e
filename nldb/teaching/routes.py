"""Which links a verb or a definition follows from one table to another."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Sequence

from nldb.domain.model import Entity, Link, Path
from nldb.domain.paths import LinkGraph, is_to_one, sideways_turns
from nldb.teaching.naming import MistakeError

Via = Sequence[Entity | Link]
ARRIVALS_KEPT = 8  # at a table, with the same part of `via` behind them


def ways(
    graph: LinkGraph, start: Entity, end: Entity, via: Via = (), *, to_one: bool = False
) -> list[Path]:
    """The best way that passes all of `via`, or the several that tie."""

    def fitting(paths: list[Path]) -> list[Path]:
        passing = (path for path in paths if _passed(path, via) == set(via))
        return [path for path in passing if is_to_one(path) or not to_one]

    # The graph keeps only the likeliest paths, and an owner may well mean another.
    paths = fitting(graph.paths(start, end))
    if not paths and (via or end not in graph.distances(start)):
        paths = fitting(_search(graph, start, end, via))
    shortest = [path for path in paths if len(path) == len(paths[0])]
    return [path for path in shortest if _is_preferred(path)] or shortest


def rivals(graph: LinkGraph, path: Path, *, to_one: bool = False) -> list[Path]:
    """Other ways that are as direct to a person, for whom a table of pairs is one link."""
    return [
        other
        for other in graph.paths(path[0].source, path[-1].target)
        if other != path and (is_to_one(other) or not to_one)
        if _hops(other) <= _hops(path) and sideways_turns(other) <= sideways_turns(path)
        if _is_preferred(other) or not _is_preferred(path)
    ]


def choice_between(paths: list[Path]) -> str:
    start, end = paths[0][0].source, paths[0][-1].target
    choices = " or ".join(f"via {_landmark(path, paths)}" for path in paths)
    return f"{start!r} reaches {end!r} in {len(paths)} ways. Say which: {choices}."


def doubt(cause: str, doubts: list[str] | None) -> None:
    """An error, unless it is collected: a file that opened with one of the ways must still open."""
    if doubts is None:
        raise MistakeError(cause)
    doubts.append(cause)


def _landmark(path: Path, paths: list[Path]) -> str:
    """A table or link that no other of the paths passes, or else all its links."""
    marks: Via = [*(step.target for step in path[:-1]), *(step.link for step in path)]
    shared = {mark for other in paths if other != path for mark in _passed(other, marks)}
    own = next((mark for mark in marks if mark not in shared), None)
    return repr(own) if own else " via ".join(repr(step.link) for step in path)


def _passed(path: Path, via: Via) -> frozenset[Entity | Link]:
    return frozenset(part for step in path for part in (step.link, step.target) if part in via)


def _is_preferred(path: Path) -> bool:
    return any(step.link.preferred for step in path)


def _hops(path: Path) -> int:
    return len(path) - sum(step.target.is_junction for step in path[:-1])


def _search(graph: LinkGraph, start: Entity, end: Entity, via: Via) -> list[Path]:
    """Paths of any length that visit no table twice, shortest first."""
    found, arrivals = [], Counter[object]()
    queue = deque[Path]([()])
    while queue:
        path = queue.popleft()
        seen = [start, *(step.target for step in path)]
        for step in graph.steps_from(seen[-1]):
            longer = (*path, step)
            state = step.target, _passed(longer, via)
            if step.target is end:
                found.append(longer)
            elif step.target not in seen and arrivals[state] < ARRIVALS_KEPT:
                arrivals[state] += 1
                queue.append(longer)
    return found
