"""One thing set against another: the rest, its absence, another side of a date, or a choice."""

from __future__ import annotations

from dataclasses import replace

from nldb.domain.model import Kind
from nldb.language.dates import Range
from nldb.language.dates.periods import between, period, shift
from nldb.language.dates.phrase import MONTHS, UNITS
from nldb.language.meanings import Comparator, Degree, Has, Term, When
from nldb.language.measures import PLAIN_ADJECTIVES, is_descending
from nldb.language.wording import Wording
from nldb.logic.form import Field, Function, Grain, Operation, Query, Set, Things
from nldb.logic.sets import intersect, is_whole
from nldb.logic.values import attribute_of, kind_of
from nldb.parsing.drafts import (
    Change,
    Combined,
    Comparison,
    Cut,
    Draft,
    Either,
    Expression,
    Negated,
    Predicate,
    Ranked,
    Total,
)
from nldb.parsing.grammar import Options, rule, worded
from nldb.parsing.resolve.assembly import assemble
from nldb.parsing.rules.analysis import ratio, totalled
from nldb.parsing.rules.exclusions import leave_out
from nldb.parsing.rules.expressions import restricted, summarise
from nldb.parsing.rules.modifiers import column_of
from nldb.parsing.rules.sentences import as_term, group_by
from nldb.parsing.scene import Scene
from nldb.parsing.semantics.argmax import ANY_COUNT
from nldb.parsing.semantics.grounding import is_additive
from nldb.parsing.semantics.restriction import narrow

Sides = tuple[Predicate, Predicate]


@rule
def against_the_rest(scene: Scene, predicate: Predicate) -> Options[Draft]:
    """ "Peru versus the rest", "with and without a garden"."""
    return [(Draft(versus=(predicate, Negated(predicate))), ())] * isinstance(predicate, Has)


@rule
def around_date(scene: Scene, when: When) -> Options[Draft]:
    sides = tuple(Comparison(Comparator(Degree(side)), when) for side in ("early", "late"))
    return [(Draft(versus=sides), ())] if isinstance(when.time, Range) else []


@rule
def with_and_less(scene: Scene, predicate: Predicate, things: Things) -> Options[Draft]:
    """ "Including and excluding void tickets"."""
    return [
        (Draft(versus=(Has(things), *rest.predicates)), features)
        for rest, features in leave_out(scene, predicate, things)
    ]


@rule
def against_a_year_earlier(scene: Scene, when: When) -> Options[Draft]:
    span = when.time
    if not isinstance(span, Range) or span.start.year < 2:
        return []
    return _periods(
        span, between(shift(span.start, Grain.YEAR, -1), shift(span.end, Grain.YEAR, -1))
    )


@worded
def against_the_last(scene: Scene, wording: Wording, when: When) -> Options[Draft]:
    """ "Compared with last year" is this year compared with it."""
    span = when.time
    follows_date = any(w[:1].isdigit() or w in MONTHS or w in UNITS for w in wording.lead)
    if not isinstance(span, Range) or span.grain is None or follows_date:
        return []
    current = period(scene.today, span.grain)
    return _periods(current, span) if current.start == span.end else []


@rule
def against_the_one_before(scene: Scene, when: When, step: Grain) -> Options[Draft]:
    """ "In 2024 than the year before"."""
    span = when.time
    if not isinstance(span, Range) or span.start.year < 2:
        return []
    earlier = between(shift(span.start, step, -1), shift(span.end, step, -1))
    return _periods(span, earlier) if earlier.end <= span.start else []


@rule
def against_what_was_said(scene: Scene, side: Predicate) -> Options[Draft]:
    """ "What did tea sell, compared with coffee": `split_contrast` finds the other side."""
    is_date = isinstance(side, Comparison) and isinstance(side.operand, When)
    return [(Draft(versus=(side,)), ())] if is_date or column_of(side) else []


@rule
def split_into(scene: Scene, kinds: Predicate) -> Options[Draft]:
    """ "Split into tea and coffee"."""
    column = column_of(kinds)
    if column is None or not isinstance(kinds, Either):
        return []
    return [(Draft(keys=(Term(Things(column.entity), Field(column)),), predicates=(kinds,)), ())]


