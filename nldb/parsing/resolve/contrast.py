"""Setting two or more kinds or periods side by side: "tea versus coffee"."""

from __future__ import annotations

from dataclasses import replace

from nldb.language.dates import Range
from nldb.language.meanings import Term, When
from nldb.logic.form import Field, OneOf, Operation, Things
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


def split_contrast(scene: Scene, draft: Draft) -> Options[Draft]:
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
    if (column := column_of(sides[0])) and sides[1] != Negated(sides[0]):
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
    each = "each" in draft.cues
    return [
        (
            replace(draft, keys=(Term(Things(total.source.entity), test.value),)),
            (f"recast:each-value&{each}",),
        )
        for test in total.source.where
        if type(test) is OneOf and len(test.options) > 1 and "and" in draft.cues
    ]


def _in_time_order(sides: tuple[Predicate, ...]) -> tuple[Predicate, ...]:
    def start(side: Predicate) -> int:
        match side:
            case Comparison(operand=When(Range() as period)):
                return period.start.toordinal()
        return 0

    return tuple(sorted(sides, key=start))
