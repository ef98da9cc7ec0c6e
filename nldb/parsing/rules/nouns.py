"""Noun phrases, which denote sets, and the words that stand before a noun."""

from __future__ import annotations

import datetime as dt
from dataclasses import replace

from nldb.domain.model import Attribute, Kind, Link, Step
from nldb.language.dates import Range
from nldb.language.meanings import (
    Both,
    Comparator,
    Comparison,
    Cut,
    Degree,
    Either,
    Expression,
    Filled,
    Has,
    Negated,
    Predicate,
    Quantity,
    Ranked,
    Role,
    Term,
    Total,
    When,
)
from nldb.logic.form import (
    Compare,
    Field,
    Function,
    Grain,
    Groups,
    Literal,
    Matches,
    OneOf,
    Operator,
    Related,
    Set,
    Thing,
    Things,
)
from nldb.logic.sets import (
    conditions_of,
    either,
    follow,
    intersect,
    is_contradictory,
    is_whole,
    relate,
    restrict,
    rows_of,
)
from nldb.logic.values import kind_of
from nldb.parsing.binding import ANY_COUNT, bind, narrow, say_of
from nldb.parsing.grammar import Options, rule, tight
from nldb.parsing.guesses import dates_of, main_measures
from nldb.parsing.scene import Scene, noted

LARGEST_CUT = 100_000


@rule
def named_things(scene: Scene, value: Has) -> Options[Set]:
    return [(value.things, ())]


@rule
def values_of(scene: Scene, term: Term) -> Options[Set]:
    """ "Countries", where that is a column: the groups that share a value."""
    if type(term.value) is Thing or term.adds_up:
        return [(term.source, ())]
    attribute = getattr(term.value, "attribute", None)
    if attribute and attribute.kind is Kind.BLOB:
        return []
    unique = bool(attribute and attribute.unique)
    if attribute and unique and attribute in (*attribute.entity.key, *attribute.entity.labels):
        return [(term.source, ("values:stand-for-things",))] if attribute.kind is Kind.LABEL else []
    return [(Groups(term.source, (term.value,)), (f"values:unique={unique}",))]


@rule
def role_fillers(scene: Scene, role: Role) -> Options[Set]:
    return [(follow(Things(role.link.child), (Step(role.link, True),)), ())]


@rule
def role_of(scene: Scene, role: Role, holders: Set) -> Options[Set]:
    """ "The manager of Ida", "manages Ida"."""
    return fillers_for(scene, role.link, holders) if role.voice != "object" else []


def fillers_for(scene: Scene, link: Link, holders: Set) -> Options[Set]:
    up = Step(link, True)
    return [
        (Things(link.parent, (Related(up.back, rows),)), features)
        for rows, features in bind(scene, Has(holders), link.child)
        if holders.entity is link.child or not _takes(rows, up)
    ]


def _takes(things: Things, step: Step) -> bool:
    return any(type(c) is Related and c.step == step for c in things.where)


@tight
def possessed_role(scene: Scene, holders: Set, role: Role) -> Options[Set]:
    """ "Ida's manager", and the other way round, "Hal's reports"."""
    link = role.link
    if link.child is link.parent is holders.entity and scene.says("reports"):
        return [(relate((Step(link, True),), rows_of(holders)), ())]
    return fillers_for(scene, link, holders) if role.voice == "noun" else []


@rule
def modify(scene: Scene, things: Set, predicate: Predicate) -> Options[Set]:
    return narrow(scene, things, predicate)


@tight
def premodify(scene: Scene, predicate: Predicate, things: Set) -> Options[Set]:
    return narrow(scene, things, predicate)


@tight
def compound(scene: Scene, first: Set, head: Set) -> Options[Set]:
    """ "Steve's customers", "customer orders", and "the customer Steve"."""
    if isinstance(first, Groups) and not first.best:
        return []
    return narrow(scene, head, Has(first))


@tight
def numbered(scene: Scene, things: Set, number: Quantity) -> Options[Set]:
    """ "Invoice 404"."""
    if not isinstance(things, Things) or things.where or number.unit or number.number % 1:
        return []
    options: Options[Set] = []
    for attribute in things.entity.attributes:
        is_key = attribute in things.entity.key
        if attribute.is_numeric and (is_key or attribute.words[-1] == "number"):
            test = Compare(Field(attribute), Operator.EQUAL, Literal(number.number))
            inside = (attribute.low or 0) <= number.number <= (attribute.high or 0)
            notes = (f"numbered:key={is_key}&{len(things.entity.key)}", f"numbered:in={inside}")
            options.append((restrict(things, [test]), notes))
    return options


def count_in(quantity: Quantity) -> int | None:
    number = quantity.number
    whole = isinstance(number, int) and not quantity.unit and 0 < number <= LARGEST_CUT
    return int(number) if whole else None


@rule
def so_many(scene: Scene, number: Quantity, things: Set) -> Options[Set]:
    """ "The three accounts with the highest balance"."""
    count = count_in(number)
    if count and things.best and things.best.count == 1:
        return [(replace(things, best=replace(things.best, count=count)), ())]
    return []


@rule
def top_of(scene: Scene, cut: Cut, things: Set) -> Options[Set]:
    """ "The top 5 staff with the most complaints": the cut says how many, the rest by what."""
    is_plain = cut.degree in (Degree(""), Degree("early"))
    return so_many(scene, Quantity(cut.count), things) if is_plain and not cut.nth else []


@tight
def next_of(scene: Scene, things: Set) -> Options[Set]:
    ahead = fixed_test(scene, "future")[0][0]
    return [
        (first, guess + before + after)
        for date, guess in dates_of(scene, things.entity)[:2]
        for coming, _ in say_of(scene, date, ahead)[:1]
        for later, before in narrow(scene, things, coming)[:1]
        for first, after in narrow(scene, later, Ranked(date, Cut(1, Degree("early"))))[:1]
    ]


