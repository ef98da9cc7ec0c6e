"""A set seen from outside a subquery, where its windows and summaries are plain columns."""

from __future__ import annotations

from functools import cached_property

from nldb.domain.model import Entity, Path
from nldb.logic.form import Field, Literal, Thing, Value
from nldb.sql.block import Block, Names
from nldb.sql.elements import Expression, Reference
from nldb.sql.labels import name_of
from nldb.sql.rows import Rows
from nldb.sql.scope import Scope, at_hand, has_window
from nldb.sql.storage import Aspect
from nldb.sql.values import compose


class Layer(Scope):
    def __init__(self, inner: Scope, name: str, hosts_windows: bool = False) -> None:
        """Windows look across the inner members, unless this layer hosts them."""
        super().__init__(inner.planner, Block(), inner.entity)
        self.inner = inner
        self._hosts_windows = hosts_windows
        self._alias = self.planner.steps.take(name)
        self._names = Names()
        self._exported: dict[Expression, Reference] = {}
        self.block.add(
            lambda: inner.block.select(
                (reference.name, expression) for expression, reference in self._exported.items()
            ).cte(self._alias)
        )

    def export(self, expression: Expression, name: str) -> Expression:
        """Make an expression of the subquery one of its columns."""
        if expression not in self._exported:
            self._exported[expression] = Reference(self._alias, self._names.take(name))
        return self._exported[expression]

    def compute(self, value: Value, aspect: Aspect) -> Expression:
        if isinstance(value, Literal) or (self._hosts_windows and has_window(value)):
            return compose(self, value, aspect)
        if not multiplies(value):
            return self.export(self.inner.term(value, aspect), name_of(value, self.entity))
        # Rows multiply out here, where that cannot disturb a rank or a window.
        if isinstance(value, Field):
            return self.as_rows().term(value, aspect)
        return compose(self, value, aspect)

    def as_rows(self) -> Rows:
        return self._rows

    def row_path(self, entity: Entity) -> Path:
        return self.inner.row_path(entity)

    @cached_property
    def _rows(self) -> Rows:
        return Rows(
            self.planner,
            self.block,
            self.inner.as_rows().entity,
            lambda attribute: self.term(Field(attribute), Aspect.STORED),
        )


def multiplies(tree: object) -> bool:
    """Whether reading something takes a step to many rows."""
    return any(
        not step.to_one
        for node in at_hand(tree)
        if isinstance(node, Field | Thing)
        for step in node.path
    )
