"""Sorting a query and cutting it to its first few rows."""

from __future__ import annotations

from dataclasses import replace

from nldb.domain.model import Kind
from nldb.language.meanings import Degree, Term
from nldb.language.measures import (
    OF_MANY,
    PLAIN_ADJECTIVES,
    fits_degree,
    is_descending,
    scale_attributes,
)
from nldb.logic.form import (
    Best,
    Compare,
    Field,
    Function,
    Groups,
    Order,
    Query,
    Things,
    Value,
)
from nldb.logic.sets import tests_of
from nldb.logic.values import attribute_of, grades_of, is_summary, kind_of
from nldb.parsing.drafts import Cut, Draft, Plan, Ranked, Sorting, Total
from nldb.parsing.grammar import Options
from nldb.parsing.scene import Scene
from nldb.parsing.semantics.grounding import place
from nldb.parsing.semantics.implicit import graded_by, has_order
from nldb.parsing.semantics.restriction import narrow


def sort_and_cut(scene: Scene, plan: Plan) -> Options[Query]:
    return ordered(scene, plan.query, plan.draft)


def ordered(scene: Scene, query: Query, draft: Draft) -> Options[Query]:
    options: Options[tuple[Order, ...]] = [((), ())]
    for sorting in draft.order:
        options = scene.best(
            [
                ((*order, new), features + more)
                for order, features in options
                for new, more in _orders(scene, query, sorting, draft.cues)
            ],
            2,
        )
    ordered = [(replace(query, order=order or query.order), f) for order, f in options]
    if draft.cut is None:
        return ordered
    return [(cut, f + more) for q, f in ordered for cut, more in _cut(scene, q, draft.cut, draft)]


def _orders(scene: Scene, query: Query, sorting: Sorting, cues: frozenset[str]) -> Options[Order]:
    expression, degree, source = sorting.expression, sorting.degree, query.source
    if isinstance(source, Groups) and not source.keys:
        return []
    if degree is None:
        degree = Degree("", more="rank" in cues and "sorted" not in cues)
    own = attribute_of(expression.value) if isinstance(expression, Term | Total) else None
    extreme = Function.MAXIMUM if is_descending(degree, own) else Function.MINIMUM
    values: Options[Value] = []
    if expression is not None:
        values += place(scene, expression, source, extreme)
    else:
        lettered = "alphabet" in cues
        for index, output in enumerate(query.outputs):
            sort = "figure" if is_summary(output) else kind_of(output)
            notes = (f"order:output={min(index, 2)}", f"order:{sort}&{lettered}")
            values.append((output, notes + ("order:off-scale",) * _is_off_scale(degree, output)))
        picked = [source.best.value] if source.best else []
        picked += [test.left for test in tests_of(source) if type(test) is Compare]
        if not lettered and not any(map(is_summary, query.outputs)):
            values += [(value, ("order:as-picked",)) for value in picked[:1]]
        has_figure = picked or any(kind_of(output) is Kind.MEASURE for output in query.outputs)
        is_plain = degree.adjective in PLAIN_ADJECTIVES
        if degree.adjective and isinstance(source, Things) and not (is_plain and has_figure):
            values += [
                (value, (*guess, *features, "order:graded"))
                for term, guess in graded_by(scene, degree, source.entity)
                for value, features in place(scene, term, source, extreme)
            ]
    return [
        (
            _order_by(value, degree, sorting.degree is not None, cues),
            (*features, f"order:shown={value in query.outputs}"),
        )
        for value, features in values
        if not _lacks_scale(scene, degree, value)
    ]


def _order_by(value: Value, degree: Degree, is_directed: bool, cues: frozenset[str]) -> Order:
    column, grades = attribute_of(value), grades_of(value)
    descending = is_descending(degree, column)
    if grades is None:
        return Order(value, descending)
    is_name = type(value) is Field and not value.path and value.attribute.words[-1] == "name"
    if "alphabet" in cues or (is_name and not degree.adjective):
        return Order(value, descending, by_letter=True)
    # With no direction said, the gravest or the best come first, but the smallest size.
    return Order(value, descending or not (is_directed or grades.sort == "rank"))


def _lacks_scale(scene: Scene, degree: Degree, value: Value) -> bool:
    """Of kinds in no known order, "highest first" is not Z to A."""
    column = attribute_of(value)
    if column is None or column.kind is not Kind.CATEGORY:
        return False
    return bool(degree.adjective) and not has_order(scene, column)


def _is_off_scale(degree: Degree, output: Value) -> bool:
    """ "Dearest first" does not go by a weight that happens to be shown."""
    if type(output) is not Field or output.attribute.kind is not Kind.MEASURE:
        return False
    column = output.attribute
    has_better = bool(degree.adjective) and any(scale_attributes(degree.adjective, column.entity))
    return degree.adjective not in OF_MANY and has_better and not fits_degree(degree, column)


def _cut(scene: Scene, query: Query, cut: Cut, draft: Draft) -> Options[Query]:
    source, degree = query.source, cut.degree or Degree("")
    if source.best:
        if source.best.count > 1 or cut.count == 1:
            return []
        best = replace(source.best, count=cut.count, nth=cut.nth)
        return [(replace(query, source=replace(source, best=best)), ("cut:widens",))]
    if isinstance(source, Groups) and not source.keys:
        return []
    figures = [output for output in query.outputs if is_summary(output)]
    if draft.order:
        first = query.order[0]
        if first.by_letter:
            return []  # a cut goes by the grades
        descending = first.descending
        if draft.order[0].degree is None and degree.adjective not in ("early", "late"):
            descending = is_descending(degree, attribute_of(first.value))
        elif degree in (Degree("late"), Degree("", more=False)):
            descending = not descending
        best = Best(first.value, descending, cut.count, cut.nth)
        return [(Query(replace(source, best=best), query.outputs), ("cut:by-order",))]
    if figures and (degree.adjective in OF_MANY or fits_degree(degree, attribute_of(figures[0]))):
        best = Best(figures[0], is_descending(degree, None), cut.count, cut.nth)
        return [(Query(replace(source, best=best), query.outputs), ("cut:by-figure",))]
    options: Options[Query] = [
        (replace(query, source=ranked), (*features, "cut:by-guess"))
        for ranked, features in narrow(scene, source, Ranked(None, cut))
    ]
    if degree == Degree("early") and not cut.nth and cut.count >= 1:
        options.append((replace(query, limit=int(cut.count)), (f"cut:limit&{cut.count > 1}",)))
    return options
