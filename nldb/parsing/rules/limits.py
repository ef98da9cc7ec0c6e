"""A limit that is named without what it limits: "over budget", "below their minimum level"."""

from __future__ import annotations

from nldb.domain.model import Attribute, Entity, Kind
from nldb.language.meanings import Comparator, Has, Term
from nldb.language.measures import PLAIN_ADJECTIVES
from nldb.language.wording import Wording, has_cue
from nldb.logic.form import Field, Function
from nldb.parsing.drafts import Comparison, Measured, Predicate, Total
from nldb.parsing.grammar import Options, worded
from nldb.parsing.scene import Scene
from nldb.parsing.semantics.binding import say_of
from nldb.parsing.semantics.limits import limited_by
from nldb.words.morphology import singular


@worded
def against_limit(
    scene: Scene, wording: Wording, comparator: Comparator, limit: Term
) -> Options[Predicate]:
    degree = comparator.degree
    if type(limit.value) is not Field or not degree or degree.adjective not in PLAIN_ADJECTIVES:
        return []
    if wording.following == "than" or _follows_measure(scene, wording):
        return []
    if has_cue(wording.gap[:1], "be"):
        return []  # "how much higher was the budget"
    test = Comparison(comparator, Term(limit.source, limit.value))
    options: Options[Predicate] = []
    for term, guess in limited_by(scene, limit.value.attribute):
        if term.adds_up:
            options.append((Measured(Total(Function.SUM, term.source, term.value), test), guess))
        else:
            said = say_of(scene, term, test)[:1]
            options += [(rows, guess + f) for rows, f in said if isinstance(rows, Has)]
    return options


def _follows_measure(scene: Scene, wording: Wording) -> bool:
    """ "A cost above the budget" says itself what is limited."""
    names = scene.lexicon.names.get(singular(wording.lead[0]), ()) if wording.lead else ()
    ends = [name.target for name in names if singular(name.words[-1]) == singular(wording.lead[0])]
    is_measure = any(isinstance(it, Attribute) and it.kind is Kind.MEASURE for it in ends)
    return is_measure and not any(isinstance(it, Entity) for it in ends)
