"""One list from two tables, two counts of one set, and one limit on two columns."""

from __future__ import annotations

from dataclasses import replace
from itertools import zip_longest

from nldb.domain.model import Attribute, Entity, Kind
from nldb.language.meanings import Comparator, Has, Quantity, Term, When
from nldb.language.wording import Wording
from nldb.logic.form import (
    Compare,
    During,
    Field,
    Function,
    IsTrue,
    Literal,
    OneOf,
    Query,
    Set,
    Thing,
    Things,
    Value,
)
from nldb.logic.node import walk
from nldb.logic.sets import is_whole
from nldb.parsing.drafts import Both, Comparison, Draft, Either, Negated, Predicate, Total
from nldb.parsing.grammar import Options, rule, tight, worded
from nldb.parsing.rules.analysis import share_that
from nldb.parsing.rules.modifiers import column_of
from nldb.parsing.scene import Scene
from nldb.parsing.semantics.binding import say_of
from nldb.parsing.semantics.restriction import narrow

Kinds = tuple[Things, Things]


@rule
def one_column(scene: Scene, term: Term) -> Options[tuple[Term, ...]]:
    return another_column(scene, (), term)


@rule
def another_column(scene: Scene, some: tuple[Term, ...], term: Term) -> Options[tuple[Term, ...]]:
    is_own = isinstance(term.value, Field | Thing) and not term.value.path
    is_key = type(term.value) is Field and term.value.attribute in term.source.entity.key
    return [((*some, term), ())] if is_own and not is_key and term not in some else []


@tight
@worded
def two_kinds(scene: Scene, wording: Wording, first: Set, second: Set) -> Options[Kinds]:
    if not (isinstance(first, Things) and isinstance(second, Things) and wording.holds("and")):
        return []
    return [((first, second), ())] if first.entity is not second.entity else []


@rule
def kinds_that(scene: Scene, kinds: Kinds, predicate: Predicate) -> Options[Kinds]:
    """ "Clients and suppliers in Peru". Each is tested on a column of its own, if it has one."""
    if isinstance(predicate, Has) and is_whole(predicate.things):
        return []
    return [
        ((first, second), left + right)
        for first, left in narrow(scene, kinds[0], _own(scene, predicate, kinds[0].entity))[:1]
        for second, right in narrow(scene, kinds[1], _own(scene, predicate, kinds[1].entity))[:1]
        if isinstance(first, Things) and isinstance(second, Things)
    ]


def _own(scene: Scene, predicate: Predicate, entity: Entity) -> Predicate:
    """The same words, as a value of this entity."""
    senses = scene.lattice.senses
    spans = {(sense.start, sense.end) for sense in senses if sense.meaning == predicate}
    for sense in senses:
        is_own = getattr(sense.target, "entity", None) is entity
        if is_own and (sense.start, sense.end) in spans and isinstance(sense.meaning, Has):
            return sense.meaning
    return predicate


@rule
def list_together(scene: Scene, columns: tuple[Term, ...], kinds: Kinds) -> Options[Draft]:
    """ "The emails of clients and staff"."""
    if any(term.source.entity not in (kinds[0].entity, kinds[1].entity) for term in columns):
        return []
    matched = [_in_both(term.value, kinds) for term in columns]
    if not all(matched):
        return []
    pairs = [pair for some in matched for pair in some]
    outputs = [tuple(pair[side] for pair in pairs) for side in (0, 1)]
    sorts = {o.attribute.kind for o in outputs[0] if isinstance(o, Field)}
    is_of_values = len(pairs) == 1 and sorts == {Kind.CATEGORY}
    first, second = (
        Query(things, own if is_of_values else (*own, Literal(things.entity.name)))
        for things, own in zip(kinds, outputs, strict=True)
    )
    if any(isinstance(output, Literal) for output in outputs[0]):
        first, second = second, first  # the first names the columns
    whole = replace(first, also=(second,), distinct=is_of_values)
    people = sum(things.entity.is_person for things in kinds)
    note = f"together:names={sorts == {Kind.LABEL}}&people={people == 2}"
    return [(Draft(columns, whole=whole), (note,))]


@worded
def list_of_both(
    scene: Scene, wording: Wording, columns: tuple[Term, ...], kinds: Kinds
) -> Options[Draft]:
    """Names "used by" two kinds of thing are those that they share, and "of each" starts a pair."""
    between = [word for word in wording.gap if word not in ("the", "all", "our")]
    return list_together(scene, columns, kinds) if between in (["of"], ["for"]) else []


@rule
def list_things_together(scene: Scene, kinds: Kinds) -> Options[Draft]:
    return list_together(scene, (Term(kinds[0], Thing(kinds[0].entity)),), kinds)


def _in_both(value: Value, kinds: Kinds) -> list[tuple[Value, Value]]:
    """The columns of each table that a word names. A name may be one column or two."""
    entities = [things.entity for things in kinds]
    if isinstance(value, Thing) or (isinstance(value, Field) and _is_whole_name(value.attribute)):
        names: list[list[Value]] = [[*map(Field, entity.labels)] for entity in entities]
        return list(zip_longest(names[0], names[1], fillvalue=Literal(""))) if all(names) else []
    assert isinstance(value, Field)
    first, second = (_counterpart(value.attribute, entity) for entity in entities)
    is_alike = first and second and first.storage is second.storage
    return [(Field(first), Field(second))] if first and second and is_alike else []


