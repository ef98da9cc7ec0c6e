"""The sense of a stored value that some words were matched with: its strength and features."""

from __future__ import annotations

from nldb.domain.model import Attribute
from nldb.domain.values.index import Hit
from nldb.language.annotators.names import attribute_role
from nldb.language.annotators.value_parts import Part
from nldb.language.lexicon import Lexicon
from nldb.language.meanings import Has
from nldb.language.senses import Sense, Word, is_other_sort
from nldb.language.vocabulary import closed_words, phrase_class
from nldb.language.wording import cue_phrases
from nldb.logic.form import Field, OneOf, Things
from nldb.words.dictionary import can_be, is_word
from nldb.words.morphology import degree, is_plural, singular

CROWDED = 150  # different values in one column
FEW = 12
_STRENGTH = {
    "exact": 1.0,
    "spaced": 0.9,
    "reordered": 0.9,
    "alias": 0.85,
    "form": 0.85,
    "head": 0.8,
    "typo": 0.75,
    "heads": 0.7,
    "derived": 0.7,
    "part": 0.6,
    "scattered": 0.6,
    "parts": 0.55,
    "all-scattered": 0.55,
    "shortest": 0.55,
    "listed": 0.5,
    "also-parts": 0.5,
}
Span = tuple[int, int]


def typed(words: list[Word], question: str, span: Span) -> str:
    if span[1] - span[0] == 1:
        return words[span[0]].token.text
    return question[words[span[0]].token.start : words[span[1] - 1].token.end]


def hit_sense(
    span: Span,
    hit: Hit,
    how: str,
    words: list[Word],
    question: str,
    lexicon: Lexicon,
    part: Part | None = None,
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
    is_signed = said[-1].text in "+-#*"
    is_state = len(said) > 1 and 0 < attribute.distinct_count <= FEW  # "no show", "on hold"
    is_state |= bool(part and span[0]) and words[span[0] - 1].text == "the"  # "the half"
    is_state |= 0 < attribute.distinct_count <= FEW and _qualifies(span, words, attribute)
    if is_signed:
        sort = "rare"
    elif not is_state and all(word.is_glue or word.text in closed_words() for word in said):
        sort = "closed"
    elif all(lexicon.knows(word.text) for word in said):
        sort = "schema"
    else:
        sort = "common" if all(is_word(word.text) for word in said) else "rare"
    role = attribute_role(attribute, lexicon)
    is_crowded = attribute.distinct_count > CROWDED and not how.startswith("head")
    notes = (
        f"match={how}",
        f"match={how}&{sort}",
        f"match={how}&{look}",
        f"word={sort}&{look}",
        f"is={role}",
        f"is={role}&{how}",
        f"word={sort}&{look}&crowded={is_crowded}&one={len(said) == 1}",
        *[f"part={said[0].part}&{how}"] * (len(said) == 1),
        f"words={min(len(said), 3)}",
        *["same-case"] * (text in hit.stored),
        *["signed"] * is_signed,
        *(_singling_out(part, len(said)) if part else ()),
    )
    strength = _STRENGTH[how] * (0.3 if sort == "closed" and look == "plain" else 1)
    if (sort, look, len(said)) == ("common", "plain", 1) and is_crowded:
        strength *= 0.6
    # Case and punctuation may be all that tells two short values apart: "1.5" and "1-5".
    as_typed = tuple(s for s in hit.stored if s.strip().casefold() == text.casefold())
    stored = as_typed if as_typed and len(hit.folded) <= 3 else hit.stored
    things = Things(
        attribute.entity, part.conditions if part else (OneOf(Field(attribute), stored),)
    )
    correction = hit.stored[0].strip() if how in ("typo", "spaced") else None
    features = tuple(f"VALUE:{note}" for note in notes)
    tag = "name" if role == "label" else "value"
    is_noun = (how, look, len(said)) == ("form", "plain", 1) and is_plural(said[0].text)
    are_people = is_noun and attribute.entity.is_person
    is_guess = how == "shortest" or (
        are_people and is_other_sort(said[0], attribute.entity) and not _says_sort(attribute)
    )
    return Sense(
        *span, "VALUE", Has(things), tag, features, attribute, strength, correction, is_guess
    )


def _qualifies(span: Span, words: list[Word], column: Attribute) -> bool:
    """Whether a word of the grammar is here an adjective: "low risk", "who is single"."""
    word, after = words[span[0]], [w.text for w in words[span[1] :] if w.text.isalnum()]
    if word.is_glue or degree(word.text) or not can_be(word.text, "adjective"):
        return False
    is_predicate = bool(span[0]) and words[span[0] - 1].text in cue_phrases("be") and not after
    return is_predicate or (bool(after) and singular(after[0]) in column.words[-2:])


def _says_sort(column: Attribute) -> bool:
    """Whether it says what its rows are, as a client's type does and a clerk's office does not."""
    rest = [word for word in column.words if word not in column.entity.words]
    return phrase_class("parties.txt", "sorts").issuperset(rest)


def _singling_out(part: Part, said: int) -> tuple[str, ...]:
    unsaid = len(part.hit.folded.split()) - said
    return (
        f"holders={part.holders if part.holders < 2 else 'few' if part.holders <= FEW else 'many'}",
        f"unsaid={'few' if unsaid <= 2 else 'some' if unsaid <= 5 else 'many'}",
    )
