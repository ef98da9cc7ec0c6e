"""Dates kept otherwise: a year as a key, 20240315, '2024-03', or a column for each part."""

from __future__ import annotations

import re
from collections.abc import Sequence

from nldb.domain.inference.attributes import KEY_WORDS
from nldb.domain.inference.entities import default_date, shown_columns
from nldb.domain.inference.naming import Name
from nldb.domain.model import Attribute, Computed, Entity, Kind, Storage, Words
from nldb.domain.profile.formats import MONTH_NAME
from nldb.domain.shapes.cues import says
from nldb.domain.shapes.editor import Editor
from nldb.domain.shapes.short_years import is_run
from nldb.words.store import listed_in_order

_MONTH = re.compile(r"(1[89]|20)\d\d[-/M](0[1-9]|1[0-2])")
_QUARTER = re.compile(r"(1[89]|20)\d\d[- ]?Q[1-4]|Q[1-4][- ](1[89]|20)\d\d")
_NAME_YEAR = re.compile(rf"{MONTH_NAME}[-/, ]+(1[89]|20)\d\d")
_NAME_SHORT_YEAR = re.compile(rf"{MONTH_NAME}[-' ]+[0-3]\d")
_YEAR_NAME = re.compile(rf"(1[89]|20)\d\d[- ]{MONTH_NAME}")
_MONTH_YEAR = re.compile(r"(0[1-9]|1[0-2])[-/.](1[89]|20)\d\d")
_COMPACT_MONTH = re.compile(r"(19|20)\d\d(0[1-9]|1[0-2])")
_BARE_QUARTER = re.compile(r"(?:Q|Qtr ?|Quarter )?[1-4]")
_EARLIEST, _LATEST = 19_000_102, 21_991_231  # any other number stands for "unknown" or "never"
_MONTH_NAMES = listed_in_order("dates.txt", "short month")
_MOST_PERIODS = 5_000
_PARTS = {"year": (1000, 2200), "month": (1, 12), "day": (1, 31)}


def join_dates(editor: Editor, entity: Entity) -> None:
    numbers = [a for a in editor.open_columns(entity) if a.is_numeric and a.distinct_count]
    before = entity.attributes, [attribute.kind for attribute in numbers]
    for attribute in numbers:
        if _stem(attribute, "year") is not None and attribute.kind is Kind.IDENTIFIER:
            attribute.kind = Kind.YEAR
            attribute.words = tuple(word for word in attribute.words if word not in KEY_WORDS)
        elif _is_compact_date(editor, attribute):
            add_compact_date(editor, attribute)
    for attribute in editor.open_columns(entity):
        is_number = attribute.storage is Storage.NUMBER and _is_named_as_period(attribute)
        is_dated = any(a.kind is Kind.DATE and not a.is_audit for a in entity.attributes)
        if (attribute.storage is Storage.TEXT or is_number) and not is_dated:
            add_period_start(editor, attribute)
    for year in numbers:
        stem = _stem(year, "year")
        dates = {_without(a.words, "date") for a in entity.attributes if a.kind is Kind.DATE}
        has_date = stem in dates or (dates and not stem)
        months = [a for a in numbers if _stem(a, "month") == stem]
        if stem is not None and not months and not has_date:
            _add_named_month(editor, year, stem)
            _add_quarter(editor, year, stem)
        elif stem is not None and not has_date:
            days = [a for a in numbers if _stem(a, "day") == stem]
            rest = [months[0], *days[:1]]
            if not any(part.has_missing for part in rest):  # or rows would lose their year too
                add_date(editor, [year, *rest], stem)
                # "By month" is by calendar period, which the number of the month alone is not.
                needed = {*entity.key, *editor.linked_columns(entity), *entity.series}
                editor.remove(
                    *(p for p in rest if p not in needed and not editor.hints.mentions(p))
                )
    if before != (entity.attributes, [attribute.kind for attribute in numbers]):
        entity.default_date = entity.default_date if entity.is_date_taught else default_date(entity)
        if not entity.labels:
            entity.shown = shown_columns(entity, are_labels_unique=False)


def date_what_is_left(editor: Editor, sheet: Entity) -> None:
    """Once its only date has gone to the thing that it is of, a sheet is dated by its period."""
    is_split = any(link.is_inline for link in editor.parents_of(sheet))
    if is_split and not any(attribute.kind is Kind.DATE for attribute in sheet.attributes):
        shown = sheet.shown
        join_dates(editor, sheet)
        sheet.shown = tuple(a for a in shown if a in sheet.attributes) or sheet.shown


