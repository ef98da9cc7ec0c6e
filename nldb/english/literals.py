"""Numbers, text and dates as they are written: exact in a question, rounded in an answer."""

from __future__ import annotations

import datetime as dt
import json
import re
from decimal import Decimal

from nldb.domain.model import Attribute, Kind, Stored
from nldb.logic.form import (
    Aggregate,
    Arithmetic,
    Elapsed,
    Field,
    Frame,
    Function,
    Operation,
    Scalar,
    Value,
    Window,
)
from nldb.words.morphology import plural

MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_DAY = dt.timedelta(days=1)
_LONGEST_SHOWN = 80
_SYMBOLS = {"dollar": "${}", "euro": "€{}", "percent": "{}%"}
_WORD = re.compile(r"[^\W_][\w.@/'&+-]*")
_NAME_PARTICLES = frozenset({"da", "de", "del", "der", "do", "dos", "la", "van", "von"})
_OWN_WORDS = frozenset({"and", "or", "not", "missing", "known", "set", "true", "false", "the"})


def quoted(text: str) -> str:
    """Put text in quotes, with anything that a terminal would act on spelt out."""
    return json.dumps(text, ensure_ascii=not text.isprintable())


def literal(value: Stored | dt.date, of: Value | None = None) -> str:
    """Write a value exactly. Text goes bare only where it cannot be taken for wording."""
    if isinstance(value, str):
        return value if _stands_out(value) else quoted(value)
    if isinstance(value, dt.date):
        return str(value)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if of is None or not _is_quantity(of):
        return str(value)
    return _with_unit(f"{value:,}", of)


def shown(cell: object, of: Value) -> str:
    """Write one cell of a result for a person to read."""
    if cell is None or cell == "":
        return "not recorded"
    if isinstance(of, Field) and of.attribute.kind is Kind.FLAG:
        return "yes" if cell is True or cell in of.attribute.true_values else "no"
    if isinstance(cell, bytes):
        return f"{len(cell):,} bytes of data"
    if isinstance(cell, int | float | Decimal) and _is_quantity(of):
        return _with_unit(_rounded(cell), of)
    text = " ".join(str(cell).split())
    if (attribute := source_attribute(of)) and attribute.kind is Kind.DATE:
        text = text.removesuffix(" 00:00:00")
    if len(text) > _LONGEST_SHOWN:
        text = f"{text[:_LONGEST_SHOWN].rstrip()}…"
    return text if text.isprintable() else quoted(text)


def date_range(start: dt.date | None, end: dt.date | None) -> str:
    """A half-open range by its first and last days."""
    if isinstance(start, dt.datetime) or isinstance(end, dt.datetime):
        ends = {"at or after": start, "before": end}
        return " but ".join(f"{words} {moment}" for words, moment in ends.items() if moment)
    if end is None:
        return f"on or after {start}" if start else "at any time"
    if start is None:
        return f"before {end}"
    return f"on {start}" if end - start == _DAY else f"from {start} to {end - _DAY}"


def calendar_range(start: dt.date | None, end: dt.date | None) -> str:
    """A half-open range by the names of its years, quarter or month, where it has them."""
    ends = [day for day in (start, end) if day]
    if not ends or any(day.day != 1 or isinstance(day, dt.datetime) for day in ends):
        return date_range(start, end)
    whole_years = all(day.month == 1 for day in ends)

    def name(day: dt.date) -> str:
        return str(day.year) if whole_years else f"{MONTHS[day.month - 1]} {day.year}"

    if start is None or end is None:
        return f"in or after {name(start)}" if start else f"before {name(ends[0])}"
    first, last = name(start), name(end - _DAY)
    if (end.year - start.year) * 12 + end.month - start.month == 3 and start.month % 3 == 1:
        return f"in Q{start.month // 3 + 1} {start.year}"
    return f"in {first}" if first == last else f"from {first} to {last}"


def exact_range(start: dt.date | None, end: dt.date | None) -> str:
    """A range with both its ends, after its name if it is one whole year, quarter or month."""
    name = calendar_range(start, end)
    if start is None or end is None or not name.startswith("in "):
        return date_range(start, end)
    first, last = (f"{MONTHS[day.month - 1][:3]} {day.day}" for day in (start, end - _DAY))
    return f"{name} ({first} to {last})"


def source_attribute(value: Value | None) -> Attribute | None:
    """The attribute whose kind and unit a value keeps."""
    match value:
        case Field():
            return value.attribute
        case Aggregate() if value.function is not Function.COUNT:
            return source_attribute(value.value)
        case Window(frame=Frame.PREVIOUS):
            return source_attribute(value.value)
        case Scalar():
            return source_attribute(value.query.outputs[0])
    return None


def _stands_out(text: str) -> bool:
    words = text.split(" ")
    if not all(_WORD.fullmatch(word) for word in words) or text[0].isdigit():
        return False
    if words[1:]:
        return all(not word.islower() or word in _NAME_PARTICLES for word in words)
    return text not in _OWN_WORDS


def _is_quantity(value: Value) -> bool:
    if attribute := source_attribute(value):
        return attribute.kind is Kind.MEASURE or (
            isinstance(value, Aggregate) and value.function is Function.AVERAGE
        )
    return isinstance(value, Aggregate | Arithmetic | Elapsed | Window | Scalar)


def _rounded(number: float | Decimal) -> str:
    if isinstance(number, int):
        return f"{number:,}"
    if 0 < abs(float(number)) < 0.1:
        return f"{Decimal(f'{number:.2g}'):f}"
    is_whole = isinstance(number, float) and number.is_integer()
    return f"{number:,.0f}" if is_whole else f"{number:,.2f}"


def _with_unit(number: str, of: Value) -> str:
    if isinstance(of, Arithmetic) and of.operation in (Operation.PERCENT, Operation.GROWTH):
        return f"{number}%"
    attribute = source_attribute(of)
    if attribute is None or not (unit := attribute.unit):
        return number
    if unit in _SYMBOLS:
        sign = "-" if number.startswith("-") else ""
        return sign + _SYMBOLS[unit].format(number.removeprefix(sign))
    if unit in attribute.words or plural(unit) in attribute.words:
        return number
    return f"{number} {unit if number == '1' else plural(unit)}"
