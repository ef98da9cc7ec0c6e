"""What nldb raises. Failing to understand a question is a status, never an error."""


class Error(Exception):
    """Base class. The message is one line, fit to show to a user."""


class DatabaseError(Error):
    """The database cannot be opened or read."""


class QueryTimeoutError(DatabaseError):
    """A query ran past the time limit and was cancelled."""


class DomainFileError(Error):
    """A domain file cannot be read, or does not fit the database."""


class UsageError(Error):
    """A call that makes no sense now, such as choosing when nothing was offered."""
