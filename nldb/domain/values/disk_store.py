"""Stored texts of a big database, in a SQLite file of our own with a trigram index."""

from __future__ import annotations

import json
import sqlite3
import threading
import weakref
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from nldb.domain.connection.files import sqlite_uri
from nldb.domain.text import fold_all, squeeze
from nldb.domain.values.memory_store import Entry

_FIRST_LISTED = 40
_MOST_LISTED = 500
_TELLING_LETTERS = 5

_SCHEMA = """
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
CREATE TABLE note (packed);
CREATE TABLE place (
    id INTEGER PRIMARY KEY, table_name, column_name, UNIQUE (table_name, column_name)
);
CREATE TABLE entry (place, stored, folded);
CREATE VIRTUAL TABLE trigram USING fts5 (
    padded, content = '', columnsize = 0, detail = none, tokenize = 'trigram case_sensitive 1'
);
INSERT INTO trigram (trigram, rank) VALUES ('hashsize', 32000000);
BEGIN;
"""
_PLACE = "INSERT INTO place VALUES (NULL, ?, ?) ON CONFLICT DO UPDATE SET id = id RETURNING id"
# A trigram row is numbered by its length first, so a range of numbers is a range of lengths.
_INDEXES = """
CREATE INDEX entry_key ON entry (replace(folded, ' ', ''));
INSERT INTO trigram (rowid, padded)
    SELECT (length(folded) << 32) + min(rowid), '  ' || folded || '  ' FROM entry
    GROUP BY length(folded), folded ORDER BY 1;
INSERT INTO trigram (trigram) VALUES ('optimize');
"""


