"""Collations that a SQLite file names, but only its own program has.

Without a stand-in, SQLite cannot even count the rows of such a table. But its indexes are in the
real collation's order, so its columns must also be compared as BINARY, which keeps them unused.
"""

from __future__ import annotations

import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

_BUILT_IN = {"binary", "nocase", "rtrim"}
_NAMED = re.compile(r"""\bcollate\s*(?:["'`\[]([^"'`\]]+)|\s(\w+))""", re.IGNORECASE)


def add_stand_ins(connection: sqlite3.Connection) -> None:
    for name in _foreign(connection):
        connection.create_collation(name, lambda first, second: (first > second) - (first < second))


@contextmanager
def without_stand_ins(connection: sqlite3.Connection) -> Iterator[None]:
    for name in _foreign(connection):
        connection.create_collation(name, None)
    try:
        yield
    finally:
        add_stand_ins(connection)


def _foreign(connection: sqlite3.Connection) -> set[str]:
    rows = connection.execute("SELECT sql FROM sqlite_master WHERE sql LIKE '%collate%'")
    names = {quoted or bare for (sql,) in rows for quoted, bare in _NAMED.findall(sql)}
    return {name for name in names if name.lower() not in _BUILT_IN}
