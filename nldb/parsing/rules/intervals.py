"""The time between two dates: of one row, of a row's children, or of a row and its parent."""

from __future__ import annotations

from nldb.domain.model import Kind
from nldb.language.meanings import Has, Quantity, Term
from nldb.logic.form import (
    Aggregate,
    Arithmetic,
    Compare,
    Elapsed,
    Field,
    Function,
    Literal,
    Operation,
    Operator,
    Things,
)
from nldb.logic.values import kind_of, seen_from
from nldb.parsing.drafts import Expression, Predicate
from nldb.parsing.grammar import Options, rule
from nldb.parsing.rules.analysis import time_between
from nldb.parsing.scene import Scene
from nldb.words.units import TIME_UNITS, Unit, unit_named


@rule
def duration_between(scene: Scene, start: Expression, end: Expression) -> Options[Expression]:
    """ "The time from order to delivery": in days, until a unit is named."""
    day = unit_named("day")
    assert day is not None
    return time_between(scene, day, start, end)


@rule
def time_ahead(scene: Scene, unit: str, end: Term, start: Term) -> Options[Expression]:
    length = unit_named(unit)
    return time_between(scene, length, start, end) if length else []


@rule
def time_ahead_by(
    scene: Scene, unit: str, end: Term, doers: Things, start: Term
) -> Options[Expression]:
    """Those who do it are only the verb's subject."""
    is_subject = doers.entity.is_person or doers.entity is start.source.entity
    return time_ahead(scene, unit, end, start) if is_subject and not doers.where else []


@rule
def usual_gap(scene: Scene, function: Function, unit: Unit, events: Things) -> Options[Expression]:
    """ "The average days between visits": from each owner's first to its last, over the gaps."""
    date = events.entity.default_date
    if function is not Function.AVERAGE or unit.name not in TIME_UNITS:
        return []
    if date is None or date.kind is not Kind.DATE:
        return []
    options: Options[Expression] = []
    for step in scene.graph.steps_from(events.entity):
        if step.up and not step.link.one_to_one:
            first, last, count = (
                Aggregate(summary, Field(date), (step.back,))
                for summary in (Function.MINIMUM, Function.MAXIMUM, Function.COUNT)
            )
            gaps = Arithmetic(Operation.SUBTRACT, count, Literal(1))
            usual = Arithmetic(Operation.DIVIDE, Elapsed(unit.name, first, last), gaps)
            options.append(
                (Term(Things(step.target), usual), (f"gap:hint={scene.hint(step.target)}",))
            )
    return options


@rule
def soon_after(scene: Scene, length: Quantity, start: Term) -> Options[Predicate]:
    """ "Within 30 days of joining", of a row whose parent has the date of joining."""
    unit = length.unit.name if length.unit else ""
    if unit not in TIME_UNITS or kind_of(start.value) is not Kind.DATE:
        return []
    # Years and months are counted whole, so the one that has begun is already too many.
    limit = Operator.LESS if unit in ("year", "month") else Operator.AT_MOST
    options: Options[Predicate] = []
    for step in scene.graph.steps_from(start.source.entity):
        date = step.target.default_date
        if not step.up and date and date.kind is Kind.DATE:
            since = seen_from((step.back,), start.value)
            tests = (
                Compare(Field(date), Operator.AT_LEAST, since),
                Compare(Elapsed(unit, since, Field(date)), limit, Literal(length.number)),
            )
            hint = f"soon:hint={scene.hint(step.target)}"
            options.append((Has(Things(step.target, tests)), (hint,)))
    return options


@rule
def in_first_period(scene: Scene, unit: Unit, start: Term) -> Options[Predicate]:
    return soon_after(scene, Quantity(1, unit), start)
