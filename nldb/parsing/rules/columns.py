"""A sentence that names the columns of the answer: "Return the name and number of visits"."""

from __future__ import annotations

from dataclasses import replace

from nldb.logic.form import Set, Things
from nldb.logic.sets import is_whole
from nldb.parsing.drafts import Draft, Expression
from nldb.parsing.grammar import Options, rule
from nldb.parsing.rules.sentences import as_term
from nldb.parsing.scene import Scene

Wanted = tuple[Expression, ...]


@rule
def things_as_column(scene: Scene, things: Set) -> Options[Expression]:
    return [(as_term(things), ())] if isinstance(things, Things) and is_whole(things) else []


@rule
def first_wanted(scene: Scene, column: Expression) -> Options[Wanted]:
    return [((column,), ())]


@rule
def also_wanted(scene: Scene, wanted: Wanted, column: Expression) -> Options[Wanted]:
    return [] if column in wanted else [((*wanted, column), ())]


@rule
def answer_with(scene: Scene, draft: Draft, wanted: Wanted) -> Options[Draft]:
    if not draft.outputs or draft.columns or draft.whole:
        return []
    return [(replace(draft, columns=wanted), ())]
