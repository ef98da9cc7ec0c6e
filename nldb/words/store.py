"""Access to the files in data/. Nothing is opened until it is first needed."""

import sqlite3
import threading
from collections.abc import Mapping
from enum import IntFlag, auto
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

DATA = Path(__file__).resolve().parent / "data"
MEMO_SIZE = 32_768

_lock = threading.Lock()


class Trait(IntFlag):
    COMMON = auto()
    PROPER = auto()
    PARTICIPLE = auto()
    COMPARATIVE = auto()
    SUPERLATIVE = auto()
    PERSON = auto()
    PLACE = auto()


class Entry(NamedTuple):
    """One written form. A field that does not apply is empty."""

    centizipf: int = 0
    traits: int = 0
    parts: str = ""  # WordNet's letters (n, v, a, r), likeliest first
    lemmas: str = ""  # separated by spaces, best first; empty when the form is its only lemma
    singular: str = ""
    plural: str = ""
    positive: str = ""  # the adjective of which this is a degree


@lru_cache(MEMO_SIZE)
def entry(word: str) -> Entry:
    row = look_up("forms", word)
    return Entry(*row) if row else Entry()


def has_trait(word: str, trait: Trait) -> bool:
    return bool(entry(word).traits & trait.value)


def look_up(table: str, word: str) -> tuple[Any, ...]:
    """What a table of words.sqlite holds on a word, or nothing."""
    if not word.isascii():
        return ()
    with _lock:
        row = _connection().execute(f"SELECT * FROM {table} WHERE word = ?", (word,)).fetchone()
    return tuple(row[1:]) if row else ()


@cache
def common_words(initial: str) -> str:
    """The everyday words that start with a letter, one on each line."""
    sql = "SELECT word FROM forms WHERE word BETWEEN ? AND ? AND centizipf >= 280 AND traits & ?"
    with _lock:
        rows = _connection().execute(sql, (initial, f"{initial}~", Trait.COMMON.value)).fetchall()
    return "\n".join(word for (word,) in rows)


def fellows(name: str, phrase: str) -> tuple[str, ...]:
    """The phrases that share a line with this one, in a text file whose lines are `a, b, c`."""
    groups = _groups(name).get(phrase, ())
    return tuple(dict.fromkeys(other for group in groups for other in group if other != phrase))


@cache
def read_rules(name: str) -> Mapping[str, tuple[str, ...]]:
    """A text file whose lines are `a, b: x, y`. A key on several lines has all their values."""
    rules: dict[str, tuple[str, ...]] = {}
    for line in read_lines(name):
        keys, values = line.split(": ")
        for key in keys.split(", "):
            rules[key] = tuple(dict.fromkeys((*rules.get(key, ()), *values.split(", "))))
    return rules


def listed_in_order(name: str, key: str) -> tuple[str, ...]:
    """The words of a text file's `key: a, b` lines."""
    return read_rules(name)[key]


@cache
def listed_words(name: str, key: str) -> frozenset[str]:
    return frozenset(listed_in_order(name, key))


def read_lines(name: str) -> list[str]:
    lines = (DATA / name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


@cache
def _groups(name: str) -> Mapping[str, list[list[str]]]:
    groups: dict[str, list[list[str]]] = {}
    for line in read_lines(name):
        group = line.split(", ")
        for phrase in group:
            groups.setdefault(phrase, []).append(group)
    return groups


@cache
def _connection() -> sqlite3.Connection:
    address = (DATA / "words.sqlite").as_uri() + "?mode=ro&immutable=1"
    return sqlite3.connect(address, uri=True, check_same_thread=False)
