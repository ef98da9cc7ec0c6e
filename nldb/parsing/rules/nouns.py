"""Noun phrases, which denote sets."""

from __future__ import annotations

from dataclasses import replace

from nldb.domain.model import Kind, Link, Step
from nldb.language.meanings import Comparator, Has, Quantity, Role, Term
from nldb.language.wording import Wording
from nldb.logic.form import (
    Compare,
    Field,
    Function,
    Groups,
    Literal,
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
    is_whole,
    restrict,
)
from nldb.parsing.drafts import Comparison, Expression, Predicate, Total
from nldb.parsing.grammar import Options, rule, tight, worded
from nldb.parsing.scene import Scene
from nldb.parsing.semantics.binding import bind
from nldb.parsing.semantics.implicit import main_measures
from nldb.parsing.semantics.restriction import narrow
from nldb.words.morphology import is_participle
from nldb.words.units import TIME_UNITS


@rule
def named_things(scene: Scene, value: Has) -> Options[Set]:
    return [(value.things, ())]


@rule
def values_of(scene: Scene, term: Term) -> Options[Set]:
    """ "Countries", where that is a column: the groups that share a value."""
    if type(term.value) is Thing or term.adds_up:
        return [(term.source, ())]
    attribute = getattr(term.value, "attribute", None)
    if attribute and attribute.kind in (Kind.BLOB, Kind.FLAG):
        return []
    unique = bool(attribute and attribute.unique)
    if unique and attribute and attribute.words == ("name",):
        return []
    if attribute and unique and attribute in (*attribute.entity.key, *attribute.entity.labels):
        return [(term.source, ("values:stand-for-things",))] if attribute.kind is Kind.LABEL else []
    return [(Groups(term.source, (term.value,)), (f"values:unique={unique}",))]


@worded
def role_fillers(scene: Scene, wording: Wording, role: Role) -> Options[Set]:
    has_acted = role.voice == "subject" and is_participle(wording.own[0])
    is_noun = role.voice == "noun" or (has_acted and not wording.following.isalnum())
    if not is_noun and role.link.child is role.link.parent:
        return []
    return [(follow(Things(role.link.child), (Step(role.link, True),)), ())]


@rule
def role_of(scene: Scene, role: Role, holders: Set) -> Options[Set]:
    """ "The manager of Ida", "manages Ida"."""
    return fillers_for(scene, role.link, holders) if role.voice != "object" else []


def fillers_for(scene: Scene, link: Link, holders: Set) -> Options[Set]:
    up = Step(link, True)
    own = ("role:own-holder",) * (link.child is not link.parent)
    return [
        (Things(link.parent, (Related(up.back, rows),)), features + own * _takes(rows, up))
        for rows, features in bind(scene, Has(holders), link.child)
        if holders.entity is link.child or not _takes(rows, up)
    ]


def _takes(things: Things, step: Step) -> bool:
    return any(type(c) is Related and c.step == step for c in things.where)


@tight
def possessed_role(scene: Scene, holders: Set, role: Role) -> Options[Set]:
    """ "Ida's manager"."""
    return fillers_for(scene, role.link, holders) if role.voice == "noun" else []


@rule
def modify(scene: Scene, things: Set, predicate: Predicate) -> Options[Set]:
    return narrow(scene, things, predicate)


@tight
def premodify(scene: Scene, predicate: Predicate, things: Set) -> Options[Set]:
    return narrow(scene, things, predicate)


@tight
def of_length(scene: Scene, length: Quantity, things: Set) -> Options[Set]:
    """ "Three year deals", by a column in any unit of time."""
    if not length.unit or length.unit.name not in TIME_UNITS:
        return []
    options = narrow(scene, things, Comparison(Comparator(None), length))
    return [(rows, features) for rows, features in options if "test:unit=fits" in features]


@tight
def compound(scene: Scene, first: Set, head: Set) -> Options[Set]:
    """ "Steve's customers", "customer orders", and "the customer Steve"."""
    if isinstance(first, Groups) and not first.best:
        return []
    return narrow(scene, head, Has(first))


@rule
def same_one_as(scene: Scene, things: Set, other: Set) -> Options[Set]:
    """ "The same town as Ida", where towns are things, is Ida's town."""
    is_other = is_whole(things) and not is_whole(other) and other.entity is not things.entity
    return narrow(scene, things, Has(other)) if is_other else []


@tight
@worded
def numbered(scene: Scene, wording: Wording, things: Set, number: Quantity) -> Options[Set]:
    """ "Invoice 404"."""
    if wording.holds("often") or wording.following == "times":
        return []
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


def amounts(scene: Scene, phrase: Expression | Set) -> Options[Expression]:
    """A phrase as a figure: things are counted, or stand for the money in them."""
    if not isinstance(phrase, Things | Groups):
        return [(phrase, ())]
    options: Options[Expression] = [(Total(Function.COUNT, phrase), ("amount:count",))]
    for term, guess in measures_of(scene, phrase)[:1]:
        worth = Total(Function.SUM, term.source, term.value)
        options.append((worth, (*guess, f"amount:worth&counted={scene.is_counted(phrase.entity)}")))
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


@worded
def union(scene: Scene, wording: Wording, first: Set, second: Set) -> Options[Set]:
    if not (isinstance(first, Things) and isinstance(second, Things)):
        return []
    if "neither" in wording.own:
        return []  # it denies both, where here it would deny just the first
    if first == second and wording.holds("or"):
        return [(first, ("union:two-words",))]  # two words for the same things
    if first.entity is not second.entity or is_whole(first) or is_whole(second):
        return []
    return [(Things(first.entity, either(conditions_of(first), conditions_of(second))), ())]
