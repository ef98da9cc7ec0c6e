"""Example questions made from a schema, to show a newcomer what can be asked."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple, Protocol

from nldb.domain.inference.audit import is_idle
from nldb.domain.model import Attribute, Domain, Entity, Kind, Link, Tier, Words
from nldb.english.literals import literal
from nldb.words.dictionary import is_word, names_place
from nldb.words.morphology import plural, singular

_MOST_ENTITIES = 8
_MOST_GROUPS = 40
_LONGEST_VALUE = 30
_LONGEST_NAME = 3  # words
_UNCOUNTED = frozenset({"inventory", "stock", "data", "history", "information", "staff"})
_TOP = 5
_SUMS = frozenset({"amount", "total", "sales", "revenue"})


class StoredValues(Protocol):
    def examples(self, attribute: Attribute, limit: int) -> list[str]: ...


class Example(NamedTuple):
    question: str
    parts: tuple[Entity | Attribute, ...]  # what a right reading of it must use


class _Topic(NamedTuple):
    entity: Entity
    many: str
    measure: Attribute | None
    category: Attribute | None
    child: Entity | None
    parent: Entity | None
    values: StoredValues

    @property
    def money(self) -> Attribute | None:
        """An amount that is worth adding up."""
        return self.measure if self.measure and _adds_up(self.measure) else None

    def asking(self, question: str, *parts: Entity | Attribute) -> Example:
        return Example(question, (self.entity, *parts))

    def example_of(self, attribute: Attribute) -> str | None:
        """A common value that is easy to type."""
        for text in self.values.examples(attribute, limit=10):
            if text.isascii() and text.isprintable() and 0 < len(text) <= _LONGEST_VALUE:
                return literal(text)
        return None


def candidate_questions(domain: Domain, values: StoredValues) -> Iterator[Example]:
    """Simple questions about the main tables, best first, each of another kind than the last.

    Nothing here checks that they are understood: the caller keeps those that are.
    """
    links = tuple(
        link
        for link in domain.links
        if link.child.tier is link.parent.tier is Tier.ORIGINAL
        if link.child_columns[0].distinct_count and not link.is_audit
    )
    entities = [e for e in domain.entities if e.row_count and _own_attributes(e, domain.links)]
    entities = [e for e in entities if e.tier is Tier.ORIGINAL and not e.is_junction] or entities
    entities.sort(key=lambda entity: (not _is_plain(entity.words), -entity.prominence))
    topics = [_topic(entity, domain, links, values) for entity in entities[:_MOST_ENTITIES]]
    asked: set[str] = set()
    uses: Counter[Entity] = Counter()
    for _ in topics:
        for kind in _KINDS:
            for topic in sorted(topics, key=lambda topic: uses[topic.entity] // 2):
                if (example := kind(topic)) and example.question not in asked:
                    asked.add(example.question)
                    uses[topic.entity] += 1
                    yield example
                    break


def _topic(entity: Entity, domain: Domain, links: tuple[Link, ...], values: StoredValues) -> _Topic:
    own = [a for a in _own_attributes(entity, domain.links) if _is_plain(a.words)]
    measures = [a for a in own if a.kind is Kind.MEASURE and a.distinct_count > 2]
    measures = [a for a in measures if a.words[-1] not in ("number", "flags")]
    most_groups = min(_MOST_GROUPS, entity.row_count / 2)
    categories = [
        a
        for a in own
        if a.kind is Kind.CATEGORY and 1 < a.distinct_count <= most_groups
        if all(len(text) > 2 for text in values.examples(a, limit=3))  # no codes
    ]
    ways = Counter(link.parent for link in links if link.child is entity and not link.one_to_one)
    parents = [p for p, count in ways.items() if count == 1 and p.labels and p.row_count > _TOP]
    return _Topic(
        entity,
        plural(entity.name),
        min(
            measures,
            key=lambda a: (not _adds_up(a), a.distinct_count <= _TOP, a.has_missing),
            default=None,
        ),
        min(categories, key=lambda a: (a.has_missing, a.distinct_count), default=None),
        _child(entity, links),
        max((p for p in parents if p is not entity), key=lambda p: p.prominence, default=None),
        values,
    )


def _is_plain(words: Words) -> bool:
    """Whether it is a name that a person would say."""
    return len(words) <= _LONGEST_NAME and all(len(word) > 1 and is_word(word) for word in words)


def _adds_up(attribute: Attribute) -> bool:
    return attribute.words[-1] in _SUMS and not attribute.is_level


def _own_attributes(entity: Entity, links: tuple[Link, ...]) -> list[Attribute]:
    keys = {column for link in links if link.child is entity for column in link.child_columns}
    own = (a for a in entity.attributes if a not in keys and a not in entity.key)
    return [attribute for attribute in own if not (is_idle(attribute) or attribute.repeats)]


def _child(entity: Entity, links: tuple[Link, ...]) -> Entity | None:
    """Something that each row has several of, by just one link."""
    ways = Counter(link.child for link in links if link.parent is entity and not link.one_to_one)
    children = [c for c, count in ways.items() if count == 1 and c is not entity and c.row_count]
    children = [child for child in children if child.words[-1] not in _UNCOUNTED]
    child = min(children, key=lambda child: (child.is_junction, -child.prominence), default=None)
    if child is None or not child.is_junction:
        return child
    ends = (link.parent for link in links if link.child is child and link.parent is not entity)
    return next(ends, None)


def _total(measure: Attribute) -> str:
    """ "Total payment amount", where the column's name does not say of what."""
    entity = measure.entity
    words = [word for word in measure.words if word != "total"]
    is_owned = entity.words[-1] in map(singular, words)
    return (
        " ".join(["total", *(() if is_owned else entity.words), *words])
        if words
        else f"{entity.name} total"
    )


