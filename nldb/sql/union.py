"""One list of the rows of several queries."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from sqlalchemy import Select, select, union_all

from nldb.domain.model import Storage
from nldb.logic.columns import output_columns
from nldb.logic.form import Query, Value
from nldb.sql.elements import Expression, Reference, Template
from nldb.sql.errors import UnsupportedForm
from nldb.sql.planner import Planner
from nldb.sql.scope import Scope
from nldb.sql.storage import storage_of
from nldb.sql.values import ordered, shown


def united(planner: Planner, query: Query) -> Select[Any]:
    first = Query(query.source, query.outputs)
    columns = output_columns(first)
    if any(len(output_columns(other)) != len(columns) for other in query.also):
        raise UnsupportedForm("The parts of one list must have the same columns.")
    if any(order.value not in columns for order in query.order):
        raise UnsupportedForm("A list from several tables is sorted by what it shows.")
    parts = [_part(planner, replace(part, distinct=False)) for part in (first, *query.also)]
    alias = planner.steps.take("together")
    terms = [Reference(alias, column.name) for column in parts[0].selected_columns]
    statement = select(*terms).select_from(union_all(*parts).cte(alias))
    for order in query.order:
        term = terms[columns.index(order.value)]
        statement = statement.order_by(*ordered(planner.flavour, [term], order.descending))
    if query.distinct:
        statement = statement.distinct()
    return statement if query.limit is None else statement.limit(query.limit)


def _part(planner: Planner, query: Query) -> Select[Any]:
    columns = output_columns(query)
    return planner.result(query, lambda scope: [(v, _of_one_type(scope, v)) for v in columns])


def _of_one_type(scope: Scope, value: Value) -> Expression:
    """Text columns may differ in type or collation."""
    term = shown(scope, value)
    return Template(scope.flavour.text, term) if storage_of(value) is Storage.TEXT else term
