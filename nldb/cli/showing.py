"""Printing an answer for a person, as `ask` and `chat` both do."""

from __future__ import annotations

import io
import sys
from collections.abc import Iterator
from typing import TextIO

from rich.console import Console, RenderableType

from nldb.answer import Answer, Status
from nldb.language.chart_request import ChartKind
from nldb.output.cells import columns_of
from nldb.output.chart_plan import plan_chart, why_no_chart
from nldb.output.markup import shortening
from nldb.output.terminal import bar_chart, plain, result_table, underlined

_PIPE_WIDTH = 10_000  # so that a row stays on one line for grep


class _Trimming(io.StringIO):
    """Passes text on to a stream without the spaces that pad the last column of a table."""

    def __init__(self, stream: TextIO) -> None:
        super().__init__()
        self.stream = stream

    def write(self, text: str) -> int:
        self.stream.write("\n".join(line.rstrip(" ") for line in text.split("\n")))
        self.stream.flush()
        return len(text)


def console(*, stderr: bool = False) -> Console:
    stream = sys.stderr if stderr else sys.stdout
    file, width = (stream, None) if stream.isatty() else (_Trimming(stream), _PIPE_WIDTH)
    return Console(file=file, width=width, highlight=False, markup=False, emoji=False)


def show(answer: Answer, limit: int, more: str) -> None:
    """The sentence and rows go to stdout, and the rest to stderr. `more` says how to see all."""
    if answer.status is not Status.ANSWERED:
        show_unanswered(answer)
        return
    out, aside = console(), console(stderr=True)
    if answer.restatement:
        aside.print(plain(f"Understood: {answer.restatement}", "dim"))
    out.print(plain(answer.text, "bold"))
    for part in _result(answer, limit):
        out.print()
        out.print(part)
    if shortened := shortening(answer, limit):
        aside.print(plain(f"{shortened} {more}", "yellow"))
    for note in answer.notes:
        aside.print(plain(note, "yellow"))


def show_unanswered(answer: Answer) -> None:
    aside = console(stderr=True)
    for line in underlined(answer, aside.width):
        aside.print(line)
    options = [f"({n}) {reading.restatement}" for n, reading in enumerate(answer.readings, 1)]
    opening, listed, _ = answer.text.partition(f" {options[0]}") if options else ("", "", "")
    aside.print(plain(f"{opening}:" if listed else answer.text, "bold"))
    for option in options if listed else ():
        aside.print(plain(f"  {option}"))
    if answer.suggestions:
        aside.print("Questions that work here:", style="dim")
    for suggestion in answer.suggestions:
        aside.print(plain(f"  {suggestion}"))


def _is_said_in_full(answer: Answer) -> bool:
    """Whether the result is one value, which the sentence already gives."""
    if not len(answer.rows) == len(answer.columns) == 1:
        return False
    return columns_of(answer)[0].show(answer.rows[0][0]) in answer.text


def _result(answer: Answer, limit: int) -> Iterator[RenderableType]:
    if answer.rows and not _is_said_in_full(answer):
        yield result_table(answer, limit)
    plan = plan_chart(answer, ChartKind.BAR) if answer.chart_kind else None
    if plan and plan.kind is ChartKind.BAR:
        yield bar_chart(plan)
        yield from (plain(f"{caveat}.", "dim") for caveat in plan.caveats)
    elif not plan and (reason := why_no_chart(answer)):
        yield plain(reason, "dim")
