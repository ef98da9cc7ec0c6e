"""In DuckDB 1.5.6, `common_subplan` merges subqueries that differ, and gives wrong rows."""

from __future__ import annotations

import os
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Connection

_FAULTY = "common_subplan"
_SETTING = "SELECT current_setting('disabled_optimizers')"

# The setting is the whole instance's, so the last of our queries on it puts it back.
_lock = threading.Lock()
_running = Counter[object]()
_before: dict[object, str] = {}


@contextmanager
def without_faulty_optimizer(connection: Connection) -> Iterator[None]:
    driver: Any = connection.connection.driver_connection
    name = connection.engine.url.database or ":memory:"
    instance = id(driver) if name == ":memory:" else os.path.realpath(name)
    with _lock:
        (disabled,) = driver.execute(_SETTING).fetchone()
        if _FAULTY not in disabled:
            _before[instance] = disabled
            driver.execute("SET disabled_optimizers = ?", [f"{disabled},{_FAULTY}".lstrip(",")])
        _running[instance] += 1
    try:
        yield
    finally:
        with _lock:
            _running[instance] -= 1
            if not _running[instance]:
                del _running[instance]
                before = _before.pop(instance, None)
                if before is not None and not connection.invalidated:
                    connection.rollback()  # a failed transaction takes no more statements
                    driver.execute("SET disabled_optimizers = ?", [before])
