"""What a count is of, where no noun says: "how often did it top 90"."""

from __future__ import annotations

from dataclasses import replace

from nldb.domain.model import Entity, Tier
from nldb.language.meanings import Has, Term
from nldb.logic.form import Function, OneOf, Things
from nldb.logic.node import walk
from nldb.logic.sets import is_whole
from nldb.parsing.drafts import Comparison, Draft, Measured, Total
from nldb.parsing.grammar import Options
from nldb.parsing.scene import Scene
from nldb.parsing.semantics.argmax import ANY_COUNT


def count_the_tested(scene: Scene, draft: Draft) -> Options[Draft]:
    """It is of the rows whose columns the conditions test, or else of the only table."""
    if draft.outputs != (ANY_COUNT,) or draft.keys or draft.versus or not draft.predicates:
        return [(draft, ())]
    tests = [item for item in walk(draft.predicates) if isinstance(item, Has | Measured)]
    tested = [entity for test in tests if (entity := _entity_tested(test))]
    tables = [e for e in scene.lexicon.domain.entities if e.tier is Tier.ORIGINAL and not e.select]
    is_open = not tested and any(isinstance(it, Comparison) for it in draft.predicates)
    if (is_open or not tests) and len(tables) == 1:
        tested = tables
    return [(draft, ())] + [
        (replace(draft, outputs=(Total(Function.COUNT, Things(entity)),)), ("recast:count-tested",))
        for entity in tested[:1]
    ]


def _entity_tested(test: Has | Measured) -> Entity | None:
    """A stored value is left out, since it is counted as a noun."""
    if isinstance(test, Measured):
        return test.expression.source.entity if isinstance(test.expression, Term) else None
    is_noun = is_whole(test.things) or any(type(item) is OneOf for item in walk(test.things))
    return None if is_noun else test.things.entity
