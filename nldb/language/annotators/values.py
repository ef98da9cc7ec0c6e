"""Senses that are values stored in the database: as typed, in another form, or in part."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from nldb.domain.model import Attribute, Kind
from nldb.domain.values.index import Hit, fold
from nldb.language.annotators.names import attribute_role
from nldb.language.lexicon import Lexicon
from nldb.language.meanings import Has
from nldb.language.senses import Sense, Weight, Word
from nldb.language.vocabulary import closed_words
from nldb.logic.form import Condition, Field, Matches, OneOf, Position, Things
from nldb.logic.sets import intersect, rows_of
from nldb.words.concepts import aliases
from nldb.words.dictionary import is_proper, is_word
from nldb.words.kinship import Relation, relatives
from nldb.words.morphology import is_plural, plural, respellings, singular

LONGEST_VALUE = 12  # words
LONGEST_LOOSE = 4
HITS_TRIED = 20
CROWDED = 150  # different values in one column
FEW = 12

_STRENGTH = {
    "exact": 1.0,
    "spaced": 0.9,
    "alias": 0.85,
    "form": 0.85,
    "typo": 0.75,
    "derived": 0.7,
    "part": 0.6,
    "parts": 0.55,
    "listed": 0.5,
    "also-parts": 0.5,
}
Span = tuple[int, int]


def value_senses(words: list[Word], question: str, lexicon: Lexicon) -> list[Sense]:
    phrases = dict(_phrases(words, question))
    variants = {span: dict(_variants(text, words, span)) for span, text in phrases.items()}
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
                    senses.append(_sense(span, hit, kind, words, question, lexicon))
                    if how == "exact" and span[1] - span[0] > 1:
                        whole.update(range(*span))
    for index, word in enumerate(words):
        if word.token.quoted:
            senses += _quoted_full_names(index, phrases.get((index, index + 1), ""), lexicon)
    exact = {(sense.start, sense.end) for sense in senses if sense.strength == 1}
    for span, text in phrases.items():
        if span[1] - span[0] <= LONGEST_LOOSE and not whole.issuperset(range(*span)):
            senses += _loose(span, text, span in exact, words, question, lexicon)
    return _with_full_names(_without_references(senses, lexicon))


def _without_references(senses: list[Sense], lexicon: Lexicon) -> list[Sense]:
    """A key that other tables repeat is one value, of the row that they refer to."""
    found = {(sense.start, sense.end, sense.target) for sense in senses}

    def is_repeat(sense: Sense) -> bool:
        assert isinstance(sense.target, Attribute)
        return any(
            step.up
            and step.link.child_columns == (sense.target,)
            and (sense.start, sense.end, step.link.parent_columns[0]) in found
            for step in lexicon.graph.steps_from(sense.target.entity)
        )

    return [sense for sense in senses if not is_repeat(sense)]


def _with_full_names(senses: list[Sense]) -> list[Sense]:
    """A first name beside a last name of the same table is one name, and nothing else."""
    parts = [s for s in senses if isinstance(s.target, Attribute) and s.tag == "name"]
    joined = []
    for one, other in product(parts, parts):
        assert isinstance(one.target, Attribute) and isinstance(one.meaning, Has)
        assert isinstance(other.meaning, Has)
        labels = one.target.entity.labels
        if (
            one.end == other.start
            and len(labels) == 2
            and {one.target, other.target} == set(labels)
        ):
            both = intersect(rows_of(one.meaning.things), rows_of(other.meaning.things))
            weaker = min(one, other, key=lambda sense: sense.strength)
            features = (*weaker.features, f"VALUE:full-name&{one.target is labels[0]}")
            meant = " ".join(_spelling(sense) for sense in (one, other))
            correction = meant if one.correction or other.correction else None
            whole = replace(weaker, start=one.start, end=other.end, meaning=Has(both))
            joined.append(replace(whole, features=features, correction=correction))
    sure = [range(name.start, name.end) for name in joined if name.strength >= 0.75]
    halves = [
        s for s in senses if any(s.start in span and s.end - s.start < len(span) for span in sure)
    ]
    return [sense for sense in senses if not any(sense is half for half in halves)] + joined


def _spelling(value: Sense) -> str:
    match value.meaning:
        case Has(Things(where=(OneOf(_, options),))):
            return str(options[0]).strip()
    return ""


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


def typed(words: list[Word], question: str, span: Span) -> str:
    if span[1] - span[0] == 1:
        return words[span[0]].token.text
    return question[words[span[0]].token.start : words[span[1] - 1].token.end]


def _phrases(words: list[Word], question: str) -> Iterator[tuple[Span, str]]:
    folded = [fold(word.token.text) if word.text != "'s" else "s" for word in words]
    for start, first in enumerate(words):
        if not folded[start] or (start and words[start - 1].token is first.token):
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


def _variants(text: str, words: list[Word], span: Span) -> Iterator[tuple[str, str]]:
    """Spellings to look for, weakest first, so that a stronger one replaces it."""
    last = words[span[1] - 1]
    found = {text: "exact"}
    if span[1] - span[0] <= LONGEST_LOOSE:
        for alias in aliases(text) if not (last.is_glue and last.token.text.islower()) else ():
            found.setdefault(fold(alias), "alias")
        head, _, tail = text.rpartition(" ")
        if (head or not last.is_glue) and tail.isalpha() and len(tail) > 2:
            stem = last.lemmas if not last.token.quoted else (tail.removesuffix("s"),)
            unlisted = (
                ()
                if is_word(tail) and tail[-2:] != "os"
                else (tail.removesuffix("s"), f"{tail[:-1]}es")
            )
            for form in (*stem, plural(tail), *unlisted, *respellings(singular(tail))):
                found.setdefault(f"{head} {form}".strip(), "form")
            if not head:
                for form, how in _kindred(last):
                    found.setdefault(form, how)
    yield from found.items()


def _kindred(word: Word) -> Iterator[tuple[str, str]]:
    for lemma in word.lemmas:
        for alias in aliases(lemma):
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


def _is_chance(span: list[Word], hit: Hit, how: str) -> bool:
    """Among many names, almost any everyday word is the name of something, or part of one."""
    word, attribute = span[0], hit.attribute
    if len(span) > 1 or word.token.quoted or not is_word(word.token.word):
        return False
    if word.token.start and not word.token.text.islower():
        return False
    if word.token.text.isupper() and len(word.text) > 1:
        return False
    if word.is_glue and not word.token.start:
        return True
    if how in ("part", "parts") and word.text in ("new", "old", "big", "little", "great", "best"):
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


def _loose(
    span: Span, text: str, is_stored: bool, words: list[Word], question: str, lexicon: Lexicon
) -> Iterator[Sense]:
    """Values that hold the words, or that the words are a slip away from."""
    said = words[span[0] : span[1]]
    if said[0].is_glue or said[-1].is_glue or len(text) < 3 or text.replace(" ", "").isdigit():
        return
    if all(word.weight is not Weight.CONTENT or word.text in closed_words() for word in said):
        return
    if any(word.weight is Weight.OPERATOR for word in said):
        return
    if not (len(said) == 1 and lexicon.knows(said[0].text) and said[0].token.text.islower()):
        beside = [words[i] for i in (span[0] - 1, span[1]) if 0 <= i < len(words)]
        known = any(lexicon.knows(word.text) for word in beside if word.token.text.istitle())
        by_attribute = defaultdict(list)
        part, found = typed(words, question, span), lexicon.values.containing(text, HITS_TRIED)
        if not found and is_plural(text):
            part = singular(text)
            found = lexicon.values.containing(part, HITS_TRIED)
        for hit in found:
            by_attribute[hit.attribute].append(hit)
        for attribute, hits in by_attribute.items():
            if _is_chance(said, hits[0], "part") or (_is_inside_name(span, words) and not known):
                continue
            if any(hit.folded == text for hit in hits):
                if len(hits) > 1 and attribute.kind is not Kind.LABEL:
                    held = Matches(Field(attribute), Position.ANYWHERE, part)
                    yield _sense(span, hits[0], "also-parts", words, question, lexicon, held)
            elif len(hits) == 1 and sum(map(len, by_attribute.values())) < HITS_TRIED:
                yield _sense(span, hits[0], "part", words, question, lexicon)
            else:
                held = Matches(Field(attribute), Position.ANYWHERE, part)
                yield _sense(span, hits[0], "parts", words, question, lexicon, held)
    if not is_stored and len(text) > 3 and _may_be_mistyped(said, lexicon):
        near = lexicon.values.similar(text)
        if len(said) == 1 and len(text) > 5 and text.endswith("s"):
            near = list(dict(lexicon.values.similar(text[:-1]) + near).items())
        for hit, slips in near:
            if slips and _differs_by_slip(text, hit.folded):
                yield _sense(span, hit, "typo", words, question, lexicon)


def _may_be_mistyped(span: list[Word], lexicon: Lexicon) -> bool:
    """A real word or a code is never corrected, unless it is one word of a longer name."""
    parts = [part for word in span for part in fold(word.token.text).split()]
    if len(parts) > 1 and any(not word.token.text.islower() for word in span[1:] or span):
        return True
    return any(p.isalpha() and not (is_word(p) or is_proper(p) or lexicon.knows(p)) for p in parts)


def _differs_by_slip(text: str, stored: str) -> bool:
    """Digits and lone letters tell codes apart: "Block B" is not a slip for "Block C"."""

    def marks(phrase: str) -> list[str]:
        return [part for part in phrase.split() if len(part) < 2 or not part.isalpha()]

    return marks(text) == marks(stored)


def _sense(
    span: Span,
    hit: Hit,
    how: str,
    words: list[Word],
    question: str,
    lexicon: Lexicon,
    condition: Condition | None = None,
) -> Sense:
    attribute, said = hit.attribute, words[span[0] : span[1]]
    text = typed(words, question, span)
    if said[0].token.quoted:
        look = "quoted"
    elif text.isdigit():
        look = "digits"
    elif (text.isupper() and len(text) > 1) or (
        span[0] and not text.islower() and words[span[0] - 1].text not in ".?!"
    ):
        look = "capital"
    else:
        look = "plain"
    is_state = len(said) > 1 and 0 < attribute.distinct_count <= FEW  # "no show", "on hold"
    if not is_state and all(word.is_glue or word.text in closed_words() for word in said):
        sort = "closed"
    elif all(lexicon.knows(word.text) for word in said):
        sort = "schema"
    else:
        sort = "common" if all(is_word(word.text) for word in said) else "rare"
    role = attribute_role(attribute, lexicon)
    notes = (
        f"match={how}",
        f"match={how}&{sort}",
        f"match={how}&{look}",
        f"word={sort}&{look}",
        f"is={role}",
        f"is={role}&{how}",
        f"word={sort}&{look}&crowded={attribute.distinct_count > CROWDED}&one={len(said) == 1}",
        *[f"part={said[0].part}&{how}"] * (len(said) == 1),
        f"words={min(len(said), 3)}",
        *["same-case"] * (text in hit.stored),
    )
    strength = _STRENGTH[how] * (0.3 if sort == "closed" and look == "plain" else 1)
    if (sort, look, len(said)) == ("common", "plain", 1) and attribute.distinct_count > CROWDED:
        strength *= 0.6
    # Folding drops signs, which may be all that tells two values apart: "A+" and "A-".
    as_typed = tuple(s for s in hit.stored if s.strip().casefold() == text.casefold())
    stored = as_typed if as_typed and len(hit.folded) <= 3 else hit.stored
    things = Things(attribute.entity, (condition or OneOf(Field(attribute), stored),))
    correction = hit.stored[0].strip() if how in ("typo", "spaced") else None
    features = tuple(f"VALUE:{note}" for note in notes)
    tag = "name" if role == "label" else "value"
    return Sense(*span, "VALUE", Has(things), tag, features, attribute, strength, correction)
