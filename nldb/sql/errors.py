"""What the compiler raises."""

from nldb.errors import Error


class UnsupportedForm(Error):
    """A logical form is ill-formed, or asks for what its columns cannot tell."""
