"""The formula language: for what is hard to say in English, or must be said exactly."""

from __future__ import annotations

from functools import cache
from importlib.resources import files
from itertools import groupby
from typing import TYPE_CHECKING

from nldb.language.meanings import Term
from nldb.logic.form import Operation, Set
from nldb.parsing.drafts import Combined, Expression, Total
from nldb.teaching.naming import MistakeError
from nldb.teaching.row_formulas import FUNCTIONS, RowReader, Syntax, constant_in, function_of
from nldb.teaching.summaries import with_number

if TYPE_CHECKING:  # Lark is slow to import, and most runs read no formula
    from lark import Lark, UnexpectedInput

LONGEST_FORMULA = 600
_DEEPEST_FORMULA = 24  # below what overflows SQLite's parser
_NESTED_STEPS = 3
_SOFT_KEYWORDS = ("between", "via")  # which a name may hold


@cache
def _parser() -> Lark:
    from lark import Lark

    return Lark((files("nldb.teaching") / "formula.lark").read_text("utf-8"), parser="lalr")


def read_formula(text: str, reader: RowReader) -> Set | Expression:
    from lark import UnexpectedInput

    if len(text) > LONGEST_FORMULA:
        raise MistakeError(f"the formula is too long: the limit is {LONGEST_FORMULA} characters.")
    try:
        text = _with_names_quoted(text, reader)
        tree: Syntax = _parser().parse(text)
    except UnexpectedInput as fault:
        raise MistakeError(_syntax_fault(text, fault)) from None
    if _depth(tree) > _DEEPEST_FORMULA:
        raise MistakeError(
            "the formula is too involved: nest at most 8 deep, with 22 steps in a row."
        )
    meaning: Set | Expression
    if tree.data != "where" and reader.is_summary(tree):
        meaning = _summary(tree, reader)
    else:
        rows, value = reader.rows_and_value(tree)
        meaning = rows if value is None else Term(rows, value)
    if any(id(via) not in reader.followed for via in tree.find_data("via")):
        raise MistakeError(
            "'via' says how a row reaches another table, as in: A where count(B via C) > 1."
        )
    return meaning


def _with_names_quoted(text: str, reader: RowReader) -> str:
    """A column or a phrase such as "days between visits" stays one name."""
    if not any(keyword in text.lower() for keyword in _SOFT_KEYWORDS):
        return text
    tokens = _parser().lex(text)
    runs = groupby(tokens, lambda token: token.type in ("WORD", "_BETWEEN", "_VIA"))
    for run in reversed([list(run) for are_words, run in runs if are_words]):
        name = " ".join(run)
        if any(token.type != "WORD" for token in run) and reader.knows(name):
            text = f'{text[: run[0].start_pos]}"{name}"{text[run[-1].end_pos :]}'
    return text


def _syntax_fault(text: str, fault: UnexpectedInput) -> str:
    if getattr(getattr(fault, "token", None), "type", "") == "$END":
        return "the formula ends too soon."
    place = fault.pos_in_stream or 0
    if text[place:].startswith("^") or text[place - 1 :].startswith("**"):
        return "a formula has no powers: multiply instead, as in (height * height)."
    return f"the formula goes wrong at '{text[place:][:25]}'."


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
        return with_number(_summary(left, reader), operation, number, number_first=False)
    if (number := constant_in(left)) is not None:
        return with_number(_summary(right, reader), operation, number, number_first=True)
    return Combined(operation, _summary(left, reader), _summary(right, reader))
