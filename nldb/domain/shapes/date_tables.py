"""A table with a row for each day: a key that refers to it is read as the date itself."""

from __future__ import annotations

import datetime as dt
from collections.abc import Sequence
from typing import Any

from nldb.domain.inference.attributes import KEY_WORDS
from nldb.domain.inference.entities import default_date, shown_columns
from nldb.domain.model import Attribute, Computed, Entity, Kind, Link, Tier, Words
from nldb.domain.shapes.cues import says
from nldb.domain.shapes.editor import Editor
from nldb.domain.shapes.spelling import ISO_DATES, LOOKED_UP
from nldb.domain.shapes.split_dates import add_compact_date

_IDLE = KEY_WORDS | {"sk", "dim", "dimension", "calendar"}
_TIMELY = ("date", "day", "time")


def date_by_keys(editor: Editor, calendar: Entity) -> None:
    links = [link for link in editor.children_of(calendar) if len(link.child_columns) == 1]
    day = _day_of(editor, calendar) if links else None
    if day is None:
        return
    for link in links:
        if link.child is not calendar and editor.hints.allows(link.child_columns[0]):
            _add_date(editor, link, day)
    for child in dict.fromkeys(link.child for link in links):
        _describe_again(child, [link for link in links if link.child is child])
    # It is still asked for what only it has: fiscal periods, holidays.
    calendar.tier = Tier.CODES
    editor.remove(*_plain_parts(editor, day))


def _day_of(editor: Editor, entity: Entity) -> Attribute | None:
    """The date that each row stands for, if the rest of the row only describes that day."""
    columns = editor.open_columns(entity)
    dates = (a for a in columns if a.kind is Kind.DATE and not a.is_audit)
    day = next((a for a in dates if a.distinct_count >= 0.9 * entity.row_count), None)
    parts = sum(says(a.words, "date_part") for a in columns if a is not day)
    is_called_so = says(entity.words[-1:], "calendar") or entity.words[0] in ("date", "calendar")
    return day if (is_called_so and parts >= 2) or parts >= max(4, 0.7 * len(columns)) else None


def _add_date(editor: Editor, link: Link, day: Attribute) -> None:
    (key,), child = link.child_columns, link.child
    if key.kind is Kind.DATE:
        return
    words = (*_stem(key), "date")
    dates = (a for a in child.attributes if a.kind is Kind.DATE)
    if not any(_stem(date) == _stem(key) for date in dates):
        if _spells_the_date(editor, link.parent_columns[0], day):
            date = add_compact_date(editor, key)
        else:
            date = editor.add_copy(child, day, "_".join(words), _looked_up(editor, link, day))
            date.has_missing, date.distinct_count = True, key.distinct_count
        date.words, date.synonyms = words, ()
    key.is_audit = True


def _stem(attribute: Attribute) -> Words:
    return tuple(word for word in attribute.words if word not in _IDLE and word not in _TIMELY)


def _days(editor: Editor, day: Attribute, others: Sequence[Attribute]) -> list[tuple[Any, ...]]:
    """The first rows, but for those that stand for "unknown" or "never"."""
    rows = editor.sample([day, *others]) if day.storage in ISO_DATES and day not in others else []
    try:
        return [
            (dt.date.fromisoformat(text), *rest)
            for first, *rest in rows
            if "1901" < (text := str(first)[:10]) < "2200"
        ]
    except ValueError:  # such as the 30th of February
        return []


def _spells_the_date(editor: Editor, key: Attribute, day: Attribute) -> bool:
    rows = _days(editor, day, [key])
    return bool(rows) and all(f"{date:%Y%m%d}" == str(number) for date, number in rows)


def _looked_up(editor: Editor, link: Link, day: Attribute) -> Computed:
    sql, name = editor.sql, editor.sql.name(day.column)
    look_up = (
        f"SELECT {sql.keys(link.parent_columns)}, {name} AS {LOOKED_UP}"
        f" FROM {sql.rows([*link.parent_columns, day])}"
    )
    if day.storage in ISO_DATES:
        look_up += f" WHERE {sql.text(name)} BETWEEN '1901' AND '2200'"
    return Computed("{0}", (), look_up, (link.child_columns[0].column,))


def _describe_again(entity: Entity, links: Sequence[Link]) -> None:
    if not entity.is_date_taught:
        entity.default_date = default_date(entity)
    if not entity.labels:
        entity.shown = shown_columns(entity, are_labels_unique=False)
    usual = _stem(entity.default_date) if entity.default_date else None
    for link in links:
        (key,) = link.child_columns
        stem = _stem(key)
        if key.is_audit:  # so that its words are left to the date
            key.words, key.synonyms = ("calendar", "key"), ()
        link.preferred = len(links) == 1 or stem == usual
        link.role, link.synonyms = (*stem, "calendar") if len(links) > 1 else (), ()


def _plain_parts(editor: Editor, day: Attribute) -> list[Attribute]:
    """The columns that only repeat a part of the date, which any date can give."""
    needed = {day, *day.entity.key, *editor.linked_columns(day.entity)}
    columns = [
        attribute
        for attribute in editor.open_columns(day.entity)
        if attribute not in needed and not editor.hints.mentions(attribute)
        if says(attribute.words, "date_part") and not says(attribute.words, "fiscal")
    ]
    rows = _days(editor, day, columns)
    return [
        attribute
        for place, attribute in enumerate(columns if rows else (), 1)
        if all(str(row[place]).strip().lower() in _parts_of(row[0]) for row in rows)
    ]


def _parts_of(date: dt.date) -> set[str]:
    quarter = (date.month + 2) // 3
    numbers = (date.year, date.month, date.day, quarter)
    return {*map(str, numbers), f"q{quarter}", *f"{date:%B %b %A %a %m %d %Y-%m}".lower().split()}
