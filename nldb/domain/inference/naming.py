"""Turn the identifiers of a schema into English words.

An abbreviation is explained by the schema's own words first, and by the dictionary second.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from nldb.domain.catalog.tables import Table
from nldb.domain.inference.abbreviations import Context, Readings, abbreviates, explain
from nldb.domain.inference.affixes import Affixes
from nldb.domain.inference.run_together import Cutter
from nldb.domain.inference.table_names import plain_names
from nldb.domain.model import Words
from nldb.domain.text import fold, split_identifier, word_set
from nldb.words.concepts import expansions
from nldb.words.dictionary import is_word
from nldb.words.morphology import is_plural, singular
from nldb.words.store import listed_in_order, listed_words

_NAME_PARTS = listed_words("identifiers.txt", "name part")
_SURNAMES = word_set("lname sname surname lastname")
_SPOKEN: dict[Words, Words] = {("email",): ("email", "address"), ("phone",): ("phone", "number")}
_KEY_SUFFIXES = listed_in_order("keys.txt", "suffix")
_SPELT_SUFFIXES = {"no": "number", "num": "number", "nbr": "number", "cd": "code"}
_LONGEST_COMMENT = 5  # words: anything longer is a description, not a name
_FEWEST_SYMBOLS = 4
_TERSE = 0.25  # the share of abbreviations among a schema's words


class Name(NamedTuple):
    words: Words
    synonyms: tuple[Words, ...]
    is_symbol: bool = False  # a letter or two that only its readers know the meaning of


class Namer:
    def __init__(self, tables: Sequence[Table], has_app_prefixes: bool) -> None:
        affixes = Affixes(tables, has_app_prefixes)
        written = {t.name: [affixes.column(t, c.name) for c in t.columns] for t in tables}
        cutter = Cutter(affixes.tables.values(), chain(*written.values()))
        stems = {table: cutter.table(stem) for table, stem in affixes.tables.items()}
        self._columns = {table: list(map(cutter.column, own)) for table, own in written.items()}
        splits = [*stems.values(), *(split for own in self._columns.values() for split in own)]
        tokens = dict.fromkeys(token for split in splits for token in split)
        vocabulary = dict.fromkeys(singular(token) for token in tokens if is_word(token))
        is_terse = sum(t.isalpha() and not is_word(t) for t in tokens) > _TERSE * len(tokens)
        things = frozenset(s[0] for s in splits if s and set(s[1:]) <= set(_KEY_SUFFIXES))
        people = frozenset(
            stem[0]
            for table, stem in stems.items()
            if stem and not _SURNAMES.isdisjoint(map("".join, self._columns[table]))
        )
        context = Context(vocabulary, {}, {}, things=things, people=people, is_terse=is_terse)
        context = context._replace(acronyms=_acronyms(stems.values()))
        initialled = dict(pair for t in tables for pair in self._key_initials(t, stems, context))
        self._tables = _plainest(
            {
                t.name: _table_name(t, stems[t.name], self._about(t, context), initialled)
                for t in tables
            }
        )
        nouns = dict.fromkeys(singular(w) for name in self._tables.values() for w in name.words)
        known = dict.fromkeys(filter(is_word, nouns)) | vocabulary
        heads = frozenset(singular(name.words[-1]) for name in self._tables.values())
        self._context = context._replace(
            vocabulary=known, nouns=nouns, learnt=initialled, heads=heads
        )
        uses = Counter(affixes.marks.values())
        self._marked = {
            mark: self._tables[table].words
            for table, mark in affixes.marks.items()
            if uses[mark] == 1 and len(mark) > 2
        }
        for table in (table for table in tables if table.name not in affixes.marks):
            for short, words in _key_abbreviations(table, self._tables[table.name].words, nouns):
                self._context.learnt.setdefault(short, words)

    def table(self, table: Table) -> Name:
        return self._tables[table.name]

    def columns(self, table: Table) -> list[Name]:
        own = tuple(map(singular, self._tables[table.name].words))
        splits = self._columns[table.name]
        topics = frozenset(map(singular, chain(own, *splits)))
        siblings = tuple(map("".join, splits))
        context = self._context._replace(own=own, siblings=siblings, topics=topics)
        symbols = {c.name for c in table.columns if len(c.name) <= 2 and c.name.isupper()} - {"ID"}
        names = []
        for column, split in zip(table.columns, splits, strict=True):
            readings = explain(self._unmarked(_head_last(split, context)), context)
            name = _as_spoken(_name(readings, [split, _comment(column.comment)], column.name))
            if column.name in symbols and len(symbols) >= _FEWEST_SYMBOLS:
                meanings = dict.fromkeys((name.words, *name.synonyms))
                name = Name(split, tuple(words for words in meanings if words != split), True)
            spoken = tuple(filter(None, [_SPOKEN.get(name.words)]))
            names.append(name._replace(synonyms=name.synonyms + spoken))
        return names

    def _about(self, table: Table, context: Context) -> Context:
        return context._replace(topics=frozenset(map(singular, chain(*self._columns[table.name]))))

    def _unmarked(self, split: Words) -> Words:
        """With another table's mark spelt out: `usr_id` refers to the table of `usr_` columns."""
        is_key = split[-1:] == ("id",) or split[-2:-1] == ("id",)
        spelt = (self._marked.get(word, (word,)) if is_key else (word,) for word in split)
        return tuple(word for words in spelt for word in words)

    def _key_initials(
        self, table: Table, stems: dict[str, Words], context: Context
    ) -> Iterable[tuple[str, Words]]:
        """Letters of a table's name that its key spells out: `so_header` by `sales_order_id`."""
        columns = [column.name for column in table.columns]
        if len(table.primary_key) == 1 and table.primary_key[0] in columns:
            key = self._columns[table.name][columns.index(table.primary_key[0])]
            *words, last = _name(explain(key, context), [], table.primary_key[0]).words
            initials = "".join(word[0] for word in words)
            if len(words) > 1 and last in _KEY_SUFFIXES and initials in stems[table.name]:
                yield initials, tuple(words)


