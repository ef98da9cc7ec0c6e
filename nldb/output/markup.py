"""Answers in Markdown and HTML."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from html import escape
from typing import TYPE_CHECKING

from nldb.output.cells import Column, Row, columns_of, one_line

if TYPE_CHECKING:
    from nldb.answer import Answer

# An underscore inside a word is not emphasis, and column names are full of them.
_INLINE = re.compile(r"[\\`*\[\]|~$]|(?<![^\W_])_|_(?![^\W_])")
_BLOCK_OPENER = re.compile(r"^( *\d+)(?=[.)](?: |$))|^( *)(?=#|[-+=](?:[-= ]|$))")


def markdown_text(text: str) -> str:
    """Text that reads the same after rendering, as a paragraph, a heading or a table cell."""
    inert = escape(_INLINE.sub(r"\\\g<0>", one_line(text).strip()), quote=False)
    return _BLOCK_OPENER.sub(r"\g<0>\\", inert)


def markdown_table(answer: Answer, rows: Iterable[Row] | None = None) -> Iterator[str]:
    """The lines of a table of `rows`, which default to the answer's own."""
    columns = columns_of(answer)
    yield _markdown_row(markdown_text(column.name) for column in columns)
    yield _markdown_row("---:" if column.is_numeric else "---" for column in columns)
    for row in answer.rows if rows is None else rows:
        yield _markdown_row(
            markdown_text(column.show(cell)) for column, cell in zip(columns, row, strict=True)
        )


def html_table(answer: Answer, rows: Iterable[Row] | None = None) -> str:
    """A table of `rows`, which default to the answer's own."""
    columns = columns_of(answer)
    sides = [f' style="{_style(column)}"' for column in columns]

    def line(tag: str, texts: Iterable[str]) -> str:
        cells = (f"<{tag}{side}>{escape(t)}</{tag}>" for side, t in zip(sides, texts, strict=True))
        return f"<tr>{''.join(cells)}</tr>\n"

    head = line("th", (one_line(column.name) for column in columns))
    body = "".join(
        line("td", (column.show(cell) for column, cell in zip(columns, row, strict=True)))
        for row in (answer.rows if rows is None else rows)
    )
    return f"<table>\n<thead>{head}</thead>\n<tbody>\n{body}</tbody>\n</table>"


def _style(column: Column) -> str:
    side = "right" if column.is_numeric else "left"
    return f"text-align:{side}{';white-space:nowrap' * column.is_date}"


def html_answer(answer: Answer, limit: int) -> str:
    """The sentence, what was understood, the first rows and the notes."""
    parts = [f"<p><strong>{escape(answer.text)}</strong></p>"]
    if answer.restatement:
        parts.append(f"<p><em>{escape(answer.restatement)}</em></p>")
    if answer.rows:
        parts.append(html_table(answer, answer.rows[:limit]))
    remarks = [shortening(answer, limit), *answer.notes, *(f"Try: {s}" for s in answer.suggestions)]
    parts += [f"<p>{escape(remark)}</p>" for remark in remarks if remark]
    # The classes keep a notebook from typesetting the text between two dollar signs.
    return '<div class="tex2jax_ignore mathjax_ignore">\n' + "\n".join(parts) + "\n</div>"


def shortening(answer: Answer, limit: int) -> str | None:
    """What to say when at most `limit` rows are shown, if any are then left out."""
    count = len(answer.rows)
    if count <= limit and not answer.truncated:
        return None
    more = "more than " if answer.truncated else ""
    return f"Showing the first {min(limit, count):,} of {more}{count:,} rows."


def _markdown_row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |\n"
