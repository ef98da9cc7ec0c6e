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
from nldb.english.literals import source_attribute
from nldb.english.phrase import listed
from nldb.language.chart_request import ChartKind
from nldb.logic.form import Field, Grain, Groups, Period
from nldb.logic.values import is_summary, kind_of
from nldb.output import figure_kinds, time_axis
from nldb.output.cells import Column, Row, columns_of, is_number, one_line

if TYPE_CHECKING:
    from nldb.answer import Answer

MOST_BARS = 30
MOST_SERIES = 10
MOST_SLICES = 10
_NEEDS = {
    ChartKind.ANY: "A chart needs figures, and something to set them against",
    ChartKind.AREA: "An area chart needs a figure for each of several periods or groups",
    ChartKind.BAR: "A bar chart needs a figure for each of several groups or things",
    ChartKind.LINE: "A line chart needs a figure for each of several periods or groups",
    ChartKind.NUMBER: "A big number needs a single figure",
    ChartKind.PIE: "A pie chart needs all the parts of a total, and none below zero",
    ChartKind.SCATTER: "A scatter chart needs two figures for each of several rows",
}


class Point(NamedTuple):
    label: str
    figure: float | None  # None breaks a line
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
    caveats: tuple[str, ...] = ()  # what was left out, or not done as asked

    @property
    def has_series(self) -> bool:
        return any(point.series for point in self.points)


def plan_chart(answer: Answer, kind: ChartKind | None = None) -> Plan | None:
    """The kind asked for if the result fits it, else the kind that suits it, else None."""
    if not answer.rows or not answer.readings:
        return None
    result = _Result(answer)
    if not result.measures:
        return None
    named = {
        ChartKind.NUMBER: result.number,
        ChartKind.SCATTER: result.scatter,
        ChartKind.BAR: result.bars,
        ChartKind.LINE: lambda: result.line(is_asked=True) or result.across(ChartKind.LINE),
        ChartKind.AREA: result.area,
        ChartKind.PIE: result.pie,
    }
    wanted = kind or answer.chart_kind or ChartKind.ANY
    plan = named[wanted]() if wanted in named else None
    misfit = _NEEDS[wanted] if wanted in named and not plan else ""
    if not (plan := plan or result.suited()):
        return None
    is_cut = answer.truncated and plan.kind is not ChartKind.BAR
    caveats = (
        misfit,
        *plan.caveats,
        f"The first {len(answer.rows):,} rows only" * is_cut,
        "Infinite values are left out" * result.has_infinity,
    )
    return replace(plan, caveats=tuple(filter(None, caveats)))


def why_no_chart(answer: Answer) -> str | None:
    """For an answer of which no chart can be made, if one was asked for."""
    return f"{_NEEDS[answer.chart_kind]}." if answer.chart_kind and answer.rows else None


