"""Strip what identifiers share and so says nothing: an application's, module's or table's mark."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from nldb.domain.catalog.tables import Table
from nldb.domain.inference.headers import spelt_out
from nldb.domain.model import Words
from nldb.domain.text import split_identifier, word_set
from nldb.words.concepts import expansions
from nldb.words.dictionary import is_word
from nldb.words.morphology import singular
from nldb.words.store import listed_in_order, listed_words

_TABLE_PREFIXES = listed_words("identifiers.txt", "table prefix")
_RUN_IN_PREFIXES = listed_in_order("identifiers.txt", "run-in prefix")
_TABLE_SUFFIXES = listed_words("identifiers.txt", "table suffix")
_TYPE_PREFIXES = listed_words("identifiers.txt", "type prefix")
_CLASS_WORDS = word_set("table tab entity obj")
_VAGUE = listed_words("identifiers.txt", "vague noun")
_TECHNICAL = listed_words("identifiers.txt", "technical module")
_HABIT = 3  # tables
_KEY_ENDS = listed_words("keys.txt", "after table")
_SEPARATOR = re.compile(r"[_. ]+")
_LONGEST_MARK = 12  # letters


class Affixes:
    def __init__(self, tables: Sequence[Table], has_app_prefixes: bool) -> None:
        keys = (split_identifier(table.columns[0].name) for table in tables)
        # What numbers rows is a thing, however many tables it starts: `shp_nbr` in `shp_hdr`.
        self._numbered = {key[0] for key in keys if len(key) == 2 and key[1] in _KEY_ENDS}
        application = _application([split_identifier(table.name) for table in tables])
        self._application = "" if application in self._numbered else application
        marks = {table.name: _column_mark(table) for table in tables}
        self._is_habit = sum(map(bool, marks.values())) >= max(5, len(tables) / 3)
        # `dept_name` in one table of departments is only an abbreviation.
        self.marks = {
            table.name: mark
            for table in tables
            if (mark := marks[table.name])
            and mark != self._application
            and (self._is_habit or len(mark) <= 2)
        }
        firsts = [split_identifier(c.name)[:1] for table in tables for c in table.columns]
        typed = Counter(word for first in firsts for word in first if word in _TYPE_PREFIXES)
        self._is_hungarian = typed.total() > 0.6 * len(firsts) > 3
        self.tables = self._table_stems(tables, has_app_prefixes)

    def column(self, table: Table, name: str) -> Words:
        mark, bare = self.marks.get(table.name, ""), _uncustomised(name)
        if mark and bare.lower().startswith(mark) and any(map(str.isalpha, bare[len(mark) :])):
            is_begun = any(is_word(bare[:end].lower()) for end in range(4, len(bare) + 1))
            is_cut = _lead(bare) == mark or (_is_run_in(table, mark) and not is_begun)
            bare = bare[len(mark) :] if is_cut else bare
        words = _without(self._application, split_identifier(spelt_out(bare)))
        is_typed = self._is_hungarian and len(words) > 1 and words[0] in _TYPE_PREFIXES
        return words[1:] if is_typed else words

    def _table_stems(self, tables: Sequence[Table], has_modules: bool) -> dict[str, Words]:
        """Each table's words, stripped step by step for as long as no two would clash."""
        stems = {table.name: split_identifier(table.name) for table in tables}
        stems = _unless_clashing(stems, {name: self._unmarked(name) for name in stems})
        stems = _with_headers_and_details(stems)
        stems = _unless_clashing(stems, {name: _without_sort(name, s) for name, s in stems.items()})
        stems = _unless_clashing(stems, _without_run_in_sort(stems))
        stems = _unless_clashing(stems, _without_habits(stems))
        is_inferred = not has_modules and _are_in_modules(tables, stems)
        has_modules |= is_inferred
        whole = {_singular(stem) for stem in stems.values()}
        nouns = {word for stem in whole for word in stem[-1:]}
        modular = [s[0] for name, s in stems.items() if len(s) > 1 and _SEPARATOR.search(name)]
        firsts = Counter(modular)
        dotted = Counter(t.stored_name.lower().partition(".")[0] for t in tables)
        written = {table.stored_name.lower() for table in tables}

        def is_module(word: str) -> bool:
            if has_modules and word in firsts and word not in written:
                return True
            is_noun = (singular(word),) in whole or not nouns.isdisjoint(expansions(word))
            if is_noun or word in self._numbered:
                return False
            is_usual = firsts[word] >= max(2, 0.6 * len(tables))
            is_code = firsts[word] >= 3 and not is_word(word) and not self._application
            return word in firsts and (has_modules or is_usual or is_code or dotted[word] > 1)

        bare = {
            name: stem[1:] if len(stem) > 1 and is_module(stem[0]) and stem[1].isalpha() else stem
            for name, stem in stems.items()
        }
        for name, stem in stems.items() if is_inferred else ():
            if len(stem) == 2 and singular(stem[1]) in _VAGUE and _is_topic(stem[0]):
                bare[name] = stem  # a repair order is not just an order
        return _unless_clashing(stems, bare)

    def _unmarked(self, name: str) -> Words:
        if (bare := _uncustomised(name)) != name:
            return split_identifier(bare)
        *front, last = _segments(name) or [""]
        is_marked = last == self.marks.get(name) and set(front) - {
            self._application,
            *_TABLE_PREFIXES,
        }
        words = split_identifier(name[: name.lower().rindex(last)] if is_marked else name)
        if words[1:2] == (self._application,):
            words = _without_sort(name, words)
        words = _without(self._application, words)
        words = words[1:] if _singular(words[:1]) == _singular(words[1:]) else words
        joins = [i for i, word in enumerate(words[1:-1], 1) if word == "2"]  # order2tag
        return tuple(
            word
            for i, word in enumerate(words)
            if not (i in joins and len(words[i - 1]) > 2 and len(words[i + 1]) > 2)
        )


