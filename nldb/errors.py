"""What nldb raises. Failing to understand a question is a status, never an error."""

from collections.abc import Iterator
from contextlib import contextmanager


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


@contextmanager
def needs_extra(extra: str, purpose: str) -> Iterator[None]:
    """Put around an import, so that a missing package names its install command."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise UsageError(
            f'{purpose} needs {error.name}: in a checkout of nldb, run pip install ".[{extra}]"'
        ) from None
