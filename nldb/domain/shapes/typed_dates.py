"""Dates as a spreadsheet leaves them: `3/4/24`, `3-Apr-24`, `Mon 3 Jun 2024`, or day 45385."""

from __future__ import annotations

import re

from nldb.domain.inference.attributes import is_code_name
from nldb.domain.inference.entities import default_date, shown_columns
from nldb.domain.inference.naming import Name
from nldb.domain.model import Attribute, Computed, Entity, Kind, Storage
from nldb.domain.shapes.editor import Editor

_SHORT_YEAR = re.compile(r"(\d\d?)([-/ ])(?:\d\d?|[A-Za-z]{3})\2(\d\d)")
_AFTER_WEEKDAY = re.compile(r"(?i:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? \w.* \d{4}")
_SERIALS = (20_000, 60_000)  # the years 1954 to 2064
_DAY_ZERO = 2_415_018.5  # the Julian day from which spreadsheets count
_FIRST_OLD_YEAR = 60  # from here, two digits are of the last century
_FIRST_OLD_BIRTH = 30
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
    if cells.storage is Storage.NUMBER:
        is_serial = _SERIALS[0] < (cells.low or 0) and (cells.high or 0) < _SERIALS[1]
        is_named = "date" in (cells.words[0], cells.words[-1]) and cells.words[-2:] != (
            "to",
            "date",
        )
        return f"date({{0}} + {_DAY_ZERO})" if is_serial and is_named else ""
    seen = [str(cell).strip() for cell in editor.commonest(cells)]
    seen = [text for text in seen if any(map(str.isdigit, text))]
    if cells.storage is not Storage.TEXT or is_code_name(cells.words) or len(seen) < 2:
        return ""
    if all(map(_AFTER_WEEKDAY.fullmatch, seen)):
        return "substr(trim({0}), instr(trim({0}), ' ') + 1)"
    short = list(filter(None, map(_SHORT_YEAR.fullmatch, seen)))
    if len(short) < len(seen) or _starts_with_year(short):
        return ""
    old = _FIRST_OLD_BIRTH if {"birth", "born"} & set(cells.words) else _FIRST_OLD_YEAR
    year, rest = "substr(trim({0}), -2)", "substr(trim({0}), 1, length(trim({0})) - 2)"
    century = f"CASE WHEN {year} < '{old}' THEN '20' ELSE '19' END"
    return f"CASE WHEN trim({{0}}) GLOB '[0-9]*[0-9]' THEN {rest} || {century} || {year} END"


def _starts_with_year(dates: list[re.Match[str]]) -> bool:
    """In `24/03/15` the last part runs through the days of a month, and the first hardly moves."""
    firsts, lasts = ({int(date[part]) for date in dates} for part in (1, 3))
    are_days = min(lasts) > 0 and max(lasts) <= 31
    return are_days and (len(lasts) >= _DAYS_OF_A_MONTH or len(lasts) > 2 * len(firsts))
