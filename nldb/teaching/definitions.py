"""Give defined phrases their senses, each after the phrases that its definition uses."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from nldb.answering.responder import Responder
from nldb.domain.model import Words
from nldb.errors import Error, UsageError
from nldb.language.lexicon import Taught
from nldb.language.meanings import Has, Term
from nldb.language.senses import Target
from nldb.language.tokens import tokenize
from nldb.language.vocabulary import word_class
from nldb.logic.form import (
    Aggregate,
    AllOf,
    Field,
    Function,
    Groups,
    Query,
    Related,
    Set,
    Thing,
    Things,
)
from nldb.logic.node import walk
from nldb.logic.sets import conditions_of, is_whole
from nldb.parsing.drafts import Expression, Total
from nldb.parsing.semantics.grounding import scalar, total_query
from nldb.sql.errors import UnsupportedForm
from nldb.teaching.deferred import DeferredSenses
from nldb.teaching.english import Meaning, read_english
from nldb.teaching.file import DomainFile, listed
from nldb.teaching.formulas import read_formula
from nldb.teaching.naming import MistakeError, Names, base_form, mentions, spelt, words_in
from nldb.teaching.overrides import ONLY_COLUMNS, is_scale
from nldb.teaching.row_formulas import RowReader
from nldb.teaching.yamlfile import Node
from nldb.words.dictionary import is_word
from nldb.words.morphology import lemmas, plural

LARGEST_MEANING = 2_000  # nodes of its logical form, which can double with each definition
LONGEST_CHAIN = 50


@dataclass(frozen=True, eq=False)
class Definition:
    phrases: tuple[str, ...]
    text: str
    place: Node | None = None  # None until it is in a file
    is_adjective: bool = False

    def mistake(self, cause: str) -> Error:
        if self.place:
            return self.place.mistake(f"in '{self.phrases[0]}', {cause}")
        return UsageError(f"I can't learn '{self.phrases[0]}': {cause}")


def definitions_in(file: DomainFile, names: Names) -> Iterator[Definition]:
    for section in ("adjectives", "definitions"):
        for key, texts in file.entries(section):
            if section == "adjectives" and is_scale(key, texts, names):
                continue
            phrases = tuple(phrase.text() for phrase in listed(key) if spelt(phrase))
            if not phrases or not texts.items():
                raise key.mistake("expected a phrase and its definition.")
            for text in texts.items():
                yield Definition(phrases, text.text().strip(), text, section == "adjectives")


def read_meanings(
    text: str, responder: Responder, doubts: list[str] | None = None
) -> list[Meaning]:
    """An open choice of links is a mistake, unless `doubts` is given to collect it."""
    if text.startswith("="):
        meanings: list[Meaning] = [
            read_formula(text[1:], RowReader(responder.lexicon, responder.today, doubts))
        ]
    else:
        meanings = read_english(text, responder, doubts)
    if next(islice(walk(meanings[0]), LARGEST_MEANING, None), None) is not None:
        raise MistakeError(
            f"with the definitions that it uses written out, it has over {LARGEST_MEANING:,} parts."
        )
    try:
        responder.compiler.statement(query_for(meanings[0]))
    except UnsupportedForm:
        raise MistakeError("that cannot be written as SQL for this database.") from None
    return meanings


def query_for(meaning: Meaning) -> Query:
    """The question that asks for just this."""
    match meaning:
        case Has():
            return query_for(meaning.things)
        case Things():
            return Query(meaning, (Thing(meaning.entity),))
        case Groups():
            return Query(meaning, meaning.keys)
        case Term():
            return Query(meaning.source, (meaning.value,))
        case Total(source=Things() | Groups() as source):
            return total_query(meaning, source)
    value = scalar(meaning)
    assert value is not None
    return Query(Groups(Things(_source(meaning).entity)), (value,))


def _source(expression: Expression | Set) -> Set:
    return next(part for part in walk(expression) if isinstance(part, Things | Groups))


class Learner:
    """Teaches definitions to a responder's lexicon."""

    def __init__(self, definitions: Sequence[Definition], responder: Responder) -> None:
        self.responder = responder
        self.meanings: dict[Definition, list[Meaning]] = {}
        self.doubts: dict[Definition, list[str]] = {it: [] for it in definitions if it.place}
        self._defining: dict[str, list[tuple[Words, Definition]]] = {}  # by the first word
        for definition in definitions:
            for words in map(base_form, definition.phrases):
                self._defining.setdefault(words[0], []).append((words, definition))
        self._definitions = definitions

    def learn_all(self) -> None:
        self.responder.lexicon.taught.values()  # any that were deferred, under their lock
        for definition in self._definitions:
            self._learn(definition, ())

    def defer(self) -> None:
        """Leave each definition until a question uses it. Its mistakes would be as late."""
        lexicon = self.responder.lexicon
        begun: dict[str, list[Definition]] = {}
        words: set[str] = set()
        for definition in self._definitions:
            for written in definition.phrases:
                words |= _typed_words(written)
                for spelling in _spellings(base_form(written)):
                    begun.setdefault(spelling[0], []).append(definition)
                    words.update(spelling)

        def learn(word: str) -> None:
            for definition in begun[word]:
                self._learn(definition, ())

        lexicon.taught_words |= words
        lexicon.taught = DeferredSenses(lexicon.taught, begun, learn)

    def _learn(self, definition: Definition, waiting: tuple[Definition, ...]) -> None:
        if definition in self.meanings:
            return
        lexicon, chain = self.responder.lexicon, (*waiting, definition)
        if len(chain) > LONGEST_CHAIN:
            raise chain[0].mistake(f"definitions build on each other over {LONGEST_CHAIN} deep.")
        text = _without_constants(definition.text)
        said = words_in(text)
        forms = dict.fromkeys(form for word in said for form in (word, *lemmas(word)))
        begun = (pair for form in forms for pair in self._defining.get(form, ()))
        used = [pair for pair in begun if mentions(text, pair[0])]
        for _, other in used:
            if other not in chain:
                self._learn(other, chain)
        for phrase, other in used:
            # "Revenue: revenue from shipped orders" builds on the word's earlier meaning.
            if other in chain and not all(map(self._is_known, phrase)):
                names = [it.phrases[0] for it in (*chain[chain.index(other) :], other)]
                raise definition.mistake(f"the definition is circular: {' -> '.join(names)}.")
        try:
            meanings = read_meanings(definition.text, self.responder, self.doubts.get(definition))
            senses = [s for it in meanings for s in _senses(it, definition.is_adjective)]
        except MistakeError as mistake:
            raise definition.mistake(str(mistake)) from None
        self.meanings[definition] = meanings
        for written in definition.phrases:
            lexicon.taught_words |= _typed_words(written)
            for spelling in _spellings(base_form(written)):
                for sense in senses:
                    lexicon.teach(spelling, sense)

    def _is_known(self, word: str) -> bool:
        lexicon = self.responder.lexicon
        is_stored = bool(lexicon.values.exact([word]))
        return lexicon.knows(word) or is_stored or word in word_class("takings")


