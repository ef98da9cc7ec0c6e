"""Verbs that a domain file teaches, in either voice: "flows through", "is crossed by"."""

from __future__ import annotations

from nldb.domain.model import Path
from nldb.domain.paths import reverse
from nldb.language.meanings import Comparator, Has, Verb
from nldb.language.measures import is_descending
from nldb.language.wording import Wording
from nldb.logic.form import Aggregate, Best, Function, Set, Things
from nldb.logic.sets import conditions_of, relate
from nldb.parsing.drafts import Comparison, Cut, Negated, Predicate
from nldb.parsing.grammar import Options, rule, tight, worded
from nldb.parsing.scene import Scene, has_namesake
from nldb.parsing.semantics.binding import bind
from nldb.parsing.semantics.comparisons import parts_of, put_test
from nldb.parsing.semantics.restriction import narrow


def _objects(scene: Scene, verb: Verb, things: Set, voice: str) -> Options[tuple[Path, Things]]:
    """The path from the phrase's subject, and `things` as the rows at its end."""
    turned = "inverted" if voice == "active" else "active"
    options: Options[tuple[Path, Things]] = []
    if has_namesake(
        scene, things, verb.path[-1].target if voice == "active" else verb.path[0].source
    ):
        return []
    for path, note in ((verb.path, voice), (reverse(verb.path), turned)):
        fits = f"verb:fits={path[-1].target is things.entity}"
        for rows, features in bind(scene, Has(things), path[-1].target)[:1]:
            options.append(((path, rows), (*features, f"verb:{note}", fits)))
    return options


def _related(scene: Scene, verb: Verb, things: Set, voice: str) -> Options[Predicate]:
    return [(Has(relate(*ends)), f) for ends, f in _objects(scene, verb, things, voice)]


@worded
def does_to(scene: Scene, wording: Wording, verb: Verb, things: Set) -> Options[Predicate]:
    return _related(scene, verb, things, _voice(wording))


def _voice(wording: Wording) -> str:
    return "inverted" if wording.gap[:1] == ("by",) else "active"


@worded
def done_by(scene: Scene, wording: Wording, things: Set, verb: Verb) -> Options[Predicate]:
    """ "That Ida manages", or with the "by" left at the end, "that Ida is managed by"."""
    is_stranded = wording.following == "by"
    return _related(scene, verb, things, "active" if is_stranded else "inverted")


@rule
def does(scene: Scene, verb: Verb) -> Options[Predicate]:
    return _related(scene, verb, Things(verb.path[-1].target), "active")


def _counts(scene: Scene, wording: Wording, verb: Verb, things: Set) -> Options[Aggregate]:
    return [
        (Aggregate(Function.COUNT, None, path, conditions_of(rows)), features)
        for (path, rows), features in _objects(scene, verb, things, _voice(wording))
    ]


@worded
def does_to_most(
    scene: Scene, wording: Wording, verb: Verb, cut: Cut, things: Set
) -> Options[Predicate]:
    if cut.degree is None or cut.degree.adjective:
        return []
    descending = is_descending(cut.degree, None)
    return [
        (Has(Things(count.path[0].source, best=Best(count, descending, cut.count, cut.nth))), f)
        for count, f in _counts(scene, wording, verb, things)
    ]


@worded
def does_to_so_many(
    scene: Scene, wording: Wording, verb: Verb, test: Predicate, things: Set
) -> Options[Predicate]:
    return [
        (Has(Things(count.path[0].source, parts_of(condition))), features + tested)
        for count, features in _counts(scene, wording, verb, things)
        for condition, tested in put_test(scene, test, count, Things(count.path[0].source))
    ]


@worded
def does_to_more(
    scene: Scene, wording: Wording, verb: Verb, comparator: Comparator, things: Set, others: Set
) -> Options[Predicate]:
    """ "Borders more states than Ohio"."""
    return does_to_so_many(scene, wording, verb, Comparison(comparator, others), things)


@worded
def not_done_by(scene: Scene, wording: Wording, things: Set, verb: Verb) -> Options[Predicate]:
    return [(Negated(done), features) for done, features in done_by(scene, wording, things, verb)]


@tight
def undone(scene: Scene, verb: Verb) -> Options[Predicate]:
    return not_done_by(scene, Wording(), Things(verb.path[0].source), verb)


@worded
def doing_to(scene: Scene, wording: Wording, verb: Verb, things: Set, others: Set) -> Options[Set]:
    """ "The neighbouring states of Ohio"."""
    return [
        (narrowed, before + after)
        for doing, before in does_to(scene, wording, verb, others)[:2]
        for narrowed, after in narrow(scene, things, doing)[:1]
    ]
