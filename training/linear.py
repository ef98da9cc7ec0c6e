"""Fit the log-linear model: the marginal likelihood of right readings, drawn towards the priors."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

from nldb.answering.interpreter import KNOWN_BUT_UNEXPLAINED
from nldb.ranking.priors import prior
from nldb.ranking.weights import Weights
from training.exposure import SEEN
from training.records import Question, Reading

PULL = 8  # towards the priors
MARGIN = 0.7  # by which a right reading should lead
IN_CHART = 0.3  # how much a question counts when only the chart's features are seen
ITERATIONS = 80


def lesson(question: Question) -> list[Reading]:
    """Where a question must be refused, the right readings are those that admit as much."""
    if question.is_answerable:
        return question.readings
    return [
        replace(r, right=bool(r.unexplained), distance=r.features.count(KNOWN_BUT_UNEXPLAINED))
        for r in question.readings
    ]


def pooled(new: list[Reading], old: list[Reading]) -> list[Reading]:
    """Readings that once led the beam stay as warnings, even after they fall out of it."""
    seen = {tuple(sorted(reading.features)) for reading in new}
    return new + [reading for reading in old if tuple(sorted(reading.features)) not in seen]


def teaching(readings: Sequence[Reading]) -> list[Reading]:
    """A beam less the readings that are right in their rows but probably by accident."""
    nearest = min((r.distance for r in readings if r.right), default=None)
    if nearest is None or nearest > 3:
        return []
    kept = [r for r in readings if not r.right or r.distance == nearest]
    return kept if not all(r.right for r in kept) else []


def count_matrix(rows: Sequence[Iterable[str]], index: dict[str, int]) -> csr_matrix:
    """Feature counts, adding new features to `index`."""
    lists = [[index.setdefault(feature, len(index)) for feature in row] for row in rows]
    starts = np.cumsum([0, *map(len, lists)])
    columns = np.fromiter(chain.from_iterable(lists), np.int32)
    matrix = csr_matrix((np.ones(len(columns)), columns, starts), shape=(len(rows), len(index)))
    matrix.sum_duplicates()
    return matrix


def fit(beams: list[tuple[list[Reading], float]], start: Mapping[str, float]) -> Weights:
    """`beams` pairs each question's readings with how much the question counts."""
    beams = [(kept, weight) for readings, weight in beams if (kept := teaching(readings))]
    # The chart prunes before a form is whole, so its own features must rank well alone too.
    beams += [
        ([replace(r, features=r.features[: r.in_chart]) for r in beam], weight * IN_CHART)
        for beam, weight in beams[::2]
    ]
    index: dict[str, int] = {}
    readings = [reading for beam, _ in beams for reading in beam]
    counts = count_matrix([reading.features for reading in readings], index)
    sizes = np.array([len(beam) for beam, _ in beams])
    firsts = np.cumsum(sizes) - sizes
    # What all the readings of a question share cannot tell them apart, and costs time.
    counts = counts - counts[np.repeat(firsts, sizes)]
    counts.eliminate_zeros()
    transposed = counts.T.tocsr()
    right = np.array([reading.right for reading in readings])
    counted = np.array([weight for _, weight in beams])
    priors = np.array([prior(feature) for feature in index])
    # Steps are smaller for common features, which makes the search converge in fewer of them.
    scale = 1 / np.sqrt(0.02 * np.diff(transposed.indptr) + PULL)

    def loss(scaled: np.ndarray) -> tuple[float, np.ndarray]:
        drift = scaled * scale
        scores = counts @ (priors + drift) + MARGIN * ~right
        mass = np.exp(scores - np.repeat(np.maximum.reduceat(scores, firsts), sizes)) + 1e-200
        total, good = np.add.reduceat(mass, firsts), np.add.reduceat(mass * right, firsts)
        error = mass / np.repeat(total, sizes) - mass * right / np.repeat(good, sizes)
        value = counted @ (np.log(total) - np.log(good)) + PULL / 2 * drift @ drift
        return value, (transposed @ (error * np.repeat(counted, sizes)) + PULL * drift) * scale

    first = (np.array([start.get(feature, prior(feature)) for feature in index]) - priors) / scale
    found = minimize(loss, first, jac=True, method="L-BFGS-B", options={"maxiter": ITERATIONS})
    fitted = priors + found.x * scale
    return Weights(zip(index, fitted.tolist(), strict=True))


def weights_text(weights: dict[str, float]) -> str:
    """Every other feature weighs its prior."""
    shipped = ((f, w) for f, w in weights.items() if not f.endswith(SEEN))
    moved = sorted((f, w) for f, w in shipped if abs(w - prior(f)) >= 0.02)
    lines = (f"{weight:.2f}\t{feature}\n" for feature, weight in moved)
    return "# Built by training: a weight and a feature on each line.\n" + "".join(lines)
