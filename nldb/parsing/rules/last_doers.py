"""Who did something first or last: whoever has the first or the last of its rows."""

from __future__ import annotations

from nldb.language.meanings import Degree, Has
from nldb.logic.form import Field, Function, Set, Things
from nldb.logic.sets import follow
from nldb.parsing.drafts import Cut, Expression, Predicate, Ranked, Total
from nldb.parsing.grammar import Options, rule
from nldb.parsing.scene import Scene, step_features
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
            (*step_features(scene, step),),
        )
        for step in scene.graph.steps_from(things.entity)
        if not step.to_one and (date := step.target.default_date)
    ]
    return scene.best(options, 3)
