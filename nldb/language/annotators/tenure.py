"""Senses of how long something has gone on: "years of service", "open the longest", "age at"."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterator

from nldb.domain.model import Attribute, Entity, Kind
from nldb.language.annotators.durations import asking_how_long, unit_said
from nldb.language.annotators.state_words import phrases, spoken_of
from nldb.language.lexicon import Lexicon
from nldb.language.lifecycles import beginning_of, going_on, is_called, lifecycle_words, lifespan_of
from nldb.language.marks import BY_RULE, MARKED, Marks
from nldb.language.meanings import Term
from nldb.language.senses import Sense
from nldb.language.vocabulary import word_class
from nldb.logic.form import Arithmetic, Elapsed, Field, Function, Literal, Operation, Things, Value
from nldb.words.morphology import singular
from nldb.words.units import DATE_UNITS

_DAYS_IN = {"year": 365.25, "month": 30.4375}


def tenure_senses(
    marks: Marks, near: list[Entity], lexicon: Lexicon, today: dt.date
) -> Iterator[Sense]:
    unit = unit_said(marks)
    asked = next(filter(None, (asking_how_long(marks, i) for i in range(len(marks.said)))), None)
    is_ranked = not asked and not phrases("longest").isdisjoint(marks.said)
    is_averaged = any(sense.meaning is Function.AVERAGE for sense in marks.senses)
    for index in range(len(marks.said)):
        yield from _ages_at(marks, index, lexicon)
        if not (found := _words_at(marks, index, bool(unit or asked or is_ranked))):
            continue
        end, sort = found
        is_age = marks.text(end - 1) in ("age", "old")
        if sort == "open" and not (is_age or asked or is_ranked or marks.ending(index, "UNIT")):
            continue  # "open for over 30 days" is a state and a test of its date
        scale = "day" if is_ranked else unit or ("day" if sort == "open" else "year")
        for rows, start, until, notes in _stretches(marks, sort, near, lexicon, today):
            value: Value = Elapsed(scale, Field(start), until)
            if is_averaged and (days := _DAYS_IN.get(scale)):  # whole years would blur it
                in_days = Elapsed("day", Field(start), until)
                value = Arithmetic(Operation.DIVIDE, in_days, Literal(days))
            features = (
                BY_RULE,
                *(f"implied:tenure&{n}" for n in notes),
                *[MARKED] * (is_ranked and not is_age),
            )
            first, last = (index, end) if is_age else asked or (index, end)
            yield Sense(
                first, last, "ATTRIBUTE", Term(rows, value), "measure", features, start, 0.8
            )


def _words_at(marks: Marks, index: int, is_timed: bool) -> tuple[int, str] | None:
    """Where words for a time that is still running end, and the sort of state that it is of."""
    has_unit = singular(marks.text(index)) in DATE_UNITS and not marks.ending(index, "NUMBER")
    index += has_unit * (1 + (marks.text(index + 1) in ("of", "'", "in")))
    if end := marks.end_of(index, ("age", "how old")):
        is_stored = any(s.strength >= 0.85 for s in marks.starting(index, "ATTRIBUTE"))
        return None if is_stored else (end, "open")
    if is_timed and (end := marks.end_of(index, phrases("waiting"))):
        return end, "open"
    end = marks.end_of(index, phrases("tenure"))
    end = end or (marks.end_of(index, phrases("tenure if timed")) if is_timed else None)
    stored = marks.starting(index, "ATTRIBUTE", "ENTITY", "VALUE", strength=0.85)
    return (end, "current") if end and not stored else None


def _stretches(
    marks: Marks, sort: str, near: list[Entity], lexicon: Lexicon, today: dt.date
) -> Iterator[tuple[Things, Attribute, Value, tuple[str, ...]]]:
    """Rows with their start and end: today, or where leavers are spoken of, the day they left."""
    people = [entity for entity in near if entity.is_person and sort == "current"]
    for entity in dict.fromkeys([*spoken_of(marks, near), *people]):
        since = [a for a in entity.attributes if a.kind is Kind.DATE and a.words[-1] == "since"]
        start = since[0] if since else beginning_of(entity)
        tests = going_on(entity, sort, lexicon, today)[:1]
        is_lasting = since or entity.is_person or entity.labels if sort == "current" else tests
        if start is None or not is_lasting or (sort == "open" and entity.is_person):
            continue
        fit = f"fits={entity.is_person or bool(since) or sort == 'open'}"
        ends = lifespan_of(entity)
        if ends and ends[1].has_missing and any(_is_of_leaving(s, ends[1]) for s in marks.senses):
            yield Things(entity), start, Field(ends[1]), ("ended", fit)
        else:
            yield (
                Things(entity, tests[0].conditions if tests else ()),
                start,
                Literal(today),
                ("now", fit),
            )


def _is_of_leaving(sense: Sense, ending: Attribute) -> bool:
    column = sense.target
    if sense.terminal == "VALUE" and isinstance(column, Attribute) and sense.strength >= 0.85:
        # Only those who have left have a reason for leaving.
        is_reason = column.entity is ending.entity and "reason" in column.words
        return is_reason and is_called(column, lifecycle_words("current endings"))
    is_named = sense.target is ending and sense.strength >= 0.7 and sense.terminal != "FLAG"
    return (is_named and sense.tag != "period") or not {"implied:gone", "state:over"}.isdisjoint(
        sense.features
    )


def _ages_at(marks: Marks, index: int, lexicon: Lexicon) -> Iterator[Sense]:
    """ "Age at admission": from a birth to a date of the same row, or of one of its children."""
    if singular(marks.text(index)) != "age" or marks.text(index + 1) not in ("at", "on", "when"):
        return
    place = index + 2
    while marks.text(place) in ("the", "time", "of", "their", "they", "were"):
        place += 1
    for event in marks.starting(place, "ATTRIBUTE", strength=0.55):
        date = event.target
        if not isinstance(date, Attribute) or date.kind is not Kind.DATE:
            continue
        parents = [(step,) for step in lexicon.graph.steps_from(date.entity) if step.up]
        births = (
            Field(born, path)
            for path in ((), *parents)
            for born in (path[0].target if path else date.entity).attributes
            if born.kind is Kind.DATE and is_called(born, word_class("birth"))
        )
        if (birth := next(births, None)) and not marks.is_in_name(index, place):
            term = Term(Things(date.entity), Elapsed("year", birth, Field(date)))
            notes = (BY_RULE, "implied:age-at")
            yield Sense(index, event.end, "ATTRIBUTE", term, "measure", notes, date, 0.85)
