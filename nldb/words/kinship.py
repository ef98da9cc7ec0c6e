"""How words are related in meaning: by our own lists, by WordNet and by word vectors."""

import math
from collections import defaultdict
from collections.abc import Mapping
from enum import StrEnum
from functools import lru_cache
from types import MappingProxyType

from nldb.words.concepts import scales
from nldb.words.store import MEMO_SIZE, fellows, look_up, read_rules

VECTOR_BITS = 1024


class Relation(StrEnum):
    """What a relative is to the word asked about. The strongest come first."""

    DERIVED = "derived"
    LISTED = "listed"
    IMPLIED = "implied"
    OPPOSITE = "opposite"
    SYNONYM = "synonym"
    BROADER = "broader"
    NARROWER = "narrower"


WORDNET_RELATIONS: tuple[Relation, ...] = tuple(
    relation for relation in Relation if relation not in (Relation.LISTED, Relation.IMPLIED)
)


@lru_cache(MEMO_SIZE)
def relatives(lemma: str) -> Mapping[str, Relation]:
    """The words and phrases related to a lemma or phrase, strongest first.

    IMPLIED runs one way, from what a person says to what a column is called: "earn" has "salary"
    among its relatives, but "salary" has not "earn".
    """
    found: dict[Relation, list[str]] = defaultdict(list)
    found[Relation.DERIVED] += fellows("derived.txt", lemma)
    found[Relation.LISTED] += fellows("synonyms.txt", lemma)
    found[Relation.IMPLIED] += read_rules("implied.txt").get(lemma, ())
    found[Relation.IMPLIED] += (scale.noun for scale in scales(lemma))
    found[Relation.OPPOSITE] += fellows("opposites.txt", lemma)
    for relation, words in zip(WORDNET_RELATIONS, look_up("kin", lemma), strict=False):
        found[relation] += words.split(",") if words else ()
    strongest: dict[str, Relation] = {}
    for relation in Relation:
        for word in found[relation]:
            strongest.setdefault(word, relation)
    strongest.pop(lemma, None)
    return MappingProxyType(strongest)


@lru_cache(MEMO_SIZE)
def vector(lemma: str) -> int | None:
    """A word's meaning as bits, for `cosine`. Rare words and phrases have none."""
    row = look_up("vectors", lemma)
    return int.from_bytes(row[0]) if row else None


def cosine(a: int, b: int) -> float:
    """The likeness of two vectors: 1 for the same word, about 0 for unrelated words."""
    return math.cos(math.pi * (a ^ b).bit_count() / VECTOR_BITS)
