"""Groups of more than one column, and things grouped by a figure of their own."""

from __future__ import annotations

from nldb.language.meanings import Degree, Term
from nldb.language.measures import OF_MANY, is_descending
from nldb.language.wording import Wording
from nldb.logic.form import Function, Groups, Set, Things
from nldb.parsing.drafts import Draft, Expression, Total
from nldb.parsing.grammar import Options, rule, worded
from nldb.parsing.resolve.joins import join
from nldb.parsing.rules.statistics import summarise_periodic
from nldb.parsing.scene import Scene
from nldb.parsing.semantics.grounding import place


@rule
def combinations(scene: Scene, first: Expression, second: Expression) -> Options[Set]:
    """ "Combinations of rig and outcome"."""
    if not (isinstance(first, Term) and isinstance(second, Term)) or first.value == second.value:
        return []
    return [
        (Groups(rows, values), features)
        for (rows, values), features in join(scene, (first, second))
        if isinstance(rows, Things) and "join:multiplies" not in features
    ]


@rule
def count_by_count(scene: Scene, things: Set, owned: Set) -> Options[Draft]:
    """ "The number of boats by number of voyages": how many have none, one, two and so on."""
    if not isinstance(things, Things) or not isinstance(owned, Things) or things.best:
        return []
    whole, counted = Things(things.entity), (Total(Function.COUNT, things),)
    return [
        (Draft(counted, (Term(whole, count),), cues=frozenset({"by", "grouping"})), features)
        for count, features in place(scene, Total(Function.COUNT, owned), whole, None)
    ]


@worded
def spread_of_counts(scene: Scene, wording: Wording, owned: Set, things: Set) -> Options[Draft]:
    """ "The distribution of voyages per boat". "By boat" would be each boat's count."""
    return count_by_count(scene, things, owned) if "per" in wording.own else []


@rule
def extreme_periodic(
    scene: Scene, degree: Degree, period: Term, amount: Expression
) -> Options[Expression]:
    """ "The highest monthly sales"."""
    function = Function.MAXIMUM if is_descending(degree, None) else Function.MINIMUM
    is_of_size = degree.adjective in OF_MANY
    return summarise_periodic(scene, function, period, amount) if is_of_size else []
