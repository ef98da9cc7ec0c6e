"""A database that can be asked questions."""

from __future__ import annotations

import copy
import datetime as dt
import os
import threading
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Self

from sqlalchemy import URL, Engine

from nldb.answer import Answer, Reading, Status
from nldb.answering.completion import completions
from nldb.answering.gc_pause import gc_paused
from nldb.answering.hidden import explain_hidden
from nldb.answering.responder import Responder, Response
from nldb.conversation import Conversation
from nldb.dialogue.context import Context
from nldb.domain.build import read_domain
from nldb.domain.connection.engines import open_engine, sqlite_file
from nldb.domain.model import Domain
from nldb.english.examples import candidate_questions
from nldb.errors import UsageError
from nldb.language.lexicon import Lexicon
from nldb.samples import is_bundled
from nldb.sql.compiler import Compiler
from nldb.sql.execution import Runner
from nldb.teaching.file import DomainFile, files_beside
from nldb.teaching.overrides import override
from nldb.teaching.saving import save_definitions
from nldb.teaching.similarity import most_similar
from nldb.teaching.structure import shaped
from nldb.teaching.vocabulary import Vocabulary

EXAMPLES = 6
SUGGESTED = 3


class Database:
    """Made by `connect`. Safe to share between threads."""

    def __init__(self, engine: Engine, vocabulary: Vocabulary, file: DomainFile) -> None:
        self.engine, self.file = engine, file
        self.domain_file: Path | None = file.path
        self.unsaved: dict[str, str] = {}  # definitions that no file holds yet, by phrase
        self._vocabulary = vocabulary
        self._questions = tuple(example.ask.text().strip() for example in file.examples)
        self._tried = dict.fromkeys(self._questions, True)  # whether each example is answered
        self._lock = threading.RLock()

    @property
    def vocabulary(self) -> Vocabulary:
        with self._lock:
            self._vocabulary = self._vocabulary.current()
            return self._vocabulary

    @property
    def responder(self) -> Responder:
        return self.vocabulary.responder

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

    def teach(self, phrase: str, definition: str) -> str:
        """Define a phrase in English, or by a formula after "=". Returns what was understood.

        Raises `UsageError`, and changes nothing, if the definition is not understood in full.
        """
        with self._lock:
            self._vocabulary = vocabulary = self.vocabulary.adding(phrase, definition)
            learnt = vocabulary.definitions[-1]
            others = {old: text for old, text in self.unsaved.items() if old != learnt.phrases[0]}
            self.unsaved = {**others, learnt.phrases[0]: learnt.text}
            return vocabulary.restatement(learnt)

    def save(self, path: str | Path | None = None) -> Path:
        """Add what was taught to a domain file: by default this database's own."""
        with self._lock:
            if not self.unsaved:
                raise UsageError("There is nothing to save. Teach a word with: WORD means ...")
            target = Path(os.path.expanduser(path)) if path else self.default_domain_file
            if target is None:
                raise UsageError("Name a file to save in, such as words.nldb.yaml.")
            save_definitions(target, self.unsaved.items(), self.domain_file)
            self.domain_file, self.unsaved = target, {}
            return target

    @property
    def default_domain_file(self) -> Path | None:
        """The file in use, or the one that would be found. None for a server or a sample."""
        database = sqlite_file(self.engine)
        path = self.domain_file or (next(files_beside(database)) if database else None)
        return None if path is None or is_bundled(path) else path

    def fork(self) -> Self:
        """The same database, but what either is taught from now on stays its own."""
        with self._lock:
            return copy.copy(self)

    def respond(self, question: str, context: Context) -> Response:
        response = self.responder.respond(question, context)
        hidden = (name.text() for name in self.file.hidden)
        response.answer = explain_hidden(response.answer, self.domain.skipped, hidden)
        if response.answer.status is Status.DECLINED:
            examples = self._questions or self._possible_examples
            similar = most_similar(question, examples, len(examples))
            working = tuple(islice(filter(self._works, similar), SUGGESTED))
            response.answer = replace(response.answer, suggestions=working)
        return response

    @cached_property
    def examples(self) -> tuple[str, ...]:
        """Questions that work on this database: the domain file's, then some made up to fit."""
        wanted = max(EXAMPLES, len(self._questions))
        return tuple(islice(filter(self._works, self._possible_examples), wanted))

    @cached_property
    def _possible_examples(self) -> tuple[str, ...]:
        if len(self._questions) >= EXAMPLES:
            return self._questions
        made_up = candidate_questions(self.domain, self.responder.lexicon.values)
        return (*self._questions, *islice(made_up, 2 * EXAMPLES))

    def _works(self, question: str) -> bool:
        if question not in self._tried:
            answer = self.responder.respond(question, Context(), run=False).answer
            self._tried[question] = answer.status is Status.ANSWERED
        return self._tried[question]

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

    `domain` is a domain file; without it, `<database>.nldb.yaml` beside a SQLite file is used.
    `today` fixes the day that relative dates count from. `timeout` is in seconds for each query.
    `progress` is called with the steps done, their total and the current one while a large
    database is first read.
    """
    if max_rows < 1 or timeout <= 0:
        raise UsageError("max_rows and timeout must be above zero.")
    engine = open_engine(source)
    with ExitStack() as on_failure, gc_paused():
        on_failure.callback(engine.dispose)
        file = DomainFile.in_force(domain, sqlite_file(engine))
        inferred, values = read_domain(
            engine, progress, lambda catalog: shaped(catalog, file), timeout
        )
        on_failure.callback(values.close)
        override(inferred, file)
        compiler, runner = Compiler(engine.dialect), Runner(engine, timeout)
        lexicon, day = Lexicon(inferred, values), file.today
        responder = Responder(lexicon, compiler, runner, today or day, max_rows)
        database = Database(engine, Vocabulary.of(file, responder), file)
        on_failure.pop_all()
    return database
