"""Attributes of things, and counts and summaries of them."""

from __future__ import annotations

from dataclasses import replace

from nldb.domain.model import Entity, Kind, Step
from nldb.domain.paths import is_to_one
from nldb.language.meanings import Degree, Has, Role, Term
from nldb.language.measures import (
    fits_degree,
    in_unit,
    is_descending,
    is_money,
    is_trade,
    is_trade_line,
    is_untimely,
    measures_in,
    taught_fit,
)
from nldb.language.vocabulary import word_class
from nldb.language.wording import Wording
from nldb.logic.form import (
    Aggregate,
    During,
    Elapsed,
    Field,
    Function,
    Groups,
    OneOf,
    Set,
    Thing,
    Things,
    Value,
)
from nldb.logic.node import walk
from nldb.logic.sets import follow, intersect, is_named, is_whole, relate, rows_of, within_set
from nldb.logic.values import attribute_of, is_number, kind_of, path_of, seen_from
from nldb.parsing.drafts import Change, Combined, Expression, Predicate, Running, Share, Total
from nldb.parsing.grammar import Options, rule, tight, worded
from nldb.parsing.rules.nouns import measures_of
from nldb.parsing.scene import Scene, noted, routes, step_features
from nldb.parsing.semantics.argmax import ANY_COUNT
from nldb.parsing.semantics.goods import count_goods
from nldb.parsing.semantics.grounding import is_additive, is_one_by_name, place
from nldb.parsing.semantics.implicit import dates_of, has_order
from nldb.parsing.semantics.restriction import is_about_figures, narrow, narrow_figure
from nldb.words.morphology import is_participle
from nldb.words.units import LONG_PERIODS, Unit

Summary = Function | Degree


@worded
def role_value(scene: Scene, wording: Wording, role: Role) -> Options[Expression]:
    link = role.link
    is_active = is_participle(wording.own[0]) and link.role[-1:] != ("by",)
    if role.voice == "subject" and (link.child is link.parent or is_active):
        return []
    return [(Term(Things(link.child), Thing(link.parent, (Step(link, True),))), ())]


@tight
def role_attribute(scene: Scene, role: Role, term: Expression) -> Options[Expression]:
    """ "Destination country"."""
    link = role.link
    if not isinstance(term, Term) or term.source != Things(link.parent):
        return []
    return [(Term(Things(link.child), seen_from((Step(link, True),), term.value)), ())]


@tight
def possessive(scene: Scene, owner: Set, expression: Expression) -> Options[Expression]:
    if isinstance(owner, Groups) and not owner.best:
        return []
    return restricted(scene, expression, Has(owner))


@tight
def qualified(scene: Scene, predicate: Predicate, expression: Expression) -> Options[Expression]:
    return restricted(scene, expression, predicate)


@rule
def restricted(scene: Scene, expression: Expression, predicate: Predicate) -> Options[Expression]:
    """An expression over just the rows of which something holds."""
    match expression:
        case Term():
            return _restricted_term(scene, expression, predicate)
        case Total(source=None):
            return []
        case Total(source=Things() | Groups() as source):
            narrowed = narrow(scene, source, predicate)
            options = _within_figure(scene, expression, predicate)
            return options + [(replace(expression, source=s), f) for s, f in narrowed]
        case Combined():
            return [
                (Combined(expression.operation, left, right), first + second)
                for left, first in restricted(scene, expression.left, predicate)[:1]
                for right, second in restricted(scene, expression.right, predicate)[:1]
                if left != right  # a part that has become its whole
            ]
        case Share() | Running() | Change():
            inner = restricted(scene, expression.total, predicate)
            return [(replace(expression, total=total), features) for total, features in inner]
    return []


def _within_figure(scene: Scene, total: Total, predicate: Predicate) -> Options[Expression]:
    """In "races per boat in 2024" the year narrows the races that are counted, not the boats."""
    figure = total.value
    if type(figure) is not Aggregate or not figure.path or is_about_figures(predicate):
        return []
    return [
        (replace(total, value=narrowed), (*features, f"per:narrows-figure&dated={is_dated}"))
        for narrowed, features in narrow_figure(scene, figure, predicate)
        for is_dated in [any(type(item) is During for item in walk(narrowed.where))]
    ]


