"""A series holds every period of its range, and an average per period divides by them all."""

from __future__ import annotations

import datetime as dt
import math
from dataclasses import replace
from typing import Any

from nldb.domain.model import Kind, Storage
from nldb.logic.form import (
    Aggregate,
    Among,
    AnyOf,
    Best,
    Calendar,
    Compare,
    Condition,
    During,
    Field,
    Function,
    Grain,
    Groups,
    Literal,
    Not,
    OneOf,
    Operator,
    Period,
    Present,
    Query,
    Related,
    Thing,
    Things,
    Value,
    Window,
)
from nldb.logic.node import rewrite, walk
from nldb.logic.sets import restrict
from nldb.logic.values import is_summary

LONGEST_LISTED = 1_000  # periods; more empty ones would crowd out the rows that are there
LONGEST_COUNTED = 50_000
_DAYS_IN = {
    Grain.DAY: 1,
    Grain.WEEK: 7,
    Grain.MONTH: 30,
    Grain.QUARTER: 91,
    Grain.HALF: 182,
    Grain.YEAR: 365,
}
_WITHIN_YEAR = {Grain.MONTH: Grain.MONTH_OF_YEAR, Grain.QUARTER: Grain.QUARTER_OF_YEAR}
_HALF_WEEK = dt.timedelta(3)


def with_every_period(query: Query, today: dt.date) -> Query:
    """Give a calendar to the groups whose empty periods bear on the answer."""
    if not any(type(item) is Period for item in walk(query)):
        return query

    def filled(item: Any) -> Any:
        if type(item) is Groups:
            item = _in_range_of_ranking(item)
            members = item.members
            if isinstance(members, Groups):
                members = _filled(members, today, is_listed=False)
            return replace(item, members=members, calendar=None)
        if type(item) is Query and isinstance(item.source, Groups):
            is_series = any(map(is_summary, item.outputs)) or _wants_empty(item.source)
            return replace(item, source=_filled(item.source, today, True)) if is_series else item
        return item

    return rewrite(_side_by_side(query), filled)


def _in_range_of_ranking(groups: Groups) -> Groups:
    """The worst month for sales in 2024 is a month of 2024, though others have none of them."""
    match groups:
        case Groups(
            Things(best=None) as rows, (Period(Field() as date),), (), Best(Aggregate() as figure)
        ):
            tests = [item for item in walk(figure.where) if type(item) in (During, Not, AnyOf)]
            match tests:
                case [During(Field(attribute), start, end)] if attribute is date.attribute:
                    return replace(groups, members=restrict(rows, [During(date, start, end)]))
    return groups


def _filled(groups: Groups, today: dt.date, is_listed: bool) -> Groups:
    others = [key for key in groups.keys if type(key) is not Period]
    match groups.members, [key for key in groups.keys if key not in others]:
        case Things(best=None) as rows, [Period(Field() as date, grain)]:
            span = _span(rows, date)
        case _:
            return groups
    series = math.prod(_variety(key, rows) for key in others)
    if not series or (others and not _is_plain_series(groups)):
        return groups
    column = date.attribute
    is_dated = column.kind is Kind.DATE and column.storage is not Storage.UNSETTLED_DATE
    if span is None or grain not in _DAYS_IN or not is_dated:
        return groups
    start, end = span.start, span.end and min(span.end, today + dt.timedelta(1))
    if not _wants_empty(groups) and not _is_plain_series(groups):
        return groups
    if groups.best and not _has_window(groups.best) and not (start and end):
        return groups  # "the quietest day" is not each day on which the shop was shut
    low, high = column.low, column.high
    first = start.toordinal() if start else low and (low - 1) * 365.25
    last = end.toordinal() if end else high and high * 365.25
    longest = LONGEST_LISTED if is_listed and not _has_window(groups) else LONGEST_COUNTED
    days = longest * _DAYS_IN[grain] / series
    if not first or not last or first < 365_250 or last - first > days:
        return groups
    if start and end and end <= start:
        return groups  # wholly in the future
    if grain is Grain.WEEK:  # a week lies where most of its days do
        start, end = start and start + _HALF_WEEK, end and end - _HALF_WEEK
    return replace(groups, calendar=Calendar(start, end))


