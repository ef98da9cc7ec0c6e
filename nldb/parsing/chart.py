"""A bottom-up chart parser with a beam (CKY with cube pruning) over a weighted lattice.

A cell holds the best few meanings of each category whose first and last words are the ends of
its span. Words between two parts of a rule are passed over at a cost.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import accumulate
from operator import itemgetter
from typing import Any

from nldb.language.lattice import Lattice, Scorer
from nldb.language.meanings import Features
from nldb.language.senses import Sense, Weight, Word
from nldb.language.wording import Wording, wording_of
from nldb.parsing.grammar import SENTENCE, TIGHT, WORDED, Grammar, Move, Options, Rule

_IN_NOUN_GROUP = frozenset({"", "'s", "_", "verb", "different", "distinct", "unique"})
_ARTICLES = frozenset({"the", "a", "an", "all"})


@dataclass(frozen=True)
class Beam:
    width: int = 4  # meanings kept for a category in a cell
    sentence_width: int = 9
    drafts: int = 9  # whole questions that are assembled into forms
    margin: float = 5.0  # how far below the best of its category a meaning may score
    span_margin: float = 7.0  # and how far below the best of any category
    sense_margin: float = 5.5
    work: int = 8_000  # compositions, after which the question is given up


SHORT = 8  # words
WIDE = Beam(width=6, sentence_width=14, drafts=14, margin=7, span_margin=9, sense_margin=7.5)


def beam_for(question: str) -> Beam:
    """Short questions leave more unsaid, and leave time to look further."""
    return WIDE if len(question.split()) <= SHORT else Beam()


class TooMuchWorkError(Exception):
    """The question is too long or too tangled to parse within the beam's limit."""


class Item:
    """A derivation: a sense, or a rule over other items."""

    __slots__ = ("children", "end", "features", "meaning", "origin", "score", "start", "tag")

    def __init__(
        self,
        score: float,
        meaning: Any,
        tag: str,
        start: int,
        end: int,
        origin: Rule | Sense,
        children: tuple[Item, ...] = (),
        features: Features = (),
    ) -> None:
        self.score, self.meaning, self.tag, self.origin = score, meaning, tag, origin
        self.start, self.end, self.children, self.features = start, end, children, features

    def senses(self) -> Iterator[Sense]:
        if isinstance(self.origin, Sense):
            yield self.origin
        for child in self.children:
            yield from child.senses()


Cell = dict[str | Move, list[Item]]
Reached = tuple[float, Item, tuple[str, ...]]  # with the cost of, and the words in, the gap before
Candidate = tuple[float, Rule, tuple[Item, ...]]
Composer = Callable[[str, tuple[Any, ...]], Options[Any]]
_by_score = itemgetter(0)


def part_features(rule: Rule, place: int, tag: str, gap: tuple[str, ...]) -> Features:
    """What the ranker knows of one part of a rule: what it is, and the words just before it."""
    name = f"{rule.name}{place}"
    if not place:
        return rule.name, f"{name}={tag}"
    return f"{name}={tag}", *(f"{name}<{word}" for word in gap), f"{tag}<{gap[-1]}"


def _may_span(rule: Rule, place: int, tag: str, gap: tuple[str, ...]) -> bool:
    if rule.category == SENTENCE:
        return True
    return _IN_NOUN_GROUP.issuperset(gap) if rule.action in TIGHT else "." not in gap


class RuleScores(dict[tuple[Rule, int, str, tuple[str, ...]], float]):
    """The scores of `part_features`, which are the same for every question."""

    LIMIT = 500_000

    def __init__(self, score: Scorer) -> None:
        self.score = score

    def __missing__(self, key: tuple[Rule, int, str, tuple[str, ...]]) -> float:
        if len(self) > self.LIMIT:
            self.clear()
        self[key] = found = self.score(part_features(*key)) if _may_span(*key) else -math.inf
        return found


