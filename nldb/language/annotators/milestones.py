"""Senses that set a date against today: "not started yet", "days left", "turning 40 in May"."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterator
from contextlib import suppress

from nldb.domain.model import Attribute, Entity, Kind
from nldb.language.annotators.state_words import State, phrases, spoken_of
from nldb.language.dates import Range
from nldb.language.dates.periods import IMPOSSIBLE_DATE, ONE_DAY, shift
from nldb.language.lifecycles import is_called, lifespan_of
from nldb.language.marks import BY_RULE, MARKED, Marks
from nldb.language.meanings import Quantity, Term
from nldb.language.senses import Sense, attributes_of
from nldb.language.vocabulary import word_class
from nldb.logic.form import During, Elapsed, Field, Grain, Literal, Not, Things
from nldb.words.morphology import singular
from nldb.words.units import DATE_UNITS

_OLDEST = 150


def milestone_senses(marks: Marks, near: list[Entity], today: dt.date) -> Iterator[Sense]:
    for index, word in enumerate(marks.said):
        if word == "not":
            yield from _not_reached(marks, index, today)
        elif word in ("turn", "turns", "turning", "turned"):
            with suppress(*IMPOSSIBLE_DATE):
                yield from _turning(marks, index, near)
        elif singular(word) in DATE_UNITS and marks.text(index + 1) in ("left", "remaining"):
            yield from _time_left(marks, index, spoken_of(marks, near), today)


def _not_reached(marks: Marks, start: int, today: dt.date) -> Iterator[Sense]:
    """What has "not started" may have a date for that, which is still to come."""
    for event in marks.starting(start + 1 + (marks.text(start + 1) == "yet"), "ATTRIBUTE"):
        date = event.target
        if event.tag != "date-verb" or not isinstance(date, Attribute):
            continue
        if date in (lifespan_of(date.entity) or ()) and (date.high or 0) >= today.year:
            ahead = Not(During(Field(date), None, today + ONE_DAY))
            note = "uncertain" if date.has_missing else "denial"
            yield State(start, event.end, date, (ahead,), (note,)).sense()


def _turning(marks: Marks, start: int, near: list[Entity]) -> Iterator[Sense]:
    for age in marks.starting(start + 1, "NUMBER"):
        years = age.meaning.number if isinstance(age.meaning, Quantity) else None
        if not isinstance(years, int) or not 0 < years < _OLDEST:
            continue
        for date in marks.starting(age.end + (marks.text(age.end) in ("in", "on")), "DATE"):
            days = getattr(date.meaning, "time", None)
            if not isinstance(days, Range) or not days.year_stated:
                continue
            first, end = (shift(day, Grain.YEAR, -years) for day in (days.start, days.end))
            for born in attributes_of(near):
                if born.kind is Kind.DATE and is_called(born, word_class("birth")):
                    test = During(Field(born), first, end)
                    yield State(start, date.end, born, (test,), ("on-the-day",)).sense(MARKED)


def _time_left(marks: Marks, index: int, entities: list[Entity], today: dt.date) -> Iterator[Sense]:
    if any(
        s.start <= index + 1 < s.end and s.tag == "measure" and s.strength >= 0.7
        for s in marks.senses
    ):
        return
    start = index - 2 * (marks.said[max(index - 2, 0) : index] == ["how", "many"])
    start = index + 1 if marks.ending(index, "NUMBER") else start
    for entity in entities:
        ends = [
            a
            for a in entity.attributes
            if a.kind is Kind.DATE and is_called(a, phrases("deadline"))
        ]
        ends += [end for end in (lifespan_of(entity) or ())[1:] if not end.has_missing]
        for end in ends[:1]:
            left = Elapsed(singular(marks.text(index)), Literal(today), Field(end))
            term = Term(Things(entity, (During(Field(end), today, None),)), left)
            notes = (BY_RULE, "implied:remainder&time")
            yield Sense(start, index + 2, "ATTRIBUTE", term, "measure", notes, end, 0.8)
