"""What a ranking goes by, where that is said apart from it: "the best month for calls"."""

from __future__ import annotations

from nldb.domain.model import Kind
from nldb.language.meanings import Degree, Has, Term
from nldb.language.measures import OF_MANY
from nldb.logic.form import Aggregate, Function, Groups, Period, Set
from nldb.logic.values import kind_of
from nldb.parsing.drafts import Cut, Draft, Expression, Ranked, Total
from nldb.parsing.grammar import Options, rule
from nldb.parsing.rules.analysis import share_that, totalled
from nldb.parsing.rules.sentences import as_term
from nldb.parsing.scene import Scene
from nldb.parsing.semantics.implicit import graded_by
from nldb.parsing.semantics.restriction import narrow

_OF_MERIT = ("", "good", "bad", "busy", "quiet", "strong", "weak")


@rule
def best_for(scene: Scene, cut: Cut, things: Set, amount: Expression) -> Options[Set]:
    """ "The best month of 2024 for calls". "The best room for guests" counts no guests."""
    if not cut.degree or cut.degree.adjective not in _OF_MERIT or things.best:
        return []
    keys = things.keys if isinstance(things, Groups) else ()
    is_period = any(type(key) is Period or kind_of(key) is Kind.YEAR for key in keys)
    is_measure = isinstance(amount, Term) and kind_of(amount.value) is Kind.MEASURE
    is_count = isinstance(amount, Total) and amount.function is Function.COUNT
    if not (is_measure or (isinstance(amount, Total) and (is_period or not is_count))):
        return []
    return narrow(scene, things, Ranked(amount, cut))


@rule
def best_on_average(scene: Scene, cut: Cut, things: Set) -> Options[Set]:
    """ "The tallest species on average": by the average of what the adjective measures."""
    if not cut.degree or not cut.degree.adjective or things.best:
        return []
    return [
        (ranked, guess + features)
        for term, guess in _measures_of_members(scene, cut.degree, things)
        for average in [Total(Function.AVERAGE, term.source, term.value)]
        for ranked, features in narrow(scene, things, Ranked(average, cut))[:1]
        if ranked.best and type(ranked.best.value) is Aggregate
    ]


def _measures_of_members(scene: Scene, degree: Degree, things: Set) -> Options[Term]:
    """A junction has no figures, so a genre's are sought among the films beyond it."""
    junctions = (s.target for s in scene.graph.steps_from(things.entity) if s.target.is_junction)
    return [
        (term, guess)
        for entity in (things.entity, *junctions)
        for term, guess in graded_by(scene, degree, entity)
        if kind_of(term.value) is Kind.MEASURE
    ]


@rule
def best_on_average_after(scene: Scene, things: Set, cut: Cut) -> Options[Set]:
    return best_on_average(scene, cut, things)


@rule
def share_of_the_top(
    scene: Scene, amount: Expression, cut: Cut, things: Set
) -> Options[Expression]:
    """ "What share of sales comes from the top 10 customers": they are the top by sales."""
    if not cut.degree or cut.degree.adjective not in OF_MANY or things.best:
        return []
    total = totalled(amount)
    return [
        (share, before + after)
        for top, before in narrow(scene, things, Ranked(total, cut))[:1]
        for share, after in share_that(scene, amount, Has(top))[:1]
    ]


@rule
def each_ones_best(scene: Scene, owner: Term, things: Set) -> Options[Draft]:
    """ "Each town's best customer", where a customer may buy in several towns."""
    if not things.best or things.best.within or type(things.best.value) is not Aggregate:
        return []
    return [(Draft((as_term(things),), (owner,), cues=frozenset({"grouping"})), ())]
