"""Saying outright what a draft leaves to be understood: "customers by country" counts them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from nldb.domain.model import Kind
from nldb.language.dates import Range
from nldb.language.dates.periods import shift
from nldb.language.meanings import Has, Term, When
from nldb.logic.form import (
    During,
    Field,
    Function,
    Grain,
    Groups,
    OneOf,
    Operation,
    Period,
    Set,
    Thing,
    Things,
)
from nldb.logic.node import walk
from nldb.logic.sets import is_named, is_whole
from nldb.logic.values import kind_of
from nldb.parsing.drafts import (
    Change,
    Combined,
    Comparison,
    Draft,
    Either,
    Expression,
    Predicate,
    Ranked,
    Running,
    Sorting,
    Total,
)
from nldb.parsing.grammar import Options
from nldb.parsing.rules.analysis import across
from nldb.parsing.rules.expressions import restricted
from nldb.parsing.rules.modifiers import column_of
from nldb.parsing.rules.nouns import measures_of
from nldb.parsing.scene import Scene, noted
from nldb.parsing.semantics.grounding import is_additive
from nldb.parsing.semantics.implicit import dates_of
from nldb.parsing.semantics.restriction import narrow


def recast(scene: Scene, draft: Draft) -> Options[Draft]:
    options: Options[Draft] = [(draft, ())]
    for step in (_ranking, _figures, _shared_rows, _contrasted, _timeline):
        options = scene.best(
            [(new, before + after) for old, before in options for new, after in step(scene, old)], 3
        )
    return options


def has_figures(draft: Draft) -> bool:
    return any(not isinstance(output, Term) for output in draft.outputs)


def _ranking(scene: Scene, draft: Draft) -> Options[Draft]:
    """A cut goes by the order if there is one, and "by" with a cut says what to rank by."""
    first = draft.outputs[-1]
    if draft.cut and not has_figures(draft) and isinstance(first, Term):
        options: Options[Draft] = [(draft, ("recast:cut-alone",))]
        for measure, rest, note in _rankings(draft):
            ranked = Ranked(measure, draft.cut)
            if not rest.keys:
                options.append((replace(rest, predicates=(*rest.predicates, ranked)), (note,)))
                continue
            subject = (
                first.source if type(first.value) is Thing else Groups(first.source, (first.value,))
            )
            for source, features in narrow(scene, subject, ranked)[:1]:
                outputs = (*draft.outputs[:-1], replace(first, source=source))
                options.append((replace(rest, outputs=outputs), (*features, note)))
        return options
    if draft.keys and draft.order and draft.order[0].expression is None and not has_figures(draft):
        key, degree = draft.keys[-1], draft.order[0].degree
        measure = Total(Function.COUNT, key.source) if type(key.value) is Thing else key
        ordered = replace(draft, keys=draft.keys[:-1], order=(Sorting(measure, degree),))
        return [(ordered, ("recast:sort-by",)), (draft, ())]
    return [(draft, ())]


def _rankings(draft: Draft) -> Iterator[tuple[Expression, Draft, str]]:
    """What a cut may go by, each with what is then left of the draft."""
    for key in draft.keys if not draft.order else ():
        measure = Total(Function.COUNT, key.source) if type(key.value) is Thing else key
        rest = replace(draft, keys=tuple(k for k in draft.keys if k is not key), cut=None)
        yield measure, rest, f"recast:rank-by&{kind_of(key.value)}"
    if draft.keys and len(draft.order) == 1 and (figure := draft.order[0].expression):
        yield figure, replace(draft, order=(), cut=None), "recast:rank-by-order"


def _figures(scene: Scene, draft: Draft) -> Options[Draft]:
    """Bare measures and things stand for their totals where the question wants figures."""
    outputs = draft.outputs
    grouped = bool(draft.keys or draft.versus)
    measures = [o for o in outputs if isinstance(o, Term) and kind_of(o.value) is Kind.MEASURE]
    options: Options[Draft] = []
    setting = (
        f"grouped={grouped}&figures={has_figures(draft)}&alone={len(measures) == len(outputs)}"
    )
    if any(measure.adds_up for measure in measures):
        summed = tuple(
            _summed(o, Function.SUM) if o in measures and o.adds_up else o for o in outputs
        )
        options.append((replace(draft, outputs=summed), (f"recast:add-up&{setting}",)))
        options.append((draft, (f"recast:leave-unsummed&{setting}",)))
    elif measures and _is_one_thing(measures[0].source):
        options.append((draft, ()))
    elif measures and (grouped or has_figures(draft) or len(measures) == len(outputs)):
        function, figures = None, []
        for output in outputs:
            if isinstance(output, Total) and output.function is not Function.COUNT:
                function = output.function
            if isinstance(output, Term) and output in measures:
                natural = Function.SUM if is_additive(output.value) else Function.AVERAGE
                output = _summed(output, function or natural)
            figures.append(output)
        note = f"recast:{'carry' if function else 'summarise'}&{setting}"
        rows = measures[0].source
        dated = any(type(item) is During for item in walk((rows, draft.predicates)))
        notes = (note, f"recast:summarise&dated={dated}&additive={is_additive(measures[0].value)}")
        options += [(replace(draft, outputs=tuple(figures)), notes), (draft, ())]
    else:
        options.append((draft, ()))
    counted = isinstance(outputs[0], Total) and outputs[0].function is Function.COUNT
    things = [o for o in outputs[1:] if isinstance(o, Term) and type(o.value) is Thing]
    if counted and things:
        counts = tuple(
            Total(Function.COUNT, o.source) if isinstance(o, Term) and o in things else o
            for o in outputs
        )
        options.append((replace(draft, outputs=counts), ("recast:carry-count",)))
        if len(things) > 1:
            but_last = (*counts[:-1], outputs[-1])
            options.append((replace(draft, outputs=but_last), ("recast:carry-count",)))
    last = outputs[-1]
    only_things = all(isinstance(o, Term) and o.value == Thing(o.source.entity) for o in outputs)
    if only_things and grouped and isinstance(last, Term) and not last.source.best:
        counts = tuple(Total(Function.COUNT, o.source) for o in outputs if isinstance(o, Term))
        options.append((replace(draft, outputs=counts), ("recast:count",)))
        options += [
            (replace(draft, outputs=(_summed(term, Function.SUM),)), (*guess, "recast:worth"))
            for term, guess in measures_of(scene, last.source)[:1]
            if len(outputs) == 1
        ]
    return options


def _is_one_thing(things: Set) -> bool:
    """Whether there is nothing to add up, though ties or stretches may give it several rows."""
    if not isinstance(things, Things):
        return False
    return (
        things.best.count == 1 if things.best else things.entity.one_per_name and is_named(things)
    )


def _summed(term: Expression, function: Function) -> Expression:
    return Total(function, term.source, term.value) if isinstance(term, Term) else term


def _shared_rows(scene: Scene, draft: Draft) -> Options[Draft]:
    """ "The lowest and the highest price of books": what limits one total limits its fellows."""
    totals = [o for o in draft.outputs if isinstance(o, Total) and o.source]
    limited = [total for total in totals if total.source and not is_whole(total.source)]
    outputs = []
    for output in draft.outputs:
        if isinstance(output, Total) and output.source and is_whole(output.source):
            fellows = (
                total.source
                for total in limited
                if isinstance(total.source, Things)
                and total.source.entity is output.source.entity
                and replace(total, source=output.source) != output
            )
            output = replace(output, source=next(fellows, output.source))
        outputs.append(output)
    shared = replace(draft, outputs=tuple(outputs))
    return [(shared, ()), *_same_owner(scene, shared, limited)]


def _same_owner(scene: Scene, draft: Draft, limited: list[Total]) -> Options[Draft]:
    """ "What has Ida given, and what has she pledged": one name limits totals of two tables."""
    sets = [item for total in limited for item in walk(total.source) if type(item) is Things]
    owner = next((things for things in reversed(sets) if is_named(things)), None)
    if owner is None:
        return []
    outputs, features = [], (f"recast:share-owner&{scene.says('he', 'she', 'they', 'it', 'does')}",)
    for output in draft.outputs:
        if isinstance(output, Total) and output.source and is_whole(output.source):
            output = next((total for total, _ in restricted(scene, output, Has(owner))), output)
        outputs.append(output)
    return (
        [(replace(draft, outputs=tuple(outputs)), features)]
        if tuple(outputs) != draft.outputs
        else []
    )


def _contrasted(scene: Scene, draft: Draft) -> Options[Draft]:
    """ "A versus B" groups by what tells them apart, and keeps just those two."""
    sides = draft.versus
    if not sides:
        return [(draft, ()), *_listed_values(scene, draft)]
    plain = replace(draft, versus=())
    first = draft.outputs[0]
    if isinstance(first, Change):
        operation = Operation.GROWTH if first.in_percent else Operation.SUBTRACT
        return [
            (replace(plain, outputs=(Combined(operation, later, earlier),)), features)
            for (earlier, later), features in across(scene, first.total, _in_time_order(sides))
        ]
    if column := column_of(sides[0]):
        one_of: Predicate = sides[0]
        for side in sides[1:]:
            one_of = Either(one_of, side)
        key = Term(Things(column.entity), Field(column))
        grouped = replace(plain, keys=(key, *draft.keys), predicates=(*draft.predicates, one_of))
        return [(grouped, (f"recast:versus&{has_figures(draft)}",))]
    outputs: list[Expression] = []
    features: tuple[str, ...] = (f"recast:side-by-side&{has_figures(draft)}",)
    for output in draft.outputs:
        for side in sides if not isinstance(output, Term) else ():
            narrowed = restricted(scene, output, side)
            if not narrowed:
                return []
            outputs.append(narrowed[0][0])
            features += narrowed[0][1]
    terms = [output for output in draft.outputs if isinstance(output, Term)]
    return [(replace(plain, outputs=(*terms, *outputs)), features)] if outputs else []


def _listed_values(scene: Scene, draft: Draft) -> Options[Draft]:
    """ "The number of male and female staff" may want a figure for each."""
    total = draft.outputs[0]
    if not isinstance(total, Total) or not isinstance(total.source, Things) or draft.keys:
        return []
    each = scene.says("each", "respectively", "separately", "compare")
    return [
        (
            replace(draft, keys=(Term(Things(total.source.entity), test.value),)),
            (f"recast:each-value&{each}",),
        )
        for test in total.source.where
        if type(test) is OneOf
        and len(test.options) > 1
        and scene.says("and")
        and not scene.says("or")
    ]


def _in_time_order(sides: tuple[Predicate, ...]) -> tuple[Predicate, ...]:
    def start(side: Predicate) -> int:
        match side:
            case Comparison(operand=When(Range() as period)):
                return period.start.toordinal()
        return 0

    return tuple(sorted(sides, key=start))


def _timeline(scene: Scene, draft: Draft) -> Options[Draft]:
    """Growth and running totals need periods, whether or not the question names them."""
    moving = next((o for o in draft.outputs if isinstance(o, Change | Running)), None)
    terms = [term for term in (*draft.keys, *draft.outputs) if isinstance(term, Term)]
    if moving is None or any(
        type(t.value) is Period or kind_of(t.value) is Kind.YEAR for t in terms
    ):
        return [(draft, ())]
    total = moving.total
    if not isinstance(total, Total) or not isinstance(total.source, Things):
        return []
    if isinstance(moving, Change) and (compared := _on_period_before(moving, total, total.source)):
        outputs = tuple(compared if output is moving else output for output in draft.outputs)
        return [(replace(draft, outputs=outputs), ("recast:on-period-before",))]
    match draft.predicates:
        case (Comparison(operand=When()) as dated,) if draft.outputs == (moving,):
            return [
                (timed, before + after)
                for change, before in restricted(scene, moving, dated)[:1]
                for timed, after in _timeline(
                    scene, replace(draft, outputs=(change,), predicates=())
                )
            ]
    grain = Grain.MONTH if isinstance(moving, Running) else moving.grain or Grain.YEAR
    options: Options[Draft] = []
    for date, features in dates_of(scene, total.source.entity)[:2]:
        value = Period(date.value, grain) if kind_of(date.value) is Kind.DATE else date.value
        options.append((replace(draft, keys=(*draft.keys, replace(date, value=value))), features))
    return noted(options, "recast:timeline")


def _on_period_before(change: Change, total: Total, rows: Things) -> Expression | None:
    """ "Growth last year" sets that year against the one before."""
    for period in rows.where:
        if type(period) is During and period.start and period.end:
            start, end = period.start, period.end
            months = (end.year - start.year) * 12 + end.month - start.month
            if start.day != 1 or end.day != 1 or start.year < 3:
                return None
            if change.grain and months >= 12 * (1 + (change.grain is Grain.YEAR)):
                return None
            back = 12 if change.grain is Grain.YEAR else months
            if months not in (1, 3, 6, 12):
                # "From 2021 to 2024" sets the last period against the first.
                length = (
                    12 if months % 12 == 0 else 3 if months % 3 == 0 and start.month % 3 == 1 else 1
                )
                back, start = months - length, shift(end, Grain.MONTH, -length)
                total = replace(
                    total, source=_swapped(rows, period, During(period.value, start, end))
                )
            earlier = During(
                period.value, shift(start, Grain.MONTH, -back), shift(end, Grain.MONTH, -back)
            )
            operation = Operation.GROWTH if change.in_percent else Operation.SUBTRACT
            return Combined(
                operation, total, replace(total, source=_swapped(rows, period, earlier))
            )
    return None


def _swapped(rows: Things, old: During, new: During) -> Things:
    return replace(rows, where=tuple(new if c is old else c for c in rows.where))
