"""Tests of a value, and the connectives that tests, modifiers and predicates share."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise

from nldb.language.dates import Range
from nldb.language.meanings import Comparator, Degree, Has, Quantity, Term, Text, When
from nldb.language.numbers import scale_of
from nldb.language.wording import Wording, cue_phrases
from nldb.logic.form import Function, Groups, Position, Set, Thing, Things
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
    Universal,
)
from nldb.parsing.grammar import Options, rule, worded
from nldb.parsing.rules.modifiers import column_of
from nldb.parsing.scene import Scene

_QUANTIFIERS = ("some", "any", "every", "one")


@worded
def equal_to(scene: Scene, wording: Wording, operand: Operand) -> Options[Predicate]:
    if wording.follows("ranking") and not isinstance(operand, When):
        return []  # the 5 of "top 5" is no value of a column
    return compared(scene, Wording(), Comparator(None), operand)


@worded
def compared(
    scene: Scene, wording: Wording, comparator: Comparator, operand: Operand
) -> Options[Predicate]:
    degree = comparator.degree
    if degree and isinstance(operand, Text):
        return []
    sort = "equal" if not degree else "time" if degree.adjective in ("early", "late") else "size"
    test = comparison(wording, comparator, operand)
    return [(test, (f"compared:{sort}&{type(operand).__name__}",))]


def comparison(wording: Wording, comparator: Comparator, operand: Operand) -> Comparison:
    if not isinstance(operand, Term | Things | Groups):
        return Comparison(comparator, operand)
    quantifier = next((word for word in _QUANTIFIERS if word in wording.own), "none")
    return Comparison(comparator, operand, quantifier)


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
    return compared(scene, Wording(), comparator, operand)


@worded
def between(scene: Scene, wording: Wording, low: Quantity, high: Quantity) -> Options[Predicate]:
    """In "50 to 70 thousand" the first number is in thousands too."""
    scales = map(scale_of, wording.own)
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
    return equal_to(scene, Wording(), text)


@worded
def empty(scene: Scene, wording: Wording) -> Options[Predicate]:
    return [(Negated(Filled(strictly=not wording.holds("truth"))), ())]


@worded
def filled(scene: Scene, wording: Wording) -> Options[Predicate]:
    return [(Filled(strictly=not wording.holds("truth")), ())]


@rule
def negation(scene: Scene, predicate: Predicate) -> Options[Predicate]:
    if isinstance(predicate, Negated):
        return [(predicate.predicate, ("not:twice",))]
    if isinstance(predicate, Both) and _likeness(predicate.first, predicate.second) == "column":
        return [(Negated(Either(predicate.first, predicate.second)), ("not:neither",))]
    return [(Negated(predicate), (f"not:{type(predicate).__name__}",))]


@worded
def denial(scene: Scene, wording: Wording, predicate: Predicate) -> Options[Predicate]:
    """A "not" ends with its clause: "that are not insured and whose owner is Ida"."""
    openers = cue_phrases("relative") | cue_phrases("auxiliary")
    for index, (word, following) in enumerate(pairwise(wording.own)):
        # In "no boat that is old and whose ...", the second clause is the boat's too.
        is_nested = not cue_phrases("relative").isdisjoint(wording.own[:index])
        if word in ("and", "but") and following in openers and not is_nested:
            return []
    return negation(scene, predicate)


@worded
def disjunction(
    scene: Scene, wording: Wording, first: Predicate, second: Predicate
) -> Options[Predicate]:
    if isinstance(first, Negated) and not isinstance(second, Negated):
        # "Not A or B" and "neither A nor B" deny both.
        same_column = column_of(first) is not None and column_of(first) is column_of(second)
        joints = [word for word in wording.own if word in ("or", "nor")]
        if same_column or (wording.holds("neither") and joints[-2:] != ["nor", "or"]):
            return negation(scene, Either(first.predicate, second))
    return [(Either(first, second), (f"either:{_likeness(first, second)}",))]


@worded
def conjunction(
    scene: Scene, wording: Wording, first: Predicate, second: Predicate
) -> Options[Predicate]:
    are_dates = all(isinstance(getattr(p, "operand", None), When) for p in (first, second))
    likeness = _likeness(first, second)
    if are_dates and wording.has("between") and likeness == "column":
        return []  # the two ends of one range
    both = wording.has("both")
    options: Options[Predicate] = [(Both(first, second, both), (f"both:{likeness}&{both}",))]
    # The items of one list are all joined alike: "2021, 2022 and 2023".
    joints = {type(p) for p in (first, second) if _first_item(p) is not p and likeness == "column"}
    if Either in joints or (likeness == "column" and _are_nested(first, second)):
        options.clear()
    if likeness == "column" and not both and Both not in joints:
        options.append((Either(first, second), ("both:listed",)))
    return options


def _are_nested(first: Predicate, second: Predicate) -> bool:
    """ "This month and this year" are two periods to be told of, and not one."""
    times = [
        getattr(getattr(_first_item(p), "operand", None), "time", None) for p in (first, second)
    ]
    one, other = times
    if not isinstance(one, Range) or not isinstance(other, Range):
        return False
    return one.start < other.end and other.start < one.end


def _first_item(predicate: Predicate) -> Predicate:
    """Of a list of dates or numbers. Anything else stands for itself."""
    if isinstance(predicate, Both | Either):
        first = _first_item(predicate.first)
        if isinstance(first, Comparison) and _likeness(first, predicate.second) == "column":
            return first
    return predicate


def _likeness(first: Predicate, second: Predicate) -> str:
    if isinstance(first, Universal) and isinstance(second, Has):
        # In "all yawls or sloops" the quantifier is over both.
        return "under-all" if first.things.entity is second.things.entity else "other"
    column = column_of(first)
    if column and column is column_of(second) and Negated not in (type(first), type(second)):
        return "column"
    first, second = _first_item(first), _first_item(second)
    if isinstance(first, Comparison) and isinstance(second, Comparison):
        same = type(first.operand) is type(second.operand)
        listed = first.comparator.degree is second.comparator.degree is None
        return "column" if same and listed else f"tests-{same}"
    entities = [getattr(getattr(p, "things", None), "entity", None) for p in (first, second)]
    return "entity" if entities[0] and entities[0] is entities[1] else "other"
