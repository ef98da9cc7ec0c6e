"""Testing a timestamp, or a column of times, for the time of day."""

from __future__ import annotations

import re

from nldb.domain.model import Kind, Storage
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


def at_time_of_day(scene: Scene, value: Value, time: Range | Recurring) -> Options[Condition]:
    """Whole hours of a timestamp are left out: they are tested as any recurring period is."""
    if isinstance(time, Range) or time.grain not in (Grain.HOUR, Grain.MINUTE):
        return []
    if type(value) is not Field:
        return []
    attribute = value.attribute
    if attribute.kind is Kind.DATE and attribute.has_time and time.grain is Grain.MINUTE:
        value = Period(value, Grain.MINUTE)
    elif attribute.storage is not Storage.TEXT:
        return []
    else:
        examples = scene.lexicon.values.examples(attribute, 3)
        if not examples or not all(map(_TIME.fullmatch, examples)):
            return []
    first, last = time.labels[0], time.labels[-1]
    if time.grain is Grain.HOUR:
        first, last = f"{first:02}:00", f"{(int(last) + 1) % 24:02}:00"
    since = Compare(value, Operator.AT_LEAST, Literal(first))
    until = Compare(value, Operator.LESS, Literal(last))
    both = AllOf((since, until)) if str(first) < str(last) else AnyOf((since, until))
    return [
        (since if last == _MIDNIGHT else until if first == _MIDNIGHT else both, ("test:clock",))
    ]