@rule
def as_a_change(scene: Scene, draft: Draft) -> Options[Draft]:
    """ "Sales in 2024 vs 2023, percentage change"."""
    total = totalled(draft.outputs[0]) if len(draft.outputs) == 1 else None
    if not isinstance(total, Total) or not draft.versus or draft.versus[2:]:
        return []
    return [(replace(draft, outputs=(Change(total, in_percent=True),)), ())]


@worded
def by_flag(scene: Scene, wording: Wording, flag: Term) -> Options[Draft]:
    """ "By student status"."""
    return group_by(scene, wording, flag) if kind_of(flag.value) is Kind.FLAG else []


@rule
def extreme_summary(
    scene: Scene, term: Expression, cut: Cut, function: Function
) -> Options[Predicate]:
    """ "Earns the most on average"."""
    totals = summarise(scene, function, term) if isinstance(term, Term) else []
    return [(Ranked(total, cut), features) for total, features in totals]


def _periods(*spans: Range) -> Options[Draft]:
    sides = tuple(Comparison(Comparator(None), When(span)) for span in spans)
    return [(Draft(versus=sides), ())]


@rule
def contrast_tests(scene: Scene, first: Predicate, second: Predicate) -> Options[Draft]:
    """ "Over $200 versus under $200"."""
    are_limits = all(isinstance(t, Comparison) and t.comparator.degree for t in (first, second))
    return [(Draft(versus=(first, second)), ())] if are_limits and first != second else []


@rule
def counts_side_by_side(scene: Scene, first: Set, second: Set) -> Options[Draft]:
    """ "Long calls versus short calls"."""
    are_kinds = isinstance(first, Things) and isinstance(second, Things)
    if not are_kinds or first.entity is not second.entity or first == second:
        return []
    if is_whole(first) or is_whole(second):
        return []
    if (column := column_of(Has(first))) and column is column_of(Has(second)):
        return []  # two values of one column are a contrast, which gives a row for each
    return [(Draft((Total(Function.COUNT, first), Total(Function.COUNT, second))), ())]


@rule
def either_side(scene: Scene, first: Predicate, second: Predicate) -> Options[Sides]:
    are_dates = all(isinstance(getattr(p, "operand", None), When) for p in (first, second))
    are_values = column_of(first) is not None and column_of(first) is column_of(second)
    return [((first, second), ())] if first != second and (are_dates or are_values) else []


@rule
def which_is_more(
    scene: Scene, comparator: Comparator, amount: Expression, sides: Sides
) -> Options[Draft]:
    """ "Which has more clients, Peru or Chile". Two periods are shown side by side."""
    degree, column = comparator.degree, column_of(sides[0])
    if degree is None or comparator.inclusive or degree.adjective not in ("", *PLAIN_ADJECTIVES):
        return []
    figure = totalled(amount)
    if isinstance(amount, Term) and isinstance(figure, Total) and not is_additive(amount.value):
        figure = replace(figure, function=Function.AVERAGE)
    if column is None:
        return [(Draft((figure,), versus=sides), ())]
    key = Term(Things(column.entity), Field(column))
    return [(Draft((figure,), (key,), (Either(*sides),), cut=Cut(1, degree)), ())]


@rule
def which_is_more_of(
    scene: Scene, comparator: Comparator, sides: Sides, amount: Expression
) -> Options[Draft]:
    return which_is_more(scene, comparator, amount, sides)


@rule
def amount_is_more(
    scene: Scene, amount: Expression, comparator: Comparator, sides: Sides
) -> Options[Draft]:
    return which_is_more(scene, comparator, amount, sides)


@rule
def amount_is_more_in(
    scene: Scene, amount: Expression, comparator: Comparator, limit: Predicate, sides: Sides
) -> Options[Draft]:
    """ "Which sold more in 2024, tea or coffee"."""
    if column_of(limit) is column_of(sides[0]):
        return []
    return [
        (draft, before + after)
        for some, before in restricted(scene, amount, limit)[:1]
        for draft, after in which_is_more(scene, comparator, some, sides)
    ]


@rule
def which_has_more(
    scene: Scene, sides: Sides, comparator: Comparator, amount: Expression
) -> Options[Draft]:
    return which_is_more(scene, comparator, amount, sides)


def _part_and_whole(amount: Expression) -> list[tuple[Total, Total]]:
    part = totalled(amount)
    if not isinstance(part, Total) or not isinstance(part.source, Things) or is_whole(part.source):
        return []
    is_added = part.function in (Function.COUNT, Function.SUM)
    return [(part, replace(part, source=Things(part.source.entity)))] if is_added else []


