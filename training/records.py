"""Parsed and labelled beams, as they are kept on disk."""

from __future__ import annotations

import gc
import pickle
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from nldb.ranking.contest import Contender, Finding

NOTHING = -1  # the referent of a word that stands for no part of the schema


@dataclass
class Reading(Contender):
    in_chart: int  # how many of the features, from the first, the chart knows of
    right: bool
    distance: int  # from the gold query
    restatement: str = ""
    is_vetoed: bool = False
    finding: Finding = Finding.ROWS
    means: frozenset[int] = frozenset()  # the places of the readings that it covers by meaning
    gives: frozenset[int] = frozenset()  # and by rows
    judgement: float | None = None


@dataclass
class Alignment:
    """What the words of a question stand for, as places in `referents`."""

    words: list[str]
    referents: list[str]  # of the whole database
    allowed: dict[int, list[int]]  # for each word of which that is known
    needed: list[int]  # columns that some word must stand for
    rivals: list[int]  # what the words could be taken for


class Judged(NamedTuple):
    """A lesson for the judge."""

    ask: str
    earlier: str
    readings: list[tuple[str, bool]]  # the right one first, if there is one


@dataclass
class Question:
    suite: str
    database: str
    kind: str
    turn: int
    ask: str
    is_answerable: bool
    earlier: str = ""  # the restatement of the turn before
    setting: dict[str, float] = field(default_factory=dict)
    may_try: bool = False
    readings: list[Reading] = field(default_factory=list)
    mutant: str = ""  # the restatement of a right form with one part changed
    alignment: Alignment | None = None


class StoredContest:
    """A question's readings, scored afresh with other weights."""

    def __init__(self, question: Question, weights: Mapping[str, float]) -> None:
        self.question, self.setting, self.may_try = question, question.setting, question.may_try
        scores = [sum(map(weights.__getitem__, each.features)) for each in question.readings]
        self._places = sorted(range(len(scores)), key=lambda place: -scores[place])
        self.contenders = [replace(question.readings[i], score=scores[i]) for i in self._places]

    def stored(self, place: int) -> Reading:
        return self.question.readings[self._places[place]]

    def judged(self, places: Sequence[int]) -> list[float]:
        return [self.stored(place).judgement or 0.0 for place in places]

    def covers(self, one: int, other: int, tried: bool) -> bool:
        reading = self.contenders[one]
        return self._places[other] in (reading.gives if tried else reading.means)

    def finding(self, place: int) -> Finding:
        return self.contenders[place].finding

    def is_vetoed(self, place: int) -> bool:
        return self.contenders[place].is_vetoed


def save(path: Path, value: Any) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(pickle.dumps(value))


def load(path: Path) -> Any:
    """Only for files that `save` wrote: a pickle can run code."""
    gc.disable()  # millions of objects, and no cycles among them
    return pickle.loads(path.read_bytes())
