"""One reading of a question, with all that ranking knows of it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from nldb.language.meanings import Features
from nldb.language.senses import Sense
from nldb.logic.display import for_display, is_lookup
from nldb.logic.form import Query
from nldb.parsing.chart import Chart, Item
from nldb.parsing.drafts import Draft
from nldb.parsing.semantics.implicit import OUT_OF_RANGE
from nldb.ranking.accounting import UNEXPLAINED
from nldb.ranking.contest import Contender
from nldb.ranking.degeneracy import ADJECTIVE_SHOWN, COUNTS_THE_NAMED, SAME_AGAIN
from nldb.ranking.timing import UNDATED_EVENT

SPELT_OUT_WORDS = 10
_INFERRED = ("guess:", "graded:", "dated:", "measure:", "path:", "recast:", "edit:")
_INTRODUCING = frozenset({"with", "has", "have", "having", "whose", "where", "in"})
_GUESSES = frozenset(
    {"graded:unknown", "test:against-scale", "guess:order&stray-unit", ADJECTIVE_SHOWN, SAME_AGAIN}
    | {COUNTS_THE_NAMED, OUT_OF_RANGE, UNDATED_EVENT}
)


def is_edit(features: Features) -> bool:
    """Whether a reading is a change to the question before."""
    return "edit:new" not in features and any(name.startswith("edit:") for name in features)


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
    share: float = 0.0  # of the probability that the scores give to all candidates
    confidence: float = 0.0

    @cached_property
    def form(self) -> Query:
        return for_display(self.core)

    @cached_property
    def features(self) -> list[str]:
        return [*self.chart.features(self.tree), *self.whole_features]

    @property
    def is_edit(self) -> bool:
        return is_edit(self.whole_features)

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

    @property
    def is_spelt_out(self) -> bool:
        """Whether a short question names all of its reading exactly, and leaves no guess."""
        is_exact = all(sense.strength == 1 and sense.terminal != "TEXT" for sense in self.senses)
        is_short = len(self.chart.lattice.words) <= SPELT_OUT_WORDS
        if not (is_exact and is_short) or self.excuses:
            return False
        inferred = (feature for feature in self.features if feature.startswith(_INFERRED))
        return all(feature.startswith("edit:new") for feature in inferred)

    @property
    def takes_value_as_typed(self) -> bool:
        """Whether it is sure but for a value given with its column: "with status refunded"."""
        words, senses = self.chart.lattice.words, self.senses
        if self.unexplained or any(s.target and s.strength < 0.75 for s in senses):
            return False
        for column, text in pairwise(senses):
            if (column.terminal, text.terminal) == ("ATTRIBUTE", "TEXT"):
                between = [word.text for word in words[column.end : text.start]]
                before = [word.text for word in words[max(column.start - 2, 0) : column.start]]
                is_stored = any(
                    sense.terminal == "VALUE" and sense.target is column.target
                    for sense in self.chart.lattice.covering[text.start]
                )
                introduced = text.tag == "quoted" or not _INTRODUCING.isdisjoint(before)
                is_joined = between in (["is"], ["was"]) or (not between and introduced)
                return is_joined and not is_stored
        return False

    def as_contender(self) -> Contender:
        texts = [s for s in self.senses if s.terminal == "TEXT" and self.takes_value_as_typed]
        return Contender(
            tuple(self.features),
            self.score,
            frozenset(self.unexplained),
            self.is_guess,
            self.is_spelt_out,
            frozenset(index for sense in texts for index in range(sense.start, sense.end)),
        )
