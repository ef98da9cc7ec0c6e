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

from benchmarks.training.beams import Question, Reading
from benchmarks.training.linear import importance
from nldb.ranking.confidence import RATED, WORTH_RATING, evidence, shares

FOLDS = 4
TREES = 200
RAREST = 20  # databases that a feature must occur in
RISING = {"share": 1, "lead": 1, "score": 1, "score-per-word": 1, "entropy": -1}
SETTINGS = {
    "objective": "binary",
    "learning_rate": 0.06,
    "num_leaves": 12,
    "min_data_in_leaf": 40,
    "feature_fraction": 0.5,
    "lambda_l2": 10,
    "seed": 1,
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 1,
    "verbose": -1,
}


@dataclass
class Rescored:
    """A question's first few readings, as ranked by weights that never saw its database."""

    question: Question
    readings: list[Reading]
    rows: list[dict[str, float]]
    confidences: list[float]


def fold_of(database: str) -> int:
    """Databases that differ only by a suffix, as college_1 and college_2 do, share a fold."""
    return zlib.crc32(database.split("_")[0].encode()) % FOLDS


def rescore(questions: list[Question], by_fold: list[dict[str, float]]) -> list[Rescored]:
    rescored = []
    for question in questions:
        weights = by_fold[fold_of(question.database)]
        scored = [(sum(weights.get(f, 0) for f in r.features), r) for r in question.readings]
        scored.sort(key=lambda pair: -pair[0])
        if readings := [reading for _, reading in scored[:RATED]]:
            scores = [score for score, _ in scored]
            rated = [
                i
                for i, share in enumerate(shares(scores)[:RATED])
                if not i or share >= WORTH_RATING
            ]
            rows = [evidence(scores, i, readings[i].features, question.words) for i in rated]
            readings = readings[: len(rows)]
            rescored.append(Rescored(question, readings, rows, shares(scores)[:RATED]))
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
    weights = np.array([importance(each.question.suite) for each in rescored for _ in each.rows])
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


def _plain(node: dict[str, Any], names: list[str]) -> Any:
    if "leaf_value" in node:
        return round(node["leaf_value"], 4)
    branches = (_plain(node[side], names) for side in ("left_child", "right_child"))
    return [names[node["split_feature"]], round(node["threshold"], 4), *branches]