@rule
def with_its_share(scene: Scene, amount: Expression) -> Options[Draft]:
    """ "How many calls were missed, and what percentage is that"."""
    return [
        (Draft((part, Combined(Operation.PERCENT, part, whole))), ())
        for part, whole in _part_and_whole(amount)
    ]


@rule
def with_its_whole(scene: Scene, amount: Expression) -> Options[Draft]:
    """ "How many calls were missed, out of how many"."""
    return [(Draft(both), ()) for both in _part_and_whole(amount)]


@rule
def ratio_after(scene: Scene, left: Expression, right: Expression) -> Options[Expression]:
    """ "The debt to income ratio"."""
    return ratio(scene, left, right)


@rule
def same_figure_less(scene: Scene, left: Expression, right: Expression) -> Options[Expression]:
    """ "Sales in Peru minus sales in Chile"."""
    first, second = totalled(left), totalled(right)
    if not isinstance(first, Total) or not isinstance(second, Total) or first == second:
        return []
    is_same = replace(first, source=second.source) == second
    is_same = is_same and second.source is not None and not is_whole(second.source)
    return [(Combined(Operation.SUBTRACT, first, second), ())] if is_same else []


@rule
def share_out_of(scene: Scene, part: Expression, whole: Expression) -> Options[Expression]:
    """ "The share of late trains out of all trains"."""
    some, every = totalled(part), totalled(whole)
    if not isinstance(some, Total) or not isinstance(every, Total) or some == every:
        return []
    if not (isinstance(some.source, Things) and isinstance(every.source, Things)):
        return []
    if some.source.entity is not every.source.entity:
        return []
    within = intersect(some.source, every.source)
    return [(Combined(Operation.PERCENT, replace(some, source=within), every), ())]


@rule
def two_ends(scene: Scene, first: Cut, second: Cut) -> Options[tuple[Cut, Cut]]:
    """Not "first and last", which mostly opens a name or asks for two dates."""
    is_of_time = any(
        not c.degree or c.degree.adjective in ("early", "late") for c in (first, second)
    )
    are_ends = first.degree != second.degree and not (first.nth or second.nth or is_of_time)
    return [((first, second), ())] if are_ends and first.count in (1, second.count) else []


@rule
def both_ends(
    scene: Scene, ends: tuple[Cut, Cut], things: Set, amount: Expression | None = None
) -> Options[Draft]:
    """ "The cheapest and dearest room", "the top 3 and bottom 3 shops by sales"."""
    degree, options = ends[0].degree or Degree(""), list[tuple[Draft, tuple[str, ...]]]()
    for ranked, before in narrow(scene, things, Ranked(amount, ends[1]))[:2]:
        draft = Draft((as_term(ranked),))
        for query, after in assemble(scene, draft)[:1]:
            best = query.source.best
            if best and is_descending(degree, attribute_of(best.value)) != best.descending:
                outputs = tuple(dict.fromkeys((*query.outputs, best.value)))
                other = replace(query.source, best=replace(best, descending=not best.descending))
                whole = Query(other, outputs, also=(Query(query.source, outputs),))
                options.append((replace(draft, whole=whole), before + after))
    return options


@rule
def both_ends_by_count(scene: Scene, ends: tuple[Cut, Cut], things: Set) -> Options[Draft]:
    """ "The most and least common rig"."""
    return both_ends(scene, ends, things, ANY_COUNT)


@rule
def both_ends_after(
    scene: Scene, things: Set, ends: tuple[Cut, Cut], amount: Expression | None = None
) -> Options[Draft]:
    """ "Which shop has the most and the fewest calls"."""
    return both_ends(scene, ends, things, amount)


@rule
def both_ends_apart(
    scene: Scene, things: Set, first: Cut, amount: Expression, second: Cut
) -> Options[Draft]:
    """ "Which shop has the most calls, and which the fewest"."""
    pairs = two_ends(scene, first, second)
    return [option for ends, _ in pairs for option in both_ends(scene, ends, things, amount)]


@rule
def with_share_of(scene: Scene, amount: Expression, whole: Expression) -> Options[Draft]:
    """ "How many calls were missed, and what share of all calls is that"."""
    shares = share_out_of(scene, amount, whole)
    return [(Draft((totalled(amount), share)), features) for share, features in shares]
