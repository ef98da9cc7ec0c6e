"""What compiling and running a statement raise."""

from nldb.errors import DatabaseError, Error


class UnsupportedForm(Error):
    """A logical form is ill-formed, or asks for what its columns cannot tell."""


class TooComplexError(DatabaseError):
    """A statement is past the engine's limits on nesting or joins, so it can never be run."""
