"""The formula language: for what is hard to say in English, or must be said exactly."""

from __future__ import annotations

from dataclasses import replace
from functools import cache
from importlib.resources import files

from lark import Lark, UnexpectedInput

from nldb.language.meanings import Combined, Expression, Term, Total
from nldb.logic.form import Arithmetic, Function, Literal, Operation, Set
from nldb.teaching.naming import MistakeError
from nldb.teaching.row_formulas import FUNCTIONS, RowReader, Syntax, constant_in, function_of

LONGEST_FORMULA = 600
_DEEPEST_FORMULA = 24  # below what overflows SQLite's parser
_NESTED_STEPS = 3


@cache
def _parser() -> Lark:
    return Lark((files("nldb.teaching") / "formula.lark").read_text("utf-8"), parser="lalr")


def read_formula(text: str, reader: RowReader) -> Set | Expression:
    if len(text) > LONGEST_FORMULA:
        raise MistakeError(f"the formula is too long: the limit is {LONGEST_FORMULA} characters.")
    try:
        tree: Syntax = _parser().parse(text)
    except UnexpectedInput as fault:
        ended = getattr(getattr(fault, "token", None), "type", "") == "$END"
        place = "ends too soon" if ended else f"goes wrong at '{text[fault.pos_in_stream :][:25]}'"
        raise MistakeError(f"the formula {place}.") from None
    if _depth(tree) > _DEEPEST_FORMULA:
        raise MistakeError(
            "the formula is too involved: nest at most 8 deep, with 22 steps in a row."
        )
    if tree.data != "where" and reader.is_summary(tree):
        return _summary(tree, reader)
    rows, value = reader.rows_and_value(tree)
    return rows if value is None else Term(rows, value)


def _depth(tree: Syntax) -> int:
    """How deep the SQL would nest. A run like `a + b + c` adds little, and one of "or" nothing."""
    depths: dict[int, int] = {}
    for part in tree.iter_subtrees():  # children first
        first, *rest = (depths.get(id(child), 0) for child in part.children)
        if part.data in ("arithmetic", "call", "negation"):
            depths[id(part)] = max(first + 1, max(rest, default=0) + _NESTED_STEPS)
        else:
            depths[id(part)] = max([first, *rest])
    return depths[id(tree)]


def _summary(tree: Syntax, reader: RowReader) -> Expression:
    if tree.data == "name" and isinstance(known := reader.named(tree), Total | Combined):
        return known
    if tree.data == "call" and function_of(tree) in FUNCTIONS:
        return reader.total(tree)
    if tree.data == "call" and function_of(tree) == "percent":
        part, whole = (_summary(argument, reader) for argument in tree.children[2:])
        return Combined(Operation.PERCENT, part, whole)
    if tree.data != "arithmetic":
        raise MistakeError("a summary such as sum(...) combines only with summaries and numbers.")
    left, sign, right = tree.children
    operation = Operation(str(sign))
    if (number := constant_in(right)) is not None:
        return _scaled(_summary(left, reader), operation, number)
    if (number := constant_in(left)) is not None and operation is Operation.MULTIPLY:
        return _scaled(_summary(right, reader), operation, number)
    return Combined(operation, _summary(left, reader), _summary(right, reader))


def _scaled(summary: Expression, operation: Operation, number: int | float) -> Expression:
    """A figure holds only summaries, so a factor goes inside them, where it means the same."""
    if operation not in (Operation.MULTIPLY, Operation.DIVIDE) or number <= 0:
        raise MistakeError("a summary can only be multiplied or divided by a number above zero.")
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
            return replace(summary, value=Arithmetic(operation, value, Literal(number)))
    raise MistakeError("a count of values cannot be scaled. For a share, use percent(part, whole).")
