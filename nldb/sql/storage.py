"""Reading a column for what it holds."""

from __future__ import annotations

from enum import Enum, auto

from sqlalchemy import false

from nldb.domain.model import Attribute, Kind, Storage
from nldb.logic.form import (
    Aggregate,
    Arithmetic,
    Field,
    Frame,
    Function,
    Grain,
    Literal,
    Operation,
    Period,
    Scalar,
    Value,
    Window,
)
from nldb.sql.dialects import Flavour
from nldb.sql.elements import Expression, Template, constant
from nldb.sql.instants import evened, is_uneven
from nldb.sql.text_dates import TEXT_DATES, read_text_date

UNIX_TIMES = (Storage.UNIX_SECONDS, Storage.UNIX_MILLISECONDS)
DATES = (Storage.ISO_DATE, Storage.NATIVE_DATE, Storage.UNSETTLED_DATE, *UNIX_TIMES)
CYCLES = (Grain.WEEKDAY, Grain.MONTH_OF_YEAR)
_READ_AS_ISO = (Storage.JULIAN_DAY, *TEXT_DATES)
_PARSED = (Storage.NUMBER_TEXT, Storage.BOOLEAN, *_READ_AS_ISO)
_ISO_DATE = "^([0-9]{4}-[01][0-9]-[0-3][0-9])"


class Aspect(Enum):
    """The ways to read one value."""

    STORED = auto()  # the bare column
    SHOWN = auto()  # as stored, but tidied where it stands for a group
    TIDY = auto()  # without stray spaces, and NULL for a blank
    FOLDED = auto()  # tidy and in lower case
    MEANING = auto()  # fit to compare and compute with, as `storage_of` says
    LOCAL = auto()  # the meaning, but a time with an offset stays as it is written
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
            if attribute.storage in _READ_AS_ISO:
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


def is_exact(value: Value) -> bool:
    """Whether all its digits count: a quotient's end wherever the engine stops."""
    match value:
        case Arithmetic(Operation.ADD | Operation.SUBTRACT | Operation.MULTIPLY, left, right):
            return is_exact(left) and is_exact(right)
        case Aggregate(Function.SUM | Function.MINIMUM | Function.MAXIMUM, inner) if inner:
            return is_exact(inner)
        case Window(Frame.PREVIOUS | Frame.RUNNING, inner):
            return is_exact(inner)
        case Scalar(query):
            return all(map(is_exact, query.outputs))
    return isinstance(value, Field | Literal)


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
    is_encoded = attribute.storage in (Storage.NUMBER, Storage.JULIAN_DAY, *UNIX_TIMES)
    if is_quantity or is_encoded or attribute.has_invalid:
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
    if aspect is Aspect.LOCAL and not is_uneven(attribute):
        aspect = Aspect.MEANING
    if aspect is Aspect.MEANING and is_uneven(attribute):
        return aspect
    if aspect in (Aspect.MEANING, Aspect.LOCAL):
        if _is_parsed(attribute):
            return aspect
        aspect = Aspect.TIDY
    is_untidy = attribute.has_blanks or attribute.spaces or has_variants(value)
    return aspect if is_untidy else Aspect.STORED


def _is_parsed(attribute: Attribute) -> bool:
    is_doubted = attribute.storage is Storage.ISO_DATE and attribute.is_sampled
    has_misfits = bool(attribute.odd_cells) or attribute.has_invalid or is_doubted
    return attribute.storage in _PARSED or has_misfits


def read(flavour: Flavour, attribute: Attribute, column: Expression, aspect: Aspect) -> Expression:
    """One aspect of a column; `aspect` is the plainest of its kind, and not FOLDED."""
    if aspect in (Aspect.STORED, Aspect.SHOWN):
        return column
    if attribute.spaces:
        column = _plain_spaced(flavour, column, attribute.spaces)
    if aspect is Aspect.TIDY:
        trimmed = column if attribute.spaces else Template(flavour.trim, column)
        if attribute.storage in (Storage.NUMBER, Storage.NATIVE_DATE, *UNIX_TIMES):
            return Template("CASE WHEN {0} != '' THEN {1} END", trimmed, column)
        return Template("nullif({0}, '')", trimmed) if attribute.has_blanks else trimmed
    if attribute.storage is Storage.BOOLEAN:
        return Template(flavour.integer, column)
    if attribute.storage is Storage.NUMBER_TEXT:
        digits = column
        for character in attribute.noise:
            digits = Template("replace({0}, {1}, '')", digits, constant(character))
        if attribute.noise and attribute.odd_cells:  # or '1,5' would be read as 15
            digits = _mended(attribute, column, digits)
        return Template(flavour.number, digits)
    if attribute.storage is Storage.NUMBER:
        return Template(flavour.valid_number, column)
    date = _read_date(flavour, attribute, column)
    if attribute.odd_cells:
        date = _mended(attribute, column, date)
    is_evened = aspect is Aspect.MEANING and is_uneven(attribute)
    return evened(flavour, attribute, date) if is_evened else date


def _read_date(flavour: Flavour, attribute: Attribute, column: Expression) -> Expression:
    if attribute.storage is Storage.NATIVE_DATE:
        return Template(flavour.valid_date, column)
    if attribute.storage is Storage.JULIAN_DAY:
        return Template("datetime({0})" if attribute.has_time else "date({0})", column)
    if attribute.storage in TEXT_DATES:
        return read_text_date(flavour, attribute, column)
    if attribute.is_sampled and flavour.first_match:
        date = Template(flavour.first_match, column, constant(_ISO_DATE))
        return Template("CASE WHEN {0} > '0001' THEN {1} END", date, column)
    return Template("nullif(trim({0}), '')", column) if attribute.has_blanks else column


def _mended(attribute: Attribute, column: Expression, usual: Expression) -> Expression:
    """Each odd cell read for what it says, or as missing, and the rest as usual."""
    cases, texts = "", [column, usual]
    for stored, meaning in attribute.odd_cells.items():
        cases += f" WHEN {{{len(texts)}}} THEN {{{len(texts) + 1}}}"
        texts += [constant(stored), constant(meaning) if meaning else Template("NULL")]
    return Template(f"CASE {{0}}{cases} ELSE {{1}} END", *texts)


def _plain_spaced(flavour: Flavour, column: Expression, spaces: str) -> Expression:
    """As `plain_spaced` has it."""
    text: Expression = Template(flavour.trim, column)
    for space in spaces:
        character = flavour.character.format(code=ord(space), utf8=space.encode().hex())
        text = Template(f"replace({{0}}, {character}, ' ')", text)
    return Template("trim({0})", text)


def is_set(attribute: Attribute, column: Expression) -> Expression:
    """Whether a flag's bare column says yes."""
    if attribute.storage is Storage.BOOLEAN:
        return column
    return one_of(column, [constant(spelling) for spelling in attribute.true_values])


def one_of(expression: Expression, options: list[Expression]) -> Expression:
    if not options:
        return false()
    return expression == options[0] if len(options) == 1 else expression.in_(options)
