"""Setting two or more kinds or periods side by side: "tea versus coffee"."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from nldb.domain.model import Attribute
from nldb.domain.text import fold
from nldb.language.dates import Range
from nldb.language.dates.periods import between
from nldb.language.meanings import Comparator, Has, Term, When
from nldb.logic.form import AnyOf, Condition, During, Field, OneOf, Operation, Related, Things
from nldb.logic.node import rewrite, walk
from nldb.parsing.drafts import (
    Change,
    Combined,
    Comparison,
    Draft,
    Either,
    Expression,
    Negated,
    Predicate,
    Total,
    has_figures,
)
from nldb.parsing.grammar import Options
from nldb.parsing.rules.analysis import across
from nldb.parsing.rules.expressions import restricted
from nldb.parsing.rules.modifiers import column_of
from nldb.parsing.scene import Scene
from nldb.parsing.semantics.same_year import in_one_year


def split_contrast(scene: Scene, draft: Draft) -> Options[Draft]:
    """ "A versus B" groups by what tells them apart, and keeps just those two."""
    sides = draft.versus
    if not sides:
        return [(draft, ()), *_listed_values(scene, draft), *_listed_periods(scene, draft)]
    if len(sides) == 1:
        return [
            (split, (*features, "recast:against-what-was-said"))
            for paired in _with_other_side(scene, draft, sides[0])
            for split, features in split_contrast(scene, paired)
        ]
    plain = replace(draft, versus=())
    first = draft.outputs[0]
    if isinstance(first, Change):
        operation = Operation.GROWTH if first.in_percent else Operation.SUBTRACT
        return [
            (replace(plain, outputs=(Combined(operation, later, earlier),)), features)
            for (earlier, later), features in across(scene, first.total, _in_time_order(sides))
        ]
    is_each_one = not any(map(_is_several, sides)) or not has_figures(draft)
    if (column := column_of(sides[0])) and sides[1] != Negated(sides[0]) and is_each_one:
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


def _is_several(side: Predicate) -> bool:
    """ "Europe versus Asia" has two figures, and not one for each country."""
    match side:
        case Has(Things(where=(OneOf(_, options),))):
            return len({fold(str(option)) for option in options}) > 1
    return False


def _with_other_side(scene: Scene, draft: Draft, side: Predicate) -> list[Draft]:
    """The draft with its one condition that is like a lone side taken out, and set against it."""
    column, plain = column_of(side), replace(draft, versus=())
    for predicate in draft.predicates:
        is_date = isinstance(predicate, Comparison) and isinstance(predicate.operand, When)
        if predicate != side and (column_of(predicate) is column if column else is_date):
            rest = tuple(other for other in draft.predicates if other is not predicate)
            return [replace(plain, predicates=rest, versus=in_one_year(predicate, side))]
    tests = {test for rows in walk(plain) if type(rows) is Things for test in rows.where}
    first: Predicate
    match [t for t in tests if (_picks(t, column) if column else type(t) is During)]:
        case [During(_, start, end) as test] if start and end:
            yearless = When(between(start, end, year_stated=False))
            is_yearless = any(sense.meaning == yearless for sense in scene.lattice.senses)
            first = Comparison(
                Comparator(None), yearless if is_yearless else When(between(start, end))
            )
        case [OneOf() as test] if column:
            first = Has(Things(column.entity, (test,)))
        case _:
            return []

    def without_test(item: Any) -> Any:
        if type(item) is not Things:
            return item
        return replace(item, where=tuple(other for other in item.where if other != test))

    return (
        [replace(rewrite(plain, without_test), versus=in_one_year(first, side))]
        if first != side
        else []
    )


def _picks(test: Condition, column: Attribute) -> bool:
    return type(test) is OneOf and test.value == Field(column)


def _listed_values(scene: Scene, draft: Draft) -> Options[Draft]:
    """ "The number of male and female staff" may want a figure for each."""
    total, sort = draft.outputs[0], ""
    if isinstance(total, Combined) and total.operation is Operation.PERCENT:
        total, sort = total.right, "share"
    if not isinstance(total, Total) or not isinstance(total.source, Things) or draft.keys[1:]:
        return []
    if draft.keys and (draft.cut or draft.order or draft.predicates):
        return []
    notes = (
        f"recast:each-value&{'each' in draft.cues}",
        f"recast:each-value-of&{sort or total.function}",
    )
    parents = [c.things for c in total.source.where if type(c) is Related and c.step.up]
    return [
        (replace(draft, keys=(*draft.keys, Term(Things(rows.entity), test.value))), notes)
        for rows in (total.source, *parents)
        for test in rows.where
        if type(test) is OneOf and len(test.options) > 1 and "and" in draft.cues
        if all(key.value != test.value for key in draft.keys)
    ]


def _listed_periods(scene: Scene, draft: Draft) -> Options[Draft]:
    """ "Sales in 2023 and 2024 separately". Nor are three periods, or this and the last, one."""
    if "and" not in draft.cues or not all(isinstance(o, Total) for o in draft.outputs):
        return []
    lists = {
        item
        for item in walk(draft.outputs)
        if type(item) is AnyOf and all(type(part) is During for part in item.parts)
    }
    if len(lists) != 1:
        return []
    (listed,) = lists
    spans = [(p.start, p.end) for p in listed.parts if type(p) is During]
    is_current = any(start and end and start <= scene.today < end for start, end in spans)
    is_each = "each" in draft.cues or is_current
    if not is_each and not listed.parts[2:]:
        return []

    def within(figure: Expression, period: Condition) -> Expression:
        return rewrite(figure, lambda item: period if item == listed else item)

    outputs = (within(figure, period) for figure in draft.outputs for period in listed.parts)
    note = f"recast:each-period&{is_each}"
    return [(replace(draft, outputs=tuple(dict.fromkeys(outputs))), (note,))]


def _in_time_order(sides: tuple[Predicate, ...]) -> tuple[Predicate, ...]:
    def start(side: Predicate) -> int:
        match side:
            case Comparison(operand=When(Range() as period)):
                return period.start.toordinal()
        return 0

    return tuple(sorted(sides, key=start))
