"""Universal quantifiers. Each is read by its exceptions: all are so when none is not."""

from __future__ import annotations

from dataclasses import replace

from nldb.language.meanings import Comparator, Has, Term
from nldb.language.wording import Wording
from nldb.logic.form import Field, Function, Present, Set, Things
from nldb.logic.sets import (
    after_cut,
    all_of,
    conditions_of,
    is_named,
    negate,
    restrict,
    rows_of,
    tests_of,
)
from nldb.parsing.drafts import (
    Comparison,
    Draft,
    Expression,
    Measured,
    Negated,
    Predicate,
    Ranked,
    Total,
    Universal,
)
from nldb.parsing.grammar import Options, rule
from nldb.parsing.rules.measuring import counted_against
from nldb.parsing.rules.sentences import as_term
from nldb.parsing.scene import Scene
from nldb.parsing.semantics.binding import bind, say_of
from nldb.parsing.semantics.restriction import narrow


def _exceptions(scene: Scene, things: Things, predicate: Predicate) -> Options[Things]:
    return [
        (Things(things.entity, (*conditions_of(things), negate(all_of(claim)))), features)
        for bound, features in bind(scene, predicate, things.entity)
        if (claim := conditions_of(bound)) and not set(claim) <= set(things.where)
    ]


@rule
def all_are(scene: Scene, things: Set, predicate: Predicate) -> Options[Predicate]:
    if not isinstance(things, Things) or things.best:
        return []
    return [(Universal(things, odd), f) for odd, f in _exceptions(scene, things, predicate)]


@rule
def all_done(scene: Scene, predicate: Predicate, things: Set) -> Options[Predicate]:
    """ "Won all their races"."""
    return all_are(scene, things, predicate)


@rule
def not_all_are(scene: Scene, things: Set, predicate: Predicate) -> Options[Predicate]:
    if not isinstance(things, Things):
        return []
    return [(Has(odd), features) for odd, features in _exceptions(scene, things, predicate)]


@rule
def none_are(scene: Scene, things: Set, predicate: Predicate) -> Options[Predicate]:
    if not isinstance(things, Things):
        return []
    return [
        (Universal(things, odd), features)
        for odd, features in narrow(scene, things, predicate)
        if isinstance(odd, Things)
    ]


@rule
def all_pass(scene: Scene, term: Expression, test: Predicate) -> Options[Predicate]:
    """ "Whose ratings are all above 4"."""
    if not isinstance(term, Term) or type(term.value) is not Field:
        return []
    # A row with no rating has none that is too low.
    known = [Present(term.value)] * term.value.attribute.has_missing
    return [
        (universal, tested + features)
        for passing, tested in say_of(
            scene, replace(term, source=Things(term.source.entity)), test
        )[:1]
        for universal, features in all_are(scene, restrict(rows_of(term.source), known), passing)
    ]


@rule
def always(scene: Scene, predicate: Predicate) -> Options[Predicate]:
    """ "Always paid by card", "where every rating is above 4"."""
    if not isinstance(predicate, Has):
        return []
    return all_are(scene, Things(predicate.things.entity), predicate)


@rule
def whether_all(scene: Scene, things: Set, predicate: Predicate) -> Options[Draft]:
    if isinstance(predicate, Ranked):
        return []
    exceptions: Options[Set] = []
    if isinstance(things, Things):
        exceptions += _exceptions(scene, things, predicate)
    else:
        lacking = narrow(scene, after_cut(things), Negated(predicate))
        exceptions += [(odd, f) for odd, f in lacking if len(tests_of(odd)) > len(things.having)]
    return [(Draft(outputs=(as_term(odd),), of_all=True), features) for odd, features in exceptions]


@rule
def whether_none(scene: Scene, things: Set, predicate: Predicate) -> Options[Draft]:
    return [
        (Draft(outputs=(as_term(odd),), of_all=True), features)
        for odd, features in narrow(scene, after_cut(things), predicate)
    ]


@rule
def as_many(scene: Scene, things: Set, others: Set) -> Options[Predicate]:
    """ "As many yawls as sloops", "as many boats as Ida"."""
    return counted_against(
        scene, Wording(), Comparator(None), Total(Function.COUNT, things), others
    )


@rule
def whether_more(scene: Scene, comparator: Comparator, things: Set, others: Set) -> Options[Draft]:
    """ "Are there more yawls than sloops"."""
    if not comparator.degree or comparator.degree.adjective or things == others:
        return []
    if not (isinstance(things, Things) and isinstance(others, Things)) or is_named(others):
        return []
    counts = (Total(Function.COUNT, things), Total(Function.COUNT, others))
    claim = Measured(counts[0], Comparison(comparator, counts[1]), against_own=True)
    return [(Draft(outputs=counts, predicates=(claim,)), ())]
