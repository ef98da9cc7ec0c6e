"""A database that can be asked questions."""

from __future__ import annotations

import copy
import datetime as dt
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Self

from sqlalchemy import Engine

from nldb.answer import Answer, Reading, Status
from nldb.answering.completion import completions
from nldb.answering.gc_pause import gc_paused
from nldb.answering.hidden import explain_hidden
from nldb.answering.remarks import with_remarks
from nldb.answering.responder import Responder, Response
from nldb.conversation import Conversation
from nldb.dialogue.context import Context
from nldb.dialogue.rebinding import GoneError, Rebinder
from nldb.domain.build import read_domain
from nldb.domain.connection.callers import Twin
from nldb.domain.connection.engines import own_file
from nldb.domain.connection.public_engine import public_engine
from nldb.domain.model import Domain
from nldb.domain.values.index import ValueIndex
from nldb.errors import UsageError
from nldb.language.lexicon import Lexicon
from nldb.samples import is_bundled
from nldb.sources.hiding import Hiding
from nldb.sources.source import Openable, Source, open_source
from nldb.sql.compiler import Compiler
from nldb.sql.execution import Runner
from nldb.teaching.choices import respond_as_chosen, with_settling_lines
from nldb.teaching.file import DomainFile, files_beside
from nldb.teaching.hints import hints_in
from nldb.teaching.overrides import override
from nldb.teaching.reloading import Reloader
from nldb.teaching.saving import save_entries
from nldb.teaching.structure import shaped
from nldb.teaching.suggested import Examples
from nldb.teaching.vocabulary import Vocabulary


class Database:
    """Made by `connect`. Safe to share between threads."""

    def __init__(
        self, source: Source, file: DomainFile, read: Callable[[DomainFile], Reloader]
    ) -> None:
        self.source, self.file, self._read = source, file, read
        self.domain_file: Path | None = file.path
        self.unsaved: dict[str, str] = {}  # definitions that no file holds yet, by phrase
        self.unsaved_examples: dict[str, str] = {}  # and what a question means
        self._reloader = reloader = read(file)
        self._loaded = self._vocabulary = reloader.latest
        self._taught: dict[str, str] = {}  # since the file was read
        self._examples = Examples(file, self._vocabulary.responder)
        self._lock = threading.RLock()

    @property
    def engine(self) -> Engine:
        """Reads only. For files, it is on their latest copy."""
        return public_engine(self._engine)

    @property
    def _engine(self) -> Engine:
        return self._reloader.latest.base.lexicon.values.survey.engine

    @property
    def vocabulary(self) -> Vocabulary:
        """As of the last look at the database."""
        with self._lock:
            self._vocabulary = self._vocabulary.current()
            return self._vocabulary

    @property
    def responder(self) -> Responder:
        return self.vocabulary.responder

    @property
    def domain(self) -> Domain:
        return self.refresh().lexicon.domain

    def refresh(self) -> Responder:
        """Take in any change to the database. Every question does so first."""
        loaded = self._reloader.current()
        with self._lock:
            if loaded is not self._loaded:
                vocabulary = loaded
                for phrase, definition in self._taught.items():
                    with suppress(UsageError):  # it names what the database no longer has
                        vocabulary = vocabulary.adding(phrase, definition)
                self._loaded, self._vocabulary = loaded, vocabulary
                self._examples = Examples(self.file, vocabulary.responder)
            return self.responder

    def ask(self, question: str) -> Answer:
        """Answer one question, with no context."""
        return self.respond(question, Context()).answer

    def interpret(self, question: str) -> list[Reading]:
        """The readings of a question, best first. Nothing is run."""
        return list(self.respond(question, Context(), run=False).answer.readings)

    def suggest(self, prefix: str, limit: int = 10) -> list[str]:
        """Ways to go on with a question that is being typed, each as the whole text."""
        # Too frequent to trouble a server with, unless what a caller may see is at stake.
        is_checked = isinstance(self._engine, Twin) or own_file(self._engine)
        lexicon = (self.refresh() if is_checked else self.responder).lexicon
        return completions(prefix, lexicon, self._examples.working, limit)

    def conversation(self) -> Conversation:
        return Conversation(self)

    def teach(self, phrase: str, definition: str) -> str:
        """Define a phrase in English, or by a formula after "=". Returns what was understood.

        Raises `UsageError`, and changes nothing, if the definition is not understood in full.
        """
        self.refresh()
        with self._lock:
            self._vocabulary = vocabulary = self.vocabulary.adding(phrase, definition)
            learnt = vocabulary.definitions[-1]
            self.unsaved, self._taught = (
                _with_last(known, learnt.phrases[0], learnt.text)
                for known in (self.unsaved, self._taught)
            )
            return vocabulary.restatement(learnt)

    def save(self, path: str | Path | None = None) -> Path:
        """Add what was taught to a domain file: by default this database's own."""
        with self._lock:
            if not (self.unsaved or self.unsaved_examples):
                raise UsageError("There is nothing to save. Teach a word with: WORD means ...")
            target = Path(os.path.expanduser(path)) if path else self.default_domain_file
            if target is None:
                raise UsageError("Name a file to save in, such as words.nldb.yaml.")
            save_entries(target, self.unsaved, self.unsaved_examples, self.domain_file)
            self.domain_file, self.unsaved, self.unsaved_examples = target, {}, {}
            return target

    @property
    def default_domain_file(self) -> Path | None:
        """The file in use, or the one that would be found. None for a server or a sample."""
        beside = (file for place in self.source.places() for file in files_beside(place))
        path = self.domain_file or next(beside, None)
        return None if path is None or is_bundled(path) else path

    def fork(self) -> Self:
        """The same database, but what either is taught from now on stays its own."""
        with self._lock:
            return copy.copy(self)

    @contextmanager
    def trying(self, file: DomainFile) -> Iterator[Database]:
        """The same data, read by another domain file."""
        other = Database(self.source, file, self._read)
        try:
            yield other
        finally:
            other._reloader.close()

    def respond(self, question: str, context: Context, *, run: bool = True) -> Response:
        responder = self.refresh()
        context = Rebinder(responder.lexicon).context(context, responder.rows_if_any)
        response = respond_as_chosen(responder, self.file, question, context, run=run)
        response.answer = with_remarks(with_settling_lines(response), self.source.remarks())
        hidden = (name.text() for name in self.file.hidden)
        response.answer = explain_hidden(response.answer, responder.lexicon.domain.skipped, hidden)
        if response.answer.status is Status.DECLINED:
            similar = self._examples.like(question)
            response.answer = replace(response.answer, suggestions=similar)
        return response

    def run(self, offer: Answer) -> Answer:
        """Fill in an answer from its first reading, which may be older than the last change."""
        responder = self.refresh()
        first, *others = offer.readings
        try:
            form, asked = Rebinder(responder.lexicon).rebound((first.form, first._asked))
        except GoneError:
            raise UsageError(
                "The database has changed since that question. Ask it again."
            ) from None
        first = Reading(form, first.confidence, responder.compiler, responder.restater, asked)
        answer = responder.run(replace(offer, readings=(first, *others)))
        return with_remarks(answer, self.source.remarks())

    @property
    def examples(self) -> tuple[str, ...]:
        """Questions that work on this database: the domain file's, then some made up to fit."""
        self.refresh()
        return self._examples.working

    def close(self) -> None:
        self._reloader.close()
        self.source.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _with_last(definitions: dict[str, str], phrase: str, text: str) -> dict[str, str]:
    return {**{old: it for old, it in definitions.items() if old != phrase}, phrase: text}


