"""Summaries along a path. Each path is summed up in a subquery of its own, so none fans out."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from sqlalchemy import FromClause, Select, and_

from nldb.domain.model import Path, Step
from nldb.logic.form import Aggregate
from nldb.sql.block import Block, Names
from nldb.sql.conditions import predicate
from nldb.sql.elements import Expression, Reference
from nldb.sql.labels import name_of
from nldb.sql.rows import Rows, join
from nldb.sql.scope import Scope
from nldb.sql.summary import Summary, total

# Rows, and the expressions that say which row or group each of them is summed up for.
Owned = tuple[Rows, list[Expression]]


class Branch:
    """A grouped subquery, joined back to its owners. Aggregates with one path share it."""

    def __init__(
        self,
        scope: Scope,
        path: Path,
        owner: list[Expression],
        equal: Callable[[Expression, Expression], Expression],
        reach: Callable[[], Owned],
    ) -> None:
        self._alias = scope.planner.steps.take("_".join((*path[-1].target.words, "summary")))
        self._reach = reach
        self._names = Names()
        self._keys = [self._names.take(getattr(term, "name", "owner")) for term in owner]
        self._columns: dict[Aggregate, str] = {}
        pairs = zip(self._keys, owner, strict=True)
        on = and_(*(equal(Reference(self._alias, key), term) for key, term in pairs))
        scope.block.add(self._build, on, outer=True)

    def column(self, aggregate: Aggregate) -> Expression:
        """NULL where the path reaches nothing."""
        if aggregate not in self._columns:
            name = name_of(aggregate, aggregate.path[0].source)
            self._columns[aggregate] = self._names.take(name)
        return Reference(self._alias, self._columns[aggregate])

    def _build(self) -> FromClause:
        summary, calls = _summarise(self._reach(), list(self._columns))
        names = [*self._keys, *self._columns.values()]
        columns = zip(names, [*summary.partition, *calls], strict=True)
        return summary.members.block.select(columns).cte(self._alias)


def grand_total(reached: Owned, aggregate: Aggregate) -> Select[Any]:
    """One aggregate over everything that was reached."""
    summary, (call,) = _summarise(reached, [aggregate])
    name = name_of(aggregate, reached[0].entity)
    return summary.members.block.select([(name, total(aggregate, call))])


def spreads(step: Step) -> bool:
    """Whether a step may lead from one row to several."""
    return not step.to_one or step.link.fans_out


def walk(start: Owned, path: Path, shared: bool) -> Owned:
    """The rows at the end of a path, once for each owner.

    `shared` says that an owner may have several of the starting rows. From then on, a step
    that several rows can take to one would repeat it, so the last such starts from distinct keys.
    """
    rows, owner = start
    last_merge = None
    for index, step in enumerate(path):
        if shared and spreads(step.back):
            last_merge = index
        shared = shared or spreads(step)
    for index, step in enumerate(path):
        if index != last_merge:
            rows = rows.join(step, outer=False)
            continue
        block, terms = _distinct(rows, [*owner, *rows.link_columns(step)])
        owner, near = terms[: len(owner)], terms[len(owner) :]
        rows = join(rows.planner, block, near, step, outer=False)
    return rows, owner


def _distinct(rows: Rows, terms: list[Expression]) -> tuple[Block, list[Expression]]:
    names, block = Names(), Block()
    columns = {term: names.take(getattr(term, "name", "owner")) for term in dict.fromkeys(terms)}
    alias = rows.planner.steps.take("reached")
    subquery = rows.block.select((name, term) for term, name in columns.items()).distinct()
    block.add(lambda: subquery.cte(alias))
    return block, [Reference(alias, columns[term]) for term in terms]


def _summarise(reached: Owned, aggregates: list[Aggregate]) -> tuple[Summary, list[Expression]]:
    rows, owner = reached
    common = [
        condition
        for condition in aggregates[0].where
        if all(condition in other.where for other in aggregates)
    ]
    for condition in common:
        rows.keep(predicate(rows, condition))
    local = [
        replace(each, path=(), where=tuple(part for part in each.where if part not in common))
        for each in aggregates
    ]
    summary = Summary(rows, owner, local)
    return summary, [summary.call(aggregate) for aggregate in local]
