"""Keep a vocabulary true of its database, by reading the whole of it again after any change."""

from __future__ import annotations

import threading
from collections.abc import Callable

from nldb.domain.values.index import ValueIndex
from nldb.errors import QueryTimeoutError
from nldb.sources.source import Source
from nldb.teaching.vocabulary import Vocabulary

Load = Callable[[ValueIndex | None], Vocabulary]  # given the index that is now outdated


class Reloader:
    """Shared by a database and its forks. A question in flight keeps the vocabulary it has."""

    def __init__(self, source: Source, load: Load, timeout: float) -> None:
        self._source, self._load, self._timeout = source, load, timeout
        self._lock = threading.Lock()
        self.latest = load(None)

    def current(self) -> Vocabulary:
        known = self.latest
        if not self._is_outdated(known):
            return known
        if not self._lock.acquire(timeout=min(self._timeout, threading.TIMEOUT_MAX)):
            raise QueryTimeoutError("The database has changed, and is still being read. Ask again.")
        try:
            if self.latest is known or self._is_outdated(self.latest):
                self.latest = self._load(_index(self.latest))
            return self.latest
        finally:
            self._lock.release()

    def close(self) -> None:
        _index(self.latest).close()

    def _is_outdated(self, vocabulary: Vocabulary) -> bool:
        index = _index(vocabulary)
        return self._source.is_outdated(index.survey.engine) or index.is_outdated()


def _index(vocabulary: Vocabulary) -> ValueIndex:
    return vocabulary.base.lexicon.values
