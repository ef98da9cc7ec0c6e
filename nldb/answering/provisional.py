"""A follow-up to a question that was not answered is no surer than that question."""

from __future__ import annotations

from dataclasses import replace

from nldb.answer import Status
from nldb.answering.policy import Decision
from nldb.dialogue.context import Context
from nldb.dialogue.manner import phrase_end
from nldb.ranking.candidate import Candidate


def asking_if_provisional(decision: Decision, context: Context) -> Decision:
    is_answered = decision.status is Status.ANSWERED
    if is_answered and context.is_provisional and leans_back(decision.candidates[0]):
        return replace(decision, status=Status.AMBIGUOUS)
    return decision


def leans_back(candidate: Candidate) -> bool:
    """Whether a reading needs the turn before, or its words sound as if they did."""
    said = [word.text for word in candidate.chart.lattice.words]
    points = any(sense.terminal == "PREVIOUS" for sense in candidate.senses)
    return candidate.is_edit or points or bool(phrase_end("elliptical", said, 0))
