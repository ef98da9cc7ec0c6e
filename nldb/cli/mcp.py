"""`nldb mcp`."""

from __future__ import annotations

from nldb.cli.options import DbOption, DomainOption, TimeoutOption, TodayOption, open_database
from nldb.errors import needs_extra


def mcp(
    db: DbOption = None,
    domain: DomainOption = None,
    today: TodayOption = None,
    timeout: TimeoutOption = 30,
) -> None:
    """Serve an agent by the Model Context Protocol, on stdin and stdout.

    \b
    Example:
      nldb mcp --db shop.sqlite
    """
    with needs_extra("mcp", "Serving an agent"):
        from nldb.mcp.server import create_server

    with open_database(db, domain, today, timeout) as database:
        create_server(database).run("stdio")
