"""Figures and columns that a question mentions again, once it has said what it is about."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from nldb.language.meanings import Term
from nldb.logic.form import Aggregate, Compare, Elapsed, Field, Order, Query, Thing, Value
from nldb.logic.sets import is_whole, tests_of
from nldb.logic.values import attribute_of, is_summary, path_of
from nldb.parsing.drafts import Expression, Plan
from nldb.parsing.grammar import Options
from nldb.parsing.scene import Scene
from nldb.parsing.semantics.grounding import place


def add_columns(scene: Scene, plan: Plan) -> Options[Plan]:
    """The columns of a later sentence are read against the rows of the first."""
    query, wanted = plan.query, plan.draft.columns
    options: Options[tuple[Value, ...]] = [((), ())]
    for column in wanted:
        placed = _column(scene, column, query)
        options = scene.best([((*v, new), f + g) for v, f in options for new, g in placed], 3)
    return [
        (Plan(plan.draft, replace(query, outputs=_merged(query.outputs, values))), features)
        for values, features in options
    ]


def _column(scene: Scene, column: Expression, query: Query) -> Options[Value]:
    figures = _figures(query)
    if isinstance(column, Term) and is_whole(column.source):
        # "The amount", after "the total amount", is that total.
        own = attribute_of(column.value)
        if said := [figure for figure in figures if own and attribute_of(figure) is own]:
            return [(said[0], ("column:said=True",))]
    options: Options[Value] = []
    for placed, features in place(scene, column, query.source, None):
        value = _over_the_same_rows(placed, figures)
        is_said = value in figures or value in query.outputs
        far = f"column:steps={min(len(path_of(value)), 2)}"
        options.append((value, (*features, f"column:said={is_said}", far)))
    return options


def _merged(asked: tuple[Value, ...], wanted: tuple[Value, ...]) -> tuple[Value, ...]:
    """A thing gives way to columns of its own."""
    described = {value.path for value in wanted if type(value) is Field}
    kept = [v for v in asked if not (type(v) is Thing and v.path in described and v not in wanted)]
    both = dict.fromkeys((*wanted, *kept))
    return tuple(sorted(both, key=is_summary)) if wanted else asked


def _figures(query: Query) -> list[Aggregate]:
    """The figures that rows are ranked by, tested on or shown with."""
    source = query.source
    tested = [test.left for test in tests_of(source) if type(test) is Compare]
    values = [*([source.best.value] if source.best else []), *tested, *query.outputs]
    return [value for value in values if type(value) is Aggregate]


def _over_the_same_rows(value: Value, figures: list[Aggregate]) -> Value:
    if type(value) is not Aggregate:
        return value
    for figure in figures:
        spans = value.value, figure.value
        if type(spans[0]) is Elapsed and type(spans[1]) is Elapsed:
            is_same = replace(spans[0], unit=spans[1].unit) == spans[1]
            value = replace(value, value=spans[1]) if is_same else value  # in the unit asked for
        if figure.path == value.path and figure.where and set(value.where) <= set(figure.where):
            return replace(value, where=figure.where)
    return value


def match_ranking(scene: Scene, query: Query) -> Options[Query]:
    """ "Who had the most visits in May, and how many": the visits shown are those of May."""
    best = query.source.best
    if best is None or type(best.value) is not Aggregate or not best.value.where:
        return [(query, ())]
    ranking = [best.value]

    def matched(item: Any) -> Any:
        return _over_the_same_rows(item, ranking)

    outputs = tuple(dict.fromkeys(map(matched, query.outputs)))
    order = tuple(replace(each, value=matched(each.value)) for each in query.order)
    same = replace(query, outputs=outputs, order=order)
    return [(query, ())] if same == query else [(same, ("figure:as-ranked",)), (query, ())]


def settle_order(scene: Scene, query: Query) -> Options[Query]:
    """An order is said once. "The cheapest rooms, sorted by price" are all rooms, in order."""
    shown = [output for output in query.outputs if type(output) is Aggregate]
    first_said: dict[Value, Order] = {}
    for each in query.order:
        value = _over_the_same_rows(each.value, shown)
        value = value if value in shown and each.value not in shown else each.value
        first_said.setdefault(value, replace(each, value=value))
    order = tuple(first_said.values())
    source, best = query.source, query.source.best
    if best and order and (best.count, best.within, best.value) == (1, (), order[0].value):
        source = replace(source, best=None)
    return [(replace(query, source=source, order=order), ())]
