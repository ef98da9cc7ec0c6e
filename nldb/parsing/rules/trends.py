"""Rises and falls between two periods: "the biggest drop in sales from 2023 to 2024"."""

from __future__ import annotations

import datetime as dt
from dataclasses import replace

from nldb.language.dates import Range
from nldb.language.dates.periods import between, period, shift
from nldb.language.meanings import Comparator, Degree, Quantity, When
from nldb.language.measures import is_descending, is_harm
from nldb.language.wording import Wording
from nldb.logic.form import Function, Grain, Operation
from nldb.logic.node import node
from nldb.logic.values import attribute_of
from nldb.parsing.drafts import (
    Change,
    Combined,
    Comparison,
    Cut,
    Draft,
    Expression,
    Measured,
    Predicate,
    Ranked,
    Total,
)
from nldb.parsing.grammar import Options, rule, worded
from nldb.parsing.rules.analysis import across, totalled
from nldb.parsing.rules.measuring import more_across
from nldb.parsing.scene import Scene, noted
from nldb.parsing.semantics.grounding import is_additive
from nldb.parsing.semantics.same_year import in_year_of
from nldb.words.units import TIME_UNITS

_GRAINS = (Grain.YEAR, Grain.QUARTER, Grain.MONTH)
_LARGE = ("", "big", "large", "great", "high", "sharp", "steep", "strong", "fast", "small", "low")
_SMALL = ("small", "low")


@node
class Periods:
    earlier: Range
    later: Range


@node
class Trend:
    """What has been said so far of a rise or a fall."""

    way: Degree | None  # None for a change either way
    total: Total | Combined | None = None
    periods: Periods | None = None
    step: Grain | None = None  # how long before the earlier period was
    cut: Cut | None = None
    beyond: tuple[Comparator, Quantity] | None = None
    in_percent: bool = False


@rule
def moved(scene: Scene, way: Degree | None = None) -> Options[Trend]:
    return [(Trend(way), ())]


@rule
def trend_of(scene: Scene, trend: Trend, amount: Expression) -> Options[Trend]:
    total = totalled(amount)
    if isinstance(total, Combined) and total.operation is Operation.PERCENT and not trend.total:
        way = _way_of(trend.way, total.left)
        return [(replace(trend, way=way, total=total), ("trend:of-share",))]
    if trend.total or not isinstance(total, Total) or total.source is None:
        return []
    if total is not amount and (not is_additive(total.value) or _is_timing(trend, total)):
        total = replace(total, function=Function.AVERAGE)
    return [(replace(trend, way=_way_of(trend.way, total), total=total), ())]


def _is_timing(trend: Trend, total: Total) -> bool:
    """A time that improves is not a sum: whoever stayed away would have the best of all."""
    attribute = attribute_of(total.value) if total.value else None
    is_time = attribute is not None and attribute.unit in TIME_UNITS
    return is_time and trend.way is not None and bool(trend.way.adjective)


def _way_of(way: Degree | None, figure: Expression) -> Degree | None:
    """Sales improve by rising, and delays by falling."""
    if way is None or not way.adjective:
        return way
    value, rows = (figure.value, figure.source) if isinstance(figure, Total) else (None, None)
    if value and (attribute := attribute_of(value)):
        return Degree("", is_descending(way, attribute))
    return Degree("", (way.adjective == "good") != bool(rows and is_harm(rows.entity)))


@rule
def trend_of_before(scene: Scene, amount: Expression, trend: Trend) -> Options[Trend]:
    return trend_of(scene, trend, amount)


@rule
def ends_of(scene: Scene, when: When) -> Options[Periods]:
    """One period is set against the one before, and the last of several against the first."""
    span = when.time
    if not isinstance(span, Range) or span.start.year < 20:
        return []
    if span.grain:
        return [(Periods(period(span.start, span.grain, -1), span), ("periods:one",))]
    last_day = span.end - dt.timedelta(1)
    for grain in _GRAINS:
        first, last = period(span.start, grain), period(last_day, grain)
        if (first.start, last.end) == (span.start, span.end):
            return [(Periods(first, last), ("periods:ends",))]
    return []


@rule
def two_periods(scene: Scene, first: When, second: When) -> Options[Periods]:
    first, second = in_year_of(first, second), in_year_of(second, first)
    if not isinstance(first.time, Range) or not isinstance(second.time, Range):
        return []
    earlier, later = sorted((first.time, second.time), key=lambda span: span.start)
    return [(Periods(earlier, later), ())] if earlier.end <= later.start else []


@rule
def later_and_earlier(scene: Scene, later: When, earlier: When) -> Options[Periods]:
    """ "In 2024 over 2023"."""
    found = two_periods(scene, later, earlier)
    return [(periods, f) for periods, f in found if periods.earlier != later.time]


@rule
def trend_over(scene: Scene, trend: Trend, periods: Periods) -> Options[Trend]:
    return [] if trend.periods else [(replace(trend, periods=periods), ())]


