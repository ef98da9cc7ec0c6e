"""A birthday or an anniversary comes every year, so a date beside one says nothing of the year."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterator
from dataclasses import replace

from nldb.domain.model import Attribute, Entity
from nldb.language.annotators.state_words import State
from nldb.language.dates import Range, Recurring
from nldb.language.dates.periods import ONE_DAY, shift
from nldb.language.dates.phrase import MONTH_NAMES
from nldb.language.lifecycles import is_called
from nldb.language.marks import MARKED, Marks
from nldb.language.meanings import Term, When
from nldb.language.senses import Sense, is_date_column
from nldb.language.vocabulary import word_class
from nldb.language.wording import cue_phrases
from nldb.logic.form import Compare, Field, Grain, Literal, Operator, Things
from nldb.words.morphology import lemmas

_A_YEAR = dt.timedelta(365)


def anniversary_senses(marks: Marks, near: list[Entity]) -> Iterator[Sense]:
    """An anniversary that is no column is that of the date on which something began."""
    for index in range(len(marks.said)):
        if marks.is_cue(index, "birthday") or marks.text(index) == "born":
            yield from _split_birthdays(marks, index, near)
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


def _split_birthdays(marks: Marks, index: int, near: list[Entity]) -> Iterator[Sense]:
    """Where the year may be unknown, the month and the day of a birth are often kept apart."""
    dates = [date for date in _dates_beside(index, marks.senses, marks) if date.strength == 1]
    for date in sorted(dates, key=lambda date: date.start - date.end)[:2]:
        if any(word.isdecimal() and len(word) > 2 for word in marks.said[date.start : date.end]):
            return  # with its year, it is a date of birth
        match date.meaning:
            case When(Range(_, _, _, True)) if marks.text(index) == "born":
                return  # "born last month"
            case When(Range(day, _, Grain.DAY)):
                wanted = {"month": day.month, "day": day.day}
            case When(Range(day, _, Grain.MONTH)):
                wanted = {"month": day.month}
            case When(Recurring(Grain.MONTH_OF_YEAR, (str(name),))):
                wanted = {"month": MONTH_NAMES.index(name) + 1}
            case _:
                continue
        for entity in near:
            parts = _birth_parts(entity)
            if parts.keys() >= wanted.keys():
                tests = tuple(
                    Compare(Field(parts[part]), Operator.EQUAL, Literal(number))
                    for part, number in wanted.items()
                )
                span = min(index, date.start), max(index + 1, date.end)
                yield State(*span, parts["month"], tests, ("on-the-day",)).sense(MARKED)
        return


def _birth_parts(entity: Entity) -> dict[str, Attribute]:
    births = [a for a in entity.attributes if is_called(a, word_class("birth"))]
    if any(map(is_date_column, births)):
        return {}
    return {
        part: column
        for column in births
        for part, most in (("month", 12), ("day", 31))
        if part in column.words and column.is_numeric and (column.high or 0) <= most
    }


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
