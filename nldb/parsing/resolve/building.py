"""Choosing the set that a draft ranges over, and placing each of its parts on that set."""

from __future__ import annotations

from dataclasses import replace

from nldb.domain.model import Kind
from nldb.language.meanings import Term
from nldb.logic.form import (
    Aggregate,
    Arithmetic,
    Compare,
    Field,
    Groups,
    Order,
    Present,
    Query,
    Set,
    Thing,
    Things,
    Value,
    Window,
)
from nldb.logic.sets import with_tests
from nldb.logic.values import is_summary, path_of
from nldb.parsing.drafts import (
    Change,
    Comparison,
    Draft,
    Expression,
    Measured,
    Plan,
    Predicate,
    Share,
    Total,
)
from nldb.parsing.grammar import Options
from nldb.parsing.resolve.joins import join, without_detour
from nldb.parsing.resolve.regrouping import regrouped
from nldb.parsing.resolve.sharing import narrow_figures
from nldb.parsing.resolve.subjects import common_rows, subjects_for, totals_in
from nldb.parsing.scene import Scene
from nldb.parsing.semantics.argmax import ANY_COUNT
from nldb.parsing.semantics.comparisons import operator_for
from nldb.parsing.semantics.grounding import place, scalar
from nldb.parsing.semantics.restriction import is_about_figures, narrow


def build_query(scene: Scene, draft: Draft) -> Options[Plan]:
    ranked = next((o for o in draft.outputs if isinstance(o, Term) and o.source.best), None)
    if ranked and draft.keys:
        options = _best_within(scene, draft, ranked)
    else:
        options = [
            (query, before + after)
            for narrowed, before in narrow_figures(scene, draft)
            for query, after in (*_queries(scene, narrowed), *regrouped(scene, narrowed))
        ]
    return [(Plan(draft, query), features) for query, features in scene.best(options, 3)]


def _queries(scene: Scene, draft: Draft) -> Options[Query]:
    terms = tuple(dict.fromkeys(o for o in (*draft.keys, *draft.outputs) if isinstance(o, Term)))
    figures = tuple(output for output in draft.outputs if not isinstance(output, Term))
    if not terms:
        if any(map(is_about_figures, draft.predicates)):
            return _compared_totals(scene, figures, draft.predicates)
        return _grand_totals(scene, figures)
    sorted_by_figure = any(s.expression and type(s.expression) is not Term for s in draft.order)
    summarising = bool(figures) or sorted_by_figure or any(map(is_about_figures, draft.predicates))
    if draft.keys and not summarising and "grouping" not in draft.cues:
        return []
    options: Options[Query] = []
    for joined, joining in join(scene, terms):
        subjects = (
            subjects_for(scene, joined, figures) if summarising else [((*joined, figures), ())]
        )
        for (subject, values, own), choice in subjects:
            for narrowed, features in _all_narrowed(scene, subject, draft.predicates):
                if draft.keys and not figures and narrowed.best and not subject.best:
                    each = replace(narrowed.best, within=values[: len(draft.keys)])
                    if Thing(narrowed.entity) in each.within and isinstance(narrowed, Things):
                        continue  # each thing is the best of itself
                    narrowed = replace(narrowed, best=each)
                for placed, placing in _all_placed(scene, own, narrowed):
                    query = _query(scene, draft, terms, narrowed, values + placed)
                    note = (f"listing:keys={bool(draft.keys)}",) if not summarising else ()
                    options.append((query, joining + choice + features + placing + note))
    return options


def _query(
    scene: Scene, draft: Draft, terms: tuple[Term, ...], source: Set, values: tuple[Value, ...]
) -> Query:
    sorted_keys = values[: len(draft.keys)] if "by" in draft.cues else ()
    order = tuple(map(Order, sorted_keys))
    if isinstance(source, Things) and not any(map(is_summary, values)):
        source, values = without_detour(source, values, not draft.order and not draft.keys)
    else:
        order = ()
    if isinstance(source, Groups) and any(isinstance(o, Change) for o in draft.outputs):
        # The first period has none before it, and so no change to show.
        change = next(v for v in values if type(v) is Arithmetic and type(v.right) is Window)
        source = replace(source, having=(*source.having, Present(change.right)))
    outputs: list[Value] = []
    for index, value in enumerate(values):
        if index < len(terms) and terms[index].in_full and type(value) is Thing:
            shown = [a for a in value.entity.attributes if a.kind is not Kind.BLOB]
            outputs += [Field(attribute, value.path) for attribute in shown]
        else:
            outputs.append(value)
    return Query(source, tuple(dict.fromkeys(outputs)), order)


