"""Questions that must be refused: their columns are hidden, or a word is added that has none."""

from __future__ import annotations

import json
import random
import re
from pathlib import Path
from typing import Any

from nldb.domain.model import Attribute, Domain, Kind
from nldb.language.lexicon import Lexicon
from nldb.words.morphology import is_plural, singular
from training.rows import names_in

SHARE_HIDDEN = 0.25
_QUALIFIERS = (
    (Path(__file__).parent / "qualifiers.txt").read_text("utf-8").split("\n", 1)[1].split()
)
_PLAIN = (Kind.MEASURE, Kind.CATEGORY, Kind.TEXT, Kind.FLAG, Kind.DATE, Kind.YEAR)


def columns_to_hide(domain: Domain) -> list[Attribute]:
    """Every namesake of a hidden column goes too."""
    keys = {c for link in domain.links for c in (*link.child_columns, *link.parent_columns)}
    attributes = [attribute for entity in domain.entities for attribute in entity.attributes]
    needed = {a.column.lower() for a in attributes if a in keys or a in a.entity.key}
    names = sorted({a.column.lower() for a in attributes if a.kind in _PLAIN} - needed)
    hidden = random.Random(len(attributes)).sample(names, int(len(names) * SHARE_HIDDEN))
    plain = (a for a in attributes if a.is_stored and re.fullmatch(r"\w+\.\w+", repr(a)))
    return [attribute for attribute in plain if attribute.column.lower() in hidden]


def hiding(hidden: list[Attribute], folder: Path) -> Path:
    path = folder / "gaps.yaml"
    path.write_text(f"version: 1\nhide: {json.dumps([repr(column) for column in hidden])}\n")
    return path


def unanswerable(cases: list[dict[str, Any]], hidden: list[Attribute]) -> list[dict[str, Any]]:
    names = {attribute.column.lower() for attribute in hidden}
    return [
        case | {"suite": "gaps", "turns": [{"ask": turn["ask"], "gold": []}]}
        for case in cases
        for turn in case["turns"][:1]
        if turn["gold"] and all(_needs(gold["sql"], names) for gold in turn["gold"])
    ]


def _needs(sql: str, columns: set[str]) -> bool:
    return not columns.isdisjoint(names_in(sql))


def near_misses(cases: list[dict[str, Any]], lexicon: Lexicon) -> list[dict[str, Any]]:
    """ "How many customers" becomes "how many left-handed customers"."""
    nouns = {entity.words[-1] for entity in lexicon.domain.entities}
    made = []
    for case in cases:
        ask = case["turns"][0]["ask"]
        added = random.Random(ask).choice(_QUALIFIERS)
        words = re.finditer("[a-z]+", ask)
        noun = next((w for w in words if is_plural(w[0]) and singular(w[0]) in nouns), None)
        is_known = lexicon.values.containing(added) or any(
            kind in ("same", "form", "derived", "listed") for kind in lexicon.kin(added).values()
        )
        if noun and not is_known:
            turn = {"ask": f"{ask[: noun.start()]}{added} {ask[noun.start() :]}", "gold": []}
            made.append(case | {"suite": "gaps", "turns": [turn | {"added": added}]})
    return made
