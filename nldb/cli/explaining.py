"""How a question was understood: `--explain` and `/why`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import fields
from enum import Enum
from typing import Any

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.tree import Tree

from nldb.answer import Answer
from nldb.answering.interpreter import Interpretation
from nldb.answering.screening import refusal_of
from nldb.cli.showing import console
from nldb.database import Database
from nldb.dialogue.context import Context
from nldb.language.chart_request import split_chart_request
from nldb.language.lattice import Lattice
from nldb.language.senses import Sense
from nldb.output.terminal import empty_table, plain
from nldb.parsing.chart import Item, TooMuchWorkError
from nldb.ranking.candidate import Candidate

_RIVAL_SENSES = 2
_READINGS = 5
_FORM_WIDTH = 78


def show_explanation(database: Database, answer: Answer, context: Context) -> None:
    """`context` is the one in which the question was asked."""
    aside = console(stderr=True)
    question, _ = split_chart_request(answer.question)
    found = None
    if not refusal_of(question, database.responder.lexicon, follows=bool(context.turns)):
        with suppress(TooMuchWorkError):
            found = database.responder.interpret(question, context)
    if found is None:
        aside.print("The question was turned away before it was parsed.")
        return
    found.candidates = database.responder.rated(found, context)
    for heading, body in _sections(database, answer, found):
        aside.print(heading, style="bold")
        aside.print(Padding(body, (0, 0, 1, 2), expand=False))


def _sections(
    database: Database, answer: Answer, found: Interpretation
) -> Iterator[tuple[str, RenderableType]]:
    given = [reading.form for reading in answer.readings[:1]]
    taken = next(iter([c for c in found.candidates if c.form in given] or found.candidates), None)
    yield "Word senses", _senses(found.lattice, taken)
    if taken is None:
        yield "Parse tree", "No rule puts these senses together."
        return
    yield "Parse tree", _tree(taken.tree, found.lattice)
    yield "Logical form", Group(*map(plain, _form_lines(taken.form)))
    scores = empty_table("score", "confidence", "reading", right=("score", "confidence"))
    for candidate in found.candidates[:_READINGS]:
        restatement = plain(database.responder.restater.restate(candidate.form))
        scores.add_row(f"{candidate.score:.2f}", f"{candidate.confidence:.1%}", restatement)
    yield "Scores", scores


def _senses(lattice: Lattice, taken: Candidate | None) -> Table:
    used = {sense.start: sense for sense in taken.senses} if taken else {}
    excuses = taken.excuses if taken else {}
    table, start = empty_table("words", "read as", "other senses"), 0
    while start < len(lattice.words):
        sense = used.get(start)
        end = sense.end if sense else start + 1
        others = sorted(lattice.covering[start], key=lambda other: -other.score)
        rivals = [_scored(other) for other in others if other is not sense][:_RIVAL_SENSES]
        why = excuses.get(start, lattice.words[start].weight)
        reading = plain(_scored(sense)) if sense else plain(f"passed over: {why}", "dim")
        table.add_row(plain(_words(lattice, start, end)), reading, plain(", ".join(rivals), "dim"))
        start = end
    return table


def _tree(item: Item, lattice: Lattice) -> Tree:
    chain = []
    while not isinstance(item.origin, Sense):
        rule = item.origin
        chain.append(f"{rule.category} ({rule.action})" if rule.action else rule.category)
        if len(item.children) > 1:
            tree = Tree(plain(" > ".join(chain)))
            tree.children = [_tree(child, lattice) for child in item.children]
            return tree
        item = item.children[0]
    chain.append(f'{_name(item.origin)} "{_words(lattice, item.start, item.end)}"')
    return Tree(plain(" > ".join(chain)))


def _form_lines(part: Any, label: str = "", indent: str = "") -> Iterator[str]:
    """A node on one line if it fits, and else with its fields beneath it."""
    line = f"{indent}{label}{_inline(part)}"
    if len(line) <= _FORM_WIDTH or not (children := _children(part)):
        yield line
        return
    yield f"{indent}{label}{'' if type(part) is tuple else type(part).__name__}"
    for name, child in children:
        yield from _form_lines(child, name, indent + "  ")


def _children(part: Any) -> list[tuple[str, Any]]:
    """A node's fields, but for those at their defaults, or a tuple's members."""
    if type(part) is tuple:
        return [("", member) for member in part]
    if not hasattr(part, "_node_fields"):
        return []
    values = ((field, getattr(part, field.name)) for field in fields(part))
    return [(f"{field.name}: ", value) for field, value in values if value != field.default]


def _inline(part: Any) -> str:
    if not (children := _children(part)):
        return str(part) if isinstance(part, Enum) else repr(part)
    inside = ", ".join(name + _inline(child) for name, child in children)
    return f"[{inside}]" if type(part) is tuple else f"{type(part).__name__}({inside})"


def _words(lattice: Lattice, start: int, end: int) -> str:
    return lattice.question[lattice.words[start].token.start : lattice.words[end - 1].token.end]


def _name(sense: Sense) -> str:
    return f"{sense.terminal} {sense.target!r}" if sense.target else sense.terminal


def _scored(sense: Sense) -> str:
    return f"{_name(sense)} ({sense.score:.1f})"
