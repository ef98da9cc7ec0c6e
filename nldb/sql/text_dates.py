"""Dates written the way people write them, turned into ISO text. Anything else becomes NULL."""

from __future__ import annotations

from nldb.domain.model import Attribute, Storage
from nldb.sql.dialects import Flavour
from nldb.sql.elements import Expression, Template, constant, listed

TEXT_DATES = (
    Storage.DAY_FIRST,
    Storage.MONTH_FIRST,
    Storage.DAY_MONTH_NAME,
    Storage.MONTH_NAME_DAY,
)
_YEAR = "^.*?([0-9]{4})"
_FIRST_NUMBER = "^[^0-9]*([0-9]+)"
_SECOND_NUMBER = "^[^0-9]*[0-9]+[^0-9]+([0-9]+)"
_MONTH_NAME = "^.*?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_TIME = "^.*? ([0-9]+:[0-9:]+)"


def concatenate(flavour: Flavour, *parts: Expression | str) -> Expression:
    expressions = [constant(part) if isinstance(part, str) else part for part in parts]
    return listed(*flavour.concatenation, expressions)


def read_text_date(flavour: Flavour, attribute: Attribute, column: Expression) -> Expression:
    if flavour.first_match is None:
        return _date_by_position(flavour, attribute, column)
    return _date_by_pattern(flavour, flavour.first_match, attribute, column)


def read_year(flavour: Flavour, attribute: Attribute, column: Expression) -> Expression:
    """The four digits that follow a day and a month in either order."""
    if flavour.first_match is not None:
        return Template(flavour.first_match, column, constant(_YEAR))
    pattern = "CASE WHEN {0} GLOB '[0-9][0-9][0-9][0-9]*' THEN substr({0}, 1, 4) END"
    return Template(pattern, _after(attribute, _after(attribute, column)))


def _after(attribute: Attribute, text: Expression) -> Expression:
    return Template("substr({0}, instr({0}, {1}) + 1)", text, constant(attribute.noise or "/"))


def _date_by_position(flavour: Flavour, attribute: Attribute, column: Expression) -> Expression:
    """SQLite has no regular expressions, but its printf reads the number that text starts with."""
    if attribute.storage in (Storage.DAY_FIRST, Storage.MONTH_FIRST):
        day, month = column, _after(attribute, column)
        year = _after(attribute, month)
        if attribute.storage is Storage.MONTH_FIRST:
            day, month = month, day
    else:
        year = Template("substr(trim({0}), -4)", column)
        if attribute.storage is Storage.DAY_MONTH_NAME:
            # Ordinal endings go with the digits: no month's name ends a run of them.
            day = column
            name = Template("ltrim(ltrim(ltrim({0}, ' 0123456789'), 'stndrh'), ' -/.')", column)
            name = Template(
                "CASE WHEN {0} GLOB '*[0-9][a-z][a-z] *' THEN {1}"
                " ELSE ltrim({0}, ' 0123456789-/.') END",
                column,
                name,
            )
        else:
            day = Template("ltrim(lower({0}), 'abcdefghijklmnopqrstuvwxyz .')", column)
            name = Template("trim({0})", column)
        month = Template(flavour.month_number, Template("lower(substr({0}, 1, 3))", name))
    date = Template("date(printf('%04d-%02d-%02d', {0}, {1}, {2}))", year, month, day)
    if not attribute.has_time:
        return date
    clock = Template("substr({0}, instr({0}, ':') - 2)", column)
    time = "CASE WHEN instr({0}, ':') THEN printf(' %02d', {1}) || substr({1}, 3) ELSE '' END"
    return concatenate(flavour, date, Template(time, column, clock))


def _date_by_pattern(
    flavour: Flavour, first_match: str, attribute: Attribute, column: Expression
) -> Expression:
    def find(pattern: str, text: Expression = column) -> Expression:
        return Template(first_match, text, constant(pattern))

    day, month = find(_FIRST_NUMBER), find(_SECOND_NUMBER)
    if attribute.storage is Storage.MONTH_FIRST:
        day, month = month, day
    elif attribute.storage is not Storage.DAY_FIRST:
        name = find(_MONTH_NAME, Template("lower({0})", column))
        month = Template(flavour.text, Template(flavour.month_number, name))
    month, day = (Template("lpad({0}, 2, '0')", part) for part in (month, day))
    date = concatenate(flavour, find(_YEAR), "-", month, "-", day)
    if not attribute.has_time:
        return date
    padded = "CASE WHEN {0} LIKE '_:%' THEN ' 0' ELSE ' ' END"
    time = concatenate(flavour, Template(padded, find(_TIME)), find(_TIME))
    return concatenate(flavour, date, Template("coalesce({0}, '')", time))
