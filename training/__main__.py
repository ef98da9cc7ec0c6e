"""Rebuild the ranker's weights, its trees and the calibration, with the encoder as it is.

    python -m training [BENCH] [--refit]

BENCH is a folder of further suites, with suites/ and db/. The run is deterministic. It keeps the
parsed beams in build/training/, and prints figures from cross-validation by database.
"""

from __future__ import annotations

import argparse
from concurrent.futures import Executor, ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path

from nldb.encoder.transformer import trained_encoder
from nldb.ranking.confidence import Models
from nldb.ranking.weights import Weights, trained_weights
from training import boosting, calibration, figures, linear, rounds
from training.records import StoredContest, load, save
from training.rounds import Beams
from training.suites import BEAMS, BUILD, FOLDS, ROOT, build_suites, fold_of, is_held_out

DATA = ROOT / "nldb" / "ranking" / "data"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("bench", type=Path, nargs="?")
    parser.add_argument("--refit", action="store_true", help="fit on the beams of the last run")
    parser.add_argument("--warm", action="store_true", help="start from the weights that ship")
    parser.add_argument(
        "--rounds", type=int, nargs="+", default=[16, 6, 1], help="each parses every Nth case"
    )
    parser.add_argument("--jobs", type=int, default=2)
    arguments = parser.parse_args()
    with ProcessPoolExecutor(arguments.jobs) as pool:
        if arguments.refit:
            pool.submit(int).result()  # the workers start before there is much to copy
            beams = load(BEAMS)
        else:
            start = trained_weights() if arguments.warm else Weights()
            suites = build_suites(BUILD / "corpus", arguments.bench)
            beams = rounds.parse(suites, arguments.rounds, start, pool)
            save(BEAMS, beams)
        fit(beams, pool)


def fit(beams: Beams, pool: Executor) -> None:
    weights = [beams.fitted(Weights(), without_fold=fold) for fold in range(FOLDS + 1)]
    questions = [question for question in beams.questions if question.readings]
    contests = [StoredContest(q, weights[fold_of(q.database)]) for q in questions]
    forests = boosting.fit_forests(contests, weights)
    unjudged = [Models(*pair, Weights(trees=1)) for pair in zip(weights, forests, strict=True)]
    print("Every database, without the judge:")
    print(figures.table(figures.results(beams.questions, unjudged)), flush=True)

    held_out = [contest for contest in contests if is_held_out(contest.question.database)]
    for contest, odds in zip(held_out, pool.map(_judged, held_out, chunksize=200), strict=True):
        for place, judgement in odds.items():
            contest.stored(place).judgement = judgement
    save(BEAMS, beams)
    unseen = [question for question in beams.questions if is_held_out(question.database)]
    for with_judge in (False, True):
        calibrated = calibration.fit(held_out, unjudged, with_judge=with_judge)
        by_fold = [replace(models, calibration=calibrated) for models in unjudged]
        print(f"Databases that the encoder never saw, with{'' if with_judge else 'out'} the judge:")
        print(figures.table(figures.results(unseen, by_fold)))
    (DATA / "weights.tsv").write_text(linear.weights_text(weights[-1]), "utf-8")
    (DATA / "trees.jsonl").write_text(boosting.forest_text(forests[-1]), "utf-8")
    (DATA / "calibration.tsv").write_text(linear.weights_text(calibrated), "utf-8")


def _judged(contest: StoredContest) -> dict[int, float]:
    return calibration.judgements(contest, trained_encoder())


if __name__ == "__main__":
    main()
