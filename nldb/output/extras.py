"""Optional dependencies, which are imported on use."""

from collections.abc import Iterator
from contextlib import contextmanager

from nldb.errors import UsageError


@contextmanager
def needs_extra(extra: str, purpose: str) -> Iterator[None]:
    """Put around an import, so that a missing package names its install command."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise UsageError(
            f'{purpose} needs {error.name}: in a checkout of nldb, run pip install ".[{extra}]"'
        ) from None