def _uncustomised(name: str) -> str:
    """Without what marks a platform's custom object or field: `pkg__Visit_Date__c`."""
    bare = name.removesuffix("__c")
    return (bare.rpartition("__")[2] or bare) if bare != name else name


def _application(names: Sequence[Words]) -> str:
    """The letters that start nearly every table's name, whether or not they stand apart."""
    firsts = [name[0] for name in names if name]
    if len(firsts) < 3:
        return ""
    ((word, count),) = Counter(firsts).most_common(1)
    if count >= 0.6 * len(names):
        is_table = any(_singular(name) == (singular(word),) for name in names)
        return "" if is_table else word
    for length in range(_LONGEST_MARK, 2, -1):
        ((start, count),) = Counter(first[:length] for first in firsts).most_common(1)
        if count >= max(4, 0.8 * len(names)) and start not in map(singular, firsts):
            return start
    letter = firsts[0][0]  # as in ZNOTE, ZFOLDER
    marked = [f for f in firsts if f[0] == letter and is_word(f[1:]) and not is_word(f)]
    is_shared = all(first[0] == letter for first in firsts)
    return letter if is_shared and len(marked) >= len(firsts) / 2 else ""


def _is_topic(word: str) -> bool:
    return is_word(word) and singular(word) == word and word not in _TECHNICAL


def _are_in_modules(tables: Sequence[Table], stems: dict[str, Words]) -> bool:
    """Whether all are named as `billing_payment` is, and keys leave the front out: `payment_id`."""
    names = [stem if _SEPARATOR.search(name) else stem[:1] for name, stem in stems.items()]
    modules = Counter(name[0] for name in names if len(name) > 1)
    shared = {module: count for module, count in modules.items() if count > 1}
    if len(shared) < 2 or modules.total() < 0.9 * len(names) or sum(shared.values()) < 6:
        return False
    columns = {"".join(split_identifier(c.name)) for table in tables for c in table.columns}

    def is_key(words: Sequence[str]) -> bool:
        return f"{singular(''.join(words))}id" in columns

    bare = {name[0] for name in names if name[0] in shared and name[1:] and is_key(name[1:])}
    return len(bare) > 1 and not any(is_key(name) for name in names if name[1:])


def _without(prefix: str, words: Words) -> Words:
    if not prefix or not words or not words[0].startswith(prefix):
        return words
    rest = words[0].removeprefix(prefix)
    if rest:
        return (rest, *words[1:]) if len(rest) > 2 and not is_word(words[0]) else words
    return words[1:] if words[1:] and words[1].isalpha() and words[1:] != ("id",) else words


