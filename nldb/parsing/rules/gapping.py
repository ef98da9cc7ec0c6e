"""Words that are said once and meant twice, and clauses whose object has moved to the front."""

from __future__ import annotations

from functools import reduce
from typing import Any

from nldb.domain.model import Kind
from nldb.language.dates import Range
from nldb.language.meanings import Comparator, Features, Has, Term, When
from nldb.language.wording import Wording, cue_phrases, has_cue
from nldb.logic.form import Compare, Condition, During, OneOf, Set, Things
from nldb.logic.node import rewrite, walk
from nldb.logic.sets import is_named, is_whole
from nldb.logic.values import kind_of
from nldb.parsing.drafts import (
    Both,
    Comparison,
    Draft,
    Measured,
    Negated,
    Only,
    Predicate,
    Ranked,
)
from nldb.parsing.grammar import Options, rule, worded
from nldb.parsing.rules.expressions import restricted
from nldb.parsing.rules.lists import are_alike, count_each_way, items_of
from nldb.parsing.rules.modifiers import column_of
from nldb.parsing.scene import Scene
from nldb.parsing.semantics.binding import say_of
from nldb.parsing.semantics.restriction import narrow
from nldb.words.dictionary import can_be
from nldb.words.morphology import is_participle, is_plural


@rule
def but_not_for(scene: Scene, said: Predicate, other: Predicate) -> Options[Predicate]:
    """ "Won a race in 2023 but not in 2024" denies all that it said, of the other year."""
    if not isinstance(said, Has) or not isinstance(said.things, Things) or said.things.best:
        return []
    tests = [test for rows in walk(said) if type(rows) is Things for test in rows.where]
    swaps = [(test, new) for test in tests if (new := _in_place_of(test, other))]
    if len(swaps) != 1 or (len(tests) == 1 and type(tests[0]) is OneOf):
        return []  # a bare value leaves nothing to be understood
    old, new = swaps[0]

    def swapped(item: Any) -> Any:
        return new if item == old else item

    return [(Both(said, Negated(rewrite(said, swapped))), ())]


def _in_place_of(test: Condition, other: Predicate) -> Condition | None:
    """The same test for a period or a value that it shuts out."""
    match test, other:
        case During(date, start, end), Comparison(Comparator(None), When(Range() as span)):
            is_apart = start and end and (end <= span.start or span.end <= start)
            return During(date, span.start, span.end) if is_apart else None
        case OneOf(value, options), Has(Things(_, (OneOf() as new,), None)):
            return new if new.value == value and set(options).isdisjoint(new.options) else None
    return None


@worded
def so_for_each(
    scene: Scene, wording: Wording, said: Predicate, listed: Predicate
) -> Options[Predicate]:
    """ "Sales over 500 in both 2023 and 2024", "passed both Maths and French"."""
    if not isinstance(listed, Both) or not are_alike(listed):
        return []
    if not wording.holds("and"):
        return []  # the list goes on
    each = [scene.best(_said_of(scene, said, item), 1) for item in items_of(listed)]
    if not all(each):
        return []
    claims = [options[0][0] for options in each]
    features: Features = (*each[0][0][1], f"for-each:{type(said).__name__}")
    return [(reduce(lambda left, right: Both(left, right, stressed=True), claims), features)]


def _said_of(scene: Scene, said: Predicate, item: Predicate) -> Options[Predicate]:
    match said:
        case Measured(figure, test, False):
            return [(Measured(some, test), f) for some, f in restricted(scene, figure, item)]
        case Has(Things(best=None) as rows) if any(type(c) in (Compare, OneOf) for c in rows.where):
            if column_of(said) and column_of(said) is column_of(item):
                return []
            return [(Has(some), features) for some, features in narrow(scene, rows, item)]
    return []


@worded
def never_did(scene: Scene, wording: Wording, doer: Set, deed: Predicate) -> Options[Predicate]:
    """ "The books that Ida has never borrowed": the "never" is over Ida as well."""
    if not isinstance(doer, Things) or is_whole(doer) or doer.best or not isinstance(deed, Has):
        return []
    if not _is_object_clause(wording, is_named(doer)):
        return []
    return [
        (Negated(Has(done)), features)
        for done, features in narrow(scene, deed.things, Has(doer))
        if done != doer
    ]


def _is_object_clause(wording: Wording, is_name: bool) -> bool:
    """As after "the books that", "books", "which books has" and "shops where"."""
    lead = [word for word in wording.lead if word not in cue_phrases("determiner")]
    auxiliaries = cue_phrases("auxiliary")
    if not lead or not auxiliaries.issuperset(wording.gap) or not _denies_verb(wording.own):
        return False
    head, *links = lead
    if not is_plural(head) or head in auxiliaries:
        return False
    if links in (["that"], ["which"], ["whom"], []):
        return bool(wording.gap) or is_name
    is_inverted = len(links) == 1 and links[0] in auxiliaries and not has_cue((links[0],), "be")
    return is_name and (links == ["where"] or (is_inverted and not wording.gap))


def _denies_verb(said: tuple[str, ...]) -> bool:
    denial = next((i for i, word in enumerate(said) if word in ("not", "never")), len(said))
    rest = [word for word in said[denial + 1 :] if word not in ("yet", "ever", "been", "once")]
    return bool(rest) and (is_participle(rest[0]) or can_be(rest[0], "verb"))


@rule
def count_two_events(
    scene: Scene, things: Set, first: Term, second: Term, when: When
) -> Options[Draft]:
    """ "How many cases were opened and how many closed last year": each by its own date."""
    if any(kind_of(date.value) is not Kind.DATE for date in (first, second)):
        return []
    test = Comparison(Comparator(None), when)
    return [
        option
        for one, _ in say_of(scene, first, test)[:1]
        for other, _ in say_of(scene, second, test)[:1]
        for option in count_each_way(scene, things, one, other)
    ]


@rule
def did_only(scene: Scene, deeds: Set, predicate: Predicate) -> Options[Predicate]:
    """ "Sold only in Hull" is "only sold in Hull"."""
    if not is_whole(deeds) or isinstance(predicate, Measured | Ranked):
        return []
    return [
        (Only(Has(some)), features)
        for some, features in narrow(scene, deeds, predicate)[:2]
        if some != deeds
    ]
