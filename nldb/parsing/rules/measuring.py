"""Predicates that test, count or rank: "over 5 orders", "the highest salary"."""

from __future__ import annotations

from nldb.domain.model import Kind
from nldb.language.meanings import Comparator, Quantity, Term, Text
from nldb.language.measures import OF_MANY
from nldb.language.wording import Wording
from nldb.logic.form import (
    Function,
    Groups,
    Position,
    Set,
    Thing,
    Things,
)
from nldb.logic.sets import is_named
from nldb.logic.values import is_number, kind_of
from nldb.parsing.drafts import (
    Between,
    Both,
    Comparison,
    Cut,
    Draft,
    Either,
    Expression,
    Measured,
    Negated,
    Operand,
    Pattern,
    Predicate,
    Ranked,
    Share,
    Total,
)
from nldb.parsing.grammar import Options, rule, tight, worded
from nldb.parsing.rules.analysis import across
from nldb.parsing.rules.comparisons import comparison
from nldb.parsing.rules.expressions import is_key, summarise
from nldb.parsing.rules.modifiers import is_grouping_period
from nldb.parsing.rules.nouns import amounts
from nldb.parsing.scene import Scene, noted
from nldb.parsing.semantics.argmax import ANY_COUNT
from nldb.parsing.semantics.binding import say_of
from nldb.words.morphology import is_plural

_FEW = 5


@worded
def value_is(
    scene: Scene, wording: Wording, expression: Expression, test: Predicate
) -> Options[Predicate]:
    return [] if is_grouping_period(wording, expression) else _passes(scene, expression, test)


def _passes(scene: Scene, expression: Expression, test: Predicate) -> Options[Predicate]:
    if not isinstance(expression, Term) and not _is_numeric(test):
        return []
    return say_of(scene, expression, test)


def _is_numeric(test: Predicate) -> bool:
    match test:
        case Negated():
            return _is_numeric(test.predicate)
        case Both() | Either():
            return _is_numeric(test.first) and _is_numeric(test.second)
        case Comparison():
            return not isinstance(test.operand, Text)
    return isinstance(test, Between)


def _count_of(term: Term) -> Total:
    """Cities are counted once each, but two cancellations on one date are two."""
    return Total(Function.COUNT, term.source, term.value, kind_of(term.value) is not Kind.DATE)


def _is_money(test: Predicate) -> bool:
    unit = getattr(getattr(test, "operand", None), "unit", None)
    return unit is not None and unit.dimension.startswith("money")


def _is_tallied(term: Term, test: Predicate) -> bool:
    """ "Over 300 repairs" is so many of them, and not so many different numbers of them."""
    number = getattr(getattr(test, "operand", None), "number", 0)
    return kind_of(term.value) is Kind.MEASURE and number > _FEW


def _is_count(test: Predicate) -> bool:
    if isinstance(test, Comparison):
        return isinstance(test.operand, Quantity) and test.operand.unit is None
    return _is_numeric(test)


@rule
def so_much(scene: Scene, test: Predicate, expression: Expression) -> Options[Predicate]:
    """ "More than 100 seats", or with a column that is no measure, "more than one city"."""
    is_of_keys = isinstance(expression, Term) and is_key(expression.value)
    options = [] if is_of_keys else _passes(scene, expression, test)  # "one show" is not show 1
    if isinstance(expression, Term) and _is_count(test) and not _is_tallied(expression, test):
        count = _count_of(expression)
        options = [*options, (Measured(count, test), (f"so-many:{kind_of(expression.value)}",))]
    return options


@rule
def so_much_or_beyond(
    scene: Scene, number: Quantity, comparator: Comparator, expression: Expression
) -> Options[Predicate]:
    return so_much(scene, Comparison(comparator, number), expression)


@rule
def beyond_after(
    scene: Scene, number: Quantity, expression: Expression, comparator: Comparator
) -> Options[Predicate]:
    """ "Ten nights or more"."""
    return so_much_or_beyond(scene, number, comparator, expression)


@rule
def summed_so_much(
    scene: Scene, function: Function, test: Predicate, expression: Expression
) -> Options[Predicate]:
    """ "Averaging at least 4 stars"."""
    if not isinstance(expression, Term) or not _is_numeric(test):
        return []
    return [(Measured(total, test), f) for total, f in summarise(scene, function, expression)]


@rule
def so_much_summed(
    scene: Scene, test: Predicate, expression: Expression, function: Function
) -> Options[Predicate]:
    return summed_so_much(scene, function, test, expression)


@rule
def summed_after(
    scene: Scene, expression: Expression, test: Predicate, function: Function
) -> Options[Predicate]:
    """ "Pay more than 50,000 on average"."""
    return summed_so_much(scene, function, test, expression)


@rule
def so_many_of(scene: Scene, test: Predicate, things: Set) -> Options[Predicate]:
    if not _is_numeric(test) or isinstance(things, Groups):
        return []
    if isinstance(test, Comparison) and test.operand is Function.AVERAGE:
        return [(Measured(Total(Function.COUNT, things), test), ("so-many:than-average",))]
    if not _is_count(test):
        worth = [(amount, f) for amount, f in amounts(scene, things)[1:] if _is_money(test)]
        return [(Measured(amount, test), features) for amount, features in worth]
    exact = isinstance(test, Comparison) and test.comparator.degree is None
    return [(Measured(Total(Function.COUNT, things), test), (f"so-many:exact={exact}",))]


