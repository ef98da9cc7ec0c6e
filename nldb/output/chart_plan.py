"""Which chart suits an answer, going by its logical form, and the points to draw."""

from __future__ import annotations

import datetime as dt
import math
from collections import Counter
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import groupby
from typing import TYPE_CHECKING, Any, NamedTuple

from nldb.domain.model import Entity, Kind
from nldb.language.chart_request import ChartKind
from nldb.logic.form import Arithmetic, Field, Frame, Grain, Groups, Operation, Period, Window
from nldb.logic.values import is_summary, kind_of
from nldb.output.cells import Column, Row, columns_of, is_number

if TYPE_CHECKING:
    from nldb.answer import Answer

MOST_BARS = 30
MOST_SERIES = 10
MOST_SLICES = 10
_CYCLES = (Grain.WEEKDAY, Grain.MONTH_OF_YEAR, Grain.QUARTER_OF_YEAR, Grain.HOUR, Grain.MINUTE)
_MONTHS_IN = {Grain.QUARTER: 3, Grain.HALF: 6}


class Point(NamedTuple):
    label: str
    figure: float
    x: dt.date | float | None = None  # its place on a time axis, or a scatter's first measure
    series: str = ""


@dataclass(frozen=True)
class Plan:
    kind: ChartKind
    measure: Column
    points: list[Point]
    x_name: str = ""
    grain: Grain | None = None
    series_name: str = ""
    caveat: str = ""  # what was left out


def plan_chart(answer: Answer, kind: ChartKind | None = None) -> Plan | None:
    """The kind asked for if the result fits it, else the kind that suits it, else None."""
    if not answer.rows or not answer.readings:
        return None
    result = _Result(answer)
    if not result.measures:
        return None
    makers = {
        ChartKind.NUMBER: result.number,
        ChartKind.LINE: result.line,
        ChartKind.SCATTER: result.scatter,
        ChartKind.BAR: result.bars,
    }
    named = {
        **makers,
        ChartKind.LINE: lambda: result.line() or _as(ChartKind.LINE, result.labelled()),
        ChartKind.AREA: lambda: _as(ChartKind.AREA, result.line() or result.labelled()),
        ChartKind.PIE: result.pie,
    }
    wanted = kind or answer.chart_kind
    attempts = [*([named[wanted]] if wanted in named else []), *makers.values()]
    plan = next(filter(None, (attempt() for attempt in attempts)), None)
    if plan and answer.truncated and not plan.caveat:
        plan = replace(plan, caveat=f"The first {len(answer.rows):,} rows only")
    if plan and result.has_infinity:
        caveats = filter(None, (plan.caveat, "Infinite values are left out"))
        plan = replace(plan, caveat=". ".join(caveats))
    return plan


def _as(kind: ChartKind, plan: Plan | None) -> Plan | None:
    return plan and replace(plan, kind=kind)


