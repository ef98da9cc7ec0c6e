"""`nldb ask`."""

from __future__ import annotations

import typer

from nldb.answer import Status
from nldb.cli.options import EXIT_NOT_ANSWERED, DbOption, DomainOption, TodayOption, open_database


def ask(
    question: str, db: DbOption = None, domain: DomainOption = None, today: TodayOption = None
) -> None:
    """Answer one question."""
    from nldb.cli.showing import show

    with open_database(db, domain, today) as database:
        answer = database.ask(question)
        show(answer, 100, "")
    if answer.status is not Status.ANSWERED:
        raise typer.Exit(EXIT_NOT_ANSWERED)
