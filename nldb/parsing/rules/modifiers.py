"""Values, flags and dates that narrow a noun, alone or beside the name of their column."""

from __future__ import annotations

import datetime as dt
from dataclasses import replace

from nldb.domain.model import Attribute, Kind
from nldb.language.dates import Range
from nldb.language.meanings import Comparator, Degree, Has, Quantity, Term, When
from nldb.language.wording import Wording
from nldb.logic.form import (
    Field,
    Grain,
    Matches,
    OneOf,
    Period,
    Thing,
    Things,
)
from nldb.logic.sets import (
    all_of,
    conditions_of,
    intersect,
    negate,
    relate,
    rows_of,
)
from nldb.logic.values import kind_of
from nldb.parsing.drafts import Both, Comparison, Either, Expression, Filled, Negated, Predicate
from nldb.parsing.grammar import Options, rule, tight, worded
from nldb.parsing.scene import Scene
from nldb.parsing.semantics.binding import say_of


@rule
def fixed_test(scene: Scene, name: str) -> Options[Predicate]:
    if name == "zero":
        return [(Comparison(Comparator(None), Quantity(0)), ())]
    if name in ("negative", "positive"):
        return [(Comparison(Comparator(Degree("", name == "positive")), Quantity(0)), ())]
    today = When(Range(scene.today, scene.today + dt.timedelta(1), Grain.DAY, True))
    ahead = name == "future"
    return [(Comparison(Comparator(Degree("late" if ahead else "early"), ahead), today), ())]


@rule
def at_time(scene: Scene, when: When) -> Options[Predicate]:
    return [(Comparison(Comparator(None), when), ())]


@rule
def participle(scene: Scene, term: Term) -> Options[Predicate]:
    """ "Shipped orders" have a shipping date."""
    attribute = getattr(term.value, "attribute", None)
    return say_of(scene, term, Filled()) if attribute and attribute.has_missing else []


@tight
@worded
def opposite(scene: Scene, wording: Wording, predicate: Predicate) -> Options[Predicate]:
    """ "An unpaid invoice" is one that is not paid, which is not the same as no paid invoice."""
    if wording.gap:
        return []  # a prefix denies its own stem, and not the word after that
    if not isinstance(predicate, Has) or not (tests := conditions_of(rows_of(predicate.things))):
        return []
    return [(Has(Things(predicate.things.entity, (negate(all_of(tests)),))), ())]


def column_of(predicate: Predicate) -> Attribute | None:
    """The one attribute whose stored values a modifier names."""
    match predicate:
        case Has(Things(where=(OneOf(Field(attribute)) | Matches(Field(attribute)), *_))):
            return attribute
        case Negated():
            return column_of(predicate.predicate)
        case Both() | Either():
            first = column_of(predicate.first)
            return first if first is column_of(predicate.second) else None
    return None


def through(term: Term, predicate: Predicate) -> Predicate:
    """A predicate of the row that a term is read from, as one of the term's own set."""
    match predicate:
        case Has():
            reached = relate(getattr(term.value, "path", ()), rows_of(predicate.things))
            return Has(intersect(rows_of(term.source), reached))
        case Negated():
            return Negated(through(term, predicate.predicate))
        case Both() | Either():
            first, second = through(term, predicate.first), through(term, predicate.second)
            return replace(predicate, first=first, second=second)
    return predicate


@rule
def column_holds(scene: Scene, term: Expression, value: Predicate) -> Options[Predicate]:
    """ "Status cancelled"."""
    column = column_of(value)
    if not isinstance(term, Term) or column is None:
        return []
    named = term.value
    if type(named) is Thing and named.entity is column.entity:
        return [(through(term, value), (f"column:thing&{column in column.entity.labels}",))]
    if type(named) is not Field:
        return []
    if named.attribute is column:
        return [(through(term, value), ("column:same",))]
    for step in scene.graph.steps_through(named.attribute):
        if step.link.parent_columns == (column,):
            referred = replace(term, value=Field(column, (*named.path, step)))
            return [(through(referred, value), ("column:referred",))]
    if {named.attribute, column} <= set(column.entity.labels):
        return [(through(term, value), ("column:other-label",))]
    return []


@rule
def value_in_column(scene: Scene, value: Has, term: Term) -> Options[Predicate]:
    return column_holds(scene, term, value)


def is_grouping_period(wording: Wording, expression: Expression) -> bool:
    """In "per month last year" the months are what the figures are for, and are not tested."""
    if not isinstance(expression, Term) or not wording.follows("grouping"):
        return False
    return type(expression.value) is Period or kind_of(expression.value) is Kind.YEAR