class _Result:
    """A result's columns, sorted into measures and the keys that they are drawn against."""

    def __init__(self, answer: Answer) -> None:
        self.columns, self.truncated = columns_of(answer), answer.truncated
        source = answer.readings[0].form.source
        self.is_grouped = isinstance(source, Groups)
        grouping = source.keys if isinstance(source, Groups) else ()
        places = range(len(self.columns))
        self.measures = [
            place
            for place, column in enumerate(self.columns)
            if column.is_quantity and column.value not in grouping
        ]
        self.keys = [place for place in places if place not in self.measures]
        names = [place for place in self.keys if _named_by(self.columns[place]) is source.entity]
        if names and not self.is_grouped:  # a thing is drawn under its name alone
            self.keys = names
        derived = [place for place in self.measures if _is_derived(self.columns[place])]
        self.plain = [place for place in self.measures if place not in derived]
        # A share, growth or running total is there only because it was asked for.
        self.shown = (derived[-1:] or self.measures or [0])[0]
        rows = [tuple(map(_drawable, row)) for row in answer.rows]
        self.rows = [row for row in rows if is_number(row[self.shown])]
        self.has_infinity = any(row[self.shown] in (math.inf, -math.inf) for row in rows)

    def number(self) -> Plan | None:
        if len(self.rows) != 1 or self.truncated or len(self.plain) > 1:
            return None
        row = self.rows[0]
        return self._plan(ChartKind.NUMBER, [Point(self._label(row, self.keys), row[self.shown])])

    def line(self) -> Plan | None:
        grains = {place: _grain(self.columns[place]) for place in self.keys}
        time = next((place for place, grain in grains.items() if grain), None)
        others = [place for place in self.keys if place != time]
        if time is None or (others and not self.is_grouped):
            return None
        dated = [(row, _start(row[time], grains[time])) for row in self.rows if row[time]]
        points = [
            Point(self._label(row, [time]), row[self.shown], start, self._label(row, others))
            for row, start in dated
            if start
        ]
        series = {point.series for point in points}
        places = {(point.x, point.series) for point in points}
        if not len(series) < len(places) == len(dated) or len(series) > MOST_SERIES:
            return None
        plan = self._plan(ChartKind.LINE, sorted(points, key=lambda point: str(point.x)), [time])
        undated = "Rows with no date are left out" if len(dated) < len(self.rows) else ""
        return replace(plan, grain=grains[time], series_name=self._name(others), caveat=undated)

    def scatter(self) -> Plan | None:
        if len(self.plain) < 2 or self.shown not in self.plain:
            return None
        x, y = self.plain[:2]
        rows = [row for row in self.rows if is_number(row[y])]
        points = [Point(self._label(row, self.keys), row[y], row[x]) for row in rows]
        if len(points) < 2:
            return None
        return Plan(ChartKind.SCATTER, self.columns[y], points, self._name([x]))

    def labelled(self) -> Plan | None:
        """Every row under a label of its own."""
        if not self.keys or not self.rows:
            return None
        seen = Counter[str]()
        points = []
        for row in self.rows:
            label = self._label(row, self.keys)
            while seen[label]:  # two things with one name stay two
                seen[label] += 1
                label = f"{label} ({seen[label]})"
            seen[label] += 1
            points.append(Point(label, row[self.shown]))
        return self._plan(ChartKind.BAR, points, self.keys)

    def bars(self) -> Plan | None:
        plan = self.labelled()
        if plan is None or len(plan.points) <= MOST_BARS:
            return plan
        total = f"{'more than ' if self.truncated else ''}{len(plan.points):,}"
        caveat = f"The first {MOST_BARS} of {total}"
        return replace(plan, points=plan.points[:MOST_BARS], caveat=caveat)

    def pie(self) -> Plan | None:
        plan = self.labelled()
        if plan is None or self.truncated or min(point.figure for point in plan.points) < 0:
            return None
        points = sorted(plan.points, key=lambda point: -point.figure)
        if len(points) > MOST_SLICES:
            rest = points[MOST_SLICES - 1 :]
            points[MOST_SLICES - 1 :] = [Point(f"{len(rest)} others", sum(p.figure for p in rest))]
        return replace(plan, kind=ChartKind.PIE, points=points)

    def _plan(self, kind: ChartKind, points: list[Point], keys: list[int] | None = None) -> Plan:
        return Plan(kind, self.columns[self.shown], points, self._name(keys or []))

    def _name(self, places: list[int]) -> str:
        columns = (self.columns[place] for place in places)
        names = (owner.name if (owner := _named_by(column)) else column.name for column in columns)
        return ", ".join(dict.fromkeys(names))

    def _label(self, row: Row, places: list[int]) -> str:
        """A first and a last name make one part of a label."""
        parts = groupby(places, lambda place: _named_by(self.columns[place]) or place)
        return " · ".join(
            " ".join(filter(None, (self.columns[p].show(row[p]) for p in part))) or "(none)"
            for _, part in parts
        )


def _drawable(cell: object) -> Any:
    return float(cell) if isinstance(cell, Decimal) else cell


def _named_by(column: Column) -> Entity | None:
    """The entity whose rows are known by this column."""
    value = column.value
    if isinstance(value, Field) and value.attribute in value.attribute.entity.labels:
        return value.attribute.entity
    return None


def _is_derived(column: Column) -> bool:
    value = column.value
    if isinstance(value, Arithmetic):
        return value.operation in (Operation.PERCENT, Operation.GROWTH, Operation.SUBTRACT)
    return isinstance(value, Window) and value.frame in (Frame.RUNNING, Frame.MOVING)


def _grain(column: Column) -> Grain | None:
    """The calendar step of a column that can be a time axis."""
    value = column.value
    if isinstance(value, Period):
        return None if value.grain in _CYCLES else value.grain
    if value is None or is_summary(value):
        return None
    return {Kind.YEAR: Grain.YEAR, Kind.DATE: Grain.DAY}.get(kind_of(value))


def _start(cell: object, grain: Grain | None) -> dt.date | None:
    """The first day of the period with this label."""
    label = str(cell)
    try:
        if grain in (Grain.YEAR, Grain.DECADE):
            return dt.date(int(label[:4]), 1, 1)
        if grain in _MONTHS_IN:
            return dt.date(int(label[:4]), (int(label[-1]) - 1) * _MONTHS_IN[grain] + 1, 1)
        return dt.datetime.strptime(f"{label}-01"[:10], "%Y-%m-%d").date()
    except ValueError:
        return None
