"""Stored values that the words are a slip away from."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from nldb.domain.model import Attribute
from nldb.domain.values.index import fold
from nldb.language.annotators.value_hits import Span, hit_sense
from nldb.language.lexicon import Lexicon
from nldb.language.senses import Sense, Word
from nldb.language.spelling import LONGEST_ACRONYM
from nldb.words.dictionary import is_proper, is_word


def mistyped(
    span: Span, text: str, words: list[Word], question: str, lexicon: Lexicon
) -> Iterator[Sense]:
    """Values that the words are a slip away from."""
    if len(text) > 3 and may_be_mistyped(words[span[0] : span[1]], lexicon):
        near = lexicon.values.similar(text)
        if span[1] - span[0] == 1 and len(text) > 5 and text.endswith("s"):
            near = list(dict(lexicon.values.similar(text[:-1]) + near).items())
        for hit, slips in near:
            if slips and _differs_by_slip(text, hit.folded):
                yield hit_sense(span, hit, "typo", words, question, lexicon)


def mistyped_halves(
    senses: list[Sense], words: list[Word], question: str, lexicon: Lexicon
) -> list[Sense]:
    """Beside half of a full name, even a real name is taken for a slip, though only as a guess."""
    found = []
    held = {(sense.start, sense.target) for sense in senses if sense.strength >= 0.75}
    for half in senses:
        assert isinstance(half.target, Attribute)
        labels = half.target.entity.labels
        if len(labels) != 2 or half.target not in labels or half.strength < 1:
            continue
        index, other = (
            (half.end, labels[1]) if half.target is labels[0] else (half.start - 1, labels[0])
        )
        if not 0 <= index < len(words) or (index, other) in held or words[index].is_glue:
            continue
        word = words[index]
        is_alike = word.token.text.istitle() == words[half.start].token.text.istitle()
        is_name = word.token.text.istitle() or is_proper(word.text) or not is_word(word.text)
        if is_alike and is_name and len(word.text) > 3 and not lexicon.knows(word.text):
            for hit, _ in lexicon.values.similar(fold(word.text)):
                if hit.attribute is other:
                    sense = hit_sense((index, index + 1), hit, "typo", words, question, lexicon)
                    found.append(replace(sense, is_guess=True))
    return found


def may_be_mistyped(span: list[Word], lexicon: Lexicon) -> bool:
    """A real word or a code is never corrected, unless it is one word of a longer name."""
    parts = [part for word in span for part in fold(word.token.text).split()]
    if len(parts) == 1 and span[0].token.text.isupper() and len(parts[0]) <= LONGEST_ACRONYM:
        return False
    if len(parts) > 1 and any(not word.token.text.islower() for word in span[1:] or span):
        return True
    return any(p.isalpha() and not (is_word(p) or is_proper(p) or lexicon.knows(p)) for p in parts)


def _differs_by_slip(text: str, stored: str) -> bool:
    """Digits and lone letters tell codes apart: "Block B" is not a slip for "Block C"."""

    def marks(phrase: str) -> list[str]:
        return [part for part in phrase.split() if len(part) < 2 or not part.isalpha()]

    return marks(text) == marks(stored)
