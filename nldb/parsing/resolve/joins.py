"""Finding the one set of rows that several terms are all values of."""

from __future__ import annotations

from nldb.domain.model import Path
from nldb.domain.paths import is_to_one, reverse
from nldb.language.meanings import Term
from nldb.logic.form import Groups, Related, Set, Thing, Things, Value
from nldb.logic.sets import follow, intersect, is_contradictory, is_whole, relate, restrict, rows_of
from nldb.logic.values import joined, path_of, seen_from
from nldb.parsing.grammar import Options
from nldb.parsing.scene import Scene, remembered, routes

Joined = tuple[Set, tuple[Value, ...]]


@remembered
def join(scene: Scene, terms: tuple[Term, ...]) -> Options[Joined]:
    """The set is that of the term furthest down the links, narrowed by what each term asks."""
    for term in terms:
        groups = term.source
        if isinstance(groups, Groups) and all(
            t.value in groups.keys and (t.source == groups or is_whole(t.source)) for t in terms
        ):
            return [((groups, tuple(t.value for t in terms)), ())]
    pivot = max(terms, key=lambda t: (not is_whole(t.source), type(t.value) is Thing))
    choices: Options[dict[object, Path]] = [({}, ())]
    for entity in dict.fromkeys(term.source.entity for term in terms):
        choices = scene.best(
            [
                ({**chosen, entity: path}, before + features)
                for chosen, before in choices
                for path, features in routes(scene, pivot.source.entity, entity)
            ],
            2,
        )
    return [
        (result, features + notes)
        for chosen, features in choices
        for result, notes in _join_along(terms, pivot, [chosen[t.source.entity] for t in terms])
    ]


def _join_along(terms: tuple[Term, ...], pivot: Term, paths: list[Path]) -> Options[Joined]:
    rows, notes = rows_of(pivot.source), []
    for term, path in zip(terms, paths, strict=True):
        if term is not pivot and not is_whole(term.source):
            rows = intersect(rows, relate(path, rows_of(term.source)))
    if is_contradictory(rows):
        notes.append("narrow:contradiction")
    down = max((_last_fan_out(path) for path in paths), key=len)
    back = reverse(down)
    reaches = [joined(back, path) for path in paths]
    for term, reach in zip(terms, reaches, strict=True):
        if not is_to_one(reach):
            if not is_whole(term.source):
                return []
            notes.append("join:multiplies")
    if down:
        notes.append("join:goes-down")
    values = tuple(seen_from(reach, t.value) for t, reach in zip(terms, reaches, strict=True))
    return [((follow(rows, down), values), tuple(notes))]


def _last_fan_out(path: Path) -> Path:
    while path and path[-1].to_one:
        path = path[:-1]
    return path


def without_detour(rows: Things, values: tuple[Value, ...], may_move: bool) -> Joined:
    """Where every value is of one parent, the parents are what is asked for: list each once."""
    paths = [path_of(value) for value in values]
    if not all(paths) or any(path[0] != paths[0][0] for path in paths) or not paths[0][0].to_one:
        return rows, values
    step = paths[0][0]
    if rows.best:
        return rows, values
    if not may_move:
        return restrict(rows, [Related(step, Things(step.target))]), values
    moved = tuple(seen_from((step.back,), value) for value in values)
    return without_detour(follow(rows, (step,)), moved, may_move)
