"""Find the stored values that the words of a question may mean."""

from __future__ import annotations

import sqlite3
from collections.abc import Callable, Iterable, Sequence
from heapq import merge
from itertools import filterfalse, islice
from operator import itemgetter
from typing import NamedTuple, TypeVar

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from nldb.domain.inference.attributes import head_of
from nldb.domain.model import Attribute, Kind, Storage
from nldb.domain.profile.columns import KEPT_VALUES
from nldb.domain.profile.survey import Snapshot, Survey
from nldb.domain.text import fold, squeeze
from nldb.domain.values.disk_store import DiskStore
from nldb.domain.values.live_search import stored_spellings
from nldb.domain.values.memory_store import MemoryStore, Place

__all__ = ["Hit", "ValueIndex", "fold"]

_ONE_EDIT_FROM = 3  # characters
_TWO_EDITS_FROM = 8
_LOOSE_CUTOFF = 70
_LOOSE_SHORTLIST = 30
_T = TypeVar("_T")


class Hit(NamedTuple):
    """A value of one attribute."""

    attribute: Attribute
    stored: tuple[str, ...]  # every stored spelling
    folded: str


class ValueIndex:
    """Looks up folded phrases among the names, categories and codes that a database holds."""

    def __init__(self, survey: Survey, attributes: Sequence[Attribute], timeout: float) -> None:
        self.survey, self._timeout = survey, timeout
        facts = survey.snapshot.facts
        self._attributes: dict[Place, list[tuple[int, Attribute]]] = {}
        for rank, it in enumerate(attributes):
            has_words = it.storage is Storage.TEXT or (it.is_numeric and it.odd_cells)
            if has_words and it.kind is not Kind.FLAG and it.items is None:
                self._attributes.setdefault(it.place, []).append((rank, it))
        holders = {place: ranked[0][1] for place, ranked in self._attributes.items()}
        if held := {place: list(map(str, it.held)) for place, it in holders.items() if it.held}:
            self.survey.add(held)
        self._doubted = [
            attribute
            for (table, column), attribute in holders.items()
            if (attribute.held and survey.engine.name != "sqlite")
            or (
                table in facts
                and column in facts[table].profiles
                and not facts[table].is_complete
                and not facts[table].profiles[column].is_prose
            )
        ]

    def exact(self, phrases: Iterable[str]) -> dict[str, list[Hit]]:
        """The hits of each phrase that has any. Spaces are ignored; a hit spaced alike is first."""
        keys = {phrase: squeeze(phrase) for phrase in phrases}
        found = self._reading(lambda data: self._hits(data, dict.fromkeys(keys.values())))
        return {
            phrase: sorted(found[key], key=lambda hit: hit.folded != phrase)
            for phrase, key in keys.items()
            if key in found
        }

    def containing(self, phrase: str, limit: int = 20) -> list[Hit]:
        """Values that hold the phrase as whole words, shortest first."""

        def search(data: Snapshot) -> list[Hit]:
            found = (store.containing(phrase) for store in _stores(data))
            return self._first(data, merge(*found, key=lambda text: (len(text), text)), limit)

        return self._reading(search) if phrase else []

    def starting(self, prefix: str, limit: int = 10) -> list[Hit]:
        """Values that begin with the prefix, in alphabetical order."""

        def search(data: Snapshot) -> list[Hit]:
            found = (store.starting(prefix) for store in _stores(data))
            return self._first(data, merge(*found), limit)

        return self._reading(search)

    def similar(self, phrase: str, limit: int = 5) -> list[tuple[Hit, int]]:
        """Values a typing slip or two from the phrase, with the count of edits, fewest first.

        In a big database, those two edits away are sought only when none is nearer.
        """
        most = 2 if len(phrase) >= _TWO_EDITS_FROM else 1

        def within(data: Snapshot, edits: int) -> list[Hit]:
            texts = [text for store in _stores(data) for text in store.candidates(phrase, edits)]
            near = process.extract(
                phrase, texts, scorer=OSA.distance, score_cutoff=edits, limit=None
            )
            return self._first(
                data, (text for text, _, _ in sorted(near, key=itemgetter(1, 0))), limit
            )

        def search(data: Snapshot) -> list[Hit]:
            return (within(data, 1) if data.disk and most > 1 else []) or within(data, most)

        hits = self._reading(search) if len(phrase) >= _ONE_EDIT_FROM else []
        return [(hit, OSA.distance(phrase, hit.folded)) for hit in hits]

    def nearest(self, phrase: str, limit: int = 3) -> list[Hit]:
        """Values that are anything like the phrase, to offer when nothing matches."""

        def search(data: Snapshot) -> list[Hit]:
            near = [
                text
                for store in _stores(data)
                for texts in [store.loose_candidates(phrase)]
                for scorer in (fuzz.ratio, fuzz.token_set_ratio)
                for text, _, _ in process.extract(
                    phrase, texts, scorer=scorer, score_cutoff=_LOOSE_CUTOFF, limit=_LOOSE_SHORTLIST
                )
            ]
            near.sort(key=lambda text: (-_likeness(phrase, text), text))
            return self._first(data, near, limit)

        return self._reading(search) if phrase else []

    def examples(self, attribute: Attribute, limit: int = 5) -> list[str]:
        """Up to 50 values of any attribute, commonest first, each in one spelling."""
        table, column = attribute.place
        facts = self.survey.snapshot.facts.get(table)
        stored = facts.profiles[column].commonest if facts and column in facts.profiles else ()
        spelt: dict[str, str] = {}
        for value in attribute.held[:KEPT_VALUES] or stored:
            text = str(value).strip()
            spelt.setdefault(text.casefold(), text)
        return list(spelt.values())[:limit]

    def is_outdated(self) -> bool:
        """Whether the database has changed since it was read."""
        return self.survey.changes.has_changed()

    @property
    def is_complete(self) -> bool:
        """False where the database may hold a value that only `look_up` will find."""
        return not self._doubted

    def look_up(self, phrases: Iterable[str]) -> bool:
        """Search the database itself where the index may lack the phrases, and take in the finds.

        Returns whether there were any. This scans tables, so it is for the few phrases about to
        be corrected, refused or filtered on.
        """
        phrases = [phrase for phrase in dict.fromkeys(phrases) if phrase]
        doubted = self._doubted
        if not phrases or not doubted:
            return False
        hits, keys = self.exact(phrases), list(dict.fromkeys(map(squeeze, phrases)))
        known = {(hit.attribute, s) for found in hits.values() for hit in found for s in hit.stored}
        if set(" ".join(phrases).split()) <= set(" ".join(hits).split()):
            # Every word is a known value, so only columns of the same sort could change the answer.
            sorts = {head_of(attribute.words) for attribute, _ in known}
            # A sampled column is compared in any case, so one spelling of a value is enough.
            holders = ({hit.attribute for hit in found} for found in hits.values())
            settled = {a for a in doubted if a.is_sampled and a.has_variants}.intersection(*holders)
            doubted = [a for a in doubted if head_of(a.words) in sorts and a not in settled]
        new: dict[Place, list[str]] = {}
        if doubted:
            for attribute, text in stored_spellings(
                self.survey.engine, doubted, keys, self._timeout
            ):
                if (attribute, text) not in known:
                    new.setdefault(attribute.place, []).append(text)
        if new:
            self.survey.add(new)
        return bool(new)

    def close(self) -> None:
        self.survey.close()

    def _reading(self, search: Callable[[Snapshot], _T]) -> _T:
        data = self.survey.snapshot
        try:
            return search(data)
        except sqlite3.DatabaseError:
            self.survey.rebuild(data)
            return search(self.survey.snapshot)

    def _hits(self, data: Snapshot, keys: Iterable[str]) -> dict[str, list[Hit]]:
        entries = data.memory.entries(keys)
        if data.disk is not None:
            entries += data.disk.entries(keys)
        spelt: dict[tuple[tuple[int, Attribute], str], set[str]] = {}
        for place, stored, folded in entries:
            for ranked in self._attributes.get(place, ()):
                spelt.setdefault((ranked, folded), set()).add(stored)
        found: dict[str, list[Hit]] = {}
        for ranked, folded in sorted(spelt, key=lambda value: (value[0][0], value[1])):
            hit = Hit(ranked[1], tuple(sorted(spelt[ranked, folded])), folded)
            found.setdefault(squeeze(folded), []).append(hit)
        return found

    def _first(self, data: Snapshot, texts: Iterable[str], limit: int) -> list[Hit]:
        """The first hits of some folded texts, in their order."""
        hits: list[Hit] = []
        seen: set[str] = set()
        unseen = filterfalse(seen.__contains__, texts)
        while len(hits) < limit and (batch := dict.fromkeys(islice(unseen, limit - len(hits)))):
            seen.update(batch)
            found = self._hits(data, dict.fromkeys(map(squeeze, batch)))
            hits += [h for text in batch for h in found.get(squeeze(text), ()) if h.folded == text]
        return hits[:limit]


def _stores(data: Snapshot) -> list[MemoryStore | DiskStore]:
    return [data.memory] if data.disk is None else [data.memory, data.disk]


def _likeness(phrase: str, text: str) -> float:
    """Alike letter by letter, or else word by word."""
    return 2 * fuzz.ratio(phrase, text) + fuzz.token_set_ratio(phrase, text)
