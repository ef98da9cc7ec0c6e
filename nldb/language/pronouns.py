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
_COMMANDS = ("make", "split", "break", "sort", "change", "limit", "group", "order", "narrow")
_RESTRICTING = frozenset({"who", "that", "whose", "with", "which", "having", "whom"})
_NOUNS = ("ENTITY", "ATTRIBUTE", "VALUE", "ROLE", "PREVIOUS")


def pronoun_at(words: list[Word], index: int) -> Pronoun | None:
    word = words[index]
    if word.text not in _PRONOUNS or word.token.quoted or (word.token.text.isupper() and index):
        return None
    before = words[index - 1].text if index else ""
    following = words[index + 1].text if index + 1 < len(words) else ""
    is_last = not following.isalnum() and following != "'s"
    match word.text:
        case "there":
            after_be = before in _BE and before not in ("have", "has")
            points = (
                not after_be
                and before not in ("any", "many", "hi", "hello")
                and following not in _BE
            )
        case "then":
            points = is_last and before in _BE
        case "it":
            points = following not in ("take", "cost") or before not in ("does", "did", "would")
        case "that" | "this":
            is_noun = not words[index - 1].is_glue or before.endswith(("thing", "one", "body"))
            after_noun = index > 0 and is_noun and before not in _COMMANDS
            alone = is_last or words[index + 1].is_glue or following in ("person", "quarterly")
            thanks = any(w.text in ("thanks", "thank") for w in words[max(index - 3, 0) : index])
            points = (alone or before in _COMMANDS) and (is_last or not after_noun) and not thanks
        case "one":
            points = before == "which"
        case "each":
            points = is_last or following == "have"
        case _:
            points = True
    return _PRONOUNS[word.text] if points else None


def is_bound_inside(words: list[Word], index: int, used: list[Sense]) -> bool:
    """Whether an earlier phrase of the same question can be what a pronoun means."""
    text = words[index].text
    if text in ("one", "ones", "each", "then"):
        return True
    nouns = [s for s in used if s.terminal in _NOUNS and s.tag not in ("who", "what")]
    if text in ("those", "these") and any(sense.start > index for sense in nouns):
        ahead = [word.text for word in words[index + 1 : index + 4]]
        return nouns[0].start < index or not _RESTRICTING.isdisjoint(ahead)
    earlier = [sense for sense in nouns if sense.end <= index]
    if not earlier:
        return False
    between = words[earlier[0].end : index]
    is_possessive = text in ("their", "its", "his")
    return len(earlier) > 1 or is_possessive or any(word.text in _BREAKS for word in between)
