"""A row for each game, with a home side, an away side and their scores: who won and who lost."""

from __future__ import annotations

from collections.abc import Iterator

from nldb.domain.inference.attributes import head_of
from nldb.domain.inference.naming import Name
from nldb.domain.model import Attribute, Computed, Entity, Kind, Link, Storage, Words
from nldb.domain.shapes.cues import says
from nldb.domain.shapes.editor import Editor

_SIDES = (("home", "away"), ("home", "visitor"), ("home", "visiting"), ("1", "2"), ("a", "b"))
_OUTCOMES: dict[str, tuple[str, tuple[Words, ...]]] = {
    "winner": (">", (("win",), ("won",), ("victory",), ("beat",))),
    "loser": ("<", (("loss",), ("lose",), ("lost",), ("defeat",))),
}

Pair = tuple[Attribute, Attribute]


def add_outcomes(editor: Editor, games: Entity) -> None:
    columns = editor.open_columns(games)
    if any(says(column.words, "outcome") for column in columns):
        return
    pairs = list(_pairs(columns))
    scores = [pair for pair in pairs if _is_score(pair[0])]
    teams = [pair for pair in pairs if _is_team(pair[0])]
    if not (scores and teams):
        return
    final = min(scores, key=lambda pair: len(pair[0].words))
    links = {link.child_columns: link for link in editor.parents_of(games)}
    home, away = next((pair for pair in teams if pair[:1] in links), teams[0])
    first, second = (editor.sql.amount(score, f"{{{n}}}") for n, score in enumerate(final))
    stored = tuple(attribute.column for attribute in (*final, home, away))
    for name, (sign, synonyms) in _OUTCOMES.items():
        sides = f"WHEN {first} {sign} {second} THEN {{2}} WHEN {second} {sign} {first} THEN {{3}}"
        computed = Computed(f"CASE {sides} END", stored)
        if link := links.get((home,)):
            _add_role(editor, link, name, synonyms, computed)
        else:
            editor.add_attribute(games, name, Name((name,), synonyms), computed).kind = home.kind
    level = f"CASE WHEN {first} = {second} THEN 1 WHEN {first} <> {second} THEN 0 END"
    drawn = Name(("drawn",), (("draw",), ("drew",), ("tie",), ("tied",)))
    draw = editor.add_attribute(games, "drawn", drawn, Computed(level, stored[:2]))
    draw.kind, draw.storage, draw.true_values = Kind.FLAG, Storage.NUMBER, (1,)


def _add_role(
    editor: Editor, side: Link, name: str, synonyms: tuple[Words, ...], computed: Computed
) -> None:
    key = editor.add_copy(side.child, side.child_columns[0], f"{name}_id", computed)
    key.words, key.synonyms, key.has_missing = (name, "id"), (), True
    link = editor.add_link([key], side.parent_columns)
    link.role, link.synonyms = (name,), synonyms


def _pairs(columns: list[Attribute]) -> Iterator[Pair]:
    by_name = {column.words: column for column in columns}
    for column in columns:
        for one, other in (side for side in _SIDES if side[0] in column.words):
            if rival := by_name.get(tuple(other if w == one else w for w in column.words)):
                yield column, rival


def _rest(column: Attribute) -> Words:
    return tuple(word for word in column.words if all(word != home for home, _ in _SIDES))


def _is_score(column: Attribute) -> bool:
    is_part = says(column.words, "part_of_game")
    return column.kind is Kind.MEASURE and says([head_of(column.words)], "score") and not is_part


def _is_team(column: Attribute) -> bool:
    rest = [word for word in _rest(column) if word not in ("id", "name", "code")]
    is_named = says(rest, "contestant") and len(rest) == 1
    return column.kind is not Kind.MEASURE and (is_named or (not rest and "home" in column.words))
