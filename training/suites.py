"""The questions to train on, as jobs of one database each."""

from __future__ import annotations

import datetime as dt
import json
import re
import zlib
from collections import defaultdict
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from training.corpus.build import (
    BLIND,
    CORPUS,
    UNTIDY,
    build_suite,
    checked_cases,
    corpus_suites,
    folder_of,
)
from training.rows import Json, open_database

ROOT = Path(__file__).parents[1]
BUILD = ROOT / "build" / "training"
BEAMS = BUILD / "beams.pickle"
QUESTIONS = ROOT / "training" / "questions"
DOMAINS = {"geo-train": "geography.yaml", "chinook-taught": "chinook.yaml"}
UNDATED = "2025-01-01"
FOLDS = 4
REAL = ("real-train", "real-extra", "untidy", "blind")
# Suites that repeat another's questions count for less, and owners' everyday questions for more.
_IMPORTANCE = {
    "spider-train": 1,
    "synonyms-train": 0.6,
    "dialogue-train": 0.6,
    "gaps": 0.4,
    **dict.fromkeys(("chinook", "saas", "traps", "misread", "chinook-taught"), 3),
    **dict.fromkeys(("real-train", "real-extra", "defog-train"), 3),
    **dict.fromkeys(("untidy", "blind"), 2),
}


@dataclass
class Job:
    database: Path
    today: dt.date
    cases: list[Json]
    domain: Path | None = None
    disguise: bool = False  # ask a messier copy of the database, which has the same right rows
    with_gaps: bool = False  # hide some columns, and ask the questions that need them


def importance(suite: str) -> float:
    return _IMPORTANCE.get(suite.removesuffix("-disguised"), 1.5)


def fold_of(database: str) -> int:
    return _number_of(database) // FOLDS % FOLDS


def is_held_out(database: str) -> bool:
    """The encoder never sees these databases, so that its worth can be measured on them."""
    folder = folder_of(database)
    return folder == BLIND or (folder != UNTIDY and _number_of(database) % FOLDS == 0)


def _number_of(database: str) -> int:
    """Databases that differ only by a number, as college_1 and college_2 do, stay together."""
    return zlib.crc32(re.sub(r"_\d+$", "", database).encode(), 3) % 97


def build_suites(out: Path, bench: Path | None) -> list[Path]:
    """The corpus, and every suite of `bench` that is not for figures only."""
    for name in corpus_suites():
        if faults := build_suite(name, out):
            raise ValueError("\n".join(faults))
    suites = [out / "suites" / f"{name}.jsonl" for name in corpus_suites()]
    if bench:
        suites += sorted(s for s in bench.glob("suites/*.jsonl") if not s.stem.endswith("-check"))
        suites.append(_further_questions(out / "further", bench / "db"))
    return suites


def _further_questions(out: Path, databases: Path) -> Path:
    """Our own questions on public databases, for those of them that are at hand."""
    suite = out / "suites" / "real-extra.jsonl"
    suite.parent.mkdir(parents=True, exist_ok=True)
    (out / "db").unlink(missing_ok=True)
    (out / "db").symlink_to(databases.resolve())
    lines = []
    for path in sorted(QUESTIONS.glob("*.txt")):
        if (database := databases / f"{path.stem}.sqlite").exists():
            with closing(open_database(database)) as db:
                today = path.read_text("utf-8").split()[1]
                lines += checked_cases(path, db, path.stem, today)[0]
    suite.write_text("".join(lines), "utf-8")
    return suite


def jobs_for(suites: list[Path], every: int = 1) -> list[Job]:
    cases = defaultdict(list)
    for suite in suites:
        folder = folder_of(suite.stem)
        name = folder.name if folder and folder != CORPUS else suite.stem
        for line in suite.read_text("utf-8").splitlines()[every - 1 :: every]:
            case = json.loads(line) | {"suite": name}
            database = (suite.parent.parent / "db" / f"{case['db']}.sqlite").resolve()
            cases[database, case.get("today") or UNDATED, _domain_file(suite.stem)].append(case)
    return [
        Job(path, dt.date.fromisoformat(day), found, domain)
        for (path, day, domain), found in cases.items()
    ]


def _domain_file(suite: str) -> Path | None:
    if suite in DOMAINS:
        return ROOT / "schemas" / DOMAINS[suite]
    return CORPUS / f"{suite.removesuffix('-taught')}.yaml" if suite.endswith("-taught") else None
