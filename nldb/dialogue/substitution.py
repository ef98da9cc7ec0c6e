"""The same question of another column or another table."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from nldb.domain.model import Attribute, Entity, Kind
from nldb.domain.paths import LinkGraph, is_to_one
from nldb.logic.form import (
    Aggregate,
    AllOf,
    AnyOf,
    Condition,
    Field,
    Groups,
    Not,
    Query,
    Related,
    Thing,
    Things,
)
from nldb.logic.node import rewrite, walk
from nldb.logic.sets import relate
from nldb.parsing.grammar import Options


def with_column(form: Query, new: Attribute) -> Options[Query]:
    """ "Use ship date instead": in place of each like column of its table that the form uses."""
    used = dict.fromkeys(item.attribute for item in walk(form) if type(item) is Field)
    olds = [old for old in used if old.entity is new.entity and _are_alike(old, new)]
    if new in used:
        return []
    return [
        (swapped(form, old, new), (f"swap:{new.kind}", f"swap:rivals={len(olds) > 1}"))
        for old in olds
    ]


def _are_alike(old: Attribute, new: Attribute) -> bool:
    if old.is_temporal or old.kind is Kind.MEASURE:
        return old.kind is new.kind
    return old.kind is not Kind.FLAG and old.words[-1:] == new.words[-1:]


def swapped(form: Query, old: Attribute, new: Attribute) -> Query:
    def change(item: Any) -> Any:
        return Field(new, item.path) if type(item) is Field and item.attribute is old else item

    return rewrite(form, change)


class _NoCounterpartError(Exception):
    """Part of a question means nothing for the other table."""


def with_table(form: Query, new: Entity, graph: LinkGraph) -> Options[Query]:
    """ "And transfers?", after a question on loans. Every condition must carry over."""
    source = form.source
    rows = source.members if isinstance(source, Groups) else source
    if not isinstance(rows, Things) or rows.entity is new:
        return []
    move = _Move(rows.entity, new, graph)
    try:
        things = Things(new, tuple(map(move.test, rows.where)), move.part(rows.best))
        if isinstance(source, Groups):
            keys, having, best = map(move.part, (source.keys, source.having, source.best))
            form = replace(form, source=Groups(things, keys, having, best))
        else:
            form = replace(form, source=things)
        moved = replace(form, outputs=move.part(form.outputs), order=move.part(form.order))
    except _NoCounterpartError:
        return []
    return [(moved, (f"same-for:tests={bool(rows.where)}&linked={move.is_linked}",))]


class _Move:
    def __init__(self, old: Entity, new: Entity, graph: LinkGraph) -> None:
        self.old, self.new, self.graph = old, new, graph
        self.is_linked = False

    def test(self, condition: Condition) -> Condition:
        """The same test of the new rows, or else of the old row that each belongs to."""
        try:
            return self._own_test(condition)
        except _NoCounterpartError:
            paths = self.graph.paths(self.new, self.old)
            if not paths or not is_to_one(paths[0]):
                raise
            self.is_linked = True
            return relate(paths[0], Things(self.old, (condition,))).where[0]

    def _own_test(self, condition: Condition) -> Condition:
        match condition:
            case Not(inner):
                return Not(self._own_test(inner))
            case AllOf(parts) | AnyOf(parts):
                return replace(condition, parts=tuple(map(self._own_test, parts)))
            case Related(step, things):
                paths = self.graph.paths(self.new, step.target)
                if not (paths and paths[0]) or (step.up and not is_to_one(paths[0])):
                    raise _NoCounterpartError
                return relate(paths[0], things).where[0]
        moved: Condition = self.part(condition)
        return moved

    def part(self, tree: Any) -> Any:
        """Values and tests that speak of the old row's own columns, and of nothing else."""

        def change(item: Any) -> Any:
            if isinstance(item, Things) or (
                isinstance(item, Field | Thing | Aggregate) and item.path
            ):
                raise _NoCounterpartError
            if type(item) is Field:
                return Field(self._counterpart(item.attribute))
            return Thing(self.new) if type(item) is Thing else item

        return rewrite(tree, change)

    def _counterpart(self, old: Attribute) -> Attribute:
        for new in self.new.attributes:
            if (new.words, new.kind) == (old.words, old.kind) and old not in self.old.key:
                return new
        if old.is_temporal and self.new.default_date:
            return self.new.default_date
        raise _NoCounterpartError
