"""The log-linear model: a weight for each feature, kept as a text file."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache, cached_property
from importlib.resources import files

from nldb.parsing.chart import RuleScores
from nldb.ranking.priors import prior


class Weights(dict[str, float]):
    def __missing__(self, feature: str) -> float:
        self[feature] = prior(feature)
        return self[feature]

    @cached_property
    def of_rules(self) -> RuleScores:
        return RuleScores(self.score)

    def score(self, features: Iterable[str]) -> float:
        return sum(map(self.__getitem__, features))


def read_data(name: str) -> str:
    return (files("nldb.ranking") / "data" / name).read_text("utf-8")


def parse_weights(text: str) -> Weights:
    rows = (line.split("\t") for line in text.splitlines() if not line.startswith("#"))
    return Weights({feature: float(weight) for weight, feature in rows})


@cache
def trained_weights() -> Weights:
    return parse_weights(read_data("weights.tsv"))
