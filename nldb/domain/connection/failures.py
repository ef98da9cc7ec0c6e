"""Say in one line, and without a password, why a database could not be read."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import quote_plus

from sqlalchemy import URL
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from nldb.errors import DatabaseError


def display_name(url: URL) -> str:
    """The database as messages name it: without its password, or options that may hold one."""
    if url.get_backend_name() in ("sqlite", "duckdb"):
        return url.database or "The in-memory database"
    # An unescaped '@' in a password leaves the rest of it in the host.
    host = url.host.rpartition("@")[2] if url.host else None
    return str(URL.create(url.drivername, url.username, None, host, url.port, url.database))


def cause(error: Exception, url: URL) -> str:
    """The driver's complaint in one line, with no password in it."""
    text = str(error.orig if isinstance(error, DBAPIError) else error)
    secrets = [url.password or "", (url.host or "").rpartition("@")[0]]
    for option, values in url.normalized_query.items():
        if any(word in option.lower() for word in ("pass", "pwd", "token", "secret", "connect")):
            secrets.extend(values)
    for secret in filter(None, secrets):
        text = text.replace(secret, "***").replace(quote_plus(secret), "***")
    return text.strip().partition("\n")[0].rstrip(".")


@contextmanager
def reading(url: URL) -> Iterator[None]:
    """Turn a driver's failure into a `DatabaseError`."""
    try:
        yield
    except (SQLAlchemyError, sqlite3.Error, OSError) as error:
        name, why = display_name(url), cause(error, url)
        if "not a database" in why:
            message = f"{name} is not a SQLite database."
        elif "is locked" in why or "Could not set lock" in why:
            message = f"{name} is locked by another program."
        else:
            message = f"Cannot read {name}: {why}."
        # The driver's own exception may quote the password.
        raise DatabaseError(message) from None
