"""People told apart by how often they came: "repeat customers", "one-time donors"."""

from __future__ import annotations

from collections.abc import Iterator

from nldb.domain.model import Entity, Step, Tier
from nldb.domain.shapes.parties import is_party
from nldb.language.lexicon import Lexicon
from nldb.language.marks import BY_RULE, MARKED, Marks
from nldb.language.meanings import Has
from nldb.language.measures import is_trade
from nldb.language.senses import Sense
from nldb.language.vocabulary import phrase_class
from nldb.logic.form import Aggregate, Compare, Function, Literal, Operator, Things

_OPERATORS = {"repeated": Operator.GREATER, "once": Operator.EQUAL}


def repeater_senses(marks: Marks, lexicon: Lexicon) -> Iterator[Sense]:
    for start in range(len(marks.said)):
        if _is_request(marks, start):
            continue
        for name, operator in _OPERATORS.items():
            end = marks.end_of(start, phrase_class("tense.txt", name))
            if end is None or marks.starting(start, "VALUE", "FLAG", "ATTRIBUTE", strength=0.85):
                continue
            for noun in marks.starting(end, "ENTITY", strength=0.55):
                people = noun.target
                if not isinstance(people, Entity) or marks.text(noun.end) == "rate":
                    continue
                if is_party(people) and (step := _to_dealings(people, lexicon)):
                    test = Compare(Aggregate(Function.COUNT, path=(step,)), operator, Literal(1))
                    meaning, notes = (
                        Has(Things(people, (test,))),
                        (MARKED, BY_RULE, "FLAG:repeater"),
                    )
                    yield Sense(start, end, "FLAG", meaning, "flag", notes, step.target, 0.8)


def _is_request(marks: Marks, index: int) -> bool:
    """ "Return customers who ..." asks for them, however often they came."""
    before = marks.text(index - 1) if index else "."
    return marks.text(index) == "return" and before in (".", "?", "please", "you")


def _to_dealings(people: Entity, lexicon: Lexicon) -> Step | None:
    """To the dated rows that they mainly have: orders, bookings, visits or gifts."""
    steps = [
        step
        for step in lexicon.graph.steps_from(people)
        if not (step.to_one or step.link.is_audit or step.target.is_history)
        if step.target.tier is Tier.ORIGINAL and step.target.default_date
        if not step.target.is_person and step.target.words[-1] not in ("line", "item")
    ]
    return max(steps, key=lambda s: (is_trade(s.target), s.target.prominence), default=None)
