"""Values said by their initials, and the other way round: "BMI", "return to sender", "J Okoro"."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from nldb.domain.model import Attribute, Kind, Storage, Tier
from nldb.domain.values.index import Hit, fold
from nldb.language.lexicon import Lexicon
from nldb.language.meanings import Has
from nldb.language.senses import Sense, Weight, Word, attributes_of
from nldb.language.vocabulary import closed_words, word_class
from nldb.logic.form import Condition, Field, Matches, OneOf, Position, Things
from nldb.words.dictionary import is_word

MOST_LETTERS = 5
FEW_CODES = 30  # among more, three letters are too often someone's by chance
VALUES_READ = 50  # of each column, the commonest


def initials_senses(words: list[Word], found: list[Sense], lexicon: Lexicon) -> Iterator[Sense]:
    named = {index for s in found if s.strength >= 0.85 for index in range(s.start, s.end)}
    for index, word in enumerate(words):
        if index not in named and not word.token.quoted:
            yield from _spelt_out(index, word, lexicon)
            yield from _cut_short(index, words, named, lexicon)
    for index in range(len(words) - 1):
        yield from _initialled_name(index, words, found, lexicon)
    yield from _initialled_surnames(words, found)


def _spelt_out(index: int, word: Word, lexicon: Lexicon) -> Iterator[Sense]:
    typed = word.token.text
    letters = (typed.removesuffix("s") if typed[:-1].isupper() else typed).replace(".", "")
    is_acronym = letters.isupper() or (letters.islower() and not is_word(letters))
    if not (is_acronym and letters.isalpha() and 1 < len(letters) <= MOST_LETTERS):
        return
    if word.corrected or word.text in closed_words() or lexicon.knows(word.text):
        return
    meant = _by_initials(lexicon).get(letters.lower(), {})
    for text, hits in lexicon.values.exact(meant).items():
        for hit in (hit for hit in hits if hit.attribute in meant[text]):
            is_sure = len(meant) == 1 and len(letters) > 2
            yield _sense(index, index + 1, hit, "initials", is_guess=not is_sure)


@lru_cache(maxsize=16)
def _by_initials(lexicon: Lexicon) -> dict[str, dict[str, set[Attribute]]]:
    index: dict[str, dict[str, set[Attribute]]] = defaultdict(lambda: defaultdict(set))
    tables = [e for e in lexicon.domain.entities if e.tier in (Tier.ORIGINAL, Tier.CODES)]
    for attribute in attributes_of(tables):
        is_name = attribute.kind is Kind.LABEL and not attribute.entity.is_person
        is_few = attribute.kind is Kind.TEXT and attribute.distinct_count <= VALUES_READ
        is_kind = is_few or attribute.kind is Kind.CATEGORY
        if attribute.storage is Storage.TEXT and (is_name or is_kind):
            for value in map(fold, lexicon.values.examples(attribute, VALUES_READ)):
                for letters in _initials_of(value.split()):
                    index[letters][value].add(attribute)
    return dict(index)


def _initials_of(words: list[str]) -> set[str]:
    """With and without the joining words: "COD", "DMV"."""
    telling = [word for word in words if word not in word_class("joiner")]
    return {"".join(word[0] for word in some) for some in (words, telling) if len(some) > 1}


def _cut_short(start: int, words: list[Word], named: set[int], lexicon: Lexicon) -> Iterator[Sense]:
    for end in range(start + 3, min(start + MOST_LETTERS, len(words)) + 1):
        said = words[start:end]
        if not all(word.text.isalpha() for word in said) or said[-1].is_glue or end - 1 in named:
            continue
        strange = [w for w in said if w.weight is Weight.CONTENT and not lexicon.knows(w.text)]
        if len(strange) < 2 or not named.isdisjoint(range(start, end)):
            continue
        letters = "".join(word.text[0] for word in said)
        for hit in lexicon.values.exact([letters]).get(letters, ()):
            is_code = hit.stored[0].strip() == letters.upper() and not is_word(letters)
            if is_code and hit.attribute.distinct_count <= FEW_CODES:
                yield _sense(start, end, hit, "spelt-out", is_guess=True)


def _initialled_name(
    start: int, words: list[Word], found: list[Sense], lexicon: Lexicon
) -> Iterator[Sense]:
    """An initial before a surname, typed where the whole name is stored or the reverse."""
    first, last = words[start], words[start + 1]
    given, surname = fold(first.text), fold(last.text)
    is_letter = len(given) == 1 and given.isalpha()
    is_initial = is_letter and (given not in ("a", "i") or first.token.text.endswith("."))
    if not (is_initial or _looks_like_name(first, lexicon)) or not _looks_like_name(last, lexicon):
        return
    if any(s.start <= start and s.end > start + 1 and s.strength >= 0.75 for s in found):
        return
    fitting = defaultdict(list)
    for hit in lexicon.values.containing(surname, VALUES_READ):
        column, labels = hit.attribute, hit.attribute.entity.labels
        if is_initial and hit.folded == surname and len(labels) == 2 and column is labels[1]:
            begins = Matches(Field(labels[0]), Position.START, given.upper())
            where = (OneOf(Field(column), hit.stored), begins)
            yield _named(start, start + 2, column, where, "initial")
        elif _is_initialled(given, surname, hit):
            fitting[column].append(hit)
    for hits in fitting.values():
        # "M. Okoro" may be some other M, and of two that fit only the asker can choose.
        is_guess = len(hits) > 1 or not is_initial
        yield from (_sense(start, start + 2, hit, "initial", is_guess=is_guess) for hit in hits)


def _initialled_surnames(words: list[Word], found: list[Sense]) -> Iterator[Sense]:
    """ "Rita O", where the two names are stored apart."""
    for sense in found:
        letter = words[sense.end].token.text.removesuffix(".") if sense.end < len(words) else ""
        if len(letter) != 1 or not letter.isupper() or letter == "I" or sense.strength < 1:
            continue
        match sense.meaning:
            case Has(Things(entity, (OneOf(Field(column), _) as given,))):
                if len(entity.labels) == 2 and column is entity.labels[0]:
                    begins = Matches(Field(entity.labels[1]), Position.START, letter)
                    yield _named(sense.start, sense.end + 1, column, (given, begins), "initial")


def _looks_like_name(word: Word, lexicon: Lexicon) -> bool:
    if word.is_glue or word.token.quoted or word.corrected or not word.text.isalpha():
        return False
    is_capital = word.token.start > 0 and word.token.text.istitle()
    return (is_capital or not is_word(word.text)) and not lexicon.knows(word.text)


def _is_initialled(given: str, surname: str, hit: Hit) -> bool:
    rest = f" {hit.folded} ".replace(f" {surname} ", " ", 1).split()
    if not 0 < len(rest) <= 2 or rest[0] == given or rest[0][0] != given[0]:
        return False
    return 1 in (len(given), len(rest[0])) and rest[0].isalpha()


def _sense(start: int, end: int, hit: Hit, how: str, *, is_guess: bool) -> Sense:
    sense = _named(start, end, hit.attribute, (OneOf(Field(hit.attribute), hit.stored),), how)
    sense.is_guess, sense.gloss = is_guess, hit.stored[0].strip()
    return sense


def _named(
    start: int, end: int, column: Attribute, where: tuple[Condition, ...], how: str
) -> Sense:
    tag = "name" if column in column.entity.labels else "value"
    features = (f"VALUE:match={how}", f"VALUE:words={min(end - start, 3)}")
    return Sense(start, end, "VALUE", Has(Things(column.entity, where)), tag, features, column, 0.8)
