"""Reading a report file."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from nldb.errors import Error, UsageError
from nldb.output.cells import one_line
from nldb.teaching.yamlfile import Node, nearest, read_yaml

VERSION = 1
MOST_SECTIONS = 200
PLACEHOLDER = re.compile(r"\{ *(?P<name>\w[\w-]*) *\}")


class ReportFileError(Error):
    """A report file cannot be read."""


@dataclass(frozen=True)
class Section:
    title: str
    question: str


@dataclass(frozen=True)
class Report:
    """Its texts may hold placeholders, such as `{country}`."""

    title: str
    description: str
    defaults: dict[str, str]  # by parameter name, in lower case
    sections: tuple[Section, ...]

    def values(self, given: Mapping[str, str]) -> dict[str, str]:
        """Every parameter's value: the one given, or else the file's own."""
        values = dict(self.defaults)
        for name, value in given.items():
            if name.lower() not in values:
                advice = nearest(name, values) or f" It has {', '.join(values) or 'none'}."
                raise UsageError(f"The report has no parameter '{name}'.{advice}")
            if not value.strip():
                raise UsageError(f"The parameter '{name}' needs a value.")
            if one_line(value.strip()) != value.strip():
                raise UsageError(f"The parameter '{name}' must be one line of UTF-8 text.")
            values[name.lower()] = value.strip()
        return values


def filled(text: str, values: Mapping[str, str]) -> str:
    """The text with its placeholders replaced, for people to read."""
    return PLACEHOLDER.sub(lambda found: values[found["name"].lower()], text)


def read_report(path: str | Path) -> Report:
    fields = read_yaml(path, VERSION, ReportFileError).fields(
        ("version", "title", "description", "parameters", "sections"), ("title", "sections")
    )
    parameters = fields["parameters"].pairs() if "parameters" in fields else []
    defaults = _defaults(parameters)
    entries = fields["sections"].items()
    if not 0 < len(entries) <= MOST_SECTIONS:
        raise fields["sections"].mistake(f"a report has from 1 to {MOST_SECTIONS} sections.")
    described = "description" in fields and fields["description"].value
    report = Report(
        _text(fields["title"], "the title", defaults),
        _text(fields["description"], "the description", defaults) if described else "",
        defaults,
        tuple(_section(entry, defaults) for entry in entries),
    )
    _check_all_used(parameters, report)
    return report


def _defaults(parameters: list[tuple[Node, Node]]) -> dict[str, str]:
    defaults: dict[str, str] = {}
    for key, value in parameters:
        name = key.text().lower()
        if not PLACEHOLDER.fullmatch(f"{{{name}}}"):
            raise key.mistake(f"'{key.text()}' cannot name a parameter: use one word.")
        if name in defaults:
            raise key.mistake(f"'{key.text()}' is given twice.")
        defaults[name] = value.text().strip()
        if not defaults[name]:
            raise key.mistake(f"give '{key.text()}' a default value.")
    return defaults


def _section(entry: Node, defaults: Mapping[str, str]) -> Section:
    fields = entry.fields(("title", "question"), ("title", "question"))
    return Section(
        _text(fields["title"], "the title", defaults),
        _text(fields["question"], "the question", defaults),
    )


def _text(node: Node, what: str, defaults: Mapping[str, str]) -> str:
    if node.kind == "mapping":
        raise node.mistake(f"put quotes around {what} if it begins with '{{' or holds ': '.")
    text = " ".join(node.text().split())
    if not text:
        raise node.mistake(f"{what} is empty.")
    for name in PLACEHOLDER.findall(text):
        if name.lower() not in defaults:
            raise node.mistake(f"'{name}' is not among the parameters.{nearest(name, defaults)}")
    return text


def _check_all_used(parameters: list[tuple[Node, Node]], report: Report) -> None:
    """Setting a parameter that nothing uses would give the default's figures under its name."""
    texts = [report.title, report.description]
    texts += [text for section in report.sections for text in (section.title, section.question)]
    used = {name.lower() for text in texts for name in PLACEHOLDER.findall(text)}
    for key, _ in parameters:
        if key.text().lower() not in used:
            raise key.mistake(f"nothing uses this parameter: write {{{key.text()}}} in a question.")
