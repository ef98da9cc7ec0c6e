"""The words of one phrase, which is all that a rule may know of how the question is put."""

from __future__ import annotations

from functools import cache
from itertools import pairwise
from typing import NamedTuple

from nldb.language.senses import Weight, Word
from nldb.language.vocabulary import closed_words, entries

LONGEST_LEAD = 5


class Wording(NamedTuple):
    own: tuple[str, ...] = ()
    lead: tuple[str, ...] = ()  # the function words that lead up to it, and the word before those
    gap: tuple[str, ...] = ()  # those of its own that lie between its first two parts
    following: str = ""

    def holds(self, cue: str) -> bool:
        return has_cue(self.own, cue)

    def has(self, cue: str) -> bool:
        """Whether a cue is in the phrase or leads up to it, as "both" does in "both A and B"."""
        return has_cue(self.lead + self.own, cue)

    def follows(self, cue: str) -> bool:
        return has_cue(self.lead[-1:], cue)

    def among(self, *cues: str) -> frozenset[str]:
        return frozenset(filter(self.holds, cues))


@cache
def cue_phrases(cue: str) -> frozenset[str]:
    return frozenset(dict(entries("cues.txt"))[cue].split(" | "))


def has_cue(said: tuple[str, ...], cue: str) -> bool:
    phrases = cue_phrases(cue)
    pairs = map(" ".join, pairwise(said))
    return not (phrases.isdisjoint(said) and phrases.isdisjoint(pairs))


def wording_of(words: list[Word], start: int, end: int, gap: range) -> Wording:
    said = tuple("" if word.token.quoted else word.text for word in words)
    first = start
    while first > max(start - LONGEST_LEAD, 0) and said[first - 1] not in (",", ".", "?", "!", ";"):
        first -= 1
        if words[first].weight is Weight.CONTENT and said[first] not in closed_words():
            break
    following = said[end] if end < len(said) else ""
    return Wording(said[start:end], said[first:start], said[gap.start : gap.stop], following)


def is_for_each(words: list[Word], index: int) -> bool:
    """Whether a word is what figures are given for, as the period is in "sales per month"."""
    return index > 0 and words[index - 1].text in cue_phrases("grouping")
