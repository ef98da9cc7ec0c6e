"""Links whose parent columns may repeat, so that a plain join would multiply the child's rows."""

from __future__ import annotations

from dataclasses import replace

from nldb.logic.form import (
    Compare,
    Condition,
    During,
    Field,
    IsTrue,
    Literal,
    Matches,
    OneOf,
    Period,
    Present,
    Related,
    Things,
)
from nldb.logic.node import rewrite
from nldb.sql.scope import at_hand

_TESTS = (Compare, During, IsTrue, Matches, OneOf, Present)


def as_related(condition: Condition) -> Related | None:
    """A test of a column beyond such a link, as "has a parent that passes it"."""
    if not isinstance(condition, _TESTS):
        return None
    parts = [n for n in at_hand(condition) if not isinstance(n, (*_TESTS, Literal, Period))]
    if len(parts) != 1 or not isinstance(field := parts[0], Field):
        return None
    if not any(step.link.fans_out for step in field.path):
        return None
    step, nearer = field.path[0], replace(field, path=field.path[1:])
    there = rewrite(condition, lambda node: nearer if node == field else node)
    return Related(step, Things(step.target, (there,)))
