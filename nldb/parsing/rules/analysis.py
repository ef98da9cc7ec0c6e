"""Figures made of other figures: arithmetic, durations, shares and change over time."""

from __future__ import annotations

from dataclasses import replace

from nldb.domain.model import Kind
from nldb.domain.paths import is_to_one
from nldb.language.dates import Range
from nldb.language.meanings import Comparator, Degree, Features, Has, Quantity, Term, When
from nldb.language.measures import is_descending, is_money
from nldb.language.wording import Wording
from nldb.logic.form import During, Function, Grain, Groups, Literal, Operation, Period, Set, Things
from nldb.logic.sets import after_cut, intersect, is_named, is_whole, relate, rows_of
from nldb.logic.values import attribute_of, is_number, is_summary, kind_of, seen_from
from nldb.parsing.drafts import (
    Change,
    Combined,
    Comparison,
    Draft,
    Expression,
    Measured,
    Predicate,
    Running,
    Share,
    Total,
)
from nldb.parsing.grammar import Options, rule, tight, worded
from nldb.parsing.rules.expressions import Summary, is_key, restricted, summarise
from nldb.parsing.rules.modifiers import column_of
from nldb.parsing.rules.nouns import measures_of
from nldb.parsing.scene import Scene, noted, routes
from nldb.parsing.semantics.grounding import combine, is_additive, is_ratio, place
from nldb.parsing.semantics.implicit import dates_of, graded_by
from nldb.parsing.semantics.restriction import narrow
from nldb.words.units import TIME_UNITS, Unit

_MONTHS = {Grain.YEAR: 12, Grain.QUARTER: 3, Grain.MONTH: 1}


@rule
def as_amount(scene: Scene, phrase: Expression | Set) -> Options[Expression]:
    if isinstance(phrase, Things):
        return [(Total(Function.COUNT, phrase), ())]
    if isinstance(phrase, Groups | Change):
        return []
    if isinstance(phrase, Term) and (not is_number(phrase.value) or is_key(phrase.value)):
        return []
    return [(phrase, ())]


def totalled(expression: Expression) -> Expression:
    if isinstance(expression, Term):
        return Total(Function.SUM, expression.source, expression.value)
    return expression


def comparable_figure(amount: Expression) -> Expression:
    """What groups are compared by: a total, but the average of a price or of people's own pay."""
    if not isinstance(amount, Term):
        return amount
    is_typical = amount.source.entity.is_person or not (amount.adds_up or is_additive(amount.value))
    return Total(Function.AVERAGE if is_typical else Function.SUM, amount.source, amount.value)


@rule
def arithmetic(
    scene: Scene, left: Expression, operation: Operation, right: Expression
) -> Options[Expression]:
    if any(isinstance(e, Term) and kind_of(e.value) is not Kind.MEASURE for e in (left, right)):
        return []
    options = _combined(scene, operation, left, right)
    if operation is Operation.DIVIDE and isinstance(left, Term) and isinstance(right, Term):
        overall = _combined(scene, operation, totalled(left), totalled(right))
        options += noted(overall, "divide:of-totals")
    if operation is Operation.MULTIPLY and _is_percentage(left) != _is_percentage(right):
        return [(_in_hundredths(product), features) for product, features in options]
    return options


def _is_percentage(expression: Expression) -> bool:
    attribute = attribute_of(expression.value) if isinstance(expression, Term) else None
    if attribute is None or (attribute.high or 0) <= 1:
        return False
    return attribute.unit == "percent" or attribute.words[-1] in ("percent", "percentage")


def _in_hundredths(product: Expression) -> Expression:
    """Salary times 5% is a twentieth of it."""
    if not isinstance(product, Term):
        return product
    return replace(product, value=combine(Operation.DIVIDE, product.value, Literal(100)))


