"""What two links of one row lead to, which agree or differ in something."""

from __future__ import annotations

from nldb.domain.model import Entity, Path, Step
from nldb.domain.paths import is_to_one
from nldb.language.meanings import Has, Role, Term
from nldb.logic.form import Compare, Condition, Field, Not, Operator, Present, Thing, Things, Value
from nldb.logic.sets import is_whole
from nldb.logic.values import seen_from
from nldb.parsing.drafts import Expression, Predicate
from nldb.parsing.grammar import Options, rule, tight
from nldb.parsing.scene import Scene, routes

Respect = Things | Term  # in which two things are compared: their country, their price


@tight
def role_thing(scene: Scene, role: Role, things: Things) -> Options[Expression]:
    """ "Destination country", where countries are things that the destinations are in."""
    link = role.link
    if not is_whole(things) or things.entity in (link.parent, link.child):
        return []
    return [
        (Term(Things(link.child), Thing(things.entity, (Step(link, True), *path))), features)
        for path, features in routes(scene, link.parent, things.entity)[:1]
        if all(step.up for step in path)
    ]


@rule
def differing_in(scene: Scene, first: Role, second: Role, respect: Respect) -> Options[Predicate]:
    """ "Origin and destination are in different countries"."""
    return _of_roles(scene, first, second, respect, False)


@rule
def differing_from(scene: Scene, first: Role, respect: Respect, second: Role) -> Options[Predicate]:
    """ "Returned to a different branch from the pickup"."""
    return _of_roles(scene, first, second, respect, False)


@rule
def agreeing_in(scene: Scene, first: Role, second: Role, respect: Respect) -> Options[Predicate]:
    return _of_roles(scene, first, second, respect, True)


@rule
def agreeing_with(scene: Scene, first: Role, respect: Respect, second: Role) -> Options[Predicate]:
    return _of_roles(scene, first, second, respect, True)


@rule
def unlike_their(scene: Scene, respect: Respect, role: Role) -> Options[Predicate]:
    """ "In a different office from their manager"."""
    return _with_own(scene, role, respect, False)


@rule
def like_their(scene: Scene, respect: Respect, role: Role) -> Options[Predicate]:
    return _with_own(scene, role, respect, True)


def _of_roles(
    scene: Scene, first: Role, second: Role, respect: Respect, agree: bool
) -> Options[Predicate]:
    one, other = first.link, second.link
    if one is other or (one.child, one.parent) != (other.child, other.parent):
        return []
    ways = (Step(one, True),), (Step(other, True),)
    return _compared(scene, one.child, ways, respect, agree)


def _with_own(scene: Scene, role: Role, respect: Respect, agree: bool) -> Options[Predicate]:
    link = role.link
    if link.child is not link.parent:
        return []
    return _compared(scene, link.child, ((), (Step(link, True),)), respect, agree)


def _compared(
    scene: Scene, entity: Entity, ways: tuple[Path, Path], respect: Respect, agree: bool
) -> Options[Predicate]:
    rows = respect.source if isinstance(respect, Term) else respect
    value = respect.value if isinstance(respect, Term) else Thing(respect.entity)
    options: Options[Predicate] = []
    for path, features in routes(scene, ways[1][-1].target, rows.entity)[:1]:
        left, right = (_column(seen_from((*way, *path), value)) for way in ways)
        if left and right and is_to_one(path) and is_whole(rows):
            options.append((Has(Things(entity, _tests(left, right, agree))), features))
    return options


def _column(value: Value) -> Field | None:
    """A linked thing is compared by the key that leads to it."""
    if type(value) is Thing and value.path and value.path[-1].up:
        key, *others = value.path[-1].link.child_columns
        return None if others else Field(key, value.path[:-1])
    return value if type(value) is Field else None


def _tests(left: Field, right: Field, agree: bool) -> tuple[Condition, ...]:
    """What is missing neither agrees nor differs."""
    same = Compare(left, Operator.EQUAL, right)
    known = (Present(it) for it in (left, right) if it.attribute.has_missing or _may_stop(it.path))
    return (same,) if agree else (Not(same), *known)


def _may_stop(path: Path) -> bool:
    return any(key.has_missing for step in path for key in step.link.child_columns)
