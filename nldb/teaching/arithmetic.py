"""Arithmetic over the columns of one row, as a pattern for SQL that holds none of its text."""

from __future__ import annotations

import ast
from collections.abc import Callable
from math import isfinite

from nldb.domain.model import Attribute
from nldb.teaching.formulas import LONGEST_FORMULA
from nldb.teaching.yamlfile import Node

_SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*"}
_ONLY = "a computed column takes the table's own columns, numbers, + - * / and brackets."


def arithmetic(node: Node, column: Callable[[Node], Attribute]) -> tuple[str, list[Attribute]]:
    """A pattern with numbered slots, and the columns that fill them."""
    text, operands = node.text().removeprefix("=").strip(), list[Attribute]()

    def written(part: ast.expr) -> str:
        match part:
            case ast.Name(name) | ast.Constant(str(name)):
                operands.append(column(node.holding(name)))
                return f"{{{len(operands) - 1}}}"
            case ast.Constant(int(number) | float(number)) if isfinite(number):
                return repr(number * 1)
            case ast.UnaryOp(ast.USub(), inner):
                return f"(0 - {written(inner)})"
            case ast.BinOp(left, ast.Div(), right):
                return f"(1e0 * {written(left)} / nullif({written(right)}, 0))"
            case ast.BinOp(left, sign, right) if type(sign) in _SIGNS:
                return f"({written(left)} {_SIGNS[type(sign)]} {written(right)})"
        raise node.mistake(_ONLY)

    try:
        pattern = written(ast.parse(text[: LONGEST_FORMULA + 1], mode="eval").body)
    except (SyntaxError, ValueError, OverflowError, RecursionError):
        raise node.mistake(_ONLY) from None
    if not operands or len(text) > LONGEST_FORMULA:
        raise node.mistake(_ONLY)
    return pattern, operands
