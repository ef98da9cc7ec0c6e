"""How a turn is put, which says how it may relate to the one before."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from nldb.language.pronouns import pronoun_at
from nldb.language.senses import Sense, Weight, Word
from nldb.language.vocabulary import entries, word_class
from nldb.logic.form import Groups, Query


@cache
def phrases(kind: str) -> tuple[tuple[str, ...], ...]:
    """One kind of phrase in dialogue.txt, the longest first."""
    found = (p for key, text in entries("dialogue.txt") if key == kind for p in text.split(" | "))
    return tuple(sorted((tuple(phrase.split()) for phrase in found), key=len, reverse=True))


def phrase_end(kind: str, said: Sequence[str], start: int) -> int | None:
    """Where a phrase of this kind ends, if one starts here."""
    ends = (start + len(p) for p in phrases(kind) if tuple(said[start : start + len(p)]) == p)
    return next(ends, None)


class Manner(NamedTuple):
    is_elliptical: bool  # "and suppliers?"
    is_whole: bool  # "how many customers are there", which inherits nothing
    selects: bool  # "which of them are cats", which is about exactly the rows shown
    is_of_them: bool  # "and their emails?"
    repairs: bool  # "I meant ship date"
    adds: bool  # "also show their emails"
    nests: bool  # "and by status within that"


def manner_of(words: list[Word], senses: list[Sense], before: Query) -> Manner:
    said = [word.text for word in words]
    telling = (i for i, w in enumerate(words) if w.text.isalnum() and w.weight is not Weight.FILLER)
    openings = range(next(telling, 0) + 1)

    def opens(kind: str) -> bool:
        return any(phrase_end(kind, said, start) for start in openings)

    def has(kind: str) -> bool:
        return any(phrase_end(kind, said, start) for start in range(len(said)))

    pronouns = [p for index in range(len(words)) if (p := pronoun_at(words, index))]
    is_tied = bool(pronouns) or has("adding") or not word_class("tying").isdisjoint(said)
    # "The names of the students" may well be of those just spoken of.
    nouns = [
        sense.target
        for sense in senses
        if sense.terminal == "ENTITY" and sense.strength >= 0.9
        if sense.tag == "entity-plural" and "the" not in said[max(sense.start - 2, 0) : sense.start]
    ]
    is_general = before.source.entity in nouns or (bool(nouns) and has("existential"))
    is_general |= _is_bare_listing(words, senses)
    is_whole = (opens("sentence") and is_general) or _opens_new_list(words, senses, before)
    is_elliptical = opens("elliptical") and not (opens("sentence") and "about" not in said)
    # "The cancelled ones" are any such rows, where "those" are the rows shown.
    is_of_them = any(p.sort in ("they", "those") for p in pronouns) and "ones" not in said
    return Manner(
        is_elliptical,
        is_whole=is_whole and not (is_tied or is_elliptical),
        selects=opens("selecting") or (is_of_them and not is_elliptical),
        is_of_them=is_of_them,
        repairs=has("repairing") or has("replacing") or said[:1] == ["no"],
        adds=has("adding"),
        nests=has("nesting"),
    )


def _opens_new_list(words: list[Word], senses: list[Sense], before: Query) -> bool:
    """After "sales by country", "customers in Peru" lists them, and narrows no sales."""
    is_breakdown = type(before.source) is Groups and bool(before.source.keys)
    return is_breakdown and any(
        sense.tag == "entity-plural" and sense.strength == 1 and sense.start == 0
        for sense in senses
        if sense.target is not before.source.entity
        and [word.text for word in words[sense.end : sense.end + 1]] in (["in"], ["from"], ["with"])
        and word_class("revising").isdisjoint(word.text for word in words)
    )


def _is_bare_listing(words: list[Word], senses: list[Sense]) -> bool:
    """ "List the boats" says all that it asks for."""
    said = [word.text for word in words]
    return any(
        any(phrase_end("listing", said, start) for start in range(sense.start))
        and all(
            word.weight is Weight.FILLER or not word.text.isalnum()
            for word in (*words[: sense.start], *words[sense.end :])
        )
        for sense in senses
        if sense.tag == "entity-plural" and sense.strength >= 0.9
    )
