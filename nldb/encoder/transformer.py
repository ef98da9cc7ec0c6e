"""The forward pass of a BERT encoder, with heads for linking and for judging."""

from __future__ import annotations

import zlib
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import accumulate, groupby, pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nldb.encoder.archive import mapped_arrays
from nldb.encoder.threads import one_blas_thread
from nldb.encoder.wordpiece import Tokens, WordPiece

DATA = Path(__file__).parent / "data"
HEADS = 12
LAYERS = 6
NAMES_KEPT = 30_000
ROWS_IN_CACHE = 32
SHARPNESS = 20  # turns the cosine of a word and a name into log odds

Matrix = NDArray[np.floating[Any]]


class Encoder:
    def __init__(self, folder: Path) -> None:
        self.tokenizer = WordPiece((folder / "vocabulary.txt").read_text("utf-8").splitlines())
        stored = mapped_arrays(folder / "encoder.npz")
        # Matrices are stored as bytes with a scale for each row. Few pieces are ever read.
        self._pieces, self._piece_scales = stored.pop("pieces"), stored.pop("pieces.scale")
        self._weights = _unpacked(stored)
        self.edition = zlib.crc32(self._weights["nothing.weight"].tobytes())
        # A database is read afresh after each write, mostly to the same names.
        self._names: dict[str, Matrix] = {}

    def names(self, texts: Sequence[str]) -> Matrix:
        """A unit vector, at half precision, for each name of a table, column or value."""
        known = self._names = self._names if len(self._names) < NAMES_KEPT else {}
        if new := [text for text in dict.fromkeys(texts) if text not in known]:
            encoded = self._encode([self.tokenizer.text(text) for text in new])
            vectors = _unit(np.array([hidden.mean(axis=0) for hidden in encoded]))
            known.update(zip(new, vectors.astype(np.float16), strict=True))
        return np.array([known[text] for text in texts])

    def words(self, questions: Sequence[Sequence[str]]) -> list[Matrix]:
        """For each question, a vector for each word in its context."""
        inputs = [self.tokenizer.words(words) for words in questions]
        encoded = self._encode([tokens for tokens, _ in inputs])
        return [
            np.array([hidden[place.start : place.stop].mean(axis=0) for place in places])
            for hidden, (_, places) in zip(encoded, inputs, strict=True)
        ]

    @one_blas_thread()
    def links(self, words: Matrix, names: Matrix) -> Matrix:
        """For each word, the probability that it stands for each name. The rest is for none."""
        scores = SHARPNESS * _unit(words) @ names.T
        return _softmax(np.hstack([scores, self._linear("nothing", words)]), axis=1)[:, :-1]

    def judge(self, question: str, readings: Sequence[str], earlier: str = "") -> list[float]:
        """The log odds that each restatement says just what the question asks."""
        distinct = list(dict.fromkeys(readings))
        pairs = [self.tokenizer.pair(question, reading, earlier) for reading in distinct]
        pooled = np.array([hidden.mean(axis=0) for hidden in self._encode(pairs)])
        odds = dict(zip(distinct, self._linear("judge", pooled)[:, 0], strict=True))
        return [round(float(odds[reading]), 2) for reading in readings]

    @one_blas_thread()
    def _encode(self, inputs: Sequence[Tokens]) -> list[Matrix]:
        """Inputs are laid end to end with no padding, and only attention parts them.

        They go by length, so that attention takes all those of one length at once.
        """
        order = sorted(range(len(inputs)), key=lambda place: len(inputs[place].pieces))
        inputs = [inputs[place] for place in order]
        lengths = [len(tokens.pieces) for tokens in inputs]
        pieces, segments, matches = (np.concatenate(part) for part in zip(*inputs, strict=True))
        places = np.concatenate([np.arange(length) for length in lengths])
        weights = self._weights
        x = self._pieces[pieces] * self._piece_scales[pieces] + weights["places"][places]
        x = self._norm("norm", x + weights["segments"][segments], weights["matches"][matches])
        for layer in (f"layers.{number}" for number in range(LAYERS)):
            attended = _attention(self._linear(f"{layer}.project", x), lengths)
            x = self._norm(f"{layer}.merge_norm", self._linear(f"{layer}.merge", attended), x)
            wide = _gelu(self._linear(f"{layer}.widen", x))
            x = self._norm(f"{layer}.narrow_norm", self._linear(f"{layer}.narrow", wide), x)
        bounds = dict(zip(order, pairwise(accumulate(lengths, initial=0)), strict=True))
        return [x[slice(*bounds[place])] for place in range(len(inputs))]

    def _linear(self, name: str, x: Matrix) -> Matrix:
        product: Matrix = x @ self._weights[f"{name}.weight"].T
        product += self._weights[f"{name}.bias"]
        return product

    def _norm(self, name: str, x: Matrix, residual: Matrix) -> Matrix:
        """The layer norm of their sum, written over `x`."""
        x += residual
        x -= x.mean(axis=1, keepdims=True)
        x /= np.sqrt(np.einsum("ij,ij->i", x, x) / x.shape[1] + 1e-12)[:, None]
        x *= self._weights[f"{name}.weight"]
        x += self._weights[f"{name}.bias"]
        return x


def _unpacked(stored: Mapping[str, Matrix]) -> dict[str, Matrix]:
    """The matrices share one block, which is big enough for numpy to ask for large pages."""
    weights = {name: array for name, array in stored.items() if not name.endswith(".scale")}
    packed = {name: array for name, array in weights.items() if f"{name}.scale" in stored}
    block = np.empty(sum(array.size for array in packed.values()), np.float32)
    for name, array in packed.items():
        # By columns, as a product with few rows is quicker that way.
        matrix, block = block[: array.size].reshape(array.shape, order="F"), block[array.size :]
        matrix[:] = array
        matrix *= stored[f"{name}.scale"]
        weights[name] = matrix
    return weights


def _attention(projected: Matrix, lengths: Sequence[int]) -> Matrix:
    attended, end = np.empty((len(projected), projected.shape[1] // 3), projected.dtype), 0
    for length, alike in groupby(lengths):
        count = len(list(alike))
        start, end = end, end + count * length
        parts = projected[start:end].reshape(count, length, 3, HEADS, -1)
        queries, keys, values = parts.transpose(2, 0, 3, 1, 4)
        # A row for each key, since numpy is slow to sum along a short last axis.
        scores = keys @ queries.swapaxes(2, 3)
        scores *= queries.shape[-1] ** -0.5
        heads = attended[start:end].reshape(count, length, HEADS, -1).swapaxes(1, 2)
        np.matmul(_softmax(scores, axis=2).swapaxes(2, 3), values, out=heads)
    return attended


def _softmax(scores: Matrix, axis: int) -> Matrix:
    """Written over the scores."""
    scores -= scores.max(axis, keepdims=True)
    np.exp(scores, out=scores)
    scores /= scores.sum(axis, keepdims=True)
    return scores


def _gelu(x: Matrix) -> Matrix:
    """Written over `x`, a few rows at a time so that they stay in the processor's cache."""
    for start in range(0, len(x), ROWS_IN_CACHE):
        rows = x[start : start + ROWS_IN_CACHE]
        gate = np.square(rows)
        gate *= 0.0356774
        gate += 0.7978846
        gate *= rows
        np.tanh(gate, out=gate)
        gate += 1
        gate *= 0.5
        rows *= gate
    return x


def _unit(vectors: Matrix) -> Matrix:
    unit: Matrix = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
    return unit


@cache
def trained_encoder() -> Encoder:
    return Encoder(DATA)
