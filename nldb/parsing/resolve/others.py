"""Leaving out the thing that the others are found by: "the other players in Ida's club"."""

from __future__ import annotations

from nldb.logic.form import Related, Things
from nldb.logic.node import rewrite
from nldb.logic.sets import all_of, conditions_of, is_named, negate, restrict
from nldb.parsing.drafts import Draft
from nldb.parsing.grammar import Options
from nldb.parsing.scene import Scene


def leave_out_the_named(scene: Scene, draft: Draft) -> Options[Draft]:
    if "other" not in draft.cues:
        return [(draft, ())]
    others = rewrite(draft, _without_the_named)
    return [(draft, ())] + [(others, ("bind:fellows",))] * (others != draft)


def _without_the_named(item: object) -> object:
    match item:
        case Things(_, (Related(step, Things(_, (Related(back, named),), None)), *_)):
            if back == step.back and is_named(named):
                return restrict(item, [negate(all_of(conditions_of(named)))])
    return item
