"""Lengths of time are reckoned in seconds, and shown as they were written: "1:05:30"."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache

from nldb.domain.model import Attribute, Kind, Storage
from nldb.logic.form import Aggregate, Field, Function, Query, Things, Value


def as_written(query: Query) -> Query:
    if query.also or (query.distinct and query.order):
        return query
    of_rows = isinstance(query.source, Things)
    outputs = tuple(_written(output, of_rows) for output in query.outputs)
    return query if outputs == query.outputs else replace(query, outputs=outputs)


def _written(value: Value, of_rows: bool) -> Value:
    match value:
        case Field(attribute, path) if attribute.is_stopwatch and of_rows:
            return Field(_text_of(attribute), path)
        case Aggregate(Function.MINIMUM | Function.MAXIMUM, Field(attribute, path)):
            if attribute.sorts_as_written:
                return replace(value, value=Field(_text_of(attribute), path))
    return value


@lru_cache(maxsize=1024)
def _text_of(seconds: Attribute) -> Attribute:
    assert seconds.computed
    (column,) = seconds.computed.columns
    text = Attribute(seconds.entity, column, seconds.words, Kind.TEXT, Storage.TEXT)
    text.has_missing = seconds.has_missing
    return text
