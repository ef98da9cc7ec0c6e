"""One name for each entity, attribute and way between entities, shared with no rival."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from nldb.domain.model import Attribute, Domain, Entity, Kind, Link, Path, Step, Words
from nldb.english.phrase import listed, possessive
from nldb.words.morphology import is_participle, plural

_PREPOSITIONS = frozenset({"at", "by", "for", "from", "in", "of", "on", "per", "to", "with"})
_LONGEST_SHORTCUT = 4


class Noun(NamedTuple):
    """A noun, and a remark that tells it from another of the same name."""

    word: str
    remark: str = ""

    @property
    def one(self) -> str:
        return self._remarked(self.word)

    @property
    def many(self) -> str:
        return self._remarked(plural(self.word))

    def counted(self, count: float) -> str:
        return self.one if count == 1 else self.many

    def _remarked(self, word: str) -> str:
        return f"{word} ({self.remark})" if self.remark else word


class Names:
    """Works an entity's names out on first use, as most questions touch few entities."""

    def __init__(self, domain: Domain, verbs: dict[Path, Words]) -> None:
        self.verbs = verbs
        self._entities_named = Counter(entity.words for entity in domain.entities)
        self._steps: dict[Entity, list[Step]] = {entity: [] for entity in domain.entities}
        for link in domain.links:
            self._steps[link.child].append(Step(link, up=True))
            self._steps[link.parent].append(Step(link, up=False))
        self._attributes: dict[Entity, dict[Attribute, str]] = {}
        self._ways: dict[Entity, dict[Path, Noun]] = {}

    def entity(self, entity: Entity) -> Noun:
        if self._entities_named[entity.words] == 1:
            return Noun(entity.name or entity.table)
        return Noun(entity.name, ".".join(filter(None, (entity.schema, entity.table))))

    def attribute(self, attribute: Attribute) -> str:
        entity = attribute.entity
        if entity not in self._attributes:
            self._attributes[entity] = self._name_attributes(entity)
        return self._attributes[entity].get(attribute, attribute.name)  # text shown for a figure

    def field(self, attribute: Attribute, path: Path) -> str:
        """An attribute at the end of a path: "genre name", "manager's hire date"."""
        name = self.attribute(attribute)
        if not path:
            return name
        short = name.removeprefix(f"{attribute.entity.name} ")
        if short not in self._attributes[attribute.entity].values():
            name = short
        owner = self.owner(path)
        compound = f"{owner} {name}"
        is_plain = owner == attribute.entity.name and attribute.entity.labels == (attribute,)
        if is_plain and compound not in map(self.attribute, path[0].source.attributes):
            return compound
        return f"{possessive(owner)} {name}"

    def owner(self, path: Path) -> str:
        """The row at the end of a path: "requester's account"."""
        *stops, end = (noun.one for noun in self._hops(path))
        return " ".join([*map(possessive, stops), end])

    def way(self, path: Path) -> Noun | None:
        """The name for the end of a path, if one name says which path is meant."""
        source = path[0].source
        if source not in self._ways:
            self._ways[source] = self._name_ways(source)
        return self._ways[source].get(path)

    def destination(self, path: Path) -> Noun:
        """The end of a path, with the way there as a remark."""
        *stops, end = self._hops(path)
        if not stops:
            return end
        through = f"through {listed([stop.many for stop in stops])}"
        return Noun(end.word, ", ".join(filter(None, (end.remark, through))))

    def contested_role(self, link: Link) -> str:
        """A link's role, unless it is the plain way between its two entities."""
        steps = self._steps[link.child]
        pairings = [step.target for step in steps if not step.up and step.target.is_junction]
        ends = [*steps, *(step for table in pairings for step in self._steps[table] if step.up)]
        is_contested = sum(step.target is link.parent for step in ends) > 1
        is_incidental = link.is_audit or link.role[-1:] == ("by",)
        return _role(link) if is_contested or is_incidental else ""

    def is_only_owner(self, entity: Entity, attributes: list[Attribute]) -> bool:
        """Whether some columns say which table they are of, as no other has them all."""
        wanted = {attribute.words for attribute in attributes}
        rivals = (other for other in self._steps if other is not entity)
        return not any(wanted <= {a.words for a in other.attributes} for other in rivals)

    def _hops(self, path: Path) -> list[Noun]:
        """The stops on a path that need naming."""
        for length in range(len(path), 0, -1):
            if noun := self.way(path[:length]):
                return [noun, *self._hops(path[length:])]
        return []

    def _name_attributes(self, entity: Entity) -> dict[Attribute, str]:
        neighbours = {self._step(step).one: step for step in self._steps[entity]}
        names = {}
        for attribute in entity.attributes:
            name = _attribute_noun(attribute)
            if step := neighbours.get(name):
                is_key = attribute in step.link.child_columns and attribute.is_numeric
                name = f"{name} {'id' if is_key else 'value'}"
            names[attribute] = name
        uses = Counter(names.values())
        return {a: name if uses[name] == 1 else f"{name} ({a.column})" for a, name in names.items()}

    def _name_ways(self, source: Entity) -> dict[Path, Noun]:
        direct = {step: self._step(step) for step in self._steps[source]}
        uses = Counter(direct.values())
        ways: dict[Path, Noun] = {
            (step,): noun if uses[noun] == 1 else Noun(noun.word, f"by {step.link!r}")
            for step, noun in direct.items()
        }
        taken = {noun.word for noun in direct.values()} | {source.name}
        taken.update(map(self.attribute, source.attributes))
        rivals: dict[Noun, list[Path]] = defaultdict(list)
        for step in direct:
            for path in self._shortcuts((step,)):
                rivals[self._step(path[-1])].append(path)
        for noun, paths in rivals.items():
            if len(paths) == 1 and noun.word not in taken and not noun.remark:
                ways[paths[0]] = noun
        return ways

    def _shortcuts(self, path: Path) -> Iterator[Path]:
        """Longer paths whose stops go without saying: straight up or down, or over a junction."""
        last = path[-1]
        if len(path) == _LONGEST_SHORTCUT or self._step(last) != self.entity(last.target):
            return
        visited = {path[0].source, *(step.target for step in path)}
        for step in self._steps[last.target]:
            if step.target in visited:
                continue
            if step.up == last.up:
                yield (*path, step)
                yield from self._shortcuts((*path, step))
            elif step.up and len(path) == 1 and last.target.is_junction:
                yield (*path, step)

    def _step(self, step: Step) -> Noun:
        target = self.entity(step.target)
        if step.up:
            return Noun(role) if (role := _role(step.link)) else target
        role = self.contested_role(step.link)
        return Noun(target.word, f"as their {role}") if role else target


def _role(link: Link) -> str:
    """What the parent is to the child, as a noun."""
    if not link.role:
        return f"parent {link.parent.name}" if link.child is link.parent else ""
    noun = next((words for words in (link.role, *link.synonyms) if _is_noun(words)), None)
    return " ".join(noun) if noun else f"{'-'.join(link.role)} {link.parent.name}"


def _is_noun(words: Words) -> bool:
    return words[-1] not in _PREPOSITIONS


def _attribute_noun(attribute: Attribute) -> str:
    words = attribute.words
    if attribute.kind is Kind.DATE and len(words) > 1 and not _is_noun(words):
        is_phrasal = words[-1] == "in" and not is_participle(words[-2])  # "check in"
        stem = words if is_phrasal else words[:-1]
        return " ".join(words if "date" in words else (*stem, "date"))
    if attribute.kind is Kind.FLAG and words[:1] == ("is",) and words[1:]:
        return " ".join((*words[1:], "flag"))
    return attribute.name or attribute.column
