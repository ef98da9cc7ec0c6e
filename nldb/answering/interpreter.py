"""A question in, its candidate readings out, best first."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Protocol

from nldb.domain.model import Entity
from nldb.language.lattice import Lattice, build_lattice
from nldb.language.lexicon import Lexicon
from nldb.language.marks import MARKED
from nldb.language.meanings import Features
from nldb.language.senses import Sense, Word
from nldb.language.value_columns import SOLE
from nldb.logic.calendars import with_every_period
from nldb.logic.form import Query
from nldb.logic.namesakes import by_name
from nldb.parsing.chart import Chart, Item, beam_for
from nldb.parsing.drafts import Draft
from nldb.parsing.grammar import ACTIONS, Options, english
from nldb.parsing.resolve.assembly import assemble
from nldb.parsing.resolve.mood import in_mood
from nldb.parsing.resolve.shapes import accounted_for, fitted
from nldb.parsing.rules import register_rules
from nldb.parsing.scene import Scene
from nldb.ranking.accounting import UNEXPLAINED, Account
from nldb.ranking.candidate import Candidate, is_edit
from nldb.ranking.features import form_features
from nldb.ranking.linking import linking_features
from nldb.ranking.outline import Outline
from nldb.ranking.weights import Weights

KNOWN_BUT_UNEXPLAINED = "passed:unexplained&known"
_PLAIN_TERMINALS = ("DATE", "NUMBER", "UNIT", "_DETAILS")
CLOSE = 2.0  # in score
FIRMER = 1.0  # in score

register_rules()


@dataclass
class Interpretation:
    lattice: Lattice
    candidates: list[Candidate]


class Discourse(Protocol):
    """What earlier questions add to this one."""

    def topic(self) -> tuple[Entity, ...]: ...

    def senses(self, words: list[Word], named: list[Sense]) -> list[Sense]: ...

    def readings(self, scene: Scene, draft: Draft, used: list[Sense]) -> Options[Query]: ...


class Interpreter:
    def __init__(self, lexicon: Lexicon, weights: Weights) -> None:
        self.lexicon, self.weights = lexicon, weights
        self.grammar, self.rule_scores = english(), weights.of_rules

    def interpret(
        self, question: str, today: dt.date, discourse: Discourse | None = None
    ) -> Interpretation:
        score, beam = self.weights.score, beam_for(question)
        lattice = build_lattice(
            question,
            self.lexicon,
            today,
            score,
            beam.sense_margin,
            discourse.senses if discourse else None,
            discourse.topic() if discourse else (),
        )
        scene = Scene(lattice, self.lexicon, today, score)
        scene.follows = discourse is not None

        def compose(action: str, meanings: tuple[Any, ...]) -> Options[Any]:
            return ACTIONS[action](scene, *meanings)

        chart = Chart(self.grammar, lattice, compose, self.rule_scores, beam)
        best: dict[Query, Candidate] = {}
        floor, assembled = -float("inf"), 0
        for base, tree in chart.parse()[: 3 * beam.drafts]:
            if base < floor or assembled >= beam.drafts:
                break
            if discourse:
                options = discourse.readings(scene, tree.meaning, list(tree.senses()))
            else:
                options = assemble(scene, tree.meaning)
            assembled += bool(options)
            for query, features in options:
                so_far = base + score(features)
                if so_far < floor:
                    continue
                floor = max(floor, so_far - beam.span_margin)
                for found in self._candidates(scene, chart, tree, base, query, features):
                    best[found.form] = _better(best.get(found.form, found), found)
        scene.memory.clear()
        ranked = sorted(best.values(), key=lambda found: -found.score)
        return Interpretation(lattice, _without_needless_gaps(ranked))

    def _candidates(
        self, scene: Scene, chart: Chart, tree: Item, base: float, query: Query, own: Features
    ) -> Iterator[Candidate]:
        senses = list(tree.senses())
        query = in_mood(query, tree.meaning, scene.lattice.words, senses)
        outline = Outline(query, self.lexicon)
        if any(entity.one_per_name for entity in outline.entities):
            query = by_name(query)
        passed = dict(Account(scene.lattice, senses, outline, self.lexicon).excuses(is_edit(own)))
        shared, words = [*own, *form_features(scene, outline, senses)], scene.lattice.words
        shared += linking_features(scene.lattice, outline, senses)
        for form, fitting in fitted(scene, query, senses):
            core = with_every_period(form, scene.today)
            meant = accounted_for(scene, fitting)
            excuses = {index: excuse for index, excuse in passed.items() if index not in meant}
            features = [*shared, *fitting]
            for index, excuse in excuses.items():
                features += (f"passed:{excuse}", f"passed:{excuse}&{words[index].part}")
                if excuse == UNEXPLAINED and _is_known(scene.lattice.covering[index]):
                    features.append(KNOWN_BUT_UNEXPLAINED)
                if any(MARKED in sense.features for sense in scene.lattice.covering[index]):
                    features.append("passed:marked")
            score = base + self.weights.score(features)
            yield Candidate(core, score, tree.meaning, tree, senses, excuses, (*features,), chart)


def _better(known: Candidate, found: Candidate) -> Candidate:
    """Of two ways to one form, the likelier, unless the other is close and on firmer words."""
    if known is found:
        return found
    first, second = sorted((known, found), key=lambda candidate: -candidate.score)
    is_firmer = (first.unexplained or first.is_guess) and not (
        second.unexplained or second.is_guess
    )
    return second if is_firmer and second.score >= first.score - FIRMER else first


def _without_needless_gaps(ranked: list[Candidate]) -> list[Candidate]:
    """A reading that ignores a sure word is no rival to one that makes use of it."""
    whole = next((found for found in ranked if not found.unexplained), None)
    if whole is None:
        return ranked
    is_close = whole.score >= ranked[0].score - CLOSE
    sure = [s for s in whole.senses if s.strength >= 0.85 and (is_close or s.terminal == "VALUE")]
    words = whole.chart.lattice.words
    # To pass over a name is to say that it is stored nowhere, though part of a value holds it.
    sure += [s for s in whole.senses if SOLE in s.features and _may_be_name(words[s.start])]
    placed = {index for sense in sure for index in range(sense.start, sense.end)}
    if is_close:
        placed |= {index for index, word in enumerate(words) if word.is_glue}
    return [
        found
        for found in ranked
        if not (found.unexplained and placed.issuperset(found.unexplained))
    ]


def _may_be_name(word: Word) -> bool:
    return word.is_name or word.part == "unknown"


def _is_known(senses: list[Sense]) -> bool:
    return any(s.strength >= 0.7 and (s.target or s.terminal in _PLAIN_TERMINALS) for s in senses)
