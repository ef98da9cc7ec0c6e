"""The senses of time that rest on a question's other senses."""

from __future__ import annotations

import datetime as dt

from nldb.domain.model import Entity
from nldb.language.annotators.durations import duration_senses
from nldb.language.annotators.event_dates import event_senses
from nldb.language.annotators.horizons import coming_senses
from nldb.language.annotators.latest_values import latest_senses
from nldb.language.annotators.milestones import milestone_senses
from nldb.language.annotators.remainders import remainder_senses
from nldb.language.annotators.scoreboards import with_scoreboards
from nldb.language.annotators.stays import stay_senses
from nldb.language.annotators.tenure import tenure_senses
from nldb.language.annotators.vague_times import vague_senses
from nldb.language.events import dates_of_state, is_timed, without_dated_states
from nldb.language.lexicon import Lexicon
from nldb.language.marks import BY_RULE, Marks
from nldb.language.senses import Sense, Word


def with_times(
    words: list[Word],
    named: list[Sense],
    closed: list[Sense],
    near: list[Entity],
    lexicon: Lexicon,
    today: dt.date,
) -> tuple[list[Sense], list[Sense]]:
    named = without_dated_states(named, closed, words)
    events = list(event_senses(Marks(words, named + closed), near))
    # "Opened in May" says when, and not that it is open now.
    dated = {(s.start, s.end) for s in events if is_timed(s.end, words, closed)}
    named = [s for s in named if "implied:state" not in s.features or (s.start, s.end) not in dated]
    named += events
    marks = Marks(words, named + closed)
    entered = {date for sense in named for date in dates_of_state(sense, words)}
    for sense in named:
        if sense.tag == "period" and sense.target in entered:
            sense.features += (BY_RULE, "period:of-a-state")
    named += [
        *duration_senses(marks, near),
        *tenure_senses(marks, near, lexicon, today),
        *latest_senses(marks, lexicon),
        *milestone_senses(marks, near, today),
        *stay_senses(marks, near, lexicon, today),
        *remainder_senses(marks, near, lexicon),
    ]
    closed = [*closed, *coming_senses(marks, near, today), *vague_senses(marks, today)]
    return with_scoreboards(words, named, closed, near)
