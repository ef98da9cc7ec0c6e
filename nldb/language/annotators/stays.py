"""Senses for rows that take up a stretch of days: who is staying, what is free, how many nights."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterator

from nldb.domain.model import Attribute, Entity
from nldb.language.annotators.state_words import State, phrases
from nldb.language.dates import Range
from nldb.language.dates.periods import ONE_DAY, between
from nldb.language.lexicon import Lexicon
from nldb.language.lifecycles import beginning_of, not_dropped, stay_of
from nldb.language.marks import BY_RULE, MARKED, Marks
from nldb.language.meanings import Term
from nldb.language.senses import Sense
from nldb.logic.form import Condition, During, Elapsed, Field, Not, Related, Things


def stay_senses(
    marks: Marks, near: list[Entity], lexicon: Lexicon, today: dt.date
) -> Iterator[Sense]:
    for index in range(len(marks.said)):
        taken, free = (marks.end_of(index, phrases(name)) for name in ("taken up", "vacant"))
        ahead = marks.end_of(index, phrases("ahead"))
        is_nights = marks.text(index) == "nights" and not marks.starting(index, "ATTRIBUTE")
        if not (taken or free or ahead or is_nights) or marks.is_in_name(index, index + 1):
            continue
        for arrival, departure in filter(None, map(stay_of, near)):
            if is_nights:
                yield _days(marks, index, index + 1, arrival, departure)
            elif ahead and (booked := beginning_of(arrival.entity)) and booked is not arrival:
                yield _days(marks, index, ahead, booked, arrival)
            elif (end := taken or free) and (when := _days_after(marks, end, today)):
                held = _holding(arrival, departure, when[1], lexicon)
                if taken:
                    yield State(index, when[0], arrival, held, ("staying",)).sense(MARKED)
                else:
                    yield from _free(index, when[0], Things(arrival.entity, held), lexicon)


def _days(marks: Marks, start: int, end: int, first: Attribute, last: Attribute) -> Sense:
    start -= 2 * (marks.said[max(start - 2, 0) : start] == ["how", "many"])
    term = Term(Things(last.entity), Elapsed("day", Field(first), Field(last)))
    return Sense(start, end, "ATTRIBUTE", term, "measure", (BY_RULE, "implied:stay"), last, 0.8)


def _days_after(marks: Marks, index: int, today: dt.date) -> tuple[int, Range] | None:
    """The days that are named next, and where their words end."""
    while marks.text(index) in ("on", "for", "over", "please"):
        index += 1
    if marks.text(index) in ("now", "currently"):
        return index + 1, between(today, today + ONE_DAY)
    for date in sorted(marks.starting(index, "DATE", strength=1), key=lambda date: -date.end):
        days = getattr(date.meaning, "time", None)
        if isinstance(days, Range) and (days.year_stated or days.end > today):
            return date.end, days
    return None


def _holding(
    arrival: Attribute, departure: Attribute, days: Range, lexicon: Lexicon
) -> tuple[Condition, ...]:
    """Whoever leaves on a day does not stay that night."""
    left = During(Field(departure), None, days.start + ONE_DAY * (not departure.has_time))
    return During(Field(arrival), None, days.end), Not(left), *not_dropped(arrival.entity, lexicon)


def _free(start: int, end: int, stays: Things, lexicon: Lexicon) -> Iterator[Sense]:
    for step in lexicon.graph.steps_from(stays.entity):
        if step.up and not step.target.is_person:
            unheld = (Not(Related(step.back, stays)),)
            yield State(start, end, step.link.parent_columns[0], unheld, ("staying",)).sense(MARKED)
