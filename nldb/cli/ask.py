"""`nldb ask`."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from nldb.answer import Answer, Status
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
from nldb.database import Database
from nldb.dialogue.context import Context
from nldb.errors import UsageError
from nldb.language.chart_request import ChartKind
from nldb.output.formats import PICTURE_SUFFIXES, SUFFIXES, Format, format_of
from nldb.output.records import to_json

_TERMINAL = Path("-")


def ask(
    question: Annotated[list[str], typer.Argument(metavar="QUESTION", help="In English.")],
    db: DbOption = None,
    domain: DomainOption = None,
    today: TodayOption = None,
    timeout: TimeoutOption = 30,
    format: Annotated[
        Format | None,
        typer.Option("--format", "-f", help="All but table hold every row.  [default: table]"),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Export; the ending sets the format."),
    ] = None,
    rows: Annotated[int, typer.Option(min=1, metavar="N", help="Rows shown in a table.")] = 100,
    chart: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Draw a .png or .svg, or with - bars in the terminal."),
    ] = None,
    sql: Annotated[bool, typer.Option("--sql", help="Print the SQL and run nothing.")] = False,
    reading: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Take one of the offered readings, by its number."),
    ] = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show word senses, parse, logical form and scores.")
    ] = False,
) -> None:
    """Answer one question.

    \b
    Examples:
      nldb ask "how many customers are there"
      nldb ask "orders last month" --db shop.sqlite --output orders.xlsx
      nldb ask "average price by category" --db products.csv
      nldb ask "number of orders by month" --chart orders.png
    """
    format = _settled_format(format, output)
    if sql and (output or chart or format not in (Format.TABLE, Format.JSON)):
        raise typer.BadParameter("--sql runs nothing, so there are no rows to export or draw.")
    if chart == _TERMINAL and format is not Format.TABLE:
        raise typer.BadParameter("--chart - draws under a table, and cannot go with an export.")
    if chart and chart != _TERMINAL and chart.suffix.lower() not in PICTURE_SUFFIXES:
        raise typer.BadParameter("--chart takes a .png or .svg file, or - for the terminal.")
    text = " ".join(question)
    with open_database(db, domain, today, timeout) as database:
        protect_source(database, output)
        if reading:
            answer = _chosen(database, text, reading, run=not sql)
        elif sql:
            answer = database.respond(text, Context(), run=False).answer
        else:
            answer = database.ask(text)
        if chart == _TERMINAL:
            answer = replace(answer, chart_kind=ChartKind.BAR)
        if explain:
            from nldb.cli.explaining import show_explanation

            show_explanation(database, answer, Context())
        if answer.status is not Status.ANSWERED:
            _refuse(answer, as_json=format is Format.JSON and not output)
            raise typer.Exit(EXIT_NOT_ANSWERED)
        if sql:
            _print_sql(answer, as_json=format is Format.JSON)
        elif format is Format.TABLE:
            from nldb.cli.showing import show

            show(answer, rows, "See more with --rows, or all with --format csv.")
        else:
            _export(database, answer, format, output)
        if chart and chart != _TERMINAL:
            _draw(answer, chart)


def _chosen(database: Database, question: str, number: int, *, run: bool) -> Answer:
    """The readings are numbered as the same command offers them without --reading."""
    offer = database.respond(question, Context(), run=run).answer
    if not offer.readings:
        return offer
    if number > len(offer.readings):
        listed = (f"({n}) {it.restatement}" for n, it in enumerate(offer.readings, 1))
        raise UsageError(f"There is no reading {number}. On offer: {'; '.join(listed)}.")
    if number == 1 and offer.status is Status.ANSWERED:
        return offer
    readings = list(offer.readings)
    readings.insert(0, readings.pop(number - 1))
    chosen = Answer(question, Status.ANSWERED, "", tuple(readings), chart_kind=offer.chart_kind)
    return database.run(chosen) if run else chosen


def _settled_format(format: Format | None, output: Path | None) -> Format:
    if output is None:
        if format is Format.XLSX:
            raise typer.BadParameter("--format xlsx needs --output FILE.")
        return format or Format.TABLE
    format = format or format_of(output)
    if format is None or format is Format.TABLE:
        endings = ", ".join(SUFFIXES)
        raise typer.BadParameter(f"--output needs one of the endings {endings}, or their --format.")
    return format


def _refuse(answer: Answer, *, as_json: bool) -> None:
    if as_json:
        emit([to_json(answer.to_dict()), "\n"])
    else:
        from nldb.cli.showing import show_unanswered

        show_unanswered(answer)


def _print_sql(answer: Answer, *, as_json: bool) -> None:
    if answer.sql is None:
        raise UsageError("That is answered from the schema, with no SQL.")
    if not as_json:
        _say_understood(answer)
    emit([to_json(answer.to_dict()) if as_json else answer.sql, "\n"])


def _export(database: Database, answer: Answer, format: Format, output: Path | None) -> None:
    from nldb.output.export import export, text_chunks

    if output or format is not Format.JSON:
        _say_understood(answer)
    if output:
        export(database, answer, format, output)
        say(f"Wrote {output}.")
    else:
        emit(text_chunks(database, answer, format))


def _say_understood(answer: Answer) -> None:
    if answer.restatement:
        say(f"Understood: {answer.restatement}")
    for note in answer.notes:
        say(note)


def _draw(answer: Answer, path: Path) -> None:
    from nldb.output.charts import save_chart

    if (spec := answer.chart()) is None:
        raise UsageError(f"{path} was not written: the answer has no figures to draw.")
    save_chart(spec, path)
    say(f"Wrote {path}.")
