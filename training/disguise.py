"""A messier copy of a tidy database, in which every question has the same right rows."""

from __future__ import annotations

import random
import re
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from training.rows import open_database

STRANGERS = 3  # other databases whose tables are added as noise
_PREFIXES = ("", "", "tbl_", "app_", "erp_", "t_")
_COPIES = ("v_{}", "{}_view", "stg_{}", "{}_archive", "{}_old", "{}_backup", "{}_import")
_AUDIT_COLUMNS = ("last_modified", "modified_by", "row_version")


@dataclass
class Style:
    table_prefix: str
    prefixes_columns: bool
    shortens: float  # the chance that a long word is cut short
    has_keys: bool
    is_all_text: bool
    is_audited: bool

    @classmethod
    def drawn(cls, chance: random.Random) -> Style:
        odds = (chance.random() < p for p in (0.55, 0.2, 0.4))
        return cls(
            chance.choice(_PREFIXES), chance.random() < 0.25, chance.choice((0, 0, 0.3)), *odds
        )


def disguise(original: Path, strangers: list[Path], target: Path) -> dict[str, str]:
    """Write the copy. Returns the original of each column name, in lower case."""
    chance = random.Random(original.stem)
    style, originals = Style.drawn(chance), dict[str, str]()
    target.unlink(missing_ok=True)
    with closing(sqlite3.connect(target)) as copy:
        tables = _copy_tables(original, copy, style, originals)
        for table in chance.sample(tables, min(len(tables), chance.randrange(4))):
            name = chance.choice(_COPIES).format(table)
            kind = "VIEW" if name.startswith("v_") or name.endswith("_view") else "TABLE"
            rows = "WHERE 0" if name.endswith(("_archive", "_import")) else ""
            copy.execute(f'CREATE {kind} "{name}" AS SELECT * FROM "{table}" {rows}')
        for stranger in chance.sample(strangers, chance.randrange(STRANGERS + 1)):
            if _table_stems(stranger).isdisjoint(_table_stems(original)):
                _copy_tables(stranger, copy, style, {})
        copy.commit()
    return originals


def _tables(db: sqlite3.Connection) -> list[str]:
    found = db.execute("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY name")
    return [name for (name,) in found if not name.startswith("sqlite_")]


def _table_stems(path: Path) -> set[str]:
    with closing(open_database(path)) as db:
        return {name.lower()[:5] for name in _tables(db)}


def _copy_tables(
    source: Path, copy: sqlite3.Connection, style: Style, originals: dict[str, str]
) -> list[str]:
    def renamed(table: str, column: str) -> str:
        def shortened(word: re.Match[str]) -> str:
            return (
                word[0][:5] if random.Random(word[0].lower()).random() < style.shortens else word[0]
            )

        name = re.sub("[A-Za-z][a-z]{7,}", shortened, column)
        name = f"{table[:3].lower()}_{name}" if style.prefixes_columns else name
        originals[name.lower()] = column.lower()
        return f'"{name}"'

    made = []
    with closing(open_database(source)) as db:
        for table in _tables(db):
            name = style.table_prefix + table
            columns = db.execute(
                "SELECT name, type, pk FROM pragma_table_info(?)", (table,)
            ).fetchall()
            parts = [
                f"{renamed(table, c)} {'TEXT' if style.is_all_text else t}" for c, t, _ in columns
            ]
            audit = ("2024-01-01 00:00:00", "admin", 1) if style.is_audited else ()
            parts += [renamed(table, column) for column in _AUDIT_COLUMNS[: len(audit)]]
            key = [renamed(table, column) for column, _, place in columns if place]
            if style.has_keys:
                parts += [f"PRIMARY KEY ({', '.join(key)})"] * bool(key)
                links = 'SELECT "from", "table", "to" FROM pragma_foreign_key_list(?)'
                for child, parent, to in db.execute(links, (table,)):
                    parent_key = f"({renamed(parent, to)})" if to else ""
                    reference = f'"{style.table_prefix}{parent}" {parent_key}'
                    parts.append(f"FOREIGN KEY ({renamed(table, child)}) REFERENCES {reference}")
            if name.lower() in map(str.lower, _tables(copy)):
                continue  # two strangers share a name
            copy.execute(f'CREATE TABLE "{name}" ({", ".join(parts)})')
            marks = ", ".join("?" * (len(columns) + len(audit)))
            rows = (row + audit for row in db.execute(f'SELECT * FROM "{table}"'))
            copy.executemany(f'INSERT INTO "{name}" VALUES ({marks})', rows)
            made.append(name)
    return made
