"""The bundled sample databases, which are kept as text and built on first use."""

import atexit
import csv
import hashlib
import shutil
import sqlite3
import tempfile
from contextlib import closing
from dataclasses import dataclass
from datetime import date
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

from nldb.errors import DatabaseError, UsageError

_BUILT = "samples"


@dataclass(frozen=True)
class Sample:
    description: str
    today: date  # the day its data ends, so that "last month" always finds rows
    tour: tuple[str, ...]  # asked in turn, with the sample's domain file


SAMPLES = {
    "shop": Sample(
        "A kitchen shop: customers, products, suppliers, staff and five years of orders.",
        date(2025, 12, 18),
        (
            "top 5 customers by revenue",
            "how many churned customers are there",
            "what is the stock value of each category",
            "bargain means products cheaper than 10",
            "how many bargains are there",
        ),
    ),
    "league": Sample(
        "A football league: teams, players, matches, goals and cards over four seasons.",
        date(2025, 9, 17),
        (
            "which keeper is the tallest",
            "which players play for Irongate United",
            "how many late goals are there",
            "which player scored the most goals",
            "which team won the most matches",
        ),
    ),
    "space": Sample(
        "Invented space programmes: agencies, rockets, missions, crews and destinations.",
        date(2025, 6, 30),
        (
            "the heaviest probe",
            "which probes visited a gas giant",
            "how many missions flew to the red planet",
            "how many veterans are there",
        ),
    ),
}


def sample_path(name: str = "shop") -> Path:
    """The SQLite file of a sample, built into the user's cache folder unless it is there."""
    if name not in SAMPLES:
        raise UsageError(f"There is no sample called {name!r}. Choose from {', '.join(SAMPLES)}.")
    source = _shipped("sample_db") / name
    relative = Path(_BUILT, _fingerprint(source), f"{name}.sqlite")
    try:
        return _built(source, user_cache_path("nldb", appauthor=False) / relative)
    except (OSError, sqlite3.OperationalError):
        try:
            return _built(source, _temporary_folder() / relative)
        except (OSError, sqlite3.OperationalError) as error:
            raise DatabaseError(f"The {name} sample cannot be built: {error}") from error


def shipped_domain_file(name: str) -> Path:
    """One of the domain files that come with nldb: a sample's, or a public database's."""
    return _shipped("schemas") / f"{name}.yaml"


def is_bundled(path: Path) -> bool:
    """Whether a file is among nldb's own, where an upgrade would lose what a user saved."""
    is_built = path.parent.parent.name == _BUILT and path.name.partition(".")[0] in SAMPLES
    is_shipped = path.resolve().parent == _shipped("schemas").resolve() and path.stem in SAMPLES
    return is_built or is_shipped


def _shipped(folder: str) -> Path:
    """A wheel carries these folders inside the package, and a checkout beside it."""
    package = Path(__file__).parent
    return package / folder if (package / folder).is_dir() else package.parent / folder


def _fingerprint(source: Path) -> str:
    digest = hashlib.sha256()
    for file in [source / "schema.sql", *sorted(source.glob("*.csv"))]:
        digest.update(file.name.encode() + b"\0" + file.read_bytes())
    return digest.hexdigest()[:16]


@cache
def _temporary_folder() -> Path:
    """Private to this process: at a predictable shared path, anyone could plant a file."""
    folder = tempfile.mkdtemp(prefix="nldb-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)


def _built(source: Path, target: Path) -> Path:
    """Build beside the target and rename, so that no reader meets a half-built file."""
    if not target.is_file():
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent) as workspace:
            draft = Path(workspace, target.name)
            _load(source, draft)
            draft.replace(target)
    return target


def _load(source: Path, database: Path) -> None:
    """Run the schema, then fill each table from its CSV file, where an empty cell is NULL."""
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.executescript("BEGIN;" + (source / "schema.sql").read_text(encoding="utf-8"))
        for file in sorted(source.glob("*.csv")):
            with file.open(encoding="utf-8", newline="") as lines:
                header, *rows = csv.reader(lines)
            connection.executemany(
                f'INSERT INTO "{file.stem}" ({", ".join(header)})'
                f" VALUES ({', '.join('?' * len(header))})",
                ([cell or None for cell in row] for row in rows),
            )
