"""Time nldb's answers against hand-written SQL, and check that the rows agree."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import permutations
from pathlib import Path
from typing import Any, NamedTuple

import nldb
from benchmarks.speed.data import TODAY, names
from benchmarks.speed.timing import best
from nldb.domain.connection.engines import connect_to_file
from nldb.sql.intact import intact_links

Rows = Sequence[tuple[Any, ...]]

_CASE = re.compile(r"^\? (.*)\n((?:= .*\n)+)", re.M)


class Timing(NamedTuple):
    question: str
    ours: float  # the SQL that nldb runs
    printed: float  # the SQL that it shows, which trusts no key
    whole: float  # all of `ask`
    by_hand: float


def time_questions(path: Path) -> Iterator[Timing]:
    text = Path(__file__).with_name("questions.txt").read_text("utf-8")
    text = text.format(customer=next(names(2)), product=next(names(1)))
    path = path.resolve()
    with (
        nldb.connect(path, today=TODAY, timeout=600) as db,
        closing(connect_to_file(path, 600)) as raw,
    ):

        def fetch(sql: str) -> Rows:
            return raw.execute(sql).fetchall()

        for question, lines in _CASE.findall(text):
            statements = [line.removeprefix("= ") for line in lines.splitlines()]
            answering = _answering(db, question, fetch(statements[0]))
            reading, compiler = answering().readings[0], db.responder.compiler
            run = compiler.text(compiler.statement(reading.form, intact_links(reading.form)))
            runs = {sql: partial(fetch, sql) for sql in (run, reading.sql, *statements)}
            whole, *times = best(answering, *runs.values())
            taken = dict(zip(runs, times, strict=True))
            by_hand = min(taken[sql] for sql in statements)
            yield Timing(question, taken[run], taken[reading.sql], whole, by_hand)


def _answering(db: nldb.Database, question: str, wanted: Rows) -> Callable[[], nldb.Answer]:
    """Where nldb asks back, the reply is the first reading with the wanted rows."""
    chat = db.conversation()
    answer = chat.ask(question)
    if _holds(answer.rows, wanted):
        return partial(db.ask, question)

    def choosing(index: int) -> nldb.Answer:
        chat.reset()
        chat.ask(question)
        return chat.choose(index)

    for index in range(len(answer.readings) if answer.status == "ambiguous" else 0):
        if _holds(choosing(index).rows, wanted):
            return partial(choosing, index)
    raise SystemExit(f'Wrong rows for "{question}": {answer.restatement or answer.text}')


def _holds(rows: Rows, wanted: Rows) -> bool:
    def tally(table: Rows) -> Counter[tuple[Any, ...]]:
        return Counter(tuple(f"{v:.7g}" if type(v) is float else v for v in row) for row in table)

    return bool(rows) and any(
        tally([tuple(row[i] for i in columns) for row in rows]) == tally(wanted)
        for columns in permutations(range(len(rows[0])), len(wanted[0]))
    )
