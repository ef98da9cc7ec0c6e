"""`nldb serve`."""

from __future__ import annotations

import re
from typing import Annotated

import typer

from nldb.cli.options import DbOption, DomainOption, TimeoutOption, TodayOption, open_database, say
from nldb.errors import needs_extra

SHORTEST_TOKEN = 16


def serve(
    db: DbOption = None,
    domain: DomainOption = None,
    today: TodayOption = None,
    timeout: TimeoutOption = 30,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Any but loopback needs a token.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    token: Annotated[
        str | None,
        typer.Option(envvar="NLDB_TOKEN", help="A secret that every API call must then carry."),
    ] = None,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Another name to answer to. Needs a token."),
    ] = None,
) -> None:
    """Serve a web page and a JSON API.

    \b
    Examples:
      nldb serve --db shop.sqlite
      NLDB_TOKEN=... nldb serve --host 0.0.0.0 --allow-host reports.internal
    """
    with needs_extra("web", "The server"):
        from nldb.web.app import create_app
        from nldb.web.guard import is_loopback
        from nldb.web.listening import listen, run, url_of

    names = [host, *(allow_host or [])]
    if token is None and (name := next((n for n in names if not is_loopback(n)), None)) is not None:
        raise typer.BadParameter(
            f"other machines could read the database at {name!r}. Set NLDB_TOKEN or --token."
        )
    if token is not None and not re.fullmatch(f"[!-~]{{{SHORTEST_TOKEN},}}", token):
        raise typer.BadParameter(
            f"use at least {SHORTEST_TOKEN} ASCII characters, with no spaces.", param_hint="--token"
        )
    with open_database(db, domain, today, timeout) as database, listen(host, port) as listener:
        app = create_app(database, token=token, host_names=names)
        say(f"Serving on {url_of(listener)} (Ctrl+C stops it).")
        run(app, listener)