def _add_named_month(editor: Editor, year: Attribute, stem: Words) -> None:
    """A year beside "March" or "Mar"."""
    sql = editor.sql
    for month in editor.open_columns(year.entity):
        is_month = "month" in month.words and _without(month.words, "month") in (stem, ("name",))
        names = {str(name)[:3].lower() for name in editor.commonest(month)} if is_month else set()
        if names and names <= set(_MONTH_NAMES) and not month.has_missing:
            number = _month_number("{1}", 1)
            digits = sql.text(sql.whole(sql.amount(year, "{0}")))
            pattern = sql.concatenated(digits, "'-'", number, "'-01'")
            words, computed = (*stem, "date"), Computed(pattern, (year.column, month.column))
            date = editor.add_attribute(year.entity, "_".join(words), Name(words, ()), computed)
            date.period = "month"
            return


def _add_quarter(editor: Editor, year: Attribute, stem: Words) -> None:
    """A year beside "Q3" or 3. A fiscal year's quarters are not the calendar's."""
    sql, entity = editor.sql, year.entity
    if stem or year.has_missing or any(a.kind is Kind.DATE for a in entity.attributes):
        return
    if says([*entity.words, *(w for a in entity.attributes for w in a.words)], "in_play"):
        return
    for quarter in editor.open_columns(entity):
        names = set(map(str, editor.commonest(quarter))) if quarter.words == ("quarter",) else set()
        if names and all(map(_BARE_QUARTER.fullmatch, names)) and not quarter.has_missing:
            digits = sql.text(sql.whole(sql.amount(year, "{0}")))
            month = _first_month(_last(sql.text("{1}"), 1))
            pattern = sql.concatenated(digits, "'-'", month, "'-01'")
            computed = Computed(pattern, (year.column, quarter.column))
            editor.add_attribute(entity, "date", Name(("date",), ()), computed).period = "quarter"
            needed = {*entity.key, *editor.linked_columns(entity), *entity.series}
            if quarter not in needed and not editor.hints.mentions(quarter):
                editor.remove(quarter)
            return


def start_of(labels: Attribute) -> Attribute | None:
    """The first days of the periods that a column names."""
    starts = (a for a in labels.entity.attributes if labels.period and a.period)
    return next((a for a in starts if a.computed and a.computed.columns == (labels.column,)), None)


def add_period_start(editor: Editor, labels: Attribute) -> None:
    """A month or a quarter that is kept as its label lies where its first day does."""
    sql, seen = editor.sql, list(map(str, editor.commonest(labels)))
    label = sql.text("{0}") if labels.storage is Storage.NUMBER else "{0}"
    parts = _period_parts(seen, label, _is_named_as_period(labels)) if len(seen) > 1 else None
    if parts and labels.distinct_count > len(seen) and editor.is_surveyable(labels.entity):
        # A rare label, such as the thirteenth period of accounts, would be lost.
        quoted = sql.name(labels.column)
        every = editor.run(f"SELECT DISTINCT {quoted} FROM {sql.rows([labels])}", _MOST_PERIODS)
        seen = [str(text) for (text,) in every if any(map(str.isdigit, str(text)))]
        parts = _period_parts(seen, label, _is_named_as_period(labels))
    if parts is None:
        return
    period, year, month = parts
    century = ["'20'"] * (year == _last(label, 2))
    pattern = sql.concatenated(*century, f"nullif({year}, '')", "'-'", month, "'-01'")
    stem = tuple(w for w in labels.words if w not in ("year", "month", "quarter", "period", "date"))
    name = Name((*stem, "date"), ())
    column = f"{labels.column}_start"
    start = editor.add_attribute(labels.entity, column, name, Computed(pattern, (labels.column,)))
    labels.kind, labels.period, start.period = Kind.CATEGORY, period, period
    labels.unit = None
    # "Jan 2024" does not sort as months do, so the date stands in for it.
    is_needed = editor.hints.mentions(labels) or labels in editor.linked_columns(labels.entity)
    if period == "month" and not (is_needed or _MONTH.fullmatch(seen[0])):
        labels.entity.key = tuple(start if it is labels else it for it in labels.entity.key)
        editor.remove(labels)


def _is_named_as_period(labels: Attribute) -> bool:
    is_fiscal = says(labels.words, "fiscal")  # whose first period need not be January
    return not (is_fiscal or "day" in labels.words or {"month", "period"}.isdisjoint(labels.words))