@rule
def fixed_test(scene: Scene, name: str) -> Options[Predicate]:
    if name == "zero":
        return [(Comparison(Comparator(None), Quantity(0)), ())]
    today = When(Range(scene.today, scene.today + dt.timedelta(1), Grain.DAY, True))
    ahead = name == "future"
    return [(Comparison(Comparator(Degree("late" if ahead else "early"), ahead), today), ())]


@rule
def cut_one(scene: Scene, degree: Degree) -> Options[Cut]:
    return [(Cut(1, degree), ())]


@tight
def cut_top(scene: Scene, degree: Degree, number: Quantity) -> Options[Cut]:
    return [(Cut(count, degree), ())] if (count := count_in(number)) else []


@rule
def cut_many(scene: Scene, number: Quantity, degree: Degree) -> Options[Cut]:
    return cut_top(scene, degree, number)


@tight
def cut_top_many(scene: Scene, top: Degree, number: Quantity, degree: Degree) -> Options[Cut]:
    return cut_top(scene, degree, number) if top in (Degree(""), Degree("early")) else []


@tight
def cut_nth(scene: Scene, place: int, degree: Degree) -> Options[Cut]:
    return [(Cut(place, degree, nth=True), ())] if 1 < place <= LARGEST_CUT else []


@tight
def superlative(scene: Scene, cut: Cut, things: Set) -> Options[Set]:
    """ "The oldest singer", and "the third highest price"."""
    if isinstance(things, Groups) and kind_of(things.keys[0]) in (Kind.MEASURE, Kind.DATE):
        own = Term(Things(things.entity), things.keys[0])
        return narrow(scene, things, Ranked(own, cut)) if cut.count > 1 else []
    return narrow(scene, things, Ranked(None, cut))


@tight
def superlative_by(scene: Scene, cut: Cut, measure: Expression, things: Set) -> Options[Set]:
    """ "The best selling artists"."""
    return narrow(scene, things, Ranked(measure, cut))


@tight
def commonest(scene: Scene, cut: Cut, things: Set) -> Options[Set]:
    return narrow(scene, things, Ranked(ANY_COUNT, cut))


@rule
def ranked_by(scene: Scene, cut: Cut, things: Set, by: Expression | Set) -> Options[Set]:
    """ "The top 5 artists by tracks"."""
    return [
        (ranked, guess + features)
        for measure, guess in amounts(scene, by)
        for ranked, features in narrow(scene, things, Ranked(measure, cut))
    ]


def amounts(scene: Scene, phrase: Expression | Set) -> Options[Expression]:
    """A phrase as a figure: things are counted, or stand for the money in them."""
    if not isinstance(phrase, Things | Groups):
        return [(phrase, ())]
    options: Options[Expression] = [(Total(Function.COUNT, phrase), ("amount:count",))]
    for term, guess in measures_of(scene, phrase)[:1]:
        worth = Total(Function.SUM, term.source, term.value)
        options.append(
            (worth, (*guess, f"amount:worth&counted={scene.says_counted(phrase.entity)}"))
        )
    return options


def measures_of(scene: Scene, things: Set) -> Options[Term]:
    """The main measures of some things, over just those things."""
    if not isinstance(things, Things):
        return []
    return [
        (replace(term, source=rows), guess + features)
        for term, guess in main_measures(scene, things.entity)
        for rows, features in bind(scene, Has(things), term.source.entity)[:1]
    ]


@rule
def union(scene: Scene, first: Set, second: Set) -> Options[Set]:
    if not (isinstance(first, Things) and isinstance(second, Things)):
        return []
    if first.entity is not second.entity or is_whole(first) or is_whole(second):
        return []
    return [(Things(first.entity, either(conditions_of(first), conditions_of(second))), ())]


@rule
def at_time(scene: Scene, when: When) -> Options[Predicate]:
    return [(Comparison(Comparator(None), when), ())]


@rule
def participle(scene: Scene, term: Term) -> Options[Predicate]:
    """ "Shipped orders" have a shipping date."""
    attribute = getattr(term.value, "attribute", None)
    return say_of(scene, term, Filled()) if attribute and attribute.has_missing else []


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
            return type(predicate)(through(term, predicate.first), through(term, predicate.second))
    return predicate


@rule
def column_holds(scene: Scene, term: Expression, value: Predicate) -> Options[Predicate]:
    """ "Status cancelled"."""
    column = column_of(value)
    if not isinstance(term, Term) or column is None:
        return []
    named = term.value
    if type(named) is Field and named.attribute is column:
        return [(through(term, value), ("column:same",))]
    if type(named) is Thing and named.entity is column.entity:
        return [(through(term, value), (f"column:thing&{column in column.entity.labels}",))]
    if type(named) is Field and named.attribute.entity is column.entity:
        if named.attribute in column.entity.labels and column in column.entity.labels:
            return [(through(term, value), ("column:other-label",))]
    return []


@rule
def value_in_column(scene: Scene, value: Has, term: Term) -> Options[Predicate]:
    return column_holds(scene, term, value)


@tight
def full_name(scene: Scene, first: Has, second: Has) -> Options[Predicate]:
    one, other = column_of(first), column_of(second)
    if not one or not other or one is other or one.entity is not other.entity:
        return []
    both = intersect(rows_of(first.things), rows_of(second.things))
    labels = one.entity.labels
    if is_contradictory(both) or not {one, other} <= set(labels):
        return []
    return noted([(Has(both), ())], f"full-name:in-order={labels.index(one) < labels.index(other)}")


@rule
def cut_second(scene: Scene) -> Options[Cut]:
    return cut_nth(scene, 2, Degree(""))
