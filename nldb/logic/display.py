"""What an answer shows beyond what was asked, and in what order when none was asked."""

from __future__ import annotations

from dataclasses import replace

from nldb.domain.model import Kind
from nldb.logic.form import (
    Aggregate,
    Arithmetic,
    Compare,
    Condition,
    During,
    Field,
    Groups,
    Matches,
    OneOf,
    Operation,
    Order,
    Period,
    Query,
    Related,
    Set,
    Thing,
    Things,
    Value,
)
from nldb.logic.pairings import with_pairs_named
from nldb.logic.row_sets import attributes_in
from nldb.logic.sets import is_named, tests_of
from nldb.logic.standing import with_standing_filters
from nldb.logic.stopwatch import as_written
from nldb.logic.units import split_by_unit
from nldb.logic.values import is_summary, kind_of

EXTRA_COLUMNS = 3


def for_display(query: Query) -> Query:
    if not query.also:
        asked = _with_order(split_by_unit(query))
        query = with_pairs_named(asked)
        spare = EXTRA_COLUMNS - (len(query.outputs) - len(asked.outputs))
        query = query if query.distinct else _with_figures(_with_owner(_with_times(query)), spare)
    return with_standing_filters(as_written(query))


def _with_owner(query: Query) -> Query:
    """A column of bare figures says nothing without what each is the figure of."""
    source = query.source
    if not isinstance(source, Things) or is_named(source):
        return query
    if not source.entity.labels:
        return _with_day(query, source)
    bare = all(
        is_summary(o) or (type(o) is Field and not o.path and kind_of(o) is Kind.MEASURE)
        for o in query.outputs
    )
    return replace(query, outputs=(Thing(source.entity), *query.outputs)) if bare else query


def _with_day(query: Query, rows: Things) -> Query:
    """Where there is a row for each day, its figures are known by its date."""
    date = rows.entity.default_date
    is_bare = all(type(o) is Field and kind_of(o) is Kind.MEASURE for o in query.outputs)
    is_one = rows.best or any(map(_picks_one, rows.where))
    if date is None or ("day",) not in rows.entity.synonyms or not is_bare or is_one:
        return query
    order = query.order or (Order(Field(date)),)
    return replace(query, outputs=(Field(date), *query.outputs), order=order)


def _with_times(query: Query) -> Query:
    """A figure of a series comes with whose it is and of when, unless the question says."""
    source, entity = query.source, query.source.entity
    is_bare = all(type(o) is Field and kind_of(o) is Kind.MEASURE for o in query.outputs)
    if isinstance(source, Things) and is_bare and entity.is_history:
        start, is_one_time = Field(entity.span[0]), entity.span[1] in attributes_in(source.where)
        dated = replace(
            query, outputs=(start, *query.outputs), order=query.order or (Order(start),)
        )
        return query if is_one_time or source.best else dated
    if not (isinstance(source, Things) and is_bare and (entity.series or entity.part_of)):
        return query
    fixed = attributes_in(tuple(c for c in source.where if _picks_one(c)))
    fixed |= {
        key
        for c in source.where
        if type(c) is Related and c.step.up and any(map(_picks_one, c.things.where))
        for key in c.step.link.child_columns
    }
    free = tuple(Field(a) for a in entity.series or entity.key if a not in fixed)
    order = query.order or tuple(map(Order, free))
    return replace(query, outputs=(*free[:EXTRA_COLUMNS], *query.outputs), order=order)


def _picks_one(condition: Condition) -> bool:
    if type(condition) is During and condition.start and condition.end:
        days = (condition.end - condition.start).days
        return days <= (366 if kind_of(condition.value) is Kind.YEAR else 1)
    return type(condition) is OneOf and len(condition.options) == 1


def _with_order(query: Query) -> Query:
    source = query.source
    if query.order:
        return query
    if best := source.best:
        if best.count == 1 and not best.within:
            return query
        order = (*map(Order, best.within), Order(best.value, best.descending))
        return replace(query, order=order)
    figures = [output for output in query.outputs if is_summary(output)]
    if not figures or (isinstance(source, Groups) and not source.keys):
        return query
    periods = [o for o in query.outputs if _has_own_order(o)]
    order = tuple(Order(period) for period in periods if not is_summary(period))
    return replace(query, order=(*order, Order(figures[0], descending=True)))


def _has_own_order(value: Value) -> bool:
    is_band = type(value) is Arithmetic and value.operation is Operation.BAND
    is_label = type(value) is Field and bool(value.attribute.period)
    return is_band or is_label or type(value) is Period or kind_of(value) is Kind.YEAR


def _with_figures(query: Query, spare: int) -> Query:
    """Things come with the figures that they were ranked, sorted or filtered by."""
    source, things = query.source, [o for o in query.outputs if type(o) is Thing]
    if not things and not (isinstance(source, Groups) and source.keys):
        return query
    room = spare - sum(len(thing.entity.shown) - 1 for thing in things)
    shown = {*query.outputs, *(Field(a, t.path) for t in things for a in t.entity.shown)}
    wanted = [source.best.value] if source.best else []
    wanted += [order.value for order in query.order] + _tested(source)
    if is_lookup(query):
        wanted += [Field(a) for a in source.entity.attributes if a.kind in _DESCRIPTIVE]
    extra = [value for value in dict.fromkeys(wanted) if value not in shown][: max(room, 0)]
    return replace(query, outputs=(*query.outputs, *extra)) if extra else query


_DESCRIPTIVE = (Kind.MEASURE, Kind.CATEGORY, Kind.TEXT, Kind.DATE, Kind.YEAR)


def _tested(source: Set) -> list[Value]:
    conditions = tests_of(source)
    tests = [c for c in conditions if isinstance(c, Compare | During | Matches)]
    values = [test.left if isinstance(test, Compare) else test.value for test in tests]
    return [v for v in values if not (type(v) is Aggregate and v.where and not v.path)]


def is_lookup(query: Query) -> bool:
    """Whether the things were asked for by name, so that their name alone is no answer."""
    source = query.source
    if (
        not isinstance(source, Things)
        or not source.where
        or query.outputs != (Thing(source.entity),)
    ):
        return False
    known_by = {Field(a) for a in (*source.entity.labels, *source.entity.key)}
    return all(
        (type(c) is OneOf and c.value in known_by) or (type(c) is Compare and c.left in known_by)
        for c in source.where
    )
