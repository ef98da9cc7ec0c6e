"""A responder that knows a domain file's words, and those taught since."""

from __future__ import annotations

import copy
import hashlib

from nldb.answering.responder import Responder
from nldb.domain import cache
from nldb.errors import UsageError
from nldb.language.vocabulary import word_class
from nldb.teaching.definitions import Definition, Learner, definitions_in, query_for
from nldb.teaching.english import Meaning
from nldb.teaching.file import DomainFile, listed
from nldb.teaching.filters import Filters, filters_in, set_filters
from nldb.teaching.naming import Names, base_form, spelt
from nldb.teaching.stored import value_senses
from nldb.teaching.verbs import verb_senses, verb_uses

LONGEST_PHRASE = 6  # words
ALWAYS_READ = 40  # definitions: reading more on every opening would be felt


class Vocabulary:
    """Never changes: teaching makes another, so a question in flight sees one or the other."""

    def __init__(
        self, base: Responder, definitions: tuple[Definition, ...], filters: Filters
    ) -> None:
        self.base, self.definitions, self.day = base, definitions, base.today
        self.responder, self.filters = base, filters
        if definitions:
            lexicon = copy.copy(base.lexicon)
            lexicon.taught = dict(lexicon.taught)
            self.responder = Responder(
                lexicon, base.compiler, base.runner, base.fixed_today, base.max_rows
            )
        self._learner = Learner(definitions, self.responder)
        if len(definitions) <= ALWAYS_READ:
            self._learner.learn_all()
        elif self._were_read_before():
            self._learner.defer()
        set_filters(filters, self.responder)

    def _were_read_before(self) -> bool:
        """Whether these definitions are known to fit these columns. If not, they are read now."""
        entities = self.base.lexicon.domain.entities
        columns = [(a, a.kind, a.words, a.synonyms) for e in entities for a in e.attributes]
        texts = [(it.phrases, it.text, it.is_adjective) for it in self.definitions]
        key = hashlib.sha256(ascii((columns, texts)).encode()).hexdigest()
        cache.kept("definitions.checked", key, self._learner.learn_all)
        return not self._learner.meanings

    @property
    def doubts(self) -> dict[Definition, list[str]]:
        self._learner.learn_all()
        return self._learner.doubts

    @property
    def meanings(self) -> dict[Definition, list[Meaning]]:
        self._learner.learn_all()
        return self._learner.meanings

    @classmethod
    def of(cls, file: DomainFile, base: Responder) -> Vocabulary:
        lexicon = base.lexicon
        uses = list(verb_uses(file, lexicon))
        for phrase, sense in (*verb_senses(uses), *value_senses(file, lexicon)):
            lexicon.teach(phrase, sense)
        for use in uses:
            lexicon.verbs.setdefault(use.path, base_form(" ".join(spelt(listed(use.verbs)[0]))))
        names = Names(lexicon.domain)
        return cls(base, tuple(definitions_in(file, names)), filters_in(file, names))

    def current(self) -> Vocabulary:
        """Definitions hold dates such as "the last 30 days", so each day they are read again."""
        return (
            self
            if self.day == self.base.today
            else Vocabulary(self.base, self.definitions, self.filters)
        )

    def adding(self, phrase: str, text: str) -> Vocabulary:
        """With a definition as the last, in place of any that the phrase had."""
        new = Definition((" ".join(phrase.split()),), " ".join(text.split()))
        words = base_form(phrase)
        idle = word_class("link") | word_class("filler")
        if not any(word[:1].isalpha() and word not in idle for word in words):
            raise UsageError(f"I can't learn '{phrase}': it needs a word of its own.")
        if len(words) > LONGEST_PHRASE or "," in phrase:
            raise new.mistake(f"a phrase is up to {LONGEST_PHRASE} words, with no comma.")
        kept = []
        for old in self.definitions:
            if words not in map(base_form, old.phrases):
                kept.append(old)
            elif old.place and (old.is_adjective or len(old.phrases) > 1):
                raise new.mistake(f"change it in {old.place.file}, line {old.place.line}.")
        return Vocabulary(self.base, (*kept, new), self.filters)

    def restatement(self, definition: Definition) -> str:
        restate = self.responder.restater.restate
        return "; or ".join(restate(query_for(meaning)) for meaning in self.meanings[definition])