@rule
def trend_over_before(scene: Scene, periods: Periods, trend: Trend) -> Options[Trend]:
    return trend_over(scene, trend, periods)


@rule
def trend_on_previous(scene: Scene, trend: Trend, step: Grain) -> Options[Trend]:
    return [] if trend.step else [(replace(trend, step=step), ())]


@rule
def trend_on_previous_before(scene: Scene, step: Grain, trend: Trend) -> Options[Trend]:
    return trend_on_previous(scene, trend, step)


@rule
def trend_cut(scene: Scene, trend: Trend, cut: Cut) -> Options[Trend]:
    is_of_size = cut.degree is not None and cut.degree.adjective in _LARGE
    return [(replace(trend, cut=cut), ())] if is_of_size and trend.way and not trend.cut else []


@rule
def trend_cut_before(scene: Scene, cut: Cut, trend: Trend) -> Options[Trend]:
    return trend_cut(scene, trend, cut)


@rule
def trend_in_percent(scene: Scene, trend: Trend) -> Options[Trend]:
    return [] if trend.in_percent else [(replace(trend, in_percent=True), ())]


@rule
def trend_beyond(scene: Scene, trend: Trend, by: Comparator, extent: Quantity) -> Options[Trend]:
    """ "Fell by more than 10%"."""
    if by.degree != Degree("") or trend.beyond:
        return []
    in_percent = extent.unit is not None and extent.unit.name == "percent"
    beyond = by, Quantity(extent.number) if in_percent else extent
    return [(replace(trend, beyond=beyond, in_percent=in_percent), ())]


@worded
def trend_size(scene: Scene, wording: Wording, trend: Trend) -> Options[Expression]:
    """How far it rose or fell. Growth from each period to the next has rules of its own."""
    if trend.cut or trend.beyond or not trend.periods:
        return []
    rises = trend.way is not None and trend.way.more
    is_growth = rises and not wording.has("absolute")
    return noted(
        _size(scene, replace(trend, in_percent=trend.in_percent or is_growth)), "trend:size"
    )


@rule
def trend_holds(scene: Scene, trend: Trend) -> Options[Predicate]:
    """ "Whose sales fell", "with the biggest rise"."""
    if trend.way is None or (trend.cut and trend.beyond):
        return []
    is_flipped = not trend.periods and not trend.way.more  # a `Change` is signed
    if trend.cut is None:
        by, extent = trend.beyond or (Comparator(Degree("")), Quantity(0))
        if is_flipped:
            by = replace(by, degree=Degree("", more=False))
            extent = replace(extent, number=-extent.number)
        moves = Comparison(by, extent)
        return [(Measured(size, moves), (*f, "trend:holds")) for size, f in _size(scene, trend)]
    degree = trend.cut.degree or Degree("")
    is_largest = degree.more != (degree.adjective in _SMALL)
    cut = replace(trend.cut, degree=Degree("", is_largest != is_flipped))
    sizes = _size(scene, replace(trend, in_percent=trend.in_percent or degree.adjective == "fast"))
    return [(Ranked(size, cut), (*features, "trend:ranks")) for size, features in sizes]


@worded
def whether_trend(scene: Scene, wording: Wording, trend: Trend) -> Options[Draft]:
    """ "Did sales go up in 2024"."""
    if wording.lead or trend.cut or trend.beyond or not (trend.periods and trend.way):
        return []
    return [
        (Draft((size.left, size.right), predicates=(claim,)), features)
        for size, features in _size(scene, replace(trend, in_percent=False))
        if isinstance(size, Combined)
        for claim in [Measured(size.left, Comparison(Comparator(Degree("")), size.right), True)]
    ]


def _size(scene: Scene, trend: Trend) -> Options[Expression]:
    if trend.total is None:
        return []
    if trend.periods is None:
        return [(Change(trend.total, trend.in_percent, trend.step), ("trend:each-period",))]
    earlier, later = trend.periods.earlier, trend.periods.later
    if trend.step:
        earlier = between(shift(later.start, trend.step, -1), shift(later.end, trend.step, -1))
        if earlier.end > later.start:
            return []
    sides = tuple(Comparison(Comparator(None), When(span)) for span in (earlier, later))
    falls = trend.way is not None and not trend.way.more
    return [
        (_between(before, after, falls, trend.in_percent), features)
        for (before, after), features in across(scene, trend.total, sides)
    ]


def _between(before: Expression, after: Expression, falls: bool, in_percent: bool) -> Expression:
    if not falls:
        return Combined(Operation.GROWTH if in_percent else Operation.SUBTRACT, after, before)
    fall = Combined(Operation.SUBTRACT, before, after)
    return Combined(Operation.PERCENT, fall, before) if in_percent else fall


@rule
def more_across_after(
    scene: Scene, amount: Expression, comparator: Comparator, contrast: Draft
) -> Options[Predicate]:
    """ "Sold less in 2024 than in 2023"."""
    return more_across(scene, comparator, amount, contrast) if comparator.degree else []
