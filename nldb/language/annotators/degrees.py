"""Senses of comparatives and superlatives."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from nldb.language.meanings import Comparator, Degree
from nldb.language.senses import Sense, Word, says_at
from nldb.words.concepts import scales
from nldb.words.morphology import degree

_ADVERBS = {"good": "well"}
_GRADING = {
    "most": ("SUPERLATIVE", True),
    "least": ("SUPERLATIVE", False),
    "more": ("COMPARATOR", True),
    "less": ("COMPARATOR", False),
}


def degree_senses(words: list[Word], taught: set[str]) -> Iterator[Sense]:
    """Comparatives and superlatives, by ending or with "more" and "most"."""
    yield from _phrases(words, [adjective for adjective in taught if " " in adjective])
    for index, word in enumerate(words):
        following = words[index + 1].text if index + 1 < len(words) else ""
        if word.token.quoted:
            continue
        if word.text in ("more", "less", "fewer") and _chooses(words, index):
            yield _choice(index, index + 1, Degree("", word.text == "more"))
        if word.text in _GRADING:
            adjective = following.removesuffix("ly") if not scales(following) else following
            if scales(adjective) or adjective in taught:
                terminal, more = _GRADING[word.text]
                yield _graded(index, index + 2, terminal, Degree(adjective, more))
                if terminal == "COMPARATOR" and _chooses(words, index):
                    yield _choice(index, index + 2, Degree(adjective, more))
        elif (graded := degree(word.text)) and word.text not in ("fewest", "fewer", "lesser"):
            terminal = "SUPERLATIVE" if graded[1].name == "SUPERLATIVE" else "COMPARATOR"
            sense = _graded(index, index + 1, terminal, Degree(graded[0]))
            yield sense
            if terminal == "COMPARATOR" and _chooses(words, index):
                yield _choice(index, index + 1, Degree(graded[0]))
            if terminal == "COMPARATOR" and says_at(words, index - 2, "how", "much"):
                gap = Degree(graded[0])
                yield Sense(index - 2, index + 1, "MARGIN", gap, "margin", ("MARGIN",))
            if terminal == "COMPARATOR":
                inclusive = Comparator(Degree(graded[0]), inclusive=True)
                if index and words[index - 1].text in ("or", "and"):
                    yield Sense(index - 1, index + 1, "OR_BEYOND", inclusive, "or", ("OR_BEYOND",))
        elif index and scales(word.text) and word.part == "adjective":
            # "Top 3 expensive rooms", "5 recent orders".
            ranks = (index > 1 and words[index - 2].text == "top") or word.text in ("recent", "new")
            if ranks and (words[index - 1].part == "number" or words[index - 2].text == "top"):
                yield _graded(index, index + 1, "SUPERLATIVE", Degree(word.text))


def _phrases(words: list[Word], taught: list[str]) -> Iterator[Sense]:
    """Taught adjectives of several words: "most fuel efficient", "best paid", "longer serving"."""
    for adjective, (index, word) in product(taught, enumerate(words)):
        first, *rest = adjective.split()
        graded = degree(word.text)
        if word.text in _GRADING and says_at(words, index + 1, first, *rest):
            terminal, more = _GRADING[word.text]
            yield _graded(index, index + 2 + len(rest), terminal, Degree(adjective, more))
        elif (
            graded
            and first in (graded[0], _ADVERBS.get(graded[0]), f"{graded[0]}ly")
            and says_at(words, index + 1, *rest)
        ):
            terminal = "SUPERLATIVE" if graded[1].name == "SUPERLATIVE" else "COMPARATOR"
            yield _graded(index, index + 1 + len(rest), terminal, Degree(adjective))


def _chooses(words: list[Word], index: int) -> bool:
    """ "Which is heavier, A or B": with nothing to compare with, a comparative picks one."""
    said = [word.text for word in words]
    has_figure = any(word.part == "number" for word in words[max(index - 3, 0) : index + 3])
    asks = not {"which", "who"}.isdisjoint(said[:index]) or "or" in said[index:]
    asks = asks or said[index - 1 : index] == ["the"]  # "the cheaper one"
    return asks and "than" not in said and said[index - 1] not in ("or", "and") and not has_figure


def _choice(start: int, end: int, graded: Degree) -> Sense:
    sense = _graded(start, end, "SUPERLATIVE", graded)
    sense.tag = sense.tag if graded.adjective else "most"
    sense.features += ("SUPERLATIVE:choice",)
    return sense


def _graded(start: int, end: int, terminal: str, graded: Degree) -> Sense:
    meaning = graded if terminal == "SUPERLATIVE" else Comparator(graded)
    plain = graded.adjective in ("high", "low", "large", "small", "big", "great")
    tag = "plain" if plain else "graded"
    return Sense(start, end, terminal, meaning, tag, (f"{terminal}:{tag}&{end - start}",))
