"""A database that can be asked questions."""

from __future__ import annotations

import datetime as dt
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Self

from sqlalchemy import URL, Engine

from nldb.answer import Answer, Reading, Status
from nldb.conversation import Conversation
from nldb.dialogue.context import Context
from nldb.domain.build import read_domain
from nldb.domain.model import Domain
from nldb.domain.source import open_engine
from nldb.english.examples import candidate_questions
from nldb.errors import UsageError
from nldb.language.lexicon import Lexicon
from nldb.responder import Responder, Response
from nldb.sql.compiler import Compiler
from nldb.sql.execution import Runner
from nldb.suggesting import completions

EXAMPLES = 6
SUGGESTED = 3


class Database:
    """Made by `connect`. Safe to share between threads."""

    def __init__(self, engine: Engine, responder: Responder) -> None:
        self.engine, self.responder = engine, responder

    @property
    def domain(self) -> Domain:
        return self.responder.lexicon.domain

    def ask(self, question: str) -> Answer:
        """Answer one question, with no context."""
        return self.respond(question, Context()).answer

    def interpret(self, question: str) -> list[Reading]:
        """The readings of a question, best first. Nothing is run."""
        return list(self.responder.respond(question, Context(), run=False).answer.readings)

    def suggest(self, prefix: str, limit: int = 10) -> list[str]:
        """Ways to go on with a question that is being typed, each as the whole text."""
        return completions(prefix, self.responder.lexicon, self.examples, limit)

    def conversation(self) -> Conversation:
        return Conversation(self)

    def respond(self, question: str, context: Context) -> Response:
        response = self.responder.respond(question, context)
        if response.answer.status is Status.DECLINED:
            response.answer = replace(response.answer, suggestions=self.examples[:SUGGESTED])
        return response

    @cached_property
    def examples(self) -> tuple[str, ...]:
        """Questions that work on this database."""
        tried = islice(
            candidate_questions(self.domain, self.responder.lexicon.values), 3 * EXAMPLES
        )
        answers = (self.responder.respond(text, Context(), run=False).answer for text in tried)
        return tuple(islice((a.question for a in answers if a.status is Status.ANSWERED), EXAMPLES))

    def close(self) -> None:
        self.responder.lexicon.values.close()
        self.engine.dispose()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def connect(
    source: str | Path | URL | Engine,
    domain: str | Path | None = None,
    today: dt.date | None = None,
    max_rows: int = 10_000,
    timeout: float = 30,
    *,
    progress: Callable[[int, int, str], None] | None = None,
) -> Database:
    """Open a database for reading: a SQLite file, a SQLAlchemy URL or an Engine.

    `today` fixes the day that relative dates count from. `timeout` is in seconds for each query.
    `progress` is called with the steps done, their total and the current one while a large
    database is first read.
    """
    if max_rows < 1 or timeout <= 0:
        raise UsageError("max_rows and timeout must be above zero.")
    engine = open_engine(source)
    lexicon = Lexicon(*read_domain(engine, progress))
    runner = Runner(engine, timeout)
    return Database(engine, Responder(lexicon, Compiler(engine.dialect), runner, today, max_rows))
