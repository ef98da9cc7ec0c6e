"""A live question's readings, with the means to compare, run and judge them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from nldb.answering.trials import Trials
from nldb.answering.vetoes import Veto, veto
from nldb.ranking.candidate import Candidate
from nldb.ranking.contest import Contender, Finding
from nldb.ranking.outcomes import Outcome, outcome_of

Judge = Callable[[list[Candidate]], list[float]]


@dataclass
class LiveContest:
    candidates: list[Candidate]
    setting: dict[str, float]
    judge: Judge
    trial: Trials | None  # where readings are cheap enough to run
    _outcomes: dict[tuple[int, bool], Outcome] = field(default_factory=dict)
    _covers: dict[tuple[int, int, bool], bool] = field(default_factory=dict)
    _vetoes: dict[int, Veto | None] = field(default_factory=dict)

    @cached_property
    def contenders(self) -> list[Contender]:
        return [candidate.as_contender() for candidate in self.candidates]

    @property
    def may_try(self) -> bool:
        return self.trial is not None

    def judged(self, places: Sequence[int]) -> list[float]:
        return self.judge([self.candidates[place] for place in places])

    def covers(self, one: int, other: int, tried: bool) -> bool:
        key = (one, other, tried)
        if key not in self._covers:
            self._covers[key] = self._outcome(one, tried).covers(self._outcome(other, tried))
        return self._covers[key]

    def finding(self, place: int) -> Finding:
        return self._outcome(place, tried=True).finding

    def veto(self, place: int) -> Veto | None:
        if place not in self._vetoes:
            self._vetoes[place] = veto(self.candidates[place], self.candidates, self.trial)
        return self._vetoes[place]

    def is_vetoed(self, place: int) -> bool:
        return self.veto(place) is not None

    def failed(self) -> list[Candidate]:
        """The readings that were tried, and are too much for the engine."""
        tried = self._outcomes.items()
        return [self.candidates[place] for (place, _), outcome in tried if not outcome.can_run]

    def _outcome(self, place: int, tried: bool) -> Outcome:
        if (place, tried) not in self._outcomes:
            found = self.candidates[place]
            self._outcomes[place, tried] = (
                self.trial(found)
                if tried and self.trial
                else outcome_of(found.core, found.form, [])
            )
        return self._outcomes[place, tried]