def _head_last(split: Words, context: Context) -> Words:
    """`user_id_sender` is a sender's user id, and `name_first` a first name."""
    if split[:1] == ("name",) and len(split) == 2 and split[1] in _NAME_PARTS:
        return split[::-1]
    if len(split) > 1 and split[-1] != "id":
        meant = (full for word in split[1:] for full in (singular(word), *expansions(word)))
        is_table = any(word in context.nouns or word == "parent" for word in meant)
        if split[0] == "fk" or (split[0] == "id" and is_table):
            return (*split[1:], "id")
    if len(split) > 2 and "id" in split[1:-1]:
        cut = split.index("id", 1) + 1
        if len(split[cut]) > 2 and split[cut].isalpha() and split[cut] not in _KEY_SUFFIXES:
            return (*split[cut:], *split[:cut])
    return split


def _as_spoken(name: Name) -> Name:
    """`num_seats` is a number of seats."""
    *front, last = words = name.words
    if front in (["number"], ["n"], ["nb"], ["count"]) and is_plural(last):
        return Name(("number", "of", last), (*name.synonyms, words))
    return name


def _acronyms(stems: Iterable[Words]) -> frozenset[str]:
    """Letters that run into different words at the start of several tables' names."""
    rests: dict[str, set[str]] = {}
    for token in {stem[0] for stem in stems if stem and not is_word(stem[0])}:
        for cut in (2, 3):
            begun = (token[cut:end] for end in range(cut + 4, len(token) + 1))
            if not is_word(token[:cut]) and (word := next(filter(is_word, begun), None)):
                rests.setdefault(token[:cut], set()).add(word)
    return frozenset(start for start, words in rests.items() if len(words) > 1)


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


def _table_name(table: Table, stem: Words, context: Context, initialled: dict[str, Words]) -> Name:
    others = [stem, split_identifier(table.name), _comment(table.comment)]
    spelt = tuple(word for token in stem for word in initialled.get(token, (token,)))
    name = _name(explain(spelt, context._replace(is_table=True)), others, table.name)
    return Name(name.words, (*name.synonyms, *filter(None, [_SPOKEN.get(_singular(name.words))])))


def _plainest(names: dict[str, Name]) -> dict[str, Name]:
    """A table of order details goes by "orders" only if no table of orders does."""
    options = {table: plain_names(name.words) for table, name in names.items()}
    written = Counter(_singular(name.words) for name in names.values())
    wanted = Counter(best for best, _ in options.values())
    chosen = {}
    for table, (best, _) in options.items():
        is_free = wanted[best] == 1 and not written[best]
        chosen[table] = best if is_free else _singular(names[table].words)
    taken = set(chosen.values())
    plain = {}
    for table, words in chosen.items():
        best, shorter = options[table]
        spellings = (names[table].words, *names[table].synonyms)
        bare = (plain_names(other)[0] for other in names[table].synonyms)
        others = (*map(_singular, spellings), best, *shorter, *bare)
        plain[table] = Name(words, tuple(w for w in dict.fromkeys(others) if w not in taken))
    return plain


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
    begun = begun or [word for word in words if abbreviates(short, word) and not expansions(short)]
    spelt = [word for word in words if len(short) == 2 and word[0] == short[0] and short[1] in word]
    meant = words if short == initials else tuple(begun or ([] if is_word(short) else spelt))[:1]
    if meant:
        yield whole, (*meant, _SPELT_SUFFIXES.get(suffix, suffix))
        if short not in words and (len(short) == 1 or not is_word(short)):
            yield short, meant
        elif short not in words and len(short) <= 3:  # the `an` of `an_no` is no article
            yield from ((f"{short}{end}", (*meant, "name")) for end in ("name", "nm"))
