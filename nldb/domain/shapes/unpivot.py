"""A column for each year, month or country, as a row for each."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from nldb.domain.inference.entities import singulars
from nldb.domain.inference.naming import Name
from nldb.domain.model import Attribute, Entity, Kind, Stored, Tier, Words
from nldb.domain.shapes.cues import says
from nldb.domain.shapes.editor import MOST_ROWS, Editor
from nldb.domain.shapes.short_years import FIRST_OLD_YEAR, are_years
from nldb.domain.text import fold, split_identifier
from nldb.words.store import fellows, listed_in_order

_FEWEST_COLUMNS = 3
_MOST_COLUMNS = 400  # SQLite joins no more than 500 SELECTs
_MONTHS = listed_in_order("dates.txt", "month")
_YEAR = re.compile(r"(1[89]|20)\d\d")
_DAY = re.compile(r"\d{4}-\d\d(-\d\d)?")
_TWO_YEARS = re.compile(r"((?:19|20)\d\d) ?[-/_] ?((?:19|20)?\d\d)(?![-/_]?\d)")
_SHORT_FISCAL = re.compile(r"(?<![a-z])FY ?([0-3]\d)(?![-/]?\d)", re.IGNORECASE)
_YEAR_MONTH = re.compile(r"(19|20)\d\d[-/_](0[1-9]|1[0-2])(?!\d)")
_NO_QUARTER = re.compile(r"\d{4}-Q(?![1-4]$).*")
_BY_PERIOD = {(by, span) for by in ("by", "per") for span in ("month", "quarter", "year")}
_SLASHED = re.compile(r"(\d\d?)/(\d\d?)/(\d\d)")


class Header(NamedTuple):
    value: Stored  # the year, month or country
    measure: Words = ()  # the rest of the name: "sales" of sales_2019
    is_short: bool = False  # its year has two digits, which might be a day


def _year(column: str) -> Header | None:
    if span := _TWO_YEARS.search(column):  # a financial or school year, which keeps its label
        is_next = (int(span[1]) + 1) % 100 == int(span[2]) % 100
        rest = _besides_year(split_identifier(column.replace(span[0], " ")))
        return Header(f"{span[1]}/{span[2]}", rest) if is_next else None
    words = split_identifier(_SHORT_FISCAL.sub(r"FY20\1", column))
    years = set(filter(_YEAR.fullmatch, words))
    rest = _besides_year(tuple(word for word in words if word not in years))
    return Header(int(*years), rest) if len(years) == 1 else None


def _besides_year(words: Words) -> Words:
    return tuple(word for word in words if word not in ("y", "yr", "fy", "x", "year"))


def _month_number(word: str) -> int | None:
    found = (n for n, name in enumerate(_MONTHS, 1) if len(word) > 2 and name.startswith(word))
    return next(found, None)


def _date(column: str) -> Header | None:
    if _DAY.fullmatch(column):
        is_two_years = _TWO_YEARS.fullmatch(column) and int(column[-2:]) > len(_MONTHS)
        return None if is_two_years else Header(column)
    if slashed := _SLASHED.fullmatch(column):
        return Header(f"{slashed[1]}/{slashed[2]}/20{slashed[3]}")
    words = split_identifier(column)
    for place in range(len(words) - 1):
        before, after = words[:place], words[place + 2 :]
        if any(map(str.isdigit, (*before, *after[1:]))):
            continue  # a day, or a second period
        match words[place : place + 3]:
            case ("q", number, year) | (year, "q", number) if _YEAR.fullmatch(year):
                return Header(f"{year}-Q{number}", (*before, *after[1:]))
            case (name, year, *_) if (month := _month_number(name)) and _YEAR.fullmatch(year):
                return Header(f"{year}-{month:02}", (*before, *after))
            case (name, year, *_) if (month := _month_number(name)) and _is_short(year, column):
                century = 20 if int(year) < FIRST_OLD_YEAR else 19
                return Header(f"{century}{year}-{month:02}", (*before, *after), is_short=True)
    return None


def _is_short(year: str, column: str) -> bool:
    """`Jan-24` and `Jan '24` are months, where `Jan 24` may be a day."""
    return len(year) == 2 and year.isdigit() and (f"-{year}" in column or f"'{year}" in column)


def _month(column: str) -> Header | None:
    words = split_identifier(column)
    for name, rest in ((words[:1], words[1:]), (words[-1:], words[:-1])):
        if name and (month := _month_number(name[0])) and all(map(str.isalpha, rest)):
            return Header(_MONTHS[month - 1].title(), rest)
    return None


def _country(column: str) -> Header | None:
    name = column.replace("_", " ")
    is_plain = len(name) > 3 or name.isupper()
    return Header(name) if is_plain and fellows("places.txt", fold(name)) else None


_HEADERS: dict[str, Callable[[str], Header | None]] = {
    "date": _date,
    "year": _year,
    "month": _month,
    "country": _country,
}


def unpivot(editor: Editor, wide: Entity) -> None:
    parts = (link for link in editor.domain.links if link.parent is wide and link.child.part_of)
    if any(link.child_columns[0].place == link.parent_columns[0].place for link in parts):
        return  # it is reshaped already, and does not just share its list of things
    is_view = wide.is_view and wide not in editor.unions
    if is_view or (wide.tier is not Tier.ORIGINAL and _title_column(wide) is None):
        return
    fixed = {*wide.key, *editor.linked_columns(wide)}
    figures = [
        attribute
        for attribute in editor.open_columns(wide)
        if attribute not in fixed and (attribute.is_numeric or not attribute.distinct_count)
    ]
    for noun, read in _HEADERS.items():
        headers = _of_one_series({a: h for a in figures if (h := read(a.column))}, figures)
        filled = {a: header for a, header in headers.items() if a.distinct_count}
        count = len({header.value for header in filled.values()})
        is_most = noun != "country" or len(headers) > 0.7 * len(figures)
        if _FEWEST_COLUMNS <= count <= _MOST_COLUMNS and is_most:
            is_quick = editor.is_surveyable(wide) and count * wide.row_count <= MOST_ROWS
            if is_quick and find_key(editor, wide, set(headers)):
                lengthen(editor, wide, noun, filled)
                # Unlike a year, a word is as good a name for a column as for a value.
                if noun in ("year", "date"):
                    editor.remove(*(a for a in headers if not editor.hints.mentions(a)))
                    wide.shown = wide.shown or wide.key
            return


def _of_one_series(
    headers: dict[Attribute, Header], figures: list[Attribute]
) -> dict[Attribute, Header]:
    """Without those that only look like periods, as the other headers show."""
    values = [str(header.value) for header in headers.values()]
    short = [str(header.value) for header in headers.values() if header.is_short]
    if short and not are_years((month[5:], int(month[2:4])) for month in short):
        return {}
    if any(_NO_QUARTER.fullmatch(value) for value in values):
        return {}  # the questions of a survey
    spans = {a for a, header in headers.items() if str(header.value).count("/") == 1}
    # `2011_12` is a month beside `2011_11`, and `change_2019_2020` is none of the years beside it.
    are_months = any(_YEAR_MONTH.search(a.column) for a in figures if a not in headers)
    is_minority = are_months or len(spans) < len(headers) / 2
    years = {a for a, header in headers.items() if isinstance(header.value, int)}
    unlike = spans if is_minority else years
    return {a: header for a, header in headers.items() if a not in unlike}


def find_key(editor: Editor, wide: Entity, figures: set[Attribute]) -> bool:
    if not wide.key:
        rest = [a for a in wide.attributes if a not in figures and not a.has_missing]
        rest = [a for a in rest if a.kind not in (Kind.MEASURE, Kind.BLOB)][:4]
        leading = (tuple(rest[:size]) for size in range(1, len(rest) + 1))
        wide.key = next(filter(editor.are_unique, leading), ())
    return bool(wide.key)


def lengthen(editor: Editor, wide: Entity, noun: str, headers: dict[Attribute, Header]) -> None:
    by_value: dict[Stored, dict[Words, Attribute]] = defaultdict(dict)
    for attribute, header in headers.items():
        by_value[header.value][header.measure] = attribute
    measures = list(dict.fromkeys(header.measure for header in headers.values()))
    taken = {key.column.casefold() for key in wide.key}
    names = [f"{name}_" if name in taken else name for name in (noun, *map(_column, measures))]
    is_text = len({attribute.storage for attribute in headers}) > 1
    sql, selects = editor.sql, []
    for value, columns in by_value.items():
        stored = {measure: sql.name(attribute.column) for measure, attribute in columns.items()}
        cells = [stored.get(measure, "NULL") for measure in measures]
        cells = [sql.literal(value), *(map(sql.text, cells) if is_text else cells)]
        listed = (f"{cell} AS {sql.name(name)}" for cell, name in zip(cells, names, strict=True))
        present = " OR ".join(f"{column} IS NOT NULL" for column in stored.values())
        selects.append(
            f"SELECT {sql.columns(wide.key)}, {', '.join(listed)}"
            f" FROM {sql.source(wide)} WHERE {present}"
        )
    subject, unit = _subject(editor, wide, noun)
    long = editor.add_entity(f"{wide.table}_by_{noun}", ("figure",), " UNION ALL ".join(selects))
    long.synonyms = ((*subject.words, "figure"),)
    own = [editor.add_copy(long, key, key.column) for key in wide.key]
    for key, original in zip(own, wide.key, strict=True):
        key.repeats = None if key.is_temporal else original
        key.kind = Kind.IDENTIFIER if key.kind is Kind.LABEL else key.kind
    header_column = editor.add_attribute(long, names[0], Name((_period(noun, by_value),), ()))
    for measure, column in zip(measures, names[1:], strict=True):
        figure = editor.add_attribute(long, column, Name(measure, ()) if measure else subject)
        figure.kind = Kind.MEASURE if figure.is_numeric else figure.kind
        figure.unit = figure.unit or unit
    long.key = (*own, header_column)
    long.shown = long.attributes[:3]
    long.default_date = next((a for a in reversed(long.key) if a.is_temporal), None)
    # Tables of several figures for the same things share one list of those things.
    twins = (link for link in editor.parents_of(wide) if link.child_columns == wide.key)
    shared = next((link.parent_columns for link in twins if link.one_to_one), None)
    long.part_of = (editor.add_link(own, shared or wide.key),)
    if shared is None:
        _name_after_rows(wide)


def _period(noun: str, values: Iterable[Stored]) -> str:
    """Headers that were read as dates may be whole months or quarters."""
    first = str(next(iter(values)))
    if noun != "date" or len(first) != len("2024-03") or "/" in first:
        return noun
    return "quarter" if "Q" in first else "month"


def _column(measure: Words) -> str:
    return "_".join(measure) or "value"


def _title_column(wide: Entity) -> Attribute | None:
    named = (a for a in wide.attributes if says(a.words, "series_name") and "code" not in a.words)
    return next((a for a in named if a.distinct_count == 1 and a not in wide.key), None)


def _subject(editor: Editor, wide: Entity, noun: str) -> tuple[Name, str | None]:
    """What the figures are, and their unit: as a column of one value says, or the table's name."""
    if attribute := _title_column(wide):
        title = str(editor.commonest(attribute)[0])
        parts = [split_identifier(part) for part in title.partition("(")[0].split(",")]
        if not editor.hints.mentions(attribute):
            editor.remove(attribute)
        if whole := tuple(word for part in reversed(parts) for word in part):
            rates = [(*parts[0], "rate")] * ("%" in title)
            synonyms = (*filter(None, parts), *rates, ("value",))
            return Name(whole, synonyms), "percent" if "%" in title else None
    words = wide.words[:-2] if wide.words[-2:] in _BY_PERIOD else wide.words
    words = tuple(word for word in words if word not in ("by", "per", "wide", "pivoted"))
    is_of_rows = any(words[-1:] == singulars(key.words)[:1] for key in wide.key)
    is_of_rows |= singulars(words[-1:]) == (noun,)
    return Name(words, (("value",),)) if words and not is_of_rows else Name(("value",), ()), None


def _name_after_rows(wide: Entity) -> None:
    """A table `population` with a row for each country holds countries."""
    for label in (*wide.labels, *wide.key)[:1]:
        noun = tuple(w for w in singulars(label.words) if w not in ("name", "id", "code"))
        if noun and not label.is_temporal and len(wide.key) == 1:
            wide.words, wide.synonyms = noun, ()
            if not wide.labels and label.kind is not Kind.IDENTIFIER:
                wide.labels = wide.shown = (label,)
                label.kind = Kind.LABEL
