"""No word that matters is dropped: why a reading may pass over each word, or that it may not."""

from __future__ import annotations

from collections.abc import Iterator

from nldb.domain.model import Attribute
from nldb.language.lattice import Lattice
from nldb.language.lexicon import STRENGTH, Lexicon
from nldb.language.meanings import Degree, Has, Quantity
from nldb.language.pronouns import is_bound_inside, pronoun_at
from nldb.language.senses import Sense, Weight, Word, entity_of
from nldb.language.vocabulary import word_class
from nldb.logic.display import is_lookup
from nldb.logic.form import Function, OneOf, Things
from nldb.ranking.outline import Outline
from nldb.words.dictionary import can_be, names_place

UNEXPLAINED = "unexplained"
KIN_COSINE = {"verb": 0.25, "noun": 0.4}
_WEAK_KIN = ("kin-implied", "kin-synonym", "kin-broader", "kin-narrower", "kin-shortened")

# An operator that no rule took may be repeating what the form already does.
_ECHOES = {
    "_SORT": ("Order", "Best"),
    "DIRECTION": ("Order",),
    "_OR": ("AnyOf", "Compare"),
    "_NOT": (),
    "_COUNT": ("Aggregate", "Compare", "Best", "Field"),
    "_OFTEN": ("Aggregate",),
    "_HOW_MUCH": ("Field",),
    "_SHARE": ("PERCENT", "GROWTH"),
    "_CHANGE": ("SUBTRACT", "GROWTH"),
    "_RUNNING": ("Window",),
    "_COMPARE": ("Aggregate",),
    "_VERSUS": ("Aggregate", "Compare"),
    "_BY": ("Groups", "Aggregate", "Order", "Best"),
    "_BETWEEN": ("Compare", "During"),
    "_FIRST": ("Order",),
    "_FILLED": ("Present", "IsTrue"),
    "_NAMED": ("OneOf", "Matches", "AnyOf"),
    "MATCH": ("Matches",),
    "UNIT": ("Compare", "Elapsed", "Arithmetic", "Period", "During"),
}


def passed_over(
    lattice: Lattice, used: list[Sense], outline: Outline, lexicon: Lexicon, builds_on: bool
) -> Iterator[tuple[int, str]]:
    """Each word that may matter and that no sense covers, with the excuse for it."""
    covered = {index for sense in used for index in range(sense.start, sense.end)}
    for index, word in enumerate(lattice.words):
        if index not in covered:
            senses = lattice.covering[index]
            if pronoun := pronoun_at(lattice.words, index):
                if builds_on:
                    yield index, "pronoun-of-edit"
                elif is_bound_inside(lattice.words, index, used):
                    pointing = any(sense.terminal == "PREVIOUS" for sense in senses)
                    yield index, f"pronoun-{pronoun.sort}{'-could-point' * pointing}"
                else:
                    yield index, UNEXPLAINED
                continue
            if builds_on and word.text in word_class("revising"):
                continue
            if word.is_glue or word.weight is Weight.OPERATOR:
                excuse = _glue_excuse(index, lattice, senses, outline)
            else:
                excuse = _excuse(word, senses, used, outline, lexicon)
                excuse = _in_company(excuse, index, word, used, outline)
            if excuse:
                yield index, excuse


def _in_company(excuse: str, index: int, word: Word, used: list[Sense], outline: Outline) -> str:
    """A noun that is merely akin to the form must be part of a name that the form does use."""
    names = [s for s in used if s.terminal in ("ATTRIBUTE", "ENTITY", "VALUE", "FLAG", "NUMBER")]
    follows = any(sense.end == index for sense in names)
    precedes = any(sense.start == index + 1 for sense in names)
    if excuse == UNEXPLAINED:
        after_column = any(s.end == index and s.terminal == "ATTRIBUTE" for s in names)
        return "tail" if after_column and word.lemmas[0] in word_class("tail") else excuse
    is_weak = excuse.startswith("near-") or excuse in _WEAK_KIN
    if is_weak and is_lookup(outline.form):
        return UNEXPLAINED
    if is_weak and word.part != "verb":
        if not (follows or precedes) and excuse not in ("kin-implied", "kin-synonym"):
            return UNEXPLAINED
        return f"{excuse}-{'after' if follows else 'before' if precedes else 'alone'}"
    return excuse


def _glue_excuse(index: int, lattice: Lattice, senses: list[Sense], outline: Outline) -> str | None:
    word = lattice.words[index]
    opens = all(w.is_glue for w in lattice.words[:index])
    if word.text == "when" and opens:
        dated = any(a.is_temporal or {"date", "time", "year"} & set(a.words) for a in outline.shown)
        return None if dated else UNEXPLAINED
    if word.text == "where" and opens:
        placed = any(_is_place(attribute) for attribute in outline.shown)
        return None if placed else UNEXPLAINED
    if word.text in ("<", ">", "<=", ">=", "!=", "<>", "same"):
        return UNEXPLAINED
    if word.text == "between" and any(sense.terminal == "DATE" for sense in senses):
        return None if outline.nodes["Arithmetic"] else UNEXPLAINED
    if word.text in ("over", "under") and any(s.terminal == "COMPARATOR" for s in senses):
        following = lattice.words[index + 1 : index + 2]
        return UNEXPLAINED if following and following[0].part == "number" else None
    if word.text in ("only", "every") and any(s.terminal[1:] == word.text.upper() for s in senses):
        return f"quantifier-{word.text}"
    for sense in senses:
        if sense.terminal == "DATE" and sense.strength == 1 and not outline.nodes["During"]:
            return UNEXPLAINED
        if sense.terminal == "VALUE" and sense.strength == 1 and not _is_held(sense, outline):
            if not word.token.text.islower() and index:
                return UNEXPLAINED
    return None


