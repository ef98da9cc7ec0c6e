"""Conditions that say whom a ranking is among, and leave its figure as it is."""

from __future__ import annotations

from dataclasses import replace

from nldb.logic.form import Groups, Set, Things
from nldb.logic.sets import conditions_of, is_whole, restrict
from nldb.parsing.drafts import Predicate
from nldb.parsing.grammar import Options, rule
from nldb.parsing.scene import Scene
from nldb.parsing.semantics.binding import bind


@rule
def best_among(scene: Scene, ranked: Set, rivals: Set) -> Options[Set]:
    rows = ranked.members if isinstance(ranked, Groups) else ranked
    if not (ranked.best and isinstance(rows, Things) and isinstance(rivals, Things)):
        return []
    if rivals.entity is not rows.entity or is_whole(rivals):
        return []
    kept = restrict(rows, conditions_of(rivals))
    return [(replace(ranked, members=kept) if isinstance(ranked, Groups) else kept, ())]


@rule
def best_among_those(scene: Scene, ranked: Set, predicate: Predicate) -> Options[Set]:
    if not ranked.best or isinstance(ranked, Groups):
        return []
    return [
        (kept, features)
        for rivals, features in bind(scene, predicate, ranked.entity)
        for kept, _ in best_among(scene, ranked, rivals)
    ]
