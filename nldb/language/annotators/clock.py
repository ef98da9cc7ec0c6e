"""Times of day, on any day: "after 5:30pm", "between 7 and 9 am", "in the evening"."""

from __future__ import annotations

import datetime as dt
import re
from collections.abc import Iterator
from typing import NamedTuple

from nldb.language.dates import Recurring
from nldb.language.dates.periods import period
from nldb.language.dates.phrase import WEEKDAYS
from nldb.language.meanings import When
from nldb.language.senses import Sense, Word
from nldb.logic.form import Grain

DAY = 24 * 60  # minutes
_CLOCK = re.compile(r"([01]?\d|2[0-4])(?::([0-5]\d))?(?::00)?", re.ASCII)
_NAMED = {"noon": 12, "midday": 12, "midnight": 0}
_PARTS = {"morning": (6, 12), "afternoon": (12, 18), "evening": (18, 22), "night": (22, 6)}
_HALVES = {
    ("in", "the", "morning"): "am",
    ("in", "the", "afternoon"): "pm",
    ("in", "the", "evening"): "pm",
}
_DAYS = frozenset({"this", "yesterday", "tomorrow", "weekday", "weekend", *WEEKDAYS})
_SMALL_HOURS = 6 * 60  # where "after midnight" ends
_JOINERS = ("and", "to", "-", "until", "till")


class _Time(NamedTuple):
    end: int  # the index after its words
    minutes: int
    is_sure: bool  # not a bare number
    half: str = ""  # "am" or "pm"


def clock_senses(words: list[Word], today: dt.date) -> Iterator[Sense]:
    said = ["" if word.token.quoted else word.text.replace(".", "") for word in words]
    said += [""] * 4
    for start in range(len(words)):
        if said[start] == "this" and said[start + 1] in _PARTS:
            when, notes = When(period(today, Grain.DAY)), ("DATE:date", "DATE:named")
            yield Sense(start, start + 1, "DATE", when, "date", notes)
        for end, first, last in _spans(said, start):
            first, last = first % DAY, last % DAY
            if first != last:
                when = When(_recurring(first, last))
                features = ("DATE:recurring", "DATE:clock", f"DATE:words={min(end - start, 4)}")
                is_guess = said[start] == "at" and last - first == 60  # or on the very minute
                yield Sense(start, end, "DATE", when, "recurring", features, is_guess=is_guess)


def _recurring(first: int, last: int) -> Recurring:
    """Whole hours are listed. Minutes give the first of them, and the one after the last."""
    if first % 60 or last % 60:
        return Recurring(Grain.MINUTE, tuple(f"{m // 60:02}:{m % 60:02}" for m in (first, last)))
    hours = range(first // 60, first // 60 + (last - first) % DAY // 60)
    return Recurring(Grain.HOUR, tuple(hour % 24 for hour in hours))


def _spans(said: list[str], start: int) -> Iterator[tuple[int, int, int]]:
    """Where a phrase ends, and its half-open range of minutes."""
    word, time = said[start], _time_at(said, start + 1)
    part_at = start + 1 + (said[start + 1] == "the")
    if word in ("in", "at", "during") and (part := _PARTS.get(said[part_at].removesuffix("s"))):
        yield part_at + 1, 60 * part[0], 60 * part[1]
    is_of_a_day = said[start - 1] in _DAYS and word != "night"
    if (is_of_a_day or word.endswith("ngs")) and (part := _PARTS.get(word.removesuffix("s"))):
        yield start + 1, 60 * part[0], 60 * part[1]
    if word == "overnight":
        yield start + 1, 60 * _PARTS["night"][0], 60 * _PARTS["night"][1]
    if time is None:
        return
    if word in ("between", "from") and said[time.end] in _JOINERS:
        last = _time_at(said, time.end + 1)
        if last and last.is_sure:
            first = time.minutes
            if last.half == "pm" and not time.half and first + DAY // 2 < last.minutes:
                first += DAY // 2  # "between 2 and 4 pm"
            yield last.end, first, last.minutes
    elif time.is_sure and word in ("after", "past"):
        yield time.end, time.minutes, 0 if time.minutes else _SMALL_HOURS
    elif time.is_sure and word == "before":
        yield time.end, 0, time.minutes
    elif time.half and word == "at":
        yield time.end, time.minutes, time.minutes + (1 if time.minutes % 60 else 60)


def _time_at(said: list[str], index: int) -> _Time | None:
    if said[index] in _NAMED:
        return _Time(index + 1, 60 * _NAMED[said[index]], True)
    if not (found := _CLOCK.fullmatch(said[index])):
        return None
    hour, minute, half = int(found[1]), int(found[2] or 0), said[index + 1]
    if half in ("am", "pm") and hour <= 12:
        return _Time(index + 2, 60 * (hour % 12 + 12 * (half == "pm")) + minute, True, half)
    after = index + 1 + (half == "o'clock")
    for phrase, spoken in _HALVES.items():
        if tuple(said[after : after + len(phrase)]) == phrase and hour <= 12:
            minutes = 60 * (hour % 12 + 12 * (spoken == "pm")) + minute
            return _Time(after + len(phrase), minutes, True, spoken)
    return _Time(index + 1, 60 * hour + minute, found[2] is not None)
