"""Which rows of a history hold at a time, and sums of figures that stand at a level."""

from __future__ import annotations

import datetime as dt
from dataclasses import replace
from typing import Any

from nldb.domain.model import Attribute, Entity, Kind
from nldb.logic.form import (
    Aggregate,
    Among,
    Best,
    Condition,
    During,
    Field,
    Function,
    Grain,
    Groups,
    Not,
    Period,
    Query,
    Thing,
    Things,
    Value,
)
from nldb.logic.node import rewrite, walk
from nldb.logic.row_sets import Conditions, attributes_in
from nldb.logic.sets import conditions_of

ONE_DAY = dt.timedelta(1)


def is_one_day(period: During) -> bool:
    return period.start is not None and period.end == period.start + ONE_DAY


def holding(start: Attribute, first: dt.date | None, end: dt.date) -> Conditions:
    """That a row had begun before `end`, and had not ended by the day `first`, or by the last."""
    entity, begun = start.entity, During(Field(start), None, end)
    if entity.span[:1] != (start,):
        return (begun,)
    first = first or end - ONE_DAY
    # On the day of a change the new row holds, and not the old one as well.
    is_point = first + ONE_DAY == end and not entity.span[1].has_time
    limit = end if is_point and not entity.includes_end else first
    return begun, Not(During(Field(entity.span[1]), None, limit))


def dates_in(where: Conditions, *dates: Attribute) -> Conditions:
    """The conditions that test these dates of the row itself, and nothing else."""
    return tuple(c for c in where if (tested := attributes_in(c)) and tested <= set(dates))


def latest(things: Things, periods: tuple[Value, ...] = ()) -> Things:
    """Each owner's last row of a series, of those in the dates asked for, or in each period."""
    *owners, date = things.entity.series
    each = () if things.entity.is_periodic else map(Field, owners)
    cut = Best(Field(date), True, within=(*each, *periods))
    own = attributes_in(things.where).intersection(things.entity.attributes)
    if things.best is None and own <= set(things.entity.series):
        return replace(things, best=cut)
    last = Things(things.entity, dates_in(things.where, date), cut)
    return replace(things, where=(*things.where, *conditions_of(last)))


def is_latest(condition: Condition | Things) -> bool:
    things = condition.query.source if type(condition) is Among else condition
    if type(things) is not Things or not things.best or not things.entity.series:
        return False
    return things.best.value == Field(things.entity.series[-1])


def by_entry(query: Query) -> Query:
    """Of a ledger's rows of one day, only the last has the day's balance."""
    ledgers = {a.entity for a in attributes_in(query) if a.is_level and a.entity.entry_order}

    def changed(item: Any) -> Any:
        if type(item) is Things and item.entity in ledgers and item.best and is_latest(item):
            return replace(item, best=replace(item.best, by_entry=True))
        return item

    return rewrite(query, changed) if ledgers else query


def as_of(things: Things) -> Things:
    """What holds on a day is what was last recorded by then."""
    date = Field(things.entity.series[-1])
    where = (
        During(date, None, c.end) if type(c) is During and c.value == date and is_one_day(c) else c
        for c in things.where
    )
    return replace(things, where=tuple(where))


def summed_level(item: object) -> Attribute | None:
    if type(item) is not Aggregate or item.function is not Function.SUM:
        return None
    fields = (part for part in walk(item.value) if type(part) is Field and not part.path)
    return next((field.attribute for field in fields if field.attribute.is_level), None)


def without_sums_over_time(query: Query, wants_levels: bool) -> Query:
    """A sum of levels takes each owner's latest. That of a running total, what a period added.

    `wants_levels` asks for the running total at the end of each period instead.
    """

    def settled(figure: Aggregate, given: Conditions, periods: tuple[Value, ...]) -> Aggregate:
        level = summed_level(figure)
        if level is None or any(map(is_latest, (*given, *figure.where))):
            return figure
        date = level.entity.series[-1]
        dated = dates_in((*given, *figure.where), date)
        if _is_growth(level, dated, periods) and not wants_levels and level.increment:
            total, added = Field(level), Field(level.increment)
            return replace(
                figure, value=rewrite(figure.value, lambda v: added if v == total else v)
            )
        rows = Things(level.entity, figure.where)
        last = latest(
            Things(level.entity, dates_in(given, date) + dates_in(rows.where, date)), periods
        )
        if not dates_in(given, date) and not periods:
            rows, last = as_of(rows), as_of(last)
        return replace(figure, where=(*rows.where, *conditions_of(last)))

    def changed(item: Any) -> Any:
        if type(item) is Aggregate and item.path:
            return settled(item, (), ())
        if type(item) is not Query or type(item.source) is not Groups:
            return item
        groups, rows = item.source, item.source.members
        if type(rows) is not Things or not rows.entity.series or is_latest(rows):
            return item
        reads = (item.outputs, item.order, groups.having, groups.best)
        figures = list(dict.fromkeys(_own_figures(reads)))
        levels = list(map(summed_level, figures))
        periods = _periods(groups, rows.entity)
        if not any(levels) or periods is None or any(map(is_latest, rows.where)):
            return item
        dated = dates_in(rows.where, rows.entity.series[-1])
        are_alike = all(
            level and not figure.where and (wants_levels or not _is_growth(level, dated, periods))
            for figure, level in zip(figures, levels, strict=True)
        )
        if are_alike:
            members = latest(rows if periods else as_of(rows), periods)
            return replace(item, source=replace(groups, members=members))
        return rewrite(item, lambda p: settled(p, rows.where, periods) if p in figures else p)

    return rewrite(query, changed)


def _own_figures(reads: object) -> list[Aggregate]:
    """The summaries of a group's own members, and not those of queries inside it."""
    inner = {part for query in walk(reads) if type(query) is Query for part in walk(query)}
    return [p for p in walk(reads) if type(p) is Aggregate and not p.path and p not in inner]


def _is_growth(level: Attribute, dated: Conditions, periods: tuple[Value, ...]) -> bool:
    ranges = [c for c in dated if type(c) is During and c.start and not is_one_day(c)]
    return level.increment is not None and bool(ranges or periods)


def _periods(groups: Groups, entity: Entity) -> tuple[Value, ...] | None:
    """The keys that are periods of a series. None if a group has one row of each owner anyway."""
    date = entity.series[-1]
    keys = tuple(key for key in groups.keys if date in attributes_in(key))
    is_daily = any(type(key) is Period and key.grain is Grain.DAY for key in keys)
    has_growth = any(attribute.increment for attribute in entity.attributes)
    is_one_date = Field(date) in keys or (is_daily and not date.has_time and not has_growth)
    if Thing(entity) in groups.keys or (is_one_date and not entity.entry_order):
        return None
    years = (k for k in groups.keys if type(k) is Field and k.attribute.kind is Kind.YEAR)
    return (*keys, *(year for year in years if not year.path))
