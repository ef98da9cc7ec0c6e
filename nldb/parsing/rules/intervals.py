"""The time between two dates, where no unit leads the phrase."""

from __future__ import annotations

from nldb.parsing.drafts import Expression
from nldb.parsing.grammar import Options, rule
from nldb.parsing.rules.analysis import time_between
from nldb.parsing.scene import Scene
from nldb.words.units import unit_named


@rule
def duration_between(scene: Scene, start: Expression, end: Expression) -> Options[Expression]:
    """ "The time from order to delivery": in days, until a unit is named."""
    day = unit_named("day")
    assert day is not None
    return time_between(scene, day, start, end)