def _period_parts(seen: list[str], label: str, is_named: bool) -> tuple[str, str, str] | None:
    """The sort of period that all the labels name, and SQL for a label's year and month."""

    def are(pattern: re.Pattern[str]) -> bool:
        return all(map(pattern.fullmatch, seen))

    opening = f"substr({label}, 1, 4)"
    if are(_MONTH):
        return "month", opening, f"substr({label}, 6, 2)"
    is_short = is_named and are(_NAME_SHORT_YEAR) and is_run({int(text[-2:]) for text in seen})
    if are(_NAME_YEAR) or is_short:
        return "month", _last(label, 4 if are(_NAME_YEAR) else 2), _month_number(label, 1)
    if are(_YEAR_NAME):
        return "month", opening, _month_number(label, 6)
    if is_named and are(_MONTH_YEAR):
        return "month", _last(label, 4), f"substr({label}, 1, 2)"
    if is_named and are(_COMPACT_MONTH):
        return "month", opening, f"substr({label}, 5, 2)"
    if are(_QUARTER) and len({text[0] == "Q" for text in seen}) == 1:
        is_led = seen[0][0] == "Q"
        digit = f"substr({label}, 2, 1)" if is_led else _last(label, 1)
        return "quarter", _last(label, 4) if is_led else opening, _first_month(digit)
    return None


def _last(text: str, length: int) -> str:
    return f"substr({text}, length({text}) - {length - 1}, {length})"


def _month_number(text: str, start: int) -> str:
    cases = (f"WHEN '{name}' THEN '{n:02}'" for n, name in enumerate(_MONTH_NAMES, 1))
    return f"CASE lower(substr({text}, {start}, 3)) {' '.join(cases)} END"


def _first_month(quarter: str) -> str:
    firsts = "".join(f" WHEN '{n}' THEN '{3 * n - 2:02}'" for n in range(1, 5))
    return f"CASE {quarter}{firsts} END"


def _without(words: Words, part: str) -> Words:
    return tuple(word for word in words if word not in (part, "of", *KEY_WORDS))


def _stem(attribute: Attribute, part: str) -> Words | None:
    """What a column is the year, month or day of, if it is that."""
    low, high = _PARTS[part]
    fits = low <= (attribute.low or 0) and (attribute.high or 0) <= high
    if part not in attribute.words or "week" in attribute.words or not fits:
        return None
    return _without(tuple(w for w in attribute.words if (part, w) != ("day", "month")), part)


def add_date(editor: Editor, parts: Sequence[Attribute], stem: Words) -> Attribute:
    """The date of a year and a month, and perhaps a day."""
    sql = editor.sql
    slots = [
        f"nullif(trim({{{place}}}), '')" if part.storage is Storage.NUMBER_TEXT else f"{{{place}}}"
        for place, part in enumerate(parts)
    ]
    pieces = [sql.text(sql.whole(slots[0]))]
    for slot in slots[1:]:
        pieces += ["'-'", sql.two_digits(slot)]
    pieces += ["'-01'"] * (len(parts) == 2)
    computed = Computed(sql.concatenated(*pieces), tuple(part.column for part in parts))
    words = (*stem, "date")
    date = editor.add_attribute(parts[0].entity, "_".join(words), Name(words, ()), computed)
    date.period = "month" if len(parts) == 2 else ""
    for part in parts[1:]:
        part.kind, part.unit = Kind.IDENTIFIER, None
    return date


def _is_compact_date(editor: Editor, attribute: Attribute) -> bool:
    is_named = not {"date", "day"}.isdisjoint(attribute.words) and attribute.kind is not Kind.DATE
    if not is_named or not _EARLIEST <= (attribute.high or 0) < 100_000_000 or attribute.is_audit:
        return False
    numbers = [str(value).removesuffix(".0") for value in editor.commonest(attribute)]
    days = [int(it) for it in numbers if it.isdigit() and _EARLIEST <= int(it) <= _LATEST]
    is_usual = len(days) >= max(1, len(numbers) - 2)
    return is_usual and all(1 <= day // 100 % 100 <= 12 and 1 <= day % 100 <= 31 for day in days)


def add_compact_date(editor: Editor, number: Attribute) -> Attribute:
    sql, digits = editor.sql, editor.sql.text("{0}")
    year, month, day = (
        f"substr({digits}, {start}, {length})" for start, length in ((1, 4), (5, 2), (7, 2))
    )
    pattern = sql.concatenated(f"nullif({year}, '')", "'-'", month, "'-'", day)
    if not _EARLIEST <= (number.low or 0) <= (number.high or 0) <= _LATEST:
        is_date = f"length({digits}) >= 8 AND {digits} BETWEEN '{_EARLIEST}' AND '{_LATEST}'"
        pattern = f"CASE WHEN {is_date} THEN {pattern} END"
    words = tuple(word for word in number.words if word not in KEY_WORDS)
    computed = Computed(pattern, (number.column,))
    date = editor.add_attribute(number.entity, "_".join(words), Name(words, ()), computed)
    number.kind, number.words, number.synonyms = Kind.IDENTIFIER, (*words, "key"), ()
    return date
