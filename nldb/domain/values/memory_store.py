"""Stored texts held in memory: all of a small database, or the recent part of a big one."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice, takewhile

from nldb.domain.text import fold_all, squeeze

Place = tuple[str, str]  # a table and a column
Entry = tuple[Place, str, str]  # where, as stored, folded


class MemoryStore:
    """Never changes once made, so threads share it freely."""

    def __init__(self, texts: Mapping[Place, Sequence[str]]) -> None:
        self._entries: dict[str, list[Entry]] = {}
        for place, values in texts.items():
            for stored, folded in zip(values, fold_all(values), strict=True):
                if folded:
                    self._entries.setdefault(squeeze(folded), []).append((place, stored, folded))

    def entries(self, keys: Iterable[str]) -> list[Entry]:
        """The texts that squeeze to one of the keys."""
        return [entry for key in keys for entry in self._entries.get(key, ())]

    def containing(self, phrase: str) -> Iterator[str]:
        """Folded texts that hold the phrase as whole words."""
        lines, wanted = self._lines, f" {phrase} "
        end = 0
        while (found := lines.find(wanted, end)) >= 0:
            end = lines.index("\n", found)
            yield lines[lines.rfind("\n", 0, found) + 1 : end].strip()

    def starting(self, prefix: str) -> Iterator[str]:
        later = islice(self._sorted, bisect_left(self._sorted, prefix), None)
        return takewhile(lambda folded: folded.startswith(prefix), later)

    def candidates(self, phrase: str, distance: int) -> list[str]:
        """Folded texts, among them all that are within `distance` edits of the phrase."""
        texts = self._by_length
        start = bisect_left(texts, len(phrase) - distance, key=len)
        return texts[start : bisect_left(texts, len(phrase) + distance + 1, key=len)]

    def loose_candidates(self, phrase: str) -> list[str]:
        return self._sorted

    @cached_property
    def _sorted(self) -> list[str]:
        return sorted({entry[2] for entries in self._entries.values() for entry in entries})

    @cached_property
    def _by_length(self) -> list[str]:
        return sorted(self._sorted, key=len)

    @cached_property
    def _lines(self) -> str:
        return "".join(f" {folded} \n" for folded in self._by_length)
