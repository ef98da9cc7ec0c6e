"""Boosted decision trees, evaluated without a numerical library."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from nldb.ranking.weights import read_data


@dataclass(frozen=True)
class Forest:
    """A tree is a leaf's value, or [feature, threshold, tree if at most that, tree if above]."""

    trees: list[Any]

    def log_odds(self, features: Mapping[str, float]) -> float:
        total, value_of = 0.0, features.get
        for tree in self.trees:
            while type(tree) is list:
                tree = tree[2] if value_of(tree[0], 0) <= tree[1] else tree[3]
            total += tree
        return total


@cache
def trained_forest() -> Forest:
    return Forest([json.loads(line) for line in read_data("trees.jsonl").splitlines()])
