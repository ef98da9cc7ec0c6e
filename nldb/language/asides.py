"""Small talk and other phrases that say nothing about the data: "never mind", "right now"."""

from __future__ import annotations

from collections import defaultdict
from functools import cache

from nldb.language.lexicon import Lexicon
from nldb.language.purposes import purposes_in
from nldb.language.tokens import Token
from nldb.language.vocabulary import closed_words, entries, word_class

_SMALL_NUMBERS = frozenset({*"0123456", "two", "three", "four"})


@cache
def _by_first_word() -> dict[str, list[tuple[list[str], bool, str]]]:
    found = defaultdict(list)
    for counts_as, text in entries("asides.txt"):
        for phrase in text.split(" | "):
            words = phrase.removeprefix("^").split()
            found[words[0]].append((words, phrase.startswith("^"), counts_as))
    return found


def asides_in(tokens: list[Token], lexicon: Lexicon) -> dict[int, str]:
    """The word that each token of an aside counts as. A word of the schema is in no aside."""
    said = ["" if token.quoted else token.word for token in tokens]
    shapes = ["#" if word in _SMALL_NUMBERS else word for word in said]
    found = dict.fromkeys(purposes_in(tokens, lexicon), "please")
    opens = True
    for start, word in enumerate(said):
        for words, must_open, counts_as in _by_first_word().get(word, ()):
            end = start + len(words)
            if shapes[start:end] != words or (must_open and not opens) or len(words) == len(said):
                continue
            inner = range(start + (not start or said[start - 1] in (".", "?", "!")), end)
            is_name = not opens and any(
                len(said[index]) > 1 and tokens[index].text != tokens[index].text.lower()
                for index in inner
            )
            if not is_name and not any(w not in closed_words() and lexicon.knows(w) for w in words):
                found |= dict.fromkeys(range(start, end), "please") | {end - 1: counts_as}
        opens &= (
            start in found or not word.isalnum() or word in word_class("filler") or word == "and"
        )
    return found
