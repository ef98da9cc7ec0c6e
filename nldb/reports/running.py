"""Answering every section of a report."""

from __future__ import annotations

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass, replace

from nldb.answer import Answer, Status
from nldb.database import Database
from nldb.errors import DatabaseError
from nldb.language.chart_request import split_chart_request
from nldb.reports.file import Report, Section, filled
from nldb.reports.parameters import ask_with


@dataclass(frozen=True)
class Finding:
    """A section, with what came of asking its question."""

    title: str
    answer: Answer

    @property
    def is_answered(self) -> bool:
        return self.answer.status is Status.ANSWERED


@dataclass(frozen=True)
class Findings:
    title: str
    description: str
    today: dt.date
    values: dict[str, str]
    sections: tuple[Finding, ...]

    @property
    def unanswered(self) -> list[Finding]:
        return [section for section in self.sections if not section.is_answered]

    @property
    def facts(self) -> list[str]:
        """What the figures depend on, besides the data."""
        return [f"As of {self.today}", *(f"{name}: {text}" for name, text in self.values.items())]

    @property
    def warning(self) -> str:
        missing = len(self.unanswered)
        verb = "was" if missing == 1 else "were"
        return f"{missing} of {len(self.sections)} sections {verb} not answered." if missing else ""


def run_report(
    database: Database, report: Report, given: Mapping[str, str] | None = None
) -> Findings:
    """Each question is asked on its own, so no section depends on the one before."""
    values = report.values(given or {})
    return Findings(
        filled(report.title, values),
        filled(report.description, values),
        database.responder.today,
        values,
        tuple(_finding(database, section, values, report.defaults) for section in report.sections),
    )


def _finding(
    database: Database, section: Section, values: Mapping[str, str], defaults: Mapping[str, str]
) -> Finding:
    # Taken from the file's wording, so that no value can pass for a request for a chart.
    template, chart_kind = split_chart_request(section.question)
    question = filled(section.question, values)
    try:
        answer = ask_with(database, template, values, defaults)
    except DatabaseError as error:
        answer = Answer(question, Status.DECLINED, str(error))
    answer = replace(answer, question=question, marks=(), chart_kind=chart_kind)
    return Finding(filled(section.title, values), answer)