def _count(topic: _Topic) -> Example:
    return topic.asking(f"How many {topic.many} are there?")


def _filter(topic: _Topic) -> Example | None:
    category = topic.category
    if not category or not (value := topic.example_of(category)):
        return None
    if len(category.words) == 1 and names_place(category.name):
        return topic.asking(f"Which {topic.many} are in {value}?", category)
    return topic.asking(f"Show {topic.many} whose {category.name} is {value}", category)


def _most_children(topic: _Topic) -> Example | None:
    if not topic.child or not topic.entity.labels:
        return None
    question = f"Which {topic.entity.name} has the most {plural(topic.child.name)}?"
    return topic.asking(question, topic.child)


def _biggest_parents(topic: _Topic) -> Example | None:
    if not topic.money or not topic.parent:
        return None
    question = f"Top {_TOP} {plural(topic.parent.name)} by {_total(topic.money)}"
    return topic.asking(question, topic.parent, topic.money)


def _average(topic: _Topic) -> Example | None:
    measure, category = topic.measure, topic.category
    if measure and category:
        question = f"Average {measure.name} of {topic.many} by {category.name}"
        return topic.asking(question, measure, category)
    if not measure:
        return None
    return topic.asking(f"What is the average {measure.name} of {topic.many}?", measure)


def _top(topic: _Topic) -> Example | None:
    measure = topic.measure
    if not measure or not topic.entity.labels:
        return None
    if topic.entity.row_count > _TOP:
        return topic.asking(f"Top {_TOP} {topic.many} by {measure.name}", measure)
    return topic.asking(f"Which {topic.entity.name} has the highest {measure.name}?", measure)


def _trend(topic: _Topic) -> Example | None:
    date = topic.entity.default_date
    if date is None or date.kind is not Kind.DATE or topic.entity.is_person:
        return None
    period = "month" if date.low == date.high else "year"
    return topic.asking(f"Number of {topic.many} per {period}", date)


def _breakdown(topic: _Topic) -> Example | None:
    if not (category := topic.category):
        return None
    return topic.asking(f"Number of {topic.many} by {category.name}", category)


def _childless(topic: _Topic) -> Example | None:
    if not (child := topic.child):
        return None
    return topic.asking(f"Which {topic.many} have no {plural(child.name)}?", child)


def _look_up(topic: _Topic) -> Example | None:
    attribute, labels = topic.measure or topic.category, topic.entity.labels
    if not attribute or len(labels) != 1 or not labels[0].unique:
        return None
    name = topic.example_of(labels[0])
    return topic.asking(f"What is the {attribute.name} of {name}?", attribute) if name else None


def _above_average(topic: _Topic) -> Example | None:
    if not (measure := topic.measure):
        return None
    return topic.asking(f"List {topic.many} whose {measure.name} is above average", measure)


_KINDS: tuple[Callable[[_Topic], Example | None], ...] = (
    _count,
    _biggest_parents,
    _trend,
    _most_children,
    _breakdown,
    _top,
    _filter,
    _average,
    _childless,
    _look_up,
    _above_average,
)
