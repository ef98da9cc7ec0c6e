"""What a table's name calls its rows, without what it says of the file, its date or its layout."""

from __future__ import annotations

from nldb.domain.model import Words
from nldb.domain.text import word_set
from nldb.words.dictionary import can_be, is_proper, is_word, names_person
from nldb.words.morphology import is_plural, lemmas, singular
from nldb.words.store import listed_words

_IDLE_NOUNS = word_set("master header")  # a table of order headers is one of orders
_FILLER_NOUNS = listed_words("table_names.txt", "filler")
_OF_PEOPLE = listed_words("table_names.txt", "filler after people")
_OF_MANY = listed_words("table_names.txt", "filler after plural")
_OF_FILES = listed_words("table_names.txt", "of file")
_MONTHS = listed_words("dates.txt", "any month")
_OPENERS = listed_words("table_names.txt", "opener")
_HELD = listed_words("table_names.txt", "held")
_FREQUENCIES = listed_words("table_names.txt", "frequency")


def plain_names(words: Words) -> tuple[Words, list[Words]]:
    """The best name for a row, in the singular, and shorter ones that may also mean it."""
    words = words[:-2] if words[2:] and words[-2:] == ("open", "data") else words
    best = _without_opening(_without_stamp(words))
    while len(best) > 1 and _is_idle(best):
        best = best[:-1]
    if len(best) > 1 and is_plural(best[-2]) and is_proper(best[-1]) and not is_word(best[-1]):
        best = best[:-1]  # `stores_denver`
    if len(best) > 1 and best[-1] == "current" and best[-2] in _HELD:
        best = ("current", *best[:-1])
        return _singular(best), [_singular(best[1:])]
    best = _singular(best)
    is_filled = len(best) > 1 and best[-1] in _FILLER_NOUNS | _FREQUENCIES
    return best, [_singular(best[:-1])] if is_filled else []


def _is_idle(words: Words) -> bool:
    """Whether the last word adds nothing: `order_header`, `staff_list`, `orders_all`."""
    before, last = words[-2], singular(words[-1])
    is_of_people = names_person(before) and last in _OF_PEOPLE
    return last in _IDLE_NOUNS or is_of_people or (is_plural(before) and last in _OF_MANY)


def _without_opening(words: Words) -> Words:
    """`Copy of 2024 Orders` and `all_orders` hold orders."""
    words = words[2:] if words[:2] == ("copy", "of") and words[2:] else words
    while len(words) > 1 and (words[0] in _OPENERS or words[0].isdigit()) and is_plural(words[-1]):
        words = words[1:]
    return words[1:] if len(words) > 1 and len(words[0]) == 4 and words[0].isdigit() else words


def _without_stamp(words: Words) -> Words:
    """`Orders Export Sep25 v2` holds orders, but `coffee_exports` holds exports."""
    end = len(words)
    while end > 1 and _is_stamp(words, end - 1):
        end -= 1
    return words[:end] if is_word(words[end - 1]) and words[end - 1] not in _OF_FILES else words


def _is_stamp(words: Words, index: int) -> bool:
    before, word, after = words[index - 1], words[index], words[index + 1 :]
    if word.isdigit():
        is_dated = len(word) in (4, 6, 8) and word.startswith(("19", "20"))
        return is_dated or before in _MONTHS | _OF_FILES or before.isdigit() or is_plural(before)
    if word in _MONTHS or len(word) <= 2:
        return word in _MONTHS | _OF_FILES and bool(after or is_plural(before))
    return word in _OF_FILES and bool(after or is_plural(before) or before in _FILLER_NOUNS)


def _singular(words: Words) -> Words:
    *front, last = singular(" ".join(words)).split()
    is_verbal = (
        bool(front) and last.endswith("s") and can_be(last, "verb") and not can_be(last, "noun")
    )
    return (*front, lemmas(last)[0] if is_verbal else last)  # `email_sends`
