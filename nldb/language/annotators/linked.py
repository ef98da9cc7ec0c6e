"""Senses that the linker proposes, and what it thinks of the senses from word lists."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from nldb.domain.model import Attribute, Entity, Kind
from nldb.domain.values.index import fold
from nldb.language.annotators.names import Match, senses_of_name
from nldb.language.lexicon import STRENGTH, Lexicon, Name
from nldb.language.linker import Referent
from nldb.language.marks import BY_RULE
from nldb.language.meanings import Has
from nldb.language.senses import Sense, Target, Weight, Word, entity_of
from nldb.language.value_columns import SOLE
from nldb.language.vocabulary import function_phrases, word_class
from nldb.logic.form import Field, OneOf, Things
from nldb.logic.node import walk
from nldb.words.polarity import are_opposites

PROPOSED = 3  # for one word
PROPOSED_FROM = 0.2  # probability
FIRMLY_LINKED_FROM = 0.5  # probability
SURELY_NAMED = 0.85  # strength
LONGEST_SPAN = 3  # words
_LEVELS = (0.01, 0.04, 0.15, 0.4, 0.8)  # of probability
_UNDECIDED = 2  # a level


class Links:
    """The linker's view of one question."""

    def __init__(self, words: list[Word], lexicon: Lexicon) -> None:
        self.words, self._lexicon = words, lexicon
        self._referents = lexicon.linker.links(words)
        self.of_word: list[dict[Target, float]] = [defaultdict(float) for _ in words]
        for targets, referents in zip(self.of_word, self._referents, strict=True):
            for referent, probability in referents.items():
                targets[referent.target] += probability
        self.of_question: dict[Target, float] = {}
        for targets in self.of_word:
            for target, probability in targets.items():
                self.of_question[target] = max(self.of_question.get(target, 0), probability)

    def senses(self, named: list[Sense]) -> Iterator[Sense]:
        """For what a word likely stands for, unless a word list has already said as much."""
        sure = [sense for sense in named if sense.strength >= SURELY_NAMED]
        taken = {index for sense in sure for index in range(sense.start, sense.end)}
        # In "wholesale customers" the first word cannot be one more name for the second.
        said = {sense.target for sense in sure if sense.terminal != "VALUE"}
        for start, word in enumerate(self.words):
            if not _may_name(word):
                continue
            known = [s for s in named if s.start <= start < s.end and not s.is_guess]
            if any(s.terminal == "VALUE" and s.strength == 1 for s in known):
                continue
            referents = self._referents[start]
            if any(SOLE in s.features and s.strength >= STRENGTH["linked"] for s in known):
                # A value that holds the very word comes before those that are only like it.
                referents = {it: p for it, p in referents.items() if not it.value}
            for referent in sorted(referents, key=lambda it: -referents[it])[:PROPOSED]:
                probability = referents[referent]
                kind = "linked" if probability >= FIRMLY_LINKED_FROM else "linked-faintly"
                is_known = (referent.target in said and not referent.value) or any(
                    s.target is referent.target
                    and s.strength >= STRENGTH[kind]
                    and (s.terminal == "VALUE") == bool(referent.value)
                    for s in known
                )
                is_apt = not referent.value or self._may_be_value(start, referent.target, sure)
                is_apt = is_apt and not _is_opposite(word, referent)
                if probability >= PROPOSED_FROM and is_apt and not is_known:
                    for end in self._ends(start, referent, taken):
                        yield from self._senses(referent, Match(start, end, (), kind))

    def describe(self, senses: list[Sense]) -> None:
        """Senses that the words support alike stay close, so that the asker can choose."""
        twins: dict[tuple[object, ...], list[tuple[int, Sense]]] = defaultdict(list)
        for sense in senses:
            # An owner's own words are not the linker's to doubt.
            is_taught = any(feature.endswith(("taught", ":synonym")) for feature in sense.features)
            is_exempt = is_taught or BY_RULE in sense.features
            if sense.target and sense.terminal != "PREVIOUS" and not is_exempt:
                span = range(sense.start, sense.end)
                targets = [sense.target]
                # "Farces" are plays, by way of a genre's name, and "sales" are some columns.
                if sense.terminal == "ENTITY" or sense.tag == "takings":
                    targets += [part for part in walk(sense.meaning) if type(part) is Attribute]
                found = level(max(self.of_word[i].get(t, 0) for i in span for t in targets))
                if SOLE in sense.features:  # it reads only a few of a column's values
                    found = max(found, _UNDECIDED)
                twins[span, sense.terminal, sense.features].append((found, sense))
        for group in twins.values():
            best = max(found for found, _ in group)
            for own, sense in group:
                found, strength = best if own else 0, sense.strength
                match = "sure" if strength >= 0.9 else "likely" if strength >= 0.7 else "loose"
                notes = [str(found), f"{found}&{sense.terminal}", f"{found}&{match}"]
                notes += ["lesser-twin"] * (own < found)
                sense.features += tuple(f"linker:{note}" for note in notes)

    def _may_be_value(self, index: int, column: Target, sure: list[Sense]) -> bool:
        """Not one that is given with its column, nor one of a table below those named."""
        start = index - (index > 0 and self.words[index - 1].text in ("is", "was"))
        if any(s.terminal == "ATTRIBUTE" and s.target is column and s.end == start for s in sure):
            return False
        named = {entity_of(s.target) for s in sure if s.target and s.terminal == "ENTITY"}
        steps = (step for entity in named for step in self._lexicon.graph.steps_from(entity))
        return not named or entity_of(column) in named | {s.target for s in steps if s.up}

    def _ends(self, start: int, referent: Referent, taken: set[int]) -> Iterator[int]:
        """ "Passed away" and "runs out" are one span."""
        yield start + 1
        for index in range(start + 1, min(start + LONGEST_SPAN, len(self.words))):
            word = self.words[index]
            is_part = self._referents[index].get(referent, 0) >= PROPOSED_FROM
            if (
                not is_part
                or index in taken
                or word.weight is Weight.OPERATOR
                or not word.text.isalpha()
                or word.text in word_class("turning")
            ):
                return
            yield index + 1

    def _senses(self, referent: Referent, match: Match) -> Iterator[Sense]:
        target, lexicon = referent.target, self._lexicon
        if referent.value is None:
            name = Name(target, lexicon.words_of[target])
            whole = match._replace(words=name.words)
            senses = list(senses_of_name(name, (whole,), self.words, set(), lexicon))
        else:
            senses = list(self._value(referent.value, target, match))
        for sense in senses:
            sense.is_guess |= match.kind != "linked"
            meant = referent.value or _name_of(target)
            sense.gloss = None if fold(meant) == self.words[match.start].text else meant
            yield sense

    def _value(self, value: str, target: Target, match: Match) -> Iterator[Sense]:
        assert isinstance(target, Attribute)
        for hit in self._lexicon.values.exact([fold(value)]).get(fold(value), ()):
            if hit.attribute is target:
                things = Things(target.entity, (OneOf(Field(target), hit.stored),))
                part = self.words[match.start].part
                notes = (f"VALUE:match={match.kind}", f"VALUE:part={part}&{match.kind}")
                span, strength = (match.start, match.end), STRENGTH[match.kind]
                yield Sense(*span, "VALUE", Has(things), "value", notes, target, strength)


