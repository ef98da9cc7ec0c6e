"""The senses of time that rest on a question's other senses."""

from __future__ import annotations

import datetime as dt

from nldb.domain.model import Attribute, Entity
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
from nldb.language.marks import BY_RULE, MARKED, Marks
from nldb.language.meanings import Quantity
from nldb.language.measures import is_money
from nldb.language.senses import Sense, Word, entity_of, is_date_column
from nldb.words.morphology import singular
from nldb.words.units import TIME_UNITS, unit_named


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
    named = _still_open([s for s in named + events if not _is_other_stretch(s, words)], words)
    named = _without_other_units(_without_dates_as_days(named, words), closed)
    marks = Marks(words, named + closed)
    for sense in named:
        sense.entered_on = tuple(dates_of_state(sense, words))
    _note_likely_periods(named)
    named += [
        *duration_senses(marks, near),
        *tenure_senses(marks, near, lexicon, today),
        *latest_senses(marks, lexicon),
        *milestone_senses(marks, near, today),
        *stay_senses(marks, near, lexicon, today),
        *remainder_senses(marks, near, lexicon),
    ]
    closed = [s for s in closed if not _is_half_a_year(s, closed)]
    closed = [*closed, *coming_senses(marks, near, today), *vague_senses(marks, today)]
    return with_scoreboards(words, named, closed, near)


def _note_likely_periods(named: list[Sense]) -> None:
    """A series goes by the date of the state that is spoken of, or by that of its figure."""
    entered = {date for sense in named for date in sense.entered_on}
    figures = (s.target for s in named if s.tag == "measure" and s.strength >= 0.85)
    dates = {entity_of(figure).default_date for figure in figures if figure}
    for period in (sense for sense in named if sense.tag == "period"):
        if period.target in entered:
            period.features += (BY_RULE, "period:of-a-state")
        elif period.target in dates:
            period.features += ("period:of-the-figure",)


def _still_open(named: list[Sense], words: list[Word]) -> list[Sense]:
    """What is "open for a year" is open still, whenever else it was opened."""
    said = [word.text for word in words]
    places = [
        index
        for index, word in enumerate(said[:-2])
        if word == "open" and said[index + 1] in ("for", "longer", "over", "more")
        if any(singular(later) in TIME_UNITS for later in said[index + 2 : index + 7])
    ]
    states = [s for s in named if s.terminal in ("VALUE", "FLAG") and s.end - 1 in places]
    if not states or not {"was", "were", "had", "stayed"}.isdisjoint(said):
        return named
    for state in states:
        state.features += (MARKED,) * (MARKED not in state.features)
    return [s for s in named if not (s.end - 1 in places and is_date_column(s.target))]


def _without_dates_as_days(named: list[Sense], words: list[Word]) -> list[Sense]:
    """Days that had nothing are days of the calendar, and not dates that are stored."""
    if not any(word.text in ("no", "without") for word in words):
        return named
    days = {(s.start, s.end, s.target) for s in named if s.tag == "period"}
    return [
        s
        for s in named
        if s.tag != "date" or s.strength >= 0.8 or (s.start, s.end, s.target) not in days
    ]


def _without_other_units(named: list[Sense], closed: list[Sense]) -> list[Sense]:
    """The "year" of "three year" is the number's unit, and no name for a column of months."""
    units = {
        s.end: s.meaning.unit for s in closed if type(s.meaning) is Quantity and s.meaning.unit
    }

    def is_other(sense: Sense) -> bool:
        said, column = units.get(sense.start + 1), sense.target
        if not (said and sense.tag == "measure" and isinstance(column, Attribute)):
            return False
        own = unit_named(column.unit or "")
        if own and own.dimension == said.dimension:
            return said.size != own.size
        is_faint = sense.strength < 0.7 and said.name not in map(singular, column.words)
        return said.name in TIME_UNITS and (is_faint or is_money(column))  # "monthly rent"

    return [sense for sense in named if not is_other(sense)]


def _is_other_stretch(sense: Sense, words: list[Word]) -> bool:
    """ "Days from issue" are not the days to issue."""
    is_from = sense.end > sense.start + 2 and words[sense.start + 1].text == "from"
    return is_from and isinstance(sense.target, Attribute) and sense.target.words[1:2] == ("to",)


def _is_half_a_year(half: Sense, closed: list[Sense]) -> bool:
    """ "The first half of 2024" is no share of the rows."""
    return half.terminal in ("PORTION", "FACTOR") and any(
        s.terminal == "DATE" and s.start < half.start and half.end < s.end for s in closed
    )
