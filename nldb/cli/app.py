"""The commands. Each imports what is heavy when it runs, so that `nldb ask` starts quickly."""

from __future__ import annotations

from collections.abc import Callable
from typing import Annotated

import typer

from nldb.cli.ask import ask
from nldb.cli.caching import clear_cache
from nldb.cli.chat import chat
from nldb.cli.demo import demo
from nldb.cli.describing import describe, grammar
from nldb.cli.mcp import mcp
from nldb.cli.options import reporting_errors
from nldb.cli.report import report
from nldb.cli.serve import serve
from nldb.cli.teaching import check, init

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"nldb {version('nldb')}")
        raise typer.Exit


@app.callback()
def _nldb(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Print the version.")
    ] = False,
) -> None:
    """Ask any SQL database a question in English.

    Exit status: 0 answered, 1 error, 2 usage, 3 declined or ambiguous.
    """


_COMMANDS: list[Callable[..., None]] = [
    ask,
    chat,
    describe,
    grammar,
    init,
    check,
    demo,
    report,
    serve,
    mcp,
    clear_cache,
]
for command in _COMMANDS:
    app.command()(reporting_errors(command))
