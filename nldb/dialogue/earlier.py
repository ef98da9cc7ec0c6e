"""A conversation so far, as the interpreter sees it."""

from __future__ import annotations

from dataclasses import dataclass

from nldb.dialogue.context import Context
from nldb.dialogue.fragments import follow_ups
from nldb.dialogue.pointing import pointing_senses
from nldb.domain.paths import LinkGraph
from nldb.language.meanings import Draft
from nldb.language.senses import Sense, Word
from nldb.logic.form import Query
from nldb.parsing.grammar import Options
from nldb.parsing.scene import Scene


@dataclass(frozen=True)
class Earlier:
    context: Context
    graph: LinkGraph

    def senses(self, words: list[Word], named: list[Sense]) -> list[Sense]:
        return list(pointing_senses(words, named, self.context, self.graph))

    def readings(self, scene: Scene, draft: Draft, used: list[Sense]) -> Options[Query]:
        return follow_ups(scene, draft, used, self.context)
