"""The wordings and word lists of asked.txt, and finding them in a question."""

from __future__ import annotations

import re
from functools import cache

from nldb.language.vocabulary import entries


@cache
def asked_words(key: str) -> frozenset[str]:
    return frozenset(dict(entries("asked.txt"))[key].split())


@cache
def wordings_by_sort() -> list[tuple[str, str]]:
    table = dict(entries("asked.txt"))
    return [
        (sort, wording)
        for sort, text in table.items()
        if f"{sort} columns" in table
        for wording in text.split(" | ")
    ]


def span_of(wording: str, said: list[str]) -> tuple[int, int] | None:
    """Where the bracketed words of a wording stand in a question, if it is worded so."""
    if _first_asking(wording) not in said:
        return None
    text = " " + "".join(f"{word.replace(' ', '_')} " for word in said)
    match = _pattern(wording).search(text)
    if match is None:
        return None
    start = text.count(" ", 0, match.start(1)) - 1
    return start, start + len(match[1].split())


@cache
def _first_asking(wording: str) -> str:
    """The first word in its brackets, without which its pattern need not even be compiled."""
    return wording.partition("[")[2].replace("]", " ").split()[0]


@cache
def _pattern(wording: str) -> re.Pattern[str]:
    """Over words that each have a space on both sides."""
    parts = {"..": r"(?:\S* ){1,3}?", "...": r"(?:\S* ){1,10}?", "$": r"(?:[?.!] |please )*$"}
    body = "".join(
        parts.get(word, f"(?:{word.replace('/', '|')}) " if "/" in word else f"{word} ")
        for word in wording.split()
    )
    return re.compile(" " + re.sub(r"\[([a-z ]+)\]", r"(\1)", body))
