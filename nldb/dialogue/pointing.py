"""Senses of words that point back: "they", "her", "there", "that album", "the second one"."""

from __future__ import annotations

from collections.abc import Iterator

from nldb.dialogue.context import Context, Referent, Turn
from nldb.dialogue.manner import phrase_end
from nldb.domain.model import Entity, Kind
from nldb.domain.paths import LinkGraph, is_to_one
from nldb.language.annotators.function_words import left_out_at
from nldb.language.meanings import Quantity, Term
from nldb.language.numbers import find_numbers
from nldb.language.pronouns import pronoun_at
from nldb.language.senses import Sense, Word
from nldb.logic.form import Among, Groups, Query, Set, Things
from nldb.logic.node import walk
from nldb.logic.sets import all_of, conditions_of, follow, is_whole, negate, rows_of
from nldb.logic.values import is_summary, kind_of

_STAND_INS = ("one", "ones", "person", "people", "records", "results", "rows", "items")
_SMALL_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_LEAVING = ("out", "remove", "drop", "exclude", "excluding", "except", "not", "without", "omit")
_COMPARING = ("than", "above", "below", "over", "under", "exceed", "exceeds")
_RELATIVES = ("that", "who", "which", "whose")
_DEMONSTRATIVES = ("that", "this", "those", "these", "the", "same", "such", "said")


def pointing_senses(
    words: list[Word], named: list[Sense], context: Context, graph: LinkGraph
) -> Iterator[Sense]:
    for index, word in enumerate(words):
        following = words[index + 1].text if index + 1 < len(words) else ""
        start = index - (word.text == "ones")
        if start and words[start - 1].text in _LEAVING and left_out_at(words, start):
            continue
        if pronoun := pronoun_at(words, index):
            end = (
                index
                + 1
                + (following in _STAND_INS or (pronoun.sort == "those" and _is_count(following)))
            )
            for age, referent in _recent(context):
                things = referent.things
                if referent.role == "value" and pronoun.sort != "there":
                    continue
                if referent.role == "listed" and (age or pronoun.sort not in ("they", "those")):
                    continue
                notes = [f"{pronoun.sort}&{referent.role}", f"{pronoun.sort}&turn={age}"]
                notes += [
                    f"{pronoun.sort}&{note}" for note in _other_uses(words, named, index, end)
                ]
                if pronoun.is_single is not None:
                    notes.append(f"number={pronoun.is_single == referent.is_single}")
                if pronoun.sort in ("he", "it") and isinstance(things, Things):
                    notes.append(f"person={(pronoun.sort == 'he') == things.entity.is_person}")
                yield _sense(index, end, things, pronoun.sort, notes)
            if pronoun.sort in ("that", "it") and index and words[index - 1].text in _COMPARING:
                yield from _last_figure(index, context)
        if word.text in _DEMONSTRATIVES:
            counted = _is_count(following)
            for noun in named:
                if noun.start == index + 1 + counted and noun.terminal == "ENTITY":
                    sort = "the" if word.text == "the" and not counted else "that"
                    if sort == "that" or not _is_restricted(words, noun.end):
                        yield from _definite(index, sort, noun, context, graph)
                elif noun.start == index + 1 and word.text in ("that", "this", "those", "these"):
                    yield from _shared_value(index, noun, context)
                    yield from _holders(index, noun, context.turns[0])
        if word.text in ("else", "other", "others"):
            yield from _others(index, named, context)
    yield from _ordinals(words, context)
    yield from _replaced(words, named, context.turns[0].form)


def _is_restricted(words: list[Word], end: int) -> bool:
    """Whether a clause says which are meant: "the country that won", "those who left"."""
    return end < len(words) and words[end].text in _RELATIVES


def _other_uses(words: list[Word], named: list[Sense], start: int, end: int) -> Iterator[str]:
    """Signs that a pronoun gets its meaning from its own question."""
    if _is_restricted(words, end):
        yield "restricted"
    if any(s.tag == "entity-plural" and s.strength >= 0.9 and s.end <= start for s in named):
        yield "after-noun"


def _holders(index: int, noun: Sense, turn: Turn) -> Iterator[Sense]:
    """ "Who earns that salary": the rows whose measure the last answer gave."""
    term = noun.meaning
    if not isinstance(term, Term) or kind_of(term.value) is Kind.CATEGORY:
        return
    if noun.strength >= 0.7 and term.value in walk(turn.form.outputs):
        roles = {referent.role: referent for referent in turn.referents}
        if referent := roles.get("extreme") or roles.get("shown") or roles.get("subject"):
            yield _sense(index, noun.end, referent.things, "value", ["holders&turn=0"])


def _last_figure(index: int, context: Context) -> Iterator[Sense]:
    """ "Less than that": the number that the last answer was."""
    if (figure := context.turns[0].figure) is not None:
        yield Sense(index, index + 1, "NUMBER", Quantity(figure), "digits", ("NUMBER:last-answer",))


