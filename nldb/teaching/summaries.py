"""Arithmetic between a summary and a number.

A figure holds only summaries, so the number goes inside them, where it means the same.
"""

from __future__ import annotations

from dataclasses import replace

from nldb.logic.form import Arithmetic, Function, Literal, Operation
from nldb.logic.values import is_number
from nldb.parsing.drafts import Combined, Expression, Total
from nldb.teaching.naming import MistakeError

_TURNED = {Function.MINIMUM: Function.MAXIMUM, Function.MAXIMUM: Function.MINIMUM}
_TURNED |= {Function.AVERAGE: Function.AVERAGE, Function.MEDIAN: Function.MEDIAN}


def with_number(
    summary: Expression, operation: Operation, number: int | float, *, number_first: bool
) -> Expression:
    if operation is Operation.DIVIDE and number_first:
        raise MistakeError("a number cannot be divided by a summary.")
    if number == 0:
        raise MistakeError("a summary combines only with a number other than zero.")
    if operation in (Operation.MULTIPLY, Operation.DIVIDE):
        return _scaled(summary, operation, number)
    return _shifted(summary, operation, number, number_first)


def _scaled(summary: Expression, operation: Operation, number: int | float) -> Expression:
    match summary:
        case Combined(Operation.DIVIDE) if (operation, number) == (Operation.MULTIPLY, 100):
            return replace(summary, operation=Operation.PERCENT)
        case Combined(Operation.ADD | Operation.SUBTRACT):
            left, right = (_scaled(it, operation, number) for it in (summary.left, summary.right))
            return Combined(summary.operation, left, right)
        case Combined(Operation.MULTIPLY | Operation.DIVIDE | Operation.PERCENT):
            return replace(summary, left=_scaled(summary.left, operation, number))
        case Total(Function.COUNT, source, None):
            factor = number if operation is Operation.MULTIPLY else 1 / number
            return Total(Function.SUM, source, Literal(factor))
        case Total(function, value=value) if value and function is not Function.COUNT:
            if number < 0 and function is not Function.SUM:
                if function not in _TURNED:
                    raise MistakeError(f"a {function} cannot be scaled by a negative number.")
                function = _TURNED[function]  # minus the highest is the lowest of the negatives
            scaled = Arithmetic(operation, value, Literal(number))
            return replace(summary, function=function, value=scaled)
    raise MistakeError("a count of values cannot be scaled. For a share, use percent(part, whole).")


def _shifted(
    summary: Expression, operation: Operation, number: int | float, number_first: bool
) -> Expression:
    is_turned = number_first and operation is Operation.SUBTRACT
    match summary:
        case Combined(Operation.DIVIDE | Operation.PERCENT as ratio, part, whole):
            # k - a / b is (k * b - a) / b.
            wholes = number / 100 if ratio is Operation.PERCENT else number
            added = whole if wholes == 1 else _scaled(whole, Operation.MULTIPLY, wholes)
            left, right = (added, part) if number_first else (part, added)
            return Combined(ratio, Combined(operation, left, right), whole)
        case Combined(Operation.ADD | Operation.SUBTRACT as sign, left, right):
            if is_turned:
                sign = Operation.SUBTRACT if sign is Operation.ADD else Operation.ADD
            return Combined(sign, _shifted(left, operation, number, number_first), right)
        case Total(function, value=value) if value and function in _TURNED:
            if not is_number(value):
                raise MistakeError(f"the {function} is not a number.")
            sides = (Literal(number), value) if number_first else (value, Literal(number))
            function = _TURNED[function] if is_turned else function
            return replace(summary, function=function, value=Arithmetic(operation, *sides))
    raise MistakeError(
        "a sum or a count can only be multiplied or divided by a number. "
        "Adding and subtracting one works with a ratio, avg, min, max or median."
    )
