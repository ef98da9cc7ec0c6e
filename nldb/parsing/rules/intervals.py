"""The time between two dates, where no unit leads the phrase."""

from __future__ import annotations

import datetime as dt

from nldb.domain.model import Kind
from nldb.language.meanings import Degree, Has, Term
from nldb.logic.form import During, Elapsed, Function, Literal, Set, Things
from nldb.logic.values import kind_of
from nldb.parsing.drafts import Expression, Total
from nldb.parsing.grammar import Options, rule
from nldb.parsing.rules.analysis import time_between
from nldb.parsing.rules.expressions import restricted
from nldb.parsing.scene import Scene
from nldb.parsing.semantics.implicit import dates_of
from nldb.words.units import TIME_UNITS, Unit, unit_named


@rule
def duration_between(scene: Scene, start: Expression, end: Expression) -> Options[Expression]:
    """ "The time from order to delivery": in days, until a unit is named."""
    day = unit_named("day")
    assert day is not None
    return time_between(scene, day, start, end)


@rule
def time_since(scene: Scene, unit: Unit, which: Degree, things: Set) -> Options[Expression]:
    """ "Days since the last visit"."""
    if unit.name not in TIME_UNITS or which.adjective not in ("early", "late", "recent"):
        return []
    function = Function.MAXIMUM if which.adjective == "early" else Function.MINIMUM
    return [
        (Total(function, own.source, Elapsed(unit.name, own.value, Literal(scene.today))), guess)
        for date, guess in dates_of(scene, things.entity)[:2]
        if kind_of(date.value) is Kind.DATE
        for theirs, _ in restricted(scene, date, Has(things))[:1]
        for own, _ in restricted(scene, theirs, _so_far(scene, date))[:1]
        if isinstance(own, Term)
    ]


def _so_far(scene: Scene, date: Term) -> Has:
    """What is only planned has not happened yet."""
    return Has(
        Things(date.source.entity, (During(date.value, None, scene.today + dt.timedelta(1)),))
    )
