"""A conversation so far, as the interpreter sees it."""

from __future__ import annotations

from dataclasses import dataclass

from nldb.dialogue.context import Context
from nldb.dialogue.follow_ups import follow_ups
from nldb.dialogue.periods import period_senses
from nldb.dialogue.pointing import pointing_senses
from nldb.dialogue.siblings import sibling_senses
from nldb.domain.model import Entity, Step
from nldb.domain.paths import LinkGraph
from nldb.language.senses import Sense, Word
from nldb.logic.form import Aggregate, Frame, Query, Window
from nldb.logic.node import walk
from nldb.parsing.drafts import Draft
from nldb.parsing.grammar import Options
from nldb.parsing.resolve.assembly import assemble
from nldb.parsing.scene import Scene, noted


@dataclass(frozen=True)
class Earlier:
    context: Context
    graph: LinkGraph

    def topic(self) -> tuple[Entity, ...]:
        form = self.context.turns[0].form
        nodes = list(walk(form))
        measured = [n.path[-1].target for n in nodes if type(n) is Aggregate and n.path]
        others = [n.target if type(n) is Step else n for n in nodes if type(n) in (Step, Entity)]
        entities = (
            e for e in (*measured[:1], form.source.entity, *others) if isinstance(e, Entity)
        )
        return tuple(dict.fromkeys(entities))

    def senses(self, words: list[Word], named: list[Sense]) -> list[Sense]:
        periods = period_senses(words, [turn.form for turn in self.context.turns])
        siblings = sibling_senses(named, self.context.turns[0].form)
        return [*pointing_senses(words, named, self.context, self.graph), *periods, *siblings]

    def readings(self, scene: Scene, draft: Draft, used: list[Sense]) -> Options[Query]:
        if draft.whole or _is_final(self.context.turns[0].form):
            return [] if _points(used) else noted(assemble(scene, draft), "edit:new")
        return follow_ups(scene, draft, used, self.context)


def _is_final(form: Query) -> bool:
    """An edit would reach only the first table of a list, and would change whom a rank is among."""
    ranks = (type(item) is Window and item.frame is Frame.RANK for item in walk(form))
    return bool(form.also) or any(ranks)


def _points(used: list[Sense]) -> bool:
    return any(sense.terminal == "PREVIOUS" for sense in used)
