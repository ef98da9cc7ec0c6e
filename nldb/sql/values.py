"""Values that are built from other values, and the uses that any value can be put to."""

from __future__ import annotations

import datetime as dt

from sqlalchemy import and_, true

from nldb.domain.model import Kind, Storage
from nldb.logic.columns import shown_values
from nldb.logic.form import (
    Arithmetic,
    Elapsed,
    Field,
    Frame,
    Groups,
    Literal,
    Operation,
    Period,
    Query,
    Scalar,
    Thing,
    Value,
    Window,
)
from nldb.logic.values import grades_of
from nldb.sql import dates
from nldb.sql.dialects import Flavour
from nldb.sql.elements import Expression, Reference, Template, bound, constant, listed
from nldb.sql.errors import UnsupportedForm
from nldb.sql.grades import rung
from nldb.sql.matching import lower_case
from nldb.sql.scope import Scope, has_window
from nldb.sql.storage import (
    UNIX_TIMES,
    Aspect,
    attribute_of,
    capitals_of,
    grouping,
    is_set,
    showing,
    sorting,
    storage_of,
)


def compose(scope: Scope, value: Value, aspect: Aspect) -> Expression:
    """Whatever is read the same way in every scope."""
    if aspect is Aspect.FOLDED:
        return lower_case(scope.flavour, scope.term(value), capitals_of(value))
    match value:
        case Literal(dt.date() as day):
            return bound(str(day))
        case Literal(str() | int() | float() as stored):
            return bound(stored)
        case Arithmetic():
            result = _arithmetic(scope, value)
            is_scaled = value.operation not in (Operation.ADD, Operation.SUBTRACT)
            return (
                Template("{0} + 0", result) if is_scaled and scope.flavour.has_two_zeros else result
            )
        case Elapsed():
            return dates.elapsed(scope, value)
        case Period() if aspect is Aspect.POSITION:
            return dates.cycle_position(scope, value)
        case Period():
            return dates.period_label(scope, value)
        case Window():
            return _window(scope, value)
        case Scalar(query, alike) if alike:
            return _among_peers(scope, query, alike)
        case Scalar(query):
            return scope.planner.scalar(query)
    raise UnsupportedForm(f"A {type(value).__name__} has no one value here.")


def shown(scope: Scope, value: Value) -> Expression:
    if storage_of(value) not in UNIX_TIMES:
        return scope.term(value, showing(value))
    return dates.iso_text(scope, value) if dates.has_time(value) else dates.day_text(scope, value)


def number(scope: Scope, value: Value) -> Expression:
    """A value to calculate with. A flag counts 1 when set."""
    storage = storage_of(value)
    if isinstance(value, Field) and value.attribute.kind is Kind.FLAG and storage is Storage.TEXT:
        yes = is_set(value.attribute, scope.term(value, Aspect.STORED))
        pattern = "CASE WHEN {0} THEN 1 WHEN {1} IS NOT NULL THEN 0 END"
        return Template(pattern, yes, scope.term(value))
    if storage is Storage.TEXT:
        return Template(scope.flavour.number, scope.term(value))
    if storage is not Storage.NUMBER:
        raise UnsupportedForm(f"Nothing can be calculated from a value held as {storage}.")
    return scope.term(value)


def operand(scope: Scope, value: Value) -> Expression:
    """A number to add up or multiply, which a 4-byte float would do to 7 digits only."""
    attribute, term = attribute_of(value), number(scope, value)
    is_single = attribute is not None and attribute.is_single
    return Template(scope.flavour.widened_single, term) if is_single else term


def identity(scope: Scope, value: Value) -> list[Expression]:
    """What tells one instance of a value from another."""
    if isinstance(value, Literal):
        return []
    if isinstance(value, Thing):
        key = scope.planner.key_of(value.entity)
        return [scope.term(Field(attribute, value.path), Aspect.STORED) for attribute in key]
    return [scope.term(value, grouping(value))]


def witness(scope: Scope, value: Value) -> Expression:
    """An expression that is NULL just where the value is missing."""
    if not isinstance(value, Thing):
        return scope.term(value, grouping(value))
    if not value.path:
        return true()
    link, up = value.path[-1]
    joined_by = (link.parent_columns if up else link.child_columns)[0]
    return scope.term(Field(joined_by, value.path), Aspect.STORED)


def sort_terms(scope: Scope, value: Value, by_letter: bool = False) -> list[Expression]:
    if isinstance(value, Literal):
        raise UnsupportedForm("A constant puts nothing in order.")
    parts = shown_values(value)
    if any(storage_of(part) is Storage.UNSETTLED_DATE for part in parts):
        raise UnsupportedForm("Dates whose day and month are unsettled cannot be put in order.")
    if not by_letter and (grades := grades_of(value)):
        return [rung(scope.flavour, scope.term(parts[0]), grades)]
    return [scope.term(part, sorting(part)) for part in parts]


def ordered(flavour: Flavour, terms: list[Expression], descending: bool) -> list[Expression]:
    """The items of an ORDER BY that puts missing values last."""
    patterns = flavour.descending if descending else flavour.ascending
    return [Template(pattern, term) for term in terms for pattern in patterns]


