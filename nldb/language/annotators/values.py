"""Senses that are values stored in the database: as typed, in another form, or in part."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from nldb.domain.model import Attribute
from nldb.domain.values.index import Hit, fold
from nldb.language.annotators.conventions import MOST_CODES
from nldb.language.annotators.initials import initials_senses
from nldb.language.annotators.letters import is_other_letter, lettered
from nldb.language.annotators.signs import with_sign
from nldb.language.annotators.value_cores import values_by_core
from nldb.language.annotators.value_hits import CROWDED, FEW, Span, hit_sense, typed
from nldb.language.annotators.value_parts import Part, PartFinder
from nldb.language.annotators.value_rivals import (
    ADDRESS,
    with_full_names,
    without_addresses,
    without_lesser_aliases,
    without_references,
)
from nldb.language.annotators.value_spellings import LONGEST_LOOSE, kindred_forms, spellings
from nldb.language.annotators.value_typos import may_be_mistyped, mistyped, mistyped_halves
from nldb.language.lexicon import Lexicon
from nldb.language.meanings import Has
from nldb.language.senses import Sense, Weight, Word
from nldb.language.vocabulary import closed_words, phrase_class, word_class
from nldb.logic.form import Field, OneOf, Things
from nldb.words.concepts import aliases, is_place
from nldb.words.dictionary import is_word
from nldb.words.morphology import is_plural, singular

LONGEST_VALUE = 12  # words
LONGEST_SCATTERED = 6
FORMS_TRIED = 6

_PREFIXES = word_class("prefix")


def value_senses(words: list[Word], question: str, lexicon: Lexicon) -> list[Sense]:
    phrases = dict(_phrases(words, question))
    variants = {span: spellings(text, words[span[0] : span[1]]) for span, text in phrases.items()}
    cores = values_by_core(lexicon)
    for found in variants.values():
        for core in [text for text, how in found.items() if how in ("exact", "form", "alias")]:
            found.update({value: "form" for value in cores.get(core, ()) if value not in found})
    hits = lexicon.values.exact(text for found in variants.values() for text in found)
    senses, whole = [], set[int]()
    for span, found in variants.items():
        seen: set[Attribute] = set()
        for text, how in found.items():
            for hit in hits.get(text, ()):
                if hit.attribute not in seen:
                    seen.add(hit.attribute)
                    kind = "spaced" if how == "exact" and hit.folded != text else how
                    if kind == "spaced" and not _may_be_respaced(words[span[0] : span[1]]):
                        continue
                    if _is_chance(words[span[0] : span[1]], hit, kind):
                        continue
                    if how == "alias" and _is_other_code(phrases[span], hit, lexicon):
                        continue
                    is_letter = how in ("alias", "listed") and len(hit.folded) == 1
                    if is_letter and is_other_letter(words[span[0]], hit, lexicon):
                        continue
                    if how == "alias" and _is_prefix(words[span[0] : span[1]], question):
                        continue
                    if not (signed := with_sign(hit, words, span[1])):
                        continue
                    hit, end, is_whole = signed
                    kind = kind if is_whole else "parts"
                    senses.append(hit_sense((span[0], end), hit, kind, words, question, lexicon))
                    if how == "exact" and span[1] - span[0] > 1:
                        whole.update(range(*span))
    held = {(sense.start, sense.target) for sense in senses}
    for index, word in enumerate(words):
        for hit in lettered(word, lexicon):
            if (index, hit.attribute) not in held:
                senses.append(hit_sense((index, index + 1), hit, "alias", words, question, lexicon))
                senses[-1].gloss = hit.stored[0]
        if word.token.quoted:
            senses += _quoted_full_names(index, phrases.get((index, index + 1), ""), lexicon)
    exact = {(sense.start, sense.end) for sense in senses if sense.strength == 1}
    stored = {(sense.start, sense.end) for sense in senses if sense.strength >= 0.85}
    finder = PartFinder(lexicon.values)
    for span, text in phrases.items():
        if whole.issuperset(range(*span)):
            continue
        if not _may_be_part(words[span[0] : span[1]], text):
            for part in _parts_of_kinds(text, words[span[0] : span[1]], finder, lexicon):
                senses.append(hit_sense(span, part.hit, part.how, words, question, lexicon, part))
            continue
        for part in _parts(span, text, finder, words, question, lexicon):
            if span not in stored or part.how != "part":  # "Texas" is no "Texas Tile Company"
                senses.append(hit_sense(span, part.hit, part.how, words, question, lexicon, part))
        if span[1] - span[0] <= LONGEST_LOOSE and span not in exact:
            known = {s.target for s in senses if (s.start, s.end) == span and s.strength >= 0.85}
            typos = mistyped(span, text, words, question, lexicon)
            senses += [typo for typo in typos if typo.target not in known]
    senses += mistyped_halves(senses, words, question, lexicon)
    senses += _in_other_forms(senses, finder, words, question, lexicon)
    senses = without_addresses(senses)
    senses = with_full_names(without_references(without_lesser_aliases(senses), lexicon))
    senses += [*_mentioned(senses, words), *_needed(senses, words)]
    return senses + list(initials_senses(words, senses, lexicon))


def _mentioned(senses: list[Sense], words: list[Word]) -> Iterator[Sense]:
    """The verb of "notes that mention damp" says only that the word is part of the text."""
    for sense in senses:
        start = sense.start - 1 - (words[sense.start - 1].text in ("a", "an", "the"))
        is_part = any(feature.startswith("VALUE:holders=") for feature in sense.features)
        if is_part and start >= 0 and words[start].text in word_class("mentioning"):
            yield replace(sense, start=start, features=(*sense.features, "VALUE:mentioned"))


def _needed(senses: list[Sense], words: list[Word]) -> Iterator[Sense]:
    """What "needs felling" has "Fell" in a column of the work that is required."""
    for sense in senses:
        start = sense.start - 1 - (words[sense.start - 1].text in ("a", "an"))
        is_needed = start >= 0 and words[start].lemmas[0] in ("need", "require")
        named = getattr(sense.target, "words", ())
        if is_needed and not phrase_class("states.txt", "wanted").isdisjoint(named):
            yield replace(sense, start=start, features=(*sense.features, "VALUE:mentioned"))


def _is_other_code(text: str, hit: Hit, lexicon: Lexicon) -> bool:
    """A code means what its fellows do: among states, "CO" is no company."""
    if len(hit.folded) not in (2, 3) or is_place(text) or is_place(singular(text)):
        return False
    if hit.attribute.distinct_count > CROWDED and hit.stored[0].isupper():
        return True
    codes = lexicon.values.examples(hit.attribute, FEW)
    return len(codes) > 3 and sum(is_place(fold(code)) for code in codes) >= 0.8 * len(codes)


def _is_prefix(said: list[Word], question: str) -> bool:
    """The "co" of "co-written" is not Colombia."""
    token = said[-1].token
    is_plain = len(said) == 1 and not token.text.isupper()
    return is_plain and token.word in _PREFIXES and question[token.end : token.end + 1] == "-"


def _parts_of_kinds(
    text: str, said: list[Word], finder: PartFinder, lexicon: Lexicon
) -> Iterator[Part]:
    """Even words of the grammar may pick one of a few values: "full time", "on hold", "half"."""
    if len(said) > LONGEST_LOOSE or any(word.token.quoted for word in said):
        return
    if not (text in word_class("in_values") or (len(said) > 1 and len(aliases(text)) > 0)):
        return
    for part in finder.phrase(text, text):
        if part.hit.attribute.distinct_count <= FEW and part.how != "also-parts":
            yield part


def _in_other_forms(
    senses: list[Sense], finder: PartFinder, words: list[Word], question: str, lexicon: Lexicon
) -> list[Sense]:
    """A word that is nothing else may be in a value in another form, or mistyped."""
    found = []
    held = {index for sense in senses for index in range(sense.start, sense.end)}
    for index, word in enumerate(words):
        if index in held or not _may_be_part([word], word.text) or not word.text.isalpha():
            continue
        is_compound = question[word.token.start - 1 : word.token.start] == "-"  # "left-handed"
        if is_compound or word.token.quoted or word.corrected or lexicon.knows(word.text):
            continue
        is_slip = len(word.text) > 4 and may_be_mistyped([word], lexicon)
        forms = finder.first_words_near(fold(word.text)) if is_slip else kindred_forms(word)
        for form in forms[:FORMS_TRIED]:
            for part in finder.phrase(form, form):
                is_brief = part.hit.folded.count(" ") < LONGEST_LOOSE
                if is_slip or (is_brief and part.hit.attribute.distinct_count <= CROWDED):
                    span = index, index + 1
                    sense = hit_sense(span, part.hit, part.how, words, question, lexicon, part)
                    sense.features += (f"VALUE:turned&slip={is_slip}",)
                    sense.strength, sense.gloss = 0.55, part.hit.stored[0].strip()
                    found.append(sense)
    return found


def _quoted_full_names(index: int, text: str, lexicon: Lexicon) -> Iterator[Sense]:
    """A quoted name whose halves are stored in two columns."""
    first, _, last = text.rpartition(" ")
    hits = lexicon.values.exact([first, last]) if first else {}
    for one, other in product(hits.get(first, ()), hits.get(last, ())):
        entity = one.attribute.entity
        if {one.attribute, other.attribute} == set(entity.labels) and len(entity.labels) == 2:
            where = tuple(OneOf(Field(hit.attribute), hit.stored) for hit in (one, other))
            features = ("VALUE:match=exact", "VALUE:is=label", "VALUE:word=rare&quoted")
            named = Has(Things(entity, where))
            yield Sense(index, index + 1, "VALUE", named, "name", features, other.attribute)


def _phrases(words: list[Word], question: str) -> Iterator[tuple[Span, str]]:
    folded = [fold(word.token.text) if word.text != "'s" else "s" for word in words]
    for start, first in enumerate(words):
        is_suffix = first.text == "'s" or (start and words[start - 1].token is first.token)
        if not folded[start] or is_suffix:
            continue
        text = ""
        for end in range(start + 1, min(start + LONGEST_VALUE, len(words)) + 1):
            word = words[end - 1]
            if end - start > 1 and (word.token.quoted or first.token.quoted):
                break
            if end - start > 1 and word.token is words[end - 2].token:
                continue
            if folded[end - 1]:
                touches = end - start > 1 and words[end - 2].token.end == word.token.start
                glued = touches and "'" in word.token.text.replace("\u2019", "'")
                text += ("" if glued or not text else " ") + folded[end - 1]
                yield (start, end), text


def _is_chance(span: list[Word], hit: Hit, how: str) -> bool:
    """Among many names, almost any everyday word is the name of something, or part of one."""
    word, attribute = span[0], hit.attribute
    if how in ("alias", "listed") and len(hit.folded) == 1:  # F is female only among few letters
        return attribute.distinct_count > MOST_CODES
    is_surname = attribute.entity.is_person and attribute in attribute.entity.labels
    if how == "alias" and is_surname and len(hit.folded) < 4 and is_place(hit.folded):
        return True  # a Dominican is nobody called Dom
    if how in ("derived", "listed") and is_surname:  # "injured" is nobody called Hurt
        return True
    if len(span) > 1 and how == "part" and ADDRESS.search(hit.stored[0]):
        return span[0].token.end != span[1].token.start  # "trade in" is no part of "trade.in"
    if len(span) > 1 or word.token.quoted or not is_word(word.token.word):
        return False
    if word.token.start and not word.token.text.islower():
        return False
    if word.token.text.isupper() and len(word.text) > 1:
        return False
    if word.is_glue and not word.token.start:
        return True
    if how in ("part", "parts", "head", "heads") and word.text in (
        "new",
        "old",
        "big",
        "little",
        "great",
        "best",
    ):
        return True
    is_crowded = attribute.distinct_count > CROWDED
    is_loose = how in ("derived", "listed", "part", "parts", "form")
    return is_crowded and (word.weight is not Weight.CONTENT or (is_loose and word.part == "verb"))


def _is_inside_name(span: Span, words: list[Word]) -> bool:
    """Whether the span is only part of a run of capitalised words."""

    def is_capital(index: int) -> bool:
        inside = 0 < index < len(words) and not words[index].token.quoted
        return inside and words[index].token.text.istitle() and not words[index].is_glue

    start, end = span
    return (is_capital(start) and is_capital(start - 1)) or (
        is_capital(end - 1) and is_capital(end)
    )


def _may_be_respaced(span: list[Word]) -> bool:
    return all(
        word.corrected or not word.is_glue or len(word.text) > 3 for word in (span[0], span[-1])
    )


def _may_be_part(said: list[Word], text: str) -> bool:
    if said[0].is_glue or said[-1].is_glue or len(text) < 3 or text.replace(" ", "").isdigit():
        return False
    if not {"and", "or", "but"}.isdisjoint((said[0].text, said[-1].text)):
        return False  # "teas or" is no other way to write "tea"
    if all(word.weight is not Weight.CONTENT or word.text in closed_words() for word in said):
        return False
    return len(said) <= LONGEST_SCATTERED and all(w.weight is not Weight.OPERATOR for w in said)


def _parts(
    span: Span, text: str, finder: PartFinder, words: list[Word], question: str, lexicon: Lexicon
) -> Iterator[Part]:
    """Values that hold the words."""
    said = words[span[0] : span[1]]
    if len(said) == 1 and lexicon.knows(said[0].text) and said[0].token.text.islower():
        return
    if len(said) == 2 and said[1].text.isdigit() and lexicon.knows(said[0].text):
        # "Order 30" is that order, and not a note that speaks of it, but "tier 1" is a tier's name.
        heads = (part for part in finder.phrase(text, text) if part.how == "head")
        yield from (part for part in heads if part.hit.attribute.distinct_count <= FEW)
        return
    beside = [words[i] for i in (span[0] - 1, span[1]) if 0 <= i < len(words)]
    is_known = any(lexicon.knows(word.text) for word in beside if word.token.text.istitle())
    is_cut = _is_inside_name(span, words) and not is_known
    for part in (
        finder.phrase(text, typed(words, question, span)) if len(said) <= LONGEST_LOOSE else ()
    ):
        if not _is_chance(said, part.hit, "part") and (not is_cut or part.how.startswith("head")):
            yield part
    telling = [word for word in said if not word.is_glue]
    is_name = all(word.text in ("and", "of", "the") for word in said if word.is_glue)
    is_schema = any(lexicon.knows(word.text) and is_plural(word.text) for word in telling)
    if len(telling) > 1 and is_name and not (is_cut or is_schema):
        yield from finder.any_order([part for w in telling for part in fold(w.text).split()])
