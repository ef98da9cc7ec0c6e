"""Settings of psycopg itself, for nldb's own connections. None is kept by the server."""

from __future__ import annotations

import datetime as dt
from typing import Any

_ENDS: dict[str, tuple[dt.date, dt.date]] = {
    "date": (dt.date.min, dt.date.max),
    "timestamp": (dt.datetime.min, dt.datetime.max),
    "timestamptz": (dt.datetime.min.replace(tzinfo=dt.UTC), dt.datetime.max.replace(tzinfo=dt.UTC)),
}


def adapt_psycopg(connection: Any, _: object) -> None:
    # A prepared statement belongs to the session, which a pooler passes on to other clients.
    connection.prepare_threshold = None
    for name, (first, last) in _ENDS.items():
        usual = connection.adapters.get_loader(connection.adapters.types[name].oid, 0)
        connection.adapters.register_loader(name, _clamping(usual, first, last))


def _clamping(usual: Any, first: dt.date, last: dt.date) -> type:
    """A loader that gives the nearest date Python has for 'infinity', or for a year BC."""
    from psycopg import DataError
    from psycopg.adapt import Loader

    class Clamping(Loader):
        def __init__(self, oid: int, context: Any = None) -> None:
            super().__init__(oid, context)
            self._load = usual(oid, context).load

        def load(self, data: Any) -> Any:
            try:
                return self._load(data)
            except DataError:
                text = bytes(data)
                return first if text.startswith(b"-") or text.endswith(b"BC") else last

    return Clamping
