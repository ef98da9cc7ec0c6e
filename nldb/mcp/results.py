"""What the tools give back. Each result is bounded, and `cut` says what it lacks."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import Any, TypeVar

from pydantic import BaseModel, Field

from nldb.answer import Answer, Status
from nldb.output.cells import json_cell

MOST_CHARACTERS = 20_000  # of each list in a result, as JSON
LONGEST_TEXT = 500  # characters of a cell or a stored value
LONGEST_MESSAGE = 5_000

_T = TypeVar("_T")


class Result(BaseModel):
    cut: list[str] = Field(description="What is missing for reasons of size. Empty if nothing is.")


class OfferedReading(BaseModel):
    number: int
    restatement: str


class Reply(Result):
    conversation: str = Field(description="Pass it on to follow up, or to choose a reading.")
    status: Status
    text: str = Field(description="The answer in a sentence, the question back, or why not.")
    restatement: str | None = Field(description="What was understood. Check it.")
    sql: str | None
    notes: list[str]
    readings: list[OfferedReading]
    suggestions: list[str]
    columns: list[str]
    rows: list[list[Any]]


class Description(Result):
    tables: list[dict[str, Any]]
    left_out: list[str]
    examples: list[str]


class Suggestions(Result):
    suggestions: list[str]


class Checked(Result):
    passed: bool
    mistakes: list[str]
    warnings: list[str]
    understood: list[str] = Field(description="How each word of the draft is read.")
    examples_passed: int
    unsure: list[dict[str, str]] = Field(
        description="Each guess that nldb is unsure of: its section, its line there, and why."
    )


class Trimmer:
    """Keeps the parts of one result in bounds, and lists what it cut."""

    def __init__(self) -> None:
        self.cut: list[str] = []

    def items(self, name: str, items: Iterable[_T], most: int | None = None) -> list[_T]:
        every, kept, room = list(items), list[_T](), MOST_CHARACTERS
        for item in every[:most]:
            if (room := room - len(json.dumps(item, ensure_ascii=False))) < 0:
                break
            kept.append(item)
        if len(kept) < len(every):
            self.cut.append(f"{name}: the first {len(kept):,} of {len(every):,}")
        return kept

    def text(self, name: str, value: Any, longest: int = LONGEST_MESSAGE) -> Any:
        if isinstance(value, list | dict) and len(json.dumps(value)) > longest:
            value = json.dumps(value, ensure_ascii=False)
        if not isinstance(value, str) or len(value) <= longest:
            return value
        if (remark := f"{name}: text ends in … after {longest:,} characters") not in self.cut:
            self.cut.append(remark)
        return value[:longest] + "…"


def reply_of(answer: Answer, conversation: str, most_rows: int) -> Reply:
    trim = Trimmer()
    shown = (
        [trim.text("rows", json_cell(cell), LONGEST_TEXT) for cell in row]
        for row in answer.rows[:most_rows]
    )
    rows = Trimmer().items("rows", shown)
    if len(rows) < len(answer.rows) or answer.truncated:
        total = f"{'more than ' * answer.truncated}{len(answer.rows):,}"
        trim.cut.append(f"rows: the first {len(rows):,} of {total}")
    return Reply(
        conversation=conversation,
        status=answer.status,
        text=trim.text("text", answer.text),
        restatement=trim.text("restatement", answer.restatement),
        sql=trim.text("sql", answer.sql, MOST_CHARACTERS),
        notes=trim.items("notes", answer.notes),
        readings=[
            OfferedReading(number=number, restatement=trim.text("readings", it.restatement))
            for number, it in enumerate(answer.readings, 1)
        ],
        suggestions=trim.items("suggestions", answer.suggestions),
        columns=list(answer.columns),
        rows=rows,
        cut=trim.cut,
    )
