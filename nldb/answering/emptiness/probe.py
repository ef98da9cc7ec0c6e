"""Small questions to the database, from a fixed allowance."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from nldb.logic.form import Aggregate, Function, Groups, Order, Query, Set, Value

Row = tuple[Any, ...]
Run = Callable[[Query], list[Row]]

MOST_QUERIES = 8

_ROW_COUNT = Aggregate(Function.COUNT)


class ExhaustedError(Exception):
    """The allowance of queries is spent."""


class Probe:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._results: dict[Query, list[Row]] = {}

    @property
    def remaining(self) -> int:
        return MOST_QUERIES - len(self._results)

    def count(self, members: Set) -> int:
        return int(self._rows(Query(Groups(members), (_ROW_COUNT,)))[0][0])

    def extremes(self, members: Set, value: Value) -> Row:
        ends = Aggregate(Function.MINIMUM, value), Aggregate(Function.MAXIMUM, value)
        return self._rows(Query(Groups(members), ends))[0]

    def commonest(self, members: Set, value: Value, limit: int) -> list[Any]:
        order = Order(_ROW_COUNT, descending=True), Order(value)
        return [
            row[0]
            for row in self._rows(Query(Groups(members, (value,)), (value,), order, limit=limit))
        ]

    def _rows(self, query: Query) -> list[Row]:
        if query not in self._results:
            if not self.remaining:
                raise ExhaustedError
            self._results[query] = self._run(query)
        return self._results[query]
