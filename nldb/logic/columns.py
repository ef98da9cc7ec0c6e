"""The columns of a query's result."""

from __future__ import annotations

from nldb.logic.form import Field, Query, Thing, Value


def shown_values(value: Value) -> list[Value]:
    """A thing as the fields that stand for it; any other value as itself."""
    if isinstance(value, Thing):
        return [Field(attribute, value.path) for attribute in value.entity.shown]
    return [value]


def output_columns(query: Query) -> list[Value]:
    """The value behind each result column, in order. None appears twice."""
    return list(dict.fromkeys(part for output in query.outputs for part in shown_values(output)))
