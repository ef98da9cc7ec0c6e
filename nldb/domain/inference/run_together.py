"""Cut names that have no gaps, by the habits of their schema: `ORDDT`, `PAIDYN`, `CUSMAST`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from nldb.domain.model import Words
from nldb.words.concepts import expansions
from nldb.words.dictionary import is_proper, is_word
from nldb.words.store import listed_in_order

_ENDINGS = listed_in_order("identifiers.txt", "ending")
_LOOSE_ENDINGS = listed_in_order("identifiers.txt", "loose ending")
_KEY_ENDINGS = ("no", "id", "cd", "nbr", "num")
_TABLE_ENDINGS = listed_in_order("identifiers.txt", "table ending")
_HABIT = 3  # names


class Cutter:
    def __init__(self, tables: Iterable[Words], columns: Iterable[Words]) -> None:
        unread = {name[0] for name in columns if len(name) == 1 and _is_unread(name[0])}
        uses = Counter(end for token in unread for end in _ENDINGS if token.endswith(end))
        self._is_habit = uses.total() >= _HABIT
        keyed = {t.removesuffix(end) for t in unread for end in _KEY_ENDINGS if t.endswith(end)}
        starts = [name[0] for name in tables if name and _is_unread(name[0])]
        # What numbers rows and starts the name of a table: the `crr` of `CRRNO` and `CRRMAST`.
        self._things = sorted(
            (
                stem
                for stem in (keyed if self._is_habit else ())
                if len(stem) > 2 and any(_is_table_of(stem, start) for start in starts)
            ),
            key=lambda stem: (-len(stem), stem),
        )

    def table(self, words: Words) -> Words:
        if len(words) != 1 or not (self._is_habit and _is_unread(words[0])):
            return words
        (name,) = words
        for end in _TABLE_ENDINGS:
            if name.endswith(end) and _is_stem(stem := name.removesuffix(end)):
                front = expansions(stem)[0].split() if len(stem) == 2 else [stem]
                return (*front, "master" if end in ("mast", "mst", "mas") else end)
        return words

    def column(self, words: Words) -> Words:
        return tuple(part for word in words for part in self._cut(word))

    def _cut(self, token: str) -> Words:
        if not _is_unread(token) or (is_proper(token) and not self._is_habit):
            return (token,)
        for end in _ENDINGS + _LOOSE_ENDINGS * self._is_habit:
            stem = token.removesuffix(end)
            is_known = (len(stem) > 3 and is_word(stem)) or (len(stem) > 2 and expansions(stem))
            is_inside = expansions(token[-4:]) and _is_part(token[:-4])  # the `recd` of `qtyrecd`
            is_inside = is_inside or (end in _LOOSE_ENDINGS and is_word(token[-5:]))  # "blind"
            if stem != token and not is_inside and (is_known or (self._is_habit and len(stem) > 1)):
                return (*self._cut_thing(stem), "flg" if end == "fl" else end)
        return self._cut_thing(token)

    def _cut_thing(self, token: str) -> Words:
        for thing in self._things if _is_unread(token) else ():
            if token.startswith(thing) and _is_part(rest := token.removeprefix(thing)):
                return (thing, rest)
            if token.endswith(thing) and _is_part(rest := token.removesuffix(thing)):
                return (rest, thing)
        return (token,)


def _is_unread(token: str) -> bool:
    return len(token) > 3 and token.isalpha() and not (is_word(token) or expansions(token))


def _is_stem(text: str) -> bool:
    return len(text) > 2 or bool(expansions(text))


def _is_table_of(stem: str, table: str) -> bool:
    return table.startswith(stem) and table.removeprefix(stem) in _TABLE_ENDINGS


def _is_part(text: str) -> bool:
    return text in _KEY_ENDINGS or (len(text) > 2 and bool(is_word(text) or expansions(text)))
