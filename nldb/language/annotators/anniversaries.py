"""A birthday or an anniversary comes every year, so a date beside one says nothing of the year."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterator
from dataclasses import replace

from nldb.domain.model import Attribute, Entity
from nldb.language.dates import Range, Recurring
from nldb.language.dates.periods import ONE_DAY, shift
from nldb.language.dates.phrase import MONTH_NAMES
from nldb.language.marks import MARKED, Marks
from nldb.language.meanings import Term, When
from nldb.language.senses import Sense, is_date_column
from nldb.language.wording import cue_phrases
from nldb.logic.form import Field, Grain, Things
from nldb.words.morphology import lemmas

_A_YEAR = dt.timedelta(365)


def anniversary_senses(marks: Marks, near: list[Entity]) -> Iterator[Sense]:
    """An anniversary that is no column is that of the date on which something began."""
    for index in range(len(marks.said)):
        if not marks.is_cue(index, "anniversary") or marks.is_in_name(index, index + 1):
            continue
        if marks.starting(index, "ATTRIBUTE", strength=0.85):
            continue
        named = [(s.start, s.target) for s in marks.ending(index, "ATTRIBUTE", strength=0.5)]
        starts = [(index, a) for entity in near for a in entity.attributes if _is_start(a)]
        for start, date in [pair for pair in named if is_date_column(pair[1])] or starts:
            assert isinstance(date, Attribute)
            term = Term(Things(date.entity), Field(date))
            yield Sense(start, index + 1, "ATTRIBUTE", term, "date", (MARKED,), date, 0.85)


def every_year(closed: list[Sense], marks: Marks, today: dt.date) -> list[Sense]:
    """ "A birthday in March 1990" is a date of birth, and keeps its year."""
    changed = {}
    for index in range(len(marks.said)):
        is_anniversary = marks.is_cue(index, "anniversary")
        if not (is_anniversary or marks.is_cue(index, "birthday")):
            continue
        for date in _dates_beside(index, closed, marks):
            time = getattr(date.meaning, "time", None)
            if isinstance(time, Range) and _is_at_hand(time, today, is_anniversary):
                is_later = is_anniversary and time.year_stated  # no day is its own anniversary
                when = When(_recurring(time), before=time.start if is_later else None)
                changed[id(date)] = replace(date, meaning=when)
    return [changed.get(id(sense), sense) for sense in closed]


def _is_start(attribute: Attribute) -> bool:
    said = {lemma for word in attribute.words for lemma in (word, *lemmas(word))}
    lasts = attribute.entity.is_person or bool(attribute.entity.labels)
    return lasts and is_date_column(attribute) and not said.isdisjoint(cue_phrases("commemorated"))


def _dates_beside(index: int, closed: list[Sense], marks: Marks) -> Iterator[Sense]:
    last = marks.after(index + 1, "falling on")
    for sense in closed:
        leads = sense.end == index - (marks.text(index - 1) == "'s")
        if sense.terminal == "DATE" and (leads or index < sense.start <= last):
            yield sense


def _is_at_hand(time: Range, today: dt.date, is_anniversary: bool) -> bool:
    if time.end - time.start >= _A_YEAR:
        return is_anniversary and time.end <= shift(time.start, Grain.YEAR, 1)
    return is_anniversary or not time.year_stated or time.end > today - _A_YEAR


def _recurring(time: Range) -> Recurring:
    if time.start.day == time.end.day == 1 and time.end - time.start < _A_YEAR:
        months = (shift(time.start, Grain.MONTH, count) for count in range(12))
        names = tuple(MONTH_NAMES[day.month - 1] for day in months if day < time.end)
        return Recurring(Grain.MONTH_OF_YEAR, names)
    return Recurring(Grain.DAY_OF_YEAR, (f"{time.start:%m-%d}", f"{time.end - ONE_DAY:%m-%d}"))
