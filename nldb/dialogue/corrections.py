"""Corrections of a question that went unanswered: "no, sales", "I meant ship date"."""

from __future__ import annotations

from nldb.dialogue.manner import phrase_end, phrases
from nldb.language.tokens import tokenize

LONGEST_CORRECTION = 5  # words


def correction_in(reply: str) -> str | None:
    """The words that a reply puts right, if it is a correction and not a whole question."""
    tokens = [token for token in tokenize(reply) if token.word not in ",.!?"]
    said = [token.word for token in tokens]
    start, end = 0, len(said)
    while after := phrase_end("correction", said, start):
        start = after
    end -= said[-1:] == ["please"]
    end -= tuple(said[end - 1 : end]) in phrases("correction")
    is_marked = start > 0 or said[end : end + 1] not in ([], ["please"])
    if not is_marked or not 0 < end - start <= LONGEST_CORRECTION:
        return None
    if phrase_end("sentence", said, start):
        return None
    if said[0] == "no" and start == 1 and "," not in reply[: tokens[1].start]:
        return None  # "no orders" corrects nothing
    first, last = tokens[start], tokens[end - 1]
    words = reply[first.start : last.end]
    return f'"{words}"' if first.quoted and not words.startswith(("'", '"')) else words
