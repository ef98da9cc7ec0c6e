"""Who did something first or last: whoever has the first or the last of its rows."""

from __future__ import annotations

from nldb.domain.model import Entity
from nldb.domain.paths import is_to_one
from nldb.language.meanings import Degree, Has, Term
from nldb.language.vocabulary import word_class
from nldb.logic.form import Field, Function, Groups, Set, Thing, Things, Value
from nldb.logic.sets import follow, rows_of
from nldb.logic.values import seen_from
from nldb.parsing.drafts import Cut, Draft, Expression, Predicate, Ranked, Total
from nldb.parsing.grammar import Options, rule
from nldb.parsing.scene import Scene, routes, step_features
from nldb.parsing.semantics.implicit import dates_of
from nldb.parsing.semantics.restriction import narrow


@rule
def did_in_turn(scene: Scene, degree: Degree, doings: Set) -> Options[Predicate]:
    if not isinstance(doings, Things) or doings.best or doings.entity.is_person:
        return []
    return [
        (Has(cut), (*guess, *features, f"in-turn:narrowed={bool(doings.where)}"))
        for date, guess in dates_of(scene, doings.entity)[:2]
        if date.source.entity is doings.entity
        for cut, features in narrow(scene, doings, Ranked(date, Cut(1, degree)))[:1]
    ]


@rule
def did_in_turn_after(scene: Scene, doings: Set, degree: Degree) -> Options[Predicate]:
    return did_in_turn(scene, degree, doings)


@rule
def last_seen(scene: Scene, things: Set) -> Options[Expression]:
    if not isinstance(things, Things):
        return []
    options: Options[Expression] = [
        (
            Total(Function.MAXIMUM, follow(things, (step,)), Field(date)),
            (*step_features(scene, step), _presence(step.target)),
        )
        for step in scene.graph.steps_from(things.entity)
        if not step.to_one and (date := step.target.default_date)
    ]
    return scene.best(options, 3)


@rule
def last_of_each(
    scene: Scene, owners: Set, degree: Degree, doing: Predicate | None = None
) -> Options[Draft]:
    """ "When did each shop last sell tea"."""
    if owners.best or (isinstance(owners, Groups) and (owners.having or owners.keys[1:])):
        return []
    if isinstance(owners, Groups):
        key = Term(rows_of(owners), owners.keys[0])
        events: Options[Entity] = [(owners.entity, ())]
    else:
        key = Term(owners, Thing(owners.entity))
        steps = (step for step in scene.graph.steps_from(owners.entity) if not step.to_one)
        events = [
            (step.target, (*step_features(scene, step), note))
            for step in steps
            for note in [
                f"count:hint={scene.hint(step.target)}" if doing else _presence(step.target)
            ]
        ]
    end = Function.MAXIMUM if degree.adjective == "late" else Function.MINIMUM
    options: Options[Draft] = [
        (Draft((Total(end, rows, date),), (key,)), (*chosen, *guess, *features))
        for entity, chosen in scene.best(events, 3)
        for date, guess in _own_dates(scene, entity, owners)[:2]
        for rows, features in _doings(scene, Things(entity), doing)[:1]
    ]
    return scene.best(options, 3)


def _doings(scene: Scene, rows: Set, doing: Predicate | None) -> Options[Set]:
    return narrow(scene, rows, doing) if doing and doing != Has(rows) else [(rows, ())]


def _own_dates(scene: Scene, events: Entity, owners: Set) -> Options[Value]:
    """The dates of rows or of their parents, but not of the owners that they are grouped by."""
    return [
        (seen_from(path, date.value), guess)
        for date, guess in dates_of(scene, events)
        if date.source.entity is not owners.entity or isinstance(owners, Groups)
        for path, _ in routes(scene, events, date.source.entity)[:1]
        if is_to_one(path)
    ]


def _presence(events: Entity) -> str:
    """A visit shows that someone was there, and a membership or a note about them does not."""
    if not word_class("presence").isdisjoint(events.words):
        return "seen:by-presence"
    return "seen:by-a-span" if events.span else "seen:by-other-rows"
