"""Example questions made from a schema, to show a newcomer what can be asked."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple, Protocol

from nldb.domain.model import Attribute, Domain, Entity, Kind, Link
from nldb.english.literals import literal
from nldb.words.dictionary import names_place
from nldb.words.morphology import plural

_MOST_ENTITIES = 8
_MOST_GROUPS = 40
_LONGEST_VALUE = 30
_TOP = 5


class StoredValues(Protocol):
    def examples(self, attribute: Attribute, limit: int) -> list[str]: ...


class _Topic(NamedTuple):
    entity: Entity
    many: str
    measure: Attribute | None
    category: Attribute | None
    child: Entity | None
    values: StoredValues

    def example_of(self, attribute: Attribute) -> str | None:
        """A common value that is easy to type."""
        for text in self.values.examples(attribute, limit=10):
            if text.isascii() and text.isprintable() and 0 < len(text) <= _LONGEST_VALUE:
                return literal(text)
        return None


def candidate_questions(domain: Domain, values: StoredValues) -> Iterator[str]:
    """Simple questions, best first, each of another kind than the last.

    Nothing here checks that they are understood: the caller keeps those that are.
    """
    links = Counter(end for link in domain.links for end in (link.child, link.parent))
    entities = [e for e in domain.entities if e.row_count and _own_attributes(e, domain.links)]
    entities = [e for e in entities if not (e.is_junction or e.is_view)] or entities
    entities.sort(key=lambda entity: (-links[entity], -entity.row_count))
    topics = [_topic(entity, domain.links, values) for entity in entities[:_MOST_ENTITIES]]
    asked: set[str] = set()
    uses: Counter[Entity] = Counter()
    for _ in topics:
        for kind in _KINDS:
            for topic in sorted(topics, key=lambda topic: uses[topic.entity] // 2):
                if (question := kind(topic)) and question not in asked:
                    asked.add(question)
                    uses[topic.entity] += 1
                    yield question
                    break


def _topic(entity: Entity, links: tuple[Link, ...], values: StoredValues) -> _Topic:
    own = _own_attributes(entity, links)
    measures = [a for a in own if a.kind is Kind.MEASURE and a.distinct_count > 1]
    most_groups = min(_MOST_GROUPS, entity.row_count / 2)
    categories = [a for a in own if a.kind is Kind.CATEGORY and 1 < a.distinct_count <= most_groups]
    return _Topic(
        entity,
        plural(entity.name),
        min(measures, key=lambda a: (a.distinct_count <= _TOP, a.has_missing), default=None),
        min(categories, key=lambda a: (a.has_missing, a.distinct_count), default=None),
        _child(entity, links),
        values,
    )


def _own_attributes(entity: Entity, links: tuple[Link, ...]) -> list[Attribute]:
    keys = {column for link in links if link.child is entity for column in link.child_columns}
    return [a for a in entity.attributes if a not in keys and a not in entity.key]


def _child(entity: Entity, links: tuple[Link, ...]) -> Entity | None:
    """Something that each row has several of, by just one link."""
    ways = Counter(link.child for link in links if link.parent is entity and not link.one_to_one)
    children = [c for c, count in ways.items() if count == 1 and c is not entity and c.row_count]
    child = min(children, key=lambda child: (child.is_junction, child.is_view), default=None)
    if child is None or not child.is_junction:
        return child
    ends = (link.parent for link in links if link.child is child and link.parent is not entity)
    return next(ends, None)


def _count(topic: _Topic) -> str:
    return f"How many {topic.many} are there?"


def _filter(topic: _Topic) -> str | None:
    if not topic.category or not (value := topic.example_of(topic.category)):
        return None
    if len(topic.category.words) == 1 and names_place(topic.category.name):
        return f"Which {topic.many} are in {value}?"
    return f"Show {topic.many} whose {topic.category.name} is {value}"


def _most_children(topic: _Topic) -> str | None:
    child = topic.child
    if not child:
        return None
    return f"Which {topic.entity.name} has the most {plural(child.name)}?"


def _average(topic: _Topic) -> str | None:
    measure = topic.measure
    if measure and topic.category:
        return f"Average {measure.name} of {topic.many} by {topic.category.name}"
    if not measure:
        return None
    return f"What is the average {measure.name} of {topic.many}?"


def _top(topic: _Topic) -> str | None:
    if not topic.measure:
        return None
    if topic.entity.row_count > _TOP:
        return f"Top {_TOP} {topic.many} by {topic.measure.name}"
    return f"Which {topic.entity.name} has the highest {topic.measure.name}?"


def _trend(topic: _Topic) -> str | None:
    date = topic.entity.default_date
    if date is None or date.kind is not Kind.DATE or topic.entity.is_person:
        return None
    return f"Number of {topic.many} per {'month' if date.low == date.high else 'year'}"


def _breakdown(topic: _Topic) -> str | None:
    if not topic.category:
        return None
    return f"How many {topic.many} are there in each {topic.category.name}?"


def _childless(topic: _Topic) -> str | None:
    if not topic.child:
        return None
    return f"Which {topic.many} have no {plural(topic.child.name)}?"


def _look_up(topic: _Topic) -> str | None:
    attribute, labels = topic.measure or topic.category, topic.entity.labels
    if not attribute or len(labels) != 1 or not labels[0].unique:
        return None
    name = topic.example_of(labels[0])
    return name and f"What is the {attribute.name} of {name}?"


def _above_average(topic: _Topic) -> str | None:
    if not topic.measure:
        return None
    return f"List {topic.many} whose {topic.measure.name} is above average"


_KINDS: tuple[Callable[[_Topic], str | None], ...] = (
    _count,
    _filter,
    _most_children,
    _top,
    _average,
    _trend,
    _childless,
    _breakdown,
    _look_up,
    _above_average,
)
