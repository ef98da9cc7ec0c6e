"""Cutting a set down to its best members."""

from __future__ import annotations

from dataclasses import replace

from nldb.domain.model import Entity
from nldb.domain.paths import is_to_one
from nldb.language.meanings import Degree, Term
from nldb.language.measures import is_descending, is_harm, is_untimely, taught_fit
from nldb.language.wording import cue_phrases
from nldb.logic.form import (
    Best,
    Function,
    Groups,
    Set,
    Thing,
    Things,
)
from nldb.logic.sets import (
    intersect,
    is_whole,
    relate,
    rows_of,
    with_members,
)
from nldb.logic.values import attribute_of, kind_of, seen_from
from nldb.parsing.drafts import Cut, Expression, Ranked, Total
from nldb.parsing.grammar import Options
from nldb.parsing.scene import Scene, routes
from nldb.parsing.semantics.grounding import place
from nldb.parsing.semantics.implicit import graded_by, has_order

ANY_COUNT = Total(Function.COUNT, None)


def demand_for_parts(scene: Scene, entity: Entity) -> Options[Expression]:
    """A book is popular by the loans of its copies."""
    parts = [step.target for step in scene.graph.steps_from(entity) if not step.to_one]
    if any(part.default_date for part in parts):
        return []
    return [
        (Total(Function.COUNT, Things(step.target)), ("count:demand-for-its-parts",))
        for part in parts
        for step in scene.graph.steps_from(part)
        if not step.to_one and step.target.default_date and not step.link.is_audit
    ]


def _harms(scene: Scene, entity: Entity) -> Options[Expression]:
    """The worst routes for complaints have the most of them, whatever those cost."""
    return [
        (Total(Function.COUNT, Things(step.target)), ("rank:by-harms",))
        for step in scene.graph.steps_from(entity)
        if not step.to_one and is_harm(step.target) and scene.hint(step.target) != "no"
    ]


def rank(scene: Scene, predicate: Ranked, subject: Set) -> Options[Set]:
    """Cut a set down to its best members."""
    cut, degree = predicate.cut, predicate.cut.degree or Degree("")
    if predicate.expression is None:
        guessed: Options[Expression] = list(graded_by(scene, degree, subject.entity))
        if not degree.adjective or degree.adjective in cue_phrases("of number"):
            guessed.append((ANY_COUNT, (f"rank:by-count&{degree.adjective}",)))
        if degree.adjective in cue_phrases("in demand"):
            guessed += demand_for_parts(scene, subject.entity)
        if degree.adjective in ("good", "bad"):
            guessed += _harms(scene, subject.entity)
        return [
            (ranked, guess + features)
            for expression, guess in guessed
            for ranked, features in rank(scene, Ranked(expression, cut), subject)
        ]
    expression, options = predicate.expression, list[tuple[Set, tuple[str, ...]]]()
    own = attribute_of(expression.value) if isinstance(expression, Term | Total) else None
    descending = is_descending(degree, own)
    if isinstance(expression, Total) and not own and degree.adjective in ("good", "bad"):
        descending ^= is_harm((expression.source or subject).entity)  # the worst has the most
    if (
        isinstance(expression, Term)
        and expression.adds_up
        and is_untimely(degree, expression.value)
    ):
        return []
    if isinstance(expression, Term) and own and not has_order(scene, own):
        return []
    if isinstance(expression, Term):
        is_own_key = isinstance(subject, Groups) and expression.value in subject.keys
        if type(expression.value) is Thing or (is_own_key and cut.count == 1):
            return []
        options += _rank_rows(scene, expression, cut, descending, subject)
    extreme = Function.MAXIMUM if descending else Function.MINIMUM
    for value, features in place(scene, expression, subject, extreme):
        best = Best(value, descending, cut.count, cut.nth)
        note = f"rank:{type(value).__name__}&{kind_of(value)}"
        options.append((replace(subject, best=best), (*features, note, *taught_fit(degree, own))))
    return options


def _rank_rows(scene: Scene, term: Term, cut: Cut, descending: bool, subject: Set) -> Options[Set]:
    """Rank by a value that each row has one of, where `place` would not."""
    rows, options = rows_of(term.source), list[tuple[Set, tuple[str, ...]]]()
    if isinstance(subject, Things) and is_whole(rows):
        return []
    for path, features in routes(scene, subject.entity, rows.entity):
        members = subject.members if isinstance(subject, Groups) else subject
        if is_to_one(path) and isinstance(members, Things) and not rows.best:
            best = Best(seen_from(path, term.value), descending, cut.count, cut.nth)
            ranked = intersect(replace(members, best=best), relate(path, rows))
            notes = (*features, f"rank:rows&{kind_of(term.value)}&adds-up={term.adds_up}")
            options.append(
                (with_members(subject, ranked) if isinstance(subject, Groups) else ranked, notes)
            )
    return options
