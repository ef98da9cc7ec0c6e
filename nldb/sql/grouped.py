"""Reading values against a group."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from nldb.domain.model import Entity, Path
from nldb.logic.form import (
    Aggregate,
    Arithmetic,
    Field,
    Function,
    Operation,
    Thing,
    Value,
)
from nldb.logic.values import encloses
from nldb.sql.branches import Branch, Owned, grand_total, spreads, walk
from nldb.sql.elements import Expression, Reference, Template
from nldb.sql.errors import UnsupportedForm
from nldb.sql.rows import Rows
from nldb.sql.scope import Scope
from nldb.sql.storage import Aspect
from nldb.sql.summary import Summary, counts_once, needs_every_value, total, zero_when_empty
from nldb.sql.values import compose, identity


class Grouped(Scope):
    def __init__(
        self,
        open_members: Callable[[], Scope],
        keys: tuple[Value, ...],
        aggregates: list[Aggregate],
        has_every_row: bool = False,
    ) -> None:
        """`open_members` gives the members in a new SELECT each time it is called."""
        self.keys = keys
        self._is_whole_table = has_every_row and not keys
        self._open_members = open_members
        members = open_members()
        direct = [aggregate for aggregate in aggregates if not aggregate.path]
        self._summary = Summary(members, self._identity(members), direct)
        self.members = self._summary.members
        super().__init__(members.planner, self.members.block, members.entity)
        self.block.reads_rows = bool(keys)
        self._branches: dict[Path, Branch] = {}

    def keep(self, condition: Expression) -> None:
        self.block.having.append(condition)

    def compute(self, value: Value, aspect: Aspect) -> Expression:
        if self._is_column_of_key(value):
            term = self.members.term(value, aspect)
            self.block.group_by[term] = None
            return self._grouped(term)
        if value in self.keys or any(encloses(value, key) for key in self.keys):
            term = self.members.term(value, Aspect.TIDY if aspect is Aspect.SHOWN else aspect)
            if term in self.block.group_by:
                return self._grouped(term)
            return Template("min({0})", term)
        if isinstance(value, Aggregate) and aspect is not Aspect.FOLDED:
            return self._along_path(value) if value.path else self._direct(value)
        if isinstance(value, Field):
            raise UnsupportedForm(f"A group has no one {value.attribute.name}.")
        return compose(self, value, aspect)

    def as_rows(self) -> Rows:
        raise UnsupportedForm("No link starts from a group.")

    def row_path(self, entity: Entity) -> Path:
        for key in self.keys:
            if isinstance(key, Thing) and key.entity is entity:
                return key.path
        raise UnsupportedForm(f"A group is not one {entity.name}.")

    def _identity(self, members: Scope) -> list[Expression]:
        return [term for key in self.keys for term in identity(members, key)]

    def _grouped(self, term: Expression) -> Expression:
        if self.flavour.matches_grouped_expressions or isinstance(term, Reference):
            return term
        return Template("min({0})", term)

    def _is_column_of_key(self, value: Value) -> bool:
        return isinstance(value, Field) and any(
            isinstance(key, Thing)
            and value.path[: len(key.path)] == key.path
            and all(step.to_one for step in value.path[len(key.path) :])
            for key in self.keys
        )

    def _direct(self, aggregate: Aggregate) -> Expression:
        if not self.keys and self.members.is_row and _is_mean_of_totals(aggregate):
            assert aggregate.value is not None
            whole = Arithmetic(Operation.DIVIDE, aggregate.value, Aggregate(Function.COUNT))
            return self.term(whole)  # one pass, with no subtotal for each member
        self.block.reads_rows = True
        return total(aggregate, self._summary.call(aggregate))

    def _along_path(self, aggregate: Aggregate) -> Expression:
        path = aggregate.path
        self.members.as_rows()  # a path cannot start from groups
        if aggregate == Aggregate(Function.COUNT, path=path) and _is_one_key_away(path):
            return self.term(Aggregate(Function.COUNT, Thing(path[-1].target, path), distinct=True))
        if not self.keys:
            return grand_total(self._reach(path), aggregate).scalar_subquery()
        is_tree = not any(spreads(step.back) for step in path)
        if is_tree and not needs_every_value(aggregate.function) and not counts_once(aggregate):
            return self.term(_from_subtotals(aggregate))
        if path not in self._branches:
            same = partial(Template, self.flavour.same)
            owner, reach = self._summary.partition, partial(self._reach, path)
            self._branches[path] = Branch(self, path, owner, same, reach)
        return zero_when_empty(
            aggregate, Template("max({0})", self._branches[path].column(aggregate))
        )

    def _reach(self, path: Path) -> Owned:
        link, up = path[0]
        if self._is_whole_table and not up and link in self.planner.intact:
            # The children of every parent are those with a key.
            children, (key,) = Rows.of(self.planner, link.child), link.child_columns
            if key.has_missing:
                children.keep(children.term(Field(key), Aspect.STORED).is_not(None))
            return walk((children, []), path[1:], shared=True)
        members = self._open_members()
        return walk((members.as_rows(), self._identity(members)), path, shared=True)


def _is_one_key_away(path: Path) -> bool:
    """Whether COUNT(DISTINCT) can count a path's ends, with no subquery."""
    return len(path[-1].target.key) == 1 and not any(map(spreads, path))


def _is_mean_of_totals(aggregate: Aggregate) -> bool:
    inner = aggregate.value
    return (
        aggregate == Aggregate(Function.AVERAGE, inner)
        and isinstance(inner, Aggregate)
        and inner.function in (Function.COUNT, Function.SUM)
        and bool(inner.path)
        and not any(spreads(step.back) for step in inner.path)
        and not counts_once(inner)
    )


def _from_subtotals(aggregate: Aggregate) -> Value:
    """An aggregate over a group, from the same over each member. No two may share a row."""
    if aggregate.function is Function.AVERAGE:
        whole = Aggregate(Function.SUM, replace(aggregate, function=Function.SUM))
        count = Aggregate(Function.SUM, replace(aggregate, function=Function.COUNT))
        return Arithmetic(Operation.DIVIDE, whole, count)
    is_count = aggregate.function is Function.COUNT
    return Aggregate(Function.SUM if is_count else aggregate.function, aggregate)
