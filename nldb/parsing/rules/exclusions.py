"""Rows that are to be left out: "excluding void tickets" drops them, and not their owners."""

from __future__ import annotations

from dataclasses import replace

from nldb.language.meanings import Has, Term
from nldb.logic.form import Field, Present, Things
from nldb.logic.sets import all_of, conditions_of, negate
from nldb.parsing.drafts import Draft, Negated, Predicate
from nldb.parsing.grammar import Options, rule
from nldb.parsing.scene import Scene
from nldb.parsing.semantics.binding import bind


@rule
def leave_out(scene: Scene, predicate: Predicate, things: Things) -> Options[Draft]:
    return [
        (Draft(predicates=(Has(Things(rows.entity, (negate(all_of(tests)),))),)), features)
        for rows, features in bind(scene, predicate, things.entity)[:2]
        if (tests := conditions_of(rows))
    ]


@rule
def leave_out_those(scene: Scene, things: Things, predicate: Predicate) -> Options[Draft]:
    return leave_out(scene, predicate, things)


@rule
def without_blanks(scene: Scene, draft: Draft) -> Options[Draft]:
    """ "Skip blanks": the rows with no value in what is grouped by or listed."""
    terms = [t for t in (*draft.keys, *draft.outputs) if isinstance(t, Term)]
    filled = tuple(
        Has(Things(term.source.entity, (Present(term.value),)))
        for term in terms
        if isinstance(term.value, Field) and not term.source.best  # a cut keeps no blank
    )
    is_open = bool(draft.outputs) and not draft.whole
    return [(replace(draft, predicates=draft.predicates + filled), ())] if is_open else []


@rule
def left_out(scene: Scene, predicate: Predicate) -> Options[Draft]:
    """ "Peru excluded"."""
    return [(Draft(predicates=(Negated(predicate),)), ())]


@rule
def leave_out_kind(scene: Scene, kind: Things) -> Options[Draft]:
    """ "Leaving out cancellations", where one noun names some of a table's rows."""
    return leave_out(scene, Has(kind), Things(kind.entity)) if kind.where else []