def _without_constants(text: str) -> str:
    """Quoted text is a stored value, and no use of a phrase. A formula quotes names with `"`."""
    names = '"' if text.startswith("=") else ""
    kept = (t for t in tokenize(text) if not t.quoted or text[t.start] in names)
    return " ".join(token.word for token in kept)


def _typed_words(phrase: str) -> set[str]:
    """Slips of the fingers are measured against the words as people type them."""
    return {*words_in(phrase), plural(base_form(phrase)[-1])}


def _spellings(phrase: Words) -> Iterator[Words]:
    """The plural as well, where the dictionary cannot take it back: "EPs"."""
    yield phrase
    many = plural(phrase[-1])
    if many != phrase[-1] and phrase[-1] not in lemmas(many) and not is_word(many):
        yield (*phrase[:-1], many)


def _senses(meaning: Meaning, is_adjective: bool) -> Iterator[Taught]:
    if isinstance(meaning, Has):
        yield Taught("VALUE", meaning, _target(meaning.things))
    elif isinstance(meaning, Things | Groups):
        meaning = _sealed(meaning)
        if not is_whole(meaning):
            yield Taught("FLAG", Has(meaning), meaning.entity)
        elif is_adjective:
            raise MistakeError("an adjective needs a condition, and this has none.")
        if not is_adjective:
            yield Taught("ENTITY", meaning, meaning.entity)
    elif is_adjective:
        raise MistakeError(ONLY_COLUMNS)
    elif isinstance(meaning, Term):
        yield Taught("ATTRIBUTE", meaning, _target(meaning))
    else:
        yield Taught("FIGURE", meaning, _source(meaning).entity)
        match meaning:
            case Total(Function.SUM, Things() as rows, value, False) if value:
                yield Taught("ATTRIBUTE", Term(rows, value, adds_up=True), rows.entity)


def _sealed(members: Set) -> Set:
    """A question's other conditions must not reach into a definition and change who qualifies.

    "Big spenders this year" are those who spent much over all time, as they were defined.
    """
    is_open = any(
        type(part) is Aggregate or (type(part) is Related and not part.step.to_one)
        for part in walk(members)
    )
    if isinstance(members, Groups):
        return replace(members, having=(AllOf(members.having),)) if members.having else members
    if members.best or is_open:
        return Things(members.entity, (AllOf(conditions_of(members)),))
    return members


def _target(meaning: Set | Term) -> Target:
    """The one column that a meaning reads, or else its table."""
    columns = {part.attribute: None for part in walk(meaning) if type(part) is Field}
    return next(iter(columns)) if len(columns) == 1 else _source(meaning).entity
