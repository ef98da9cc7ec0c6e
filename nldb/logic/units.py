"""Amounts in several currencies or units do not add up, so their totals are split by them."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from nldb.domain.model import Step
from nldb.domain.paths import is_to_one, reverse
from nldb.logic.form import (
    Aggregate,
    Field,
    Function,
    Groups,
    OneOf,
    Query,
    Scalar,
    Thing,
    Things,
    Value,
    Window,
)
from nldb.logic.node import rewrite, walk
from nldb.logic.row_sets import attributes_in
from nldb.logic.sets import follow, restrict
from nldb.logic.values import is_summary, seen_from


def unit_of(value: Value | None) -> Field | None:
    """The column that says what an amount, or one that it is worked out from, is measured in."""
    for amount in walk(value):
        if type(amount) is Field and (column := amount.attribute.unit_column):
            steps = tuple(Step(link, True) for link in amount.attribute.unit_links)
            return Field(column, amount.path + steps)
    return None


def split_by_unit(query: Query) -> Query:
    figures = [item for item in walk(query.outputs) if type(item) is Aggregate]
    added = (f for f in figures if f.function in (Function.SUM, Function.AVERAGE, Function.MEDIAN))
    found = next(((figure, unit) for figure in added if (unit := unit_of(figure.value))), None)
    if found is None or query.also:
        return query
    (figure, unit), parts, source = found, list(walk(query)), query.source
    fixed = (p.value for p in parts if type(p) is OneOf and len(p.options) == 1)
    keys = source.keys if isinstance(source, Groups) else (Thing(source.entity),)
    owners = {key.entity for key in keys if type(key) is Thing}
    if (
        unit.attribute in attributes_in((*fixed, *keys))
        or unit.attribute.entity in owners
        or any(isinstance(part, Scalar | Window) for part in parts)
        or any(other.path != figure.path for other in figures)
    ):
        return query
    grouped = _from_the_amounts(query, figure) if figure.path else query
    if grouped is None or not isinstance(groups := grouped.source, Groups):
        return query
    if not isinstance(groups.members, Things):
        return query
    best = groups.best and replace(groups.best, within=(*groups.best.within, unit))
    split = Groups(groups.members, (*groups.keys, unit), groups.having, best)
    place = next(place for place, output in enumerate(grouped.outputs) if is_summary(output))
    outputs = (*grouped.outputs[:place], unit, *grouped.outputs[place:])
    return replace(grouped, source=split, outputs=outputs)


def _from_the_amounts(query: Query, figure: Aggregate) -> Query | None:
    """A figure of each thing, as one of each group of the rows that hold the amounts."""
    source, back = query.source, reverse(figure.path)
    if not isinstance(source, Things) or not is_to_one(back):
        return None
    ranks = source.best.value if source.best else figure
    if ranks != figure or (source.best and source.best.within):
        return None

    def turned(value: Any) -> Any:
        if type(value) is Aggregate and value.path == figure.path:
            return replace(value, path=(), where=() if value == figure else value.where)
        return rewrite(value, _unrooted) if is_summary(value) else seen_from(back, value)

    def _unrooted(item: Any) -> Any:
        return replace(item, path=()) if type(item) is Aggregate else item

    figures = {item for item in walk((query.outputs, query.order)) if type(item) is Aggregate}
    if any(other.where != figure.where or other.path != figure.path for other in figures):
        return None
    rows = restrict(follow(replace(source, best=None), figure.path), figure.where)
    best = source.best and replace(source.best, value=turned(figure))
    return replace(
        query,
        source=Groups(rows, (Thing(source.entity, back),), best=best),
        outputs=tuple(map(turned, query.outputs)),
        order=tuple(replace(order, value=turned(order.value)) for order in query.order),
    )
