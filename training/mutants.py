"""Hard negatives for the judge: a right form with one part changed."""

from __future__ import annotations

import random
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from nldb.logic.form import (
    Aggregate,
    Best,
    Compare,
    Field,
    Function,
    Not,
    Operator,
    Order,
    Query,
    Things,
)
from nldb.logic.node import rewrite, walk

_SUMMARIES = (Function.SUM, Function.AVERAGE, Function.MINIMUM, Function.MAXIMUM)


def mutant(form: Query, chance: random.Random) -> Query | None:
    changes = [(part, new) for part in walk(form) for new in _changed(part, chance)]
    if not changes:
        return None
    old, new = chance.choice(changes)
    return rewrite(form, lambda part: new if part == old else part)


def _changed(part: Any, chance: random.Random) -> Iterator[Any]:
    match part:
        case Things(where=where) if where:
            picked = chance.choice(where)
            others = tuple(condition for condition in where if condition is not picked)
            yield replace(part, where=others)
            yield replace(part, where=others)  # twice: a dropped condition is the likeliest fault
            negated = picked.condition if type(picked) is Not else Not(picked)
            yield replace(part, where=(*others, negated))
        case Best() | Order():
            yield replace(part, descending=not part.descending)
        case Compare():
            yield replace(part, operator=chance.choice([o for o in Operator if o != part.operator]))
        case Aggregate() if part.function in _SUMMARIES:
            yield replace(
                part, function=chance.choice([f for f in _SUMMARIES if f != part.function])
            )
        case Field(attribute):
            alike = [a for a in attribute.entity.attributes if a.kind is attribute.kind]
            if others_alike := [
                a for a in alike if a is not attribute and a.storage is attribute.storage
            ]:
                yield replace(part, attribute=chance.choice(others_alike))
