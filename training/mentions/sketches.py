"""Read and check the schema sketches: python -m training.mentions.sketches [FILE...].

The sketches are invented, and model-written and model-labelled. A blank line ends each one.

    van: plate (l), odo km (m), off road (f), fuel (c) = Diesel / Electric
    ? [mileage|odo km] of the [battery|fuel=Electric] [vehicles|van]
    ? which vans are [leased|-]

A table's line gives the initial of each column's kind, and some categories' values. A mark names a
table, a column, `table.column` or `column=value`, or is `-` for words that stand for nothing.
"""

from __future__ import annotations

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from nldb.domain.model import Kind
from nldb.language.tokens import tokenize
from nldb.language.vocabulary import word_class
from training.records import NOTHING, Alignment

FOLDER = Path(__file__).parent
_KINDS = {kind[0]: kind for kind in Kind}
_COLUMN = re.compile(r"(.+?) \(([myfdilct])\)(?: = (.+))?")
_MARK = re.compile(r"\[([^]|]+)\|([^]]+)\]")
_GLUE = word_class("link") | word_class("filler")


class Sketch:
    def __init__(self) -> None:
        self.referents: list[str] = []  # as the linker words them
        self.places: dict[str, list[int]] = defaultdict(list, {"-": [NOTHING]})
        self.alignments: list[Alignment] = []

    def add_table(self, line: str) -> None:
        table, _, columns = line.partition(": ")
        self._add(table, table)
        for column in columns.split(", "):
            if not (found := _COLUMN.fullmatch(column)):
                raise ValueError(f"expected 'name (kind)', not '{column}'")
            name, kind, values = found[1], _KINDS[found[2]], found[3]
            self._add(f"{table}: {name} ({kind})", name, f"{table}.{name}")
            for value in values.split(" / ") if values else ():
                text = f"{table if kind is Kind.LABEL else name} = {value}"
                self._add(text, f"{name}={value}", f"{table}.{name}={value}")

    def add_question(self, line: str) -> None:
        words: list[str] = []
        allowed: dict[int, list[int]] = {}
        parts = _MARK.split(line)
        for plain, marked, name in zip(
            parts[::3], [*parts[1::3], ""], [*parts[2::3], "-"], strict=True
        ):
            if name.lower() not in self.places:
                raise ValueError(f"the sketch has no '{name}'")
            for token in tokenize(plain):
                if token.word in _GLUE or not token.word.isalnum():
                    allowed[len(words)] = [NOTHING]
                words.append(token.word)
            for token in tokenize(marked):
                allowed[len(words)] = self.places[name.lower()] + [NOTHING] * (token.word in _GLUE)
                words.append(token.word)
        self.alignments.append(Alignment(words, self.referents, allowed, [], []))

    def _add(self, text: str, *names: str) -> None:
        for name in names:
            self.places[name.lower()].append(len(self.referents))
        self.referents.append(text)


def read_sketches(path: Path) -> Iterator[Sketch]:
    sketch, faults = Sketch(), []
    for number, line in enumerate([*path.read_text("utf-8").splitlines(), ""], 1):
        try:
            if line.startswith("? "):
                sketch.add_question(line[2:])
            elif line:
                sketch.add_table(line)
            elif sketch.alignments:
                yield sketch
                sketch = Sketch()
        except ValueError as error:
            faults.append(f"{path.name}:{number}: {error}")
    if faults:
        sys.exit("\n".join(faults))


def sketch_files() -> list[Path]:
    return sorted(FOLDER.glob("*.txt"))


if __name__ == "__main__":
    for file in map(Path, sys.argv[1:]) if sys.argv[1:] else sketch_files():
        sizes = [len(sketch.alignments) for sketch in read_sketches(file)]
        print(f"{file.name}: {len(sizes)} sketches, {sum(sizes)} questions")
