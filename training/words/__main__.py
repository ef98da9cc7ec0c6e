"""Build nldb/words/data/words.sqlite.

apt-get install wordnet-base wamerican
pip install wordfreq numpy onnxruntime 'tokenizers>=1' huggingface-hub
python -m training.words /usr/share/wordnet /usr/share/dict/american-english
"""

import argparse
import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from nldb.words.kinship import WORDNET_RELATIONS
from nldb.words.store import DATA, Entry, Trait
from training.words.forms import Forms
from training.words.kin import Kin
from training.words.vectors import sketches
from training.words.wordnet import WordNet

VECTOR_COUNT = 35_000


class Table(NamedTuple):
    columns: Sequence[str]
    rows: Mapping[str, Sequence[object]]  # by word


def build(wordnet: WordNet, spellings: set[str]) -> dict[str, Table]:
    entries = Forms(wordnet, spellings).entries()
    words = {word: entry for word, entry in entries.items() if entry.traits & Trait.COMMON}
    lemmas = [
        word
        for word, entry in words.items()
        if not entry.lemmas or word in entry.lemmas.split() or "a" in entry.parts
    ]
    commonest = sorted(lemmas, key=lambda word: -words[word].centizipf)[:VECTOR_COUNT]
    return {
        "forms": Table(Entry._fields, entries),
        "kin": Table(WORDNET_RELATIONS, Kin(wordnet, set(words)).rows()),
        "vectors": Table(["bits"], {word: [bits] for word, bits in sketches(commonest).items()}),
    }


def write(tables: Mapping[str, Table]) -> None:
    draft = DATA / "words.draft"
    draft.unlink(missing_ok=True)
    with closing(sqlite3.connect(draft)) as database:
        for name, (columns, rows) in tables.items():
            database.execute(
                f"CREATE TABLE {name} (word TEXT PRIMARY KEY, {', '.join(columns)}) WITHOUT ROWID"
            )
            database.executemany(
                f"INSERT INTO {name} VALUES (?{', ?' * len(columns)})",
                [(word, *row) for word, row in sorted(rows.items())],
            )
        database.commit()
        database.execute("VACUUM")
    draft.replace(DATA / "words.sqlite")


def main() -> None:
    parser = argparse.ArgumentParser(description="Build nldb/words/data/words.sqlite.")
    parser.add_argument("wordnet", type=Path, help="the folder of WordNet 3.0's data files")
    parser.add_argument("spellings", type=Path, help="SCOWL's American word list")
    arguments = parser.parse_args()
    wordnet = WordNet(arguments.wordnet)
    spellings = set(arguments.spellings.read_text(encoding="utf-8").split())
    write(build(wordnet, spellings))


if __name__ == "__main__":
    main()
