"""Dates written the way people write them, turned into ISO text. Anything else becomes NULL."""

from __future__ import annotations

from nldb.domain.model import Attribute, Storage
from nldb.sql.dialects import Flavour
from nldb.sql.elements import Expression, Template, constant, listed

TEXT_DATES = (
    Storage.DAY_FIRST,
    Storage.MONTH_FIRST,
    Storage.YEAR_FIRST,
    Storage.DAY_MONTH_NAME,
    Storage.MONTH_NAME_DAY,
)
_YEAR = "^.*?([0-9]{4})"
_FIRST_NUMBER = "^[^0-9]*([0-9]+)"
_SECOND_NUMBER = "^[^0-9]*[0-9]+[^0-9]+([0-9]+)"
_THIRD_NUMBER = "^[0-9]+[^0-9][0-9]+[^0-9]([0-9]+)"
_MONTH_NAME = "^[^A-Za-z]*([A-Za-z]{3})"
_HOUR = "^[^ ]* ([0-9]+):"
_AFTER_HOUR = "^[^:]*(:[0-9:]+)"
_ON_24_HOUR_CLOCK = (
    "CASE WHEN lower({0}) LIKE '%pm' THEN {1} % 12 + 12"
    " WHEN lower({0}) LIKE '%am' THEN {1} % 12 ELSE {1} END"
)


def concatenate(flavour: Flavour, *parts: Expression | str) -> Expression:
    expressions = [constant(part) if isinstance(part, str) else part for part in parts]
    return listed(*flavour.concatenation, expressions)


def read_text_date(flavour: Flavour, attribute: Attribute, column: Expression) -> Expression:
    read = _by_position if flavour.first_match is None else _by_pattern
    date, time = read(flavour, attribute, column)
    if not attribute.has_time:
        return date
    return concatenate(flavour, date, Template("coalesce({0}, ' 00:00:00')", time))


def read_year(flavour: Flavour, attribute: Attribute, column: Expression) -> Expression:
    """The four digits that follow a day and a month in either order."""
    if flavour.first_match is not None:
        return Template(flavour.first_match, column, constant(_YEAR))
    pattern = "CASE WHEN {0} GLOB '[0-9][0-9][0-9][0-9]*' THEN substr({0}, 1, 4) END"
    return Template(pattern, _after(attribute, _after(attribute, column)))


def _after(attribute: Attribute, text: Expression) -> Expression:
    return Template("substr({0}, instr({0}, {1}) + 1)", text, constant(attribute.noise or "/"))


def _by_position(
    flavour: Flavour, attribute: Attribute, column: Expression
) -> tuple[Expression, Expression]:
    """SQLite has no regular expressions, but its printf reads the number that text starts with."""
    if attribute.storage in (Storage.DAY_FIRST, Storage.MONTH_FIRST, Storage.YEAR_FIRST):
        day, month = column, _after(attribute, column)
        year = _after(attribute, month)
        if attribute.storage is Storage.MONTH_FIRST:
            day, month = month, day
        elif attribute.storage is Storage.YEAR_FIRST:
            day, year = year, day
    else:
        year, rest = Template("substr({0}, -4)", column), _after(attribute, column)
        is_day_first = attribute.storage is Storage.DAY_MONTH_NAME
        day, name = (column, rest) if is_day_first else (rest, column)
        month = Template(flavour.month_number, Template("lower(substr({0}, 1, 3))", name))
    date = Template("date(printf('%04d-%02d-%02d', {0}, {1}, {2}))", year, month, day)
    clock = Template("substr({0}, instr({0}, ':') - 2)", column)
    hour = Template(_ON_24_HOUR_CLOCK, column, clock)
    rest = Template("rtrim(substr({0}, instr({0}, ':')), ' AaPpMm')", column)
    return date, Template("' ' || time(printf('%02d', {0}) || {1})", hour, rest)


def _by_pattern(
    flavour: Flavour, attribute: Attribute, column: Expression
) -> tuple[Expression, Expression]:
    def find(pattern: str) -> Expression:
        assert flavour.first_match is not None
        return Template(flavour.first_match, column, constant(pattern))

    def two_digits(text: Expression) -> Expression:
        return Template("lpad({0}, 2, '0')", text)

    day, month = find(_FIRST_NUMBER), find(_SECOND_NUMBER)
    if attribute.storage is Storage.MONTH_FIRST:
        day, month = month, day
    elif attribute.storage is Storage.YEAR_FIRST:
        day = find(_THIRD_NUMBER)
    elif attribute.storage is not Storage.DAY_FIRST:
        name = Template("lower({0})", find(_MONTH_NAME))
        month = Template(flavour.text, Template(flavour.month_number, name))
    date = concatenate(flavour, find(_YEAR), "-", two_digits(month), "-", two_digits(day))
    hour = Template(_ON_24_HOUR_CLOCK, column, Template(flavour.integer, find(_HOUR)))
    rest = Template("rpad({0}, 6, ':00')", find(_AFTER_HOUR))
    return date, concatenate(flavour, " ", two_digits(Template(flavour.text, hour)), rest)