def _variety(key: Value, rows: Things) -> int:
    """At most how many series a key makes. 0, where it does not name a series."""
    if type(key) is Thing:
        return key.entity.row_count if key.path else 0
    if type(key) is not Field or key.attribute.is_temporal or key.attribute.kind is Kind.MEASURE:
        return 0
    listed = [len(c.options) for c in rows.where if type(c) is OneOf and c.value == key]
    return min(listed, default=key.attribute.distinct_count)


def _span(rows: Things, date: Field) -> Calendar | None:
    """The range that rows keep a date in. None where they pick its days in some other way."""
    ranges = _tests_of(rows, date)
    tests = tuple(test for test in rows.where if not _is_owners_cut(test))
    mentions = sum(item is date.attribute for item in walk(tests))
    if mentions != len(ranges):
        return None
    starts, ends = [r.start for r in ranges if r.start], [r.end for r in ranges if r.end]
    return Calendar(max(starts, default=None), min(ends, default=None))


def _is_owners_cut(test: Condition) -> bool:
    """Each owner's first or last may fall in any period."""
    best = test.query.source.best if type(test) is Among else None
    return bool(best and best.within)


def _tests_of(rows: Things, date: Field) -> list[During]:
    found = [c for c in rows.where if type(c) is During and c.value == date]
    for link in rows.where:
        if type(link) is Related and (link.step,) == date.path[:1]:
            found += _tests_of(link.things, Field(date.attribute, date.path[1:]))
    return found


def _has_window(tree: object) -> bool:
    return any(type(item) is Window for item in walk(tree))


def _is_plain_series(groups: Groups) -> bool:
    """Whether nothing narrows the periods, but for how they stand to their neighbours."""
    is_uncut = groups.best is None or _has_window(groups.best)
    return is_uncut and all(map(_has_window, groups.having))


def _wants_empty(groups: Groups) -> bool:
    """Whether an empty period could be among those that are picked out."""
    if groups.best and (groups.best.descending or not _is_zero_if_empty(groups.best.value)):
        return False
    return bool(groups.having or groups.best) and all(map(_holds_if_empty, groups.having))


def _is_zero_if_empty(value: Value) -> bool:
    return type(value) is Aggregate and value.function in (Function.COUNT, Function.SUM)


def _holds_if_empty(condition: Condition) -> bool:
    match condition:
        case Not(Compare() | Present() as inner):
            return not _holds_if_empty(inner)
        case Compare(left, operator, Literal(int() | float() as number)):
            holds = {
                Operator.EQUAL: number == 0,
                Operator.LESS: number > 0,
                Operator.AT_MOST: number >= 0,
            }
            return _is_zero_if_empty(left) and holds.get(operator, False)
    return False


def _side_by_side(query: Query) -> Query:
    """Figures for two years, by month, share their rows: January is set against January."""
    source = query.source
    spans = [
        test
        for output in query.outputs
        for figure in walk(output)
        if type(figure) is Aggregate
        for test in walk(figure.where)
        if type(test) is During
    ]
    years = {test.start.year for test in spans if test.start and _is_in_one_year(test)}
    if not isinstance(source, Groups) or len(years) < 2 or not all(map(_is_in_one_year, spans)):
        return query
    dates = {getattr(test.value, "attribute", None) for test in spans}
    cycles = {
        key: Period(key.value, _WITHIN_YEAR[key.grain])
        for key in source.keys
        if type(key) is Period and key.grain in _WITHIN_YEAR
        if getattr(key.value, "attribute", None) in dates
    }
    return rewrite(query, lambda item: cycles.get(item, item))


def _is_in_one_year(span: During) -> bool:
    return bool(span.start and span.end and span.start.year == (span.end - dt.timedelta(1)).year)
