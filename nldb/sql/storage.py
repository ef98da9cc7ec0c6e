"""Reading a column for what it holds."""

from __future__ import annotations

from enum import Enum, auto

from sqlalchemy import false

from nldb.domain.model import Attribute, Kind, Storage
from nldb.logic.form import (
    Aggregate,
    Field,
    Frame,
    Function,
    Grain,
    Literal,
    Period,
    Scalar,
    Value,
    Window,
)
from nldb.sql.dialects import Flavour
from nldb.sql.elements import Expression, Template, constant
from nldb.sql.text_dates import TEXT_DATES, read_text_date

UNIX_TIMES = (Storage.UNIX_SECONDS, Storage.UNIX_MILLISECONDS)
DATES = (Storage.ISO_DATE, Storage.NATIVE_DATE, Storage.UNSETTLED_DATE, *UNIX_TIMES)
CYCLES = (Grain.WEEKDAY, Grain.MONTH_OF_YEAR)
_PARSED = (Storage.NUMBER_TEXT, Storage.BOOLEAN, *TEXT_DATES)


class Aspect(Enum):
    """The ways to read one value."""

    STORED = auto()  # the bare column
    SHOWN = auto()  # as stored, but tidied where it stands for a group
    TIDY = auto()  # without stray spaces, and NULL for a blank
    FOLDED = auto()  # tidy and in lower case
    MEANING = auto()  # fit to compare and compute with, as `storage_of` says
    POSITION = auto()  # of a weekday or month in its cycle


def origin_of(value: Value) -> Value:
    """The value that this one picks an instance of: the latest date is a date."""
    match value:
        case Aggregate(Function.MINIMUM | Function.MAXIMUM, inner) if inner is not None:
            return origin_of(inner)
        case Window(Frame.PREVIOUS, inner):
            return origin_of(inner)
        case Scalar(query) if query.outputs:
            return origin_of(query.outputs[0])
    return value


def attribute_of(value: Value) -> Attribute | None:
    origin = origin_of(value)
    return origin.attribute if isinstance(origin, Field) else None


def storage_of(value: Value) -> Storage:
    """How the meaning of a value is written."""
    match origin_of(value):
        case Field(attribute):
            if attribute.storage in TEXT_DATES:
                return Storage.ISO_DATE
            return Storage.NUMBER if attribute.storage in _PARSED else attribute.storage
        case Literal(str()):
            return Storage.TEXT
        case Literal(int() | float()):
            return Storage.NUMBER
        case Literal():
            return Storage.ISO_DATE
        case Period(_, grain) if grain is not Grain.HOUR:
            return Storage.TEXT
    return Storage.NUMBER


def has_variants(value: Value) -> bool:
    attribute = attribute_of(value)
    return attribute is not None and attribute.has_variants and attribute.storage is Storage.TEXT


def capitals_of(value: Value) -> str:
    attribute = attribute_of(value)
    return attribute.capitals if attribute else ""


def showing(value: Value) -> Aspect:
    if not isinstance(value, Field):
        return Aspect.MEANING
    attribute = value.attribute
    is_quantity = attribute.is_numeric and attribute.kind is Kind.MEASURE
    if is_quantity or attribute.storage in (Storage.NUMBER, *UNIX_TIMES):
        return Aspect.MEANING
    return Aspect.SHOWN


def grouping(value: Value) -> Aspect:
    if has_variants(value):
        return Aspect.FOLDED
    if isinstance(value, Field) and value.attribute.kind is not Kind.MEASURE:
        # The codes '007' and '7' are one number but two codes.
        if value.attribute.storage is Storage.NUMBER_TEXT:
            return Aspect.TIDY
        if value.attribute.storage is Storage.BOOLEAN:
            return Aspect.STORED
    return Aspect.MEANING


def sorting(value: Value) -> Aspect:
    if isinstance(value, Period) and value.grain in CYCLES:
        return Aspect.POSITION
    return Aspect.FOLDED if has_variants(value) else Aspect.MEANING


def plainest(value: Value, aspect: Aspect) -> Aspect:
    """One name for all aspects that read alike, so that they share an expression."""
    if aspect in (Aspect.FOLDED, Aspect.POSITION):
        return aspect
    if not isinstance(value, Field):
        return Aspect.MEANING
    attribute = value.attribute
    if aspect is Aspect.MEANING and attribute.storage not in _PARSED:
        aspect = Aspect.TIDY
    if aspect is not Aspect.MEANING and not (attribute.has_blanks or has_variants(value)):
        return Aspect.STORED
    return aspect


def read(flavour: Flavour, attribute: Attribute, column: Expression, aspect: Aspect) -> Expression:
    """One aspect of a column; `aspect` is the plainest of its kind, and not FOLDED."""
    if aspect in (Aspect.STORED, Aspect.SHOWN):
        return column
    if aspect is Aspect.TIDY:
        trimmed = Template(flavour.trim, column)
        if attribute.storage in (Storage.NUMBER, Storage.NATIVE_DATE, *UNIX_TIMES):
            return Template("CASE WHEN {0} != '' THEN {1} END", trimmed, column)
        return Template("nullif({0}, '')", trimmed) if attribute.has_blanks else trimmed
    if attribute.storage is Storage.BOOLEAN:
        return Template(flavour.integer, column)
    if attribute.storage is Storage.NUMBER_TEXT:
        for character in attribute.noise:
            column = Template("replace({0}, {1}, '')", column, constant(character))
        return Template(flavour.number, column)
    return read_text_date(flavour, attribute, column)


def is_set(attribute: Attribute, column: Expression) -> Expression:
    """Whether a flag's bare column says yes."""
    if attribute.storage is Storage.BOOLEAN:
        return column
    return one_of(column, [constant(spelling) for spelling in attribute.true_values])


def one_of(expression: Expression, options: list[Expression]) -> Expression:
    if not options:
        return false()
    return expression == options[0] if len(options) == 1 else expression.in_(options)
