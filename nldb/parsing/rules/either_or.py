"""A question that offers its own answers: "is the Heron a yawl or a sloop"."""

from __future__ import annotations

from nldb.language.meanings import Has, Term
from nldb.logic.form import Field, Set, Things
from nldb.logic.sets import is_named
from nldb.parsing.drafts import Draft
from nldb.parsing.grammar import Options, rule
from nldb.parsing.rules.alternatives import Sides
from nldb.parsing.rules.expressions import restricted
from nldb.parsing.rules.modifiers import column_of
from nldb.parsing.scene import Scene


@rule
def which_of_them(scene: Scene, things: Set, sides: Sides) -> Options[Draft]:
    """The answer is the stored value, even where that is neither of those offered."""
    column = column_of(sides[0])
    if column is None or not isinstance(things, Things) or not is_named(things):
        return []
    asked = Term(Things(column.entity), Field(column))
    return [(Draft((term,)), f) for term, f in restricted(scene, asked, Has(things))]
