"""One reading of a question, with all that ranking knows of it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from nldb.language.meanings import Features
from nldb.language.senses import Sense
from nldb.logic.display import for_display, is_lookup
from nldb.logic.form import Query
from nldb.parsing.chart import Chart, Item
from nldb.parsing.drafts import Draft
from nldb.ranking.accounting import UNEXPLAINED

_GUESSES = frozenset({"graded:unknown", "test:against-scale"})


@dataclass
class Candidate:
    """A logical form, with the best derivation of it."""

    core: Query  # just what was asked, before `form` adds what helps to read it
    score: float
    draft: Draft
    tree: Item
    senses: list[Sense]
    excuses: dict[int, str]  # for the words that were passed over
    whole_features: Features
    chart: Chart
    share: float = 0.0  # of the probability that the log-linear model gives to all candidates
    confidence: float = 0.0

    @cached_property
    def form(self) -> Query:
        return for_display(self.core)

    @cached_property
    def features(self) -> list[str]:
        return [*self.chart.features(self.tree), *self.whole_features]

    @property
    def is_guess(self) -> bool:
        """Whether it rests on a name or a measure that nothing vouches for."""
        faint = any(
            s.target and s.strength < 0.5 and s.tag not in ("who", "what") for s in self.senses
        )
        if faint and is_lookup(self.core):
            return True  # the word does nothing: "who is Ida married to" is not Ida
        if "guess:label&stored=False" in self.features and self._has_stored_text:
            return True
        return any(s.is_guess for s in self.senses) or not _GUESSES.isdisjoint(self.features)

    @property
    def _has_stored_text(self) -> bool:
        texts = {(s.start, s.end) for s in self.senses if s.terminal == "TEXT"}
        values = (s for senses in self.chart.lattice.covering for s in senses if s.tag == "name")
        return any((value.start, value.end) in texts and value.strength == 1 for value in values)

    @property
    def unexplained(self) -> list[int]:
        return [index for index, excuse in self.excuses.items() if excuse == UNEXPLAINED]