def _restricted_term(scene: Scene, term: Term, predicate: Predicate) -> Options[Expression]:
    source = term.source
    if isinstance(source, Groups):
        return []
    if not isinstance(predicate, Has):
        if is_about_figures(predicate) and type(term.value) is not Thing:
            note = (f"of:figures&{kind_of(term.value)}",)
            return [
                (replace(term, source=s), f + note) for s, f in narrow(scene, source, predicate)
            ]
        return [(replace(term, source=s), f) for s, f in narrow(scene, source, predicate)]
    owners, options = rows_of(predicate.things), list[tuple[Expression, tuple[str, ...]]]()
    if _refers_to(scene, term.value, owners.entity):
        return []  # "the ids of orders" are the orders' own, not those that lines refer to
    if owners.entity is not source.entity:
        for path, features in routes(scene, owners.entity, source.entity):
            if is_to_one(path) and not term.adds_up:
                rows = owners if is_whole(source) else intersect(owners, relate(path, source))
                seen = Term(rows, seen_from(path, term.value), term.in_full)
                sort = "twin" if all(step.link.one_to_one for step in path) else "parent"
                options.append((seen, (*features, f"of:{sort}&{kind_of(term.value)}")))
    if not options:
        sort = "own" if owners.entity is source.entity else "related"
        options += [
            (replace(term, source=rows), (*features, f"of:{sort}&{kind_of(term.value)}"))
            for rows, features in narrow(scene, source, predicate)
        ]
    return options


def _refers_to(scene: Scene, value: Value, parent: Entity) -> bool:
    steps = scene.graph.steps_through(value.attribute) if type(value) is Field else []
    links = [step.link for step in steps if step.target is parent and not path_of(value)]
    return any(len(k.child_columns) == 1 and not k.role and not k.one_to_one for k in links)


@rule
def quantity_of(scene: Scene, things: Set, quantity: Expression) -> Options[Expression]:
    """ "How many lemons did we sell": their quantity, not how many kinds there are."""
    if not isinstance(quantity, Term) or not isinstance(things, Things):
        return []
    attribute = attribute_of(quantity.value)
    if attribute is None or attribute.kind is not Kind.MEASURE or is_money(attribute):
        return []
    if not is_additive(quantity.value):
        return []
    amount = replace(quantity, adds_up=True)
    # "The number of pupils enrolled" may be a column that counts them, whoever is on the books.
    is_tally = is_whole(things) and not word_class("tally").isdisjoint(attribute.words)
    return [(amount, ("quantity:tally",))] * is_tally + restricted(scene, amount, Has(things))


@worded
def count_things(scene: Scene, wording: Wording, things: Set) -> Options[Expression]:
    if isinstance(things, Groups) and not (things.having or things.best or things.keys[1:]):
        return []
    if {"times", "often"}.intersection(wording.own[:3]) and is_one_by_name(things):
        return _count_uses(scene, rows_of(things))
    goods = (
        count_goods(scene, things, wording.following)
        if type(things) is Things and wording.own
        else []
    )
    return [(Total(Function.COUNT, things), ()), *goods]


def _count_uses(scene: Scene, one: Things) -> Options[Expression]:
    """How often a coupon was used is not how many coupons have its code."""
    uses = [step for step in scene.graph.steps_from(one.entity) if not step.to_one]
    options: Options[Expression] = [
        (Total(Function.COUNT, follow(one, (step,))), (*step_features(scene, step), *notes))
        for step in uses
        for notes in [
            (f"count:children={min(len(uses), 3)}", f"count:hint={scene.hint(step.target)}")
        ]
    ]
    return scene.best(options, 3)


@rule
def count_anything(scene: Scene) -> Options[Expression]:
    return [(ANY_COUNT, ())]