@worded
def things_so_often(
    scene: Scene, wording: Wording, things: Set, test: Predicate
) -> Options[Predicate]:
    """ "Ordered more than twice"."""
    return noted(so_many_of(scene, test, things), f"so-often:{wording.holds('often')}")


@rule
def so_often(scene: Scene, test: Predicate) -> Options[Predicate]:
    return [(Measured(ANY_COUNT, test), ())] if _is_count(test) else []


@rule
def text_inside(scene: Scene, text: Text, term: Expression) -> Options[Predicate]:
    """ "Password in the subject"."""
    if not isinstance(term, Term) or is_number(term.value):
        return []
    return _passes(scene, term, Pattern(Position.ANYWHERE, text.text))


@worded
def more_than(
    scene: Scene, wording: Wording, comparator: Comparator, amount: Expression, operand: Operand
) -> Options[Predicate]:
    """ "A higher salary than Ida"."""
    return counted_against(scene, wording, comparator, amount, operand) if comparator.degree else []


def counted_against(
    scene: Scene, wording: Wording, comparator: Comparator, amount: Expression, operand: Operand
) -> Options[Predicate]:
    if is_plural(wording.following) and wording.following in wording.own:
        return []  # "more red boats than blue boats" does not end at "blue"
    if wording.following == "than" and "than" not in wording.own:
        return []
    options = say_of(scene, amount, comparison(wording, comparator, operand))
    if not isinstance(amount, Total) or not isinstance(operand, Things) or is_named(operand):
        return options
    if amount.function is not Function.COUNT or amount.source is None or amount.source == operand:
        return options
    if comparator.degree and comparator.degree.adjective not in OF_MANY:
        return options
    # "More yawls than sloops" sets two counts of one owner against each other.
    is_alike = amount.source.entity is operand.entity
    own = Measured(amount, Comparison(comparator, Total(Function.COUNT, operand)), against_own=True)
    return [(own, (f"against:own-count&alike={is_alike}",)), *([] if is_alike else options)]


@rule
def more_across(
    scene: Scene, comparator: Comparator, amount: Expression, contrast: Draft
) -> Options[Predicate]:
    """ "Higher sales in 2024 than in 2023"."""
    return [
        (Measured(left, Comparison(comparator, right), against_own=True), features)
        for (left, right), features in across(scene, amount, contrast.versus)
    ]


@rule
def is_extreme(scene: Scene, cut: Cut) -> Options[Predicate]:
    return [(Ranked(None, cut), ())]


@rule
def has_extreme(scene: Scene, cut: Cut, expression: Expression) -> Options[Predicate]:
    """ "The highest salary", or with a column that is no measure, "the most cities"."""
    if not isinstance(expression, Term):
        # By their shares of one whole, groups rank just as they do by the figure itself.
        return [(Ranked(expression, cut), ("extreme:share",) * isinstance(expression, Share))]
    kind, graded = kind_of(expression.value), bool(cut.degree and cut.degree.adjective)
    options: Options[Predicate] = []
    if type(expression.value) is not Thing:
        options.append((Ranked(expression, cut), (f"extreme:{kind}&graded={graded}",)))
    if kind is not Kind.MEASURE and not graded:
        count = _count_of(expression)
        options.append((Ranked(count, cut), (f"extreme:count&{kind}",)))
    return options


@rule
def extreme_after(scene: Scene, expression: Expression, cut: Cut) -> Options[Predicate]:
    return has_extreme(scene, cut, expression)


@rule
def has_most(scene: Scene, cut: Cut, things: Set) -> Options[Predicate]:
    if isinstance(things, Groups) or things.best:
        return []
    graded = bool(cut.degree and cut.degree.adjective)
    is_of_many = not cut.degree or cut.degree.adjective in OF_MANY
    return [
        (Ranked(amount, cut), (*features, f"most:graded={graded}"))
        for amount, features in amounts(scene, things)
        if is_of_many or "amount:count" not in features
    ]


@rule
def most_after(scene: Scene, things: Set, cut: Cut) -> Options[Predicate]:
    return has_most(scene, cut, things)


@rule
def most_often(scene: Scene, cut: Cut) -> Options[Predicate]:
    return [(Ranked(ANY_COUNT, cut), ())]


@tight
@worded
def so_many_before(
    scene: Scene, wording: Wording, number: Quantity, term: Term
) -> Options[Predicate]:
    """ "Five star", "3 bedroom"."""
    if wording.follows("ranking") or (wording.own and is_key(term.value)):
        return []
    return say_of(scene, term, Comparison(Comparator(None), number))[:1]


@tight
def numbered_by(scene: Scene, term: Term, number: Quantity) -> Options[Predicate]:
    """ "Season 1 episodes"."""
    return so_many_before(scene, Wording(), number, term) if not number.unit else []
