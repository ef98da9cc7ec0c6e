"""What is said of things: relative clauses, prepositional phrases and verb phrases."""

from __future__ import annotations

from nldb.domain.model import Kind, Link, Step
from nldb.language.meanings import Has, Role, Term
from nldb.language.wording import Wording, has_cue
from nldb.logic.form import (
    Arithmetic,
    Compare,
    Elapsed,
    Field,
    Grain,
    Groups,
    IsTrue,
    Not,
    Operator,
    Period,
    Related,
    Set,
    Thing,
    Things,
    Value,
)
from nldb.logic.sets import is_whole, restrict
from nldb.logic.values import kind_of
from nldb.parsing.drafts import (
    Alike,
    Both,
    Comparison,
    Every,
    Expression,
    Filled,
    Negated,
    Only,
    Predicate,
)
from nldb.parsing.grammar import Options, rule, tight, worded
from nldb.parsing.rules.measuring import so_often
from nldb.parsing.rules.modifiers import column_of, is_grouping_period
from nldb.parsing.rules.nouns import fillers_for
from nldb.parsing.scene import Scene, noted
from nldb.parsing.semantics.binding import bind, each_apart, say_of
from nldb.words.morphology import is_participle, is_plural


@worded
def open_test(scene: Scene, wording: Wording, test: Predicate) -> Options[Predicate]:
    if has_cue(wording.own[-1:], "often"):
        return so_often(scene, test)  # "more than twice" is no age or price
    if isinstance(test, Comparison) and test.comparator.degree is None:
        return [(test, (f"open:equal&{type(test.operand).__name__}",))]
    return [] if isinstance(test, Filled) else [(test, ())]


@worded
def has(scene: Scene, wording: Wording, things: Set) -> Options[Predicate]:
    if isinstance(things, Groups) and not things.having and not things.best:
        is_idle = is_whole(things.members) or type(things.keys[0]) is Period  # "by month in 2024"
        return [] if is_idle else [(Has(things.members), ("has:values",))]
    if isinstance(things, Groups):
        return [(Has(things), (f"has:groups&best={bool(things.best)}",))]
    apart = each_apart(things)
    head = wording.own[: wording.own.index("both") if "both" in wording.own else 1]
    if apart and wording.has("both") and not any(map(is_plural, head)):  # not "orders with both"
        return [(Both(Has(apart[0]), Has(apart[1]), stressed=True), ("bind:each-apart&False",))]
    return [(Has(things), ())]


@rule
def is_named(scene: Scene, name: Predicate) -> Options[Predicate]:
    column = column_of(name)
    return [(name, (f"named:label={column in column.entity.labels}",))] if column else []


@worded
def has_value(scene: Scene, wording: Wording, term: Expression) -> Options[Predicate]:
    if not isinstance(term, Term) or is_grouping_period(wording, term):
        return []
    if type(term.value) in (Arithmetic, Elapsed, Period):
        return []  # nobody asks whether a month, or a price times a quantity, is recorded
    is_said = wording.has("having") or (is_participle(wording.own[-1]) and "not" in wording.lead)
    notes = [f"has:role&said={is_said}"] * (type(term.value) is Thing)
    return noted(say_of(scene, term, Filled()), *notes)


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


@worded
def as_role(scene: Scene, wording: Wording, things: Set, role: Role) -> Options[Predicate]:
    """ "Has Hal as manager", "that Hal manages", or the other way round, "that Ida reports to"."""
    if role.voice == "object":
        return [(Has(fillers), f) for fillers, f in fillers_for(scene, role.link, things)]
    return noted(
        _filled_by(scene, role.link, things), f"as-role:{role.voice}&{wording.holds('as')}"
    )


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
    """ "Bought every product"."""
    return [] if things.best else [(Every(things), ("every:all-there-are&False",))]


@rule
def same_pair(scene: Scene, first: Expression, second: Expression) -> Options[Predicate]:
    """ "The same origin and destination", "closed the same day it was opened"."""
    if not (isinstance(first, Term) and isinstance(second, Term)) or first.value == second.value:
        return []
    if first.source.entity is not second.source.entity or not isinstance(first.source, Things):
        return []
    left, right = comparable(first.value), comparable(second.value)
    if left is None or right is None or left == right or kind_of(left) is not kind_of(right):
        return []
    return [(Has(restrict(first.source, [Compare(left, Operator.EQUAL, right)])), ())]


def comparable(value: Value) -> Value | None:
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
    """ "That Acme does not make", or of a flag, "with a report not signed"."""
    match things:
        case Things(entity, (IsTrue() as is_set,), None):
            return [(Has(Things(entity, (Not(is_set),))), ())]
    return [(Negated(Has(things)), ())] if isinstance(things, Things) and things.where else []
