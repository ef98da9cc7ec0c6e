"""Immutable tree nodes that are cheap to use as dictionary keys."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, fields
from operator import attrgetter, is_
from typing import Any, TypeVar, cast, dataclass_transform

T = TypeVar("T")

_UNORDERED = ("where", "having", "parts")


@dataclass_transform(frozen_default=True)
def node(cls: type[T]) -> type[T]:
    """Make a dataclass that remembers its hash and ignores the order of conditions.

    It is frozen for the type checker alone, since a frozen dataclass is slow to construct.
    """
    made: Any = dataclass(eq=False, repr=False)(cls)
    names = [field.name for field in fields(made)]
    unordered = next((name for name in names if name in _UNORDERED), None)
    ordered = attrgetter("__class__", *(name for name in names if name != unordered))

    def hashed(self: Any) -> int:
        known: int | None = self._hash
        if known is None:
            key = ordered(self)
            self._key = key = (key, frozenset(getattr(self, unordered))) if unordered else key
            known = self._hash = hash(key)
        return known

    def equal(self: Any, other: Any) -> bool:
        return self is other or (
            type(other) is made and hashed(self) == hashed(other) and self._key == other._key
        )

    made.__hash__, made.__eq__, made.__repr__ = hashed, equal, _written
    made._node_fields, made._hash, made._below = tuple(names), None, None
    return made  # type: ignore[no-any-return]


def _written(tree: Any) -> str:
    parts = (f"{name}={getattr(tree, name)!r}" for name in tree._node_fields)
    return f"{type(tree).__qualname__}({', '.join(parts)})"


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
                if item._below is None:
                    item._below = _flattened([getattr(item, name) for name in names])
                found += item._below
    return found


def rewrite(tree: T, change: Callable[[Any], Any]) -> T:
    """Rebuild a tree, children first, with `change` applied to every node.

    Where `change` gives None for a member of a tuple, the member is dropped. A part that does not
    change is kept, with all that it remembers.
    """
    return cast(T, _rewritten(tree, change))


def _rewritten(tree: Any, change: Callable[[Any], Any]) -> Any:
    if type(tree) is tuple:
        if not tree:
            return tree
        members = [new for old in tree if (new := _rewritten(old, change)) is not None]
        return tree if len(members) == len(tree) and all(map(is_, members, tree)) else (*members,)
    names = getattr(tree, "_node_fields", None)
    if names is None:
        return tree
    before = [getattr(tree, name) for name in names]
    after = [_rewritten(part, change) for part in before]
    return change(tree if all(map(is_, before, after)) else type(tree)(*after))
