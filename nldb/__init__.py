"""Ask any SQL database a question in English."""

from importlib import import_module
from typing import TYPE_CHECKING

from nldb.errors import DatabaseError, DomainFileError, Error, QueryTimeoutError, UsageError

if TYPE_CHECKING:
    from nldb.answer import Answer, Mark, Reading, Status
    from nldb.conversation import Conversation
    from nldb.database import Database, connect
else:

    def __getattr__(name: str) -> object:
        """The rest loads on first use, so that the command can prepare for the imports."""
        if name not in _HOMES:
            raise AttributeError(f"module 'nldb' has no attribute {name!r}")
        return getattr(import_module(_HOMES[name]), name)

    def __dir__() -> list[str]:
        return __all__


_HOMES = {
    **dict.fromkeys(("Answer", "Mark", "Reading", "Status"), "nldb.answer"),
    "Conversation": "nldb.conversation",
    **dict.fromkeys(("Database", "connect"), "nldb.database"),
}

__all__ = [
    "Answer",
    "Conversation",
    "Database",
    "DatabaseError",
    "DomainFileError",
    "Error",
    "Mark",
    "QueryTimeoutError",
    "Reading",
    "Status",
    "UsageError",
    "connect",
]