def connect(
    source: Openable,
    domain: str | Path | None = None,
    today: dt.date | None = None,
    max_rows: int = 10_000,
    timeout: float = 30,
    *,
    progress: Callable[[int, int, str], None] | None = None,
) -> Database:
    """Open a database for reading: a SQLite file, a SQLAlchemy URL or an Engine.

    Or open data: a CSV, Excel, Parquet or JSON Lines file, a folder or a list of them, a pandas
    DataFrame, or a dict of them by table name.

    `domain` is a domain file; without it, `<name>.nldb.yaml` beside a file or folder is used.
    `today` fixes the day that relative dates count from. `timeout` is in seconds for each query.
    `progress` is called with the steps done, their total and the current one while a large
    database is first read.
    """
    if max_rows < 1 or timeout <= 0:
        raise UsageError("max_rows and timeout must be above zero.")
    opened = open_source(source, timeout)
    with ExitStack() as on_failure:
        on_failure.callback(opened.close)
        in_force = DomainFile.in_force(domain, opened.places())
        hiding = Hiding(
            [name.text() for name in in_force.hidden],
            [[name.text() for name in names] for names in in_force.keep_lists],
        )

        @gc_paused()
        def load(file: DomainFile, earlier: ValueIndex | None) -> Vocabulary:
            report = progress if earlier is None and file is in_force else None
            engine = opened.engine(hiding, report)
            inferred, values = read_domain(
                engine,
                report,
                lambda catalog: shaped(catalog, file),
                timeout,
                lambda catalog: hints_in(file, catalog),
                earlier,
            )
            override(inferred, file)
            compiler, runner = Compiler(engine.dialect, opened.caption), Runner(engine, timeout)
            lexicon, day = Lexicon(inferred, values), file.today
            lexicon.linker.prepare(progress if earlier is None else None)
            return Vocabulary.of(file, Responder(lexicon, compiler, runner, today or day, max_rows))

        database = Database(
            opened, in_force, lambda file: Reloader(opened, partial(load, file), timeout)
        )
        on_failure.pop_all()
    return database
