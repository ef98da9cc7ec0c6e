"""The names that a database gives to things, indexed by the words that may point at them."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

from nldb.domain.model import Attribute, Domain, Entity, Link, Path, Words
from nldb.domain.paths import LinkGraph
from nldb.domain.values.index import ValueIndex
from nldb.language.linker import Linker
from nldb.language.senses import Target
from nldb.language.vocabulary import closed_words, word_class
from nldb.words.concepts import aliases, expansions
from nldb.words.dictionary import is_word, part_of_speech
from nldb.words.kinship import Relation, cosine, relatives, vector
from nldb.words.morphology import is_participle, lemmas, singular

NEAR_COSINE = 0.3
NEAREST_KEPT = 4
WORDS_REMEMBERED = 20_000
SENTENCE_WORDS = 7
_IDLE_IN_SENTENCES = word_class("link") | word_class("filler")
_SUPERIOR = (("manager",), ("line", "manager"), ("supervisor",), ("boss",), ("report",), ("work",))

# How surely each kind of match points at a word of the schema.
STRENGTH = {
    "same": 1.0,
    "joined": 0.95,
    "form": 0.85,
    "derived": 0.8,
    "listed": 0.75,
    "shortened": 0.65,
    "implied": 0.6,
    "linked": 0.6,
    "synonym": 0.55,
    "near6": 0.55,
    "initials": 0.5,
    "near5": 0.45,
    "linked-faintly": 0.45,
    "broader": 0.4,
    "narrower": 0.4,
    "near4": 0.35,
    "near3": 0.25,
}


@dataclass(frozen=True, eq=False)
class Name:
    """One name of an entity, attribute or role, without its joining words."""

    target: Target
    words: Words
    is_synonym: bool = False
    is_sentence: bool = False  # a survey's question, which nobody repeats in full


@dataclass(frozen=True)
class Taught:
    """A sense that a domain file gives to a phrase."""

    terminal: str
    meaning: object
    target: Target


@lru_cache(WORDS_REMEMBERED)
def content_words(words: Words) -> Words:
    kept = [word for word in words if word not in word_class("joiner")] or words
    return tuple(dict.fromkeys(singular(word) for word in kept))


def is_sentence(target: Target, words: Words) -> bool:
    is_question = isinstance(target, Attribute) and target.column.endswith("?") and len(words) > 3
    return is_question or (isinstance(target, Attribute) and len(words) >= SENTENCE_WORDS)


class Lexicon:
    def __init__(self, domain: Domain, values: ValueIndex) -> None:
        self.domain = domain
        self.values = values
        self.graph = LinkGraph(domain)
        self.linker = Linker(domain, values)
        self.names: dict[str, list[Name]] = defaultdict(list)  # by each of their words
        self.words_of: dict[Target, Words] = {}
        self.taught: dict[str, list[tuple[Words, Taught]]] = {}  # by the phrase's first word
        self.verbs: dict[Path, Words] = {}  # the first taught verb for each way between things
        self.taught_words: frozenset[str] = frozenset()
        self.adjectives = {s for e in domain.entities for a in e.attributes for s in a.scales}
        self._run_together: dict[str, Words] = {}
        for entity in domain.entities:
            self._add(entity, entity.words, entity.synonyms)
            for attribute in entity.attributes:
                self._add(attribute, attribute.words, attribute.synonyms)
        for link in domain.links:
            role = set(content_words(link.role))
            is_superior = link.child is link.parent and word_class("superior") & role
            synonyms = link.synonyms + (_SUPERIOR if is_superior else ())
            self._add(link, link.role or self._role_by_column(link), synonyms)
        self.names = dict(self.names)
        self.kin = lru_cache(WORDS_REMEMBERED)(self._kin)

    def _role_by_column(self, link: Link) -> Words:
        """Of two links between the same tables, one may be named like the table that holds it."""
        steps = self.graph.steps_from(link.child)
        twins = sum(step.up and step.target is link.parent for step in steps) > 1
        named = [w for w in link.child_columns[0].words if w in link.child.words]
        return tuple(w for w in named if w not in link.parent.words) if twins else ()

    def _add(self, target: Target, words: Words, synonyms: tuple[Words, ...]) -> None:
        self.words_of[target] = content_words(words)
        for spelling in dict.fromkeys(filter(None, (words, *synonyms))):
            name = Name(target, content_words(spelling), spelling != words)
            if is_sentence(target, spelling):
                telling = tuple(word for word in name.words if word not in _IDLE_IN_SENTENCES)
                name = Name(target, telling or name.words, name.is_synonym, is_sentence=True)
            for word in name.words:
                self.names[word].append(name)
            for pair in pairwise(spelling) if len(spelling) > 2 else ():
                if is_word(joined := singular("".join(pair))) and min(map(len, pair)) > 2:
                    self._run_together.setdefault(joined, content_words(pair))  # "news letter"
                elif len(pair[0]) < 4 and pair[0].isdigit() != pair[1].isdigit():
                    self._run_together.setdefault("".join(pair), pair)  # "no2", "4k"
            if len(spelling) > 1:
                self._run_together[singular("".join(spelling))] = name.words
                initials = "".join(word[0] for word in name.words)
                is_usual = " ".join(spelling) in expansions(initials)
                is_free = not is_word(initials) or (is_usual and initials not in closed_words())
                if (isinstance(target, Entity) or len(initials) > 2) and is_free:
                    self._run_together.setdefault(initials, name.words)
                    self._run_together.setdefault(f"{initials}s", name.words)

    @cached_property
    def _by_lemma(self) -> dict[str, list[str]]:
        index = defaultdict(list)
        for word in self.names:
            for lemma in dict.fromkeys((word, *lemmas(word))):
                index[lemma].append(word)
        return dict(index)

    @cached_property
    def _vectors(self) -> dict[str, int]:
        found = ((word, vector(word) or vector(lemmas(word)[0])) for word in self.names)
        return {word: bits for word, bits in found if bits is not None}

    @cached_property
    def _abbreviations(self) -> list[str]:
        return [word for word in self.names if len(word) > 1 and not is_word(word)]

    @cached_property
    def _symbols(self) -> frozenset[str]:
        """Whole names of a few letters that nothing in the schema explains: `HR`, `ae`."""
        return frozenset(
            word
            for word, names in self.names.items()
            if len(word) <= 3 and word.isalpha() and word not in ("id", "x", "y")
            for name in names
            if name.words == (word,) and (not name.is_synonym or isinstance(name.target, Entity))
            if not is_word(word) or len(word) < 3
        )

    def teach(self, phrase: Words, sense: Taught) -> None:
        """Give a phrase, with its words in their base forms, one more sense."""
        self.taught[phrase[0]] = [*self.taught.get(phrase[0], ()), (phrase, sense)]
        self.taught_words |= set(phrase)

    def knows(self, word: str) -> bool:
        if singular(word) in self.names or singular(word) in self._run_together:
            return True
        return bool(self.taught_words) and not self.taught_words.isdisjoint((word, *lemmas(word)))

    def _kin(self, phrase: str) -> dict[Words, str]:
        """The schema's words that a word or short phrase may stand for, and by what kinship."""
        found: dict[Words, str] = {}

        def offer(words: Words, kind: str) -> None:
            if STRENGTH[kind] > STRENGTH.get(found.get(words, ""), 0):
                found[words] = kind

        *first, last = phrase.split()
        base = singular(last)
        joined = singular("".join([*first, last]))
        if joined in self.names:
            offer((joined,), "joined" if first else "same")
        if not first and joined in self._run_together:
            offer(self._run_together[joined], "joined")
        forms = [" ".join([*first, form]) for form in dict.fromkeys((base, last, *lemmas(last)))]
        if first:
            forms.append(" ".join([lemmas(first[0])[0], *first[1:], last]))
        is_noun = last.endswith(("ing", "ings")) and part_of_speech(last) == "noun"
        stands_apart = is_noun or last in word_class("apart")
        is_verb = is_participle(last) or part_of_speech(last) == "verb"
        for form in forms:
            for word in self._by_lemma.get(form, ()):
                offer((word,), "form")
            for relative, relation in relatives(form).items():
                # The noun "rating" is no price, though "rate" is.
                is_other_word = (
                    stands_apart and form != forms[0] and relation is not Relation.DERIVED
                )
                if relation is Relation.OPPOSITE or is_other_word:
                    continue
                if " " in relative:
                    words = content_words(tuple(relative.split()))
                    if all(word in self.names for word in words):
                        offer(words, relation.name.lower())
                elif relative in self.names:
                    offer((relative,), relation.name.lower())
                elif relation in (Relation.DERIVED, Relation.IMPLIED):
                    for word in self._by_lemma.get(relative, ()):
                        offer((word,), relation.name.lower())
                elif relation is Relation.LISTED and is_verb:  # "fixed", for `bikes_repaired`
                    for word in filter(is_participle, self._by_lemma.get(relative, ())):
                        offer((word,), "listed")
        for symbol in self._symbols:
            if _is_initialled(symbol, [*first, last]):
                offer((symbol,), "initials")
        if not first:
            for alias in aliases(base) if len(base) > 3 else ():
                if alias in self.names and len(alias) > 2:
                    offer((alias,), "listed")
            for full in expansions(base) if not is_word(base) else ():
                if full in self.names:
                    offer((full,), "joined")
            for word in self._abbreviations:
                if _shortens(word, base):
                    offer((word,), "shortened")
            if (len(base) > 2 and not is_word(last)) or (len(base) == 3 and base != last):
                for word in self.names:
                    if word.startswith(base):
                        offer((word,), "shortened")
            for closeness, word in self._nearest(last):
                if relatives(base).get(word) is not Relation.OPPOSITE:
                    offer((word,), f"near{min(6, int(closeness * 10))}")
        return found

    def _nearest(self, word: str) -> list[tuple[float, str]]:
        bits = vector(singular(word)) or vector(lemmas(word)[0])
        if bits is None:
            return []
        scored = [(cosine(bits, other), name) for name, other in self._vectors.items()]
        return sorted((pair for pair in scored if pair[0] >= NEAR_COSINE), reverse=True)[
            :NEAREST_KEPT
        ]

    def closeness(self, word: str, names: set[str]) -> float:
        """The best cosine between a word and any of these words of the schema."""
        bits = vector(lemmas(word)[0]) or vector(word)
        if bits is None:
            return 0.0
        vectors = self._vectors
        return max((cosine(bits, vectors[name]) for name in names if name in vectors), default=0.0)


def _is_initialled(symbol: str, words: list[str]) -> bool:
    """ "home runs" for HR, "wins" for W, "strikeouts" for SO, "saves" for SV."""
    if len(words) > 1 or len(symbol) == 1:
        return symbol == "".join(word[0] for word in words) and len(words[-1]) > 3
    word = singular(words[0])
    if len(symbol) == 2 and symbol == "".join(c for c in word if c not in "aeiou"):
        return True
    halves = ((word[:cut], word[cut:]) for cut in range(3, len(word) - 2))
    return any(a[0] + b[0] == symbol and is_word(a) and is_word(b) for a, b in halves)


def _shortens(short: str, word: str) -> bool:
    """Whether `short` starts the word, or is the word with letters left out."""
    if len(short) >= len(word) or short[0] != word[0] or len(short) < 3:
        return False
    letters = iter(word)
    return word.startswith(short) or (short[1] not in "aeiou" and all(c in letters for c in short))
