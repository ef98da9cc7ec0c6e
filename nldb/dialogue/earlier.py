"""A conversation so far, as the interpreter sees it."""

from __future__ import annotations

from dataclasses import dataclass

from nldb.dialogue.context import Context
from nldb.dialogue.follow_ups import follow_ups
from nldb.dialogue.pointing import pointing_senses
from nldb.domain.model import Entity, Step
from nldb.domain.paths import LinkGraph
from nldb.language.senses import Sense, Word
from nldb.logic.form import Aggregate, Query
from nldb.logic.node import walk
from nldb.parsing.drafts import Draft
from nldb.parsing.grammar import Options
from nldb.parsing.scene import Scene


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
        return list(pointing_senses(words, named, self.context, self.graph))

    def readings(self, scene: Scene, draft: Draft, used: list[Sense]) -> Options[Query]:
        return follow_ups(scene, draft, used, self.context)
