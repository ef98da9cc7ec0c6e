"""What the figures of a result are, as far as that bears on how they are shown."""

from __future__ import annotations

from nldb.english.literals import source_attribute
from nldb.language.measures import is_money
from nldb.logic.form import (
    Aggregate,
    AnyOf,
    Arithmetic,
    Compare,
    During,
    Field,
    Frame,
    Function,
    Groups,
    Not,
    OneOf,
    Operation,
    Query,
    Value,
    Window,
)
from nldb.logic.node import walk
from nldb.logic.row_sets import attributes_in

_ADDING = (Function.COUNT, Function.SUM)


def is_amount_of_money(value: Value | None) -> bool:
    match value:
        case Field(attribute):
            return is_money(attribute)
        case Aggregate(function, inner) if function is not Function.COUNT:
            return is_amount_of_money(inner)
        case Window(frame, inner) if frame not in (Frame.RANK, Frame.RANK_FROM_LOWEST):
            return is_amount_of_money(inner)
        case Arithmetic(Operation.ADD | Operation.SUBTRACT | Operation.MULTIPLY, left, right):
            return is_amount_of_money(left) or is_amount_of_money(right)
    return False


def is_derived(value: Value | None) -> bool:
    if isinstance(value, Arithmetic):
        return value.operation in (Operation.PERCENT, Operation.GROWTH, Operation.SUBTRACT)
    return isinstance(value, Window) and value.frame in (Frame.RUNNING, Frame.MOVING)


def is_part_of_a_whole(value: Value | None) -> bool:
    """Not so an average, a highest value or a running total."""
    return not isinstance(value, Window) and (
        not isinstance(value, Aggregate) or value.function in _ADDING
    )


def scale_of(value: Value | None) -> object:
    """Summaries of one scale can share an axis. None for any other value."""
    if not isinstance(value, Aggregate):
        return None
    if value.function is Function.COUNT:
        return "count"
    attribute = source_attribute(value)
    quantity = ("money", attribute and attribute.unit) if is_amount_of_money(value) else value.value
    return quantity, value.function is Function.SUM


def is_zero_if_absent(value: Value | None, form: Query, key: Value) -> bool:
    """Whether a period has no row because nothing happened, rather than by the question's wish."""
    groups, dates = form.source, attributes_in(key)
    if not isinstance(groups, Groups) or groups.having or groups.best or form.limit:
        return False
    if not isinstance(value, Aggregate) or value.function not in _ADDING:
        return False
    picks = (test for test in walk(groups.members) if type(test) in (AnyOf, Not, Compare, OneOf))
    is_picked = any(dates & attributes_in(test) for test in picks)
    return not is_picked and not any(attribute.is_level for attribute in attributes_in(value))


def is_of_the_last_year(value: Value | None) -> bool:
    """Whether a figure keeps to the year in which the data ends, which may not be over."""
    spans = (test for test in walk(value) if type(test) is During)
    return any(
        span.start and date.high and span.start.year >= date.high
        for span in spans
        for date in attributes_in(span.value)
    )
