"""Asks the conversations of questions/shop.txt and compares rows with those of plain SQL.

A line `? question` is a turn, and `= SQL` after it gives the rows that the answer must hold. A
turn with no SQL must not be answered. A blank line starts a new conversation. The manual's
examples must be answered outright; any other question may be asked back, if its first reading is
the right one.
"""

import re
import sqlite3
from collections import Counter
from contextlib import closing
from itertools import permutations
from pathlib import Path

import pytest

from nldb.samples import sample_path

HERE = Path(__file__).parent
TURN = re.compile(r"^\? (.*)(?:\n= (.*))?", re.M)
CONVERSATIONS = [
    turns
    for block in (HERE / "questions" / "shop.txt").read_text("utf-8").split("\n\n")
    if (turns := TURN.findall(block))
]
MANUAL = [HERE.parent / "docs" / page for page in ("questions.md", "conversation.md")]
IN_MANUAL = {
    example
    for page in MANUAL
    for line in page.read_text("utf-8").splitlines()
    if line.startswith("|")
    for example in re.findall(r"\*([^*|]+)\*", line)
}


def rows_of(sql):
    with closing(sqlite3.connect(f"{sample_path().as_uri()}?mode=ro", uri=True)) as connection:
        return connection.execute(sql).fetchall()


def rounded(rows):
    return [tuple(round(v, 4) if isinstance(v, float) else v for v in row) for row in rows]


def holds(answer, expected, in_order):
    """Whether some of the answer's columns are exactly the expected rows."""
    tally = list if in_order else Counter
    return any(
        tally(tuple(row[i] for i in columns) for row in rounded(answer.rows))
        == tally(rounded(expected))
        for columns in permutations(range(len(answer.columns)), len(expected[0]))
    )


@pytest.mark.parametrize("turns", CONVERSATIONS, ids=lambda turns: turns[0][0])
def test_conversation(sample_shop, turns):
    chat = sample_shop.conversation()
    for question, sql in turns:
        answer = chat.ask(question)
        if not sql:
            assert answer.status != "answered" and not answer.rows, answer.text
            continue
        if answer.status == "ambiguous" and question not in IN_MANUAL:
            answer = chat.choose(0)
        assert answer.status == "answered", f"{question}: {answer.text}"
        expected, in_order = rows_of(sql), bool(re.search(r"ORDER BY [^)]*$", sql))
        assert holds(answer, expected, in_order), f"{question}: {answer.restatement}"
        assert len(answer.columns) <= len(expected[0]) + 3
        assert rounded(rows_of(answer.sql)) == rounded(answer.rows)


def test_every_question_in_the_manual_is_checked():
    asked = {question for turns in CONVERSATIONS for question, _ in turns}
    assert len(IN_MANUAL) > 50
    assert not IN_MANUAL - asked
