"""The conversations that a server holds, bounded in number, length and lifetime."""

from __future__ import annotations

import secrets
import threading
import time
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import replace

from nldb.answer import Answer
from nldb.conversation import Conversation
from nldb.database import Database

MOST_CONVERSATIONS = 200
IDLE_SECONDS = 3600
ANSWERS_KEPT = 50


class Chat:
    """A conversation and its recent answers, numbered from 1 and kept without their rows."""

    def __init__(self, conversation: Conversation) -> None:
        self.conversation = conversation
        self.last_used = time.monotonic()
        self._answers: dict[int, Answer] = {}
        self._count = 0
        self._lock = threading.Lock()

    def take_turn(self, turn: Callable[[Conversation], Answer]) -> tuple[int, Answer]:
        with self._lock:
            answer = turn(self.conversation)
            self._count += 1
            # An export reads a truncated answer afresh. One about the schema has no query to run.
            emptied = replace(answer, rows=[], truncated=True)
            self._answers[self._count] = emptied if answer.readings else answer
            self._answers.pop(self._count - ANSWERS_KEPT, None)
            return self._count, answer

    def answer(self, number: int) -> Answer | None:
        return self._answers.get(number)


class Conversations:
    """When there are too many, the one that has been idle longest ends."""

    def __init__(
        self, database: Database, most: int = MOST_CONVERSATIONS, idle_seconds: float = IDLE_SECONDS
    ) -> None:
        self._database, self._most, self._idle_seconds = database, most, idle_seconds
        self._chats: OrderedDict[str, Chat] = OrderedDict()
        self._lock = threading.Lock()

    def start(self) -> str:
        key = secrets.token_urlsafe(16)
        with self._lock:
            self._chats[key] = Chat(self._database.conversation())
            self._prune()
        return key

    def find(self, key: str) -> Chat | None:
        with self._lock:
            self._prune()
            if chat := self._chats.get(key):
                chat.last_used = time.monotonic()
                self._chats.move_to_end(key)
            return chat

    def _prune(self) -> None:
        oldest_allowed = time.monotonic() - self._idle_seconds
        while self._chats and (
            len(self._chats) > self._most
            or next(iter(self._chats.values())).last_used < oldest_allowed
        ):
            self._chats.popitem(last=False)
