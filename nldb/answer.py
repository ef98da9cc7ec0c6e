"""What a question gives back."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, Any

from nldb.errors import UsageError, needs_extra
from nldb.language.chart_request import ChartKind
from nldb.logic.standing import with_standing_filters
from nldb.logic.units import split_by_unit
from nldb.output.cells import json_cell

if TYPE_CHECKING:
    from pandas import DataFrame
    from sqlalchemy import Select

    from nldb.english.restatement import Restater
    from nldb.logic.form import Query
    from nldb.sql.compiler import Compiler

NOTEBOOK_ROWS = 30


class Status(StrEnum):
    ANSWERED = "answered"
    AMBIGUOUS = "ambiguous"
    DECLINED = "declined"


@dataclass(frozen=True)
class Reading:
    """One way to understand a question."""

    form: Query
    confidence: float
    _compiler: Compiler = field(repr=False, compare=False)
    _restater: Restater = field(repr=False, compare=False)
    _asked: Query = field(repr=False, compare=False)  # without the columns and order added to it

    @cached_property
    def restatement(self) -> str:
        return self._restater.restate(with_standing_filters(split_by_unit(self._asked)))

    @cached_property
    def statement(self) -> Select[Any]:
        """The query as a SQLAlchemy `Select`, which the caller can extend."""
        return self._compiler.statement(self.form)

    @cached_property
    def sql(self) -> str:
        """The query as text that runs in the database's own shell."""
        return self._compiler.text(self.statement)

    def to_dict(self) -> dict[str, Any]:
        return {
            "restatement": self.restatement,
            "sql": self.sql,
            "confidence": self.confidence,
            "form": repr(self.form),
        }


@dataclass(frozen=True)
class Mark:
    """A stretch of the question that was corrected, or else not understood."""

    start: int
    end: int
    correction: str | None = None


@dataclass(frozen=True)
class Answer:
    """Rows and what was understood, a question back, or why there is no answer."""

    question: str
    status: Status
    text: str
    readings: tuple[Reading, ...] = ()
    columns: list[str] = field(default_factory=list)
    rows: list[tuple[Any, ...]] = field(default_factory=list)
    truncated: bool = False
    notes: list[str] = field(default_factory=list)
    marks: tuple[Mark, ...] = ()
    suggestions: tuple[str, ...] = ()  # questions that do work, when this one was declined
    chart_kind: ChartKind | None = None  # named in the question: "as a line chart"

    @property
    def sql(self) -> str | None:
        return self.readings[0].sql if self.status is Status.ANSWERED and self.readings else None

    @property
    def restatement(self) -> str | None:
        answered = self.status is Status.ANSWERED and self.readings
        return self.readings[0].restatement if answered else None

    def to_dict(self) -> dict[str, Any]:
        """Every field, ready for `json.dumps`."""
        return {
            "question": self.question,
            "status": str(self.status),
            "text": self.text,
            "restatement": self.restatement,
            "sql": self.sql,
            "notes": list(self.notes),
            "marks": [asdict(mark) for mark in self.marks],
            "suggestions": list(self.suggestions),
            "chart_kind": self.chart_kind and str(self.chart_kind),
            "readings": [reading.to_dict() for reading in self.readings],
            "truncated": self.truncated,
            "columns": list(self.columns),
            "rows": json_cell(self.rows),
        }

    def to_pandas(self) -> DataFrame:
        """The rows as a frame. If there are none to give, or only some, it raises instead."""
        if self.status is not Status.ANSWERED:
            raise UsageError(f"The question was not answered: {self.text}")
        if self.truncated:
            raise UsageError(
                f"The answer was cut at {len(self.rows):,} rows: connect with a higher max_rows."
            )
        with needs_extra("pandas", "Making a DataFrame"):
            import pandas
        return pandas.DataFrame(self.rows, columns=self.columns)

    def chart(self, kind: ChartKind | str | None = None) -> dict[str, Any] | None:
        """A Vega-Lite specification, or None if the result has nothing to draw.

        `kind`, or else the kind named in the question, is used where the result fits it.
        """
        from nldb.output.chart_plan import plan_chart
        from nldb.output.charts import chart_spec

        if kind is not None and kind not in list(ChartKind):
            raise UsageError(f"A chart's kind is one of {', '.join(ChartKind)}, not {kind!r}.")
        plan = plan_chart(self, ChartKind(kind) if kind else None)
        return chart_spec(plan, self.restatement or "") if plan else None

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        """What Jupyter shows: the chart if one was asked for, else the table."""
        from nldb.output.markup import html_answer

        if self.chart_kind and (spec := self.chart()):
            return {"application/vnd.vegalite.v5+json": spec, "text/plain": self.text}
        return {"text/html": html_answer(self, NOTEBOOK_ROWS), "text/plain": self.text}
