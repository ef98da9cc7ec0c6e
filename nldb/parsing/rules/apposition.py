"""A second name in brackets, which is another name of the same thing: "Lisbon (LIS)"."""

from __future__ import annotations

from nldb.language.meanings import Has
from nldb.logic.form import Set, Things
from nldb.logic.sets import intersect, is_contradictory
from nldb.parsing.drafts import Predicate
from nldb.parsing.grammar import Options, rule
from nldb.parsing.scene import Scene


@rule
def things_known_as(scene: Scene, name: Has, other: Has) -> Options[Set]:
    first, second = name.things, other.things
    if not (isinstance(first, Things) and isinstance(second, Things)):
        return []
    if first.entity is not second.entity or is_contradictory(both := intersect(first, second)):
        return []
    return [(both, ())]


@rule
def also_known_as(scene: Scene, name: Has, other: Has) -> Options[Predicate]:
    return [(Has(both), features) for both, features in things_known_as(scene, name, other)]
