"""Fit the trees that rate a reading, on scores from databases that the ranker did not see."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import lightgbm
import numpy as np
from scipy.sparse import csr_matrix

from nldb.ranking.confidence import Ranking
from nldb.ranking.trees import Forest
from training.records import Question, StoredContest
from training.suites import FOLDS, fold_of, importance

TREES = 300
UNANSWERABLE = 3  # how much more they count: they are few, and an answer to one misleads most
RAREST = 30  # databases that a feature must occur in
RISING = dict.fromkeys(("share", "support", "lead", "lead-of-whole", "score", "score-per-word"), 1)
RISING |= {"agreement": 1, "spelt-out": 1, "entropy": -1, "whole-rivals": -1}
STRANGENESS = ("columns", "unread-names", "undeclared-links", "wide-tables")
RISING |= dict.fromkeys(STRANGENESS, -1)
SETTINGS = {
    "objective": "binary",
    "learning_rate": 0.08,
    "num_leaves": 31,
    "extra_trees": True,  # random thresholds carry over better to unseen databases
    "max_bin": 63,
    "min_data_in_leaf": 40,
    "feature_fraction": 0.3,
    "lambda_l2": 10,
    "seed": 1,
    "deterministic": True,
    "force_row_wise": True,
    "num_threads": 2,
    "verbose": -1,
}


def fit_forests(
    contests: list[StoredContest], weights: Sequence[Mapping[str, float]]
) -> list[Forest]:
    """A forest without each fold, and last one on all of them. `weights` are by fold too."""
    rows, right, questions = [], [], []
    for contest in contests:
        ranking, own = Ranking(contest, 0), weights[fold_of(contest.question.database)]
        # A reading with a likely rival is here twice: before and after their rows are compared.
        for tried in (False, True) if contest.may_try and len(ranking.likely) > 1 else (False,):
            for place in ranking.rated:
                rows.append(ranking.evidence(place, tried, own))
                right.append(contest.contenders[place].right)
                questions.append(contest.question)
    seen = defaultdict(set)
    for row, question in zip(rows, questions, strict=True):
        for feature in row:
            seen[feature].add(question.database)
    names = sorted(feature for feature, databases in seen.items() if len(databases) >= RAREST)
    settings = SETTINGS | {"monotone_constraints": [RISING.get(name, 0) for name in names]}
    matrix, labels = _sparse_matrix(rows, names), np.array(right)
    counted = np.array([weight_of(question) for question in questions])
    folds = np.array([fold_of(question.database) for question in questions])

    def fit(kept: np.ndarray) -> Forest:
        data = lightgbm.Dataset(matrix[kept], labels[kept], weight=counted[kept])
        trees = lightgbm.train(settings, data, TREES).dump_model()["tree_info"]
        return Forest([_plain(tree["tree_structure"], names) for tree in trees])

    return [fit(folds != fold) for fold in range(FOLDS + 1)]


def weight_of(question: Question) -> float:
    return importance(question.suite) * (1 if question.is_answerable else UNANSWERABLE)


def forest_text(forest: Forest) -> str:
    return "".join(json.dumps(tree) + "\n" for tree in forest.trees)


def _sparse_matrix(rows: Sequence[Mapping[str, float]], names: Sequence[str]) -> csr_matrix:
    index = {name: place for place, name in enumerate(names)}
    entries = [[(index[f], value) for f, value in row.items() if f in index] for row in rows]
    values = np.array([value for row in entries for _, value in row], float)
    columns = np.array([column for row in entries for column, _ in row])
    starts = np.cumsum([0, *map(len, entries)])
    return csr_matrix((values, columns, starts), shape=(len(rows), len(names)))


def _plain(node: dict[str, Any], names: list[str]) -> Any:
    if "leaf_value" in node:
        return round(node["leaf_value"], 4)
    branches = (_plain(node[side], names) for side in ("left_child", "right_child"))
    return [names[node["split_feature"]], round(node["threshold"], 4), *branches]
