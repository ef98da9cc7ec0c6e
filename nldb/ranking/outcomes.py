"""When two readings are no rivals, because one shows all that the other would."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from nldb.logic.columns import output_columns
from nldb.logic.form import Aggregate, Condition, Function, Query, Related, Things, Value
from nldb.logic.node import rewrite
from nldb.logic.sets import is_whole
from nldb.logic.values import is_summary
from nldb.ranking.candidate import Candidate
from nldb.ranking.contest import Finding

Row = tuple[Any, ...]


@dataclass(frozen=True)
class Outcome:
    """What a reading comes to: its meaning and, where it was tried, its rows."""

    meaning: object
    columns: frozenset[Value]
    is_sorted: bool
    rows: tuple[Row, ...] = ()
    finding: Finding = Finding.ROWS
    can_run: bool = True

    def covers(self, other: Outcome) -> bool:
        if self.meaning == other.meaning and self.columns >= other.columns:
            return True
        if not self.rows or not other.rows or (other.is_sorted and not self.is_sorted):
            return False
        own = [set(column) for column in zip(*self.rows, strict=True)]
        theirs = [set(column) for column in zip(*other.rows, strict=True)]
        if any(column not in own for column in theirs):
            return False
        places = [own.index(column) for column in theirs]
        seen = dict.fromkeys(tuple(row[place] for place in places) for row in self.rows)
        wanted = dict.fromkeys(other.rows)
        return list(seen) == list(wanted) if other.is_sorted else seen == wanted


Trial = Callable[[Candidate], Outcome]  # runs a reading


def outcome_of(core: Query, form: Query, rows: list[Row]) -> Outcome:
    """`form` is `core` as it is displayed, and `rows` are its rows, if they are known."""
    if rows and is_summary(form.outputs[-1]):
        rows = [row for row in rows if row[-1]] or rows  # groups with nothing in them aside
    rounded = tuple(tuple(round(v, 6) if type(v) is float else v for v in row) for row in rows)
    meaning = (rewrite(core.source, _plain), core.order, core.limit, core.yes_or_no)
    return Outcome(meaning, frozenset(output_columns(form)), bool(core.order), rounded)


def _plain(item: Any) -> Any:
    """A set less the conditions that next to never change its members."""
    if type(item) is not Things:
        return item
    kept = (condition for condition in item.where if not _is_given(condition, item))
    return replace(item, where=tuple(kept))


def _is_given(condition: Condition, things: Things) -> bool:
    if type(condition) is not Related or not is_whole(condition.things):
        return False
    step, best = condition.step, things.best
    if step.up:
        return not any(column.has_missing for column in step.link.child_columns)
    most = best.value if best and best.descending and best.count == 1 else None
    return type(most) is Aggregate and most.function is Function.COUNT and most.path[:1] == (step,)