def level(probability: float) -> int:
    """From 0 to 5, since a feature is a name and not a number."""
    return sum(probability >= bound for bound in _LEVELS)


def _may_name(word: Word) -> bool:
    """A name that is not stored stands for nothing: "Ida" is no other word for a customer."""
    is_plain = word.token.text.islower() or not word.token.start
    is_open = word.weight in (Weight.CONTENT, Weight.LIGHT_NOUN, Weight.LIGHT_VERB)
    # Nor are "details" any one column.
    is_open &= all(terminal != "_DETAILS" for terminal, _ in function_phrases().get(word.text, ()))
    return is_plain and is_open and word.part not in ("name", "number", "quoted", "unknown")


def _is_opposite(word: Word, referent: Referent) -> bool:
    """Opposites keep the same company, so the linker takes "public" for "private"."""
    target = referent.target
    is_flag = isinstance(target, Attribute) and target.kind is Kind.FLAG
    if not (referent.value or is_flag):
        return False
    stored = fold(referent.value or _name_of(target)).split()
    if not {"not", "no", "non"}.isdisjoint(stored):
        return False
    return any(are_opposites(word.text, other) for other in stored)


def _name_of(target: Target) -> str:
    return target.name if isinstance(target, Entity | Attribute) else " ".join(target.role)
