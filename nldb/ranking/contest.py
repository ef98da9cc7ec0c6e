"""The readings of one question, as confidence and the answer policy see them.

Training keeps contests on disk and puts them through the same code as a live question.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

CONTENDERS = 12


@dataclass
class Contender:
    """A reading, as plain data."""

    features: tuple[str, ...]
    score: float  # by the log-linear model
    unexplained: frozenset[int]  # the places of words that it cannot account for
    is_guess: bool
    is_spelt_out: bool
    typed_words: frozenset[int]  # a value that is not stored, but was given with its column

    @property
    def rests_on_linker(self) -> bool:
        """Whether only the linker vouches for one of its words."""
        return any(feature.endswith(("match=linked", "passed:linked")) for feature in self.features)


class Finding(StrEnum):
    """What running a reading gave."""

    ROWS = "rows"
    BLANK = "blank"  # no rows, or one 0 or NULL
    EVERYTHING = "everything"  # exactly 100 percent


class Contest(Protocol):
    """Readings are known by their places in `contenders`, where the best score comes first."""

    @property
    def contenders(self) -> Sequence[Contender]: ...

    @property
    def setting(self) -> Mapping[str, float]:
        """What is known of the question and the database, whatever the reading."""

    @property
    def may_try(self) -> bool:
        """Whether readings are cheap enough to run."""

    def judged(self, places: Sequence[int]) -> list[float]:
        """The judge's log odds that each of these is what the question asks."""

    def covers(self, one: int, other: int, tried: bool) -> bool:
        """Whether one shows all that the other would: by meaning or, if `tried`, by rows."""

    def finding(self, place: int) -> Finding: ...

    def is_vetoed(self, place: int) -> bool: ...


def shares(scores: Sequence[float]) -> list[float]:
    best = max(scores)
    mass = [math.exp(score - best) for score in scores]
    total = sum(mass)
    return [part / total for part in mass]
