"""Spans that could be text to look for as typed."""

from __future__ import annotations

from collections.abc import Iterator

from nldb.language.annotators.signs import typed_sign
from nldb.language.annotators.value_hits import typed
from nldb.language.meanings import Text
from nldb.language.senses import Sense, Weight, Word
from nldb.language.vocabulary import closed_words, function_phrases


def text_senses(words: list[Word], question: str, after_column: set[int]) -> Iterator[Sense]:
    """Spans that could be text to match: quoted, capitalised, unknown, or where text is due."""
    cues = {
        index + 1
        for index, word in enumerate(words)
        if any(t in ("MATCH", "_NAMED") for t, _ in function_phrases().get(word.text, ()))
    }
    for start, first in enumerate(words):
        if first.token.quoted:
            if first.token.text.strip():
                yield _text(start, start + 1, first.token.text, "quoted")
            continue
        previous = words[start - 1].text if start else ""
        is_cued = start in cues or (start - 1 in cues and previous in ("with", "in", "a", "an"))
        for end in range(start + 1, min(start + 3, len(words)) + 1):
            last = words[end - 1]
            if last.token.quoted or last.weight is Weight.OPERATOR:
                break
            sign, after = typed_sign(words, end)
            if sign and end - start == 1 and len(last.text) <= 3 and last.part != "number":
                yield _text(start, after, typed(words, question, (start, after)), "capital")
                break
            text = typed(words, question, (start, end))
            following = words[end].text if end < len(words) else ""
            if previous not in ".?!" and all(not w.token.text.islower() for w in words[start:end]):
                yield _text(start, end, text, "digits" if text.isdigit() else "capital")
            elif first.is_glue or last.is_glue:
                if is_cued and end - start == 1 and following in ("", ".", "?"):
                    yield _text(start, end, text, "closed")
            elif last.part in ("unknown", "name", "number") and end - start == 1:
                if is_cued or last.text not in closed_words():
                    yield _text(start, end, text, "unknown")
            elif (
                last.weight is Weight.CONTENT
                and closed_words().isdisjoint(
                    word.text for word in words[start : end - 1] or [first]
                )
                and (is_cued or start in after_column or previous in ("with", "has", "have"))
            ):
                yield _text(start, end, text, "plain")


def _text(start: int, end: int, text: str, look: str) -> Sense:
    features = (f"TEXT:{look}", f"TEXT:words={end - start}")
    return Sense(start, end, "TEXT", Text(text), look, features, strength=0.3)
