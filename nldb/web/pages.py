"""One page of a result, in the order of any of its columns."""

from __future__ import annotations

from dataclasses import replace
from decimal import Decimal
from itertools import islice
from typing import Any

from nldb.answer import Answer
from nldb.database import Database
from nldb.domain.model import Kind
from nldb.domain.text import fold
from nldb.english.literals import MONTHS
from nldb.language.dates.phrase import DAY_NAMES
from nldb.logic.columns import output_columns
from nldb.logic.form import Order, Period, Query
from nldb.logic.values import kind_of
from nldb.output.cells import Row, columns_of
from nldb.output.markup import html_table
from nldb.web import messages

_IN_CALENDAR = {name: place for names in (MONTHS, DAY_NAMES) for place, name in enumerate(names)}


def page_of(database: Database, answer: Answer, view: messages.View) -> messages.Page:
    start, count = view.start, view.count
    if answer.truncated and (view.sort is not None or start + count > len(answer.rows)):
        rows = _read_afresh(database, answer, view)
    else:
        rows = _sorted(answer, view)[start : start + count + 1]
    end = start + len(rows[:count])
    has_more = len(rows) > count or (answer.truncated and end <= len(answer.rows))
    total = f"{len(answer.rows):,}"
    if answer.truncated:
        total = f"more than {max(end, len(answer.rows)):,}" if has_more else f"{end:,}"
    notice = f"Rows {start + 1:,} to {end:,} of {total}." if start or has_more else None
    return messages.Page(
        table=html_table(answer, rows[:count]),
        start=start,
        end=end,
        has_more=has_more,
        notice=notice if rows else f"There are no rows from {start + 1:,} on.",
    )


def _sorted(answer: Answer, view: messages.View) -> list[Row]:
    """Missing values come last in either direction, as they do from the database."""
    if (place := view.sort) is None:
        return answer.rows
    is_period = isinstance(columns_of(answer)[place].value, Period)

    def rank(row: Row) -> tuple[bool, Any]:
        cell = _IN_CALENDAR.get(row[place], row[place]) if is_period else row[place]
        return (False, cell) if isinstance(cell, int | float | Decimal) else (True, fold(str(cell)))

    present = [row for row in answer.rows if row[place] is not None]
    missing = [row for row in answer.rows if row[place] is None]
    return sorted(present, key=rank, reverse=view.descending) + missing


def _read_afresh(database: Database, answer: Answer, view: messages.View) -> list[Row]:
    """The answer holds only the first rows, so the database must sort. One row more is read."""
    responder, form = database.responder, answer.readings[0].form
    if view.sort is not None:
        form = _ordered_by(form, view.sort, view.descending)
    with responder.runner.stream(responder.compiler.statement(form)) as stream:
        return list(islice(stream.rows, view.start, view.start + view.count + 1))


def _ordered_by(form: Query, place: int, descending: bool) -> Query:
    """The other columns break ties, or a row could be on two pages."""
    columns = output_columns(form)
    first = columns.pop(place)
    others = (Order(it, by_letter=True) for it in columns if kind_of(it) is not Kind.BLOB)
    return replace(form, order=(Order(first, descending), *others))
