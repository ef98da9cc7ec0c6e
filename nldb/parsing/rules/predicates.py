"""What is said of things: relative clauses, prepositional phrases and verb phrases."""

from __future__ import annotations

from nldb.domain.model import Kind, Link, Step
from nldb.language.closed import is_universal
from nldb.language.meanings import (
    Alike,
    Between,
    Both,
    Comparator,
    Comparison,
    Cut,
    Draft,
    Either,
    Every,
    Expression,
    Filled,
    Has,
    Measured,
    Negated,
    Only,
    Operand,
    Pattern,
    Predicate,
    Quantity,
    Ranked,
    Role,
    Term,
    Text,
    Total,
)
from nldb.language.measures import PLAIN_ADJECTIVES
from nldb.logic.form import (
    Compare,
    Field,
    Function,
    Grain,
    Groups,
    Not,
    Operator,
    Period,
    Position,
    Related,
    Set,
    Thing,
    Things,
    Value,
)
from nldb.logic.sets import is_whole, restrict
from nldb.logic.values import is_number, kind_of
from nldb.parsing.binding import bind, say_of
from nldb.parsing.extremes import ANY_COUNT
from nldb.parsing.grammar import Options, rule, tight
from nldb.parsing.rules.analysis import across
from nldb.parsing.rules.expressions import summarise
from nldb.parsing.rules.modifiers import column_of
from nldb.parsing.rules.nouns import amounts, fillers_for
from nldb.parsing.scene import Scene, noted

_COUNTING = ("few", "many", "popular", "common", "frequent", "busy", "active", "numerous")


@rule
def open_test(scene: Scene, test: Predicate) -> Options[Predicate]:
    if isinstance(test, Comparison) and test.comparator.degree is None:
        return [(test, (f"open:equal&{type(test.operand).__name__}",))]
    return [] if isinstance(test, Filled) else [(test, ())]


@rule
def has(scene: Scene, things: Set) -> Options[Predicate]:
    if isinstance(things, Groups) and not things.having and not things.best:
        return [] if is_whole(things.members) else [(Has(things.members), ("has:values",))]
    if isinstance(things, Groups):
        return [(Has(things), (f"has:groups&best={bool(things.best)}",))]
    return [(Has(things), ())]


@rule
def is_named(scene: Scene, name: Predicate) -> Options[Predicate]:
    column = column_of(name)
    return [(name, (f"named:label={column in column.entity.labels}",))] if column else []


@rule
def has_value(scene: Scene, term: Expression) -> Options[Predicate]:
    if not isinstance(term, Term):
        return []
    is_said = scene.says("with", "without", "have", "has", "had", "having", "no", "not")
    notes = [f"has:role&said={is_said}"] * (type(term.value) is Thing)
    return noted(say_of(scene, term, Filled()), *notes)


@rule
def value_is(scene: Scene, expression: Expression, test: Predicate) -> Options[Predicate]:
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


def _is_count(test: Predicate) -> bool:
    if isinstance(test, Comparison):
        return isinstance(test.operand, Quantity) and test.operand.unit is None
    return _is_numeric(test)


@rule
def so_much(scene: Scene, test: Predicate, expression: Expression) -> Options[Predicate]:
    """ "More than 100 seats", or with a column that is no measure, "more than one city"."""
    options = value_is(scene, expression, test)
    if isinstance(expression, Term) and _is_count(test):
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
    if not _is_count(test):
        worth = [(amount, f) for amount, f in amounts(scene, things)[1:] if _is_money(test)]
        return [(Measured(amount, test), features) for amount, features in worth]
    exact = isinstance(test, Comparison) and test.comparator.degree is None
    return [(Measured(Total(Function.COUNT, things), test), (f"so-many:exact={exact}",))]


@rule
def things_so_often(scene: Scene, things: Set, test: Predicate) -> Options[Predicate]:
    """ "Ordered more than twice"."""
    return noted(so_many_of(scene, test, things), f"so-often:{_says_often(scene)}")


def _says_often(scene: Scene) -> bool:
    return scene.says("times", "once", "twice")


@rule
def so_often(scene: Scene, test: Predicate) -> Options[Predicate]:
    return [(Measured(ANY_COUNT, test), ())] if _is_count(test) else []


@rule
def text_inside(scene: Scene, text: Text, term: Expression) -> Options[Predicate]:
    """ "Password in the subject"."""
    if not isinstance(term, Term) or is_number(term.value):
        return []
    return value_is(scene, term, Pattern(Position.ANYWHERE, text.text))


