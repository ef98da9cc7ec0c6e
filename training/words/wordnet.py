"""A reader for WordNet 3.0's database files, as described in wndb(5)."""

from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_SENSE_KEY_PARTS = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}


class Pointer(NamedTuple):
    symbol: str
    synset: str
    source: int  # 1-based word numbers, or 0 when the pointer joins whole synsets
    target: int


class Synset(NamedTuple):
    key: str
    words: list[str]  # with their capitals
    pointers: list[Pointer]

    @property
    def is_instance(self) -> bool:
        return any(pointer.symbol == "@i" for pointer in self.pointers)


class Sense(NamedTuple):
    synset: Synset
    weight: float  # uses in the tagged corpus, smoothed in favour of early senses


class WordNet:
    def __init__(self, folder: Path) -> None:
        self.synsets: dict[str, Synset] = {}
        self.senses: dict[tuple[str, str], list[Sense]] = {}
        self.irregular: dict[tuple[str, str], list[str]] = defaultdict(list)
        counts = {
            (key.split("%")[0], _SENSE_KEY_PARTS[key.split("%")[1][0]], int(number)): int(count)
            for key, number, count in _records(folder / "cntlist.rev")
        }
        for part, name in FILES.items():
            for fields in _records(folder / f"data.{name}"):
                self.synsets[part + fields[0]] = _synset(part, fields)
            for lemma, _, size, *rest in _records(folder / f"index.{name}"):
                self.senses[lemma.replace("_", " "), part] = [
                    Sense(self.synsets[part + offset], counts.get((lemma, part, n), 0) + 1 / n)
                    for n, offset in enumerate(rest[-int(size) :], 1)
                ]
            for form, *bases in _records(folder / f"{name}.exc"):
                for base in bases:
                    self.irregular[base, part].append(form)

    def common_senses(self, lemma: str, part: str) -> list[Sense]:
        """The senses in which the lemma is written without capitals."""
        return [
            sense for sense in self.senses.get((lemma, part), []) if lemma in sense.synset.words
        ]

    def is_a(self, synset: Synset, kinds: set[str]) -> bool:
        return synset.key in kinds or any(
            self.is_a(self.synsets[pointer.synset], kinds)
            for pointer in synset.pointers
            if pointer.symbol in ("@", "@i")
        )


def _records(path: Path) -> list[list[str]]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return [line.partition("|")[0].split() for line in lines if not line.startswith(" ")]


def _synset(part: str, fields: list[str]) -> Synset:
    end = 4 + 2 * int(fields[3], 16)
    words = [word.partition("(")[0].replace("_", " ") for word in fields[4:end:2]]
    pointers = []
    for start in range(end + 1, end + 1 + 4 * int(fields[end]), 4):
        symbol, offset, target_part, ends = fields[start : start + 4]
        key = target_part.replace("s", "a") + offset
        pointers.append(Pointer(symbol, key, int(ends[:2], 16), int(ends[2:], 16)))
    return Synset(part + fields[0], words, pointers)
