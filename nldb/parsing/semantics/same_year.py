"""Two dates that are set against each other share a year: "March versus April 2024"."""

from __future__ import annotations

from dataclasses import replace

from nldb.language.dates import Range
from nldb.language.dates.periods import shift
from nldb.language.meanings import When
from nldb.logic.form import Grain
from nldb.parsing.drafts import Comparison, Predicate


def in_year_of(when: When, other: When) -> When:
    own, theirs = when.time, other.time
    if not isinstance(own, Range) or not isinstance(theirs, Range):
        return when
    if own.year_stated or not theirs.year_stated or own.grain is not theirs.grain:
        return when
    years = theirs.start.year - own.start.year
    moved = own._replace(
        start=shift(own.start, Grain.YEAR, years), end=shift(own.end, Grain.YEAR, years)
    )
    return when if moved.start == theirs.start else When(moved)


def in_one_year(first: Predicate, second: Predicate) -> tuple[Predicate, Predicate]:
    match first, second:
        case Comparison(_, When() as one) as left, Comparison(_, When() as two) as right:
            return replace(left, operand=in_year_of(one, two)), replace(
                right, operand=in_year_of(two, one)
            )
    return first, second
