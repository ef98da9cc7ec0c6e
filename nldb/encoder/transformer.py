"""The forward pass of a BERT encoder, with heads for linking and for judging."""

from __future__ import annotations

import zlib
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nldb.encoder.wordpiece import Tokens, WordPiece

DATA = Path(__file__).parent / "data"
HEADS = 12
LAYERS = 6
SHARPNESS = 20  # turns the cosine of a word and a name into log odds

Matrix = NDArray[np.floating[Any]]


class Encoder:
    def __init__(self, folder: Path) -> None:
        self.tokenizer = WordPiece((folder / "vocabulary.txt").read_text("utf-8").splitlines())
        with np.load(folder / "encoder.npz") as stored:
            arrays = dict(stored)
        # Matrices are stored as bytes with a scale for each row. Few of these rows are ever read.
        self._pieces, self._piece_scales = arrays.pop("pieces"), arrays.pop("pieces.scale")
        self._weights: dict[str, Matrix] = {
            name: array * arrays[f"{name}.scale"] if array.dtype == np.int8 else array
            for name, array in arrays.items()
        }
        self.edition = zlib.crc32(self._weights["nothing.weight"].tobytes())
        # A database is read afresh after each write, mostly to the same names.
        self.names = lru_cache(64)(self._names)

    def _names(self, texts: tuple[str, ...]) -> Matrix:
        """A unit vector for each name of a table, column or value."""
        encoded = self._encode([self.tokenizer.text(text) for text in texts])
        return _unit(np.array([hidden.mean(axis=0) for hidden in encoded]))

    def links(self, words: Sequence[str], names: Matrix) -> Matrix:
        """For each word, the probability that it stands for each name. The rest is for none."""
        tokens, places = self.tokenizer.words(words)
        (hidden,) = self._encode([tokens])
        vectors = np.array([hidden[place.start : place.stop].mean(axis=0) for place in places])
        scores = SHARPNESS * _unit(vectors) @ names.T
        return _softmax(np.hstack([scores, self._linear("nothing", vectors)]))[:, :-1]

    def judge(self, question: str, readings: Sequence[str], earlier: str = "") -> list[float]:
        """The log odds that each restatement says just what the question asks."""
        pairs = [self.tokenizer.pair(question, reading, earlier) for reading in readings]
        pooled = np.array([hidden.mean(axis=0) for hidden in self._encode(pairs)])
        return [round(float(odds), 2) for odds in self._linear("judge", pooled)[:, 0]]

    def _encode(self, inputs: Sequence[Tokens]) -> list[Matrix]:
        """Inputs are laid end to end with no padding, and only attention parts them."""
        pieces, segments, matches = (np.concatenate(part) for part in zip(*inputs, strict=True))
        places = np.concatenate([np.arange(len(tokens.pieces)) for tokens in inputs])
        bounds = list(pairwise(accumulate((len(tokens.pieces) for tokens in inputs), initial=0)))
        weights = self._weights
        x = self._pieces[pieces] * self._piece_scales[pieces] + weights["places"][places]
        x = self._norm("norm", x + weights["segments"][segments] + weights["matches"][matches])
        for layer in (f"layers.{number}" for number in range(LAYERS)):
            projected = self._linear(f"{layer}.project", x)
            attended = np.vstack([_attention(projected[start:end]) for start, end in bounds])
            x = self._norm(f"{layer}.merge_norm", x + self._linear(f"{layer}.merge", attended))
            wide = _gelu(self._linear(f"{layer}.widen", x))
            x = self._norm(f"{layer}.narrow_norm", x + self._linear(f"{layer}.narrow", wide))
        return [x[start:end] for start, end in bounds]

    def _linear(self, name: str, x: Matrix) -> Matrix:
        return x @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]

    def _norm(self, name: str, x: Matrix) -> Matrix:
        centred: Matrix = x - x.mean(axis=1, keepdims=True)
        centred /= np.sqrt((centred * centred).mean(axis=1, keepdims=True) + 1e-12)
        return centred * self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"]


def _attention(projected: Matrix) -> Matrix:
    queries, keys, values = projected.reshape(len(projected), 3, HEADS, -1).transpose(1, 2, 0, 3)
    weights = _softmax(queries @ keys.transpose(0, 2, 1) * queries.shape[-1] ** -0.5)
    attended: Matrix = (weights @ values).transpose(1, 0, 2).reshape(len(projected), -1)
    return attended


def _softmax(scores: Matrix) -> Matrix:
    mass: Matrix = np.exp(scores - scores.max(axis=-1, keepdims=True))
    mass /= mass.sum(axis=-1, keepdims=True)
    return mass


def _gelu(x: Matrix) -> Matrix:
    gate: Matrix = np.tanh(x * (0.7978846 + 0.0356774 * x * x))
    gate += 1
    gate *= x
    gate *= 0.5
    return gate


def _unit(vectors: Matrix) -> Matrix:
    unit: Matrix = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
    return unit


@cache
def trained_encoder() -> Encoder:
    return Encoder(DATA)
