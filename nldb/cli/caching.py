"""`nldb clear-cache`."""

from __future__ import annotations

from nldb.cli.options import say
from nldb.domain import cache
from nldb.errors import Error


def clear_cache() -> None:
    """Delete all that nldb has kept of any database, such as stored names and copies of files.

    \b
    Example:
      nldb clear-cache
    """
    if left := cache.clear():
        raise Error(f"Could not delete {left[0]}. Another program may be using it.")
    say(f"Emptied {cache.folder()}.")
