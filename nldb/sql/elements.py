"""Light SQLAlchemy expressions. None has a type, so results come back as the driver gives them."""

from __future__ import annotations

import math
import re
from functools import cache
from typing import Any, TypeAlias

from sqlalchemy import ColumnClause, ColumnElement, Grouping, String, literal, literal_column
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql import operators
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.visitors import InternalTraversal

from nldb.domain.model import Stored
from nldb.sql.errors import UnsupportedForm

Expression: TypeAlias = ColumnElement[Any]

_SLOT = re.compile(r"\{(\d+)\}")
_OPENS_ARGUMENT = ("(", ", ", "WHEN ", "THEN ", "DISTINCT ", "BY ")
_CLOSES_ARGUMENT = (")", ",", " AS ", " THEN", " END", " ELSE")
_NEEDS_NO_BRACKETS = (None, operators.and_, operators.or_, operators.as_, operators.comma_op)
_TEXT = String()


class Reference(ColumnClause[Any]):
    """`source.column`, by name alone, so a subquery can be read before it has been built."""

    inherit_cache = True
    _traverse_internals = [  # noqa: RUF012
        *ColumnClause._traverse_internals,
        ("source", InternalTraversal.dp_string),
    ]

    def __init__(self, source: str, name: str) -> None:
        super().__init__(name)
        self.source = source


class Constant(ColumnElement[Any]):
    """Text written into the statement. Engines match GROUP BY only when it has no parameters."""

    inherit_cache = True
    _traverse_internals = [("text", InternalTraversal.dp_string)]  # noqa: RUF012

    def __init__(self, text: str) -> None:
        self.text = text


class Template(ColumnElement[Any]):
    """Fixed SQL with numbered slots for expressions."""

    inherit_cache = True
    _traverse_internals = [  # noqa: RUF012
        ("pattern", InternalTraversal.dp_string),
        ("arguments", InternalTraversal.dp_clauseelement_tuple),
    ]

    def __init__(self, pattern: str, *arguments: Expression) -> None:
        self.pattern = pattern
        self.arguments = arguments

    def self_group(self, against: Any = None) -> Expression:
        if against in _NEEDS_NO_BRACKETS or _is_closed(self.pattern):
            return self
        return Grouping(self)


def bound(value: Stored) -> Expression:
    """A value from the question, as a parameter."""
    if isinstance(value, int) and abs(value) >= 2**63:
        value = float(str(value))
    if isinstance(value, float) and not math.isfinite(value):
        raise UnsupportedForm("A number is too large.")
    return literal(value)


def constant(value: Stored) -> Expression:
    return Constant(value) if isinstance(value, str) else literal_column(repr(value))


def listed(pattern: str, separator: str, parts: list[Expression]) -> Expression:
    """A pattern whose one `{}` takes any number of expressions."""
    slots = separator.join(f"{{{index}}}" for index in range(len(parts)))
    return Template(pattern.replace("{}", slots), *parts)


@cache
def _is_closed(pattern: str) -> bool:
    """Whether a pattern binds tighter than any operator beside it."""
    outside = re.sub(r"'[^']*'", "", pattern)
    while (shorter := re.sub(r"\([^()]*\)", "", outside)) != outside:
        outside = shorter
    return re.fullmatch(r"\w*( OVER )?|CASE ((?!END).)* END", outside) is not None


@cache
def _pieces(pattern: str) -> tuple[list[tuple[str, int, bool]], str]:
    """Each slot with the text before it and whether an operator touches it; then the tail."""
    split = _SLOT.split(pattern)
    slots = [
        (
            before,
            int(index),
            not (before.endswith(_OPENS_ARGUMENT) and after.startswith(_CLOSES_ARGUMENT)),
        )
        for before, index, after in zip(split[::2], split[1::2], split[2::2], strict=False)
    ]
    return slots, split[-1]


@compiles(Reference)
def _write_reference(element: Reference, compiler: SQLCompiler, **options: Any) -> str:
    return f"{compiler.preparer.quote(element.source)}.{compiler.visit_column(element, **options)}"


@compiles(Constant)
def _write_constant(element: Constant, compiler: SQLCompiler, **options: Any) -> str:
    return compiler.render_literal_value(element.text, _TEXT)


@compiles(Template)
def _write_template(element: Template, compiler: SQLCompiler, **options: Any) -> str:
    options.pop("add_to_result_map", None)
    slots, tail = _pieces(element.pattern)
    written = []
    for before, index, is_operand in slots:
        argument = element.arguments[index]
        if is_operand:
            argument = argument.self_group(against=operators.neg)
        written += [compiler.post_process_text(before), compiler.process(argument, **options)]
    return "".join(written) + compiler.post_process_text(tail)