class Chart:
    def __init__(
        self, grammar: Grammar, lattice: Lattice, compose: Composer, scores: RuleScores, beam: Beam
    ) -> None:
        self.grammar = grammar.using(frozenset(sense.terminal for sense in lattice.senses))
        self.lattice, self.compose = lattice, compose
        self.scores, self.beam = scores, beam
        self.skipped = [0.0, *accumulate(scores.score(features) for features in lattice.skips)]
        self.starts = sorted({sense.start for sense in lattice.senses})
        self.ends = sorted({sense.end for sense in lattice.senses})
        # A sentence starts the question, or follows a word that a rule puts before a sentence.
        moves = self.grammar.moves
        self.leads = {0, *(s.end for s in lattice.senses if SENTENCE in moves.get(s.terminal, ()))}
        self.cells: dict[tuple[int, int], Cell] = defaultdict(dict)
        self.work = 0
        self._reached: dict[tuple[int, int], dict[str, list[Reached]]] = {}
        self._gaps: dict[tuple[int, int], tuple[str, ...]] = {}
        self._wordings: dict[tuple[int, int, range], Wording] = {}
        self._composed: dict[tuple[Any, ...], list[tuple[float, Any, Features]]] = {}
        for sense in lattice.senses:
            item = Item(sense.score, sense.meaning, sense.tag, sense.start, sense.end, sense)
            self.cells[sense.start, sense.end].setdefault(sense.terminal, []).append(item)
        self.ideal = self._ideal_scores()

    def _ideal_scores(self) -> dict[tuple[int, int], float]:
        """For each span, the best that its words score when the grammar is left out."""
        ending = defaultdict(list)
        for (start, end), cell in self.cells.items():
            ending[end].append((start, max(items[0].score for items in cell.values())))
        ideal = {}
        for first in dict.fromkeys([0, *self.starts, *self.ends]):
            ideal[first, first] = 0.0
            for end in range(first + 1, len(self.skipped)):
                best = ideal[first, end - 1] + self.skipped[end] - self.skipped[end - 1]
                for start, score in ending[end]:
                    if start >= first and ideal[first, start] + score > best:
                        best = ideal[first, start] + score
                ideal[first, end] = best
        return ideal

    def parse(self) -> list[tuple[float, Item]]:
        """The best derivations of the whole question, with the words around them passed over."""
        for end in self.ends:
            for start in reversed(self.starts):
                if start < end:
                    self._fill(start, end)
        found: dict[Any, tuple[float, Item]] = {}
        whole = [
            (item.score + self.skipped[-1] - self.skipped[end] + self.skipped[start], item)
            for (start, end), cell in self.cells.items()
            for item in cell.get(SENTENCE, ())
        ]
        whole = sorted(whole, key=_by_score, reverse=True)[: 6 * self.beam.drafts]
        whole = [(score + self.scores.score(self._opening(item)), item) for score, item in whole]
        for score, item in sorted(whole, key=_by_score, reverse=True):
            found.setdefault(item.meaning, (score, item))
        # Readings keep the chart for its gaps and lattice, and need none of its cells.
        for table in (self.cells, self._reached, self._composed, self._wordings):
            table.clear()
        return list(found.values())

    def _opening(self, item: Item) -> Features:
        while item.children and item.tag in ("add_part", "draft"):
            item = item.children[0]
        return tuple(f"opening:{item.tag}<{word}" for word in self.gap(0, item.start))

    def gap(self, start: int, end: int) -> tuple[str, ...]:
        """The last few linking words between two places, as the ranker sees them."""
        if (start, end) not in self._gaps:
            words = [kept for word in self.lattice.words[start:end] if (kept := _in_gap(word))]
            last = ["."] if "." in words else words[-2:]
            self._gaps[start, end] = tuple(last) or ("the" if end > start else "",)
        return self._gaps[start, end]

    def _reach(self, start: int, end: int) -> dict[str, list[Reached]]:
        """The items that end at `end` and begin at `start` or a few skipped words later."""
        if (start, end) in self._reached:
            return self._reached[start, end]
        reached: dict[str, list[Reached]] = defaultdict(list)
        for first in self.starts:
            if start <= first < end and (cell := self.cells.get((first, end))):
                cost = self.skipped[first] - self.skipped[start]
                if cost < self.ideal[start, first] - self.beam.span_margin:
                    break
                gap = self.gap(start, first)
                for symbol, items in cell.items():
                    if type(symbol) is str:
                        reached[symbol] += [(item.score + cost, item, gap) for item in items]
        for found in reached.values():
            found.sort(key=_by_score, reverse=True)
            del found[self.beam.width + 2 :]
        self._reached[start, end] = reached = dict(reached)
        return reached

    def _fill(self, start: int, end: int) -> None:
        beam = self.beam
        opens = any(
            self.skipped[start] - self.skipped[lead] >= self.ideal[lead, start] - beam.margin
            for lead in self.leads
            if lead <= start
        )
        finished, unfinished = self._pairs(start, end, opens)
        cell = self.cells.get((start, end), {})
        if not (finished or unfinished or cell):
            return
        self.cells[start, end] = cell
        floor = -math.inf
        for category in self.grammar.categories:
            if category == SENTENCE and not opens:
                continue
            candidates = finished.get(category, [])
            for rule in self.grammar.unary.get(category, ()):
                for item in cell.get(rule.symbols[0], ()):
                    score = item.score + self.scores[rule, 0, item.tag, ()]
                    if score >= floor:
                        candidates.append((score, rule, (item,)))
            if candidates and (items := self._best(candidates, category, start, end, floor)):
                cell[category] = items
                floor = max(floor, items[0].score - beam.span_margin)
        for move, candidates in unfinished.items():
            candidates.sort(key=_by_score, reverse=True)
            if candidates[0][0] >= floor:
                cell[move] = [
                    Item(score, None, "", start, end, rule, parts)
                    for score, rule, parts in candidates[: beam.width]
                ]

    def _pairs(
        self, start: int, end: int, opens: bool
    ) -> tuple[dict[str, list[Candidate]], dict[Move, list[Candidate]]]:
        """Every promising way to put two neighbours together over a span, not yet composed."""
        finished: dict[str, list[Candidate]] = defaultdict(list)
        unfinished: dict[Move, list[Candidate]] = defaultdict(list)
        scores, beam = self.scores, self.beam
        floor = self.ideal[start, end] - 2 * beam.span_margin
        for middle in self.ends:
            if middle >= end:
                break
            cell = self.cells.get((start, middle))
            if not cell or not (reached := self._reach(middle, end)):
                continue
            for before, lefts in cell.items():
                for symbol, moves in self.grammar.moves.get(before, {}).items():
                    rights = reached.get(symbol)
                    if not rights or lefts[0].score + rights[0][0] < floor:
                        continue
                    for move in moves:
                        rule, place = move.rule, move.place
                        is_sentence = rule.category == SENTENCE
                        if is_sentence and not opens:
                            continue
                        into = finished[rule.category] if move.is_last else unfinished[move]
                        room = beam.sentence_width if is_sentence else beam.width + 1
                        weighed = [
                            (score + scores[rule, place, item.tag, gap], item)
                            for score, item, gap in rights
                        ]
                        weighed.sort(key=_by_score, reverse=True)
                        for rank, left in enumerate(lefts, 1):
                            base, parts = left.score, left.children
                            if place == 1:
                                base, parts = base + scores[rule, 0, left.tag, ()], (left,)
                            for score, right in weighed[: room // rank]:
                                if base + score < floor:
                                    break
                                into.append((base + score, rule, (*parts, right)))
                        if into and move.is_last:
                            # A rule may yet refuse its parts, so its bonus must not oust the rest.
                            promise = min(into[-1][0], self.ideal[start, end])
                            floor = max(floor, promise - 1.5 * beam.span_margin)
        return finished, {move: found for move, found in unfinished.items() if found}

    def _best(
        self, candidates: list[Candidate], category: str, start: int, end: int, floor: float
    ) -> list[Item]:
        """Compose the candidates, best first, until the beam is full."""
        width = self.beam.sentence_width if category in (SENTENCE, "part") else self.beam.width
        candidates.sort(key=_by_score, reverse=True)
        found: dict[Any, Item] = {}
        for base, rule, parts in candidates[: 5 * width]:
            if base < floor or len(found) > width + 1:
                break
            for gain, meaning, features in self._meanings(rule, parts):
                score, known = base + gain, found.get(meaning)
                if known is None or known.score < score:
                    tag = rule.action or _head(rule, parts).tag
                    found[meaning] = Item(score, meaning, tag, start, end, rule, parts, features)
                    floor = max(floor, score - self.beam.margin)
        items = sorted(found.values(), key=lambda item: -item.score)
        return [item for item in items[:width] if item.score >= floor]

    def _meanings(self, rule: Rule, parts: tuple[Item, ...]) -> list[tuple[float, Any, Features]]:
        if rule.action is None:
            return [(0.0, _head(rule, parts).meaning, ())]
        key = (rule.action, *[part.meaning for part in parts if part.meaning is not None])
        if rule.action in WORDED:
            key = (rule.action, self._wording(parts), *key[1:])
        known = self._composed.get(key)
        if known is None:
            self.work += 1
            if self.work > self.beam.work:
                raise TooMuchWorkError
            score = self.scores.score
            known = self._composed[key] = [
                (score(features), meaning, features)
                for meaning, features in self.compose(rule.action, key[1:])
            ]
        return known

    def _wording(self, parts: tuple[Item, ...]) -> Wording:
        gap = range(parts[0].end, parts[1].start if parts[1:] else 0)
        span = (parts[0].start, parts[-1].end, gap)
        if span not in self._wordings:
            self._wordings[span] = wording_of(self.lattice.words, *span)
        return self._wordings[span]

    def features(self, root: Item) -> list[str]:
        """Everything that went into the score of a derivation of the whole question."""
        features = list(self._opening(root))
        covered: set[int] = set()
        pending = [root]
        while pending:
            item = pending.pop()
            if isinstance(item.origin, Sense):
                features += item.origin.features
                covered.update(range(item.start, item.end))
                continue
            features += item.features
            for place, part in enumerate(item.children):
                gap = self.gap(item.children[place - 1].end, part.start) if place else ()
                features += part_features(item.origin, place, part.tag, gap)
            pending += item.children
        for index, skip in enumerate(self.lattice.skips):
            if index not in covered:
                features += skip
        return features


def _head(rule: Rule, parts: tuple[Item, ...]) -> Item:
    return parts[-1] if rule.symbols[0][0] == "_" else parts[0]


def _in_gap(word: Word) -> str | None:
    if word.text in _ARTICLES or word.weight is Weight.FILLER:
        return None
    if word.text in ("?", "!", "."):
        return "."
    if word.weight is Weight.LINK or word.text in ("and", ",", "or"):
        return word.text
    return "verb" if word.part == "verb" else "_"