def _combined(
    scene: Scene, operation: Operation | str, left: Expression, right: Expression
) -> Options[Expression]:
    """Row by row where both sides are values of one row; else between totals."""
    if left == right:
        return []
    if isinstance(left, Term) and isinstance(right, Term) and left.value != right.value:
        first, second = rows_of(left.source), rows_of(right.source)
        for near, far, swap in ((first, second, False), (second, first, True)):
            for path, features in routes(scene, near.entity, far.entity)[:1]:
                if is_to_one(path):
                    rows = near if is_whole(far) else intersect(near, relate(path, far))
                    values = (
                        (seen_from(path, left.value), right.value)
                        if swap
                        else (left.value, seen_from(path, right.value))
                    )
                    return [(Term(rows, combine(operation, *values)), features)]
        return []
    if not isinstance(operation, Operation) and Term in (type(left), type(right)):
        return []
    return [(Combined(operation, *over_one_set(totalled(left), totalled(right))), ())]


def over_one_set(left: Expression, right: Expression) -> tuple[Expression, Expression]:
    """In "tax as a share of sales in May", two columns of one table are both those of May."""
    match left, right:
        case (
            Total(Function.SUM, Things() as first, one),
            Total(Function.SUM, Things() as second, other),
        ) if first.entity is second.entity and one != other:
            rows = intersect(first, second)
            if rows in (first, second):
                return Total(Function.SUM, rows, one), Total(Function.SUM, rows, other)
    return left, right


@worded
def per_thing(
    scene: Scene, wording: Wording, figure: Expression, operation: Operation, things: Set
) -> Options[Expression]:
    """ "Which city has the highest revenue per customer": a ratio, as the groups are cities."""
    is_sum = (
        isinstance(figure, Term)
        and kind_of(figure.value) is Kind.MEASURE
        and is_additive(figure.value)
    )
    if operation in (Operation.SUBTRACT, Operation.ADD):  # "income minus expenses"
        return [
            (net, (*guess, *features, "operand:things-as-money"))
            for term, guess in measures_of(scene, things)[:1]
            if (column := attribute_of(term.value)) and is_money(column)
            for net, features in _combined(scene, operation, totalled(figure), totalled(term))
        ]
    if (
        operation is not Operation.DIVIDE
        or not is_sum
        or not is_whole(things)
        or not (wording.has("grading") or wording.following == "by")
    ):
        return []
    return [(Combined(operation, totalled(figure), Total(Function.COUNT, things)), ())]


@rule
def scaled(
    scene: Scene, factor: Quantity, operation: Operation, term: Expression
) -> Options[Expression]:
    """ "Three times the income"."""
    if operation is not Operation.MULTIPLY or factor.unit or not isinstance(term, Term):
        return []
    product = combine(operation, Literal(factor.number), term.value)
    return [(replace(term, value=product), ())] if kind_of(term.value) is Kind.MEASURE else []


@rule
def multiple(scene: Scene, factor: float, term: Expression) -> Options[Expression]:
    return scaled(scene, Quantity(factor), Operation.MULTIPLY, term)


@rule
def ratio(scene: Scene, left: Expression, right: Expression) -> Options[Expression]:
    options = _combined(scene, Operation.DIVIDE, left, right)
    if isinstance(left, Term) and isinstance(right, Term):
        overall = _combined(scene, Operation.DIVIDE, totalled(left), totalled(right))
        options += noted(overall, "ratio:of-totals")
    return options


@rule
def percentage_of(scene: Scene, part: Expression, whole: Expression) -> Options[Expression]:
    rowwise = _combined(scene, Operation.PERCENT, part, whole)
    overall = _combined(scene, Operation.PERCENT, totalled(part), totalled(whole))
    return rowwise + noted(overall, "percent:of-totals")


@rule
def difference(scene: Scene, left: Expression, right: Expression) -> Options[Expression]:
    return _combined(scene, Operation.SUBTRACT, left, right)


@rule
def spread(scene: Scene, ends: tuple[Summary, ...], term: Expression) -> Options[Expression]:
    """ "The difference between the highest and lowest price"."""
    return [
        (Combined(Operation.SUBTRACT, left, right), first + second)
        for left, first in summarise(scene, ends[0], term)[:1]
        for right, second in summarise(scene, ends[1], term)[:1]
        if len(ends) == 2
    ]