def _is_whole_name(attribute: Attribute) -> bool:
    return attribute.entity.labels == (attribute,) and attribute.words[-1] == "name"


def _counterpart(attribute: Attribute, entity: Entity) -> Attribute | None:
    def own_words(column: Attribute) -> set[str]:
        return set(column.words) - {*column.entity.words, "address", "number"} or set(column.words)

    return next((a for a in entity.attributes if own_words(a) == own_words(attribute)), None)


@rule
def count_both_ways(scene: Scene, things: Set, predicate: Predicate) -> Options[Draft]:
    """ "How many rooms have a view and how many do not"."""
    return count_each_way(scene, things, predicate, Negated(predicate))


@rule
def count_each_way(
    scene: Scene, things: Set, first: Predicate, second: Predicate
) -> Options[Draft]:
    """ "How many tickets are open and how many are closed"."""
    return [
        (Draft((Total(Function.COUNT, some), Total(Function.COUNT, others))), left + right)
        for some, left in narrow(scene, things, first)[:1]
        for others, right in narrow(scene, things, second)[:1]
        if len({things, some, others}) == 3
    ]


@worded
def count_all_and_some(
    scene: Scene, wording: Wording, things: Set, predicate: Predicate
) -> Options[Draft]:
    """ "How many tickets came in May, and how many of them are open"."""
    tests = [item for item in walk(things) if type(item) in (During, OneOf, Compare, IsTrue)]
    is_date = isinstance(getattr(predicate, "operand", None), When)
    is_setting = not tests or (not is_date and all(type(test) is During for test in tests))
    if not is_setting and {"them", "those", "these"}.isdisjoint(wording.own):
        return []
    if isinstance(predicate, Has) and is_whole(predicate.things) and not wording.holds("having"):
        return []  # "how many boats and how many races" counts two tables
    return [
        (Draft((Total(Function.COUNT, things), Total(Function.COUNT, some))), features)
        for some, features in narrow(scene, things, predicate)[:2]
        if some != things
    ]


@worded
def for_each_listed(scene: Scene, wording: Wording, listed: Predicate) -> Options[Draft]:
    """ "In each of 2023 and 2024"."""
    items = items_of(listed)
    if not items[1:] or "each" not in wording.own or not wording.holds("and"):
        return []
    return [(Draft(versus=tuple(items)), ())] if are_alike(listed) else []


def items_of(listed: Predicate) -> list[Predicate]:
    if isinstance(listed, Both | Either):
        return items_of(listed.first) + items_of(listed.second)
    return [listed]


def are_alike(listed: Predicate) -> bool:
    """Whether a list is all dates, or all values of one column."""
    operands = (getattr(item, "operand", None) for item in items_of(listed))
    return all(isinstance(operand, When) for operand in operands) or bool(column_of(listed))


@rule
def whether_most(scene: Scene, things: Set, predicate: Predicate) -> Options[Draft]:
    """ "Are most tickets open" is answered by their percentage."""
    shares = share_that(scene, Total(Function.COUNT, things), predicate)
    return [(Draft((share,)), features) for share, features in shares]


@rule
def and_those(scene: Scene, things: Set, predicate: Predicate) -> Options[Set]:
    """ "Boats from Hull as well as those over 12 metres"."""
    if not isinstance(things, Things) or is_whole(things) or isinstance(predicate, Negated):
        return []
    return narrow(scene, Things(things.entity), Either(Has(things), predicate))


@worded
def by_whether(scene: Scene, wording: Wording, predicate: Predicate) -> Options[Draft]:
    """ "By whether they are insured": by the flag, or with no flag, each side by itself."""
    match predicate:
        case Has(Things(entity, (IsTrue(flag),), None)):
            key = Term(Things(entity), flag)
            return [(Draft(keys=(key,), cues=wording.among("by", "grouping")), ())]
        case Negated():
            return []
    return [(Draft(versus=(predicate, Negated(predicate))), ("whether:no-flag",))]


@worded
def also_by_whether(
    scene: Scene, wording: Wording, draft: Draft, predicate: Predicate
) -> Options[Draft]:
    return [
        (replace(draft, keys=draft.keys + more.keys, versus=more.versus), features)
        for more, features in by_whether(scene, wording, predicate)
    ]


@rule
def so_much_of_both(
    scene: Scene, limit: Comparator, some: Quantity, first: Term, more: Quantity, second: Term
) -> Options[Predicate]:
    """ "At least 3 bedrooms and 2 bathrooms"."""
    if limit.degree is None or first.source != second.source or first == second:
        return []
    return [
        (Has(both), left + right + joining)
        for one, left in say_of(scene, first, Comparison(limit, some))[:1]
        for other, right in say_of(scene, second, Comparison(limit, more))[:1]
        if isinstance(one, Has)
        for both, joining in narrow(scene, one.things, other)[:1]
    ]
