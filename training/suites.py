"""The questions to train on, by database, and the scorer's judge of rows."""

from __future__ import annotations

import datetime as dt
import importlib.util
import json
import sys
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

UNDATED = "2025-01-01"
SCHEMAS = Path(__file__).parents[1] / "schemas"
CORPUS = Path(__file__).parent / "corpus"
DOMAINS = {"geo-train": SCHEMAS / "geography.yaml", "chinook-taught": SCHEMAS / "chinook.yaml"}


@dataclass
class Job:
    """Every case on one database."""

    database: Path
    today: dt.date
    cases: list[dict[str, Any]]
    scorer: Path
    domain: Path | None = None
    with_gaps: bool = False  # hide some columns, and ask the questions that need them
    with_trials: bool = False  # also note which readings give the same rows


def jobs_for(suites: list[Path], scorer: Path, every: int = 1) -> list[Job]:
    cases = defaultdict(list)
    for suite in suites:
        if suite.stem.endswith("-check"):
            raise ValueError(f"{suite.stem} is for figures only")
        for line in suite.read_text("utf-8").splitlines()[every - 1 :: every]:
            case = json.loads(line) | {"suite": suite.stem}
            database = suite.parent.parent / "db" / f"{case['db']}.sqlite"
            cases[database, case.get("today") or UNDATED, _domain_file(suite.stem)].append(case)
    jobs = [
        Job(path, dt.date.fromisoformat(day), found, scorer, domain)
        for (path, day, domain), found in cases.items()
    ]
    return sorted(jobs, key=lambda job: -len(job.cases))


def _domain_file(suite: str) -> Path | None:
    if suite in DOMAINS or not suite.endswith("-taught"):
        return DOMAINS.get(suite)
    return CORPUS / f"{suite.removesuffix('-taught')}.yaml"


@cache
def scorer_module(path: Path) -> ModuleType:
    spec = importlib.util.spec_from_file_location("score", path)
    assert spec and spec.loader
    sys.modules["score"] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
