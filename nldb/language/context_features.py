"""Features of a sense that come from the other senses of its question."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from nldb.domain.model import Attribute, Entity, Link, Tier
from nldb.language.lexicon import Lexicon
from nldb.language.senses import Sense, Target, Word, entity_of
from nldb.words.morphology import is_participle

SMALL_SCHEMA = 15  # tables
TELLING_ROWS = 20


def _header_words(senses: list[Sense]) -> dict[Target | None, int]:
    """For each column that is headed by a sentence, how many words of the question point at it."""
    said: dict[Target | None, set[int]] = defaultdict(set)
    for sense in senses:
        is_header = any(feature.startswith("ATTRIBUTE:header=") for feature in sense.features)
        if is_header and sense.strength >= 0.55 and sense.end - sense.start == 1:
            said[sense.target].add(sense.start)
    return {target: len(indexes) for target, indexes in said.items()}


class Surroundings:
    """Tells each sense how it fits with what else the question surely mentions."""

    def __init__(
        self, words: list[Word], named: list[Sense], closed: list[Sense], lexicon: Lexicon
    ) -> None:
        self.words, self.graph = words, lexicon.graph
        self.strongest = [0.0] * len(words)
        self.longest = [0] * len(words)
        dates = [sense for sense in closed if sense.terminal in ("DATE", "NUMBER")]
        for sense in named + dates:
            for index in range(sense.start, sense.end):
                self.strongest[index] = max(self.strongest[index], sense.strength)
                if sense.strength >= 0.85:
                    self.longest[index] = max(self.longest[index], sense.end - sense.start)
        sure = [
            sense
            for sense in named
            if sense.target
            and sense.strength >= max(0.55, self.strongest[sense.start] - 0.12)
            and sense.end - sense.start >= self.longest[sense.start] - 1
        ]
        self.entities = sorted(self._entities(named), key=lambda sense: sense.start)
        self.others: dict[Entity, list[Sense]] = defaultdict(list)
        for sense in sure:
            if sense.target and sense.terminal != "ENTITY":
                self.others[entity_of(sense.target)].append(sense)
        self.names: dict[tuple[int, int], list[Entity]] = defaultdict(list)
        for sense in named:
            if sense.terminal == "VALUE" and sense.tag == "name" and sense.target:
                self.names[sense.start, sense.end].append(entity_of(sense.target))
        self.graded = {s.end for s in closed if s.terminal == "SUPERLATIVE" and s.tag != "last"}
        self.events = {s.target for s in named if "ENTITY:is=event" in s.features}
        self.is_big = len(lexicon.domain.entities) > SMALL_SCHEMA
        self.headers = _header_words(named)
        self.reach: dict[tuple[int, int], dict[Entity, int]] = {}
        self.by_span: dict[tuple[int, int], list[Sense]] = defaultdict(list)
        for sense in named:
            self.by_span[sense.start, sense.end].append(sense)
        self.stored = [s for s in named if s.terminal in ("VALUE", "FLAG") and s.strength >= 0.85]
        self._distances: dict[tuple[int, int], dict[Entity, int]] = {}
        self._nearest_rival: dict[tuple[int, int, float], int] = {}

    def _entities(self, named: list[Sense]) -> Iterator[Sense]:
        """The likeliest entity for each span, unless its words are surely something else."""
        entities = [s for s in named if s.terminal in ("ENTITY", "PREVIOUS") and s.strength >= 0.55]
        marks = {(s.start, s.end - 1, s.strength) for s in entities}
        for sense in entities:
            span = range(sense.start, sense.end)
            rivals = (strength for first, last, strength in marks if first in span or last in span)
            is_whole = sense.end - sense.start >= self.longest[sense.start] - 1
            slack = 0.12 if self.strongest[sense.start] == 1 else 0.3
            floor = max(max(rivals) - 0.1, self.strongest[sense.start] - slack)
            if is_whole and sense.strength >= floor:
                yield sense

    def describe(self, senses: list[Sense]) -> None:
        for sense in senses:
            notes = self._rivalry(sense)
            if sense.target:
                notes += self._company(sense, entity_of(sense.target))
                notes += self._header(sense) + self._remoteness(sense)
                sense.features += tuple(f"source:{note}" for note in self._source(sense.target))
            if sense.start in self.graded and is_participle(self.words[sense.start].text):
                notes.append(f"after-superlative&{sense.tag}")
            sense.features += tuple(f"{sense.terminal}:{note}" for note in notes)
            if sense.tag == "period":
                sense.features += tuple(f"period:{note}" for note in notes)

    def _source(self, target: Target) -> Iterator[str]:
        """What speaks for or against a part of the schema, whatever is asked."""
        entity = entity_of(target)
        if entity.tier is not Tier.ORIGINAL:
            yield f"tier={entity.tier}"
            return
        if self.is_big:
            level = (
                "high" if entity.prominence > 0.8 else "low" if entity.prominence < 0.4 else "mid"
            )
            yield f"prominence={level}"
        column = target.child_columns[0] if isinstance(target, Link) else target
        if isinstance(column, Attribute):
            yield from ["audit"] * column.is_audit + ["repeated"] * bool(column.repeats)
            if entity.row_count >= TELLING_ROWS and column.distinct_count < 2:
                is_constant = column.distinct_count and not column.has_missing
                yield from ["constant"] * bool(is_constant) + ["unfilled"] * (
                    not column.distinct_count
                )

    def _remoteness(self, sense: Sense) -> list[str]:
        """Whether the same words fit as well nearer to what the question names."""
        own = self._steps(sense) if self.is_big else None
        if not own or (own == 1 and self.entities):
            return []
        key = sense.start, sense.end, sense.strength
        if key not in self._nearest_rival:
            rivals = (s for s in self.by_span[key[:2]] if s.strength >= sense.strength and s.target)
            self._nearest_rival[key] = min((self._steps(s) or 0 for s in rivals), default=9)
        gap = own - self._nearest_rival[key]
        return [f"nearer-rival={min(gap, 3)}"] * (gap > 0)

    def _steps(self, sense: Sense) -> int | None:
        """To the nearest table that other words name, or if none is named, that holds a value."""
        span = sense.start, sense.end
        if span not in self.reach:
            anchors = self.entities or self.stored
            others = (s for s in anchors if s.end <= sense.start or s.start >= sense.end)
            tables = dict.fromkeys(entity_of(s.target) for s in others if s.target)
            self.reach[span] = self.graph.distances_from_any(tables)
        if not (sense.target and self.reach[span]):
            return None
        return self.reach[span].get(entity_of(sense.target), 9)

    def _header(self, sense: Sense) -> list[str]:
        """How much of the sentence that heads its column is said, and whether more of a rival's."""
        if not self.headers:
            return []
        rivals = [s.target for s in self.by_span[sense.start, sense.end]]
        own = self.headers.get(sense.target, 0)
        is_behind = sense.terminal == "VALUE" or sense.target in self.headers
        is_behind &= any(self.headers.get(rival, 0) > own for rival in rivals)
        return [f"header-words={min(own, 3)}"] * (own > 0) + ["header-behind"] * is_behind

    def _rivalry(self, sense: Sense) -> list[str]:
        behind = max(self.strongest[sense.start : sense.end]) - sense.strength
        notes = [f"behind={0 if behind <= 0 else 1 if behind < 0.15 else 2 if behind < 0.4 else 3}"]
        if max(self.longest[sense.start : sense.end]) > sense.end - sense.start:
            notes.append("inside-longer")
        namesakes = self.names.get((sense.start, sense.end), ())
        if sense.tag == "value" and namesakes:
            notes.append("rival-label")
        if sense.terminal == "VALUE" and sense.target and namesakes:
            # Of a state and a city with one name, the state is the better known.
            rows = entity_of(sense.target).row_count
            is_beside_noun = any(
                s.target is entity_of(sense.target)
                and (s.start == sense.end or s.end == sense.start)
                for s in self.entities
            )
            if not is_beside_noun and any(other.row_count < rows for other in namesakes):
                notes.append("lesser-namesake")
        is_part = sense.terminal == "VALUE" and sense.strength <= 0.8
        if is_part and any(
            s.strength == 1 and s.start == sense.start and s.end == sense.end for s in self.stored
        ):
            notes.append("stored-whole-elsewhere")
        is_loose = sense.terminal in ("ENTITY", "ATTRIBUTE") and sense.strength < 0.8
        if is_loose and any((s.start, s.end) == (sense.start, sense.end) for s in self.stored):
            notes.append("over-a-value")
        return notes

    def _company(self, sense: Sense, entity: Entity) -> list[str]:
        before = [s for s in self.entities if s.end <= sense.start]
        after = [s for s in self.entities if s.start >= sense.end]
        since = self.words[before[-1].end : sense.start] if before else []
        if any(word.text in ("its", "his", "her") for word in since):
            before = before[:1]  # "its name" is the subject's, not the nearest noun's
        steps = self._steps(sense) if self.entities else None
        notes = [f"entity-steps={'none' if steps is None else min(steps, 3)}"]
        if any(s.target is entity and s.start == after[0].start for s in after):
            notes.append("owner-adjoins" if after[0].start == sense.end else "owner-next")
        if any(s.target is entity and s.end == before[-1].end for s in before):
            notes.append("owner-leads" if before[-1].end == sense.start else "owner-before")
        fellows = [s for s in self.others[entity] if s.end <= sense.start or s.start >= sense.end]
        notes.append(f"fellows={min(len({s.start for s in fellows}), 3)}")
        if isinstance(sense.target, Attribute):
            pairs = [
                s for s in fellows if s.target is sense.target and s.terminal != sense.terminal
            ]
            if pairs:
                close = any(max(s.start - sense.end, sense.start - s.end) <= 2 for s in pairs)
                notes.append("column-and-value" + "-close" * close)
            earlier = (s for s in fellows if s.target is sense.target and s.end <= sense.start)
            longest = max((s.end - s.start for s in earlier), default=0)
            is_short = longest > sense.end - sense.start >= self.longest[sense.end - 1]
            if sense.strength < 1 and is_short:
                notes.append("said-in-full-before")  # "the round trip cost, sorted by cost"
            is_named = sense.target in self.events or any(s.target is sense.target for s in fellows)
            if sense.tag in ("period", "when") and is_named:
                notes.append("date-named")
        return notes
