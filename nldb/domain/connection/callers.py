"""A caller's Engine: nldb sees just what it sees, and leaves its connections as they were."""

from __future__ import annotations

import threading
from typing import Any

from sqlalchemy import Engine, NullPool, Pool, event
from sqlalchemy.engine.base import OptionEngine

from nldb.domain.connection.files import decode_text


class Twin(OptionEngine):
    """Has the events and execution options of another engine, but a pool of its own."""

    pool: Pool = NullPool(object)  # type: ignore[arg-type]  # hides the property that shares theirs

    def __init__(self, theirs: Engine, pool: Pool) -> None:
        super().__init__(theirs, {})
        self.pool = pool

    def dispose(self, close: bool = True) -> None:
        """Unannounced, since listeners would take it for the end of the caller's engine."""
        self.pool.dispose()


def beside(theirs: Engine) -> Twin:
    engine = Twin(theirs, theirs.pool.recreate())
    if engine.name == "sqlite":
        event.listen(engine.pool, "connect", lambda it, _: setattr(it, "text_factory", decode_text))
    return engine


def borrowing(theirs: Engine) -> Twin:
    """An in-memory database lives in the caller's connection: take turns on it, and restore it."""
    turn = threading.RLock()
    is_sqlite = theirs.dialect.name == "sqlite"
    text_factories: list[Any] = []

    def borrow() -> Any:
        borrowed = theirs.raw_connection()
        turn.acquire()
        if is_sqlite:
            connection: Any = borrowed.driver_connection
            text_factories.append(connection.text_factory)
            connection.text_factory = decode_text
        return borrowed

    def give_back(borrowed: Any, _: object) -> None:
        if is_sqlite:
            borrowed.driver_connection.text_factory = text_factories.pop()
        borrowed.close()
        turn.release()

    pool = NullPool(borrow)
    event.listen(pool, "close", give_back)
    return Twin(theirs, pool)


def translated_schemas(engine: Engine) -> dict[str | None, str | None]:
    """The engine's `schema_translate_map`. SQLAlchemy applies it to `Table` objects alone."""
    return dict(engine.get_execution_options().get("schema_translate_map") or {})