@rule
def more_than(
    scene: Scene, comparator: Comparator, amount: Expression, operand: Operand
) -> Options[Predicate]:
    """ "A higher salary than Ida"."""
    return say_of(scene, amount, Comparison(comparator, operand)) if comparator.degree else []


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
        return [(Ranked(expression, cut), ())]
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
    is_of_many = not cut.degree or cut.degree.adjective in (*PLAIN_ADJECTIVES, *_COUNTING)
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


@rule
def in_role(scene: Scene, role: Role, fillers: Set) -> Options[Predicate]:
    """ "Reports to Nancy", "with origin Oslo"."""
    return _filled_by(scene, role.link, fillers) if role.voice != "subject" else []


def _filled_by(scene: Scene, link: Link, fillers: Set) -> Options[Predicate]:
    return [
        (Has(Things(link.child, (Related(Step(link, True), rows),))), features)
        for rows, features in bind(scene, Has(fillers), link.parent)
        if fillers.entity is not link.child or link.child is link.parent
    ]


@rule
def as_role(scene: Scene, things: Set, role: Role) -> Options[Predicate]:
    """ "Has Hal as manager", "that Hal manages", or the other way round, "that Ida reports to"."""
    if role.voice == "object":
        return [(Has(fillers), f) for fillers, f in fillers_for(scene, role.link, things)]
    return noted(_filled_by(scene, role.link, things), f"as-role:{role.voice}&{scene.says('as')}")


@rule
def same_as(scene: Scene, term: Expression, other: Set | Expression) -> Options[Predicate]:
    if isinstance(term, Term) and isinstance(other, Things | Term):
        return [(Alike(term, other), ())]
    return []


@rule
def only(scene: Scene, predicate: Predicate) -> Options[Predicate]:
    return [(Only(predicate), ())] if isinstance(predicate, Has) else []


@rule
def every(scene: Scene, things: Set) -> Options[Predicate]:
    """ "Bought every product", or "where every line is shipped"."""
    if things.best:
        return []
    is_of_own = _says_every_one(scene)
    options: Options[Predicate] = [(Every(things), (f"every:all-there-are&{is_of_own}",))]
    if isinstance(things, Things) and things.where:
        options.append((Only(Has(things)), (f"every:of-its-own&{is_of_own}",)))
    return options


def _says_every_one(scene: Scene) -> bool:
    return any(is_universal(scene.lattice.words, i) for i in range(len(scene.lattice.words)))


@rule
def same_pair(scene: Scene, first: Expression, second: Expression) -> Options[Predicate]:
    """ "The same origin and destination", "closed the same day it was opened"."""
    if not (isinstance(first, Term) and isinstance(second, Term)) or first.value == second.value:
        return []
    if first.source.entity is not second.source.entity or not isinstance(first.source, Things):
        return []
    left, right = _comparable(first.value), _comparable(second.value)
    if left is None or right is None or kind_of(left) is not kind_of(right):
        return []
    return [(Has(restrict(first.source, [Compare(left, Operator.EQUAL, right)])), ())]


def _comparable(value: Value) -> Value | None:
    if type(value) is Thing:
        columns = value.path[0].link.child_columns if len(value.path) == 1 else ()
        return Field(columns[0]) if len(columns) == 1 else None
    return Period(value, Grain.DAY) if kind_of(value) is Kind.DATE else value


@rule
def unlinked(scene: Scene) -> Options[Predicate]:
    """ "Never used", "that nobody has"."""
    return [(Negated(Filled()), ())]


@tight
def lacking(scene: Scene, things: Set) -> Options[Predicate]:
    """ "Unreviewed"."""
    return [(Negated(Has(things)), ())]


@tight
def unfilled(scene: Scene, role: Role) -> Options[Predicate]:
    """ "Unassigned"."""
    linked = Related(Step(role.link, True), Things(role.link.parent))
    return [(Has(Things(role.link.child, (Not(linked),))), ())]


@rule
def not_by(scene: Scene, things: Set) -> Options[Predicate]:
    """ "That Acme does not make"."""
    return [(Negated(Has(things)), ())] if isinstance(things, Things) and things.where else []


@tight
def so_many_before(scene: Scene, number: Quantity, term: Term) -> Options[Predicate]:
    """ "Five star", "3 bedroom"."""
    return say_of(scene, term, Comparison(Comparator(None), number))[:1]


@tight
def numbered_by(scene: Scene, term: Term, number: Quantity) -> Options[Predicate]:
    """ "Season 1 episodes"."""
    return so_many_before(scene, number, term) if not number.unit else []