def _without_sort(name: str, words: Words) -> Words:
    """Without the mark of what sort of table it is: `tbl`, `vw`, `dim`."""
    is_hyphenated = name[1:2] in ("-", " ")  # "T-shirts"
    if len(words) > 1 and words[0] in _TABLE_PREFIXES and not is_hyphenated:
        words = words[1:]
    words = _without("tbl", words[2:] if words[:2] == ("asp", "net") and words[2:] else words)
    is_lettered = name[-2:-1] == " "  # "Block D"
    is_suffixed = len(words) > 1 and words[-1] in _TABLE_SUFFIXES and not is_lettered
    return words[:-1] if is_suffixed else words


def _with_headers_and_details(stems: dict[str, Words]) -> dict[str, Words]:
    """Beside `order_h`, `order_d` is no dimension."""
    written = set(stems.values())
    spelt = {"h": "header", "d": "detail"}
    return {
        name: (*stem[:-1], spelt[stem[-1]])
        if stem[1:] and stem[-1] in spelt and all((*stem[:-1], end) in written for end in spelt)
        else stem
        for name, stem in stems.items()
    }


def _without_run_in_sort(stems: dict[str, Words]) -> dict[str, Words]:
    """Without the mark of a sort of table that runs into several names: `lucolour`, `lusize`."""
    firsts = [stem[0] for stem in stems.values() if stem and not is_word(stem[0])]
    uses = {mark: sum(first.startswith(mark) for first in firsts) for mark in _RUN_IN_PREFIXES}
    mark = max(uses, key=lambda mark: (uses[mark], len(mark)))
    return {name: _without(mark, s) for name, s in stems.items()} if uses[mark] >= _HABIT else stems


def _without_habits(stems: dict[str, Words]) -> dict[str, Words]:
    """Without what would be part of one name, but marks several: `m_item`, `OrderEntity`."""
    lettered = {name for name, s in stems.items() if s[1:] and len(s[0]) == 1 and name[1] == "_"}
    lasts = Counter(stem[-1] for stem in stems.values() if stem[1:] and stem[-1] in _CLASS_WORDS)
    bare = {}
    for name, stem in stems.items():
        start = name in lettered and len(lettered) > 1
        bare[name] = stem[:-1] if stem[1:] and lasts[stem[-1]] >= _HABIT else stem[start:]
    return bare


def _unless_clashing(old: dict[str, Words], new: dict[str, Words]) -> dict[str, Words]:
    uses = Counter(map(_singular, new.values()))
    return {name: stem if uses[_singular(stem)] == 1 else old[name] for name, stem in new.items()}


def _column_mark(table: Table) -> str:
    """The short code that starts most of a table's columns: `usr_name`, `c_phone`, `AETERM`."""
    names = [column.name for column in table.columns]
    own = _segments(table.stored_name)
    ((mark, count),) = Counter(map(_lead, names)).most_common(1)
    is_suffix = len(own) > 1 and mark == own[-1]
    if mark and mark not in ("is", "id") and count >= max(2 if is_suffix else 3, 0.75 * len(names)):
        words = split_identifier(table.stored_name)
        is_said = mark in map(singular, words[:-1] if is_suffix else words)
        is_short = len(mark) <= 3 and (is_suffix or any(w.startswith(mark[:2]) for w in words))
        if not is_word(mark) or (len(mark) <= 2 and not is_said):
            return mark if len(mark) <= 6 else ""
        return mark if (is_short and not is_said) or (is_suffix and is_said) else ""
    return own[0] if len(own) == 1 and _is_run_in(table, own[0]) else ""


def _is_run_in(table: Table, mark: str) -> bool:
    """Whether a table named by two letters starts its columns with them, and no gap."""
    count = sum(column.name.lower().startswith(mark) for column in table.columns)
    is_name = len(mark) == 2 and table.stored_name.lower() == mark
    return is_name and count >= max(2, len(table.columns) / 4)


def _lead(name: str) -> str:
    segments, words = _segments(name), split_identifier(name)
    return segments[0] if len(segments) > 1 else words[0] if len(words) > 1 else ""


def _segments(name: str) -> list[str]:
    return [segment for segment in _SEPARATOR.split(name.lower()) if segment]


def _singular(words: Words) -> Words:
    return tuple(map(singular, words))