def across(
    scene: Scene, amount: Expression, sides: tuple[Predicate, ...]
) -> Options[tuple[Expression, Expression]]:
    """One amount, under each of two contrasted conditions."""
    figure = totalled(amount)
    if isinstance(amount, Term) and not (amount.adds_up or is_additive(amount.value)):
        figure = comparable_figure(amount)
    return [
        ((left, right), first + second)
        for left, first in restricted(scene, figure, sides[0])[:1]
        for right, second in restricted(scene, figure, sides[1])[:1]
        if len(sides) == 2
    ]


@worded
def difference_across(
    scene: Scene, wording: Wording, amount: Expression, contrast: Draft
) -> Options[Expression]:
    if isinstance(amount, Term) and wording.has("average"):
        amount = Total(Function.AVERAGE, amount.source, amount.value)
    amount = comparable_figure(amount)
    is_shortfall = not {"fewer", "less", "lower"}.isdisjoint(wording.own[2:3])
    pairs = across(scene, amount, contrast.versus[:: -1 if is_shortfall else 1])
    return [(Combined(Operation.SUBTRACT, *pair), features) for pair, features in pairs]


@worded
def difference_from(
    scene: Scene, wording: Wording, first: Predicate, amount: Expression, second: Predicate
) -> Options[Expression]:
    """ "How much more does tea cost than coffee"."""
    sides = Draft(versus=(first, second))
    is_alike = column_of(first) is column_of(second) and first != second
    return difference_across(scene, wording, amount, sides) if is_alike else []


@worded
def margin(scene: Scene, wording: Wording, degree: Degree, contrast: Draft) -> Options[Expression]:
    """ "How much bigger is A than B"."""
    column, options = column_of(contrast.versus[0]), list[tuple[Expression, Features]]()
    for term, guess in graded_by(scene, degree, column.entity) if column else ():
        if kind_of(term.value) is Kind.MEASURE:
            order = 1 if is_descending(degree, attribute_of(term.value)) else -1
            sides = Draft(versus=contrast.versus[::order])
            options += noted(difference_across(scene, wording, term, sides), *guess)
    return options


@rule
def time_until(scene: Scene, unit: Unit, end: Expression) -> Options[Expression]:
    """ "Days to close", from when the thing began, or from then until today."""
    if unit.name not in TIME_UNITS or not isinstance(end, Term):
        return []
    if kind_of(end.value) is not Kind.DATE:
        return []
    options: Options[Expression] = [
        (replace(end, value=combine(unit.name, end.value, Literal(scene.today))), ("since:False",))
    ]
    for start, guess in dates_of(scene, end.source.entity):
        options += noted(time_between(scene, unit, start, end), *guess, "until:False")
    return options


@rule
def summarise_time(
    scene: Scene, unit: Unit, function: Function, end: Expression
) -> Options[Expression]:
    return [
        (total, before + after)
        for span, before in time_until(scene, unit, end)
        for total, after in summarise(scene, function, span)
    ]


@rule
def time_between(
    scene: Scene, unit: Unit, start: Expression, end: Expression
) -> Options[Expression]:
    dated = all(
        isinstance(e, Term | Total) and e.value and kind_of(e.value) is Kind.DATE
        for e in (start, end)
    )
    if not dated or unit.name not in TIME_UNITS:
        return []
    if isinstance(start, Term) and isinstance(end, Total):  # "from joining to the first visit"
        return [
            (replace(start, value=combine(unit.name, start.value, own)), features)
            for own, features in place(scene, end, start.source, None)[:1]
            if is_summary(own)
        ]
    return _combined(scene, unit.name, start, end)


@rule
def time_spanned(
    scene: Scene, unit: Unit, ends: tuple[Summary, ...], things: Set
) -> Options[Expression]:
    """ "Days between the first and last order"."""
    if len(ends) != 2 or any(getattr(e, "adjective", "") not in ("early", "late") for e in ends):
        return []
    return [
        (span, guess + features)
        for date, guess in dates_of(scene, things.entity)[:1]
        for term, _ in restricted(scene, date, Has(things))[:1]
        for first, _ in summarise(scene, Function.MINIMUM, term)
        for last, _ in summarise(scene, Function.MAXIMUM, term)
        for span, features in time_between(scene, unit, first, last)
    ]