class DiskStore:
    """Filled by `add`, closed to changes by `finish`, and then only read."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._lock = threading.Lock()
        weakref.finalize(self, connection.close)  # an outdated one may still serve a question

    @classmethod
    def create(cls, file: Path | None) -> DiskStore:
        """In an empty file that nothing else uses, or else wholly in memory."""
        uri = sqlite_uri(file, "mode=rw&nolock=1") if file else ":memory:"
        connection = sqlite3.connect(uri, check_same_thread=False, uri=True)
        with ExitStack() as on_failure:
            on_failure.callback(connection.close)
            connection.executescript(_SCHEMA if file else f"PRAGMA temp_store = MEMORY; {_SCHEMA}")
            on_failure.pop_all()
        return cls(connection)

    def add(self, table: str, column: str, texts: Sequence[str]) -> None:
        """Raises `OSError` if the file cannot grow, which is no fault of the table's."""
        try:
            ((place,),) = self._rows(_PLACE, table, column)
            entries = zip(texts, fold_all(texts), strict=True)
            self._connection.executemany(f"INSERT INTO entry VALUES ({place}, ?, ?)", entries)
        except sqlite3.OperationalError as error:
            raise OSError(error) from error

    def finish(self, note: Any) -> None:
        self._rows("INSERT INTO note VALUES (?)", zlib.compress(json.dumps(note).encode(), 1))
        self._connection.executescript(_INDEXES)

    def note(self) -> Any:
        """Raises `zlib.error` if any of it is damaged."""
        ((packed,),) = self._rows("SELECT packed FROM note")
        return json.loads(zlib.decompress(packed))

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def entries(self, keys: Iterable[str]) -> list[Entry]:
        """The texts that squeeze to one of the keys."""
        rows = self._rows(
            "SELECT table_name, column_name, stored, folded FROM json_each(?) wanted"
            " CROSS JOIN entry ON replace(folded, ' ', '') = wanted.value"
            " CROSS JOIN place ON place.id = entry.place",
            json.dumps(list(keys)),
        )
        return [((table, column), stored, folded) for table, column, stored, folded in rows]

    def containing(self, phrase: str) -> Iterator[str]:
        """Folded texts that hold the phrase as whole words, shortest first."""
        given = 0
        for limit in (_FIRST_LISTED, _MOST_LISTED):
            found = self._matching(_holding(f" {phrase} "), holds=f" {phrase} ", limit=limit)
            yield from sorted(found[given:], key=lambda folded: (len(folded), folded))
            if (given := len(found)) < limit:
                return

    def starting(self, prefix: str) -> Iterator[str]:
        rows = self._rows(
            "SELECT folded FROM entry"
            " WHERE replace(folded, ' ', '') BETWEEN ?1 AND ?1 || char(0x10FFFF)"
            " AND instr(folded, ?2) = 1 ORDER BY replace(folded, ' ', '') LIMIT ?3",
            squeeze(prefix),
            prefix,
            _MOST_LISTED,
        )
        return iter(sorted({folded for (folded,) in rows}))

    def candidates(self, phrase: str, distance: int) -> list[str]:
        """Folded texts, among them all that are within `distance` edits of the phrase.

        Beyond one edit, a piece of the phrase that hundreds of texts share is not followed up.
        """
        lengths = len(phrase) - distance, len(phrase) + distance
        pieces = _pieces(phrase, distance + 1)
        if distance == 1:
            return self._matching(" OR ".join(_holding(_core(it)) for it in pieces), *lengths)
        found = (self._if_few(_holding(piece), *lengths) for piece in pieces)
        return list({text: None for texts in found for text in texts})

    def loose_candidates(self, phrase: str) -> list[str]:
        """Folded texts that share a word with the phrase, or a good part of it."""
        parts = [f" {word} " for word in phrase.split()] + _pieces(phrase, 2) + _pieces(phrase, 3)
        shortest = len(phrase) * 3 // 4
        found = (self._matching(_holding(part), shortest, limit=_MOST_LISTED) for part in parts)
        return sorted(set().union(*found))

    def _matching(
        self, query: str, shortest: int = 0, longest: int = 9999, holds: str = "", limit: int = -1
    ) -> list[str]:
        rows = self._rows(
            "SELECT folded FROM trigram(?) CROSS JOIN entry ON entry.rowid = trigram.rowid & ?"
            " WHERE trigram.rowid BETWEEN ? AND ? AND instr(' ' || folded || ' ', ?) LIMIT ?",
            *(query, 2**32 - 1, shortest << 32, (longest + 1) << 32, holds, limit),
        )
        return [folded for (folded,) in rows]

    def _if_few(self, query: str, shortest: int, longest: int) -> list[str]:
        """Matches are counted before they are fetched, which costs far more."""
        rows = self._rows(
            "WITH found AS (SELECT rowid AS id FROM trigram(?1) WHERE id BETWEEN ?2 AND ?3"
            " LIMIT ?4) SELECT folded FROM found CROSS JOIN entry ON entry.rowid = id & ?5"
            " WHERE (SELECT count(*) FROM found) < ?4",
            *(query, shortest << 32, (longest + 1) << 32, _MOST_LISTED, 2**32 - 1),
        )
        return [folded for (folded,) in rows]

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._lock:
            return self._connection.execute(query, values).fetchall()


def _pieces(phrase: str, count: int) -> list[str]:
    """Parts of the padded phrase, a letter apart, so that one edit or swap spoils at most one."""
    padded = f"  {phrase}  "
    cuts = [round((len(padded) + 1) * index / count) for index in range(count + 1)]
    return [padded[cuts[index] : cuts[index + 1] - 1] for index in range(count)]


def _core(piece: str) -> str:
    """Without the padding if it can be spared: its trigrams are the commonest, and slow to read."""
    return piece.strip() if len(piece.strip()) >= _TELLING_LETTERS else piece


def _holding(text: str) -> str:
    trigrams = dict.fromkeys(text[start : start + 3] for start in range(max(1, len(text) - 2)))
    return "(" + " AND ".join('"' + part.replace('"', '""') + '"' for part in trigrams) + ")"
