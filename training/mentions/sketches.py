"""Read and check the schema sketches: python -m training.mentions.sketches [FILE...].

The sketches are invented, and model-written and model-labelled. A blank line ends each one.

    van: plate (l), odo km (m), off road (f), fuel (c) = Diesel / Electric
    ? [mileage|odo km] of the [battery|fuel=Electric] [vehicles|van]
    ? which vans are [leased|-]

A table's line gives the initial of each column's kind, and some categories' values. A mark names a
table, a column, `table.column` or `column=value`, or is `-` for words that stand for nothing.
"""

from __future__ import annotations

import random
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from nldb.domain.model import Kind
from nldb.language.tokens import tokenize
from nldb.language.vocabulary import word_class
from training.records import NOTHING, Alignment, Judged

FOLDER = Path(__file__).parent
DROPPED = 0.25  # of wrong readings leave the marked words out, and the rest change them
_KINDS = {kind[0]: kind for kind in Kind}
_COLUMN = re.compile(r"(.+?) \(([myfdilct])\)(?: = (.+))?")
_MARK = re.compile(r"\[([^]|]+)\|([^]]+)\]")
_GLUE = word_class("link") | word_class("filler")


class Sketch:
    def __init__(self) -> None:
        self.referents: list[str] = []  # as the linker words them
        self.places: dict[str, list[int]] = defaultdict(list, {"-": [NOTHING]})
        self.alignments: list[Alignment] = []
        self._parts: list[list[str]] = []  # of each question: plain text, marked words, name, ...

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
        self._parts.append(parts)

    def judged(self, chance: random.Random) -> Judged | None:
        """A question, against itself in the schema's words and with one of those changed."""
        parts = chance.choice(self._parts)
        marks = range(2, len(parts), 3)
        if not marks:
            return None
        gaps = [mark for mark in marks if parts[mark] == "-"]
        changed = chance.choice(gaps or marks)
        used = {place for mark in marks for place in self.places[parts[mark].lower()]}
        others = [text for place, text in enumerate(self.referents) if place not in used]
        own = self.referents[self.places[parts[changed].lower()][0]]
        alike = [text for text in others if _sort_of(text) == _sort_of(own) and not gaps]
        wrong = "" if chance.random() < DROPPED else _name_in(chance.choice(alike or others))

        def reading(instead: str | None) -> str:
            said = [*parts]
            for mark in marks:
                name = _name_in(self.referents[self.places[parts[mark].lower()][0]])
                said[mark - 1], said[mark] = "", name * (parts[mark] != "-")
            said[changed] = said[changed] if instead is None else instead
            return "".join(said)

        ask = "".join(part for place, part in enumerate(parts) if place % 3 != 2)
        return Judged(ask, "", [*[(reading(None), True)] * (not gaps), (reading(wrong), False)])

    def _add(self, text: str, *names: str) -> None:
        for name in names:
            self.places[name.lower()].append(len(self.referents))
        self.referents.append(text)


def _sort_of(referent: str) -> str:
    """A column's kind, or the column of a value."""
    return referent.partition(" = ")[0] if " = " in referent else referent.partition(" (")[2]


def _name_in(referent: str) -> str:
    return referent.rpartition(": ")[2].partition(" (")[0].replace(" = ", " is ")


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
