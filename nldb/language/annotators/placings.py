"""Senses of a column of finishing places: who won, who came third, who came last."""

from __future__ import annotations

from collections.abc import Iterator

from nldb.domain.model import Attribute, Entity
from nldb.language.lexicon import content_words
from nldb.language.marks import MARKED, Marks
from nldb.language.meanings import Has, Quantity
from nldb.language.measures import is_money, is_placing
from nldb.language.senses import Sense, attributes_of, implied_term
from nldb.language.vocabulary import word_class
from nldb.logic.form import Best, Compare, Field, Literal, Operator, Things

PODIUM = 3


def placing_senses(marks: Marks, entities: list[Entity]) -> Iterator[Sense]:
    phrases = [phrase for start in range(len(marks.said)) for phrase in _phrases(marks, start)]
    columns = [a for a in attributes_of(entities) if is_placing(a)] if phrases else []
    for column in columns:
        scope = _scope(column, marks)
        if scope == "unsaid" and any(_scope(c, marks) != scope for c in columns):
            continue
        counts_wins = any(
            a.is_tally and a.name in ("wins", "won") for a in column.entity.attributes
        )
        for start, end, kind, place in phrases:
            if counts_wins and kind == "won" and marks.text(start) in ("wins", "winning"):
                continue
            notes = (
                f"placing:{kind}",
                f"placing:{scope}",
                *[MARKED] * _is_sure(column, kind, marks),
            )
            if kind == "asked":
                yield implied_term(start, end, column, Field(column), "placing", "measure", scope)
                continue
            things = _placed(column, kind, place)
            yield Sense(start, end, "FLAG", Has(things), "flag", notes, column, 0.8)
            if marks.words[end - 1].lemmas[0] in word_class("winner"):
                yield Sense(start, end, "ENTITY", things, "entity-plural", notes, column, 0.8)


def _is_sure(column: Attribute, kind: str, marks: Marks) -> bool:
    """Whether the question names a contest of this table, and nothing else that could be won."""
    named = [s for s in marks.senses if s.strength >= 0.7 and isinstance(s.target, Attribute)]
    own = [s for s in named if s.target in column.entity.attributes]
    is_of_money = any(isinstance(s.target, Attribute) and is_money(s.target) for s in own)
    is_of_contest = any(s.terminal == "VALUE" for s in own) and "much" not in marks.said
    return kind != "top" and is_of_contest and not is_of_money


def _scope(column: Attribute, marks: Marks) -> str:
    """A place within one's class is meant where the question names a class."""
    idle = word_class("placing") | word_class("overall") | set(content_words(column.entity.words))
    within = set(content_words(column.words)) - idle
    if not within:
        return "overall"
    within |= word_class("sex") if within & word_class("sex") else set()
    tested = (s.target for s in marks.senses if s.terminal == "VALUE" and s.strength >= 0.7)
    names = (n for a in tested if isinstance(a, Attribute) for n in (a.words, *a.synonyms))
    said = {*marks.said, *(word for name in names for word in name)}
    return "class-named" if within & said else "unsaid"


def _placed(column: Attribute, kind: str, place: int) -> Things:
    if kind == "last":
        return Things(column.entity, best=Best(Field(column), descending=True))
    operator = Operator.AT_MOST if kind == "top" else Operator.EQUAL
    return Things(column.entity, (Compare(Field(column), operator, Literal(place)),))


def _phrases(marks: Marks, start: int) -> Iterator[tuple[int, int, str, int]]:
    """Each with its span, its kind and the place that it names."""
    word, end = marks.words[start], start + 1
    forms = {word.text, *word.lemmas}
    if word.token.quoted or marks.is_in_name(start, end):
        return
    if forms & (word_class("winning") | word_class("winner")):
        if not marks.starting(start, "ATTRIBUTE", "ENTITY", "ROLE", strength=0.95):
            yield start, end, "won", 1
    elif "podium" in forms:
        yield start, end, "top", PODIUM
    elif "runner" in forms and marks.text(end) == "up":
        yield start, end + 1, "nth", 2
    elif forms & word_class("finishing"):
        at = end + (marks.text(end) == "in")
        at += marks.text(at) == "the"
        yield from ((start, last, kind, n) for last, kind, n in _places(marks, at))
        if "where" in marks.said[:start]:
            yield start, end, "asked", 0
    else:
        for last, kind, place in _places(marks, start):
            if marks.words[last - 1].lemmas[0] in word_class("placing") or kind == "top":
                yield start, last, kind, place


def _places(marks: Marks, start: int) -> Iterator[tuple[int, str, int]]:
    found = [(s.end, "nth", s.meaning) for s in marks.starting(start, "ORDINAL")]
    if marks.text(start) in ("first", "last"):
        found = [(start + 1, "nth" if marks.text(start) == "first" else "last", 1)]
    elif marks.text(start) == "top":
        numbers = ((s.end, s.meaning) for s in marks.starting(start + 1, "NUMBER"))
        found = [(end, "top", n.number) for end, n in numbers if type(n) is Quantity and not n.unit]
    for end, kind, place in found:
        has_noun = marks.text(end).removesuffix("s") in word_class("placing")
        if isinstance(place, int):
            yield end + has_noun, kind, place
