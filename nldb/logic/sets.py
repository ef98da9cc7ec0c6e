"""Building sets: narrowing them, relating them, and seeing them from another entity."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations
from typing import TypeVar

from nldb.domain.model import Kind, Path, Step
from nldb.logic.form import (
    Aggregate,
    AllOf,
    Among,
    AnyOf,
    Compare,
    Condition,
    During,
    Field,
    Groups,
    Literal,
    Not,
    OneOf,
    Operator,
    Present,
    Query,
    Related,
    Set,
    Thing,
    Things,
    Value,
)

S = TypeVar("S", bound=Set)

_ABOVE = (Operator.GREATER, Operator.AT_LEAST)
_BELOW = (Operator.LESS, Operator.AT_MOST)


def is_whole(things: Set) -> bool:
    return type(things) is Things and not things.where and things.best is None


def is_named(things: Things) -> bool:
    """Whether things are picked out one by one: by a name, a key or their rank."""
    tests = [c for c in things.where if isinstance(c, OneOf | Compare)]
    values = [test.value if isinstance(test, OneOf) else test.left for test in tests]
    kinds = {value.attribute.kind for value in values if type(value) is Field}
    return things.best is not None or not kinds.isdisjoint((Kind.LABEL, Kind.IDENTIFIER))


def all_of(conditions: tuple[Condition, ...]) -> Condition:
    return conditions[0] if len(conditions) == 1 else AllOf(conditions)


def negate(condition: Condition) -> Condition:
    return condition.condition if type(condition) is Not else Not(condition)


def any_of(first: Condition, second: Condition) -> Condition:
    """Either condition, said once where the two test the same thing."""
    if first == second:
        return first
    if type(first) is OneOf and type(second) is OneOf and first.value == second.value:
        return OneOf(first.value, tuple(dict.fromkeys(first.options + second.options)))
    if type(first) is Related and type(second) is Related and first.step == second.step:
        left, right = conditions_of(first.things), conditions_of(second.things)
        if left and right:
            return Related(first.step, Things(first.step.target, either(left, right)))
    parts = [part for c in (first, second) for part in (c.parts if type(c) is AnyOf else (c,))]
    return AnyOf(tuple(parts))


def either(left: tuple[Condition, ...], right: tuple[Condition, ...]) -> tuple[Condition, ...]:
    return (any_of(all_of(left), all_of(right)),)


def conditions_of(things: Things) -> tuple[Condition, ...]:
    """What a row must meet to be in the set, its ranked cut included."""
    if things.best is None:
        return things.where
    row = (Thing(things.entity),)
    return (Among(row, Query(things, row)),)


def after_cut(members: S) -> S:
    """A set whose ranked cut is made, so that what is said of it later cannot change who is in."""
    if members.best is None:
        return members
    if isinstance(members, Things):
        return replace(members, where=conditions_of(members), best=None)
    return replace(members, having=(Among(members.keys, Query(members, members.keys)),), best=None)


def rows_of(source: Set) -> Things:
    """The rows behind a set: for groups, the members of those that are kept."""
    if isinstance(source, Things):
        return source
    rows = rows_of(source.members)
    if not source.having and source.best is None:
        return rows
    return restrict(rows, [Among(source.keys, Query(source, source.keys))])


def tests_of(source: Set) -> tuple[Condition, ...]:
    return source.having if isinstance(source, Groups) else source.where


def with_tests(source: Set, tests: tuple[Condition, ...]) -> Set:
    if isinstance(source, Groups):
        return Groups(source.members, source.keys, tests, source.best)
    return Things(source.entity, tests, source.best)


def with_members(groups: Groups, members: Set) -> Groups:
    return Groups(members, groups.keys, groups.having, groups.best)


def restrict(things: Things, conditions: Iterable[Condition], *, apart: bool = False) -> Things:
    """Add conditions. Two that take one step speak of one row there, unless `apart`."""
    where, free = list(things.where), list(range(len(things.where)))
    for condition in conditions:
        if condition in where:
            continue
        if type(condition) is Related:
            for index in free:
                other = where[index]
                if type(other) is Related and (joint := _joint(other, condition, apart)):
                    where[index] = joint
                    free.remove(index)  # the new conditions were apart, and stay so
                    break
            else:
                where.append(condition)
        else:
            where.append(condition)
    return Things(things.entity, tuple(where), things.best)


def _joint(first: Related, second: Related, apart: bool) -> Related | None:
    if first.step != second.step:
        return None
    if first.step.to_one:
        return Related(first.step, intersect(first.things, second.things, apart=apart))
    if apart and not (is_whole(first.things) or is_whole(second.things)):
        return None
    both = intersect(first.things, second.things)
    return None if is_contradictory(both) else Related(first.step, both)


def intersect(first: Things, second: Things, *, apart: bool = False) -> Things:
    """The rows in both sets. A ranked cut is made after the conditions of both."""
    if second.best is None or second.best == first.best:
        return restrict(first, second.where, apart=apart) if second.where else first
    if first.best is not None:
        return restrict(first, conditions_of(second))
    return restrict(Things(first.entity, first.where, second.best), second.where, apart=apart)


def relate(path: Path, things: Things) -> Things:
    """The rows from which the path leads to one of `things`."""
    for step in reversed(path):
        things = Things(step.source, (Related(step, things),))
    return things


def follow(things: Things, path: Path) -> Things:
    """The rows that the path leads to. What was asked of them on the way still holds."""
    for step in path:
        things = _cross(things, step)
    return things


def _cross(things: Things, step: Step) -> Things:
    onward = [c for c in things.where if type(c) is Related and c.step == step]
    beyond = Things(step.target)
    if len(onward) == 1:
        beyond = onward[0].things
        if things.best is None:
            things = Things(things.entity, tuple(c for c in things.where if c is not onward[0]))
    always_linked = not step.up and not any(c.has_missing for c in step.link.child_columns)
    if always_linked and is_whole(things):
        return beyond
    return restrict(beyond, [Related(step.back, things)])


def split_off(things: Things, path: Path) -> tuple[Things, Things | None]:
    """Take out what a set asks of the row at the end of a path to one, and give both parts."""
    if not path:
        return Things(things.entity), things
    for condition in things.where:
        if type(condition) is Related and condition.step == path[0] and path[0].to_one:
            inner, far = split_off(condition.things, path[1:])
            where = [c for c in things.where if c is not condition]
            if not is_whole(inner):
                where.append(Related(path[0], inner))
            return Things(things.entity, tuple(where), things.best), far
    return things, None


def is_contradictory(things: Things) -> bool:
    """Whether the conditions plainly cannot all be meant of one row."""
    if any(type(c) is Related and is_contradictory(c.things) for c in things.where):
        return True
    return any(_exclude(a, b) or _exclude(b, a) for a, b in combinations(things.where, 2))


def _exclude(first: Condition, second: Condition) -> bool:
    if type(first) is Not and type(first.condition) is Present and type(second) in (During, OneOf):
        return first.condition.value == getattr(second, "value", None)
    if type(first) is Not and type(second) is not Not:
        # "A cat but no dog" is not about one pet: there the negation would say nothing.
        return (
            first.condition == second
            or _exclude(first.condition, second)
            or _exclude(second, first.condition)
        )
    if type(first) is Related and type(second) is Not and type(second.condition) is Related:
        return first.step == second.condition.step and is_whole(second.condition.things)
    if type(first) is AnyOf and type(second) in (During, Compare):
        return all(type(part) is type(second) and _are_apart(part, second) for part in first.parts)
    if type(first) is OneOf and type(second) is OneOf:
        return first.value == second.value and set(first.options).isdisjoint(second.options)
    if type(first) is During and type(second) is During:
        ends_before = first.end and second.start and first.end <= second.start
        return first.value == second.value and bool(ends_before)
    if type(first) is Compare and type(second) is Compare and first.left == second.left:
        low, high = first.right, second.right
        if type(low) is Literal and type(high) is Literal:
            if first.operator is second.operator is Operator.EQUAL:
                return low != high
            if isinstance(low.value, int | float) and isinstance(high.value, int | float):
                opposed = first.operator in _ABOVE and second.operator in _BELOW
                return opposed and low.value > high.value
    return False


def _are_apart(first: Condition, second: Condition) -> bool:
    return _exclude(first, second) or _exclude(second, first)


def within_set(figure: Value, things: Things) -> Value:
    """A figure over just the linked rows that the set was picked by, if it was picked by some."""
    if type(figure) is not Aggregate or not figure.path or figure.where:
        return figure
    for step in figure.path:
        linked = [c.things for c in things.where if type(c) is Related and c.step == step]
        if len(linked) != 1 or linked[0].best:
            return figure
        things = linked[0]
    return replace(figure, where=things.where)
