"""`nldb report`."""

from __future__ import annotations

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from nldb.cli.options import (
    EXIT_NOT_ANSWERED,
    DbOption,
    DomainOption,
    TimeoutOption,
    TodayOption,
    emit,
    open_database,
    protect_source,
    say,
)
from nldb.errors import UsageError


class ReportFormat(StrEnum):
    HTML = "html"
    MARKDOWN = "markdown"
    XLSX = "xlsx"


_SUFFIXES = {
    ".html": ReportFormat.HTML,
    ".htm": ReportFormat.HTML,
    ".md": ReportFormat.MARKDOWN,
    ".xlsx": ReportFormat.XLSX,
}


def report(
    file: Annotated[Path, typer.Argument(help="A YAML file of titled questions.")],
    settings: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="NAME=VALUE", help="A parameter's value. May be repeated."),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Write here instead of to stdout."),
    ] = None,
    format: Annotated[
        ReportFormat | None,
        typer.Option("--format", "-f", help="By default the output's ending, or else markdown."),
    ] = None,
    db: DbOption = None,
    domain: DomainOption = None,
    today: TodayOption = None,
    timeout: TimeoutOption = 30,
) -> None:
    """Answer a saved report's questions, as a page, Markdown or a workbook.

    The exit status is 3 if a section is not answered. The report is still written.

    \b
    Examples:
      nldb report sales.yaml --output sales.html
      nldb report sales.yaml --set country=France --set "period=last month" -o sales.xlsx
    """
    from nldb.output.files import replacing
    from nldb.reports.documents import html_page, markdown_document, write_report_workbook
    from nldb.reports.file import read_report
    from nldb.reports.running import run_report

    format = _format(format, output)
    saved = read_report(file)
    try:
        values = saved.values(_given(settings or []))
    except UsageError as error:
        raise typer.BadParameter(str(error), param_hint="--set") from None
    sources = [source for source in (file, domain) if source and source.exists()]
    if output and output.exists() and any(map(output.samefile, sources)):
        raise typer.BadParameter("that is a file the report is made from.", param_hint="--output")
    render = html_page if format is ReportFormat.HTML else markdown_document
    with open_database(db, domain, today, timeout) as database:
        protect_source(database, output)
        findings = run_report(database, saved, values)
        if output is None:
            emit([render(findings)])
        else:
            with replacing(output) as draft:
                if format is ReportFormat.XLSX:
                    write_report_workbook(database, findings, draft)
                else:
                    draft.write_bytes(render(findings).encode(errors="backslashreplace"))
    for section in findings.unanswered:
        say(f'"{section.title}" was not answered. {section.answer.text}')
    if findings.unanswered:
        raise typer.Exit(EXIT_NOT_ANSWERED)


def _format(named: ReportFormat | None, output: Path | None) -> ReportFormat:
    if output is None:
        if named is ReportFormat.XLSX:
            raise typer.BadParameter("a workbook needs --output FILE.", param_hint="--format")
        return named or ReportFormat.MARKDOWN
    if found := named or _SUFFIXES.get(output.suffix.lower()):
        return found
    raise typer.BadParameter(
        "end its name in .html, .md or .xlsx, or give --format.", param_hint="--output"
    )


def _given(settings: list[str]) -> dict[str, str]:
    given = {}
    for setting in settings:
        name, equals, value = setting.partition("=")
        name = name.strip().lower()
        if not equals or name in given:
            problem = f"{name!r} is set twice." if equals else f"{setting!r} is not NAME=VALUE."
            raise typer.BadParameter(problem, param_hint="--set")
        given[name] = value
    return given
