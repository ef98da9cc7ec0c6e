"""Light SQLAlchemy expressions. None has a type, so results come back as the driver gives them."""

from __future__ import annotations

import math
import re
from functools import cache
from typing import Any, TypeAlias

from sqlalchemy import (
    ColumnClause,
    ColumnElement,
    Dialect,
    Grouping,
    Join,
    String,
    literal,
    literal_column,
)
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql import operators
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.visitors import InternalTraversal
from sqlalchemy.types import UserDefinedType

from nldb.domain.model import Stored
from nldb.sql.dialects import identifier
from nldb.sql.errors import UnsupportedForm

Expression: TypeAlias = ColumnElement[Any]

_SLOT = re.compile(r"\{(\d+)\}")
_OPENS_ARGUMENT = re.compile(r"(\(|, |WHEN |THEN |DISTINCT |BY )$|^$")
_CLOSES_ARGUMENT = re.compile(r"[),]|$| (AS|THEN|END|ELSE|DESC|NULLS|ORDER|RANGE)\b")
_NEEDS_NO_BRACKETS = (None, operators.and_, operators.or_, operators.as_, operators.comma_op)


class _UntypedText(UserDefinedType[str]):
    """Text that PostgreSQL may take for an enumeration or a UUID, as it does a quoted literal."""

    cache_ok = True

    def literal_processor(self, dialect: Dialect) -> Any:
        return String().literal_processor(dialect)  # type: ignore[no-untyped-call]


_TEXT = _UntypedText()


class Reference(ColumnClause[Any]):
    """`source.column`, by name alone, so a subquery can be read before it has been built."""

    inherit_cache = True
    _traverse_internals = [  # noqa: RUF012
        *ColumnClause._traverse_internals,
        ("source", InternalTraversal.dp_string),
    ]

    def __init__(self, source: str, name: str) -> None:
        super().__init__(identifier(name))
        self.source = identifier(source)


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


class Joined(Join):
    """A join whose condition is made of `Reference`s."""

    inherit_cache = True


def bound(value: Stored) -> Expression:
    """A value from the question, as a parameter."""
    if isinstance(value, int) and abs(value) >= 2**63:
        value = float(str(value))
    if isinstance(value, float) and not math.isfinite(value):
        raise UnsupportedForm("A number is too large.")
    return literal(value, _TEXT if isinstance(value, str) else None)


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
        (before, int(index), not (_OPENS_ARGUMENT.search(before) and _CLOSES_ARGUMENT.match(after)))
        for before, index, after in zip(split[::2], split[1::2], split[2::2], strict=False)
    ]
    return slots, split[-1]


@compiles(Reference)
def _write_reference(element: Reference, compiler: SQLCompiler, **options: Any) -> str:
    return f"{compiler.preparer.quote(element.source)}.{compiler.visit_column(element, **options)}"


@compiles(Joined)
def _write_join(element: Joined, compiler: Any, **options: Any) -> str:
    # SQLAlchemy cannot see which tables the condition ties, and would warn of a cross product.
    return str(compiler.visit_join(element, **{**options, "from_linter": None}))


@compiles(Constant)
def _write_constant(element: Constant, compiler: SQLCompiler, **options: Any) -> str:
    return compiler.render_literal_value(element.text, _TEXT)


@compiles(Template)
def _write_template(element: Template, compiler: Any, **options: Any) -> str:
    options.pop("add_to_result_map", None)
    slots, tail = _pieces(element.pattern)
    written = []
    for before, index, is_operand in slots:
        argument = element.arguments[index]
        if is_operand:
            argument = argument.self_group(against=operators.neg)
        written += [compiler.post_process_text(before), compiler.process(argument, **options)]
    return "".join([*written, compiler.post_process_text(tail)])
