"""Kinds, groups and periods compared on one figure."""

from __future__ import annotations

from dataclasses import replace

from nldb.domain.model import Kind
from nldb.language.meanings import Comparator, Degree, Has, Quantity, Term, When
from nldb.language.wording import Wording
from nldb.logic.form import Elapsed, Field, Function, Period, Set, Thing, Things
from nldb.logic.sets import is_named, is_whole
from nldb.logic.values import kind_of
from nldb.parsing.drafts import (
    Comparison,
    Cut,
    Draft,
    Expression,
    Measured,
    Norm,
    Predicate,
    Ranked,
    Sorting,
    Total,
)
from nldb.parsing.grammar import Options, rule, tight, worded
from nldb.parsing.rules.alternatives import Sides, against_the_last, which_is_more
from nldb.parsing.rules.analysis import across, comparable_figure, difference_from
from nldb.parsing.rules.expressions import summarise
from nldb.parsing.rules.measuring import more_across
from nldb.parsing.rules.modifiers import column_of
from nldb.parsing.rules.nouns import measures_of
from nldb.parsing.rules.regrouping import extreme_periodic
from nldb.parsing.rules.sentences import as_term, show_split
from nldb.parsing.scene import Scene
from nldb.parsing.semantics.implicit import dates_of
from nldb.parsing.semantics.restriction import narrow

_RISING = Comparator(Degree(""))


def _is_kind(term: Term) -> bool:
    return type(term.value) is Thing or kind_of(term.value) in (Kind.CATEGORY, Kind.FLAG)


@worded
def compare_on(scene: Scene, wording: Wording, kind: Term, amount: Expression) -> Options[Draft]:
    """ "How do the branches compare on price"."""
    is_on = not {"on", "for", "by", "terms"}.isdisjoint(wording.own)
    return [(Draft((comparable_figure(amount),), (kind,)), ())] if is_on and _is_kind(kind) else []


@rule
def which_are_more(scene: Scene, comparator: Comparator, sides: Sides) -> Options[Draft]:
    """ "Are there more cats or dogs"."""
    column = column_of(sides[0])
    if column is None or column.kind is not Kind.CATEGORY or comparator.degree != _RISING.degree:
        return []
    return which_is_more(scene, comparator, Total(Function.COUNT, Things(column.entity)), sides)


def _since_last(scene: Scene, comparator: Comparator, when: When) -> list[Draft]:
    if comparator.degree is None or comparator.degree.adjective in ("early", "late"):
        return []
    return [contrast for contrast, _ in against_the_last(scene, Wording(), when)]


@rule
def now_against_last(
    scene: Scene, comparator: Comparator, amount: Expression, when: When
) -> Options[Draft]:
    """ "Are we getting more calls than last year": this year's, and last year's."""
    figures = (comparable_figure(amount),)
    return [(replace(both, outputs=figures), ()) for both in _since_last(scene, comparator, when)]


@rule
def more_than_last(
    scene: Scene, comparator: Comparator, amount: Expression, when: When
) -> Options[Predicate]:
    """ "Branches with more calls than last year"."""
    return [
        option
        for both in _since_last(scene, comparator, when)
        for option in more_across(scene, comparator, amount, both)
    ]


@rule
def whether_ahead(
    scene: Scene,
    first: Set,
    amount: Expression,
    comparator: Comparator,
    second: Set,
    function: Function | None = None,
) -> Options[Draft]:
    """ "Do men earn more than women": one figure for each kind, and not any one of them."""
    if not (isinstance(first, Things) and isinstance(second, Things) and comparator.degree):
        return []
    if first.entity is not second.entity or first == second:
        return []
    if not isinstance(amount, Term | Total) or (function and isinstance(amount, Total)):
        return []
    if any(is_whole(kind) or is_named(kind) for kind in (first, second)):
        return []
    figure = Total(function, amount.source, amount.value) if function else comparable_figure(amount)
    return [
        (Draft((left, right), predicates=(claim,)), features)
        for (left, right), features in across(scene, figure, (Has(first), Has(second)))
        for claim in [Measured(left, Comparison(comparator, right), against_own=True)]
    ]


@worded
def split_of(scene: Scene, wording: Wording, kind: Term) -> Options[Draft]:
    """ "The mix of grades"."""
    return show_split(scene, kind) if "of" in wording.gap and wording.following != "by" else []


@worded
def whether_has_more(
    scene: Scene, wording: Wording, first: Set, more: Comparator, amount: Expression, second: Set
) -> Options[Draft]:
    """ "Does the north have more calls than the south"."""
    return whether_ahead(scene, first, amount, more, second) if "than" in wording.own else []


@worded
def split_of_some(scene: Scene, wording: Wording, kind: Expression) -> Options[Draft]:
    """ "The breakdown of final results"."""
    is_narrowed = isinstance(kind, Term) and not is_whole(kind.source)
    return split_of(scene, wording, kind) if is_narrowed and "by" not in wording.own else []