@worded
def count_values(scene: Scene, wording: Wording, term: Expression) -> Options[Expression]:
    """ "How many countries" counts different values; "how many seats" reads or adds a column."""
    if not isinstance(term, Term):
        return []
    if type(term.value) is Elapsed and not wording.has("distinct"):
        return [(term, ("how-many:elapsed",)), (replace(term, adds_up=True), ())]
    counts_money = wording.holds("how many") and not wording.holds("money")
    if term.adds_up and counts_money and _is_money(term.value):
        return []
    kind = kind_of(term.value)
    if kind is Kind.FLAG:
        return []
    said = wording.has("distinct")
    value, note = term.value, f"{kind}&distinct={said}"
    is_own_name = type(value) is Field and value.attribute.words == value.attribute.entity.words
    if is_own_name and kind is Kind.LABEL and not said:
        return []  # two things with one name are two
    options: Options[Expression] = [
        (Total(Function.COUNT, term.source, value, distinct=True), (f"how-many:values&{note}",))
    ]
    if kind is Kind.MEASURE and (is_additive(value) or not is_whole(term.source)):
        options += noted(how_much(scene, term), f"how-many:amount&distinct={said}")
    # The rows that point at families are not families.
    is_reference = type(value) is Field and scene.graph.steps_through(value.attribute)
    if not said and type(value) is Field and not (value.path or is_reference):
        tests = getattr(term.source, "where", ())
        is_given = any(type(test) is OneOf and test.value == value for test in tests)
        may_lack = value.attribute.has_missing and not is_given
        rows = Total(Function.COUNT, term.source, value if may_lack else None)
        # Nor are the rows that give a room's number rooms.
        is_numbered = kind is Kind.IDENTIFIER and not value.attribute.words[1:]
        if is_given or value.attribute.unique or not is_numbered:
            options.append((rows, (f"how-many:rows&{kind}",)))
    return options


@rule
def how_much(scene: Scene, phrase: Expression | Set) -> Options[Expression]:
    if isinstance(phrase, Things | Groups):
        return [
            (amount, guess + features)
            for term, guess in measures_of(scene, phrase)
            if type(term.value) is not Field or is_money(term.value.attribute)
            for amount, features in how_much(scene, term)
        ]
    if not isinstance(phrase, Term):
        return [(phrase, ())]
    if kind_of(phrase.value) is not Kind.MEASURE:
        return []
    one = f"how-much:of-one={is_named(rows_of(phrase.source))}"
    return [(replace(phrase, adds_up=True), ()), (phrase, ("how-much:each", one))]


def function_for(summary: Summary, value: Value) -> tuple[Function, tuple[str, ...]]:
    if isinstance(summary, Function):
        return summary, ()
    attribute = attribute_of(value)
    function = Function.MAXIMUM if is_descending(summary, attribute) else Function.MINIMUM
    fit = f"summary:on-scale={fits_degree(summary, attribute)}"
    return function, (fit, *taught_fit(summary, attribute))


@rule
def summarise(scene: Scene, summary: Summary, phrase: Expression | Set) -> Options[Expression]:
    if summary is Function.COUNT:
        rows = phrase if isinstance(phrase, Things | Groups) else getattr(phrase, "source", None)
        return count_things(scene, Wording(), rows) if rows else []
    if isinstance(phrase, Things | Groups):
        options: Options[Expression] = [
            (total, guess + features)
            for term, guess in measures_of(scene, phrase)
            for total, features in summarise(scene, summary, term)
        ]
        if summary is Function.SUM:
            options += noted(count_things(scene, Wording(), phrase), "summary:sum-counts")
        return options
    if isinstance(phrase, Total):
        return [(phrase, ("summary:again",))] if summary is Function.SUM else []
    if not isinstance(phrase, Term) or type(phrase.value) is Thing:
        return []
    source, value = phrase.source, phrase.value
    if isinstance(summary, Degree) and is_untimely(summary, value):
        return []
    is_of_time = isinstance(summary, Degree) and summary.adjective in ("early", "late", "recent")
    if is_of_time and kind_of(value) is Kind.MEASURE and source.entity.default_date:
        return []  # "the latest reading" is not the highest
    is_bare = isinstance(summary, Degree) and not summary.adjective
    if is_bare and type(value) is Field and not has_order(scene, value.attribute):
        return []  # "the most" of some names is not the last in the alphabet
    function, notes = function_for(summary, value)
    extreme = function in (Function.MINIMUM, Function.MAXIMUM)
    if not extreme and (not is_number(value) or kind_of(value) is Kind.DATE or is_key(value)):
        return []
    note = f"summary:{'extreme' if extreme else function}&{kind_of(value)}"
    options = []
    if type(value) is Field and value.path and isinstance(source, Things) and not phrase.adds_up:
        if function is Function.SUM and _is_charge(value):  # each membership pays its plan's fee
            options.append((Total(function, source, value), (note, "summary:charge-of-each")))
        source, value = follow(source, value.path), Field(value.attribute)
    options.append((Total(function, source, value), (*notes, note)))
    if function is not Function.SUM and phrase.adds_up and isinstance(source, Things):
        options += _per_parent(scene, function, phrase)
    return options