def _has_parts(total: Total) -> bool:
    """Counts and sums do. A lowest value does not, nor a sum of years or of percentages."""
    if total.function is not Function.SUM or total.value is None:
        return total.function is Function.COUNT
    return kind_of(total.value) is Kind.MEASURE and not is_ratio(total.value)


@rule
def share(scene: Scene, amount: Expression) -> Options[Expression]:
    """Each group's share, or "the percentage of open orders" among all orders."""
    total = totalled(amount)
    if not isinstance(total, Total) or not isinstance(total.source, Things):
        return []
    if not _has_parts(total):
        return []
    options: Options[Expression] = [(Share(total), ("share:of-groups",))]
    if not is_whole(total.source):
        whole = replace(total, source=Things(total.source.entity))
        options.append((Combined(Operation.PERCENT, total, whole), ("share:of-all",)))
    return options


@rule
def share_that(scene: Scene, amount: Expression, predicate: Predicate) -> Options[Expression]:
    whole = totalled(amount)
    if not isinstance(whole, Total) or not _has_parts(whole):
        return []
    if isinstance(whole.source, Things):
        whole = replace(whole, source=after_cut(whole.source))
    return [
        (Combined(Operation.PERCENT, part, whole), features)
        for part, features in restricted(scene, whole, predicate)
        if part != whole
    ]


@rule
def share_of_all(scene: Scene, predicate: Predicate, amount: Expression) -> Options[Expression]:
    """ "Exports as a percentage of sales"."""
    return share_that(scene, amount, predicate)


@tight
def rate(scene: Scene, predicate: Predicate) -> Options[Expression]:
    """ "The escalation rate"."""
    if not isinstance(predicate, Has) or is_named(rows_of(predicate.things)):
        return []
    return share_that(scene, Total(Function.COUNT, Things(predicate.things.entity)), predicate)


@rule
def running(scene: Scene, amount: Expression) -> Options[Expression]:
    total = totalled(amount)
    return [(Running(total), ())] if isinstance(total, Total) else []


@rule
def plain_change(scene: Scene, grain: Grain | None = None) -> Options[tuple[Grain | None]]:
    return [((grain,), ())]


@worded
def changed(
    scene: Scene, wording: Wording, over: tuple[Grain | None], amount: Expression
) -> Options[Expression]:
    total = totalled(amount)
    if not isinstance(total, Total):
        return []
    in_percent = wording.has("percent") or not wording.has("absolute")
    return [(Change(total, in_percent, over[0]), ())]


@worded
def changed_after(
    scene: Scene, wording: Wording, amount: Expression, over: tuple[Grain | None]
) -> Options[Expression]:
    return changed(scene, wording, over, amount)


@worded
def changed_over(
    scene: Scene, wording: Wording, grain: Grain, amount: Expression, _: tuple[Grain | None]
) -> Options[Expression]:
    return changed(scene, wording, (grain,), amount)


@rule
def time_spanned_for(
    scene: Scene, unit: Unit, owner: Set, ends: tuple[Summary, ...], things: Set
) -> Options[Expression]:
    return [
        (span, before + after)
        for owned, before in narrow(scene, things, Has(owner))[:1]
        for span, after in time_spanned(scene, unit, ends, owned)
    ]


@rule
def every_period(scene: Scene, period: Term, when: When) -> Options[Predicate]:
    """ "In every year from 2021 to 2025": in as many different years as that is."""
    value, span = period.value, when.time
    if type(value) is not Period or value.grain not in _MONTHS or not isinstance(span, Range):
        return []
    months = (span.end.year - span.start.year) * 12 + span.end.month - span.start.month
    rows = Things(period.source.entity, (During(value.value, span.start, span.end),))
    needed = Comparison(Comparator(None), Quantity(months // _MONTHS[value.grain]))
    periods = Total(Function.COUNT, rows, value, distinct=True)
    return [(Measured(periods, needed), ())] if months > _MONTHS[value.grain] else []


@rule
def in_percent(scene: Scene, change: Expression) -> Options[Expression]:
    """ "The change in sales, in percent"."""
    return [(replace(change, in_percent=True), ())] if isinstance(change, Change) else []
