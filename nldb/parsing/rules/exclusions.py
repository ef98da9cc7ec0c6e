"""Rows that are to be left out: "excluding void tickets" drops them, and not their owners."""

from __future__ import annotations

from nldb.language.meanings import Has
from nldb.logic.form import Things
from nldb.logic.sets import all_of, conditions_of, negate
from nldb.parsing.drafts import Draft, Predicate
from nldb.parsing.grammar import Options, rule
from nldb.parsing.scene import Scene
from nldb.parsing.semantics.binding import bind


@rule
def leave_out(scene: Scene, predicate: Predicate, things: Things) -> Options[Draft]:
    return [
        (Draft(predicates=(Has(Things(rows.entity, (negate(all_of(tests)),))),)), features)
        for rows, features in bind(scene, predicate, things.entity)[:2]
        if (tests := conditions_of(rows))
    ]


@rule
def leave_out_those(scene: Scene, things: Things, predicate: Predicate) -> Options[Draft]:
    return leave_out(scene, predicate, things)
