"""Senses for the time between two dates of one row: "took over 90 days to settle"."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from nldb.domain.model import Attribute, Entity, Kind
from nldb.language.annotators.event_dates import date_words
from nldb.language.annotators.state_words import phrases, spoken_of
from nldb.language.lifecycles import (
    beginning_of,
    endings_of,
    is_called,
    lifespan_of,
    qualifier,
    stay_of,
)
from nldb.language.marks import BY_RULE, Marks
from nldb.language.meanings import Has, Term
from nldb.language.measures import measures_in
from nldb.language.senses import Sense
from nldb.logic.form import (
    Elapsed,
    Field,
    Set,
    Things,
)
from nldb.words.morphology import is_participle, is_plural, singular
from nldb.words.units import TIME_UNITS, unit_named

_UNITS = set(TIME_UNITS) - {"second"}  # which is mostly an ordinal
_LASTING = ("take", "within", "after", "long", "time", "wait", "delay", "lag", "keep", "pass")
_NEEDING_A_UNIT = ("within", "after", "keep", "pass")


def _outside_dates(marks: Marks) -> list[int]:
    in_dates = {i for s in marks.senses if s.terminal == "DATE" for i in range(s.start, s.end)}
    return [index for index in range(len(marks.said)) if index not in in_dates]


def _units(marks: Marks) -> list[int]:
    """The places of the units of time that are neither in a date nor what figures are for."""
    units = [index for index in _outside_dates(marks) if singular(marks.text(index)) in _UNITS]
    return [index for index in units if not marks.is_cue(index - 1, "grouping")]


def unit_said(marks: Marks) -> str | None:
    return next((singular(marks.text(index)) for index in _units(marks)), None)


def asking_how_long(marks: Marks, index: int) -> tuple[int, int] | None:
    """The span of "how long" or "how many days"."""
    is_counted = marks.text(index + 1) == "many" and singular(marks.text(index + 2)) in _UNITS
    is_asked = marks.text(index) == "how" and (is_counted or marks.text(index + 1) == "long")
    return (index, index + 2 + is_counted) if is_asked else None


def duration_senses(marks: Marks, near: list[Entity]) -> Iterator[Sense]:
    loose, units, unit = _outside_dates(marks), _units(marks), unit_said(marks)
    forms = [form for i in loose if not _means_latest(marks, i) for form in marks.words[i].lemmas]
    cue = next((form for form in forms if form in _LASTING), None)
    if cue is None and any(_is_time_needed(marks, index) for index in units):
        cue = "take"
    named: list[Sense] = []
    if cue and (unit or cue not in _NEEDING_A_UNIT):
        named += _up_to_events(marks, unit, cue)
    for index in (*units, *(index for index in loose if marks.text(index) == "time")):
        named += _so_long_to(marks, index)
    yield from named
    # What "has been open" so long has no date of ending yet.
    is_running = "been" in marks.said and any(
        marks.end_of(index, phrases("waiting")) for index in loose if marks.text(index) == "been"
    )
    for index in loose:
        yield from _as_asked(marks, index, named)
        if not is_running and (end := _end_of_length(marks, index, units, forms)):
            dated = {sense.target.entity for sense in named if isinstance(sense.target, Attribute)}
            stays = list(filter(stay_of, near)) if "stay" in forms else []
            lasting = stays or spoken_of(marks, near)
            if "wait" in forms and not named and not any(map(lifespan_of, lasting)):
                lasting = [e for e in near if _is_waited_for(e)]  # customers wait for their orders
            for entity in (e for e in lasting if e not in dated):
                is_asked = marks.said[max(index - 2, 0) : index] == ["how", "many"]
                yield from _lifespan(index - 2 * is_asked, end, entity, unit)


def _is_waited_for(entity: Entity) -> bool:
    ends = lifespan_of(entity)
    return ends is not None and not entity.span and ends[1] in endings_of(entity, "open", Kind.DATE)


def _is_time_needed(marks: Marks, unit: int) -> bool:
    """As in "days for a bill to be paid"."""
    return marks.text(unit + 1) == "for" and "to" in marks.said[unit + 3 : unit + 6]


def _means_latest(marks: Marks, index: int) -> bool:
    """As in "the first and last visit", where nothing lasts."""
    following = marks.words[index + 1 : index + 2]
    return marks.text(index) == "last" and any(word.part == "noun" for word in following)


def _dates_named(marks: Marks) -> dict[Attribute, Sense]:
    return {
        sense.target: sense
        for sense in sorted(
            [*_dates_of_outcomes(marks), *marks.senses], key=lambda sense: sense.strength
        )
        if isinstance(sense.target, Attribute) and sense.target.kind is Kind.DATE
        if sense.terminal == "ATTRIBUTE" and sense.strength >= 0.6
        if marks.text(sense.start) not in ("date", "time", "day", "days")
    }


def _dates_of_outcomes(marks: Marks) -> Iterator[Sense]:
    """ "To fill" a vacancy is to close it as filled."""
    for status in marks.senses:
        if status.terminal != "VALUE" or status.strength < 0.8 or status.end > status.start + 1:
            continue
        verb = next((v for v in marks.words[status.start].lemmas if v in date_words()), None)
        if verb is None or not isinstance(status.meaning, Has):
            continue
        rows, words = status.meaning.things, date_words()[verb]
        for date in rows.entity.attributes if verb in phrases("ways of ending") else ():
            if date.kind is Kind.DATE and is_called(date, words) and not qualifier(date, words):
                term = Term(rows, Field(date))
                yield Sense(status.start, status.end, "ATTRIBUTE", term, "outcome", (), date, 0.75)


def _rows_of(date: Attribute, sense: Sense) -> Set:
    term = sense.meaning
    return term.source if sense.tag == "outcome" and isinstance(term, Term) else Things(date.entity)


def _up_to_events(marks: Marks, unit: str | None, cue: str) -> Iterator[Sense]:
    """The word for a date stands for the time up to it, or since it."""
    dates = _dates_named(marks)
    for date, sense in dates.items():
        entity, is_start = date.entity, _is_counted_from(marks, sense.start)
        others = [other for other in dates if other.entity is entity and other is not date]
        is_paired = bool(others)
        first, last = lifespan_of(entity) or (beginning_of(entity), None)
        for other in others or filter(None, [last if date is first else first]):
            if other is date or (date is first and not is_paired and not is_start):
                continue
            is_marked = is_paired and _is_counted_from(marks, dates[other].start)
            is_earlier = date is first or (other.has_missing and not date.has_missing)
            if cue == "delay" and is_called(date, phrases("deadline")) != is_called(
                other, phrases("deadline")
            ):
                is_earlier = is_called(date, phrases("deadline"))
            start, end = (
                (date, other) if is_start or (is_earlier and not is_marked) else (other, date)
            )
            is_brief = cue == "delay" and start.has_time and end.has_time
            term = Term(
                _rows_of(date, sense),
                Elapsed(unit or ("minute" if is_brief else "day"), Field(start), Field(end)),
            )
            features = (
                "implied:duration",
                f"implied:duration&{cue}",
                *["implied:duration&limit"] * (marks.text(sense.end) == "within"),
            )
            yield Sense(sense.start, sense.end, "ATTRIBUTE", term, "duration", features, date, 0.7)
            before = sense.start - 1 - (marks.text(sense.start - 1) in ("being", "the"))
            if is_paired and marks.text(before) == "after":  # which then compares nothing
                yield Sense(before, sense.end, "ATTRIBUTE", term, "duration", features, date, 0.7)


def _as_asked(marks: Marks, index: int, named: list[Sense]) -> Iterator[Sense]:
    """ "How long" and "how many days" stand for the time that later words spell out."""
    if span := asking_how_long(marks, index):
        for sense in {sense.meaning: sense for sense in named}.values():
            notes = (BY_RULE, "implied:duration&asked")
            yield replace(sense, start=span[0], end=span[1], features=notes)


def _so_long_to(marks: Marks, index: int) -> Iterator[Sense]:
    """ "Days to close" run from when the thing began."""
    is_until = marks.text(index + 1) in ("until", "till") and is_participle(marks.text(index + 2))
    word = "days" if marks.text(index) == "time" else marks.text(index)
    if not (marks.text(index + 1) == "to" or is_until) or not is_plural(word):
        return
    if marks.text(index) == "time" and marks.is_in_name(index, index + 2):
        return
    verb = index + 2 + (marks.text(index + 2) in ("be", "get"))
    for date, sense in _dates_named(marks).items():
        start = beginning_of(date.entity)
        if (
            sense.start == verb
            and start
            and start is not date
            and not marks.ending(index, "NUMBER")
        ):
            lasted = Elapsed(singular(word), Field(start), Field(date))
            term, notes = Term(_rows_of(date, sense), lasted), (f"implied:time-to&{sense.tag}",)
            yield Sense(index, sense.end, "ATTRIBUTE", term, "duration", notes, date, 0.85)


def _is_counted_from(marks: Marks, index: int) -> bool:
    """As in "days after delivery" and "within a week of delivery", but not "half of those sent"."""
    return any(
        marks.text(at) in ("after", "from", "between")
        or (marks.text(at) == "of" and singular(marks.text(at - 1)) in TIME_UNITS)
        for at in range(max(index - 3, 0), index)
        if {"to", "and"}.isdisjoint(marks.said[at:index])
    )


def _end_of_length(marks: Marks, index: int, units: list[int], forms: list[str]) -> int | None:
    """Where words end that ask how long a thing lasted."""
    if marks.is_in_name(index, index + 1):
        return None
    if end := marks.end_of(index, phrases("length")):
        return end
    lasts = not phrases("lasting").isdisjoint(forms)
    if index in units and is_plural(marks.text(index)) and not marks.ending(index, "NUMBER"):
        return index + 1 if lasts or marks.text(index - 1) in phrases("under way") else None
    is_verb = not phrases("lasting").isdisjoint(marks.words[index].lemmas)
    is_measured = any(at > index and marks.ending(at, "NUMBER") for at in units)
    is_measured |= marks.text(index + 1 + (marks.text(index + 1) == "the")) in phrases("longest")
    return index + 1 if is_verb and is_measured and marks.text(index) != "last" else None


def _lifespan(start: int, end: int, entity: Entity, unit: str | None) -> Iterator[Sense]:
    if not (ends := lifespan_of(entity)):
        return
    is_brief = (
        bool(entity.span)
        and not stay_of(entity)
        and all(date.has_time and not date.has_missing for date in ends)
    )
    lasted = Elapsed(unit or ("minute" if is_brief else "day"), *map(Field, ends))
    day = unit_named("day")
    is_stored = day is not None and any(measures_in(a, day) for a in entity.attributes)
    notes = (BY_RULE, "implied:lasted", *["implied:lasted&stored"] * is_stored)
    term = Term(Things(entity), lasted)
    yield Sense(start, end, "ATTRIBUTE", term, "measure", notes, ends[1], 0.7)