def _all_narrowed(scene: Scene, subject: Set, predicates: tuple[Predicate, ...]) -> Options[Set]:
    options: Options[Set] = [(subject, ())]
    for predicate in predicates:
        options = scene.best(
            [(new, f + more) for old, f in options for new, more in narrow(scene, old, predicate)],
            2,
        )
    return options


def _all_placed(
    scene: Scene, figures: tuple[Expression, ...], subject: Set
) -> Options[tuple[Value, ...]]:
    options: Options[tuple[Value, ...]] = [((), ())]
    for figure in figures:
        placed = place(scene, figure, subject, None)
        options = scene.best(
            [((*values, value), f + more) for values, f in options for value, more in placed], 2
        )
    return options


def _grand_totals(scene: Scene, figures: tuple[Expression, ...]) -> Options[Query]:
    if any(isinstance(figure, Share) or figure == ANY_COUNT for figure in figures):
        return []
    if rows := common_rows(figures):
        everything = Groups(rows)
        return [(Query(everything, v), f) for v, f in _all_placed(scene, figures, everything)]
    values = [scalar(figure) for figure in figures]
    first = next(totals_in(figures[0])).source
    if first is None or not all(values):
        return []
    outputs = tuple(value for value in values if value)
    if isinstance(figures[0], Total):
        outputs = (place(scene, figures[0], Groups(first), None)[0][0], *outputs[1:])
    return [(Query(Groups(first), outputs), ("totals:apart",))]


def _compared_totals(
    scene: Scene, figures: tuple[Expression, ...], claims: tuple[Predicate, ...]
) -> Options[Query]:
    """Two totals, which are shown if the one is as it is claimed to be against the other."""
    match claims:
        case (Measured(left, Comparison(comparator, right), True),) if _are_sides(
            figures, left, right
        ):
            operator = operator_for(comparator, None)
            return [
                (replace(query, source=with_tests(query.source, (claim,))), features)
                for query, features in _grand_totals(scene, figures)
                for claim in [Compare(query.outputs[0], operator, query.outputs[1])]
            ]
    return []


def _are_sides(figures: tuple[Expression, ...], *sides: object) -> bool:
    """Whether they are the two figures of a claim, which a later condition may have narrowed."""
    return len(figures) == len(sides) and all(
        figure == side
        or (
            isinstance(figure, Total)
            and isinstance(side, Total)
            and replace(figure, source=side.source) == side
        )
        for figure, side in zip(figures, sides, strict=True)
    )


def _best_within(scene: Scene, draft: Draft, ranked: Term) -> Options[Query]:
    """ "The longest track in each genre": the cut is made once for each key."""
    best = ranked.source.best
    assert best is not None
    uncut = replace(ranked.source, best=None)
    outputs = [replace(o, source=uncut) if o is ranked else o for o in draft.outputs]
    figure = best.value
    if type(figure) is Aggregate:
        members = uncut.members if isinstance(uncut, Groups) else uncut
        rows = Things(figure.path[-1].target, figure.where) if figure.path else members
        outputs.append(Total(figure.function, rows, figure.value, figure.distinct))
        if isinstance(uncut, Groups):
            outputs[draft.outputs.index(ranked)] = Term(members, ranked.value)
    elif path_of(figure) or isinstance(uncut, Groups) or is_summary(figure):
        return []
    else:
        outputs.append(Term(Things(uncut.entity), figure))
    options: Options[Query] = []
    for narrowed, before in narrow_figures(scene, replace(draft, outputs=tuple(outputs))):
        for query, features in _queries(scene, narrowed):
            within = query.outputs[: len(draft.keys)]
            if len(query.outputs) < len(draft.keys) + len(outputs):
                continue
            if Thing(query.source.entity) in within and isinstance(query.source, Things):
                continue
            cut = replace(best, value=query.outputs[-1], within=within)
            source = replace(query.source, best=cut)
            options.append((Query(source, query.outputs), (*before, *features, "rank:within")))
    return options
