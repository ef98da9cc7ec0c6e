"""Percentiles, shares of a ranking, rates, multiples and bands."""

from __future__ import annotations

import math
from dataclasses import replace

from nldb.domain.model import Kind
from nldb.language.meanings import Comparator, Degree, Quantity, Term
from nldb.logic.form import (
    Arithmetic,
    Elapsed,
    Field,
    Function,
    Groups,
    Literal,
    Operation,
    Things,
    Value,
)
from nldb.logic.values import kind_of
from nldb.parsing.drafts import (
    Combined,
    Comparison,
    Cut,
    Draft,
    Expression,
    Multiple,
    Norm,
    Per,
    Predicate,
    Total,
)
from nldb.parsing.grammar import Options, rule, tight
from nldb.parsing.rules.analysis import across, over_one_set, share_that, totalled
from nldb.parsing.rules.expressions import summarise_per
from nldb.parsing.scene import Scene

MOST_BANDS = 12
Yardstick = Function | Norm | Expression


@tight
def percentile(scene: Scene, place: int) -> Options[Function]:
    return [(Function(f"percentile {place}"), ())] if 0 < place < 100 else []


@rule
def as_fraction(scene: Scene, number: Quantity) -> Options[float]:
    is_percent = number.unit is not None and number.unit.name == "percent"
    return [(number.number / 100, ())] if is_percent and number.number > 0 else []


@tight
def cut_share(scene: Scene, degree: Degree, share: float) -> Options[Cut]:
    """ "The top 10%"."""
    is_whole_percent = math.isclose(100 * share, round(100 * share))
    return [(Cut(share, degree), ())] if share < 1 and is_whole_percent else []


@rule
def cut_share_before(scene: Scene, share: float, degree: Degree) -> Options[Cut]:
    return cut_share(scene, degree, share)


@tight
def cut_top_share(scene: Scene, top: Degree, share: float, degree: Degree) -> Options[Cut]:
    return cut_share(scene, degree, share) if top == Degree("") else []


@rule
def per_so_many(
    scene: Scene, amount: Expression, number: Quantity, base: Expression
) -> Options[Expression]:
    """ "Claims per 1,000 policies"."""
    is_round = 1 < number.number < 100 or (number.number > 1 and number.number % 50 == 0)
    if number.unit or not is_round or amount == base:
        return []
    return [(Combined(Per(number.number), *over_one_set(totalled(amount), totalled(base))), ())]


@rule
def share_among(scene: Scene, amount: Expression, predicate: Predicate) -> Options[Expression]:
    """ "Of the parcels sent in May, what percentage were late"."""
    return share_that(scene, amount, predicate)


@rule
def summarise_periodic(
    scene: Scene, function: Function, period: Term, amount: Expression
) -> Options[Expression]:
    """ "Average monthly sales"."""
    return summarise_per(scene, function, amount, Groups(period.source, (period.value,)))


@rule
def ratio_across(scene: Scene, amount: Expression, contrast: Draft) -> Options[Expression]:
    """ "The ratio of sales in 2024 to 2023"."""
    pairs = across(scene, amount, contrast.versus)
    return [(Combined(Operation.DIVIDE, *pair), features) for pair, features in pairs]


@tight
def so_many_times(scene: Scene, number: Quantity, operation: Operation) -> Options[float]:
    is_factor = operation is Operation.MULTIPLY and not number.unit and number.number > 0
    return [(number.number, ())] if is_factor else []


@rule
def figure_as_yardstick(scene: Scene, figure: Expression) -> Options[Expression]:
    is_figure = isinstance(figure, Total) or (
        isinstance(figure, Term) and kind_of(figure.value) is Kind.MEASURE
    )
    return [(figure, (f"yardstick:{type(figure).__name__}",))] if is_figure else []


@rule
def against_multiple(
    scene: Scene, comparator: Comparator, factor: float, yardstick: Yardstick
) -> Options[Predicate]:
    """ "More than twice the average"."""
    return [(Comparison(comparator, Multiple(factor, yardstick)), ())] if comparator.degree else []


@rule
def reaches_multiple(scene: Scene, factor: float, yardstick: Yardstick) -> Options[Predicate]:
    """ "Twice the average" is that or more, and "half the average" that or less."""
    reaches = Comparator(Degree("", more=factor > 1), inclusive=True)
    is_bare = isinstance(yardstick, Term)
    return [] if is_bare else against_multiple(scene, reaches, factor, yardstick)


@rule
def beyond_by(
    scene: Scene, share: float, way: Comparator, yardstick: Yardstick
) -> Options[Predicate]:
    """ "20% above the average"."""
    return far_beyond_by(scene, Comparator(Degree(""), inclusive=True), share, way, yardstick)


@rule
def far_beyond_by(
    scene: Scene, extent: Comparator, share: float, way: Comparator, yardstick: Yardstick
) -> Options[Predicate]:
    """ "More than 20% below the average"."""
    if extent.degree != Degree("") or way.degree is None or way.degree.adjective:
        return []
    factor = round(1 + share if way.degree.more else 1 - share, 6)
    return against_multiple(scene, replace(way, inclusive=extent.inclusive), factor, yardstick)


@tight
def banded(scene: Scene, term: Expression) -> Options[Term]:
    """ "Price range"."""
    width = _round_width(term.value) if isinstance(term, Term) else None
    return banded_by(scene, term, Quantity(width)) if width else []


@rule
def banded_by(scene: Scene, term: Expression, width: Quantity) -> Options[Term]:
    """ "Price in bands of 50"."""
    if not isinstance(term, Term) or kind_of(term.value) is not Kind.MEASURE or width.number <= 0:
        return []
    if 8 * width.number % 1:
        return []  # a tenth is inexact in binary, and 0.3 would fall short of its band
    return [(Term(term.source, Arithmetic(Operation.BAND, term.value, Literal(width.number))), ())]


@tight
def so_wide_bands(scene: Scene, width: Quantity, term: Expression) -> Options[Term]:
    """ "Five-year age groups"."""
    return banded_by(scene, term, width)


@rule
def histogram(scene: Scene, term: Expression) -> Options[Draft]:
    """ "The distribution of prices"."""
    return [
        (Draft((Total(Function.COUNT, band.source),), (replace(band, source=everything),)), ())
        for band, _ in banded(scene, term)
        for everything in [Things(band.source.entity)]
    ]


def _round_width(value: Value) -> float | None:
    """The narrowest round width that covers a column in a few bands. Ages go by decades."""
    if type(value) is Elapsed and value.unit == "year":
        return 10
    if type(value) is not Field or value.attribute.low is None or value.attribute.high is None:
        return None
    extent = value.attribute.high - value.attribute.low
    if "age" in value.attribute.words and 20 < extent < 130:
        return 10
    widths = (0.25, 0.5, *(digit * 10**power for power in range(15) for digit in (1, 2, 5)))
    return next((width for width in widths if extent / width < MOST_BANDS), None)
