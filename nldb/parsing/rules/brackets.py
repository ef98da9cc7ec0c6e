"""Limits on a figure that is left unsaid: "under 5, 5 to 10 and over 10", "over 500 in total"."""

from __future__ import annotations

import math

from nldb.language.meanings import Comparator, Quantity, Term
from nldb.language.wording import Wording
from nldb.logic.form import Function, Set
from nldb.parsing.drafts import Between, Comparison, Draft, Expression, Measured, Predicate, Total
from nldb.parsing.grammar import Options, rule, worded
from nldb.parsing.rules.analysis import totalled
from nldb.parsing.scene import Scene
from nldb.parsing.semantics.implicit import main_measures
from nldb.parsing.semantics.restriction import narrow

Brackets = tuple[Predicate, ...]


def _ends(test: Predicate) -> tuple[float, float] | None:
    match test:
        case Between(low, high):
            return low.number, high.number
        case Comparison(Comparator(degree), Quantity(number)) if degree and not degree.adjective:
            return (number, math.inf) if degree.more else (-math.inf, number)
    return None


@rule
def two_brackets(scene: Scene, first: Predicate, second: Predicate) -> Options[Brackets]:
    return another_bracket(scene, (first,), second)


@rule
def another_bracket(scene: Scene, some: Brackets, test: Predicate) -> Options[Brackets]:
    """Each lies above the one before."""
    last, new = _ends(some[-1]), _ends(test)
    return [((*some, test), ())] if last and new and last[1] <= new[0] else []


@rule
def each_bracket(scene: Scene, brackets: Brackets) -> Options[Draft]:
    """Two may be the ends of one set, as in "under 18 and over 65"."""
    return [(Draft(versus=brackets), ())] if brackets[2:] else []


@worded
def so_much_in_all(
    scene: Scene, wording: Wording, things: Set, test: Predicate, function: Function
) -> Options[Set]:
    """ "Donors with over 500 in total", or on average."""
    is_adverb = function in (Function.SUM, Function.AVERAGE) and not wording.following.isalnum()
    if not is_adverb or _ends(test) is None or things.best:
        return []
    return [
        (some, guess + features)
        for term, guess in main_measures(scene, things.entity)[:2]
        for figure in [Total(function, term.source, term.value)]
        for some, features in narrow(scene, things, Measured(figure, test))[:1]
    ]


@rule
def against_periodic_average(
    scene: Scene, amount: Expression, way: Comparator, period: Term, function: Function
) -> Options[Predicate]:
    """ "Months with sales below the monthly average" are set against one another."""
    grain = getattr(period.value, "grain", None)
    periods = (
        s.meaning for s in scene.lattice.senses if s.tag == "period" and s.terminal == "ATTRIBUTE"
    )
    is_of_them = any(
        isinstance(named, Term) and getattr(named.value, "grain", None) is grain
        for named in periods
    )
    claim = Measured(totalled(amount), Comparison(way, function))
    return [(claim, ())] if is_of_them and way.degree else []
