"""The places in a form that range over the rows of an entity, and what they ask of those rows."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from nldb.domain.model import Attribute, Entity
from nldb.logic.form import Aggregate, Condition, Function, Query, Related, Thing, Things
from nldb.logic.node import rewrite, walk
from nldb.logic.sets import is_whole

Conditions = tuple[Condition, ...]


def attributes_in(tree: object) -> set[Attribute]:
    return {item for item in walk(tree) if type(item) is Attribute}


def with_conditions(query: Query, change: Callable[[Entity, Conditions], Conditions]) -> Query:
    """Change what is asked of each set of rows, be it a set of things or what a figure sums up."""

    def changed(item: Any) -> Any:
        if type(item) is Things:
            return replace(item, where=change(item.entity, item.where))
        if type(item) is not Aggregate or not item.path:
            return item
        last = item.path[-1]
        item = replace(item, where=change(last.target, item.where))
        if len(item.path) == 1:
            return item
        # The rows passed through may have been given conditions as a set of their own.
        passed = [c for c in item.where if type(c) is Related and c.step == last.back]
        between = passed[0].things if passed else Things(last.source, change(last.source, ()))
        if is_whole(between) or between.best or not change(last.source, ()):
            return item
        if not last.up:
            return (
                item if passed else replace(item, where=(*item.where, Related(last.back, between)))
            )
        if item.function is not Function.COUNT or item.value is not None:
            return item
        rest = tuple(condition for condition in item.where if condition not in passed[:1])
        beyond = (Related(last, Things(last.target, rest)),) if rest else ()
        counted = Thing(last.target, (last,))
        return Aggregate(Function.COUNT, counted, item.path[:-1], between.where + beyond, True)

    return rewrite(query, changed)
