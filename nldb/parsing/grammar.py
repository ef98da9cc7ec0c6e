"""The grammar as Lark compiles it, arranged for the chart."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from graphlib import TopologicalSorter
from importlib.resources import files
from typing import Any, TypeVar

from nldb.domain.cache import kept
from nldb.language.meanings import Features

T = TypeVar("T")
Options = list[tuple[T, Features]]  # meanings, each with what the ranker should know of it
Action = Callable[..., Options[Any]]

SENTENCE = "draft"
ACTIONS: dict[str, Action] = {}
TIGHT: set[str] = set()
WORDED: set[str] = set()


def rule(action: Callable[..., Options[T]]) -> Callable[..., Options[T]]:
    """Make a function the meaning of the rules that carry its name. It refuses by giving none."""
    if ACTIONS.setdefault(action.__name__, action) is not action:
        raise ValueError(f"Two rules are named {action.__name__}.")
    return action


def tight(action: Callable[..., Options[T]]) -> Callable[..., Options[T]]:
    """A rule inside one noun group: no preposition, conjunction or article parts its words."""
    TIGHT.add(action.__name__)
    return rule(action)


def worded(action: Callable[..., Options[T]]) -> Callable[..., Options[T]]:
    """A rule that is given the `Wording` of its own span, before the meanings of its parts."""
    WORDED.add(action.__name__)
    return rule(action)


@dataclass(frozen=True, eq=False)
class Rule:
    category: str
    symbols: tuple[str, ...]
    action: str | None  # without one, the rule hands on its one meaningful part
    name: str


@dataclass(frozen=True, eq=False)
class Move:
    """Taking a rule's symbol number `place`, after all those before it."""

    rule: Rule
    place: int
    is_last: bool


class Grammar:
    def __init__(self, rules: list[Rule]) -> None:
        self.rules = rules
        self.unary: dict[str, list[Rule]] = defaultdict(list)
        # What may follow a symbol or an unfinished rule: the next symbol, and the moves it makes.
        self.moves: dict[str | Move, dict[str, list[Move]]] = defaultdict(dict)
        needs: dict[str, list[str]] = {rule.category: [] for rule in self.rules}
        for each in self.rules:
            before: str | Move = each.symbols[0]
            if len(each.symbols) == 1:
                self.unary[each.category].append(each)
                needs[each.category] += [symbol for symbol in each.symbols if symbol in needs]
            for place, symbol in enumerate(each.symbols[1:], 1):
                move = Move(each, place, place == len(each.symbols) - 1)
                self.moves[before].setdefault(symbol, []).append(move)
                before = move
        self.moves, self.unary = dict(self.moves), dict(self.unary)
        self.categories = list(TopologicalSorter(needs).static_order())

    def using(self, present: frozenset[str]) -> Grammar:
        """Just the rules that can be part of a sentence made of these terminals."""
        return _using(self, present)


@lru_cache(maxsize=2048)
def _using(grammar: Grammar, present: frozenset[str]) -> Grammar:
    within_reach = present.union(grammar.categories)
    rules = [rule for rule in grammar.rules if within_reach.issuperset(rule.symbols)]
    known, count = set(present), 0
    while count < len(known):
        count = len(known)
        known.update([rule.category for rule in rules if known.issuperset(rule.symbols)])
    possible = [rule for rule in rules if known.issuperset(rule.symbols)]
    wanted, count = {SENTENCE}, 0
    while count < len(wanted):
        count = len(wanted)
        wanted.update(*[rule.symbols for rule in possible if rule.category in wanted])
    return Grammar([rule for rule in possible if rule.category in wanted])


def rules_text() -> str:
    """The core grammar, then the constructions that extend it from beside their meanings."""
    extensions = (f for f in files("nldb.parsing.rules").iterdir() if f.name.endswith(".lark"))
    parts = [files("nldb.parsing") / "english.lark", *sorted(extensions, key=str)]
    return "\n".join(part.read_text("utf-8") for part in parts)


def terminals() -> list[str]:
    rules = re.sub(r"//.*", "", rules_text())
    return sorted(set(re.findall(r"\b_?[A-Z][A-Z_]+\b", rules)))


def _compiled() -> list[tuple[str, list[str], str | None]]:
    from lark import Lark  # slow to import, and not needed while the rules are in the cache

    text = f"{rules_text()}\n%declare {' '.join(terminals())}\n"
    rules = Lark(text, parser=None, lexer="basic").rules
    return [(r.origin.name, [symbol.name for symbol in r.expansion], r.alias) for r in rules]


@cache
def english() -> Grammar:
    """Compiling takes as long as several questions, so the rules are kept between runs."""
    return Grammar(
        [
            Rule(category, tuple(symbols), action, f"{category}({' '.join(symbols)})")
            for category, symbols, action in kept("english.rules", rules_text(), _compiled)
            if category != "start"
        ]
    )
