"""The ways in which the words of a span may be written as a stored value."""

from __future__ import annotations

from collections.abc import Iterator

from nldb.domain.values.index import fold
from nldb.language.senses import Weight, Word
from nldb.language.vocabulary import word_class
from nldb.words.concepts import aliases
from nldb.words.dictionary import is_word
from nldb.words.kinship import Relation, relatives
from nldb.words.morphology import plural, respellings, singular

LONGEST_LOOSE = 4  # words
_ARTICLES = ("the", "a", "an", "our", "their")


def spellings(text: str, said: list[Word]) -> dict[str, str]:
    """Each text to look for, with how it comes from the words. The stronger way is kept."""
    found = {text: "exact"}
    inner = text.split()[1:-1]
    if any(article in inner for article in _ARTICLES) and not said[0].token.quoted:
        first, *_, last = text.split()
        found[" ".join([first, *(w for w in inner if w not in _ARTICLES), last])] = "form"
    if len(said) <= LONGEST_LOOSE:
        for form, how in _loosely(text, said):
            found.setdefault(form, how)
    return found


def kindred_forms(word: Word) -> list[str]:
    """What a word may be inside a longer value: "texted" in "Text message"."""
    forms = (form for form, how in _kindred(word) if how != "listed" and len(form) > 3)
    plain = (word.text, singular(word.text), plural(word.text))
    return [form for form in dict.fromkeys((*word.lemmas, *forms)) if form not in plain]


def _loosely(text: str, said: list[Word]) -> Iterator[tuple[str, str]]:
    last = said[-1]
    is_idle = last.is_glue and last.token.text.islower()
    for alias in aliases(text) if len(said) > 1 or not is_idle else ():
        yield fold(alias), "alias"
    head, _, tail = text.rpartition(" ")
    if (head or not last.is_glue) and tail.isalpha() and len(tail) > 2:
        stem = last.lemmas if not last.token.quoted else (tail.removesuffix("s"),)
        is_listed = is_word(tail) and tail[-2:] != "os"
        unlisted = () if is_listed else (tail.removesuffix("s"), f"{tail[:-1]}es")
        for form in (*stem, plural(tail), *unlisted, *respellings(singular(tail))):
            yield f"{head} {form}".strip(), "form"
        if not head:
            yield from _kindred(last)
        elif singular(tail) != tail:
            yield from ((fold(alias), "alias") for alias in aliases(f"{head} {singular(tail)}"))
    if head and tail in word_class("legal_form"):  # "Acme Ltd", where it is stored without
        yield head, "head"
    if head and not said[0].token.quoted:
        yield from ((form, "alias") for form in _with_one_alias(text.split()))


def _with_one_alias(words: list[str]) -> Iterator[str]:
    """ "Sales manager" is "Sales Mgr", and "waiting for parts" is "Awaiting parts"."""
    for start in range(len(words)):
        for end in range(start + 1, min(start + 2, len(words)) + 1):
            phrase = " ".join(words[start:end])
            is_telling = len(phrase) > 2 or not is_word(phrase)
            for alias in aliases(phrase) if is_telling and end - start < len(words) else ():
                # Two letters and the next word could be run together into anything.
                if len(alias) > 2 or len("".join(words[:start] + words[end:])) > 3:
                    yield " ".join([*words[:start], fold(alias), *words[end:]])


def _kindred(word: Word) -> Iterator[tuple[str, str]]:
    if word.token.text[:-1] != word.token.text[:-1].lower() and word.token.text[-1:] == "s":
        is_acronym = not word.token.text.istitle()  # "PhDs"
        yield from ((fold(alias), "alias") for alias in aliases(word.text[:-1]) if is_acronym)
    for lemma in word.lemmas:
        # A short word's plural is not a country's code: "cans" are not Canada.
        for alias in aliases(lemma) if len(lemma) > 3 or lemma == word.text else ():
            yield fold(alias), "alias"
        if word.weight is Weight.CONTENT:
            for form in _inflections(lemma):
                yield form, "form"
            for relative, relation in relatives(lemma).items():
                if relation is Relation.DERIVED:
                    yield from ((form, "derived") for form in (relative, *_inflections(relative)))
                elif relation is Relation.LISTED:
                    yield relative, "listed"


def _inflections(lemma: str) -> tuple[str, ...]:
    stem = lemma.removesuffix("e")
    return stem + "ed", stem + "ing", lemma + lemma[-1:] + "ed"
