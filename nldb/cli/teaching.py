"""`nldb init` and `nldb check`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from nldb.cli.options import (
    EXIT_ERROR,
    DbOption,
    DomainOption,
    TimeoutOption,
    TodayOption,
    emit,
    open_database,
    say,
)
from nldb.errors import DomainFileError, UsageError
from nldb.output.cells import one_line
from nldb.teaching.examples import run_examples
from nldb.teaching.readback import open_choices, read_back
from nldb.teaching.starter import starting_file
from nldb.teaching.stored import absent_values
from nldb.teaching.yamlfile import write_text


def init(
    file: Annotated[
        Path | None,
        typer.Argument(help="By default DATABASE.nldb.yaml, beside a SQLite file."),
    ] = None,
    db: DbOption = None,
) -> None:
    """Write a short domain file to start from. An existing file is never overwritten.

    \b
    Examples:
      nldb init --db shop.sqlite
      nldb init --db postgresql:///shop shop.nldb.yaml
    """
    with open_database(db) as database:
        target = file or database.default_domain_file or Path("words.nldb.yaml")
        values = database.responder.lexicon.values
        text = starting_file(database.domain, values, database.examples)
        write_text(target, text, overwrite=False, error=DomainFileError)
        is_found = target == database.default_domain_file
    use = "nldb will find it there" if is_found else f"Use it with --domain {target}"
    say(f"Wrote {target}. {use}. Edit it, then run nldb check.")


def check(
    db: DbOption = None,
    domain: DomainOption = None,
    today: TodayOption = None,
    timeout: TimeoutOption = 30,
) -> None:
    """Check a domain file against the database, show how it is read, and run its examples.

    The exit status is 1 if there is a mistake or an example fails.

    \b
    Examples:
      nldb check --db shop.sqlite
      nldb check --db postgresql:///shop --domain shop.nldb.yaml
    """
    with open_database(db, domain, today, timeout) as database:
        if database.domain_file is None:
            raise UsageError("There is no domain file: name one with --domain, or run nldb init.")
        for line in read_back(database.file, database.vocabulary):
            _print(line)
        mistakes = list(open_choices(database.file, database.vocabulary))
        for mistake in mistakes:
            _print(f"FAIL  {mistake}")
        for warning in absent_values(database.responder.lexicon):
            say(f"Warning: {warning}")
        failures = []
        for example, failure in run_examples(database):
            question = example.ask.text()
            fault = example.ask.mistake(f"'{question}': {failure}")
            _print(f"FAIL  {fault}" if failure else f"ok    {question}")
            failures.append(bool(failure))
        passed = f"{failures.count(False)} of {len(failures)} examples pass"
        verdict = f"has {len(mistakes)} mistake(s)" if mistakes else "fits the database"
        say(f"{database.domain_file} {verdict}, and {passed}.")
    if mistakes or any(failures):
        raise typer.Exit(EXIT_ERROR)


def _print(line: str) -> None:
    emit([one_line(line) + "\n"])
