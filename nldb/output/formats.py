"""The formats that an answer can be written in."""

from __future__ import annotations

from enum import StrEnum
from pathlib import Path


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"
    JSONL = "jsonl"
    MARKDOWN = "markdown"
    XLSX = "xlsx"


SUFFIXES = {
    ".csv": Format.CSV,
    ".json": Format.JSON,
    ".jsonl": Format.JSONL,
    ".md": Format.MARKDOWN,
    ".xlsx": Format.XLSX,
}
PICTURE_SUFFIXES = (".png", ".svg")


def format_of(path: Path) -> Format | None:
    return SUFFIXES.get(path.suffix.lower())
