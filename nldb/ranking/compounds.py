"""Words that only round out a name in a reading: "death toll", "age rating", "the Sales team"."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from nldb.domain.model import Attribute, Entity
from nldb.language.lexicon import content_words
from nldb.language.senses import Sense, Word, entity_of
from nldb.language.vocabulary import entries, word_class
from nldb.ranking.outline import Outline
from nldb.words.morphology import singular
from nldb.words.units import unit_named

_NAME, _VALUE, _ANY = "~", "=", "*"
_NAMING = ("ENTITY", "ATTRIBUTE", "FLAG", "ROLE", "FIGURE")


class Noun(NamedTuple):
    words: frozenset[str]
    kind: str  # of column, if it matters

    def names(self, part: object, said: frozenset[str] = frozenset()) -> bool:
        is_of_kind = not self.kind or getattr(part, "kind", None) == self.kind
        return is_of_kind and self.words <= said.union(_words_of(part), _ANY)


class Compound(NamedTuple):
    nouns: tuple[Noun, ...]
    slots: tuple[frozenset[str], ...]  # the choices for each word
    before: str  # what must stand there: a name, a value or nothing
    after: str


@cache
def _by_word() -> dict[str, list[tuple[int, Compound]]]:
    found = defaultdict(list)
    for key, text in entries("compounds.txt"):
        written = (noun.partition(":") for noun in key.split())
        nouns = tuple(Noun(frozenset(words.split("+")), kind) for words, _, kind in written)
        for first, *rest in map(str.split, text.split(" | ")):
            before = first if first in (_NAME, _VALUE) else ""
            after = rest.pop() if rest and rest[-1] in (_NAME, _VALUE) else ""
            slots = tuple(frozenset(slot.split("/")) for slot in [first] * (not before) + rest)
            for place, slot in enumerate(slots):
                for word in slot:
                    found[word].append((place, Compound(nouns, slots, before, after)))
    return dict(found)


def is_in_compound(index: int, words: list[Word], used: list[Sense], outline: Outline) -> bool:
    for form in _forms(words[index]):
        for place, compound in _by_word().get(form, ()):
            start, end = index - place, index - place + len(compound.slots)
            if start < 0 or end > len(words):
                continue
            pairs = zip(compound.slots, words[start:end], strict=True)
            if any(slot.isdisjoint(_forms(word)) for slot, word in pairs):
                continue
            if compound.before or compound.after:
                beside = (
                    s for s in used if (s.end == start if compound.before else s.start == end)
                )
                if any(_rounds_out(compound, sense, words) for sense in beside):
                    return True
            elif any(_parts_called(compound, outline)):
                return True
    return False


def _forms(word: Word) -> frozenset[str]:
    return frozenset((word.text, *word.lemmas))


def _words_of(part: object) -> tuple[str, ...]:
    return content_words(getattr(part, "words", None) or getattr(part, "role", ()))


def _rounds_out(compound: Compound, sense: Sense, words: list[Word]) -> bool:
    part = sense.target
    if part is None or sense.strength < 0.5:
        return False
    if _VALUE in (compound.before, compound.after):
        owners = [part, *[entity_of(part)] * (sense.tag == "name")]
        return sense.terminal == "VALUE" and any(n.names(o) for n in compound.nouns for o in owners)
    if sense.terminal not in _NAMING:
        return False
    said = frozenset(singular(word.text) for word in words[sense.start : sense.end])
    if compound.before:  # a payment's status is not its method
        is_cut_short = any(feature.endswith("missing=head") for feature in sense.features)
        is_told = any(n.names(part) for n in compound.nouns if _ANY not in n.words)
        return is_told or (not is_cut_short and any(n.names(part, said) for n in compound.nouns))
    return any(noun.names(part, said) for noun in compound.nouns) and _is_plain(part, compound)


def _parts_called(compound: Compound, outline: Outline) -> Iterator[Entity | Attribute]:
    parts: list[Entity | Attribute] = [*outline.entities, *outline.attributes, *outline.shown]
    for part in parts:
        is_called = any(noun.names(part) for noun in compound.nouns)
        if is_called and (isinstance(part, Entity) or _is_plain(part, compound)):
            yield part


def _is_plain(part: object, compound: Compound) -> bool:
    """Whether its name has no modifier of its own: a `critic_rating` is no "audience rating"."""
    if any(_ANY in noun.words for noun in compound.nouns):
        return True
    known = word_class("generic").union(*(noun.words for noun in compound.nouns))
    owner = _words_of(part.entity) if isinstance(part, Attribute) else ()
    *front, last = _words_of(part) or ("",)
    telling = (
        front if front and getattr(part, "unit", None) and unit_named(last) else [*front, last]
    )
    return all(word in known or word in owner for word in telling)