@tight
def split_by_parent(scene: Scene, kinds: Things) -> Options[Draft]:
    """ "The status breakdown", where statuses are rows of a table."""
    key, steps = as_term(kinds), scene.graph.steps_from(kinds.entity)
    holders = [step.target for step in steps if not step.to_one]
    if not holders or not isinstance(key, Term) or any(step.up for step in steps):
        return []
    largest = max(holders, key=lambda entity: (scene.hint(entity) == "sure", entity.row_count))
    return [(Draft((Total(Function.COUNT, Things(largest)),), (key,)), ())]


@worded
def difference_between(
    scene: Scene, wording: Wording, amount: Expression, first: Predicate, second: Predicate
) -> Options[Expression]:
    """ "The difference in price between tea and coffee"."""
    return difference_from(scene, wording, first, amount, second) if column_of(first) else []


@tight
def latest_value(scene: Scene, degree: Degree, term: Expression) -> Options[Expression]:
    """ "The latest reading" is that of the latest row, and not the highest."""
    if degree.adjective not in ("early", "late", "recent") or not isinstance(term, Term):
        return []
    rows = term.source
    if type(term.value) is not Field or kind_of(term.value) is not Kind.MEASURE or rows.best:
        return []
    return [
        (Term(last, term.value), guess + features)
        for date, guess in dates_of(scene, rows.entity)[:1]
        for last, features in narrow(scene, rows, Ranked(date, Cut(1, degree)))[:1]
    ]


@worded
def done_again(scene: Scene, wording: Wording, things: Set) -> Options[Predicate]:
    """ "Ordered again". With more to come, as in "again in May", it is no count."""
    if wording.following.isalnum() or not is_whole(things):
        return []
    return [(Measured(Total(Function.COUNT, things), Comparison(_RISING, Quantity(1))), ())]


@tight
@worded
def norm_of_kind(scene: Scene, wording: Wording, kind: Term, function: Function) -> Options[Norm]:
    """ "The class average" is that of one's own class."""
    is_typical = function in (Function.AVERAGE, Function.MEDIAN)
    is_bare = wording.lead[-1:] == ("the",)  # "their class average" has rules of its own
    return [(Norm(function, kind), ())] if is_typical and is_bare and _is_kind(kind) else []


@worded
def sort_by_count(scene: Scene, wording: Wording, degree: Degree, things: Set) -> Options[Draft]:
    """ "From most to fewest calls"."""
    if not isinstance(things, Things) or degree.adjective or "most" not in wording.own:
        return []
    return [(Draft(order=(Sorting(Total(Function.COUNT, things), degree),)), ())]


@rule
def with_their_worth(scene: Scene, draft: Draft) -> Options[Draft]:
    """ "How many orders are there, and what are they worth"."""
    match draft.outputs:
        case (Total(Function.COUNT, Things() as rows, None) as count,) if not draft.whole:
            return [
                (replace(draft, outputs=(count, Total(Function.SUM, term.source, term.value))), f)
                for term, f in measures_of(scene, rows)[:2]
            ]
    return []


@worded
def averaged_afterwards(scene: Scene, wording: Wording, draft: Draft) -> Options[Draft]:
    """ "How long does a call take at each branch, on average": there is one figure, an average."""
    match draft.outputs:
        case (Term() as term,) if kind_of(term.value) is Kind.MEASURE and not draft.whole:
            if not draft.keys or ("per" in wording.own and type(term.value) is not Elapsed):
                return []  # other rules give the average per branch
            notes = ("averaged:after-each",) * wording.holds("each")
            averages = summarise(scene, Function.AVERAGE, replace(term, adds_up=False))
            return [(replace(draft, outputs=(figure,)), f + notes) for figure, f in averages]
    return []


@worded
def summarise_each(
    scene: Scene, wording: Wording, function: Function, each: Draft, term: Expression
) -> Options[Draft]:
    """ "Average each branch's takings"."""
    if not each.keys or not isinstance(term, Term) or "'s" not in wording.own:
        return []
    return [(replace(each, outputs=(total,)), f) for total, f in summarise(scene, function, term)]


@rule
def split_between(scene: Scene, contrast: Draft) -> Options[Draft]:
    """ "The split between cats and dogs"."""
    column = column_of(contrast.versus[0])
    counts = (Total(Function.COUNT, Things(column.entity)),) if column else ()
    return [(replace(contrast, outputs=counts), ())] if counts else []


@rule
def extreme_in_one(
    scene: Scene, degree: Degree, amount: Expression, period: Term
) -> Options[Expression]:
    """ "The most sales in a single month"."""
    return extreme_periodic(scene, degree, period, amount) if type(period.value) is Period else []
