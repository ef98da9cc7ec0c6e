"""WordPiece tokens, as the encoder's checkpoint was trained on them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

LONGEST_TEXT = 96  # pieces
LONGEST_WORD = 40  # characters
_WORD = re.compile(r"[^\W_]+|\S")


class Tokens(NamedTuple):
    """One input of the encoder."""

    pieces: list[int]
    segments: list[int]  # 0 for a question or a name, 1 for the reading set against it
    matches: list[int]  # 1 where the other segment has the same piece


class WordPiece:
    def __init__(self, vocabulary: Iterable[str]) -> None:
        self._ids = {piece: number for number, piece in enumerate(vocabulary)}
        self._start, self._end = self._ids["[CLS]"], self._ids["[SEP]"]
        self._pieces = lru_cache(20_000)(self._split)

    def pieces(self, text: str) -> list[int]:
        letters = unicodedata.normalize("NFD", text.lower())
        plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
        words = _WORD.findall(plain.replace("_", " "))
        return [piece for word in words for piece in self._pieces(word)][:LONGEST_TEXT]

    def text(self, text: str) -> Tokens:
        return self._alone(self.pieces(text))

    def words(self, words: Sequence[str]) -> tuple[Tokens, list[range]]:
        """A question, and the places of each word's pieces."""
        pieces: list[int] = []
        places = []
        for word in words:
            own = self.pieces(word)[:4] or [self._ids["[UNK]"]]
            places.append(range(1 + len(pieces), 1 + len(pieces) + len(own)))
            pieces += own
        return self._alone(pieces), places

    def pair(self, question: str, reading: str, earlier: str = "") -> Tokens:
        """`earlier` is the reading of the turn before."""
        asked, read = self.pieces(question), self.pieces(reading)
        if earlier:
            asked = [*self.pieces(earlier), self._end, *asked]
        shared = set(asked) & set(read)
        pieces = [self._start, *asked, self._end, *read, self._end]
        segments = [0] * (len(asked) + 2) + [1] * (len(read) + 1)
        return Tokens(pieces, segments, [int(piece in shared) for piece in pieces])

    def _alone(self, pieces: list[int]) -> Tokens:
        zeros = [0] * (len(pieces) + 2)
        return Tokens([self._start, *pieces, self._end], zeros, zeros)

    def _split(self, word: str) -> tuple[int, ...]:
        """The longest known piece first, again and again."""
        pieces, start = [], 0
        word = word[:LONGEST_WORD]
        while start < len(word):
            mark = "##" if start else ""
            ends = range(len(word), start, -1)
            end = next((end for end in ends if mark + word[start:end] in self._ids), None)
            if end is None:
                return (self._ids["[UNK]"],)
            pieces.append(self._ids[mark + word[start:end]])
            start = end
        return tuple(pieces)
