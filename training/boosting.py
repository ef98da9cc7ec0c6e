"""Fit the trees that give confidence, on scores from databases that the ranker did not see."""

from __future__ import annotations

import json
import zlib
from collections import defaultdict
from dataclasses import dataclass
from itertools import chain
from typing import Any

import lightgbm
import numpy as np
from scipy.sparse import csr_matrix

from nldb.answering.policy import TRY_BELOW
from nldb.ranking.confidence import RATED, WORTH_RATING, Standing, compared, evidence, shares
from training.beams import Question, Reading
from training.linear import importance

FOLDS = 4
TREES = 200
UNANSWERABLE = 3  # how much more they count: they are few, and an answer to one misleads most
RAREST = 20  # databases that a feature must occur in
RISING = dict.fromkeys(("share", "support", "lead", "lead-of-whole", "score", "score-per-word"), 1)
RISING |= {"agreement": 1, "entropy": -1, "whole-rivals": -1}
SETTINGS = {
    "objective": "binary",
    "learning_rate": 0.06,
    "num_leaves": 12,
    "min_data_in_leaf": 40,
    "feature_fraction": 0.5,
    "lambda_l2": 10,
    "seed": 1,
    "deterministic": True,
    "force_row_wise": True,
    "num_threads": 1,
    "verbose": -1,
}


@dataclass
class Rescored:
    """A question's first few readings, as ranked by weights that never saw its database.

    A reading with a likely rival is here twice: before and after their rows are compared.
    """

    question: Question
    readings: list[Reading]
    rows: list[dict[str, float]]
    confidences: list[float]

    @property
    def confidence(self) -> float:
        """That of the first reading, by its rows where nldb would try them."""
        is_tried = len(self.rows) > 1 and self.rows[1]["tried"] and self.confidences[0] < TRY_BELOW
        return self.confidences[1 if is_tried else 0]


def fold_of(database: str) -> int:
    """Databases that differ only by a suffix, as college_1 and college_2 do, share a fold."""
    return zlib.crc32(database.split("_")[0].encode()) % FOLDS


def rescore(questions: list[Question], by_fold: list[dict[str, float]]) -> list[Rescored]:
    return [_rescored(q, by_fold[fold_of(q.database)]) for q in questions if q.readings]


def _rescored(question: Question, weights: dict[str, float]) -> Rescored:
    scored = [sum(weights.get(f, 0) for f in reading.features) for reading in question.readings]
    order = sorted(range(len(scored)), key=lambda index: -scored[index])
    scores, ranked = [scored[i] for i in order], [question.readings[i] for i in order]
    partial = [place for place, reading in enumerate(ranked) if reading.unexplained]
    likely, share = order[: compared(scores)], shares(scores)
    rescored = Rescored(question, [], [], [])
    for place, reading in enumerate(ranked[:RATED]):
        if not place or share[place] >= WORTH_RATING:
            for tried in (False, True) if len(likely) > 1 else (False,):
                covers = [r.gives if tried else r.means for r in ranked[: len(likely)]]
                covered = [i for i, at in enumerate(likely) if i == place or at in covers[place]]
                covering = [i for i, others in enumerate(covers) if order[place] in others]
                standing = Standing(place, covered, covering, partial, tried)
                rescored.readings.append(reading)
                rescored.rows.append(
                    evidence(scores, standing, reading.features, weights, question.words)
                )
    return rescored


def fit_forest(rescored: list[Rescored]) -> str:
    """The trees as text. Also sets each confidence, from trees that never saw its database."""
    rows = [row for each in rescored for row in each.rows]
    seen = defaultdict(set)
    for each in rescored:
        for feature in chain.from_iterable(each.rows):
            seen[feature].add(each.question.database)
    names = sorted(feature for feature, databases in seen.items() if len(databases) >= RAREST)
    settings = SETTINGS | {"monotone_constraints": [RISING.get(name, 0) for name in names]}
    index = {name: place for place, name in enumerate(names)}
    entries = [[(index[f], value) for f, value in row.items() if f in index] for row in rows]
    matrix = csr_matrix(
        (
            np.array([value for row in entries for _, value in row], float),
            np.array([column for row in entries for column, _ in row]),
            np.cumsum([0, *map(len, entries)]),
        ),
        shape=(len(rows), len(names)),
    )
    right = np.array([reading.right for each in rescored for reading in each.readings])
    weights = np.array([_weight(each.question) for each in rescored for _ in each.rows])
    folds = np.array([fold_of(each.question.database) for each in rescored for _ in each.rows])

    def fit(kept: np.ndarray) -> lightgbm.Booster:
        data = lightgbm.Dataset(matrix[kept], right[kept], weight=weights[kept])
        return lightgbm.train(settings, data, TREES)

    predicted = np.zeros(len(rows))
    for fold in range(FOLDS):
        predicted[folds == fold] = fit(folds != fold).predict(matrix[folds == fold])
    remaining = iter(predicted)
    for each in rescored:
        each.confidences = [float(next(remaining)) for _ in each.rows]
    trees = fit(folds >= 0).dump_model()["tree_info"]
    return "".join(json.dumps(_plain(tree["tree_structure"], names)) + "\n" for tree in trees)


def _weight(question: Question) -> float:
    return importance(question.suite) * (1 if question.gold else UNANSWERABLE)


def _plain(node: dict[str, Any], names: list[str]) -> Any:
    if "leaf_value" in node:
        return round(node["leaf_value"], 4)
    branches = (_plain(node[side], names) for side in ("left_child", "right_child"))
    return [names[node["split_feature"]], round(node["threshold"], 4), *branches]
