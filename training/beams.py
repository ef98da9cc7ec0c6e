"""Parse every question with the weights so far, and label what is in its beam."""

from __future__ import annotations

import gc
import random
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import nldb
from nldb.answering.contest import LiveContest
from nldb.answering.interpreter import Interpreter
from nldb.answering.responder import Responder
from nldb.answering.trials import Trials
from nldb.dialogue.context import Context
from nldb.errors import DatabaseError
from nldb.language.lexicon import Lexicon
from nldb.language.spelling import read_words
from nldb.language.tokens import tokenize
from nldb.parsing.chart import TooMuchWorkError
from nldb.ranking.candidate import Candidate
from nldb.ranking.weights import Weights
from training import gaps
from training.alignment import Aligner
from training.disguise import disguise
from training.exposure import mark_as_seen
from training.labels import Labeller
from training.mutants import mutant
from training.records import Question, Reading
from training.rows import Json, open_database
from training.suites import Job, is_held_out

# A few more are compared than in use, since other weights will rank them otherwise.
COMPARED = 6
COMPARED_MARGIN = 5.0  # in score
QUERY_SECONDS = 2
READ_AHEAD = 32  # cases
NEAR = 1  # the distance from the gold query up to which a reading's senses are trusted


@dataclass
class Parsed:
    questions: list[Question]
    verdicts: dict[bytes, bool]


def parse_job(
    weights: dict[str, float], strangers: list[Path], job: Job, verdicts: dict[bytes, bool]
) -> Parsed:
    with tempfile.TemporaryDirectory() as folder:
        path, domain, cases, originals = job.database, job.domain, job.cases, {}
        if job.disguise:
            path = Path(folder, "disguised.sqlite")
            originals = disguise(job.database, strangers, path)
        if job.with_gaps:
            with nldb.connect(path) as whole:
                hidden = gaps.columns_to_hide(whole.domain)
                missed = gaps.near_misses(cases[::3], whole.responder.lexicon)
            domain, cases = gaps.hiding(hidden, Path(folder)), gaps.unanswerable(cases, hidden)
            cases += missed
        with nldb.connect(path, domain, job.today, timeout=QUERY_SECONDS) as database:
            responder = database.responder
            responder.interpreter = Interpreter(responder.lexicon, Weights(weights))
            labeller = Labeller(responder, open_database(job.database), originals, verdicts)
            label = partial(_question, responder, labeller, Aligner(responder.lexicon, labeller))
            questions = []
            gc.freeze()
            for case in _read_ahead(cases, responder.lexicon):
                context = Context()
                for number, turn in enumerate(case["turns"]):
                    suite = case["suite"] + "-disguised" * job.disguise
                    where = (suite, case["db"], case.get("kind", ""), number)
                    questions.append(Question(*where, turn["ask"], bool(turn["gold"])))
                    taken = label(questions[-1], turn | {"follows": number > 0}, context)
                    if not is_held_out(case["db"]):
                        mark_as_seen(questions[-1])
                    if taken:
                        context = context.after(responder.turn(taken))
                    elif turn["gold"]:
                        break  # what follows a misread turn would be marked wrong for that alone
            gc.unfreeze()
    return Parsed(questions, verdicts)


def _read_ahead(cases: list[Json], lexicon: Lexicon) -> Iterator[Json]:
    for start in range(0, len(cases), READ_AHEAD):
        batch = cases[start : start + READ_AHEAD]
        asked = (turn["ask"] for case in batch for turn in case["turns"])
        lexicon.linker.expect(read_words(tokenize(question), lexicon) for question in asked)
        yield from batch


def _question(
    responder: Responder,
    labeller: Labeller,
    aligner: Aligner,
    question: Question,
    turn: Json,
    context: Context,
) -> Candidate | None:
    """Fill in a question. Returns its right reading, if it has one."""
    try:
        found = responder.interpret(question.ask, context)
    except (TooMuchWorkError, DatabaseError):
        return None
    contest = responder.contest(found, context, Trials(responder.compiler, responder.runner))
    question.setting, question.may_try = contest.setting, contest.may_try
    question.earlier = responder.earlier_restatement(context)
    for candidate, contender in zip(contest.candidates, contest.contenders, strict=True):
        contender.features = tuple(map(sys.intern, contender.features))
        in_chart = len(contender.features) - len(candidate.whole_features)
        reading = Reading(**vars(contender), in_chart=in_chart, right=False, distance=0)
        reading.restatement = responder.restater.restate(candidate.core)
        question.readings.append(reading)
    with suppress(DatabaseError):
        _compare(question.readings, contest)
    for candidate, reading in zip(contest.candidates, question.readings, strict=True):
        reading.right = labeller.is_right(turn, candidate.form, contest.trial)
        if reading.right:
            reading.distance = labeller.distance(turn, candidate.core) + bool(reading.unexplained)
    rights = [place for place, reading in enumerate(question.readings) if reading.right]
    best = min(rights, key=lambda place: question.readings[place].distance, default=None)
    is_near = best is not None and question.readings[best].distance <= NEAR
    right_one = contest.candidates[best] if best is not None else None
    question.alignment = aligner.align(turn, found.lattice, right_one if is_near else None)
    if right_one and (changed := mutant(right_one.core, random.Random(question.ask))):
        question.mutant = responder.restater.restate(changed)
    return right_one


def _compare(readings: list[Reading], contest: LiveContest) -> None:
    likely = [
        i
        for i, r in enumerate(readings[:COMPARED])
        if r.score >= readings[0].score - COMPARED_MARGIN
    ]
    for place in likely:
        reading = readings[place]
        reading.is_vetoed = contest.is_vetoed(place)
        reading.means = frozenset(o for o in likely if contest.covers(place, o, tried=False))
        if contest.may_try:
            reading.gives = frozenset(o for o in likely if contest.covers(place, o, tried=True))
            reading.finding = contest.finding(place)
