"""Immutable tree nodes that are cheap to use as dictionary keys."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, fields
from operator import attrgetter
from typing import Any, TypeVar, cast, dataclass_transform

T = TypeVar("T")

_UNORDERED = ("where", "having", "parts")


@dataclass_transform(frozen_default=True)
def node(cls: type[T]) -> type[T]:
    """Make a frozen dataclass that remembers its hash and ignores the order of conditions."""
    made: Any = dataclass(frozen=True, eq=False)(cls)
    names = [field.name for field in fields(made)]
    unordered = next((name for name in names if name in _UNORDERED), None)
    ordered = attrgetter("__class__", *(name for name in names if name != unordered))

    def hashed(self: Any) -> int:
        state = self.__dict__
        known: int | None = state.get("_hash")
        if known is None:
            key = (ordered(self), frozenset(state[unordered])) if unordered else ordered(self)
            state["_key"] = key
            known = state["_hash"] = hash(key)
        return known

    def equal(self: Any, other: Any) -> bool:
        return self is other or (
            type(other) is made and hashed(self) == hashed(other) and self._key == other._key
        )

    made.__hash__, made.__eq__, made._node_fields = hashed, equal, tuple(names)
    return made  # type: ignore[no-any-return]


def walk(tree: object) -> Iterator[object]:
    """Every node and leaf of a tree, parents first."""
    return iter(_flattened((tree,)))


def _flattened(items: Iterable[Any]) -> list[object]:
    """A node remembers what is below it, since forms share their parts and are walked often."""
    found: list[object] = []
    for item in items:
        if type(item) is tuple:
            found += _flattened(item) if item else ()
        elif item is not None:
            found.append(item)
            if names := getattr(item, "_node_fields", None):
                state = item.__dict__
                if "_below" not in state:
                    state["_below"] = _flattened(map(state.__getitem__, names))
                found += state["_below"]
    return found


def rewrite(tree: T, change: Callable[[Any], Any]) -> T:
    """Rebuild a tree, children first, with `change` applied to every node.

    Where `change` gives None for a member of a tuple, the member is dropped.
    """
    if type(tree) is tuple:
        members = (rewrite(member, change) for member in cast("tuple[Any, ...]", tree))
        return cast(T, tuple(member for member in members if member is not None))
    names = getattr(tree, "_node_fields", None)
    if names is None:
        return tree
    return cast(T, change(type(tree)(*(rewrite(getattr(tree, name), change) for name in names))))
