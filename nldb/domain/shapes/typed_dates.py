"""Dates as a spreadsheet leaves them: `3/4/24`, `3-Apr-24`, `Mon 3 Jun 2024`, or day 45385."""

from __future__ import annotations

import re

from nldb.domain.inference.attributes import is_code_name
from nldb.domain.inference.entities import default_date, shown_columns
from nldb.domain.inference.naming import Name
from nldb.domain.model import Attribute, Computed, Entity, Kind, Storage
from nldb.domain.shapes.cues import says
from nldb.domain.shapes.editor import Editor
from nldb.domain.shapes.short_years import first_old_year, is_run
from nldb.words.morphology import is_participle

_SHORT_YEAR = re.compile(r"(\d\d?)([-/ ])(\d\d?|[A-Za-z]{3})\2(\d\d)")
_AFTER_WEEKDAY = re.compile(r"(?i:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? \w.* \d{4}")
_SERIALS = (20_000, 60_000)  # the years 1954 to 2064
_DAY_ZERO = 2_415_018.5  # the Julian day from which spreadsheets count
_LATEST_FROM_1960 = 27_000
_TELLING_DATES = 20  # different values
_DAYS_OF_A_MONTH = 25  # different values, at least


def read_typed_dates(editor: Editor, entity: Entity) -> None:
    if editor.sql.engine != "sqlite":  # into which every file is copied
        return
    fixed, before = editor.linked_columns(entity), entity.attributes
    for cells in editor.open_columns(entity):
        is_open = not (cells.is_temporal or cells in fixed or editor.hints.mentions(cells))
        if is_open and (pattern := _in_full(editor, cells)):
            name, computed = Name(cells.words, cells.synonyms), Computed(pattern, (cells.column,))
            date = editor.add_attribute(entity, f"{cells.column}_date", name, computed)
            if date.kind is Kind.DATE:
                entity.attributes = tuple(date if a is cells else a for a in entity.attributes[:-1])
                entity.key = tuple(date if key is cells else key for key in entity.key)
            editor.remove(cells if date.kind is Kind.DATE else date)
    if entity.attributes != before and not entity.is_date_taught:
        entity.default_date = default_date(entity)
        entity.shown = entity.shown if entity.labels else shown_columns(entity, False)


def _in_full(editor: Editor, cells: Attribute) -> str:
    """SQL that writes each cell in one of the forms that are read as dates, or nothing."""
    if is_code_name(cells.words):
        return ""
    if cells.storage is Storage.NUMBER:
        return _from_serial(editor, cells)
    seen = [str(cell).strip() for cell in editor.commonest(cells)]
    seen = [text for text in seen if any(map(str.isdigit, text))]
    if cells.storage is not Storage.TEXT or len(seen) < 2:
        return ""
    if all(map(_AFTER_WEEKDAY.fullmatch, seen)):
        rest = "substr(trim({0}), instr(trim({0}), ' ') + 1)"
        return f"CASE WHEN trim({{0}}) GLOB '[0-9]*' THEN trim({{0}}) ELSE {rest} END"
    short = list(filter(None, map(_SHORT_YEAR.fullmatch, seen)))
    if len(short) < len(seen) or _starts_with_year(short):
        return ""
    # A blend of 10-10-10 and a record of 12-3-11 have the same form.
    is_named = says(cells.words, "dating") or any(map(is_participle, cells.words))
    is_plain = any(date[2] == "/" or not date[3].isdigit() for date in short)
    is_varied = cells.distinct_count >= _TELLING_DATES
    return _with_century(editor, cells) if is_named or is_plain or is_varied else ""


def _from_serial(editor: Editor, cells: Attribute) -> str:
    """Days are also counted from 1960 and from 1970, which gives smaller numbers."""
    words, low, high = cells.words, cells.low or 0, cells.high or 0
    is_serial = _SERIALS[0] < low and high < _SERIALS[1]
    is_serial &= high > _LATEST_FROM_1960 or says(words, "birth")
    is_figure = says(words[-2:-1], "before_date") or says(words[-1:], "money")
    if not is_serial or is_figure or "date" not in (words[0], words[-1]):
        return ""
    has_time = any(isinstance(cell, float) and cell % 1 for cell in editor.commonest(cells))
    return f"{'datetime' if has_time else 'date'}({{0}} + {_DAY_ZERO})"


def _with_century(editor: Editor, cells: Attribute) -> str:
    year, rest = "substr(trim({0}), -2)", "substr(trim({0}), 1, length(trim({0})) - 2)"
    is_short = "trim({0}) GLOB '[0-9]*[-/ ][0-9][0-9]'"
    years = f"SELECT DISTINCT {year} AS year FROM {{1}} WHERE {is_short}"
    found = editor.run(years.format(editor.sql.name(cells.column), editor.sql.rows([cells])), 100)
    old = first_old_year({int(digits) for (digits,) in found}, says(cells.words, "birth"))
    century = f"CASE WHEN {year} < '{old:02}' THEN '20' ELSE '19' END"
    other = "WHEN trim({0}) GLOB '[0-9]*[0-9]' THEN trim({0})"
    return f"CASE WHEN {is_short} THEN {rest} || {century} || {year} {other} END"


def _starts_with_year(dates: list[re.Match[str]]) -> bool:
    """In `24/03/15` the last part runs through the days of a month, and the first hardly moves."""
    firsts, lasts = ({int(date[part]) for date in dates} for part in (1, 4))
    are_days = min(lasts) > 0 and max(lasts) <= 31
    is_monthly = lasts == {1} and min(firsts) > 12 and is_run(firsts)
    is_monthly &= len({date[3] for date in dates}) > len(firsts)
    return are_days and (
        len(lasts) >= _DAYS_OF_A_MONTH or len(lasts) > 2 * len(firsts) or is_monthly
    )
