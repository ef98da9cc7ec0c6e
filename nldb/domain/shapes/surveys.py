"""Columns headed by a survey's questions, called by what each asks about."""

from __future__ import annotations

import re
from collections import Counter

from nldb.domain.model import Attribute, Entity, Kind, Storage
from nldb.domain.shapes.editor import Editor
from nldb.domain.text import fold, split_identifier
from nldb.words.store import listed_words

_INSTRUCTION = re.compile(
    r"\s*[(\[]\s*(?:(?:please )?(?:select|check|choose|tick|mark|pick) [^)\]]*|optional|required"
    r"|\d+ ?(?:-|to) ?\d+)[)\]]",
    re.IGNORECASE,
)
_NUMBERING = re.compile(r"^q?\d{1,3}[a-z]?[.):]? +", re.IGNORECASE)
_ITEM = re.compile(r"(?P<stem>.{12,}?)\s*(?:\[(?P<inside>[^\[\]]+)\]|(?: - |: )(?P<after>[^?]+))")
_OWN = r"(?:your|the) (?:current |primary |main |approximate )?"
_TOPICS = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?:what|who|when|where)(?: is| was| are| were|'s) {_OWN}(.+)",
        rf"(?:which|what)(?: \w+){{0,4}} (?:describes|matches|is) {_OWN}(.+)",
        rf"how would you (?:describe|rate) {_OWN}(.+)",
        r"(?:please )?(?:select|enter|indicate|specify|rate|state) your (.+)",
        r"(?:(?:in|for|at) )?(?:which|what) (?!of )(.+?) (?:do|did|are|were|have) you\b.*",
        r"how many (.+?) (?:do|did|are|were|have)\b.*",
        r"(?:do you have )?any (?:other |further |additional )?(.+)",
    )
)
_LONGEST_TOPIC = 4
_NO_TOPICS = listed_words("column_names.txt", "no topic")


def name_questions(editor: Editor, entity: Entity) -> None:
    columns = [a for a in editor.open_columns(entity) if not editor.hints.mentions(a)]
    headers = {a: _NUMBERING.sub("", _INSTRUCTION.sub("", a.column)).strip() for a in columns}
    items = {a: item for a, header in headers.items() if (item := _ITEM.fullmatch(header))}
    stems = Counter(item["stem"] for item in items.values())
    for column, header in headers.items():
        item = items.get(column)
        if item and "?" in item["stem"] and stems[item["stem"]] > 1:
            topic = item["inside"] or item["after"]
            _rename(column, topic)
            _read_as_tick(editor, column, topic)
        elif header.endswith("?") and len(column.words) > 2:
            _rename(column, _topic(header.removesuffix("?")))


def _topic(question: str) -> str:
    found = next(filter(None, (pattern.fullmatch(question) for pattern in _TOPICS)), None)
    if found and found[1].lower() in _NO_TOPICS:
        return f"{question.split()[-1]} {found[1]}" if len(question.split()) < 7 else question
    topic = re.split(r" (?:before|after|in|at|for|with) ", found[1])[0] if found else question
    return topic if len(topic.split()) <= _LONGEST_TOPIC else question


def _rename(column: Attribute, topic: str) -> None:
    words = split_identifier(topic)
    is_taken = any(other.words == words for other in column.entity.attributes)
    if words and not is_taken and len(words) < len(column.words):
        column.words, column.synonyms = words, (*column.synonyms, column.words)


def _read_as_tick(editor: Editor, column: Attribute, choice: str) -> None:
    """One choice among several: its cell repeats the choice, or is left empty."""
    values = editor.commonest(column)
    if column.storage is Storage.TEXT and column.distinct_count == 1 and column.has_missing:
        ticks = (fold(choice), "x", "checked", "selected")
        if values and fold(str(values[0])) in ticks:
            column.kind, column.true_values = Kind.FLAG, (values[0],)
