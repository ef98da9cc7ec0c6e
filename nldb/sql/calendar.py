"""Groups by period, with a group also for each period that has no members."""

from __future__ import annotations

import datetime as dt
from functools import cached_property
from typing import Any

from sqlalchemy import CTE, FromClause, Select, null, select, true, union_all

from nldb.logic.form import Aggregate, Calendar, Field, Grain, Period, Value
from nldb.logic.values import encloses
from nldb.sql import dates
from nldb.sql.block import Block
from nldb.sql.elements import Expression, Reference, Template, bound, constant, listed
from nldb.sql.errors import UnsupportedForm
from nldb.sql.layer import Layer
from nldb.sql.scope import Scope
from nldb.sql.storage import Aspect
from nldb.sql.summary import zero_when_empty
from nldb.sql.values import compose, identity, over

_LONGEST = {Grain.DAY: 99_999, Grain.DECADE: 999}  # periods after the first; else 9,999


class EveryPeriod(Layer):
    """Periods are counted off in decimal digits: some engines cut recursion short."""

    def __init__(self, groups: Scope, keys: tuple[Value, ...], calendar: Calendar) -> None:
        periods = [key for key in keys if isinstance(key, Period)]
        if len(periods) != 1 or not dates.is_calendar(periods[0].grain):
            raise UnsupportedForm("Only a series by one calendar period has empty periods.")
        (period,) = periods
        super().__init__(groups, "periods")
        self.block = Block()
        self.block.add(self._build)
        self._period, self._calendar, self._grain = period, calendar, period.grain
        self._found = self.planner.steps.take("found")
        # Both halves of the union must have one collation.
        self._label = self.export(Template(self.flavour.text, groups.term(period)), "period")
        # Other keys make several series. An empty period copies them from its series' first row.
        self._copied: set[Expression] = set()
        others = [term for key in keys if key != period for term in identity(groups, key)]
        self._is_split = bool(others)
        if others:
            self.export(over(Template("dense_rank()"), [], others), "series")
            self.export(over(Template("row_number()"), others, [groups.term(period)]), "place")

    def compute(self, value: Value, aspect: Aspect) -> Expression:
        if value == self._period:
            return self._label
        if isinstance(value, Period) and encloses(value, self._period):
            if aspect is Aspect.POSITION:
                return dates.position_in_cycle(self.flavour, self._label, value.grain)
            return dates.enclosing_label(self.flavour, self._label, self._grain, value.grain)
        if isinstance(value, Aggregate):
            return zero_when_empty(value, super().compute(value, aspect))
        if isinstance(value, Field) and self._is_split:
            column = super().compute(value, aspect)
            self._copied.add(column)
            return column
        return compose(self, value, aspect)

    @cached_property
    def _groups(self) -> CTE:
        columns = ((reference.name, term) for term, reference in self._exported.items())
        return self.inner.block.select(columns).cte(self._found)

    def _found_rows(self) -> Select[Any]:
        names = [reference.name for reference in self._exported.values()]
        columns = (Reference(self._found, name).label(name) for name in names)
        return select(*columns).select_from(self._groups)

    def _build(self) -> FromClause:
        rest = (
            (Reference("firsts", c.name) if c in self._copied else null()).label(c.name)
            for c in list(self._exported.values())[1:]
        )
        empty = self._empty_periods().add_columns(*rest)
        return union_all(self._found_rows(), empty).cte(self._alias)

    def _empty_periods(self) -> Select[Any]:
        block, label = Block(), Reference(self._found, "period")
        span = self.planner.steps.take("span")
        block.add(lambda: self._span(label).cte(span))
        first, last = Reference(span, "first_period"), Reference(span, "last_period")
        number = self._count_off(block, first, last)
        wanted = Template(
            self.flavour.text, dates.numbered_label(self.flavour, number, self._grain)
        )
        taken = select(label).select_from(self._groups).where(label.is_not(None))
        if self._is_split:
            firsts = self._found_rows().where(Reference(self._found, "place") == 1)
            block.add(lambda: firsts.subquery("firsts"), true())
            taken = taken.where(Reference(self._found, "series") == Reference("firsts", "series"))
        block.where += [number <= last, wanted.not_in(taken)]
        return block.select([("period", wanted)])

    def _span(self, label: Expression) -> Select[Any]:
        """The numbers of the first period and the last."""
        start, end = self._calendar.start, self._calendar.end
        number = dates.label_number(self.flavour, label, self._grain)
        first = self._number_of(start + dt.timedelta(1)) if start else Template("min({0})", number)
        last: Expression = Template("max({0})", number)
        if end:
            last = Template("CASE WHEN {0} > {1} THEN {0} ELSE {1} END", last, self._number_of(end))
        ends = select(first.label("first_period"), last.label("last_period"))
        return ends.select_from(self._groups).where(label.between(bound("1000"), bound("9999")))

    def _number_of(self, limit: dt.date) -> Expression:
        """Of the last period that begins before a day."""
        label = bound(dates.label_before(limit, self._grain))
        return dates.label_number(self.flavour, Template(self.flavour.text, label), self._grain)

    def _count_off(self, block: Block, first: Expression, last: Expression) -> Expression:
        """Join enough digits to reach from one period to another, and give each one's number."""
        figures = union_all(*(select(constant(digit).label("digit")) for digit in range(10)))
        digits = figures.cte(self.planner.steps.take("digits"))
        step, places = dates.period_step(self._grain), list[Expression]()
        for place in reversed(range(len(str(_LONGEST.get(self._grain, 9_999))))):
            alias = self.planner.steps.take(f"d{place}")
            scale = f"{self.flavour.real} * {{0}} * {step * 10**place}"
            places.append(Template(scale, Reference(alias, "digit")))
            source = digits.alias(alias)
            block.add(lambda source=source: source, first + places[-1] <= last)  # type: ignore[misc]
        return listed("{}", " + ", [first, *places])
