"""A report's findings as an HTML page, as Markdown and as a workbook."""

from __future__ import annotations

from collections.abc import Iterator
from html import escape
from importlib.resources import files
from pathlib import Path

from nldb.answer import Answer
from nldb.database import Database
from nldb.output.cells import one_line
from nldb.output.export import every_row
from nldb.output.markup import html_table, markdown_table, markdown_text, shortening
from nldb.output.workbook import Sheet, write_workbook
from nldb.reports.figures import chart_caption, chart_picture, needs_table
from nldb.reports.running import Finding, Findings

ROWS_SHOWN = 100
_CHART_WIDTH = 720
_PHONE_CHART_WIDTH = 340
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def html_page(findings: Findings) -> str:
    """One file that loads nothing and runs nothing."""
    style = files("nldb.reports").joinpath("report.css").read_text(encoding="utf-8")
    lines = [
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        _tag("title", findings.title),
        f"<style>\n{style}</style>\n</head>\n<body>\n<header>",
        _tag("h1", findings.title),
        _tag("p", findings.description),
        f"<ul>{''.join(_tag('li', fact) for fact in findings.facts)}</ul>",
        _tag("p", findings.warning, "warning"),
        "</header>\n<main>",
        *(line for section in findings.sections for line in _html_section(section)),
        "</main>\n</body>\n</html>\n",
    ]
    return "\n".join(filter(None, lines))


def _html_section(section: Finding) -> Iterator[str]:
    answer = section.answer
    yield "<section>"
    yield _tag("h2", section.title)
    if section.is_answered:
        yield from _html_answer(answer)
    else:
        yield _tag("p", f"Not answered. {answer.text}", "warning")
        yield _tag("p", f"Question: {answer.question}", "aside")
    yield "</section>"


def _html_answer(answer: Answer) -> Iterator[str]:
    yield _tag("p", _read_as(answer), "aside")
    yield _tag("p", _sentence(answer))
    if picture := chart_picture(answer, _CHART_WIDTH):
        narrow = chart_picture(answer, _PHONE_CHART_WIDTH)
        yield f'<picture><source media="screen and (max-width: 520px)" srcset="{narrow}">'
        yield f'<img src="{picture}" alt="Chart of {_text(answer.restatement or "")}"></picture>'
    yield _tag("p", chart_caption(answer) or "", "aside")
    if needs_table(answer, has_chart=bool(picture)):
        yield f'<div class="rows">{html_table(answer, answer.rows[:ROWS_SHOWN])}</div>'
    yield from (_tag("p", remark, "aside") for remark in _remarks(answer))
    if answer.sql:
        yield f"<details><summary>SQL</summary><pre>{escape(answer.sql)}</pre></details>"


def _tag(name: str, text: str, style: str = "") -> str:
    attribute = f' class="{style}"' if style else ""
    return f"<{name}{attribute}>{_text(text)}</{name}>" if text else ""


def _text(text: str) -> str:
    return escape(one_line(text))


def markdown_document(findings: Findings) -> str:
    blocks = [
        f"# {markdown_text(findings.title)}",
        markdown_text(findings.description),
        markdown_text(" · ".join(findings.facts)),
        findings.warning and f"**{findings.warning}**",
        *(block for section in findings.sections for block in _markdown_section(section)),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _markdown_section(section: Finding) -> Iterator[str]:
    answer = section.answer
    yield f"## {markdown_text(section.title)}"
    if not section.is_answered:
        yield f"**Not answered.** {markdown_text(answer.text)}"
        yield markdown_text(f"Question: {answer.question}")
        return
    yield from map(markdown_text, (_read_as(answer), _sentence(answer)))
    if answer.rows:
        yield "".join(markdown_table(answer, answer.rows[:ROWS_SHOWN])).rstrip("\n")
    yield from map(markdown_text, _remarks(answer))


def write_report_workbook(database: Database, findings: Findings, path: Path) -> None:
    """A summary, and then a sheet for each section that holds its every row."""
    opening = [findings.title, findings.description, *findings.facts, findings.warning]
    summary = [
        (s.title, "answered" if s.is_answered else "not answered", s.answer.text)
        for s in findings.sections
    ]
    first = Sheet("Summary", ["section", "status", "answer"], summary, list(filter(None, opening)))
    write_workbook(path, [first, *(_sheet(database, section) for section in findings.sections)])


def _sheet(database: Database, section: Finding) -> Sheet:
    answer = section.answer
    said = _read_as(answer) if section.is_answered else f"Not answered. {answer.text}"
    preamble = [section.title, f"Question: {answer.question}", said, *answer.notes]
    return Sheet(section.title, answer.columns, every_row(database, answer), preamble)


def _read_as(answer: Answer) -> str:
    return f"Read as {answer.restatement}." if answer.restatement else ""


def _sentence(answer: Answer) -> str:
    """Left out where it would only repeat the restatement above a table."""
    is_yes_or_no = answer.readings and answer.readings[0].form.yes_or_no
    return answer.text if len(answer.rows) < 2 or is_yes_or_no else ""


def _remarks(answer: Answer) -> list[str]:
    shortened = shortening(answer, ROWS_SHOWN)
    return [
        *([f"{shortened} Run the report as a workbook for all."] if shortened else []),
        *answer.notes,
    ]
