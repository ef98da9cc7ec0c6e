"""Parse every question with the weights so far, and label what is in its beam."""

from __future__ import annotations

import gc
import sys
import time
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import nldb
from nldb.answering.interpreter import Interpreter
from nldb.dialogue.context import Context, Turn
from nldb.dialogue.earlier import Earlier
from nldb.domain.build import read_domain
from nldb.english.restatement import Restater
from nldb.language.lexicon import Lexicon
from nldb.parsing.chart import TooMuchWorkError
from nldb.ranking.candidate import Candidate
from nldb.ranking.confidence import Trial
from nldb.ranking.weights import Weights
from nldb.sql.compiler import Compiler
from training import gaps
from training.labels import Labeller, distance, telling_columns
from training.suites import Job, scorer_module

JUDGED = 20  # readings of each question
TRIED = 6
TRIED_MARGIN = 4.5  # in score


@dataclass
class Reading:
    features: tuple[str, ...]
    right: bool
    distance: int
    score: float
    unexplained: list[str]
    is_guess: bool
    restatement: str
    in_chart: int  # how many of the features, from the first, the chart knows of
    means: frozenset[int] = frozenset()  # the places of the readings that it covers by meaning
    gives: frozenset[int] = frozenset()  # and by rows


@dataclass
class Question:
    suite: str
    database: str
    kind: str
    turn: int
    ask: str
    gold: list[str]
    seconds: float
    words: int
    readings: list[Reading] = field(default_factory=list)


@dataclass
class Parsed:
    questions: list[Question]
    weights: dict[str, float]  # with every feature that was met
    verdicts: dict[bytes, bool]


def parse_job(weights: dict[str, float], job: Job, verdicts: dict[bytes, bool]) -> Parsed:
    database = nldb.connect(job.database, job.domain, job.today)
    engine, lexicon, cases = database.engine, database.responder.lexicon, job.cases
    if job.with_gaps:
        hidden = gaps.columns_to_hide(lexicon.domain)
        lexicon = Lexicon(*read_domain(engine, shape=partial(gaps.without, hidden)))
        cases = gaps.unanswerable(cases, hidden)
    domain = lexicon.domain
    scorer = scorer_module(job.scorer)
    labeller = Labeller(
        scorer, scorer.open_database(job.database), Compiler(engine.dialect), verdicts
    )
    interpreter = Interpreter(lexicon, Weights(weights))
    columns = telling_columns([a for entity in domain.entities for a in entity.attributes])
    restater = Restater(domain)

    def labelled(turn: dict[str, Any], found: Candidate, place: int) -> Reading:
        right = labeller.is_right(turn, found.form)
        return Reading(
            tuple(map(sys.intern, found.features)),
            right,
            distance(turn, found.core, columns) + bool(found.unexplained) if right else 0,
            found.score,
            [found.chart.lattice.words[index].text for index in found.unexplained],
            found.is_guess,
            restater.restate(found.core) if right or place < 2 else "",
            len(found.features) - len(found.whole_features),
        )

    questions = []
    gc.freeze()
    for case in cases:
        context = Context()
        for number, turn in enumerate(case["turns"]):
            start = time.process_time()
            discourse = Earlier(context, interpreter.lexicon.graph) if context.turns else None
            try:
                candidates = interpreter.interpret(turn["ask"], job.today, discourse).candidates
            except TooMuchWorkError:
                candidates = []
            seconds = time.process_time() - start
            gold = [gold["sql"] for gold in turn["gold"]]
            where = (case["suite"], case["db"], case.get("kind", ""), number)
            readings = [labelled(turn, found, i) for i, found in enumerate(candidates[:JUDGED])]
            if job.with_trials:
                _compare(readings, candidates, database.responder.trial)
            words = len(candidates[0].chart.lattice.words) if candidates else 0
            questions.append(Question(*where, turn["ask"], gold, seconds, words, readings))
            # Each turn is learned after the right reading of the one before, where there is one.
            taken = min(range(len(readings)), key=lambda i: not readings[i].right, default=None)
            if gold and taken is not None:
                context = context.after(
                    Turn(candidates[taken].core, database.responder.rows_if_any)
                )
    met = {
        feature: weight for feature, weight in interpreter.weights.items() if feature not in weights
    }
    return Parsed(questions, met, verdicts)


def _compare(readings: list[Reading], candidates: list[Candidate], trial: Trial) -> None:
    """A few more than are compared in use, since other weights will rank them otherwise."""
    likely = [c for c in candidates[:TRIED] if c.score >= candidates[0].score - TRIED_MARGIN]
    outcomes = [trial(found) for found in likely] if len(likely) > 1 else []
    for reading, outcome in zip(readings, outcomes, strict=False):
        untried = replace(outcome, rows=())
        reading.means = frozenset(i for i, other in enumerate(outcomes) if untried.covers(other))
        reading.gives = frozenset(i for i, other in enumerate(outcomes) if outcome.covers(other))
