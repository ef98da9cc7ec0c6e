"""Running the readings of a question to see what they give."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

from nldb.domain.model import Entity
from nldb.logic.form import Query
from nldb.ranking.candidate import Candidate
from nldb.ranking.contest import Finding
from nldb.ranking.outcomes import Outcome, outcome_of
from nldb.sql.compiler import Compiler
from nldb.sql.errors import TooComplexError, UnsupportedForm
from nldb.sql.execution import Result, Row, Runner

ROWS_COMPARED = 500
FEW_ROWS = 200_000


class Trials:
    """For one question. A reading is run once, and the answer may have its rows from here."""

    def __init__(self, compiler: Compiler, runner: Runner) -> None:
        self._compiler, self._runner = compiler, runner
        self._results: dict[Query, Result] = {}

    def __call__(self, candidate: Candidate) -> Outcome:
        """Rows that are blank, or cut short, say nothing of whether two readings agree."""
        core, form = candidate.core, candidate.form
        if form not in self._results:
            try:
                statement = self._compiler.statement(form)
                self._results[form] = self._runner.run(statement, ROWS_COMPARED)
            except (UnsupportedForm, TooComplexError):
                return replace(outcome_of(core, form, []), finding=Finding.BLANK, can_run=False)
        rows = self._results[form].rows
        is_telling = not is_blank(rows) and len(rows) < ROWS_COMPARED
        outcome = outcome_of(core, form, rows if is_telling else [])
        if is_blank(rows) and not form.yes_or_no:
            return replace(outcome, finding=Finding.BLANK)
        is_everything = bool(rows) and all(type(r[-1]) is float and r[-1] == 100 for r in rows)
        return replace(outcome, finding=Finding.EVERYTHING) if is_everything else outcome

    def has_run(self, form: Query) -> bool:
        return form in self._results

    def whole_result(self, form: Query, max_rows: int) -> Result | None:
        """Of a form that was tried, unless it has more rows than were read or are wanted."""
        result = self._results.get(form)
        return result if result and not result.truncated and len(result.rows) <= max_rows else None


def are_small(entities: Collection[Entity]) -> bool:
    """Whether every query on these is quick. A sampled table has more rows than were counted."""
    is_sampled = any(column.is_sampled for entity in entities for column in entity.attributes)
    return not is_sampled and sum(entity.row_count for entity in entities) <= FEW_ROWS


def is_blank(rows: list[Row]) -> bool:
    return rows in ([], [(0,)], [(None,)])
