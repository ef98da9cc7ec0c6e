"""Turn the identifiers of a schema into English words.

An abbreviation is explained by the schema's own words first, and by the dictionary second.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from nldb.domain.catalog.tables import Table
from nldb.domain.inference.abbreviations import Context, Readings, explain
from nldb.domain.model import Words
from nldb.domain.text import fold, split_identifier
from nldb.words.dictionary import is_word
from nldb.words.morphology import singular

_TABLE_PREFIXES = frozenset(
    {"tbl", "tb", "t", "vw", "v", "mv", "ref", "lkp", "lu", "dim", "fact", "fct", "stg"}
)
_TABLE_SUFFIXES = frozenset({"tbl", "tb", "t", "vw", "v", "dim", "lkp"})
_FILLER_NOUNS = frozenset(
    {"list", "info", "information", "detail", "master", "data", "table", "header", "view", "sheet"}
)
_KEY_SUFFIXES = ("id", "code", "number", "num", "no", "key")
_LONGEST_COMMENT = 5  # words: anything longer is a description, not a name


class Name(NamedTuple):
    words: Words
    synonyms: tuple[Words, ...]


class Namer:
    def __init__(self, tables: Sequence[Table], has_app_prefixes: bool) -> None:
        self._columns = {c.name: split_identifier(c.name) for t in tables for c in t.columns}
        stems = _stems([table.name for table in tables], has_app_prefixes)
        tokens = [token for split in (*stems.values(), *self._columns.values()) for token in split]
        vocabulary = dict.fromkeys(singular(t) for t in dict.fromkeys(tokens) if is_word(t))
        context = Context(vocabulary, {}, {})
        self._tables = {
            table.name: _table_name(table, stems[table.name], context) for table in tables
        }
        nouns = dict.fromkeys(singular(w) for name in self._tables.values() for w in name.words)
        self._context = Context(nouns | vocabulary, nouns, {})
        for table in tables:
            for short, words in _key_abbreviations(table, self._tables[table.name].words, nouns):
                self._context.learnt.setdefault(short, words)

    def table(self, table: Table) -> Name:
        return self._tables[table.name]

    def columns(self, table: Table) -> list[Name]:
        own = tuple(map(singular, self._tables[table.name].words))
        splits = [self._columns[column.name] for column in table.columns]
        splits = _without_column_prefix(splits)
        context = self._context._replace(own=own, siblings=tuple(map("".join, splits)))
        return [
            _name(explain(split, context), [split, _comment(column.comment)], column.name)
            for column, split in zip(table.columns, splits, strict=True)
        ]


def _name(readings: Sequence[Readings], others: Iterable[Words], identifier: str) -> Name:
    def joined(choices: Iterable[Words]) -> Words:
        return tuple(word for choice in choices for word in choice)

    best = [options[0] for options in readings]
    seconds = [
        joined([*best[:index], option, *best[index + 1 :]])
        for index, options in enumerate(readings)
        for option in options[1:]
    ]
    words = joined(best) or (identifier.strip().lower() or "unnamed",)
    return Name(words, tuple(w for w in dict.fromkeys([*others, *seconds]) if w and w != words))


def _comment(comment: str | None) -> Words:
    words = tuple(fold(comment or "").split())
    words = words[1:] if words[:1] in (("the",), ("a",), ("an",)) else words
    return words if len(words) <= _LONGEST_COMMENT else ()


def _singular(words: Words) -> Words:
    return tuple(singular(" ".join(words)).split())


def _table_name(table: Table, stem: Words, context: Context) -> Name:
    others = [stem, split_identifier(table.name), _comment(table.comment)]
    name = _name(explain(stem, context), others, table.name)
    words = _singular(name.words)
    synonyms = list(map(_singular, name.synonyms))
    if len(words) > 1 and words[-1] in _FILLER_NOUNS:
        synonyms.append(_singular(words[:-1]))
    return Name(words, tuple(other for other in dict.fromkeys(synonyms) if other != words))


def _stems(names: Sequence[str], has_app_prefixes: bool) -> dict[str, Words]:
    """Each table's words without the prefixes that say nothing of it, unless two would clash."""
    splits = {name: split_identifier(name) for name in names}
    stems = {name: _without_affixes(name, split) for name, split in splits.items()}
    whole = set(map(_singular, stems.values()))
    firsts = Counter(stem[0] for name, stem in stems.items() if len(stem) > 1 and "_" in name)

    def is_app(word: str) -> bool:
        if (singular(word),) in whole or word not in firsts:
            return False
        is_usual = firsts[word] >= max(2, 0.6 * len(names))
        return has_app_prefixes or is_usual or (firsts[word] >= 3 and not is_word(word))

    stems = {name: s[1:] if len(s) > 1 and is_app(s[0]) else s for name, s in stems.items()}
    uses = Counter(map(_singular, stems.values()))
    return {name: s if uses[_singular(s)] == 1 else splits[name] for name, s in stems.items()}


def _without_affixes(name: str, split: Words) -> Words:
    is_hyphenated = name[1:2] in ("-", " ")  # "T-shirts"
    if len(split) > 1 and split[0] in _TABLE_PREFIXES and not is_hyphenated:
        split = split[1:]
    return split[:-1] if len(split) > 1 and split[-1] in _TABLE_SUFFIXES else split


def _without_column_prefix(splits: list[Words]) -> list[Words]:
    """Drop a letter or two that starts every column, as in `c_key`, `c_name`, `c_phone`."""
    prefix = splits[0][:1]
    is_shared = all(len(split) > 1 and split[:1] == prefix for split in splits)
    is_letters = len(splits) > 2 and is_shared and len(prefix[0]) <= 2 and prefix != ("is",)
    return [split[1:] for split in splits] if is_letters else splits


def _key_abbreviations(
    table: Table, words: Words, nouns: dict[str, None]
) -> Iterable[tuple[str, Words]]:
    """What a table's key shows its short name to be: `apt_id` in apartments, `aid` in aircraft."""
    key = table.primary_key or (table.columns[0].name,)
    is_foreign = any(key == reference.columns for reference in table.foreign_keys)
    if len(key) > 1 or is_foreign:
        return
    whole = "".join(split_identifier(key[0]))
    suffix = next((suffix for suffix in _KEY_SUFFIXES if whole.endswith(suffix)), None)
    short = whole.removesuffix(suffix or whole)
    if suffix is None or not short or (short in nouns and short not in words):
        return
    initials = "".join(word[0] for word in words)
    begun = [word for word in words if word.startswith(short)]
    spelt = [word for word in words if len(short) == 2 and word[0] == short[0] and short[1] in word]
    meant = words if short == initials else tuple(begun or ([] if is_word(short) else spelt))[:1]
    if meant:
        yield whole, (*meant, "number" if suffix in ("no", "num") else suffix)
        if short not in words and (len(short) == 1 or not is_word(short)):
            yield short, meant
