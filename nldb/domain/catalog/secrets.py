"""Tell which columns hold secrets, by the parts of their names, their tables and their values."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import lru_cache

import sqlalchemy as sa

from nldb.domain.catalog.lineage import lineage
from nldb.domain.catalog.tables import Catalog, Column, Declared, Table, quoted
from nldb.domain.connection.read_only import inspecting
from nldb.domain.model import Words
from nldb.domain.text import split_identifier
from nldb.words.store import listed_words

_SAMPLE_ROWS = 500
_MOST = 0.8
_NEVER_SECRET = (Declared.BOOLEAN, Declared.DATE, Declared.TIMESTAMP)
_WORDS = re.compile(r"(?:(?:[A-Z]{1,10}|[A-Z]?[a-z]{1,15}|PhD|PharmD)(?:[ ,./&()'-]+|$)){1,8}")
_QUANTITY = re.compile(r"-?(?:\d{1,3}|\d+\.\d*[1-9]\d*|\d{1,3}\.0+)(?: ?[a-z%]{1,3})?")
_RANDOM = re.compile(r"(?=.*\d)(?=.*[A-Za-z])[\w+/=$.-]{16,}|(?:[a-z]{3,8} ){11,23}[a-z]{3,8}")
_POSTAL_PIN = re.compile(r"[1-9]\d\d ?\d{3}")
_LONGEST_SYMBOL = 12


class Suspicion(Enum):
    NONE = auto()
    IF_RANDOM = auto()  # as a song's key is not
    UNLESS_PLAIN = auto()  # as the salt in a food is
    CERTAIN = auto()


def with_secrets_marked(engine: sa.Engine, catalog: Catalog, timeout: float) -> Catalog:
    """Values are read only of a column whose name leaves a doubt, and none is kept."""

    def is_secret(table: Table, column: Column) -> bool:
        suspicion = _suspicion(table, column)
        if suspicion in (Suspicion.NONE, Suspicion.CERTAIN):
            return suspicion is Suspicion.CERTAIN
        if table.is_view:  # whose rows may be slow to come; a copy is hidden with its source
            is_doubted = suspicion is Suspicion.UNLESS_PLAIN
            origins = lineage(table, catalog.tables) if is_doubted else None
            return is_doubted and not (origins and origins[column.name].is_copy)
        values = _sample(engine, table, column, timeout)
        if suspicion is Suspicion.IF_RANDOM:
            return _mostly(_RANDOM, values)
        return not _are_plain(table, column, values)

    def marked(table: Table) -> Table:
        columns = (c._replace(is_secret=True) if is_secret(table, c) else c for c in table.columns)
        return replace(table, columns=tuple(columns))

    return replace(catalog, tables=list(map(marked, catalog.tables)))


def _listed(name: str) -> frozenset[str]:
    return listed_words("secrets.txt", name)


@lru_cache(maxsize=10_000)
def _parts(name: str) -> Words:
    """Without the digits of `cvv2` and `md5`, and with the listed nouns in the singular."""
    nouns = _listed("doubtful") | _listed("common") | _listed("vault") | {"code", "word", "answer"}
    words = (word for word in split_identifier(name) if not word.isdigit())
    return tuple(word[:-1] if word[-1] == "s" and word[:-1] in nouns else word for word in words)


def _suspicion(table: Table, column: Column) -> Suspicion:
    if column.type in _NEVER_SECRET:
        return Suspicion.NONE
    words, owner = _parts(column.name), _parts(table.stored_name)
    by_name = suspicion_of_name(column.name)
    is_bare = words in (("key",), ("value",), ("hash",), ("code",), owner[-1:])
    if is_bare and column.type is not Declared.NUMBER:
        if suspicion_of_name(table.stored_name) is Suspicion.CERTAIN:
            return Suspicion.CERTAIN
        if words == ("value",) and _listed("vault").intersection(owner[-1:]):
            return Suspicion.UNLESS_PLAIN
    if by_name is Suspicion.IF_RANDOM:
        is_account = any(other.name.lower() in _listed("login") for other in table.columns)
        if words in (("pass",), ("hash",)) and is_account:
            return Suspicion.UNLESS_PLAIN if words == ("pass",) else by_name
        keys = (table.primary_key, *(key.columns for key in table.foreign_keys))
        is_key = any(column.name in key for key in keys)
        # Hashes of commits and files look random, and so do a warehouse's keys.
        is_harmless = "hash" in words or ("key" in words and len(words) > 1)
        return Suspicion.NONE if is_key or is_harmless else by_name
    return by_name


@lru_cache(maxsize=10_000)
def suspicion_of_name(name: str) -> Suspicion:
    words = _parts(name)
    if not words or words[0] in _listed("asking"):
        return Suspicion.NONE
    for start in range(len(words)):
        for end in range(start + 1, min(start + 3, len(words)) + 1):
            is_named = " ".join(words[start:end]) in _listed("secret")
            if is_named and _listed("about").isdisjoint(words[end:]):
                return Suspicion.CERTAIN
    stem = list(words)
    while len(stem) > 1 and stem[-1] in _listed("encoding") | _listed("form"):
        stem.pop()
    if stem[-1] not in _listed("doubtful") | _listed("common"):
        return Suspicion.NONE
    is_guarded = _listed("guarding").intersection(stem[-2:-1])
    if is_guarded or _listed("encoding").intersection(words[len(stem) :]):
        return Suspicion.CERTAIN
    return Suspicion.UNLESS_PLAIN if stem[-1] in _listed("doubtful") else Suspicion.IF_RANDOM


def _sample(engine: sa.Engine, table: Table, column: Column, timeout: float) -> list[str]:
    value: sa.ColumnElement[object] = sa.column(quoted(column.name))
    query = sa.select(value).select_from(table.clause).limit(_SAMPLE_ROWS)
    try:
        with inspecting(engine, timeout, f"Reading {table.name}") as connection:
            values = connection.scalars(query).all()
    except sa.exc.DBAPIError:  # the scan will say why
        return []
    return [text for held in values if held is not None and (text := str(held).strip())]


def _are_plain(table: Table, column: Column, values: Sequence[str]) -> bool:
    """Whether they are amounts, words or symbols. With no value to go by, they are not."""
    words = split_identifier(column.name)
    siblings = {word for other in table.columns for word in _parts(other.name)}
    is_declared_number = column.type is Declared.NUMBER
    if words[-1].endswith("s") and (is_declared_number or (values and "".join(values).isdigit())):
        return True  # a count, as of tokens used
    if is_declared_number and not values:
        return words[-1] == "salt" and "password" not in siblings
    if "pin" in words and _mostly(_POSTAL_PIN, values):
        is_postal = "code" in words or siblings.isdisjoint({"password", "username", "card"})
        return is_postal and not siblings.isdisjoint(_listed("address"))
    if _mostly(_QUANTITY, values):
        return True
    if not _listed("chosen").isdisjoint(words):
        return bool(values) and {value.lower() for value in values} <= _listed("verdict")
    are_symbols = 0 < 2 * len(set(values)) <= len(values) and not any(map(str.isdigit, values))
    return _mostly(_WORDS, values) or (are_symbols and max(map(len, values)) <= _LONGEST_SYMBOL)


def _mostly(pattern: re.Pattern[str], values: Sequence[str]) -> bool:
    return sum(bool(pattern.fullmatch(value)) for value in values) > _MOST * len(values)
