"""Which table, column, link or category each word of a question may stand for, in context."""

from __future__ import annotations

import base64
import hashlib
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from nldb.domain.model import Attribute, Domain, Kind
from nldb.domain.values.index import ValueIndex
from nldb.encoder.transformer import Matrix, trained_encoder
from nldb.language.senses import Target, Word

FEW_VALUES = 12  # in a category whose values are linked one by one
LONGEST_VALUE = 40  # characters
MOST_VALUES = 600
MANY_COLUMNS = 300
BATCH = 128  # names
FAINTEST = 0.003  # probability

Progress = Callable[[int, int, str], None]


class Referent(NamedTuple):
    """Something that a word may stand for, and how the encoder reads it."""

    target: Target
    text: str
    value: str | None = None  # one of the target's stored values


class Linker:
    def __init__(self, domain: Domain, values: ValueIndex) -> None:
        self._domain, self._values = domain, values
        self._vectors: Matrix | None = None
        self._expected: dict[tuple[str, ...], Matrix] = {}

    @cached_property
    def referents(self) -> list[Referent]:
        return _referents(self._domain, self._values)

    def links(self, words: list[Word]) -> list[dict[Referent, float]]:
        """For each word, how likely it is to stand for each referent that is not out of reach."""
        texts = _texts(words)
        vectors = self._expected.get(texts)
        if vectors is None:
            (vectors,) = trained_encoder().words([texts])
        table = trained_encoder().links(vectors, self._encoded())
        return [
            {self.referents[place]: float(row[place]) for place in np.flatnonzero(row >= FAINTEST)}
            for row in table
        ]

    def expect(self, questions: Iterable[list[Word]]) -> None:
        """Encode the next few questions together, in half the time that they take one by one."""
        texts = list(dict.fromkeys(_texts(words) for words in questions if words))
        vectors = trained_encoder().words(texts) if texts else []
        self._expected = dict(zip(texts, vectors, strict=True))

    def prepare(self, progress: Progress | None) -> None:
        """Encode a big schema on opening, so that its first question does not wait for that."""
        if len(self.referents) > 3 * BATCH:
            self._encoded(progress)

    def _encoded(self, progress: Progress | None = None) -> Matrix:
        """Kept with the domain. Always at half precision, so that a cache changes no answer."""
        if self._vectors is None:
            texts, cached = [each.text for each in self.referents], self._values.survey.cached
            key = hashlib.sha256(ascii((trained_encoder().edition, texts)).encode()).hexdigest()

            def encode() -> str:
                return base64.b64encode(_in_batches(texts, progress).tobytes()).decode()

            packed = base64.b64decode(cached.kept_vectors(key, encode) if cached else encode())
            self._vectors = (
                np.frombuffer(packed, np.float16).reshape(len(texts), -1).astype(np.float32)
            )
        return self._vectors


def _texts(words: list[Word]) -> tuple[str, ...]:
    return tuple(word.text for word in words)


def _in_batches(texts: list[str], progress: Progress | None) -> Matrix:
    batches = []
    for start in range(0, len(texts), BATCH):
        if progress and start:
            progress(start, len(texts), "column names")
        batches.append(trained_encoder().names(texts[start : start + BATCH]))
    return np.vstack(batches)


def _referents(domain: Domain, values: ValueIndex) -> list[Referent]:
    entities = domain.entities
    attributes = [a for entity in entities for a in entity.attributes if a.kind is not Kind.BLOB]
    if len(attributes) > MANY_COLUMNS:  # most of an application's columns are never filled in
        attributes = [a for a in attributes if a.distinct_count or not a.is_stored]
    fullest_first = sorted(attributes, key=lambda attribute: -attribute.entity.row_count)
    return [
        *(Referent(entity, entity.name) for entity in entities),
        *(Referent(a, f"{a.entity.name}: {a.name} ({a.kind})") for a in attributes),
        *(
            Referent(link, f"{link.child.name}: {' '.join(link.role)} ({link.parent.name})")
            for link in domain.links
            if link.role
        ),
        *list(_categories(fullest_first, values))[:MOST_VALUES],
    ]


def _categories(attributes: Iterable[Attribute], values: ValueIndex) -> Iterator[Referent]:
    for attribute in attributes:
        is_named = attribute.kind in (Kind.CATEGORY, Kind.LABEL) and not attribute.entity.is_person
        if is_named and not attribute.is_numeric and attribute.distinct_count <= FEW_VALUES:
            owner = attribute.entity.name if attribute.kind is Kind.LABEL else attribute.name
            for value in values.examples(attribute, FEW_VALUES):
                if len(value) <= LONGEST_VALUE and any(map(str.isalpha, value)):
                    yield Referent(attribute, f"{owner} = {value}", value)
