"""WordNet's relations between words, through their frequent senses only."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from nldb.words.kinship import WORDNET_RELATIONS, Relation

from .forms import zipf
from .wordnet import FILES, Synset, WordNet

MIN_ZIPF = 2.3
# A sense's least share of its word's uses as that part of speech.
FREQUENT = 0.08
NOT_RARE = 0.02
MOST_PER_RELATION = 24
POINTERS = {
    "+": Relation.DERIVED,
    "\\": Relation.DERIVED,
    "@": Relation.BROADER,
    "~": Relation.NARROWER,
    "!": Relation.OPPOSITE,
}
SPELLINGS = [
    (" ", ""),
    ("(?<=..)our", "or"),
    ("(?<=[iy])s(?=e|ation|ing)", "z"),
    ("ll", "l"),
    ("(?<=[bt])re$", "er"),
    ("ogue$", "og"),
    ("ence$", "ense"),
    ("[ao]e(?=..)", "e"),
    ("mme$", "m"),
    ("dge(?=ment)", "dg"),
    ("(?<=...)or$", "er"),
]


class Kin:
    def __init__(self, wordnet: WordNet, words: set[str]) -> None:
        self.wordnet = wordnet
        self.words = words
        self.shares: dict[tuple[str, str], float] = {}
        for (lemma, _), senses in wordnet.senses.items():
            total = sum(sense.weight for sense in senses)
            for sense in senses:
                self.shares[lemma, sense.synset.key] = sense.weight / total

    def rows(self) -> dict[str, tuple[str, ...]]:
        """For each lemma, its relatives of each kind, commonest first and joined by commas."""
        rows = {}
        for lemma in filter(self._is_useful, sorted({lemma for lemma, _ in self.wordnet.senses})):
            found: dict[Relation, set[str]] = defaultdict(set)
            for relation, other in self._relatives(lemma):
                if other != lemma and self._is_useful(other):
                    found[relation].add(other)
            if found:
                rows[lemma] = tuple(_commonest(found[kind]) for kind in WORDNET_RELATIONS)
        return rows

    def _is_useful(self, lemma: str) -> bool:
        words = lemma.split()
        return len(words) <= 2 and all(
            word in self.words and _zipf(word) >= (MIN_ZIPF if word == lemma else 3.8)
            for word in words
        )

    def _relatives(self, lemma: str) -> Iterator[tuple[Relation, str]]:
        for part in FILES:
            for synset, _ in self.wordnet.common_senses(lemma, part):
                spellings = [word for word in synset.words if _respelt(word) == _respelt(lemma)]
                yield from ((Relation.DERIVED, word) for word in spellings)
                share = self.shares[lemma, synset.key]
                if share >= FREQUENT:
                    yield from ((Relation.SYNONYM, word) for word in self._usual_words(synset))
                for pointer in synset.pointers:
                    relation = POINTERS.get(pointer.symbol)
                    target = self.wordnet.synsets[pointer.synset]
                    if relation and not pointer.source and share >= FREQUENT:
                        yield from ((relation, word) for word in self._usual_words(target))
                    elif (
                        relation
                        and pointer.source
                        and synset.words[pointer.source - 1] in spellings
                    ):
                        other = target.words[pointer.target - 1]
                        if min(share, self.shares[other.lower(), target.key]) >= NOT_RARE:
                            yield relation, other

    def _usual_words(self, synset: Synset) -> list[str]:
        return [word for word in synset.words if self.shares.get((word, synset.key), 0) >= FREQUENT]


_zipf = cache(zipf)


def _commonest(words: set[str]) -> str:
    ranked = sorted(words, key=lambda word: (" " in word, -_zipf(word), word))
    return ",".join(ranked[:MOST_PER_RELATION])


@cache
def _respelt(word: str) -> str:
    """The same text for the British and American spellings of a word."""
    for pattern, replacement in SPELLINGS:
        word = re.sub(pattern, replacement, word)
    return word
