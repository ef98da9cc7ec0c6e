"""What the commands share: options, opening the database, messages and exit statuses."""

from __future__ import annotations

import datetime as dt
import functools
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Annotated, ParamSpec

import typer

from nldb.database import Database, connect
from nldb.errors import Error, UsageError
from nldb.output.cells import one_line, printable
from nldb.samples import SAMPLES, sample_path

EXIT_ERROR = 1
EXIT_NOT_ANSWERED = 3

_Parameters = ParamSpec("_Parameters")


def _date(text: str) -> dt.date:
    try:
        return dt.date.fromisoformat(text)
    except ValueError:
        raise typer.BadParameter(f"{text!r} is not a date like 2025-03-31.") from None


DbOption = Annotated[
    list[str] | None,
    typer.Option(
        "--db",
        metavar="PATH_OR_URL",
        help="A database file or SQLAlchemy URL; or a CSV, Excel, Parquet or JSON Lines file or a"
        " folder of them, which may be repeated. Without it, NLDB_DB, or else the sample shop.",
    ),
]
DomainOption = Annotated[
    Path | None,
    typer.Option("--domain", metavar="FILE", help="A domain file that teaches nldb your words."),
]
TodayOption = Annotated[
    dt.date | None,
    typer.Option(
        "--today", parser=_date, metavar="DATE", help="The day that relative dates count from."
    ),
]
TimeoutOption = Annotated[
    float, typer.Option("--timeout", metavar="SECONDS", help="The time limit for each query.")
]


def open_database(
    db: list[str] | None,
    domain: Path | None = None,
    today: dt.date | None = None,
    timeout: float = 30,
) -> Database:
    """The database that the options name, or else the sample. Use it in a `with`."""
    # Not typer's own envvar, which would split a path at its spaces.
    source = named = db or list(filter(None, [os.environ.get("NLDB_DB")]))
    if not named:
        source, today = [str(sample_path())], today or SAMPLES["shop"].today
        say(f"Using the sample shop, where today is {today}. Name your own database with --db.")
    with _progress_bar() as progress:
        database = connect(source, domain, today, timeout=timeout, progress=progress)
    if domain is None and named and database.domain_file:
        say(f"Using the domain file {database.domain_file}.")
    return database


def protect_source(database: Database, output: Path | None) -> None:
    target = Path(os.path.expanduser(output)) if output else None
    if target and target.is_file() and any(map(target.samefile, database.source.places())):
        raise UsageError(f"Cannot write {output}: it is the database, and nldb only reads that.")


def say(message: str) -> None:
    """One line on stderr, where everything but data goes."""
    print(one_line(message), file=sys.stderr)


def emit(chunks: Iterable[str]) -> None:
    """Data on stdout: exact UTF-8 for a pipe or a file, and with no control codes in a terminal."""
    if sys.stdout.isatty():
        sys.stdout.writelines(printable(chunk.replace("\r\n", "\n")) for chunk in chunks)
    else:
        sys.stdout.buffer.writelines(chunk.encode(errors="backslashreplace") for chunk in chunks)
    sys.stdout.flush()


def reporting_errors(command: Callable[_Parameters, None]) -> Callable[_Parameters, None]:
    """Turn an `nldb.Error`, or a failure such as a full disk, into one line and exit status 1."""

    @functools.wraps(command)
    def run(*arguments: _Parameters.args, **options: _Parameters.kwargs) -> None:
        try:
            command(*arguments, **options)
        except Error as error:
            say(str(error))
            raise typer.Exit(EXIT_ERROR) from None
        except BrokenPipeError:
            raise  # typer ends quietly
        except OSError as error:
            say(f"{error.strerror or error}.")
            raise typer.Exit(EXIT_ERROR) from None

    return run


@contextmanager
def _progress_bar() -> Iterator[Callable[[int, int, str], None] | None]:
    """The bar appears at the first report, and only a large database makes any."""
    with ExitStack() as stack:

        @functools.cache
        def started() -> Callable[..., None]:
            from rich.console import Console
            from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

            step = TextColumn("{task.description}", markup=False)
            columns = ("Reading the database", BarColumn(), TimeElapsedColumn(), step)
            bar = Progress(*columns, console=Console(stderr=True), transient=True)
            return functools.partial(stack.enter_context(bar).update, bar.add_task(""))

        def report(done: int, total: int, step: str) -> None:
            started()(completed=done, total=total, description=one_line(step))

        yield report if sys.stderr.isatty() else None
