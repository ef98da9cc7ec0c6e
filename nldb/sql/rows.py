"""Reading values against a row: its columns, the rows it is joined to, and their summaries."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from sqlalchemy import and_

from nldb.domain.model import Attribute, Entity, Path, Step, Storage
from nldb.logic.form import Aggregate, Condition, Field, Value
from nldb.sql.block import Block, table_source
from nldb.sql.columns import TableColumns
from nldb.sql.elements import Expression, Reference, Template
from nldb.sql.errors import UnsupportedForm
from nldb.sql.labels import role_name
from nldb.sql.scope import Scope
from nldb.sql.storage import Aspect, read
from nldb.sql.values import compose

if TYPE_CHECKING:
    from nldb.sql.planner import Planner


class Rows(Scope):
    is_row = True

    def __init__(
        self,
        planner: Planner,
        block: Block,
        entity: Entity,
        column: Callable[[Attribute], Expression],
    ) -> None:
        super().__init__(planner, block, entity)
        self.may_multiply = False  # set once only outputs and order are left to read
        self.known_conditions: tuple[Condition, ...] = ()  # cheap ones that every row meets
        self._column = column
        self._joined: dict[Step, Rows] = {}

    @classmethod
    def of(cls, planner: Planner, entity: Entity) -> Rows:
        """Every row of an entity, in a new SELECT."""
        block = Block()
        alias = block.aliases.take(entity.stored_name)
        block.add(table_source(entity, alias))
        return cls(planner, block, entity, TableColumns(block, alias))

    @classmethod
    def tallied(cls, planner: Planner, step: Step) -> Rows:
        """One weighted row for each value of a link's child columns, which are all it has."""
        inner, block = cls.of(planner, step.source), Block()
        alias = planner.steps.take("tally")
        names = [attribute.column for attribute in step.link.child_columns]
        columns = dict(zip(names, inner.link_columns(step), strict=True))
        inner.block.group_by = dict.fromkeys(columns.values())
        counted = [*columns.items(), ("row count", Template("count(*)"))]
        block.add(lambda: inner.block.select(counted).cte(alias))
        rows = cls(planner, block, step.source, lambda key: Reference(alias, key.column))
        rows.weight = Reference(alias, "row count")
        return rows

    def compute(self, value: Value, aspect: Aspect) -> Expression:
        if aspect is Aspect.FOLDED:
            return compose(self, value, aspect)
        if isinstance(value, Aggregate):
            return self.planner.summary_of_row(self, value)
        if not isinstance(value, Field):
            return compose(self, value, aspect)
        end = self.follow(value.path)
        if value.attribute.entity is not end.entity:
            raise UnsupportedForm(f"{value.attribute!r} is not a column of {end.entity!r}.")
        if aspect is Aspect.STORED:
            column, pattern = end._column(value.attribute), self.flavour.boolean
            is_boolean = value.attribute.storage is Storage.BOOLEAN
            return Template(pattern, column) if pattern and is_boolean else column
        return read(self.flavour, value.attribute, self.term(value, Aspect.STORED), aspect)

    def as_rows(self) -> Rows:
        return self

    def row_path(self, entity: Entity) -> Path:
        return ()

    def link_columns(self, step: Step) -> list[Expression]:
        """This row's side of a step that starts from it."""
        columns = step.link.child_columns if step.up else step.link.parent_columns
        return [self.term(Field(attribute), Aspect.STORED) for attribute in columns]

    def holds_parent(self, step: Step) -> bool:
        """Whether the row at the end of a step can be read from this one, with no join."""
        return step.up and step.link.is_inline and isinstance(self._column, TableColumns)

    def join(self, step: Step, outer: bool) -> Rows:
        if self.holds_parent(step):
            return Rows(self.planner, self.block, step.target, self._column)
        return join(self.planner, self.block, self.link_columns(step), step, outer)

    def follow(self, path: Path) -> Rows:
        rows = self
        for step in path:
            if not (step.to_one or self.may_multiply):
                raise UnsupportedForm(f"Each {step.source.name} has more than one of those.")
            if step not in rows._joined:
                may_repeat = step.up and step.link.fans_out
                joined = rows._join_distinct(step) if may_repeat else rows.join(step, outer=True)
                rows._joined[step] = joined
            rows = rows._joined[step]
        return rows

    def _join_distinct(self, step: Step) -> Rows:
        """Parents that agree in all that is read of them count as one."""
        parents = Rows.of(self.planner, step.target)
        alias = self.planner.steps.take(f"distinct_{role_name((step,), step.target)}")
        columns: dict[str, Expression] = {}

        def column(attribute: Attribute) -> Expression:
            columns[attribute.column] = parents._column(attribute)
            return Reference(alias, attribute.column)

        rows = Rows(self.planner, self.block, step.target, column)
        pairs = zip(rows.link_columns(step.back), self.link_columns(step), strict=True)
        on = and_(*(far == own for far, own in pairs))
        self.block.add(
            lambda: parents.block.select(columns.items()).distinct().cte(alias), on, outer=True
        )
        return rows


def join(planner: Planner, block: Block, near: list[Expression], step: Step, outer: bool) -> Rows:
    """Join a step's target to a block, given the near side of the link."""
    target = step.target
    has_role = step.up and step.link.role
    alias = block.aliases.take(role_name((step,), target) if has_role else target.stored_name)
    rows = Rows(planner, block, target, TableColumns(block, alias))
    pairs = zip(rows.link_columns(step.back), near, strict=True)
    block.add(table_source(target, alias), and_(*(far == own for far, own in pairs)), outer)
    return rows
