"""Definitions in the English that nldb already understands."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce

from nldb.answering.responder import Responder
from nldb.answering.screening import refusal_of
from nldb.dialogue.context import Context
from nldb.english import refusal
from nldb.language.meanings import Has, Term
from nldb.logic.form import Aggregate, Arithmetic, Groups, Query, Scalar, Set, Thing, Things, Value
from nldb.logic.sets import all_of, any_of, conditions_of, follow, restrict, rows_of
from nldb.parsing.chart import TooMuchWorkError
from nldb.parsing.drafts import Combined, Expression, Total
from nldb.ranking.candidate import Candidate
from nldb.teaching.naming import MistakeError
from nldb.teaching.routes import doubt
from nldb.teaching.unsaid import unsaid_links

Meaning = Set | Expression | Has  # `Has` is for stored values
RIVAL_FROM = 0.6  # of the best reading's probability


def read_english(text: str, responder: Responder, doubts: list[str] | None = None) -> list[Meaning]:
    """One meaning, unless the text is stored values, which have one for each of their columns."""
    if reason := refusal_of(text, responder.lexicon, follows=False):
        raise MistakeError(reason)
    try:
        found = responder.interpret(text, Context())
    except TooMuchWorkError:
        raise MistakeError("it is too involved: define its parts first.") from None
    if not found.candidates:
        raise MistakeError(f"I can't tell what '{text}' means in this database.")
    first, *others = responder.rated(found, Context())
    if first.unexplained:
        unknown = [found.lattice.words[index].token.text for index in first.unexplained]
        raise MistakeError(f"{refusal.not_understood(unknown)}.")
    if _is_values(first):
        return [Has(owners) for owners in _holders(first)]
    meaning = _meaning(first)
    for other in others:
        is_rival = other.share >= RIVAL_FROM * first.share and not other.unexplained
        if is_rival and _meaning(other) not in (meaning, None):
            one, two = (responder.restater.restate(it.core) for it in (first, other))
            raise MistakeError(f"it could mean {one}, or {two}. Reword it, or write a formula.")
    if meaning is None:
        reading = responder.restater.restate(first.core)
        raise MistakeError(f"I read it as {reading}, which is not one set of things or one figure.")
    for choice in unsaid_links(meaning, first.senses, found.lattice, responder.lexicon.graph):
        doubt(f"{choice} Use a formula for that, or name the link in words.", doubts)
    return [meaning]


def _is_values(candidate: Candidate) -> bool:
    """ "France or Spain"."""
    named = [sense for sense in candidate.senses if sense.terminal not in ("_OR", "_AND")]
    columns = {sense.target for sense in named}
    return len(columns) == 1 and all(sense.terminal == "VALUE" for sense in named)


def _holders(candidate: Candidate) -> Iterator[Set]:
    """For each column that has all the values, the rows with any: none is France and Spain."""
    said = [sense for sense in candidate.senses if sense.terminal == "VALUE"]
    by_column: dict[object, dict[int, Things]] = {said[0].target: {}}
    for value in said:
        for sense in candidate.chart.lattice.covering[value.start]:
            is_alike = sense.terminal == "VALUE" and sense.strength >= value.strength
            is_alike &= (sense.start, sense.end) == (value.start, value.end)
            if is_alike and isinstance(sense.meaning, Has):
                held = by_column.setdefault(sense.target, {})
                held.setdefault(value.start, rows_of(sense.meaning.things))
    for sets in (list(held.values()) for held in by_column.values() if len(held) == len(said)):
        yield Things(sets[0].entity, (reduce(any_of, (all_of(it.where) for it in sets)),))


def _meaning(candidate: Candidate) -> Set | Expression | None:
    query, said = candidate.core, candidate.draft.outputs
    source = query.source
    if query.order or query.limit or not query.outputs:
        return None
    if isinstance(source, Groups) and source.keys:
        if query.outputs != source.keys:
            return None
        is_plain = len(source.keys) == 1 and not source.having and not source.best
        return Term(source.members, source.keys[0]) if is_plain else source
    if len(query.outputs) > 1:
        return None
    if isinstance(source, Groups):
        return _summary(query)
    (output,) = query.outputs
    if type(output) is Thing:
        return follow(source, output.path)
    adds_up = any(isinstance(term, Term) and term.adds_up for term in said)
    return Term(source, output, adds_up=adds_up)


def _summary(query: Query) -> Expression | None:
    assert isinstance(query.source, Groups)
    members = query.source.members

    def expression(value: Value) -> Expression | None:
        match value:
            case Aggregate(function, each, (), (), distinct):
                return Total(function, members, each, distinct)
            case Aggregate(function, each, path, where, distinct) if isinstance(members, Things):
                rows = replace(members, where=conditions_of(members), best=None)
                return Total(function, restrict(follow(rows, path), where), each, distinct)
            case Scalar():
                return _summary(value.query)
            case Arithmetic(operation):
                left, right = expression(value.left), expression(value.right)
                return Combined(operation, left, right) if left and right else None
        return None

    return expression(query.outputs[0])
