"""Writing a file whole or not at all."""

from __future__ import annotations

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from nldb.errors import UsageError

_SQLITE_COMPANIONS = ("-wal", "-shm", "-journal")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft to write, which takes the place of `path` if the block ends well."""
    try:
        target = path.expanduser().resolve()
        if target.exists() and not target.is_file():
            raise UsageError(f"Cannot write {path}: it is not a regular file.")
        if _belongs_to_a_database(target):
            raise UsageError(f"Cannot write {path}: it is a database, and nldb only reads those.")
        with tempfile.TemporaryDirectory(prefix=".nldb-", dir=target.parent) as workspace:
            draft = Path(workspace, target.name)
            yield draft
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        raise UsageError(f"Cannot write {path}: {error.strerror or error}.") from None


def _belongs_to_a_database(path: Path) -> bool:
    """Going by content protects a database under any name or link, and its logs with it."""
    owners = [path.name.removesuffix(ending) for ending in (*_SQLITE_COMPANIONS, ".wal")]
    return any(_is_database(path.parent / name) for name in dict.fromkeys([path.name, *owners]))


def _is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        header = file.read(16)
    return header == b"SQLite format 3\0" or (header[8:12] == b"DUCK" and b"\0" in header)
