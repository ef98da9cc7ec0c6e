"""Senses of "all" and "never" where they say something of every one of some things."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from nldb.language.marks import MARKED, Marks, marked, yes_or_no_opening
from nldb.language.meanings import Has
from nldb.language.senses import Sense
from nldb.language.wording import cue_phrases
from nldb.logic.form import Things
from nldb.logic.sets import either
from nldb.words.morphology import is_participle

_NOUNS = ("ENTITY", "ATTRIBUTE", "VALUE", "ROLE")
_FIGURING = ("SUPERLATIVE", "FUNCTION", "NUMBER", "_SHARE")


def quantifier_senses(marks: Marks) -> Iterator[Sense]:
    opening = yes_or_no_opening(marks.words)
    asked = None if opening is None else _asked_of_all(marks, opening)
    if asked:
        yield asked
        yield from _names_listed(marks, asked.end)
    for index, text in enumerate(marks.said):
        if (asked and asked.start == index) or marks.is_in_name(index, index + 1):
            continue
        if text in ("all", "every", "each") and (end := _leading(marks, index)):
            yield marked(index, end, "_ALL", "leading")
        elif text in ("all", "every") and (end := _of_a_whole_table(marks, index)):
            yield marked(index, end, "_EVERY", "whole-table")
        elif text == "always" or (text in ("all", "only") and _floats_in_clause(marks, index)):
            yield marked(index, index + 1, "_ALL", "floating")
        elif text == "never" and _floats_in_clause(marks, index):
            yield marked(index, index + 1, "_NEVER", "floating")
        elif end := _equal_counts(marks, index):
            yield marked(index, end, "_AS_MANY", "equal")


def _asked_of_all(marks: Marks, opening: int) -> Sense | None:
    """ "Are all boats ...", "are the boats all ...", "are Ida and Hal ..."."""
    first = opening + 1
    if marks.said[first : first + 3] == ["it", "true", "that"]:
        claim = first + 3
        is_all = marks.text(claim) in ("all", "every")
        return marked(first, claim + 1, "_ARE_ALL", "leading") if is_all else None
    if marks.text(first) in ("all", "every", "each", "both"):
        return marked(first, first + 1, "_ARE_ALL", "leading")
    if marks.text(first) in ("no", "none", "neither") and marks.text(first + 1) != "one":
        return marked(first, first + 1, "_ARE_NONE", "leading")
    if marks.text(first) in ("there", "any", "we", "i"):
        return None
    for index in range(first + 1, len(marks.said)):
        if marks.is_cue(index, "relative"):
            break
        is_floating = marks.text(index) in ("all", "both") and _after_subject(marks, index)
        if is_floating or marks.text(index) == "always":
            return marked(index, index + 1, "_ARE_ALL", "floating")
    if marks.text(first) in ("everyone", "everybody") or any(_names_listed(marks, first)):
        return marked(opening, first, "_ARE_ALL", "leading")
    return None


def _names_listed(marks: Marks, start: int) -> Iterator[Sense]:
    """ "Ida, Hal and Una" as the one set of them all."""
    for name in marks.starting(start, "VALUE"):
        after = name.end + (marks.text(name.end) == ",")
        after += marks.text(after) == "and"
        if name.tag != "name" or after == name.end:
            continue
        rests = list(_names_listed(marks, after)) or marks.starting(after, "VALUE")
        for rest in (rest for rest in rests if rest.target is name.target):
            match name.meaning, rest.meaning:
                case Has(Things(entity, one)), Has(Things(_, other)):
                    both, features = (
                        Has(Things(entity, either(one, other))),
                        (*name.features, MARKED),
                    )
                    yield replace(name, end=rest.end, meaning=both, features=features)


def _after_subject(marks: Marks, index: int) -> bool:
    """Whether a quantifier follows its noun, and is not that of a verb's object."""
    before = marks.words[index - 1]
    is_verb = is_participle(before.text) or not marks.ending(index, *_NOUNS, "DATE")
    has_object = marks.text(index + 1) in ("the", "of") or marks.is_cue(index + 1, "possessive")
    return not (is_verb or has_object or marks.starting(index + 1, "ENTITY", strength=0.95))


