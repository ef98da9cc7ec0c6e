"""Rebuild the ranker's weights and trees from nothing but the priors.

    python -m training BENCH

BENCH is the folder of question suites, with score.py, suites/ and db/. The run is deterministic.
It prints figures from cross-validation by database, and draws docs/images/precision.png.
"""

from __future__ import annotations

import argparse
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import Executor, ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

from nldb.ranking.priors import prior
from training import boosting, figures, linear
from training.beams import Question, Reading, parse_job
from training.suites import Job, jobs_for

ROOT = Path(__file__).parents[1]
DATA = ROOT / "nldb" / "ranking" / "data"
PUBLIC = ("spider-train", "synonyms-train", "dialogue-train", "geo-train")
EVERYDAY = ("chinook", "saas", "messy", "traps", "chinook-taught")
ROUNDS = (16, 8, 3, 1)  # each takes every so-manyth case, and parses with the last one's weights
READINGS_POOLED = 36  # for one question, over the rounds

Key = tuple[str, str, int, str, str]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("bench", type=Path)
    parser.add_argument("--jobs", type=int, default=2)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as corpus, ProcessPoolExecutor(arguments.jobs) as pool:
        subprocess.run([sys.executable, ROOT / "training/corpus/build.py", corpus], check=True)
        suites = [arguments.bench / "suites" / f"{name}.jsonl" for name in (*PUBLIC, *EVERYDAY)]
        suites += sorted(Path(corpus).glob("suites/*.jsonl"))
        train(suites, arguments.bench / "score.py", pool)


def train(suites: list[Path], scorer: Path, pool: Executor) -> None:
    weights: dict[str, float] = {}
    verdicts: dict[Path, dict[bytes, bool]] = defaultdict(dict)
    lessons: dict[Key, list[Reading]] = {}
    for every in ROUNDS:
        jobs = _jobs(suites, scorer, every)
        known = [verdicts[job.database] for job in jobs]
        questions: list[Question] = []
        for job, parsed in zip(
            jobs, pool.map(partial(parse_job, weights), jobs, known), strict=True
        ):
            questions += parsed.questions
            verdicts[job.database] |= parsed.verdicts
            weights = parsed.weights | weights
        for question in questions:
            key = (
                question.suite,
                question.database,
                question.turn,
                question.ask,
                str(question.gold),
            )
            lessons[key] = linear.pooled(linear.lesson(question), lessons.get(key, []))[
                :READINGS_POOLED
            ]
        weights = linear.fit(
            [(beam, linear.importance(k[0])) for k, beam in lessons.items()], weights
        )
        print(f"Parsed {len(questions)} questions and fitted {len(weights)} weights.", flush=True)
    (DATA / "weights.tsv").write_text(linear.weights_text(weights), "utf-8")
    priors = {feature: prior(feature) for feature in weights}
    by_fold = [
        linear.fit(
            [
                (b, linear.importance(k[0]))
                for k, b in lessons.items()
                if boosting.fold_of(k[1]) != fold
            ],
            priors,
        )
        for fold in range(boosting.FOLDS)
    ]
    rescored = boosting.rescore(questions, by_fold)
    (DATA / "trees.jsonl").write_text(boosting.fit_forest(rescored), "utf-8")
    print(figures.table(questions, rescored))
    figures.plot(rescored, ROOT / "docs" / "images" / "precision.png")


def _jobs(suites: list[Path], scorer: Path, every: int) -> list[Job]:
    gapped = [suite for suite in suites if suite.stem not in (*PUBLIC, *EVERYDAY[2:])]
    gapped = [suite for suite in gapped if not suite.stem.endswith("-taught")]
    with_gaps = jobs_for(gapped, scorer, 2 * every) + jobs_for(suites[:1], scorer, 3 * every)
    jobs = jobs_for(suites, scorer, every) + [replace(job, with_gaps=True) for job in with_gaps]
    jobs = [replace(job, with_trials=every == ROUNDS[-1]) for job in jobs]
    return sorted(jobs, key=lambda job: -len(job.cases))


if __name__ == "__main__":
    main()
