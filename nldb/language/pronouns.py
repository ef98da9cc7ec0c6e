"""Which words of a question are pronouns, and whether they can be bound inside it."""

from __future__ import annotations

from typing import NamedTuple

from nldb.language.senses import Sense, Word


class Pronoun(NamedTuple):
    sort: str
    is_single: bool | None


_PRONOUNS = {
    **dict.fromkeys(("they", "them", "their", "theirs"), Pronoun("they", False)),
    **dict.fromkeys(("those", "these", "ones"), Pronoun("those", False)),
    **dict.fromkeys(("he", "she", "him", "his", "her", "hers"), Pronoun("he", True)),
    **dict.fromkeys(("it", "its"), Pronoun("it", True)),
    **dict.fromkeys(("that", "this"), Pronoun("that", None)),
    "there": Pronoun("there", True),
    "then": Pronoun("then", True),
    "one": Pronoun("one", None),
    "each": Pronoun("each", False),
}
_BE = ("is", "are", "was", "were", "'s", "be", "been", "been", "have", "has", "exist", "exists")
_BREAKS = ("and", ",", ".", "?", ";", "that", "which", "who", "whose", "where", "with", "by", "if")
_NOUNS = ("ENTITY", "ATTRIBUTE", "VALUE", "ROLE", "PREVIOUS")


def pronoun_at(words: list[Word], index: int) -> Pronoun | None:
    word = words[index]
    before = words[index - 1].text if index else ""
    after = words[index + 1] if index + 1 < len(words) else None
    following = after.text if after else ""
    is_last = after is None or after.is_glue or not following.isalnum()
    match word.text:
        case _ if word.token.quoted or (word.token.text.isupper() and len(word.text) > 1 and index):
            return None
        case "there" if before in _BE or following in _BE or before in ("any", "many"):
            return None
        case "then" if not is_last or not index:
            return None
        case "it" if following in ("take", "takes", "took", "cost") and before in (
            "does",
            "did",
            "would",
        ):
            return None
        case "that" | "this" if not (is_last and following not in _BE) and following not in (
            "one",
            "person",
        ):
            return None
        case "one" if before != "which":
            return None
        case "each" if after is not None and following.isalnum() and following != "have":
            return None
    return _PRONOUNS.get(word.text)


def is_bound_inside(words: list[Word], index: int, used: list[Sense]) -> bool:
    """Whether an earlier phrase of the same question can be what a pronoun means."""
    text = words[index].text
    if text in ("one", "ones", "each", "then"):
        return True
    nouns = [sense for sense in used if sense.terminal in _NOUNS]
    if text in ("those", "these") and any(sense.start > index for sense in nouns):
        return words[index + 1].text in ("who", "that", "whose", "with") or nouns[0].start < index
    earlier = [sense for sense in nouns if sense.end <= index]
    if not earlier:
        return False
    between = words[earlier[0].end : index]
    is_possessive = text in ("their", "its", "his")
    return len(earlier) > 1 or is_possessive or any(word.text in _BREAKS for word in between)