def _replaced(words: list[Word], named: list[Sense], before: Query) -> Iterator[Sense]:
    """ "Rather than states", where the last question was about states."""
    said, parts = [word.text for word in words], set(walk(before))
    has_figure = any(map(is_summary, before.outputs))
    for start in range(len(words)):
        if after := phrase_end("replacing", said, start):
            after += said[after : after + 1] in (["the"], ["by"], ["in"])
            ends = {s.end for s in named if s.start == after and s.target in parts}
            if has_figure and (end := phrase_end("figure", said, after)) == len(said):
                ends.add(end)
            for end in ends:
                yield Sense(start, end, "_REPLACED", None, "replaced", ("_REPLACED",))
        elif after := phrase_end("swapping", said, start):
            after += said[after : after + 1] == ["the"]
            for end in {s.end for s in named if s.start == after and s.target in parts}:
                if said[end : end + 1] in (["for"], ["with"]):
                    yield Sense(start, end + 1, "_REPLACED", None, "replaced", ("_REPLACED",))


def _is_count(word: str) -> bool:
    return word.isdigit() or word in _SMALL_NUMBERS


def _recent(context: Context) -> Iterator[tuple[int, Referent]]:
    seen: set[Set] = set()
    for age, turn in enumerate(context.turns):
        for referent in turn.referents:
            if referent.things not in seen:
                seen.add(referent.things)
                yield age, referent


def _sense(start: int, end: int, things: Set, sort: str, notes: list[str]) -> Sense:
    features = tuple(f"PREVIOUS:{note}" for note in (f"groups={type(things) is Groups}", *notes))
    return Sense(start, end, "PREVIOUS", things, f"previous-{sort}", features, things.entity)


def _definite(
    index: int, sort: str, noun: Sense, context: Context, graph: LinkGraph
) -> Iterator[Sense]:
    """ "That album": the album last spoken of, or else the album of what was."""
    if not isinstance(noun.target, Entity) or noun.strength <= 0.5:
        return
    for age, referent in _recent(context):
        if referent.role == "listed":
            continue
        rows = rows_of(referent.things)
        paths = graph.paths(rows.entity, noun.target) if rows.entity is not noun.target else [()]
        if paths and (is_to_one(paths[0]) or sort == "that") and (not age or not paths[0]):
            notes = [
                f"{sort}-noun&turn={age}",
                *[f"{sort}-noun&extreme"] * (referent.role == "extreme"),
                f"{sort}-noun&linked={bool(paths[0])}",
                f"{sort}-noun&{noun.tag}&single={referent.is_single}",
            ]
            if sort == "that" or referent.is_single:
                yield _sense(index, noun.end, follow(rows, paths[0]), "noun", notes)


def _shared_value(index: int, noun: Sense, context: Context) -> Iterator[Sense]:
    """ "In that region", where a region is a column: all that share the value last spoken of."""
    term = noun.meaning
    if (
        not isinstance(term, Term)
        or noun.strength < 0.7
        or kind_of(term.value) is not Kind.CATEGORY
    ):
        return
    for age, referent in _recent(context):
        rows, values = rows_of(referent.things), (term.value,)
        is_rows = referent.role not in ("value", "listed")
        if rows.entity is term.source.entity and is_rows and not is_whole(rows):
            sharing = Things(rows.entity, (Among(values, Query(rows, values)),))
            yield _sense(index, noun.end, sharing, "value", [f"value&turn={age}"])
            return


def _others(index: int, named: list[Sense], context: Context) -> Iterator[Sense]:
    """ "What other albums", "what else": all but those just spoken of."""
    nouns = [s for s in named if s.start == index + 1 and s.terminal == "ENTITY"]
    for age, referent in _recent(context):
        rows = rows_of(referent.things)
        ends = [noun.end for noun in nouns if noun.target is rows.entity] if nouns else [index + 1]
        if ends and referent.role != "listed" and (conditions := conditions_of(rows)):
            rest = Things(rows.entity, (negate(all_of(conditions)),))
            yield _sense(
                index, ends[0], rest, "other", [f"other&turn={age}", f"other&{referent.role}"]
            )


def _ordinals(words: list[Word], context: Context) -> Iterator[Sense]:
    if not context.turns:
        return
    tokens = [word.token._replace(word=word.text) for word in words]
    places = [(s.start, s.end, int(s.value)) for s in find_numbers(tokens) if s.ordinal]
    places += [
        (i, i + 1, 1 if w.text != "last" else -1)
        for i, w in enumerate(words)
        if w.text in ("last", "top")
    ]
    for start, end, place in places:
        points = end < len(words) and words[end].text in ("one", "row") and 0 < abs(place) < 1000
        if points and (row := context.turns[0].row(place)):
            yield _sense(start, end + 1, row, "nth", ["nth&turn=0"])
