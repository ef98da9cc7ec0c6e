"""What a question gives back."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sqlalchemy import Select

    from nldb.english.restatement import Restater
    from nldb.logic.form import Query
    from nldb.sql.compiler import Compiler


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

    @cached_property
    def restatement(self) -> str:
        return self._restater.restate(self.form)

    @cached_property
    def statement(self) -> Select[Any]:
        """The query as a SQLAlchemy `Select`, which the caller can extend."""
        return self._compiler.statement(self.form)

    @cached_property
    def sql(self) -> str:
        """The query as text that runs in the database's own shell."""
        return self._compiler.text(self.statement)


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

    @property
    def sql(self) -> str | None:
        return self.readings[0].sql if self.status is Status.ANSWERED and self.readings else None

    @property
    def restatement(self) -> str | None:
        answered = self.status is Status.ANSWERED and self.readings
        return self.readings[0].restatement if answered else None
