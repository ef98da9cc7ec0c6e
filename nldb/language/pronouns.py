"""Which words of a question are pronouns, and whether they can be bound inside it."""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple

from nldb.language.senses import Sense, Word
from nldb.language.vocabulary import word_class
from nldb.words.morphology import is_participle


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
_SUBORDINATING = (
    "because",
    "when",
    "while",
    "before",
    "after",
    "until",
    "since",
    "but",
    "than",
    "how",
)
_MEASURING = ("over", "under", "above", "below", "than", "of", "half", "all", "exceeded", "past")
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
            is_taking = following in ("take", "cost") and before in ("does", "did", "would")
            points = not is_taking and not _is_about_weather(words, index)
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


def _is_about_weather(words: list[Word], index: int) -> bool:
    """ "Did it snow", "when it was raining", "how hot did it get"."""
    ahead = (word.text for word in words[index + 1 : index + 4])
    said = [next((text for text in ahead if text not in (*_BE, "not", "ever")), "")]
    if index > 2 and words[index - 3].text == "how":
        said.append(words[index - 2].text)
    return not word_class("weather").isdisjoint(said) or any(
        word.text == "degrees" for word in words[index : index + 6]
    )


def is_bound_inside(words: list[Word], index: int, used: list[Sense]) -> bool:
    """Whether an earlier phrase of the same question can be what a pronoun means."""
    text = words[index].text
    if text in ("one", "ones", "each", "then"):
        return True
    nouns = [s for s in used if s.terminal in _NOUNS and s.tag not in ("who", "what")]
    following = words[index + 1].text if index + 1 < len(words) else ""
    if text == "those" and following.endswith("ing") and index > 0:
        return True  # "of those serving"
    if text in ("those", "these") and any(sense.start > index for sense in nouns):
        ahead = [word.text for word in words[index + 1 : index + 4]]
        return nouns[0].start < index or not _RESTRICTING.isdisjoint(ahead)
    earlier = [sense for sense in nouns if sense.end <= index]
    is_possessive = text in ("their", "its", "his")
    counts = [sense.end for sense in used if sense.terminal == "_COUNT" and sense.end < index]
    if counts and any(word.text in _SUBORDINATING for word in words[counts[0] : index]):
        return True  # "how many left before they were paid"
    if not earlier:
        return is_possessive and _has_owner_elsewhere(words, index)
    between = {word.text for word in words[earlier[0].end : index]}
    return len(earlier) > 1 or is_possessive or not between.isdisjoint(_BREAKS + _SUBORDINATING)


def _has_owner_elsewhere(words: list[Word], index: int) -> bool:
    """ "Who went over their limit", "what share of its bills does each payer pay"."""
    said = [word.text for word in words]
    before = said[index - 1]
    is_subject = said[0] == "who" and (before in _MEASURING or is_participle(before))
    return is_subject or any(
        pair in (("does", "each"), ("did", "each"), ("has", "each"))
        for pair in pairwise(said[index:])
    )
