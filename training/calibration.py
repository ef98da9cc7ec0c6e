"""Join the judge to the ranker and the trees, on databases that none of the three has seen."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize, minimize_scalar
from scipy.special import expit

from nldb.encoder.transformer import Encoder
from nldb.ranking.confidence import JUDGE_WEIGHT, Models, Ranking, judged_places
from nldb.ranking.weights import Weights
from training.boosting import STRANGENESS, weight_of
from training.records import StoredContest
from training.suites import REAL, fold_of, importance

REAL_WEIGHT = 2  # on top of their importance: confidence matters most on real databases
PULL = 5  # towards the trees alone
# No question to learn from has an empty answer, so unbounded this would forbid every one.
BOUNDS = {"blank": (-1.0, 0), "everything": (-2.0, 0), "overturned": (None, 0)}
BOUNDS |= dict.fromkeys(STRANGENESS, (None, 0))


def judgements(contest: StoredContest, encoder: Encoder) -> dict[int, float]:
    """The judge's word on the readings that it would see, and has not seen yet."""
    scores, question = [reading.score for reading in contest.contenders], contest.question
    places = [place for place in judged_places(scores) if contest.stored(place).judgement is None]
    texts = [contest.stored(place).restatement for place in places]
    odds = encoder.judge(question.ask, texts, question.earlier) if texts else []
    return dict(zip(places, odds, strict=True))


def fit(
    contests: list[StoredContest], by_fold: Sequence[Models], *, with_judge: bool = True
) -> Weights:
    judge_weight = _judge_weight(contests) if with_judge else 0
    rows, right, counted = [], [], []
    for contest in contests:
        ranking, question = Ranking(contest, judge_weight), contest.question
        place, models = ranking.order[0], by_fold[fold_of(question.database)]
        if contest.contenders[place].unexplained or contest.contenders[place].is_guess:
            continue
        for tried in (False, True) if contest.may_try else (False,):
            by_trees = models.trees.log_odds(ranking.evidence(place, tried, models.weights))
            rows.append(ranking.signals(place, tried, by_trees))
            right.append(contest.contenders[place].right)
            counted.append(weight_of(question) * (REAL_WEIGHT if question.suite in REAL else 1))
    names = list(rows[0])
    signals = np.array([[row[name] for name in names] for row in rows], float)
    labels, weights = np.array(right, float), np.array(counted) / np.mean(counted)
    start = np.array([name == "trees" for name in names], float)

    def loss(coefficients: np.ndarray) -> tuple[float, np.ndarray]:
        odds, drift = signals @ coefficients, coefficients - start
        value = weights @ (np.logaddexp(0, odds) - labels * odds) + PULL / 2 * drift @ drift
        return value, signals.T @ (weights * (expit(odds) - labels)) + PULL * drift

    bounds = [BOUNDS.get(name, (None, None)) for name in names]
    found = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds)
    return Weights({JUDGE_WEIGHT: judge_weight, **dict(zip(names, found.x.tolist(), strict=True))})


def _judge_weight(contests: list[StoredContest]) -> float:
    """That which gives the right readings the most probability."""
    beams = []
    for contest in contests:
        places = judged_places([reading.score for reading in contest.contenders])
        readings = [contest.contenders[place] for place in places]
        right = np.array([reading.right for reading in readings])
        if right.any() and not right.all():
            scores = np.array([reading.score for reading in readings])
            judged = np.array(contest.judged(places))
            beams.append((scores, judged, right, importance(contest.question.suite)))

    def loss(judge_weight: float, temperature: float) -> float:
        total = 0.0
        for scores, judged, right, weight in beams:
            joint = (scores + judge_weight * judged) / temperature
            total += weight * (np.logaddexp.reduce(joint) - np.logaddexp.reduce(joint[right]))
        return total

    # Only the order matters here, so each weight is tried at its own best temperature.
    def best_loss(judge_weight: float) -> float:
        found = minimize_scalar(
            lambda t: loss(judge_weight, t), bounds=(0.5, 6), options={"xatol": 0.1}
        )
        return float(found.fun)

    return float(minimize_scalar(best_loss, bounds=(0.01, 3), options={"xatol": 0.05}).x)
