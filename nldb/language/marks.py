"""Looking along a question's words and senses for the marks of a construction."""

from __future__ import annotations

from collections.abc import Container

from nldb.language.senses import Sense, Weight, Word
from nldb.language.wording import cue_phrases

MARKED = "marked"  # the feature of a sense that no reading may pass over
BY_RULE = "by-rule"  # that of one whose words are no name of its column, so that no linker knows it


def marked(start: int, end: int, terminal: str, tag: str, meaning: object = None) -> Sense:
    return Sense(start, end, terminal, meaning, tag, (MARKED, f"{terminal}:{tag}"))


class Marks:
    def __init__(self, words: list[Word], senses: list[Sense]) -> None:
        self.words, self.senses = words, senses
        self.said = ["" if word.token.quoted else word.text for word in words]
        self._runs: dict[int, list[tuple[str, int]]] = {}  # of words from a place, longest first

    def text(self, index: int) -> str:
        return self.said[index] if 0 <= index < len(self.said) else ""

    def is_cue(self, index: int, cue: str) -> bool:
        return self.text(index) in cue_phrases(cue)

    def end_of(self, start: int, phrases: Container[str]) -> int | None:
        """Where the longest of some phrases that starts at a word ends."""
        if start not in self._runs:
            ends = range(min(start + 4, len(self.said)), start, -1)
            self._runs[start] = [(" ".join(self.said[start:end]), end) for end in ends]
        for text, end in self._runs[start]:
            if text in phrases:
                return end
        return None

    def after(self, index: int, cue: str) -> int:
        """The first place from a word on that holds no word of a cue."""
        while self.is_cue(index, cue):
            index += 1
        return index

    def starting(self, index: int, *terminals: str, strength: float = 0.7) -> list[Sense]:
        found = (s for s in self.senses if s.start == index and s.terminal in terminals)
        return [sense for sense in found if sense.strength >= strength]

    def ending(self, index: int, *terminals: str, strength: float = 0.7) -> list[Sense]:
        found = (s for s in self.senses if s.end == index and s.terminal in terminals)
        return [sense for sense in found if sense.strength >= strength]

    def is_in_name(self, start: int, end: int) -> bool:
        """Whether some words are part of a longer name or stored value."""
        return any(
            s.target and s.strength >= 0.85 and s.start <= start and end <= s.end
            for s in self.senses
            if s.end - s.start > end - start
        )

    def names_before(self, index: int, start: int = 0) -> bool:
        return any(
            s.target and s.strength >= 0.5 and start <= s.start and s.end <= index
            for s in self.senses
        )


def yes_or_no_opening(words: list[Word]) -> int | None:
    """The place of the word that makes a question one of yes or no, if there is one."""
    for index, word in enumerate(words):
        later = [other.text for other in words[index + 1 :]]
        if word.text in ("whether", "if"):
            return index
        if word.text in cue_phrases("auxiliary") and later[:1] != ["you"]:
            # "Is it A or B" offers a choice, and "do sales by month" is a request.
            is_request = word.text == "do" and "by" in later and later[0] not in ("all", "any")
            asks = next((text for text in later if text in cue_phrases("wh")), None)
            is_choice = "or" in later and not {"all", "any", "every", "there"} & set(later[:1])
            return None if is_request or is_choice or asks in ("what", "how", "list") else index
        is_polite = word.weight is Weight.FILLER or not word.text.isalnum()
        if not is_polite and word.text not in ("and", "do"):
            return None
    return None
