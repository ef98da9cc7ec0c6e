"""Tables where the rows that share a name are one thing, as a road has a row for each county."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from nldb.logic.form import (
    Aggregate,
    Among,
    Condition,
    Field,
    Function,
    Groups,
    Not,
    Query,
    Things,
)
from nldb.logic.node import rewrite


def by_name(query: Query) -> Query:
    """Count, rank, negate and list such things by their name, not by their rows."""
    query = rewrite(query, _by_name)
    source = query.source
    is_listing = isinstance(source, Things) and source.entity.one_per_name
    return replace(query, distinct=True) if is_listing else query


def _by_name(item: Any) -> Any:
    if type(item) is Things and item.entity.one_per_name:
        return _things(item)
    if type(item) is Aggregate and item.path and item.path[-1].target.one_per_name:
        return _counted(item, Field(item.path[-1].target.labels[0]))
    if type(item) is Query and type(item.source) is Groups and item.source.entity.one_per_name:
        name = Field(item.source.entity.labels[0])
        is_total = type(item.source.members) is Things and name not in item.source.keys
        own = (
            _counted(o, name) if is_total and type(o) is Aggregate and not o.path else o
            for o in item.outputs
        )
        return replace(item, outputs=tuple(own))
    return item


def _counted(figure: Aggregate, name: Field) -> Aggregate:
    counts_rows = figure.function is Function.COUNT and figure.value is None
    return replace(figure, value=name, distinct=True) if counts_rows else figure


def _things(things: Things) -> Things:
    entity, best = things.entity, things.best
    name = (Field(entity.labels[0]),)

    def whole(condition: Condition) -> Condition:
        if type(condition) is not Not:
            return condition
        return Not(Among(name, Query(Things(entity, (condition.condition,)), name)))

    where = tuple(map(whole, things.where))
    if best and type(best.value) is Aggregate:
        ranked = Groups(Things(entity, where), name, best=best)
        return Things(entity, (Among(name, Query(ranked, name)),))
    return Things(entity, where, best)
