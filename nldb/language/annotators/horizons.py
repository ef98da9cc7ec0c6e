"""Senses of time reckoned from a day: "due within a week", "the week of 3 May", "days since"."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from nldb.domain.model import Attribute, Entity, Kind
from nldb.language.annotators.named_days import named_day_senses
from nldb.language.annotators.state_words import phrases, spoken_of
from nldb.language.dates import Range
from nldb.language.dates.periods import IMPOSSIBLE_DATE, ONE_DAY, between, period, shift
from nldb.language.dates.phrase import WEEKDAYS
from nldb.language.lifecycles import is_called
from nldb.language.marks import Marks, marked
from nldb.language.meanings import Comparator, Degree, Quantity, When
from nldb.language.senses import Sense, attributes_of
from nldb.language.wording import has_cue, is_for_each
from nldb.logic.form import Grain
from nldb.words.morphology import is_participle, singular
from nldb.words.units import DATE_UNITS, TIME_UNITS, Unit

_PERIODS = (Grain.WEEK, Grain.MONTH, Grain.QUARTER)
_BEYOND = ("over", "more than", "at least")
_BOUNDS = {"by": "until", "from": "since"}
_SHORT_WEEKS = {"w c": "commencing", "wc": "commencing", "w e": "ending"}  # "w/c" loses its stroke
_BEFORE = ("before", "ahead of", "in advance of", "prior to")
_FROM_NOW = ("from now", "from today", "of today")


def horizon_senses(marks: Marks, today: dt.date) -> Iterator[Sense]:
    yield from named_day_senses(marks, today)
    for index, text in enumerate(marks.said):
        with suppress(*IMPOSSIBLE_DATE):
            if text in ("within", "in"):
                yield from _ahead(marks, index, today)
            elif text in _PERIODS:
                yield from _period_around(marks, index, index + 2, Grain(text))
            elif end := marks.end_of(index, _SHORT_WEEKS):
                yield from _period_around(marks, index, end, Grain.WEEK)
            elif text == "or":
                yield from _or_longer_ago(marks, index, today)
            elif text == "next":
                yield from _next_one(marks, index)
            if text in ("for", "in"):
                yield from _lately(marks, index, today)
            elif text == "without":
                yield from _idle(marks, index, today)
        yield from _since(marks, index)
        yield from _ahead_of(marks, index)
        yield from _open_ended(marks, index)


def _ahead(marks: Marks, index: int, today: dt.date) -> Iterator[Sense]:
    """What is due within a time is due between today and then."""
    before = tuple(marks.said[max(index - 2, 0) : index])
    is_future = marks.text(index) == "within" and "will" in marks.said[:index]
    is_ahead = has_cue(before, "ahead") or is_future
    for length in marks.starting(index + 1, "NUMBER", strength=0.6):
        match length.meaning:
            case Quantity(int(count), Unit(name=unit)) if unit in DATE_UNITS and count > 0:
                end = marks.end_of(length.end, _FROM_NOW)
                if end or (is_ahead and not marks.is_cue(length.end, "anchor")):
                    coming = between(today, shift(today, Grain(unit), count) + ONE_DAY)
                    yield marked(index, end or length.end, "DATE", "date", When(coming))


def _or_longer_ago(marks: Marks, index: int, today: dt.date) -> Iterator[Sense]:
    """ "5 or more years ago" is at least five years ago."""
    unit = singular(marks.text(index + 2))
    if (marks.text(index + 1), marks.text(index + 3)) != ("more", "ago") or unit not in DATE_UNITS:
        return
    for number in marks.ending(index, "NUMBER", strength=1):
        match number.meaning:
            case Quantity(int(count), None):
                day = period(shift(today, Grain(unit), -count), Grain.DAY)
                at_least = Comparator(Degree(""), inclusive=True)
                yield marked(number.start, index + 2, "COMPARATOR", "at least", at_least)
                yield marked(index + 2, index + 4, "DATE", "date", When(day, is_ago=True))


def _ahead_of(marks: Marks, index: int) -> Iterator[Sense]:
    """The meaning of AHEAD is the unit of "how many days before departure"."""
    unit = singular(marks.text(index + 2))
    if marks.said[index : index + 2] == ["how", "many"] and unit in TIME_UNITS:
        end = marks.end_of(index + 3, _BEFORE)
    elif marks.said[index : index + 2] == ["how", "long"]:
        unit, end = "day", marks.end_of(index + 2, _BEFORE[1:])
    else:
        return
    if end and not marks.starting(end, "DATE"):
        yield Sense(index, end, "AHEAD", unit, "ahead")


def _next_one(marks: Marks, index: int) -> Iterator[Sense]:
    """ "The next spin class" is the first that is to come, and "next" cannot be passed over."""
    before = index - 1
    is_determined = marks.text(before) in ("'s", "my") or any(
        marks.is_cue(before, cue) for cue in ("article", "possessive")
    )
    if not is_determined or marks.is_in_name(index, index + 1):
        return
    if marks.starting(index, "DATE", "ATTRIBUTE") or marks.starting(index + 1, "SUPERLATIVE"):
        return
    kinds = marks.starting(index + 1, "VALUE")
    places = (index + 1, *(kind.end for kind in kinds))
    if any(marks.starting(place, "ENTITY") for place in places):
        yield marked(index, index + 1, "_NEXT", "coming")


def _open_ended(marks: Marks, index: int) -> Iterator[Sense]:
    """What is "due by Friday" may be due before it, and "from May on" does not end with May."""
    if marks.text(index) not in _BOUNDS:
        return
    dates = marks.starting(index + 1, "DATE")
    ends = [date.end for date in dates if isinstance(getattr(date.meaning, "time", None), Range)]
    if marks.text(index) == "by":
        is_open = bool(ends) and any(
            s.tag.startswith("date") for s in marks.ending(index, "ATTRIBUTE")
        )
    else:
        is_open = any(marks.text(end) == "on" and not marks.text(end + 1).isalnum() for end in ends)
    for bound in marks.starting(index, "COMPARATOR") if is_open else ():
        if bound.end == index + 1:
            yield marked(index, index + 1, "COMPARATOR", _BOUNDS[bound.tag], bound.meaning)


def _lately(marks: Marks, index: int, today: dt.date) -> Iterator[Sense]:
    """What has not happened "for 90 days" or "in over a year" has not in the last so long."""
    if not any(s.terminal == "_NOT" and s.end <= index for s in marks.senses):
        return
    start = marks.end_of(index + 1, _BEYOND) or index + 1
    for length in marks.starting(start, "NUMBER", strength=0.6):
        match length.meaning:
            case Quantity(int(count), Unit(name=unit)) if unit in DATE_UNITS and count > 0:
                first = shift(today, Grain(unit), -count) + ONE_DAY * (start == index + 1)
                end = marks.end_of(length.end, ("or more", "or longer")) or length.end
                if not marks.is_cue(end, "anchor"):
                    when = When(between(first, today + ONE_DAY))
                    notes = ("DATE:date", "DATE:lately", "DATE:words=3")
                    yield Sense(index, end, "DATE", when, "date", notes)


def _idle(marks: Marks, index: int, today: dt.date) -> Iterator[Sense]:
    """The meaning of IDLE is the time in which a thing went "90 days without" something."""
    for length in marks.ending(index, "NUMBER", strength=0.6):
        match length.meaning:
            case Quantity(int(count), Unit(name=unit)) if unit in DATE_UNITS and count > 0:
                starts = (length.start - 2, length.start - 1)
                start = next(
                    (s for s in starts if marks.end_of(s, _BEYOND) == length.start), length.start
                )
                if marks.text(start - 1) in ("go", "goes", "gone", "went", "been"):
                    first = shift(today, Grain(unit), -count) + ONE_DAY * (start == length.start)
                    yield marked(
                        start - 1, index + 1, "IDLE", "idle", When(between(first, today + ONE_DAY))
                    )


def coming_senses(marks: Marks, near: list[Entity], today: dt.date) -> Iterator[Sense]:
    """A month or a day with no year is the next of its name, where the question looks ahead."""
    dates = [s for s in marks.senses if s.terminal == "DATE" and s.strength == 1]
    said = tuple(marks.said)
    if not dates or not phrases("looking back").isdisjoint(said):
        return
    is_cued = has_cue(said, "ahead") or "will" in said or not phrases("foreseen").isdisjoint(said)
    is_cued |= "going to" in " ".join(said)
    if not is_cued and not any(map(_may_be_ahead, attributes_of(spoken_of(marks, near)))):
        return
    for sense in dates:
        time = getattr(sense.meaning, "time", None)
        if not isinstance(time, Range) or time.year_stated or time.end > today:
            continue
        if any(map(_states_year, (s for s in dates if s.start <= sense.start < s.end))):
            continue  # "between 1 March and 15 April 2025"
        grain = Grain.WEEK if marks.text(sense.end - 1) in WEEKDAYS else Grain.YEAR
        with suppress(*IMPOSSIBLE_DATE):
            ahead = between(shift(time.start, grain, 1), shift(time.end, grain, 1), False)
            if is_cued or ahead.start - today < today - time.end:
                notes = (*sense.features, f"DATE:coming&{'cued' if is_cued else 'nearer'}")
                yield replace(sense, meaning=When(ahead), features=notes)


def _states_year(date: Sense) -> bool:
    time = getattr(date.meaning, "time", None)
    return isinstance(time, Range) and time.year_stated


def _may_be_ahead(date: Attribute) -> bool:
    return date.kind is Kind.DATE and is_called(date, phrases("planned") | phrases("deadline"))


def _period_around(marks: Marks, index: int, start: int, grain: Grain) -> Iterator[Sense]:
    how = _SHORT_WEEKS.get(" ".join(marks.said[index:start]), marks.text(index + 1))
    if how not in ("of", "starting", "beginning", "commencing", "ending") or is_for_each(
        marks.words, index
    ):
        return
    while marks.text(start) in ("on", "the", "from") and not marks.starting(start, "DATE"):
        start += 1
    for date in sorted(marks.starting(start, "DATE"), key=lambda sense: -sense.end)[:1]:
        match date.meaning:
            case When(Range(day, after, Grain.DAY)):
                if how == "of":
                    span = period(day, grain)
                elif how == "ending":
                    span = between(shift(after, grain, -1), after)
                else:
                    span = between(day, shift(day, grain, 1))
                yield marked(index, date.end, "DATE", "date", When(span))


def _since(marks: Marks, index: int) -> Iterator[Sense]:
    """The meaning of SINCE is a unit, and whether the time is still to come."""
    units = [s.meaning.name for s in marks.starting(index, "UNIT") if isinstance(s.meaning, Unit)]
    if marks.said[index : index + 2] == ["how", "long"]:
        unit, start, end = "day", index, index + 2
    elif units and units[0] in TIME_UNITS and marks.text(index).endswith("s"):
        is_counted = " ".join(marks.said[max(index - 2, 0) : index]) in ("how many", "number of")
        unit, start, end = units[0], index - 2 * is_counted, index + 1
    else:
        return
    end = marks.after(end, "passing")
    for named in marks.starting(end + 1, "UNIT") if marks.text(end) == "in" else ():
        unit, end = getattr(named.meaning, "name", unit), named.end
    how = marks.text(end)
    if (
        how not in ("since", "ago", "until", "till")
        or marks.is_in_name(end, end + 1)
        or unit not in TIME_UNITS
    ):
        return
    if how in ("until", "till") and is_participle(marks.text(end + 1)):
        return  # "days until paid" run from when the thing began, and not from today
    if not marks.ending(index, "NUMBER") and not marks.starting(end + 1, "DATE", "NUMBER"):
        yield marked(start, end + 1, "SINCE", how, (unit, how in ("until", "till")))