def _is_place(attribute: Attribute) -> bool:
    words = (*attribute.words, *attribute.entity.words[-1:])
    return any(word in word_class("place") or names_place(word) for word in words)


def _is_held(value: Sense, outline: Outline) -> bool:
    match value.meaning:
        case Has(Things(where=(OneOf(_, options),))):
            return any(str(option).casefold() in outline.stored for option in options)
    return False


def _excuse(
    word: Word, senses: list[Sense], used: list[Sense], outline: Outline, lexicon: Lexicon
) -> str:
    if word.part in ("number", "quoted") or any(
        s.terminal == "NUMBER" and s.strength == 1 for s in senses
    ):
        said = {s.meaning for s in used}
        again = any(s.meaning in said and isinstance(s.meaning, Quantity | Has) for s in senses)
        return "repeated" if again else UNEXPLAINED
    if any(s.terminal == "_NOT" and s.end - s.start == 1 for s in senses):
        return UNEXPLAINED
    named = [s for s in senses if s.terminal != "VALUE" and s.target in outline.parts]
    if any(sense.strength >= 0.7 and not _is_condition(sense) for sense in named):
        return "named"
    if any(s.terminal == "VALUE" and _is_held(s, outline) for s in senses):
        return "repeated"
    kinds = [kind for names, kind in lexicon.kin(word.text).items() if outline.words >= set(names)]
    kind = max(kinds, key=STRENGTH.__getitem__, default=None)
    if kind and STRENGTH[kind] >= 0.75:
        return f"kin-{kind}"
    for sense in senses:
        if _echoes(sense, used, outline):
            return f"echo-{sense.terminal}"
    if word.text in ("and", "but", "plus", "while", "whereas", "alongside", "along"):
        return "joining"
    if any(_is_condition(s) and s.strength >= 0.8 and s.end - s.start == 1 for s in senses):
        in_form = any(
            _is_condition(s) and s.target and entity_of(s.target) in outline.parts for s in senses
        )
        stative = word.weight is Weight.LIGHT_VERB and word.text.endswith("ed") and in_form
        if word.weight is Weight.CONTENT or stative or not word.token.text.islower():
            return UNEXPLAINED
    if word.weight is not Weight.CONTENT:
        rival = max((s.strength for s in senses if s.target), default=0)
        return f"{word.weight}{'-named' * (rival >= 0.8)}"
    if any(s.terminal in ("SUPERLATIVE", "COMPARATOR", "DATE", "ORDINAL") for s in senses):
        return UNEXPLAINED
    return _kinship(word, kind, senses, outline, lexicon)


def _is_condition(sense: Sense) -> bool:
    return sense.terminal in ("VALUE", "FLAG")


def _echoes(sense: Sense, used: list[Sense], outline: Outline) -> bool:
    nodes, meaning = outline.nodes, sense.meaning
    if isinstance(meaning, Function):
        compared = meaning is Function.AVERAGE and nodes["Scalar"]
        return bool(nodes[meaning] or compared or (meaning is Function.SUM and nodes["Aggregate"]))
    if sense.terminal == "SUPERLATIVE":
        assert isinstance(meaning, Degree)
        plain = sense.tag != "graded" and meaning.adjective not in ("early", "late")
        again = any(other.meaning == meaning for other in used)
        return (plain or again) and bool(nodes["Best"] or nodes["Order"])
    if sense.terminal == "COMPARATOR":
        return sense.tag in ("equal", "equals", "equal to", "exactly", "precisely")
    return any(nodes[name] for name in _ECHOES.get(sense.terminal, ()))


def _kinship(
    word: Word, kind: str | None, senses: list[Sense], outline: Outline, lexicon: Lexicon
) -> str:
    """A verb may stand for a link, and a noun for a thing, where it is akin to the form's names."""
    if word.text in ("else", "other") or any(s.terminal in ("FIGURE", "VERB") for s in senses):
        return UNEXPLAINED
    is_verb = word.part == "verb" or (can_be(word.text, "verb") and word.text.endswith("ed"))
    part = "verb" if is_verb else word.part
    if part not in KIN_COSINE and kind not in ("implied", "synonym", "shortened"):
        return UNEXPLAINED
    if not is_verb and any(s.target and s.strength >= 0.85 for s in senses):
        return UNEXPLAINED
    if kind and not kind.startswith("near"):
        return f"kin-{kind}"
    if is_verb and not word_class("dealing").isdisjoint(word.lemmas) and _is_trade(outline):
        return "kin-trade"
    closeness = lexicon.closeness(word.text, outline.words)
    return f"near-{part}{int(closeness * 10)}" if closeness >= KIN_COSINE[part] else UNEXPLAINED


def _is_trade(outline: Outline) -> bool:
    return not outline.words.isdisjoint(word_class("trade"))
