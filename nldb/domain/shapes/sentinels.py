"""Values that only stand for a missing one: a reading of -999, a date of 1900-01-01."""

from __future__ import annotations

import re

from nldb.domain.model import Attribute, Computed, Kind, Storage
from nldb.domain.shapes.cues import says
from nldb.domain.shapes.editor import Editor
from nldb.domain.shapes.spelling import ISO_DATES
from nldb.words.units import unit_named

_NINES = re.compile(r"-9{2,}(\.9+)?")
# The years in which engines and spreadsheets begin, each with a day after their first.
_EPOCHS = {year: f"{year:04}-01-02" for year in (1, 1753, 1900, 1970)} | {1899: "1900-01-02"}
_UNIX_EPOCH = 1970
_PER_YEAR = {Storage.UNIX_SECONDS: 31_556_952, Storage.UNIX_MILLISECONDS: 31_556_952_000}
_FIRST_YEAR = 1000
_YEARS_APART = 15
_TIMES_APART = 3


def blank_sentinels(editor: Editor) -> None:
    """Only a value that recurs, and lies far below every other, is taken for one."""
    for entity in editor.domain.entities:
        keys = {*entity.key, *entity.span, *entity.series, *editor.linked_columns(entity)}
        for attribute in editor.open_columns(entity) if entity.row_count else ():
            if attribute not in keys and attribute.low is not None:
                with editor.unless_refused(entity):
                    _blank_number(editor, attribute, attribute.low)
                    _blank_date(editor, attribute, attribute.low)
                    _blank_date_part(editor, attribute, attribute.low)
                    _blank_unix_time(editor, attribute, attribute.low)


def _blank_number(editor: Editor, attribute: Attribute, low: float) -> None:
    written = f"{low:.10g}"
    is_plain = attribute.kind is Kind.MEASURE and attribute.storage is Storage.NUMBER
    if is_plain and _NINES.fullmatch(written) and not _may_be_negative(attribute):
        test = f"{{0}} > {low + 0.01}"  # a 4-byte float is never just -99.9
        least = _least_of_rest(editor, attribute, test)
        if least is not None and float(least) > low / _TIMES_APART:
            _blank(attribute, test, float(least))


def _may_be_negative(attribute: Attribute) -> bool:
    """A refund of 99 and a correction of -999 are what they seem."""
    unit = unit_named(attribute.unit or "")
    is_money = says(attribute.words, "money") or bool(unit and unit.dimension.startswith("money"))
    return is_money or says((*attribute.words, *attribute.entity.words[-1:]), "signed")


def _blank_date(editor: Editor, attribute: Attribute, low: float) -> None:
    is_plain = attribute.storage in ISO_DATES
    if is_plain and low in _EPOCHS and not attribute.odd_cells:
        test = f"{{0}} >= '{_EPOCHS[int(low)]}'"
        least = _least_of_rest(editor, attribute, test) or ""
        year, is_yearly = least[:4], least[4:10] == "-01-01"  # as of a census now and then
        if year.isdigit() and int(year) >= low + _YEARS_APART and not is_yearly:
            _blank(attribute, test, int(year))


def _blank_date_part(editor: Editor, attribute: Attribute, low: float) -> None:
    """Nothing happened in the year 0."""
    if attribute.kind is Kind.YEAR and attribute.storage is Storage.NUMBER and low == 0:
        test = "{0} <> 0"
        least = float(_least_of_rest(editor, attribute, test) or 0)
        if least >= _FIRST_YEAR:
            _blank(attribute, test, least)


def _blank_unix_time(editor: Editor, attribute: Attribute, low: float) -> None:
    if attribute.storage in _PER_YEAR and low == _UNIX_EPOCH:
        test = "{0} <> 0"
        least = float(_least_of_rest(editor, attribute, test) or 0)
        if (years := least // _PER_YEAR[attribute.storage]) >= _YEARS_APART:
            _blank(attribute, test, _UNIX_EPOCH + years)


def _least_of_rest(editor: Editor, attribute: Attribute, test: str) -> str | None:
    """The least value that passes a test, if those that fail it are one value several times."""
    if not editor.is_surveyable(attribute.entity):
        return None
    name = editor.sql.name(attribute.column)
    passes = test.format(name)
    is_filled = f" AND trim({name}) != ''" if attribute.has_blanks else ""
    failed = f"CASE WHEN NOT ({passes}){is_filled} THEN {name} END"
    ((least, count, kinds),) = editor.run(
        f"SELECT min(CASE WHEN {passes} THEN {name} END) AS least_of_rest, count({failed}) AS n,"
        f" count(DISTINCT {failed}) AS kinds FROM {editor.sql.source(attribute.entity)}",
        1,
    )
    return str(least) if least is not None and count > 1 and kinds == 1 else None


def _blank(attribute: Attribute, test: str, low: float) -> None:
    attribute.computed = Computed(f"CASE WHEN {test} THEN {{0}} END", (attribute.column,))
    attribute.low, attribute.has_missing = low, True
    attribute.distinct_count -= 1
