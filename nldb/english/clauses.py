"""Conditions as relative clauses: "whose country is Brazil", "with no orders"."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from nldb.domain.model import Path
from nldb.english.field_tests import field_clause, full_name
from nldb.english.literals import literal
from nldb.english.phrase import Phrase, indefinite, listed, possessive
from nldb.english.scope import Scope
from nldb.english.values import (
    counted_rows,
    definite,
    extreme,
    is_row_count,
    is_temporal,
    value_phrase,
    values_phrase,
)
from nldb.logic.form import (
    Aggregate,
    AllOf,
    Among,
    AnyOf,
    Best,
    Compare,
    Condition,
    During,
    Field,
    Function,
    Groups,
    Literal,
    Matches,
    Not,
    OneOf,
    Operator,
    Query,
    Related,
    Thing,
    Things,
)
from nldb.words.dictionary import can_be
from nldb.words.morphology import add_s, is_plural

_AMOUNTS = {
    Operator.EQUAL: "exactly",
    Operator.LESS: "less than",
    Operator.AT_MOST: "at most",
    Operator.GREATER: "more than",
    Operator.AT_LEAST: "at least",
}
_TIMES = {
    Operator.LESS: "before",
    Operator.AT_MOST: "no later than",
    Operator.GREATER: "after",
    Operator.AT_LEAST: "no earlier than",
}
_OPPOSITES = {
    Operator.LESS: Operator.AT_LEAST,
    Operator.AT_MOST: Operator.GREATER,
    Operator.GREATER: Operator.AT_MOST,
    Operator.AT_LEAST: Operator.LESS,
}
_INCLUDES = ("includes", "does not include")
_OPENERS = {"that": 0, "whose": 1, "with": 3}  # in the order in which clauses are said


def clauses(conditions: tuple[Condition, ...], scope: Scope) -> str:
    """Conditions that all hold."""
    return _joined(conditions, scope, every=True, negated=False) if conditions else ""


def _joined(parts: Iterable[Condition], scope: Scope, every: bool, negated: bool) -> str:
    """Logic is two-valued, so a negation can be pushed inward to the single tests."""
    tests = list(_flattened(parts, every, negated))
    phrases: list[Phrase] = []
    if every and (named := full_name([test for test, denied in tests if not denied], scope.entity)):
        phrases.append(Phrase(f"named {named.text}"))
        tests = [(test, denied) for test, denied in tests if denied or test not in named.tests]
    for test, denied in tests:
        if isinstance(test, AllOf | AnyOf):
            group = _joined(test.parts, scope, not every, denied)
            if len(tests) == 1 and not phrases:
                return group
            phrases.append(Phrase(f"({group})"))
        else:
            phrases.append(_clause(test, scope, denied))
    if not phrases:
        return "of any kind" if every else "of no kind"
    phrases.sort(key=lambda p: (bool(p.clauses), not _is_bare(p), _OPENERS.get(_opener(p), 2)))
    bare = f"{phrases.pop(0).closed} " if every and phrases[1:] and _is_bare(phrases[0]) else ""
    words = [phrase.closed for phrase in phrases[:-1]] + [phrases[-1].open]
    rest = [
        _run_on(_opener(before), text, scope)
        for before, text in zip(phrases, words[1:], strict=False)
    ]
    return bare + listed([words[0], *rest], "and" if every else "or")


def _opener(phrase: Phrase) -> str:
    return phrase.head.partition(" ")[0]


def _run_on(before: str, clause: str, scope: Scope) -> str:
    """A clause after one that opened with `before`: "whose city is Lund and [whose] age is 4"."""
    opener, _, rest = clause.partition(" ")
    if opener == before and opener in _OPENERS:
        return rest
    if opener == "with" and before in _OPENERS:
        return f"{'that ' * (before == 'whose')}{scope.have} {rest}"
    return clause


def _is_bare(phrase: Phrase) -> bool:
    """Whether another clause can follow with no "and": "in Brazil with no orders"."""
    return phrase.head.startswith(("in ", "named "))


def _flattened(
    parts: Iterable[Condition], every: bool, negated: bool
) -> Iterator[tuple[Condition, bool]]:
    for part in parts:
        if isinstance(part, Not):
            yield from _flattened((part.condition,), every, not negated)
        elif isinstance(part, AllOf | AnyOf) and (
            len(part.parts) == 1 or (isinstance(part, AllOf) != negated) == every
        ):
            yield from _flattened(part.parts, every, negated)
        else:
            yield part, negated


def _clause(condition: Condition, scope: Scope, negated: bool) -> Phrase:
    match condition:
        case Related():
            return _related(condition, scope, negated)
        case Compare():
            return _comparison(condition, scope, negated)
        case Among():
            return _among(condition, scope, negated)
    return field_clause(condition, scope, negated)


def _comparison(test: Compare, scope: Scope, negated: bool) -> Phrase:
    left, operator, right = test.left, test.operator, test.right
    is_whole = isinstance(scope.members, Groups) and not scope.members.keys
    is_count = is_row_count(left) and isinstance(right, Literal)
    if is_count and negated and operator in _OPPOSITES:  # a count is never missing
        operator, negated = _OPPOSITES[operator], False
    if is_row_count(left) and isinstance(right, Literal) and not (negated or is_whole):
        if right.value == 0 and operator in (Operator.EQUAL, Operator.AT_MOST):
            return counted_rows(left, scope).after("with no")
        amount = "fewer than" if operator is Operator.LESS else _AMOUNTS[operator]
        rows = counted_rows(left, scope, many=right.value != 1)
        return rows.after(f"with {amount} {literal(right.value, left)}")
    if operator is not Operator.EQUAL:
        relation = f" {(_TIMES if is_temporal(left) else _AMOUNTS)[operator]}"
    else:
        relation = "" if isinstance(right, Literal) else " the same as"
    subject = value_phrase(left, scope).closed
    verb = "is not" if negated else "is"
    opening = f"{'the' if is_whole else 'whose'} {subject} {verb}{relation}"
    return definite(right, scope, beside=left).after(opening)


def _among(test: Among, scope: Scope, negated: bool) -> Phrase:
    query = test.query
    if not test.values:  # one group of all rows, which is kept or not as a whole
        whole = scope.voice.inner_query(replace(query, outputs=(Aggregate(Function.COUNT),)))
        return whole.after("not counted in" if negated else "counted in")
    if own := _its_owners_best(test, scope, negated):
        return own
    verb = "are" if test.values[1:] else "is"
    opening = f"whose {values_phrase(test.values, scope).closed} {verb}"
    if test.values == (Thing(scope.entity),):
        opening = f"that {scope.are}"
    if negated:
        opening += " not"
    source = query.source
    is_cut = source.best or query.limit is not None
    if isinstance(source, Things) and not is_cut and query.outputs != (Thing(source.entity),):
        inner = Scope(scope.voice, source, plural=False)
        outputs = values_phrase(query.outputs, inner).closed
        noun = scope.names.entity(source.entity).one
        owner = f"any {noun}" if negated else indefinite(noun)
        return Phrase(f"{opening} the {outputs} of {owner}", clauses(source.where, inner))
    rows = scope.voice.inner_query(replace(query, distinct=False) if not is_cut else query)
    return rows.after(opening if _is_one_place(source.best) else f"{opening} among")


def _its_owners_best(test: Among, scope: Scope, negated: bool) -> Phrase | None:
    """ "That is its boat's latest by date"."""
    match test.query.source:
        case Things(entity, (), Best(Field() as value, descending, 1, False, (Thing(_, path),))):
            if path and test == Among((Thing(entity),), Query(test.query.source, test.values)):
                owner = f"{scope.their} {possessive(scope.names.owner(path))}"
                place = f"{extreme(value, descending)} by {value_phrase(value, scope).closed}"
                return Phrase(f"that {scope.are}{' not' * negated} {owner} {place}")
    return None


def _is_one_place(best: Best | None) -> bool:
    return best is not None and (best.count == 1 or best.nth) and not best.within


def _related(test: Related, scope: Scope, negated: bool) -> Phrase:
    if taught := _by_verb(test, scope, negated):
        return taught
    if listed_in := _in_list(test, scope, negated):
        return listed_in
    path, things = _chain(test, scope)
    to_one = all(step.to_one for step in path)
    verb = "is not" if negated else "is"
    if things.best:
        best = scope.voice.inner_set(things)
        is_single = _is_one_place(things.best)
        if to_one:
            among = "" if is_single else " one of"
            return best.after(f"whose {scope.names.owner(path)} {verb}{among}")
        include = "do not include" if negated else "include"
        among = "" if is_single else " any of"
        return best.after(f"whose {scope.names.destination(path).many} {include}{among}")
    if to_one:
        named = full_name(things.where, things.entity)
        if named and len(named.tests) == len(things.where):
            return Phrase(f"whose {scope.names.owner(path)} {verb} {named.text}")
        if len(things.where) == 1 and (moved := _moved(things.where[0], path)):
            return _clause(moved, scope, negated)
    if not (path[1:] or to_one) and (role := scope.names.contested_role(test.step.link)):
        child = scope.names.entity(things.entity).one
        whom = f"not the {role} of any {child}" if negated else f"the {role} of {indefinite(child)}"
        rest = clauses(things.where, Scope(scope.voice, things, plural=False))
        return Phrase(f"that {scope.are} {whom}", rest)
    noun = scope.names.destination(path)
    are_many = negated and not to_one
    name = f"no {noun.counted(2 if are_many else 1)}" if negated else indefinite(noun.one)
    return Phrase(f"with {name}", clauses(things.where, Scope(scope.voice, things, are_many)))


def _in_list(test: Related, scope: Scope, negated: bool) -> Phrase | None:
    """ "Whose tags include sale"."""
    match test.things:
        case Things(where=(OneOf(Field(item, ()), options),), best=None):
            if holder := next((a for a in test.step.source.attributes if a.items is item), None):
                name = scope.names.attribute(holder)
                verbs = ("include", "do not include") if is_plural(name) else _INCLUDES
                items = listed([literal(option) for option in options], "or")
                return Phrase(f"whose {name} {verbs[negated]} {items}")
    return None


def _by_verb(test: Related, scope: Scope, negated: bool) -> Phrase | None:
    """A way through a table of pairs reads best by its taught verb: "that border Texas"."""
    match test.things:
        case Things(where=(Related(step, things),), best=None) if step.target is scope.entity:
            words = scope.names.verbs.get((test.step, step))
        case _:
            return None
    if not words or not can_be(words[0], "verb"):
        return None
    first = words[0] if scope.plural or negated else add_s(words[0])
    denial = f"{'do' if scope.plural else 'does'} not " * negated
    verb = " ".join((f"that {denial}{first}", *words[1:]))
    if things.best:
        return scope.voice.inner_set(things).after(
            verb + " one of" * (not _is_one_place(things.best))
        )
    noun = scope.names.entity(things.entity).one
    name = f"any {noun}" if negated else indefinite(noun)
    return Phrase(f"{verb} {name}", clauses(things.where, Scope(scope.voice, things, False)))


def _chain(test: Related, scope: Scope) -> tuple[Path, Things]:
    """Follow semi-joins that only lead on, as far as one name or one possessive reaches."""
    path: Path = (test.step,)
    things = test.things
    furthest = path, things
    while not things.best and len(things.where) == 1:
        onward = things.where[0]
        if not isinstance(onward, Related):
            break
        path, things = (*path, onward.step), onward.things
        if scope.names.way(path) or all(step.to_one for step in path):
            furthest = path, things
    return furthest


def _moved(test: Condition, path: Path) -> Condition | None:
    """The same test made from the far end of a path, if it fails where the path leads nowhere."""
    match test:
        case Compare(Field(attribute, rest), _, Literal()):
            return replace(test, left=Field(attribute, path + rest))
        case OneOf(Field() as field) | Matches(Field() as field) | During(Field() as field):
            return replace(test, value=Field(field.attribute, path + field.path))
    return None
