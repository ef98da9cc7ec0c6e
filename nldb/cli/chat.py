"""`nldb chat`."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import Annotated, Literal

import typer

from nldb.cli.options import (
    EXIT_ERROR,
    DbOption,
    DomainOption,
    TimeoutOption,
    TodayOption,
    open_database,
)
from nldb.database import Database


def chat(
    db: DbOption = None,
    domain: DomainOption = None,
    today: TodayOption = None,
    timeout: TimeoutOption = 30,
    format: Annotated[
        Literal["table", "json"], typer.Option(help="With json, one object for each line read.")
    ] = "table",
) -> None:
    """Hold a conversation, with follow-ups.

    From a pipe it reads one question a line. Type /help for the commands.

    \b
    Examples:
      nldb chat --db shop.sqlite
      nldb chat --format json < questions.txt
    """
    with open_database(db, domain, today, timeout) as database:
        run_chat(database, as_json=format == "json")


def run_chat(
    database: Database, opening_examples: Sequence[str] | None = None, *, as_json: bool = False
) -> None:
    """Talk until the input ends. A terminal is shown examples: these, or the database's own."""
    from nldb.cli.dialogue import Dialogue

    dialogue = Dialogue(database, as_json=as_json)
    if sys.stdin.isatty() and sys.stdout.isatty():
        from nldb.cli.prompting import converse

        converse(dialogue, database.examples if opening_examples is None else opening_examples)
        return
    for line in sys.stdin.buffer:
        dialogue.take(line.decode("utf-8-sig", errors="replace"))
        if dialogue.is_over:
            break
    if dialogue.has_failed:
        raise typer.Exit(EXIT_ERROR)
