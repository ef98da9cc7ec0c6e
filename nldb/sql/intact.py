"""Links whose keys were seen all to lead somewhere, so that no parent need be looked for.

That holds only until the next write, so SQL that relies on it is never shown or kept.
"""

from __future__ import annotations

from collections.abc import Set
from dataclasses import replace

from nldb.domain.model import Link, Step
from nldb.logic.form import Condition, Field, Present, Query, Related
from nldb.logic.node import walk
from nldb.logic.sets import is_whole


def intact_links(query: Query) -> frozenset[Link]:
    return frozenset(it.link for it in walk(query) if isinstance(it, Step) and it.link.was_intact)


def without_parent_checks(
    conditions: tuple[Condition, ...], intact: Set[Link]
) -> tuple[Condition, ...]:
    """The conditions on a row, with "has a parent" as "has a key", or gone if all rows do."""
    return tuple(filter(None, (_simplified(condition, intact) for condition in conditions)))


def _simplified(condition: Condition, intact: Set[Link]) -> Condition | None:
    if not isinstance(condition, Related):
        return condition
    step = condition.step
    things = replace(condition.things, where=without_parent_checks(condition.things.where, intact))
    if not (step.up and step.link in intact and is_whole(things)):
        return Related(step, things)
    (key,) = step.link.child_columns
    return Present(Field(key)) if key.has_missing else None
