"""Testing a timestamp, or a column of times, for the time of day."""

from __future__ import annotations

import re
from typing import TypeVar

from nldb.domain.model import Attribute, Kind, Storage
from nldb.language.dates import Range, Recurring
from nldb.logic.form import (
    AllOf,
    AnyOf,
    Compare,
    Condition,
    Field,
    Grain,
    Literal,
    Operator,
    Period,
    Value,
)
from nldb.parsing.grammar import Options
from nldb.parsing.scene import Scene

_TIME = re.compile(r"\d\d:\d\d(:\d\d)?")
_MIDNIGHT = "00:00"
_NOON = 12

Time = TypeVar("Time", int, str)


def at_time_of_day(scene: Scene, value: Value, time: Range | Recurring) -> Options[Condition]:
    """Whole hours of a timestamp are left out: they are tested as any recurring period is."""
    if isinstance(time, Range) or time.grain not in (Grain.HOUR, Grain.MINUTE):
        return []
    if type(value) is not Field:
        return []
    attribute = value.attribute
    if is_hour(attribute):
        if time.grain is Grain.MINUTE:
            return []
        return _from_until(value, int(time.labels[0]), (int(time.labels[-1]) + 1) % 24, 0)
    if attribute.kind is Kind.DATE and attribute.has_time and time.grain is Grain.MINUTE:
        value = Period(value, Grain.MINUTE)
    elif not holds_times(scene, attribute):
        return []
    first, last = time.labels[0], time.labels[-1]
    if time.grain is Grain.HOUR:
        first, last = f"{first:02}:00", f"{(int(last) + 1) % 24:02}:00"
    return _from_until(value, str(first), str(last), _MIDNIGHT)


def _from_until(value: Value, first: Time, last: Time, midnight: Time) -> Options[Condition]:
    since = Compare(value, Operator.AT_LEAST, Literal(first))
    until = Compare(value, Operator.LESS, Literal(last))
    both = AllOf((since, until)) if first < last else AnyOf((since, until))
    return [(since if last == midnight else until if first == midnight else both, ("test:clock",))]


def is_hour(attribute: Attribute) -> bool:
    """Whether a column holds the hour of the day, as a number."""
    is_named = attribute.words in (("hour",), ("hour", "of", "day"))
    is_in_range = (attribute.low or 0) >= 0 and _NOON < (attribute.high or 0) < 24
    return is_named and attribute.is_numeric and (is_in_range or not attribute.is_stored)


def holds_times(scene: Scene, attribute: Attribute) -> bool:
    """Whether a column holds times of day as text that sorts as they do."""
    if attribute.storage is not Storage.TEXT:
        return False
    examples = scene.lexicon.values.examples(attribute, 3)
    return bool(examples) and all(map(_TIME.fullmatch, examples))
