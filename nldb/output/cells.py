"""One value of a result, as JSON holds it and as a person reads it."""

from __future__ import annotations

import datetime as dt
import math
import re
from dataclasses import dataclass
from decimal import Decimal
from typing import TYPE_CHECKING, Any, TypeGuard

from nldb.domain.model import Kind
from nldb.english.literals import source_attribute
from nldb.logic.columns import output_columns
from nldb.logic.form import Aggregate, Field, Function, Period, Value
from nldb.output.figure_kinds import is_amount_of_money

if TYPE_CHECKING:
    from nldb.answer import Answer

Row = tuple[Any, ...]

# What a terminal acts on or cannot encode, the marks that reverse the text after them, and the
# two characters that XML, and so a chart, cannot hold.
_CONTROLS = "\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff"
_CONTROL = re.compile(f"[{_CONTROLS}]")
_BREAK = re.compile(r"\r\n|[\t\n]")
_COMPUTED_DECIMALS = 2
_STORED_DECIMALS = 6
_MONEY_DECIMALS = (2, 3, 4)


def printable(text: str) -> str:
    """Spell out control characters, except line feeds and tabs."""
    return _CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def one_line(text: str) -> str:
    return printable(_BREAK.sub(" ", text))


def is_number(cell: object) -> TypeGuard[float]:
    return isinstance(cell, int | float) and not isinstance(cell, bool) and math.isfinite(cell)


def json_cell(cell: object) -> Any:
    """Dates become ISO 8601 text, bytes hexadecimal text, and an infinity or NaN its name.

    A decimal that no float holds becomes text too, so that no reader of JSON rounds it.
    """
    match cell:
        case None | str() | int():
            return cell
        case float() if math.isfinite(cell):
            return cell
        case Decimal():
            return f"{cell:f}"
        case dt.date() | dt.time():
            return cell.isoformat()
        case bytes():
            return cell.hex()
        case list() | tuple():
            return [json_cell(item) for item in cell]
        case dict():
            return {str(key): json_cell(item) for key, item in cell.items()}
    return str(cell)


@dataclass(frozen=True)
class Column:
    """How a result column is shown."""

    name: str
    value: Value | None  # None when the answer is about the schema and has no logical form
    is_numeric: bool
    is_quantity: bool  # a number that is not a key, a code or a year
    decimals: int

    @property
    def is_date(self) -> bool:
        attribute = source_attribute(self.value)
        return isinstance(self.value, Period) or bool(attribute and attribute.is_temporal)

    def show(self, cell: object) -> str:
        """The cell as one line of printable text."""
        if cell is None:
            return ""
        if isinstance(cell, bytes):
            return f"<{len(cell):,} bytes>"
        if isinstance(cell, Decimal):
            places = f".{self.decimals}" if self.decimals else ""
            return f"{cell:,{places}f}" if self.is_quantity else f"{cell:f}"
        if not (self.is_quantity and is_number(cell)):
            return one_line(str(cell))
        if isinstance(cell, int):
            return f"{cell:,}." + "0" * self.decimals if self.decimals else f"{cell:,}"
        decimals = self.decimals or (0 if cell.is_integer() else _COMPUTED_DECIMALS)
        return f"{cell:.2g}" if cell and not round(cell, decimals) else f"{cell:z,.{decimals}f}"


def columns_of(answer: Answer) -> list[Column]:
    values: list[Value | None] = [None] * len(answer.columns)
    if answer.readings and answer.columns:
        values = list(output_columns(answer.readings[0].form))
    return [
        _column(name, value, [row[index] for row in answer.rows if row[index] is not None])
        for index, (name, value) in enumerate(zip(answer.columns, values, strict=True))
    ]


def _column(name: str, value: Value | None, cells: list[object]) -> Column:
    numbers = [cell for cell in cells if is_number(cell) or isinstance(cell, Decimal)]
    numeric_count = sum(isinstance(cell, float | Decimal) or is_number(cell) for cell in cells)
    is_numeric = 2 * numeric_count > len(cells)
    fractions, stored = [n for n in numbers if n != int(n)], isinstance(value, Field)
    decimals = _decimals(fractions, stored=stored)
    if is_amount_of_money(value) and not all(isinstance(number, int) for number in numbers):
        decimals = decimals if decimals in _MONEY_DECIMALS else _COMPUTED_DECIMALS
    return Column(name, value, is_numeric, is_numeric and _is_quantity(value), decimals)


def _is_quantity(value: Value | None) -> bool:
    if attribute := source_attribute(value):
        is_mean = isinstance(value, Aggregate) and value.function is Function.AVERAGE
        return attribute.kind is Kind.MEASURE or is_mean
    return not isinstance(value, Period)


def _decimals(fractions: list[float | Decimal], *, stored: bool) -> int:
    """Stored numbers keep their places. Computed ones get two, or more if all are small."""
    if not fractions:
        return 0
    if stored:
        places = range(_STORED_DECIMALS)
        exact = (n for n in places if all(_ends_at(fraction, n) for fraction in fractions))
        return next(exact, _STORED_DECIMALS)
    leading_zeros = -math.floor(math.log10(max(abs(float(f)) for f in fractions)))
    return min(max(_COMPUTED_DECIMALS, leading_zeros + 1), _STORED_DECIMALS)


def _ends_at(number: float | Decimal, places: int) -> bool:
    """A float may be off in its last digits, as 0.1 + 0.2 is."""
    if isinstance(number, Decimal):
        return len(f"{number:f}".rstrip("0").partition(".")[2]) <= places
    return math.isclose(round(number, places), number, rel_tol=1e-14)
