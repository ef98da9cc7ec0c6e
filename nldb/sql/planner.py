"""Sets and queries: which SELECTs a logical form needs, and what goes in each."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from sqlalchemy import Select, select

from nldb.domain.model import Attribute, Entity, Kind, Path, Storage
from nldb.logic.form import (
    Aggregate,
    Best,
    Condition,
    Field,
    Function,
    Groups,
    Query,
    Set,
    Things,
    Value,
)
from nldb.logic.node import walk as walk_tree
from nldb.sql.branches import Branch, Owned, walk
from nldb.sql.conditions import test
from nldb.sql.dialects import Flavour
from nldb.sql.elements import Expression, Reference, Template, constant
from nldb.sql.errors import UnsupportedForm
from nldb.sql.grouped import Grouped
from nldb.sql.labels import result_labels
from nldb.sql.layer import Layer, multiplies
from nldb.sql.rows import Rows
from nldb.sql.scope import Scope, at_hand, has_window
from nldb.sql.storage import Aspect
from nldb.sql.summary import argument, zero_when_empty
from nldb.sql.values import identity, ordered, over, sort_terms, witness

# The columns to select from a scope, each with the value it is named after.
Projection = Callable[[Scope], list[tuple[Value, Expression]]]


class Planner:
    """Builds one statement."""

    def __init__(self, flavour: Flavour) -> None:
        self.flavour = flavour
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
        scope = self._open(things, ())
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

        def reach() -> Owned:
            first = Rows.of(self, path[0].target)
            owner = first.link_columns(path[0].back)
            return walk((first, owner), path[1:], shared=not path[0].to_one)

        if (rows, path) not in self._branches:
            name, owner = f"{path[-1].target.table}_summary", rows.link_columns(path[0])
            self._branches[rows, path] = Branch(rows.block, name, owner, "{0} = {1}", reach)
        return zero_when_empty(aggregate, self._branches[rows, path].column(aggregate))

    def result(self, query: Query, project: Projection) -> Select[Any]:
        source = query.source
        if isinstance(source, Groups) and not source.keys:
            query = replace(query, order=(), distinct=False)
        reads = (*query.outputs, *(order.value for order in query.order))
        scope = self._open(source, reads)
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
            for term in sort_terms(scope, order.value)
        ]
        is_distinct = query.distinct
        if is_distinct:
            visible = {term for _, term in columns}
            needed = [term for output in query.outputs for term in identity(scope, output)]
            if not visible.issuperset([*needed, *(term for term, _ in orders)]):
                is_distinct = False
                scope, orders = self._without_repeats(query, reads)
                columns = project(scope)
        labels = result_labels([value for value, _ in columns], source.entity)
        named = dict(zip(labels, (term for _, term in columns), strict=True))
        statement = scope.block.select(named.items())
        for term, descending in orders:
            statement = statement.order_by(*ordered(self.flavour, [term], descending))
        if is_distinct:
            statement = statement.distinct()
        return statement if query.limit is None else statement.limit(query.limit)

    def _without_repeats(
        self, query: Query, reads: tuple[Value, ...]
    ) -> tuple[Scope, list[tuple[Expression, bool]]]:
        """DISTINCT by grouping, for when more than the shown columns is needed to do it."""
        members = self._open(query.source, reads)
        if isinstance(members, Grouped) or has_window(reads):
            members = Layer(members, "repeated")
        if multiplies(reads):
            members.as_rows().may_multiply = True
        # A repeated row takes the place of its first instance.
        orders: list[tuple[Expression, bool]] = [
            (Template("max({0})" if order.descending else "min({0})", term), order.descending)
            for order in query.order
            for term in sort_terms(members, order.value)
        ]
        return Grouped(lambda: members, query.outputs, []), orders

    def _open(self, members: Set, reads: object) -> Scope:
        """The members of a set in a new SELECT, ready for `reads` to be read against them."""
        best = members.best
        scope: Scope
        if isinstance(members, Things):
            conditions, keys = members.where, ()
            scope = Rows.of(self, members.entity)
        else:
            conditions, keys = members.having, members.keys
            scope = self._group(members, (reads, conditions, best))
            if not keys and (conditions or best):
                scope = Layer(scope, "summary")
        late = tuple(filter(has_window, conditions))
        early = tuple(condition for condition in conditions if condition not in late)
        _keep(scope, early, keys if early else ())
        if not (late or best):
            return scope
        is_windowed = bool(late) or has_window((reads, best))
        if is_windowed:
            scope = Layer(scope, "windowed")
        _keep(scope, late, () if early else keys)
        if best is None:
            return scope
        if best.count < 1:
            raise UnsupportedForm("A ranked cut must keep something.")
        if isinstance(members, Things) and not is_windowed and _has_threshold(members, best):
            scope.keep(self._reaches_threshold(scope, members, best))
            return scope
        return _ranked(scope, best)

    def _group(self, groups: Groups, reads: object) -> Grouped:
        aggregates = [node for node in at_hand(reads) if isinstance(node, Aggregate)]
        summed = tuple((each.value, each.where) for each in aggregates if not each.path)
        member_reads = (groups.keys, summed)

        def open_members() -> Scope:
            scope = self._open(groups.members, member_reads)
            if isinstance(scope, Grouped):
                return Layer(scope, "grouped")
            return Layer(scope, "windowed") if has_window(member_reads) else scope

        return Grouped(open_members, groups.keys, aggregates)

    def _reaches_threshold(self, scope: Scope, things: Things, best: Best) -> Expression:
        """A cut that needs no sort of the whole set, and can use an index."""
        (subject,) = sort_terms(scope, best.value)
        rivals = self._open(replace(things, best=None), ())
        (rival,) = sort_terms(rivals, best.value)
        first, last = ("max", "min") if best.descending else ("min", "max")
        if best.count == 1:
            extreme = rivals.block.select([("best", Template(f"{first}({{0}})", rival))])
            return subject == extreme.scalar_subquery()
        rivals.keep(rival.is_not(None))
        leaders = rivals.block.select([("score", rival)])
        leaders = leaders.order_by(rival.desc() if best.descending else rival)
        if best.nth:
            return subject == leaders.distinct().limit(1).offset(best.count - 1).scalar_subquery()
        worst = Template(f"{last}({{0}})", Reference("leaders", "score")).label("cut")
        cut = select(worst).select_from(leaders.limit(best.count).subquery("leaders"))
        threshold = cut.scalar_subquery()
        return subject >= threshold if best.descending else subject <= threshold


def _keep(scope: Scope, conditions: tuple[Condition, ...], keys: tuple[Value, ...]) -> None:
    """Keep the members that meet conditions and have every one of some keys."""
    holder = scope.members if isinstance(scope, Grouped) else scope
    for key in keys:
        holder.keep(witness(holder, key).is_not(None))
    for condition in conditions:
        scope.keep(test(scope, condition))


def _has_threshold(things: Things, best: Best) -> bool:
    """A threshold reads the set twice, which is worth it only where the set is simple."""
    return (
        isinstance(best.value, Field)
        and not best.within
        and not any(isinstance(node, Best | Aggregate) for node in walk_tree(things.where))
    )


def _ranked(scope: Scope, best: Best) -> Scope:
    scope.keep(witness(scope, best.value).is_not(None))
    partition = [term for value in best.within for term in identity(scope, value)]
    order = ordered(scope.flavour, sort_terms(scope, best.value), best.descending)
    rank = over(Template("dense_rank()" if best.nth else "rank()"), partition, order)
    layer = Layer(scope, "ranked")
    place = layer.export(rank, "place")
    count = constant(best.count)
    layer.keep(place == count if best.nth or best.count == 1 else place <= count)
    return layer
