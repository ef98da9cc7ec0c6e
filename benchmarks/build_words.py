"""Build nldb/words/data/words.sqlite.

apt-get install wordnet-base wamerican
pip install wordfreq
python benchmarks/build_words.py /usr/share/wordnet /usr/share/dict/american-english
"""

import argparse
import sqlite3
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path

from words.forms import Forms
from words.wordnet import WordNet

from nldb.words.store import DATA, Entry


def write(entries: Mapping[str, Entry]) -> None:
    tables = {"forms": (Entry._fields, entries)}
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
    write(Forms(wordnet, spellings).entries())


if __name__ == "__main__":
    main()
