"""What happens again, always, no longer or for the first time."""

from __future__ import annotations

from dataclasses import replace

from nldb.domain.model import Kind
from nldb.language.dates import Range
from nldb.language.meanings import Comparator, Degree, Has, Quantity, Term, When
from nldb.language.wording import Wording
from nldb.logic.form import (
    Aggregate,
    Compare,
    During,
    Field,
    Function,
    Grain,
    Groups,
    Literal,
    Operator,
    Period,
    Set,
    Things,
)
from nldb.logic.sets import is_whole, restrict, rows_of
from nldb.logic.values import attribute_of, kind_of
from nldb.parsing.drafts import (
    Between,
    Both,
    Comparison,
    Draft,
    Every,
    Expression,
    Measured,
    Negated,
    Predicate,
    Total,
)
from nldb.parsing.grammar import Options, rule, tight, worded
from nldb.parsing.rules.analysis import totalled
from nldb.parsing.scene import Scene
from nldb.parsing.semantics.binding import say_of
from nldb.parsing.semantics.restriction import narrow
from nldb.words.units import CALENDAR_PERIODS, Unit

_AT_LEAST = Comparator(Degree(""), inclusive=True)


@tight
def duplicated(scene: Scene, term: Term) -> Options[Set]:
    """ "Duplicate emails"."""
    repeats = Compare(Aggregate(Function.COUNT), Operator.GREATER, Literal(1))
    is_column = type(term.value) is Field
    return [(Groups(term.source, (term.value,), (repeats,)), ())] if is_column else []


@rule
def in_every_period(scene: Scene, period: Term) -> Options[Predicate]:
    """ "Seen in every year": in as many different years as the data has."""
    if type(period.value) is not Period and kind_of(period.value) is not Kind.YEAR:
        return []
    periods = Total(Function.COUNT, period.source, period.value, distinct=True)
    return [(Measured(periods, Comparison(Comparator(None), periods)), ())]


@rule
def every_one_of(scene: Scene, number: Quantity, things: Set) -> Options[Predicate]:
    """ "All three regions", where there are three."""
    if isinstance(things, Things):
        size = things.entity.row_count if is_whole(things) else None
    else:
        column = attribute_of(things.keys[0]) if is_whole(things.members) else None
        size = column.distinct_count if column and not (things.having or things.best) else None
    return [(Every(things), ())] if size == number.number and not number.unit else []


@rule
def not_since_then(scene: Scene, things: Set) -> Options[Predicate]:
    """ "Ordered in 2023 but not since"."""
    if not isinstance(things, Things) or things.best:
        return []
    return [
        (Both(Has(things), Negated(Has(replace(things, where=later)))), ())
        for span in things.where
        if type(span) is During and span.end
        for later in [
            tuple(During(span.value, span.end, None) if c is span else c for c in things.where)
        ]
    ]


@rule
def not_since(scene: Scene, things: Set, when: When) -> Options[Predicate]:
    """ "Ordered before, but not since March"."""
    if not isinstance(when.time, Range):
        return []
    since = Comparison(Comparator(Degree("late"), inclusive=True), when)
    return [
        (Both(Has(things), Negated(Has(later))), features)
        for later, features in narrow(scene, things, since)[:2]
    ]


@rule
def in_same_period(scene: Scene, first: Term, unit: Unit, second: Term) -> Options[Predicate]:
    """ "Closed the same month that it was opened"."""
    dates = (first.value, second.value)
    kinds = {kind_of(date) for date in dates}
    fitting = {Kind.DATE, Kind.YEAR} if unit.name == "year" else {Kind.DATE}
    if unit.name not in CALENDAR_PERIODS or not kinds <= fitting or dates[0] == dates[1]:
        return []
    if first.source != second.source or not isinstance(first.source, Things):
        return []
    left, right = (Period(date, Grain(unit.name)) for date in dates)
    return [(Has(restrict(first.source, [Compare(left, Operator.EQUAL, right)])), ())]


@rule
def first_reached(scene: Scene, level: Expression, number: Quantity) -> Options[Draft]:
    """ "When did the price reach 100", where a row gives the level on its date."""
    if not isinstance(level, Term) or level.adds_up or kind_of(level.value) is not Kind.MEASURE:
        return []
    date = level.source.entity.default_date
    return [
        (Draft((Total(Function.MINIMUM, rows.things, Field(date)),)), features)
        for rows, features in say_of(scene, level, Comparison(_AT_LEAST, number))
        if date and isinstance(rows, Has)
    ]


@rule
def figure_passes(scene: Scene, draft: Draft, test: Predicate) -> Options[Draft]:
    """ "Sales by town, only those above 1,000"."""
    is_limit = isinstance(test, Between) or isinstance(getattr(test, "operand", None), Quantity)
    if draft.whole or not draft.keys or len(draft.outputs) != 1 or not is_limit:
        return []
    figure = draft.outputs[0]
    if isinstance(figure, Term) and kind_of(figure.value) is not Kind.MEASURE:
        figure = Total(Function.COUNT, figure.source)
    figure = totalled(figure)
    tested = (*draft.predicates, Measured(figure, test))
    return [(replace(draft, outputs=(figure,), predicates=tested), ())]


@worded
def only_keys_that(
    scene: Scene, wording: Wording, draft: Draft, key: Term, test: Predicate
) -> Options[Draft]:
    """ "Calls by town, only towns with more than 10"."""
    is_bare = not wording.following.isalnum()
    return figure_passes(scene, draft, test) if is_bare and key in draft.keys else []


@worded
def shared_with_another(scene: Scene, wording: Wording, term: Term) -> Options[Predicate]:
    """ "Clients with the same email": as some other client."""
    column = attribute_of(term.value)
    if wording.following.isalnum() or type(term.value) is not Field or not column or column.unique:
        return []
    if column.kind in (Kind.FLAG, Kind.CATEGORY) or not wording.has("having"):
        return []
    return [(Has(rows_of(groups)), features) for groups, features in duplicated(scene, term)]
