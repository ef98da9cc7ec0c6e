"""Taught senses that are worked out when a question first uses their words."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable
from typing import Any

from nldb.domain.model import Words
from nldb.language.lexicon import Taught

Senses = list[tuple[Words, Taught]]


class DeferredSenses(dict[str, Senses]):
    """Stands in for `Lexicon.taught`. `learn` adds the senses of the phrases that a word begins."""

    def __init__(
        self, known: dict[str, Senses], waiting: Iterable[str], learn: Callable[[str], None]
    ) -> None:
        self._waiting = dict.fromkeys(waiting)
        super().__init__({word: [] for word in self._waiting} | known)
        self._learn, self._is_learning = learn, False
        self._lock = threading.RLock()

    def get(self, word: str, default: Any = None) -> Any:
        with self._lock:
            # A definition that is being read has had those that it uses read before it.
            if word in self._waiting and not self._is_learning:
                self._is_learning = True
                try:
                    self._learn(word)
                finally:
                    self._is_learning = False
                del self._waiting[word]
            return super().get(word, default)

    def values(self) -> Any:
        with self._lock:
            for word in list(self._waiting):
                self.get(word)
            return super().values()