def _is_money(value: Value) -> bool:
    return any(type(item) is Field and is_money(item.attribute) for item in walk(value))


def _is_charge(column: Field) -> bool:
    is_priced = not word_class("price").isdisjoint(column.attribute.words)
    return is_priced and is_money(column.attribute) and not column.attribute.entity.default_date


def is_key(value: Value) -> bool:
    attribute = attribute_of(value)
    is_identifier = attribute is not None and attribute.kind is Kind.IDENTIFIER
    return bool(attribute and is_identifier and attribute.words[-1] in ("id", "key"))


@rule
def extreme_date(scene: Scene, degree: Degree, things: Set) -> Options[Expression]:
    """ "Their last order", as a date."""
    if degree.adjective not in ("early", "late", "recent") or not isinstance(things, Things):
        return []
    return [
        (total, guess + features)
        for date, guess in dates_of(scene, things.entity)[:2]
        if date.source.entity is things.entity
        for total, features in summarise(scene, degree, replace(date, source=things))
    ]


def _per_parent(scene: Scene, function: Function, term: Term) -> Options[Expression]:
    """ "The average order", where the money is on its lines."""
    options: Options[Expression] = []
    for step in scene.graph.steps_from(term.source.entity):
        if step.up and scene.hint(step.target) == "sure":
            parents = follow(rows_of(term.source), (step,))
            options += noted(summarise_per(scene, function, term, parents), "summary:per-parent")
    return options


@rule
def summarise_after(
    scene: Scene, phrase: Expression | Set, summary: Function
) -> Options[Expression]:
    return summarise(scene, summary, phrase)


@rule
def summarise_per(
    scene: Scene, function: Function, figure: Expression | Set, each: Set
) -> Options[Expression]:
    """ "The average number of users per account"."""
    if function is Function.SUM:
        return []
    if isinstance(each, Groups) and Kind.MEASURE in map(kind_of, each.keys):
        return []  # nothing is averaged over the different salaries
    if isinstance(figure, Things | Groups):
        figure = Total(Function.COUNT, figure)
    elif isinstance(figure, Term) and kind_of(figure.value) is Kind.MEASURE:
        if not is_additive(figure.value):
            return []
        sort = f"per:sum&adds-up={figure.adds_up}"
        summed = Total(Function.SUM, figure.source, figure.value)
        # Nobody wants the average line of each of thousands of receipts.
        is_lines = is_trade_line(figure.source.entity) and is_trade(each.entity)
        notes = (sort, *["per:lines-of-each"] * (is_lines and isinstance(each, Things)))
        return noted(summarise_per(scene, function, summed, each), *notes)
    if not isinstance(figure, Total):
        return []
    return [
        (Total(function, each, _inheriting(value, each)), features)
        for value, features in place(scene, figure, each, None)
        if type(value) is not Field
    ]


def _inheriting(figure: Value, each: Set) -> Value:
    """ "Per boat with a race in 2024" is per boat that was in one, and counts those races."""
    narrowed = within_set(figure, each) if isinstance(each, Things) else figure
    return narrowed if any(type(item) is During for item in walk(narrowed)) else figure


@rule
def summarise_per_after(
    scene: Scene, figure: Expression, each: Set, function: Function
) -> Options[Expression]:
    return summarise_per(scene, function, figure, each)


@rule
def summarise_for_one(
    scene: Scene, figure: Expression, function: Function, each: Set
) -> Options[Expression]:
    """ "How many pets does the average owner have"."""
    return summarise_per(scene, function, figure, each) if function is Function.AVERAGE else []


@rule
def converted(scene: Scene, expression: Expression, unit: Unit) -> Options[Expression]:
    """ "Length in minutes"."""
    if not isinstance(expression, Term | Total) or expression.value is None:
        return []
    value, attribute = expression.value, attribute_of(expression.value)
    if type(value) is Elapsed and unit.dimension == "time":
        return [(replace(expression, value=replace(value, unit=unit.name)), ())]
    if attribute is None or not measures_in(attribute, unit) or unit.name in LONG_PERIODS:
        return []
    return [(replace(expression, value=in_unit(value, attribute, unit)), ())]
