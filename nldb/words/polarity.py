"""Whether two words say opposite things, in whatever form: "successful" and "failed"."""

from functools import lru_cache

from nldb.words.kinship import Relation, relatives
from nldb.words.morphology import lemmas
from nldb.words.store import read_rules

_PREFIXES = ("un", "in", "non", "dis", "de", "im", "il", "ir")


@lru_cache(maxsize=20_000)
def are_opposites(one: str, other: str) -> bool:
    ones, others = {one, *lemmas(one)}, {other, *lemmas(other)}
    if not ones.isdisjoint(others):
        return False
    if any(prefix + one == other or prefix + other == one for prefix in _PREFIXES):
        return True
    sides = read_rules("sides.txt")
    return any(
        relatives(a).get(b) is Relation.OPPOSITE or b in sides.get(a, ()) or a in sides.get(b, ())
        for a in ones
        for b in others
    )