class _Result:
    """A result's columns, sorted into measures and the keys that they are drawn against."""

    def __init__(self, answer: Answer) -> None:
        self.columns, self.truncated = columns_of(answer), answer.truncated
        self.form = answer.readings[0].form
        source = self.form.source
        self.is_grouped = isinstance(source, Groups)
        grouping = source.keys if isinstance(source, Groups) else ()
        values = [column.value for column in self.columns]
        places = range(len(values))
        self.measures = [
            place
            for place, column in enumerate(self.columns)
            if column.is_quantity and column.value not in grouping
        ]
        self.keys = [place for place in places if place not in self.measures]
        names = [place for place in self.keys if _named_by(self.columns[place]) is source.entity]
        if names and not self.is_grouped:  # a thing is drawn under its name alone
            self.keys = names
        derived = [place for place in self.measures if figure_kinds.is_derived(values[place])]
        self.plain = [place for place in self.measures if place not in derived]
        ranking = [p for p in self.measures if source.best and values[p] == source.best.value]
        # A share, growth or running total is there only because it was asked for.
        self.shown = (derived[-1:] or ranking or self.measures or [0])[0]
        scale = figure_kinds.scale_of(values[self.shown])
        alike = [p for p in self.plain if scale and figure_kinds.scale_of(values[p]) == scale]
        self.alike = alike[:MOST_SERIES] or [self.shown]  # the measures that share an axis
        self.all_rows = [tuple(map(_drawable, row)) for row in answer.rows]
        self.rows = [row for row in self.all_rows if is_number(row[self.shown])]
        self.has_infinity = any(row[self.shown] in (math.inf, -math.inf) for row in self.all_rows)

    def suited(self) -> Plan | None:
        plan = self.number() or self.line()
        return plan or (None if self.alike[1:] else self.scatter()) or self.bars()

    def number(self) -> Plan | None:
        if len(self.rows) != 1 or self.truncated or len(self.plain) > 1:
            return None
        point = Point(self._label(self.rows[0], self.keys), self.rows[0][self.shown])
        return self._plan(ChartKind.NUMBER, [point], [], [self.shown])

    def line(self, *, is_asked: bool = False) -> Plan | None:
        grains = [(p, grain) for p in self.keys if (grain := _grain(self.columns[p]))]
        if not grains:
            return None
        time, grain = grains[0]
        others = [place for place in self.keys if place != time]
        drawn = [self.shown] if others else self.alike
        is_lone_cycle = grain in time_axis.CYCLES and not (others or drawn[1:] or is_asked)
        if is_lone_cycle or (others and not self.is_grouped):
            return None
        dated = [row for row in self.all_rows if row[time]]
        points = [
            Point(self._label(row, [time]), _figure(row[place]), start, series)
            for row in dated
            if (start := time_axis.start_of(row[time], grain))
            for place in drawn
            for series in [self._label(row, others) or self._series(place, drawn)]
        ]
        names = {point.series for point in points}
        places = {(point.x, point.series) for point in points}
        if not len(names) < len(places) == len(dated) * len(drawn) or len(names) > MOST_SERIES:
            return None
        points = self._with_gaps(points, time, grain)
        if grain in time_axis.CYCLES:
            points = self._until_the_data_ends(points, drawn)
        plan = self._plan(ChartKind.LINE, points, [time], drawn)
        undated = ("Rows with no date are left out",) * (len(dated) < len(self.all_rows))
        caveats = plan.caveats + undated
        return replace(plan, grain=grain, series_name=self._name(others), caveats=caveats)

    def _with_gaps(self, points: list[Point], time: int, grain: Grain) -> list[Point]:
        """A line must not glide over a period that has no row: it drops to zero, or breaks."""
        key, figure = self.columns[time].value, self.columns[self.shown].value
        starts = {point.x for point in points if isinstance(point.x, dt.date)}
        if isinstance(key, Period):
            starts = time_axis.with_gap_ends(starts, grain)
        is_zero = key and figure_kinds.is_zero_if_absent(figure, self.form, key)
        filler = 0 if is_zero and not self.truncated else None
        known = {(point.x, point.series): point for point in points}
        names = dict.fromkeys(point.series for point in points)
        return [
            known.get((start, name)) or Point(time_axis.label_of(start, grain), filler, start, name)
            for start in sorted(starts)
            for name in names
        ]

    def _until_the_data_ends(self, points: list[Point], drawn: list[int]) -> list[Point]:
        """Set against an earlier year, the months still to come are no fall to zero."""
        open_ended = {
            self._series(place, drawn)
            for place in drawn
            if figure_kinds.is_of_the_last_year(self.columns[place].value)
        }
        kept = []
        for point in reversed(points):
            if point.figure:
                open_ended.discard(point.series)
            kept.append(point._replace(figure=None) if point.series in open_ended else point)
        return kept[::-1]

    def area(self) -> Plan | None:
        plan = self.line(is_asked=True)
        return replace(plan, kind=ChartKind.AREA) if plan else self.across(ChartKind.AREA)

    def scatter(self) -> Plan | None:
        if len(self.plain) < 2 or self.shown not in self.plain:
            return None
        x, y = self.plain[:2]
        rows = [row for row in self.all_rows if is_number(row[x]) and is_number(row[y])]
        points = [Point(self._label(row, self.keys), row[y], row[x]) for row in rows]
        if len(points) < 2:
            return None
        caveats = self._undrawn([x, y])
        return Plan(ChartKind.SCATTER, self.columns[y], points, self._name([x]), caveats=caveats)

    def across(self, kind: ChartKind, drawn: list[int] | None = None) -> Plan | None:
        """Every row under a label of its own."""
        drawn = drawn or self.alike
        rows = [row for row in self.all_rows if any(is_number(row[place]) for place in drawn)]
        if not self.keys or not rows:
            return None
        seen = Counter[str]()
        points = []
        for row in rows:
            label = self._label(row, self.keys)
            while seen[label]:  # two things with one name stay two
                seen[label] += 1
                label = f"{label} ({seen[label]})"
            seen[label] += 1
            points += [Point(label, _figure(row[p]), None, self._series(p, drawn)) for p in drawn]
        return self._plan(kind, points, self.keys, drawn)

    def bars(self) -> Plan | None:
        if not self.keys and len(self.rows) == 1 and self.alike[1:]:
            row = self.rows[0]
            points = [Point(self._series(p, self.alike), _figure(row[p])) for p in self.alike]
            return self._plan(ChartKind.BAR, points, [], self.alike)
        if (plan := self.across(ChartKind.BAR)) is None:
            return None
        count = len(plan.points) // len(self.alike)
        if count <= MOST_BARS and not self.truncated:
            return plan
        cut = f"The first {min(count, MOST_BARS)} of {'more than ' * self.truncated}{count:,}"
        points = plan.points[: MOST_BARS * len(self.alike)]
        return replace(plan, points=points, caveats=(cut, *plan.caveats))

    def pie(self) -> Plan | None:
        plan = self.across(ChartKind.PIE, [self.shown])
        if plan is None or not figure_kinds.is_part_of_a_whole(plan.measure.value):
            return None
        points = sorted(plan.points, key=lambda point: -(point.figure or 0))
        if self.truncated or (points[-1].figure or 0) < 0:
            return None
        if len(points) > MOST_SLICES:
            rest = [point.figure or 0 for point in points[MOST_SLICES - 1 :]]
            points[MOST_SLICES - 1 :] = [Point(f"{len(rest)} others", sum(rest))]
        return replace(plan, points=points)

    def _plan(
        self, kind: ChartKind, points: list[Point], keys: list[int], drawn: list[int]
    ) -> Plan:
        columns = [self.columns[place] for place in drawn]
        measure = max(columns, key=lambda column: column.decimals)
        if columns[1:]:
            names = dict.fromkeys(map(_quantity_name, columns))
            measure = replace(measure, name=listed(list(names)))
        return Plan(kind, measure, points, self._name(keys), caveats=self._undrawn(drawn))

    def _undrawn(self, drawn: list[int]) -> tuple[str, ...]:
        names = [self._series(p, self.measures) for p in self.measures if p not in drawn]
        return (f"Not drawn: {listed(names)}",) if names else ()

    def _series(self, place: int, drawn: list[int]) -> str:
        return one_line(self.columns[place].name).replace("_", " ") if drawn[1:] else ""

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


def _figure(cell: object) -> float | None:
    return cell if is_number(cell) else None


def _quantity_name(column: Column) -> str:
    if figure_kinds.scale_of(column.value) == "count":
        return "count"
    attribute = source_attribute(column.value)
    return attribute.name if attribute else "total"


def _grain(column: Column) -> Grain | None:
    """The calendar step of a column that can be a time axis."""
    value = column.value
    if isinstance(value, Period):
        return value.grain if value.grain in time_axis.GRAINS else None
    if value is None or is_summary(value):
        return None
    return {Kind.YEAR: Grain.YEAR, Kind.DATE: Grain.DAY}.get(kind_of(value))
