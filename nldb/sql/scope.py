"""What values are read against: one member of a set, somewhere in a SELECT."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import TYPE_CHECKING

from nldb.domain.model import Entity, Path
from nldb.logic.form import Aggregate, Among, Field, Related, Scalar, Value, Window
from nldb.sql.block import Block
from nldb.sql.elements import Expression
from nldb.sql.storage import Aspect, plainest

if TYPE_CHECKING:
    from nldb.sql.planner import Planner
    from nldb.sql.rows import Rows


class Scope(ABC):
    is_row = False
    weight: Expression | None = None  # how many rows each member stands for, if not one

    def __init__(self, planner: Planner, block: Block, entity: Entity) -> None:
        self.planner = planner
        self.flavour = planner.flavour
        self.block = block
        self.entity = entity
        self._terms: dict[tuple[Value, Aspect], Expression] = {}

    def term(self, value: Value, aspect: Aspect = Aspect.MEANING) -> Expression:
        """One aspect of a value. Asking twice gives the same object."""
        key = (value, plainest(value, aspect))
        if key not in self._terms:
            self._terms[key] = self.compute(*key)
        return self._terms[key]

    def has_scattered_index(self, term: Expression) -> bool:
        """Whether a term is a column of the row whose index leads all over its table."""
        return self.is_row and any(
            self._terms.get((Field(attribute), Aspect.STORED)) is term
            for attribute in self.entity.attributes
            if attribute.is_indexed and attribute.is_scattered
        )

    def keep(self, condition: Expression) -> None:
        """Drop the members that fail a condition."""
        self.block.where.append(condition)

    @abstractmethod
    def compute(self, value: Value, aspect: Aspect) -> Expression: ...

    @abstractmethod
    def as_rows(self) -> Rows:
        """The member as a row to walk links from."""

    @abstractmethod
    def row_path(self, entity: Entity) -> Path:
        """The path by which `Field`s reach the row of this entity that the member stands for."""


def at_hand(tree: object) -> Iterator[object]:
    """The nodes of a tree that are read against the member at hand, not against other rows."""
    pending = [tree]
    while pending:
        item = pending.pop()
        if type(item) is tuple:
            pending.extend(item)
        elif names := getattr(item, "_node_fields", None):
            yield item
            if isinstance(item, Among):
                pending.append(item.values)
            elif not isinstance(item, Aggregate | Scalar | Related):
                pending.extend([getattr(item, name) for name in names])


def has_window(tree: object) -> bool:
    return any(isinstance(node, Window) for node in at_hand(tree))
