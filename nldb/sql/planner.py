"""Queries: the outputs, order and repeats of one SELECT, and the state that its parts share."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from operator import eq
from typing import Any

from sqlalchemy import Select, column, select

from nldb.domain.model import Attribute, Entity, Kind, Link, Path, Step, Storage
from nldb.logic.form import (
    Aggregate,
    Field,
    Function,
    Groups,
    Literal,
    Query,
    Related,
    Things,
    Value,
)
from nldb.logic.node import walk as walk_tree
from nldb.sql.block import Names
from nldb.sql.branches import Branch, Owned, spreads, walk
from nldb.sql.conditions import predicate
from nldb.sql.dialects import Flavour
from nldb.sql.elements import Expression, Reference, Template
from nldb.sql.errors import UnsupportedForm
from nldb.sql.grouped import Grouped
from nldb.sql.labels import result_labels, role_name
from nldb.sql.layer import Layer, multiplies
from nldb.sql.rows import Rows
from nldb.sql.scope import Scope, has_window
from nldb.sql.sets import open_set
from nldb.sql.storage import Aspect
from nldb.sql.summary import argument, counts_once, zero_when_empty
from nldb.sql.values import identity, ordered, sort_terms

# The columns to select from a scope, each with the value it is named after.
Projection = Callable[[Scope], list[tuple[Value, Expression]]]


class Planner:
    """Builds one statement."""

    def __init__(self, flavour: Flavour, query: Query, intact: frozenset[Link]) -> None:
        self.flavour, self.intact = flavour, intact
        # Named subqueries must not hide a table, or a role that a table is joined under.
        self.steps = Names()
        for node in walk_tree(query):
            if isinstance(node, Entity):
                self.steps.reserve(node.stored_name)
            elif isinstance(node, Step):
                self.steps.reserve(node.target.stored_name, role_name((node,), node.target))
        self._keys: dict[Entity, tuple[Attribute, ...]] = {}
        self._branches: dict[tuple[Rows, Path], Branch] = {}

    def key_of(self, entity: Entity) -> tuple[Attribute, ...]:
        """The columns that tell rows apart."""
        hidden = self.flavour.row_identifier
        if entity.key or entity.is_view or hidden is None:
            return entity.key or entity.attributes
        row = Attribute(entity, hidden, ("row",), Kind.IDENTIFIER, Storage.NUMBER)
        return self._keys.setdefault(entity, (row,))

    def select(self, query: Query, project: Projection) -> Select[Any]:
        """A query inside another, where order and repeats matter only to a limit."""
        if query.limit is None:
            return self.result(replace(query, order=(), distinct=False), project)
        # MySQL takes no LIMIT directly inside IN.
        inner = self.result(query, project)
        columns = [Reference("limited", name) for name in inner.selected_columns.keys()]  # noqa: SIM118
        return select(*columns).select_from(inner.subquery("limited"))

    def scalar(self, query: Query) -> Expression:
        if not isinstance(query.source, Groups) or query.source.keys or len(query.outputs) != 1:
            raise UnsupportedForm("Only one summary of a whole set can stand for a value.")
        (output,) = query.outputs
        return self.result(query, lambda scope: [(output, scope.term(output))]).scalar_subquery()

    def columns_of(self, things: Things, attributes: tuple[Attribute, ...]) -> Select[Any]:
        scope = open_set(self, things, ())
        return scope.block.select(
            (attribute.column, scope.term(Field(attribute), Aspect.STORED))
            for attribute in attributes
        )

    def summary_of_row(self, rows: Rows, aggregate: Aggregate) -> Expression:
        path = aggregate.path
        if not path:
            own = argument(rows, aggregate)
            if aggregate.function is Function.COUNT:
                return Template("CASE WHEN {0} IS NULL THEN 0 ELSE 1 END", own)
            return zero_when_empty(aggregate, own)

        if not rows.known_conditions and _needs_subtotals(aggregate):
            subtotal = replace(aggregate, path=path[-1:])
            return rows.term(Aggregate(Function.SUM, subtotal, path=path[:-1]))

        def reach() -> Owned:
            first = Rows.of(self, path[0].target)
            owner = first.link_columns(path[0].back)
            if rows.known_conditions:
                # A question about one customer should not sum up the orders of all.
                wanted = Things(rows.entity, rows.known_conditions)
                first.keep(predicate(first, Related(path[0].back, wanted)))
            return walk((first, owner), path[1:], shared=spreads(path[0]))

        if (rows, path) not in self._branches:
            self._branches[rows, path] = Branch(rows, path, rows.link_columns(path[0]), eq, reach)
        return zero_when_empty(aggregate, self._branches[rows, path].column(aggregate))

    def result(self, query: Query, project: Projection) -> Select[Any]:
        source = query.source
        if isinstance(source, Groups) and not source.keys:
            query = replace(query, order=(), distinct=False)
        reads = (*query.outputs, *(order.value for order in query.order))
        scope = open_set(self, source, reads)
        if multiplies(reads):
            if has_window(reads):
                scope = Layer(scope, "windowed")
            scope.as_rows().may_multiply = True
        columns = project(scope)
        if not columns:
            raise UnsupportedForm("A query needs something to show.")
        orders = [
            (term, order.descending)
            for order in query.order
            for term in sort_terms(scope, order.value, order.by_letter)
        ]
        is_distinct = query.distinct
        if is_distinct:
            visible = {term for _, term in columns}
            needed = [term for output in query.outputs for term in identity(scope, output)]
            can_sort = self.flavour.sorts_distinct_expressions or all(
                isinstance(term, Reference) for term, _ in orders
            )
            if not (can_sort and visible.issuperset([*needed, *(term for term, _ in orders)])):
                is_distinct = False
                scope, orders = self._without_repeats(query, reads)
                columns = project(scope)
        labels = result_labels([value for value, _ in columns], source.entity)
        named = dict(zip(labels, (term for _, term in columns), strict=True))
        statement = scope.block.select(named.items())
        statement = statement.order_by(*self._order_by(orders, named))
        if is_distinct:
            statement = statement.distinct()
        return statement if query.limit is None else statement.limit(query.limit)

    def _order_by(
        self, orders: list[tuple[Expression, bool]], named: dict[str, Expression]
    ) -> list[Expression]:
        """Go by a computed column's label, unless it would have to be used in an expression."""
        labels: dict[Expression, Expression] = {
            term: column(name) for name, term in named.items() if isinstance(term, Template)
        }
        if len(self.flavour.ascending) > 1:
            labels = {}
        return [
            item
            for term, descending in orders
            for item in ordered(self.flavour, [labels.get(term, term)], descending)
        ]

    def _without_repeats(
        self, query: Query, reads: tuple[Value, ...]
    ) -> tuple[Scope, list[tuple[Expression, bool]]]:
        """DISTINCT by grouping, for when more than the shown columns is needed to do it."""
        members = open_set(self, query.source, reads)
        if isinstance(members, Grouped) or has_window(reads):
            members = Layer(members, "repeated")
        if multiplies(reads):
            members.as_rows().may_multiply = True
        # A repeated row takes the place of its first instance.
        orders: list[tuple[Expression, bool]] = [
            (Template("max({0})" if order.descending else "min({0})", term), order.descending)
            for order in query.order
            for term in sort_terms(members, order.value, order.by_letter)
        ]
        keys = tuple(output for output in query.outputs if not isinstance(output, Literal))
        return Grouped(lambda: members, keys, []), orders


def _needs_subtotals(aggregate: Aggregate) -> bool:
    """Whether a join would fetch a big table's rows one by one, through a scattered index."""
    *before, last = aggregate.path
    key = last.link.child_columns[0]
    return (
        bool(before)
        and key.is_indexed
        and key.is_scattered
        and aggregate.function is Function.SUM
        and not counts_once(aggregate)
        and not any(step.up or step.link.fans_out for step in aggregate.path)
    )
