"""Ranks and moving averages, which are taken over the rows of a plainer question."""

from __future__ import annotations

from dataclasses import replace

from nldb.domain.model import Attribute, Kind
from nldb.language.meanings import Degree, Has, Quantity, Term
from nldb.language.wording import Wording
from nldb.logic.form import (
    AllOf,
    Condition,
    Field,
    Frame,
    Grain,
    Groups,
    OneOf,
    Order,
    Period,
    Present,
    Query,
    Set,
    Thing,
    Things,
    Window,
)
from nldb.logic.node import node
from nldb.logic.sets import tests_of, with_tests
from nldb.logic.values import is_number, is_summary, kind_of
from nldb.parsing.drafts import Both, Draft, Either, Expression, Predicate, Sorting, Total
from nldb.parsing.grammar import Options, rule, worded
from nldb.parsing.resolve.assembly import assemble
from nldb.parsing.rules.modifiers import column_of
from nldb.parsing.rules.sentences import add_part, as_term
from nldb.parsing.scene import Scene
from nldb.parsing.semantics.implicit import dates_of
from nldb.words.units import CALENDAR_PERIODS

LONGEST_WINDOW = 1_000  # periods


@node
class Moving:
    count: int
    grain: Grain


@rule
def moving_over(scene: Scene, length: Quantity) -> Options[Moving]:
    """ "Seven-day moving average"."""
    count, unit = length.number, length.unit
    if not isinstance(count, int) or not 1 < count <= LONGEST_WINDOW:
        return []
    is_calendar = unit is not None and unit.name in CALENDAR_PERIODS and unit.name in tuple(Grain)
    return [(Moving(count, Grain(unit.name)), ())] if unit and is_calendar else []


@rule
def moving_average(scene: Scene, moving: Moving, draft: Draft) -> Options[Draft]:
    figure = draft.outputs[0] if len(draft.outputs) == 1 else None
    if draft.whole or draft.cut or not isinstance(figure, Term | Total) or not figure.source:
        return []
    series: Options[Draft] = [(draft, ())]
    if not draft.keys:
        series = [
            (replace(draft, keys=(replace(date, value=Period(date.value, moving.grain)),)), guess)
            for date, guess in dates_of(scene, figure.source.entity)[:2]
            if kind_of(date.value) is Kind.DATE
        ]
    options: Options[Draft] = []
    for dated, guess in series:
        for query, features in assemble(scene, dated):
            match query:
                case Query(Groups(_, (Period(_, moving.grain) as along,), (), None), (_, value)):
                    average = Window(Frame.MOVING, value, along, lag=moving.count)
                    whole = replace(query, outputs=(along, value, average))
                    options.append((replace(draft, whole=whole), guess + features))
    return scene.best(options, 2)


@worded
def moving_average_of_parts(
    scene: Scene, wording: Wording, moving: Moving, first: Draft, second: Draft
) -> Options[Draft]:
    return [
        (whole, before + after)
        for both, before in add_part(scene, wording, first, second)
        for whole, after in moving_average(scene, moving, both)
    ]


@rule
def moving_average_after(scene: Scene, draft: Draft, moving: Moving) -> Options[Draft]:
    return moving_average(scene, moving, draft)


@rule
def rank_each(scene: Scene, things: Set, amount: Expression) -> Options[Draft]:
    """ "The rank of each product by sales"."""
    return _ranked(scene, as_term(things), amount, ()) if not things.best else []


@rule
def rank_each_after(scene: Scene, amount: Expression, things: Set) -> Options[Draft]:
    return rank_each(scene, things, amount)


@rule
def rank_of(scene: Scene, named: Predicate, amount: Expression) -> Options[Draft]:
    """ "Where does Peru rank by sales": among all countries."""
    column, names = column_of(named), _names(named)
    return _ranked(scene, _bearers(column), amount, names) if column and names else []


@rule
def rank_of_before(scene: Scene, named: Predicate, amount: Expression) -> Options[Draft]:
    return rank_of(scene, named, amount) if isinstance(named, Has) else []


@rule
def sort_named(scene: Scene, named: Predicate, amount: Expression) -> Options[Draft]:
    """ "Rank Peru, Chile and Bolivia by sales"."""
    column, names = column_of(named), _names(named)
    if column is None or len(names) < 2:
        return []
    options = tuple(option for name in names for option in name.options)
    shown = replace(
        _bearers(column), source=Things(column.entity, (OneOf(Field(column), options),))
    )
    return [(Draft((shown, amount), order=(Sorting(amount, Degree("")),)), ())]


def _names(named: Predicate) -> tuple[OneOf, ...]:
    match named:
        case Has(Things(where=(OneOf() as name,))):
            return (name,)
        case Both() | Either():
            sides = _names(named.first), _names(named.second)
            return sides[0] + sides[1] if all(sides) else ()
    return ()


def _bearers(column: Attribute) -> Term:
    """What a column's values are the names of."""
    entity = column.entity
    return Term(Things(entity), Thing(entity) if column in entity.labels else Field(column))


def _ranked(
    scene: Scene, each: Expression, amount: Expression, names: tuple[OneOf, ...]
) -> Options[Draft]:
    if not isinstance(each, Term):
        return []
    if isinstance(each.source, Groups) and not each.source.having:
        each = Term(each.source.members, each.value)
    draft, options = Draft((amount,), (each,)), list[tuple[Draft, tuple[str, ...]]]()
    for query, features in assemble(scene, draft):
        source, figure = query.source, query.outputs[-1]
        is_own = isinstance(source, Things) and query.outputs[0] == Thing(source.entity)
        if len(query.outputs) != 2 or not is_number(figure) or not (is_summary(figure) or is_own):
            continue
        rank = Window(Frame.RANK, figure)
        if names:
            key = query.outputs[0]
            assert isinstance(key, Field | Thing) and isinstance(names[0].value, Field)
            column = Field(names[0].value.attribute, key.path)
            named = OneOf(column, tuple(option for name in names for option in name.options))
            # A condition that reads a window is tested after it, so the rank is among all.
            late: Condition = AllOf((Present(rank), named))
            source = with_tests(source, (*tests_of(source), late))
        whole = Query(source, (*query.outputs, rank), () if names else (Order(figure, True),))
        options.append((replace(draft, whole=whole), features))
    return scene.best(options, 2)
