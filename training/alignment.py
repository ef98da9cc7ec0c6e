"""What each word of a question stands for, from its right reading or else from its gold query."""

from __future__ import annotations

from collections import defaultdict

from nldb.domain.model import Attribute, Entity, Kind, Link
from nldb.language.lattice import Lattice
from nldb.language.lexicon import Lexicon
from nldb.language.senses import Sense, Target
from nldb.logic.node import walk
from nldb.ranking.candidate import Candidate
from nldb.ranking.outline import Outline
from training.labels import Labeller, unjoined_names
from training.records import NOTHING, Alignment
from training.rows import Json, names_in

RIVALS = 6


class Aligner:
    def __init__(self, lexicon: Lexicon, labeller: Labeller) -> None:
        self.lexicon, self.labeller = lexicon, labeller
        self.referents = lexicon.linker.referents
        self.texts = [referent.text for referent in self.referents]
        self.places: dict[Target, dict[str | None, int]] = defaultdict(dict)
        for place, referent in enumerate(self.referents):
            self.places[referent.target][referent.value] = place

    def align(self, turn: Json, lattice: Lattice, right: Candidate | None) -> Alignment | None:
        words = lattice.words
        allowed: dict[int, list[int]] = {}
        needed: list[int] = []
        if "added" in turn:
            start = turn["ask"].index(turn["added"])
            added = range(start, start + len(turn["added"]))
            allowed = {i: [NOTHING] for i, word in enumerate(words) if word.token.start in added}
        elif turn["gold"]:
            parts = self._in_form(right) if right else self._in_gold(turn["gold"][0]["sql"])
            allowed = {i: [NOTHING, *(() if w.is_glue else parts)] for i, w in enumerate(words)}
            for sense in right.senses if right else ():
                if sense.terminal != "PREVIOUS":
                    allowed |= dict.fromkeys(range(sense.start, sense.end), self._of_sense(sense))
            if not right and not turn.get("follows"):
                needed = [place for place in parts if self._must_be_said(place)]
        likeliest = sorted(lattice.senses, key=lambda sense: -sense.score)
        rivals = dict.fromkeys(p for s in likeliest for p in self._of_sense(s) if p != NOTHING)
        said = [word.text for word in words]
        return Alignment(said, self.texts, allowed, needed, [*rivals][:RIVALS]) if allowed else None

    def _of_sense(self, sense: Sense) -> list[int]:
        target = sense.target
        if isinstance(target, Link) and target not in self.places:
            target = target.child_columns[0]
        if target not in self.places:
            return [NOTHING]
        places = self.places[target]
        stored = (part.strip() for part in walk(sense.meaning) if isinstance(part, str))
        return [places[value] for value in stored if value in places] or [places[None]]

    def _in_form(self, right: Candidate) -> list[int]:
        parts = Outline(right.core, self.lexicon).parts
        return [self.places[part][None] for part in parts if part in self.places]

    def _in_gold(self, sql: str) -> list[int]:
        tables, columns = names_in(sql), unjoined_names(sql)

        def is_used(target: Target, value: str | None) -> bool:
            if isinstance(target, Entity):
                return target.table.lower() in tables
            if not isinstance(target, Attribute) or not is_used(target.entity, None):
                return False
            return self.labeller.name(target) in columns and (not value or f"'{value}'" in sql)

        return [i for i, each in enumerate(self.referents) if is_used(each.target, each.value)]

    def _must_be_said(self, place: int) -> bool:
        """Keys, names and dates come into a query without a word for them."""
        target, _, value = self.referents[place]
        if not isinstance(target, Attribute):
            return False
        return bool(value) or target.kind in (Kind.MEASURE, Kind.FLAG)
