"""The words by which names hint at a shape."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from nldb.words.morphology import lemmas
from nldb.words.store import read_lines


@cache
def _classes() -> dict[str, set[str]]:
    classes = defaultdict(set)
    for line in read_lines("shapes.txt"):
        name, _, words = line.partition(":")
        classes[name].update(words.split())
    return dict(classes)


def says(words: Iterable[str], *classes: str) -> bool:
    """Whether some word, in any form, is of one of the classes."""
    forms = {form for word in words for form in (word, *lemmas(word))}
    return any(not forms.isdisjoint(_classes()[name]) for name in classes)
