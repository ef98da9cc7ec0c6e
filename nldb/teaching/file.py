"""A domain file's sections, and the settings that need no database to be understood."""

from __future__ import annotations

import calendar
import datetime as dt
import os
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, available_timezones

from nldb.errors import DomainFileError
from nldb.teaching.yamlfile import Node, nearest, read_yaml

SUFFIX = ".nldb.yaml"
SECTIONS = (
    "version",
    "today",
    "time_zone",
    "fiscal_year_starts",
    "hide",
    "keep",
    "reveal",
    "shapes",
    "tables",
    "columns",
    "values",
    "links",
    "verbs",
    "adjectives",
    "definitions",
    "examples",
)
EXAMPLE_SETTINGS = ("ask", "means", "gives")


@dataclass(frozen=True)
class Example:
    ask: Node
    means: Node | None = None
    gives: Node | None = None


@dataclass(frozen=True)
class DomainFile:
    """With no path, it stands for having no file."""

    path: Path | None = None
    sections: dict[str, Node] = field(default_factory=dict)
    beside: tuple[DomainFile, ...] = ()  # the files beside the database, whose hiding holds too

    @classmethod
    def read(cls, path: str | Path) -> DomainFile:
        path = Path(os.path.expanduser(path))
        return cls(path, read_yaml(path, error=DomainFileError).fields(SECTIONS))

    @classmethod
    def in_force(cls, given: str | Path | None, places: list[Path]) -> DomainFile:
        """The file given, or else the first beside the data. The hiding of each holds."""
        # A broken link is an error, not an absence: the file may be there to hide columns.
        beside = filter(os.path.lexists, (it for place in places for it in files_beside(place)))
        first, *others = [cls.read(path) for path in (given, *beside) if path] or [cls()]
        return replace(first, beside=tuple(others))

    @property
    def hidden(self) -> list[Node]:
        return [name for file in (self, *self.beside) for name in file.names("hide")]

    @property
    def keep_lists(self) -> list[list[Node]]:
        return list(filter(None, (file.names("keep") for file in (self, *self.beside))))

    def entries(self, section: str) -> list[tuple[Node, Node]]:
        return self.sections[section].pairs() if section in self.sections else []

    def names(self, section: str) -> list[Node]:
        return listed(self.sections[section]) if section in self.sections else []

    @property
    def today(self) -> dt.date | None:
        if (day := self.sections.get("today")) is None:
            return None
        try:
            return dt.date.fromisoformat(day.text())
        except ValueError:
            raise day.mistake(f"'{day.text()}' is not a date such as 2025-12-31.") from None

    @property
    def time_zone(self) -> str:
        if (zone := self.sections.get("time_zone")) is None:
            return ""
        try:
            return ZoneInfo(zone.text()).key
        except (ZoneInfoNotFoundError, ValueError, OSError):
            advice = nearest(zone.text(), sorted(available_timezones()))
            cause = f"'{zone.text()}' is not a time zone such as Europe/Berlin.{advice}"
            raise zone.mistake(cause) from None

    @property
    def fiscal_start_month(self) -> int | None:
        if (month := self.sections.get("fiscal_year_starts")) is None:
            return None
        names = list(calendar.month_name)[1:]
        for number, name in enumerate(names, 1):
            if month.text().lower().lstrip("0") in (str(number), name.lower(), name[:3].lower()):
                return number
        raise month.mistake(f"'{month.text()}' is not a month.{nearest(month.text(), names)}")

    @property
    def examples(self) -> list[Example]:
        items = self.sections["examples"].items() if "examples" in self.sections else []
        found = [
            Example(**item.fields(EXAMPLE_SETTINGS, required=["ask"]))
            if item.kind == "mapping"
            else Example(item)
            for item in items
        ]
        for example in found:
            if not example.ask.text().strip():
                raise example.ask.mistake("this example has no question.")
        return found


def files_beside(database: Path) -> Iterator[Path]:
    """Where a file's or folder's own domain file may be, the usual place first."""
    yield database.parent / (database.stem + SUFFIX)
    yield database.parent / (database.name + SUFFIX)


def listed(node: Node) -> list[Node]:
    """Names given as a YAML list, or as text with commas."""
    if node.kind == "list":
        return node.items()
    parts = (part.strip() for part in node.text().split(","))
    return [node.holding(part) for part in parts if part]


def is_yes(node: Node) -> bool:
    if node.text().lower() not in ("true", "yes", "false", "no"):
        raise node.mistake(f"expected true or false, not '{node.text()}'.")
    return node.text().lower() in ("true", "yes")