def over(
    call: Expression, partition: list[Expression], order: list[Expression], frame: str = ""
) -> Expression:
    slots = (f"{{{index}}}" for index in range(1, len(partition) + len(order) + 1))
    clauses = [
        f"{keyword} {', '.join(next(slots) for _ in terms)}"
        for keyword, terms in (("PARTITION BY", partition), ("ORDER BY", order))
        if terms
    ]
    return Template(f"{{0}} OVER ({' '.join(clauses)}{frame})", call, *partition, *order)


def _arithmetic(scope: Scope, value: Arithmetic) -> Expression:
    left, right = operand(scope, value.left), operand(scope, value.right)
    may_overflow = value.operation not in (Operation.BAND, Operation.DIVIDE, Operation.PERCENT)
    if scope.flavour.widening and may_overflow and not isinstance(value.left, Arithmetic):
        left = Template(f"{scope.flavour.widening} * {{0}}", left)
    real = scope.flavour.real
    if value.operation is Operation.BAND:
        width = value.right.value if isinstance(value.right, Literal) else None
        if not isinstance(width, int | float) or width <= 0:
            raise UnsupportedForm("A band needs a fixed width.")
        widths = Template(f"{real} * {{0}} / {{1}}", left, constant(width))
        return Template("{0} * {1}", Template(scope.flavour.floor, widths), constant(width))
    if value.operation is Operation.DIVIDE:
        return Template(f"{real} * {{0}} / nullif({{1}}, 0)", left, right)
    if value.operation in (Operation.PERCENT, Operation.GROWTH):
        part = left if value.operation is Operation.PERCENT else Template("{0} - {1}", left, right)
        return Template(f"100{real[1:]} * {{0}} / nullif({{1}}, 0)", part, right)
    return listed("{}", f" {value.operation} ", [left, right])


def _among_peers(scope: Scope, query: Query, alike: tuple[Value, ...]) -> Expression:
    """Every group's figure is worked out once and joined: a correlated subquery is quadratic."""
    if not scope.is_row or not isinstance(query.source, Groups):
        raise UnsupportedForm("Only a row has peers.")
    (figure,) = query.outputs
    figures = scope.planner.result(
        Query(Groups(query.source.members, alike), (*alike, figure)),
        lambda group: [
            *((key, term) for key in alike for term in identity(group, key)),
            (figure, group.term(figure)),
        ],
    )
    alias = scope.planner.steps.take("peers")
    *theirs, result = (Reference(alias, column.name) for column in figures.selected_columns)
    own = [term for key in alike for term in identity(scope, key)]
    on = and_(*(left == right for left, right in zip(theirs, own, strict=True)))
    scope.block.add(lambda: figures.cte(alias), on, outer=True)
    return result


def _window(scope: Scope, window: Window) -> Expression:
    if has_window((window.value, window.along, window.within)):
        raise UnsupportedForm("A running or previous value cannot be taken of another.")
    partition = [term for value in window.within for term in identity(scope, value)]
    if window.frame is Frame.TOTAL:
        return over(Template("sum({0})", number(scope, window.value)), partition, [])
    if window.frame in (Frame.RANK, Frame.RANK_FROM_LOWEST):
        order = ordered(scope.flavour, sort_terms(scope, window.value), window.frame is Frame.RANK)
        rank = over(Template("rank()"), partition, order)
        return only_if(witness(scope, window.value).is_not(None), rank)
    along = window.along
    if along is None or window.lag < 1:
        raise UnsupportedForm("A running or previous value needs something to go by.")
    is_calendar = isinstance(along, Period) and dates.is_calendar(along.grain)
    if window.frame is Frame.MOVING or (window.frame is Frame.PREVIOUS and is_calendar):
        return _across_periods(scope, window, along, partition)
    order = ordered(scope.flavour, sort_terms(scope, along), descending=False)
    if window.frame is Frame.RUNNING:
        return over(Template("sum({0})", operand(scope, window.value)), partition, order)
    call = Template(f"lag({{0}}, {window.lag:d})", scope.term(window.value))
    return only_if(witness(scope, along).is_not(None), over(call, partition, order))


def _across_periods(
    scope: Scope, window: Window, along: Value, partition: list[Expression]
) -> Expression:
    """By the calendar, and not by the members that happen to be there."""
    if isinstance(along, Period) and dates.is_calendar(along.grain):
        position = dates.label_number(scope.flavour, scope.term(along), along.grain)
        step = dates.period_step(along.grain)
    elif dates.is_year(along):
        position, step = scope.term(along), 1
    else:
        raise UnsupportedForm("A moving average goes by calendar periods.")
    if window.frame is Frame.MOVING:
        call = Template(scope.flavour.average, operand(scope, window.value))
        frame = f"{(window.lag - 1) * step} PRECEDING AND CURRENT ROW"
    else:
        call = Template("max({0})", scope.term(window.value))
        frame = " AND ".join([f"{window.lag * step} PRECEDING"] * 2)
    across = over(call, partition, [position], f" RANGE BETWEEN {frame}")
    return only_if(scope.term(along).is_not(None), across)


def only_if(condition: Expression, expression: Expression) -> Expression:
    return Template("CASE WHEN {0} THEN {1} END", condition, expression)
