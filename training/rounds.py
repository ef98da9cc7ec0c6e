"""Parse the suites in rounds, each with the weights fitted on the one before."""

from __future__ import annotations

from collections import defaultdict
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from nldb.ranking.weights import Weights
from training import linear
from training.beams import parse_job
from training.corpus.build import CORPUS, folder_of
from training.records import Question, Reading
from training.suites import REAL, Job, fold_of, importance, jobs_for

READINGS_POOLED = 24  # for one question, over the rounds
DISGUISED = 5  # one case in so many is asked of a disguised database instead
GAPPED = 3  # and one in so many is tried as a question that must be refused

Key = tuple[str, str, int, str, str]


@dataclass
class Beams:
    questions: list[Question] = field(default_factory=list)  # of the last round
    lessons: dict[Key, list[Reading]] = field(default_factory=dict)  # of all rounds

    def fitted(self, start: Weights, without_fold: int | None = None) -> Weights:
        lessons = self.lessons.items()
        beams = [(beam, importance(k[0])) for k, beam in lessons if fold_of(k[1]) != without_fold]
        return linear.fit(beams, start)


def parse(suites: list[Path], rounds: list[int], weights: Weights, pool: Executor) -> Beams:
    """Each round takes every so-manyth case."""
    beams = Beams()
    verdicts: dict[tuple[Path, bool], dict[bytes, bool]] = defaultdict(dict)
    strangers = [job.database for job in jobs_for(list(filter(_is_corpus, suites)), 50)]
    for number, every in enumerate(rounds):
        weights = beams.fitted(weights) if number else weights
        jobs, beams.questions = _jobs(suites, every), []
        known = [verdicts[job.database, job.disguise] for job in jobs]
        parsed = pool.map(partial(parse_job, dict(weights), strangers), jobs, known)
        for job, each in zip(jobs, parsed, strict=True):
            beams.questions += each.questions
            verdicts[job.database, job.disguise] |= each.verdicts
        for q in beams.questions:
            key = (q.suite, q.database, q.turn, q.ask, q.earlier)
            pooled = linear.pooled(linear.lesson(q), beams.lessons.get(key, []))
            beams.lessons[key] = pooled[:READINGS_POOLED]
        print(f"Parsed {len(beams.questions)} questions.", flush=True)
    return beams


def _is_corpus(suite: Path) -> bool:
    return folder_of(suite.stem) == CORPUS


def _jobs(suites: list[Path], every: int) -> list[Job]:
    jobs = []
    for job in jobs_for(suites, every):
        names = {case["suite"] for case in job.cases}
        is_tidy = "spider-train" in names or any(_is_corpus(Path(name)) for name in names)
        if job.domain is None and (is_tidy or names.intersection(REAL)):
            jobs.append(replace(job, cases=job.cases[1::GAPPED], with_gaps=True))
        if job.domain is None and is_tidy:
            jobs.append(replace(job, cases=job.cases[::DISGUISED], disguise=True))
            job.cases = [case for place, case in enumerate(job.cases) if place % DISGUISED]
        jobs.append(job)
    return sorted((job for job in jobs if job.cases), key=lambda job: -len(job.cases))
