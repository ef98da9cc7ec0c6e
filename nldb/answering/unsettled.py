"""Where the data does not say whether a figure adds up, the one who asks must."""

from __future__ import annotations

from collections.abc import Iterator

from nldb.answer import Status
from nldb.answering.policy import Decision
from nldb.logic.row_sets import attributes_in
from nldb.parsing.resolve.tense import UNSETTLED
from nldb.ranking.candidate import Candidate


def asking_if_unsettled(decision: Decision, candidates: list[Candidate]) -> Decision:
    """Offer the sum of all rows and that of the latest, rather than answer with either."""
    if decision.status is not Status.ANSWERED:
        return decision
    first = decision.candidates[0]
    rivals = (
        other for other in candidates if other.tree is first.tree and other.core != first.core
    )
    rival = next((other for other in rivals if UNSETTLED in other.whole_features), None)
    if rival is None or UNSETTLED not in first.whole_features:
        return decision
    return Decision(Status.AMBIGUOUS, [first, rival])


def settling_notes(candidate: Candidate) -> Iterator[str]:
    if UNSETTLED not in candidate.whole_features:
        return
    for level in (attribute for attribute in attributes_in(candidate.core) if attribute.is_level):
        *owners, date = (attribute.column for attribute in level.entity.series)
        each = f"each: [{', '.join(owners)}], " * bool(owners)
        history = f"history: {{{each}date: {date}, levels: [{level.column}]}}"
        yield (
            f"Under 'shapes' in a domain file, '{level.entity}: {{{history}}}' says that only the"
            f" latest {level.name} counts, and '{level.entity}: {{as_stored: [{level.column}]}}'"
            " that it adds up."
        )