def _floats_in_clause(marks: Marks, index: int) -> bool:
    """As in "whose boats are all yawls" and "whose races were never lost"."""
    openers = (i for i in range(index) if marks.is_cue(i, "relative") or marks.text(i) == "'s")
    opener = max(openers, default=0)
    if not marks.text(index + 1).isalnum():
        return False  # "Ida's boats only"
    if opener and marks.text(index) == "all" and marks.is_cue(opener + 1, "be"):
        return index == opener + 2 and bool(marks.ending(opener, "ATTRIBUTE"))
    if not opener or marks.text(opener) not in ("whose", "where", "'s"):
        return False
    plurals = [s for s in marks.senses if opener < s.start < index and s.target]
    if not any(marks.text(s.end - 1).endswith("s") and s.strength >= 0.7 for s in plurals):
        return False
    before = index - 1 - (marks.text(index - 1) == "not")
    if marks.is_cue(before, "be"):
        return True
    if marks.is_cue(before, "auxiliary"):
        return (
            marks.text(index) == "never"
            or is_participle(marks.text(index + 1))
            or marks.text(index + 1) == "been"
        )
    return _after_subject(marks, index)


def _leading(marks: Marks, index: int) -> int | None:
    """Where the quantifier ends in "where all ...", "all of whose ..." and "with all their ..."."""
    before = index - 1 - (marks.text(index - 1) == "not")
    if not marks.names_before(before + 1):
        return None
    owner = index + 1 + (marks.text(index + 1) == "of")
    if marks.text(owner) == "whose":
        return owner + 1
    is_own = marks.is_cue(owner, "possessive")
    end = owner + 1 if is_own else index + 1
    if marks.text(before) in ("where", "which", "whose", "whom"):
        return end
    if marks.text(before) not in ("with", "have", "has", "had", "having"):
        return end if is_own and is_participle(marks.text(before)) else None
    # "Sailors with all their boats" lists them, and "with all colours" has every one there is.
    nouns = [noun.end for noun in marks.starting(end, *_NOUNS)]
    after = marks.text(max(nouns, default=-1))
    if is_own:
        return end if after.isalnum() and after != "and" else None
    is_state = is_participle(after) and marks.starting(max(nouns), "FLAG", "VALUE", "ATTRIBUTE")
    return end if is_state and marks.text(index) != "each" else None


def _of_a_whole_table(marks: Marks, index: int) -> int | None:
    """Where the quantifier ends in "sailors who entered all the races", which is not just some."""
    end = marks.end_of(index + 1, cue_phrases("after all")) or index + 1
    subjects = (s for start in range(index) for s in marks.starting(start, "ENTITY", strength=0.85))
    subject = next(subjects, None)
    if (
        subject is None
        or subject.end >= index
        or marks.text(index - 1) in cue_phrases("out of all")
    ):
        return None
    is_picked = marks.is_cue(subject.end, "relative") or marks.text(subject.start - 1) == "which"
    is_picked |= marks.said[subject.end : index] == ["with"]
    has_figure = any(s.terminal in _FIGURING and s.start < index for s in marks.senses)
    nouns = marks.starting(end, "ENTITY", strength=0.85)
    is_object = any(
        n.target is not subject.target and not marks.text(n.end).isalnum() for n in nouns
    )
    return end if is_picked and is_object and not has_figure else None


def _equal_counts(marks: Marks, index: int) -> int | None:
    """Where "as many" ends in "as many yawls as sloops"."""
    end = marks.end_of(index, cue_phrases("as many"))
    if end is None or marks.text(end) == "as" or marks.text(index - 1) in ("least", "most"):
        return None
    return end if {"as", "and"} & set(marks.said[end:]) else None
