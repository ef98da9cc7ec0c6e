"""Where the same words match several stored values, which of them stand."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import product

from nldb.domain.model import Attribute
from nldb.domain.values.index import fold
from nldb.language.lexicon import Lexicon
from nldb.language.meanings import Has
from nldb.language.senses import Sense, entity_of
from nldb.logic.form import OneOf, Things
from nldb.logic.sets import intersect, rows_of
from nldb.words.concepts import is_place

ADDRESS = re.compile(r"\S@\S|^https?:|^www\.")


def without_addresses(senses: list[Sense]) -> list[Sense]:
    """Part of somebody's name is that, though their email address holds it too."""
    names = {(s.start, s.end, entity_of(s.target)) for s in senses if s.target and s.tag == "name"}
    return [
        s
        for s in senses
        if not (s.target and s.strength < 0.85 and (s.start, s.end, entity_of(s.target)) in names)
        or not ADDRESS.search(_spelling(s))
    ]


def without_lesser_aliases(senses: list[Sense]) -> list[Sense]:
    """Where a table stores "Sunny", the word is not its "Sun" as well."""
    exact = {(s.start, s.end, entity_of(s.target)) for s in senses if s.target and s.strength == 1}
    return [
        sense
        for sense in senses
        if "VALUE:match=alias" not in sense.features
        or not (sense.target and (sense.start, sense.end, entity_of(sense.target)) in exact)
        or is_place(fold(_spelling(sense)))
    ]


def without_references(senses: list[Sense], lexicon: Lexicon) -> list[Sense]:
    """A key that other tables repeat is one value, of the row that they refer to."""
    found = {(sense.start, sense.end, sense.target) for sense in senses}

    def is_repeat(sense: Sense) -> bool:
        assert isinstance(sense.target, Attribute)
        return any(
            len(step.link.child_columns) == 1
            and (sense.start, sense.end, step.link.parent_columns[0]) in found
            for step in lexicon.graph.steps_through(sense.target)
        )

    return [sense for sense in senses if not is_repeat(sense)]


def with_full_names(senses: list[Sense]) -> list[Sense]:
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
            is_guess = one.is_guess or other.is_guess
            joined.append(
                replace(whole, features=features, correction=correction, is_guess=is_guess)
            )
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
