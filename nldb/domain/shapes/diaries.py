"""A table with a row for each day, whose rows are called days."""

from __future__ import annotations

from nldb.domain.model import Attribute, Entity, Kind, Storage, Words
from nldb.domain.shapes.cues import says
from nldb.domain.shapes.editor import Editor
from nldb.words.store import listed_in_order
from nldb.words.units import unit_named

_WEEKDAYS = listed_in_order("dates.txt", "weekday")
_FEWEST_DAYS = 28


def find_days(editor: Editor, entity: Entity) -> None:
    date = entity.default_date
    if date is None or date.kind is not Kind.DATE:
        return
    for column in editor.open_columns(entity):
        is_vague = column.words == ("day",) and column.storage is Storage.TEXT
        if is_vague and not editor.hints.mentions(column):
            names = [str(name).lower().strip(" .") for name in editor.commonest(column)]
            if all(any(day.startswith(name) for day in _WEEKDAYS) for name in names):
                # Beside a date, "the busiest day" is not a Saturday but one of the dates.
                column.words, column.synonyms = ("day", "of", "week"), (("weekday",),)
    is_daily = date.unique and not date.has_time and entity.row_count >= _FEWEST_DAYS
    years = (date.high or 0) - (date.low or 0) + 1
    is_dense = entity.row_count > 120 * (years - 1) and not date.period
    is_plain = not entity.labels and not editor.parents_of(entity)
    if is_daily and is_dense and is_plain and set(date.words) <= {"date", "day"}:
        entity.synonyms += (("day",),) * (("day",) not in (entity.words, *entity.synonyms))
        _name_total_after_table(entity)


def _name_total_after_table(days: Entity) -> None:
    """In `Daily Usage`, the usage is the `Total kWh` and each column in its unit, not a row."""
    noun = days.words[-1]
    figures = [a for a in days.attributes if a.kind is Kind.MEASURE]
    if not says([noun], "yield") or any(noun in figure.words for figure in figures):
        return
    totals = [a for a in figures if _without_unit(a) in ((), ("total",), ("value",), ("amount",))]
    if len(totals) != 1:
        return
    for figure in figures:
        if figure is totals[0] or (figure.unit and figure.unit == totals[0].unit):
            front = _without_unit(figure)
            figure.synonyms += (figure.words,)
            figure.words = (*front, noun, *figure.words[len(front) :])
    days.words, days.synonyms = ("day",), ()


def _without_unit(figure: Attribute) -> Words:
    return figure.words[:-1] if figure.unit and unit_named(figure.words[-1]) else figure.words
