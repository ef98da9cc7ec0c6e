"""A ranked cut as a set of its own, and as each owner's own."""

from __future__ import annotations

from dataclasses import replace

from nldb.domain.paths import is_to_one
from nldb.language.meanings import Degree, Features, Term
from nldb.language.wording import Wording
from nldb.logic.form import Function, Groups, Set, Thing, Things
from nldb.logic.sets import after_cut, conditions_of, intersect, is_whole, relate, restrict, rows_of
from nldb.logic.values import attribute_of, seen_from
from nldb.parsing.drafts import Cut, Draft, Expression, Predicate, Ranked, Total
from nldb.parsing.grammar import Options, rule, tight, worded
from nldb.parsing.rules.analysis import share_that
from nldb.parsing.rules.quantifiers import whether_all
from nldb.parsing.rules.sentences import as_term
from nldb.parsing.rules.superlatives import ranked_by
from nldb.parsing.scene import Scene, routes
from nldb.parsing.semantics.binding import bind
from nldb.parsing.semantics.owners import awaiting_owner, can_own, owned
from nldb.parsing.semantics.restriction import narrow

OWNERS_TRIED = 2


@rule
def of_those(scene: Scene, things: Set, predicate: Predicate | None = None) -> Options[Set]:
    """ "Which of the 5 longest boats are yawls": the cut is made first."""
    if not things.best:
        return []
    return narrow(scene, after_cut(things), predicate) if predicate else [(after_cut(things), ())]


@rule
def count_of_those(scene: Scene, things: Set, predicate: Predicate) -> Options[Expression]:
    """ "Of the 5 longest boats, how many are yawls"."""
    return [(Total(Function.COUNT, some), f) for some, f in of_those(scene, things, predicate)]


@rule
def share_of_those(scene: Scene, things: Set, predicate: Predicate) -> Options[Expression]:
    return share_that(scene, Total(Function.COUNT, things), predicate) if things.best else []


@rule
def own_best(scene: Scene, things: Set, predicate: Predicate | None = None) -> Options[Set]:
    """ "Whose last race was lost": the cut waits to learn whose it is."""
    if not isinstance(things, Things) or not things.best or things.best.within:
        return []
    return of_those(scene, awaiting_owner(things), predicate)


@tight
def its_first(scene: Scene, degree: Degree, things: Set) -> Options[Set]:
    """ "With an abandoned last voyage": the last of whatever has it."""
    return [
        (own, features)
        for ranked, features in narrow(scene, things, Ranked(None, Cut(1, degree)))
        if not _is_by_side_date(scene, ranked)
        for own, _ in own_best(scene, ranked)
    ]


def _is_by_side_date(scene: Scene, ranked: Set) -> bool:
    """A first voyage is first by its main date, unless some word speaks of another."""
    date = attribute_of(ranked.best.value) if ranked.best else None
    if date is None or not date.is_temporal or date.entity is not ranked.entity:
        return False
    return date.entity.default_date not in (None, date) and scene.hint(date) == "no"


@tight
def anyones_first(scene: Scene, degree: Degree, things: Set) -> Options[Set]:
    """ "How many first voyages": no word says whose, so each parent is tried, the finest first."""
    steps = [step for step in scene.graph.steps_from(things.entity) if can_own(step)]
    steps.sort(key=lambda step: -step.link.child_columns[0].distinct_count)
    return [
        (
            owned(own, things.entity, (Thing(step.target, (step,)),)),
            (*features, f"owner:rank={place}", f"owner:role={bool(step.link.role)}"),
        )
        for own, features in its_first(scene, degree, things)[:2]
        for place, step in enumerate(steps[:OWNERS_TRIED])
    ]


@rule
def each_owners_best(scene: Scene, owners: Set, things: Set) -> Options[Set]:
    """ "Each boat's last voyage"."""
    if not isinstance(things, Things) or not things.best or things.best.within:
        return []
    key = owners.keys[0] if isinstance(owners, Groups) else Thing(owners.entity)
    rows, options = rows_of(owners), list[tuple[Set, Features]]()
    for path, features in routes(scene, things.entity, owners.entity):
        if is_to_one(path) and (path or isinstance(owners, Groups)):
            own = replace(things, best=replace(things.best, within=(seen_from(path, key),)))
            options.append(
                (own if is_whole(rows) else intersect(own, relate(path, rows)), features)
            )
    return options


@rule
def whether_best(scene: Scene, things: Set, predicate: Predicate) -> Options[Draft]:
    """ "Is the oldest boat a yawl", "is Ida the oldest": neither side narrows the other's cut."""
    if not isinstance(things, Things):
        return []
    if things.best and things.best.count > 1:
        return whether_all(scene, things, predicate)
    return [
        (Draft(outputs=(as_term(restrict(after_cut(things), conditions_of(bound))),)), features)
        for bound, features in bind(scene, predicate, things.entity)
        if things.best or bound.best
    ]


@worded
def best_for_each(
    scene: Scene, wording: Wording, cut: Cut, things: Set, each: Set, by: Expression | Set
) -> Options[Draft]:
    """ "The top 2 boats per harbour by length"."""
    key = Term(each.members, each.keys[0]) if isinstance(each, Groups) else as_term(each)
    assert isinstance(key, Term)
    return [
        (Draft(outputs=(as_term(ranked),), keys=(key,), cues=wording.among("grouping")), features)
        for ranked, features in ranked_by(scene, cut, things, by)
    ]
