"""An answer in a terminal. Text goes through `plain`, so none of it is markup or a control code."""

from __future__ import annotations

from collections.abc import Container, Iterator
from typing import TYPE_CHECKING

from rich import box
from rich.bar import Bar
from rich.cells import cell_len
from rich.table import Table
from rich.text import Text

from nldb.output.cells import columns_of, one_line
from nldb.output.chart_plan import Plan

if TYPE_CHECKING:
    from nldb.answer import Answer

_LONGEST_BAR = 40


def plain(text: str, style: str = "") -> Text:
    return Text(one_line(text), style)


def empty_table(*headings: str, right: Container[str] = ()) -> Table:
    """Long text wraps, and is never cut. `right` names the columns to align as numbers."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for name in headings:
        table.add_column(plain(name), justify="right" if name in right else "left", overflow="fold")
    return table


def result_table(answer: Answer, limit: int, start: int = 0) -> Table:
    columns = columns_of(answer)
    table = empty_table(*answer.columns, right=[c.name for c in columns if c.is_numeric])
    for row in answer.rows[start : start + limit]:
        table.add_row(*(Text(column.show(cell)) for column, cell in zip(columns, row, strict=True)))
    return table


def bar_chart(plan: Plan) -> Table:
    figures = [0, *(point.figure or 0 for point in plan.points)]
    low, high = min(figures), max(figures)
    table = Table.grid(padding=(0, 1))
    table.add_column(overflow="fold")
    table.add_column(justify="right", no_wrap=True)
    table.add_column(max_width=_LONGEST_BAR)
    for point in plan.points:
        begin, end = sorted((-low, (point.figure or 0) - low))
        bar = Bar(high - low or 1, begin, end, color="blue")
        label = " · ".join(filter(None, (point.label, point.series)))
        table.add_row(Text(label), Text(plan.measure.show(point.figure)), bar)
    return table


def underlined(answer: Answer, width: int) -> Iterator[Text]:
    """The question, with carets under the words that were not understood."""
    unknown = [mark for mark in answer.marks if mark.correction is None]
    if not unknown:
        return
    line = carets = ""
    for place, character in enumerate(answer.question):
        shown = one_line(character)
        if cell_len(line + shown) > width:
            yield from _pair(line, carets)
            line = carets = ""
        is_marked = any(mark.start <= place < mark.end for mark in unknown)
        line += shown
        carets += ("^" if is_marked else " ") * cell_len(shown)
    yield from _pair(line, carets)


def _pair(line: str, carets: str) -> Iterator[Text]:
    yield Text(line)
    if carets.strip():
        yield Text(carets.rstrip(), "bold red")
