"""Cuts that are made once for each owner, before it is known who the owners are."""

from __future__ import annotations

from dataclasses import replace
from typing import TypeGuard, TypeVar

from nldb.domain.model import Entity, Path, Step
from nldb.domain.paths import is_to_one, reverse
from nldb.logic.form import Among, Thing, Things, Value
from nldb.logic.node import rewrite

T = TypeVar("T")


def can_own(step: Step) -> bool:
    """Whether a step leads to a parent that has many such rows as its own."""
    link = step.link
    is_shared = link.child_columns[0].distinct_count < link.child.row_count
    return step.up and is_shared and not link.is_audit and link.child is not link.parent


def awaiting_owner(things: Things) -> Things:
    """Until it has an owner, the cut is made within each thing itself."""
    assert things.best is not None
    return replace(things, best=replace(things.best, within=(Thing(things.entity),)))


def lacks_owner(item: object) -> TypeGuard[Things]:
    return type(item) is Things and bool(item.best and item.best.within == (Thing(item.entity),))


def owned(tree: T, entity: Entity, owners: tuple[Value, ...]) -> T:
    """Make the waiting cuts of an entity once for each owner."""

    def change(item: object) -> object:
        if lacks_owner(item) and item.entity is entity and item.best:
            return replace(item, best=replace(item.best, within=owners))
        return item

    return rewrite(tree, change)


def owned_along(rows: Things, path: Path) -> Things:
    """Rows at the end of a path, with their waiting cuts made for each row at its start."""
    waits = any(type(c) is Among and lacks_owner(c.query.source) for c in rows.where)
    if not waits or not path or not is_to_one(reverse(path)):
        return rows
    return owned(rows, rows.entity, (Thing(path[0].source, reverse(path)),))
