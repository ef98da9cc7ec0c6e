"""Ask any SQL database a question in English."""

from nldb.answer import Answer, Mark, Reading, Status
from nldb.conversation import Conversation
from nldb.database import Database, connect
from nldb.errors import DatabaseError, DomainFileError, Error, QueryTimeoutError, UsageError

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
