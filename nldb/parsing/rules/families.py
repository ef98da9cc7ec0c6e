"""A member's share, where a table has a column for each member and one for their total."""

from __future__ import annotations

from nldb.language.annotators.families import total_beside
from nldb.language.meanings import Term
from nldb.logic.form import Field, Function, Operation
from nldb.parsing.drafts import Combined, Expression, Total
from nldb.parsing.grammar import Options, rule
from nldb.parsing.scene import Scene


@rule
def share_of_family(scene: Scene, term: Term) -> Options[Expression]:
    """ "What share of sales came from the north"."""
    part = term.value
    if type(part) is not Field or not (whole := total_beside(part.attribute, scene.lexicon)):
        return []
    sums = (Total(Function.SUM, term.source, value) for value in (part, Field(whole)))
    return [(Combined(Operation.PERCENT, *sums), ("family:share",))]


@rule
def family_share(scene: Scene, term: Term) -> Options[Expression]:
    return share_of_family(scene, term)
