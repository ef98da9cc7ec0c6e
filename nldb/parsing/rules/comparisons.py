"""Tests of a value, and the connectives that tests, modifiers and predicates share."""

from __future__ import annotations

import re
from dataclasses import replace

from nldb.language.meanings import Comparator, Degree, Quantity, Term, Text, When
from nldb.logic.form import Function, Groups, Position, Set, Thing
from nldb.parsing.drafts import (
    Between,
    Both,
    Comparison,
    Either,
    Expression,
    Filled,
    Negated,
    Norm,
    Operand,
    Pattern,
    Predicate,
)
from nldb.parsing.grammar import Options, rule
from nldb.parsing.rules.modifiers import column_of
from nldb.parsing.scene import Scene

_SCALES = {
    re.compile(r"thousand|[\d.]*k"): 1000,
    re.compile(r"million|[\d.]+m"): 10**6,
    re.compile(r"billion|[\d.]*bn"): 10**9,
}


@rule
def equal_to(scene: Scene, operand: Operand) -> Options[Predicate]:
    return compared(scene, Comparator(None), operand)


@rule
def compared(scene: Scene, comparator: Comparator, operand: Operand) -> Options[Predicate]:
    degree = comparator.degree
    if degree and isinstance(operand, Text):
        return []
    sort = "equal" if not degree else "time" if degree.adjective in ("early", "late") else "size"
    return [(Comparison(comparator, operand), (f"compared:{sort}&{type(operand).__name__}",))]


@rule
def norm(scene: Scene, function: Function, group: Set) -> Options[Norm]:
    return norm_after(scene, group, function)


@rule
def norm_of(scene: Scene, function: Function, measure: Expression, group: Set) -> Options[Norm]:
    return norm_after(scene, group, function, measure)


@rule
def norm_after(
    scene: Scene, group: Set, function: Function, measure: Expression | None = None
) -> Options[Norm]:
    """ "Their department's average salary"."""
    if not isinstance(measure, Term | None) or function is Function.SUM:
        return []
    if isinstance(group, Groups):
        return [(Norm(function, Term(group.members, group.keys[0]), measure), ())]
    return [(Norm(function, Term(group, Thing(group.entity)), measure), ())]


@rule
def or_beyond(scene: Scene, operand: Operand, comparator: Comparator) -> Options[Predicate]:
    return compared(scene, comparator, operand)


@rule
def between(scene: Scene, low: Quantity, high: Quantity) -> Options[Predicate]:
    """In "50 to 70 thousand" the first number is in thousands too."""
    scales = [size for word, size in _SCALES.items() if any(map(word.fullmatch, scene.said))]
    fitting = [size for size in scales if low.number < size <= low.number * size <= high.number]
    return [(Between(replace(low, number=low.number * max(fitting, default=1)), high), ())]


@rule
def several(scene: Scene) -> Options[Predicate]:
    return [(Comparison(Comparator(Degree("")), Quantity(1)), ())]


@rule
def pattern(scene: Scene, position: Position, text: Text) -> Options[Predicate]:
    return [(Pattern(position, text.text), ())]


@rule
def called(scene: Scene, text: Text) -> Options[Predicate]:
    return equal_to(scene, text)


@rule
def empty(scene: Scene) -> Options[Predicate]:
    return [(Negated(Filled()), ())]


@rule
def filled(scene: Scene) -> Options[Predicate]:
    return [(Filled(), ())]


@rule
def negation(scene: Scene, predicate: Predicate) -> Options[Predicate]:
    if isinstance(predicate, Negated):
        return [(predicate.predicate, ("not:twice",))]
    if isinstance(predicate, Both) and _likeness(predicate.first, predicate.second) == "column":
        return [(Negated(Either(predicate.first, predicate.second)), ("not:neither",))]
    return [(Negated(predicate), (f"not:{type(predicate).__name__}",))]


@rule
def disjunction(scene: Scene, first: Predicate, second: Predicate) -> Options[Predicate]:
    if isinstance(first, Negated) and not isinstance(second, Negated):
        # "Not A or B" and "neither A nor B" deny both.
        same_column = column_of(first) is not None and column_of(first) is column_of(second)
        if same_column or scene.says("nor", "neither"):
            return negation(scene, Either(first.predicate, second))
    return [(Either(first, second), (f"either:{_likeness(first, second)}",))]


@rule
def conjunction(scene: Scene, first: Predicate, second: Predicate) -> Options[Predicate]:
    are_dates = all(isinstance(getattr(p, "operand", None), When) for p in (first, second))
    likeness = _likeness(first, second)
    if are_dates and scene.says("between") and likeness == "column":
        return []  # the two ends of one range
    both = scene.says("both")
    options: Options[Predicate] = [(Both(first, second), (f"both:{likeness}&{both}",))]
    if likeness == "column" and not both:
        options.append((Either(first, second), ("both:listed",)))
    return options


def _likeness(first: Predicate, second: Predicate) -> str:
    column = column_of(first)
    if column and column is column_of(second) and Negated not in (type(first), type(second)):
        return "column"
    if isinstance(first, Comparison) and isinstance(second, Comparison):
        same = type(first.operand) is type(second.operand)
        listed = first.comparator.degree is second.comparator.degree is None
        return "column" if same and listed else f"tests-{same}"
    entities = [getattr(getattr(p, "things", None), "entity", None) for p in (first, second)]
    return "entity" if entities[0] and entities[0] is entities[1] else "other"
