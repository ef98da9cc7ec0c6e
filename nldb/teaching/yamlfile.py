"""YAML files that people write by hand: read with line numbers, and written atomically.

Every scalar stays text, so `NO`, `on` and `007` are what they look like.
"""

from __future__ import annotations

import codecs
import os
import re
import shutil
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from rapidfuzz import fuzz, process

from nldb.errors import Error
from nldb.teaching.comments import with_cuts

MAX_BYTES = 1_000_000
MAX_DEPTH = 20
NEAR_ENOUGH = 60
_TAB_INDENT = re.compile(r"^ *\t[ \t]*[^\s#]", re.MULTILINE)
_ODD_SPACE = re.compile("[\t\u00a0]")  # a no-break space comes with text pasted from a page


@dataclass(frozen=True)
class Node:
    """Text, a list or a mapping, with the place where it was written."""

    value: str | list[Node] | list[tuple[Node, Node]]
    kind: str
    """`text`, `list` or `mapping`. Nothing at all is the empty text."""
    file: Path
    line: int
    error: type[Error]

    def mistake(self, cause: str) -> Error:
        """The error to raise for a fault here."""
        return self.error(f"{self.file}, line {self.line}: {cause}")

    def holding(self, text: str) -> Node:
        """Other text, such as a part of this one, in the same place."""
        return Node(text, "text", self.file, self.line, self.error)

    def text(self) -> str:
        if not isinstance(self.value, str):
            raise self.mistake(
                f"expected text, not a {self.kind}. Put quotes around text that holds ': '."
            )
        return self.value

    def items(self) -> list[Node]:
        """The members of a list. Anything else counts as a list of one, and nothing as empty."""
        if self.kind != "list":
            return [self] if self.value else []
        return [item for item in self.value if isinstance(item, Node)]

    def pairs(self) -> list[tuple[Node, Node]]:
        """The keys and values of a mapping, in the file's order."""
        if self.kind != "mapping" and self.value:
            raise self.mistake("expected lines of the form 'name: value'.")
        return [pair for pair in self.value if isinstance(pair, tuple)]

    def fields(self, known: Collection[str], required: Iterable[str] = ()) -> dict[str, Node]:
        """A mapping whose keys, in any letter case, are all among `known`."""
        found: dict[str, Node] = {}
        for key, value in self.pairs():
            name = key.text().lower()
            if name not in known:
                advice = nearest(name, known) or f" Choose from {', '.join(known)}."
                raise key.mistake(f"'{key.text()}' is not a setting here.{advice}")
            if name in found:
                raise key.mistake(f"'{key.text()}' is given twice.")
            found[name] = value
        for name in required:
            if name not in found:
                raise self.mistake(f"'{name}' is missing.")
        return found


def nearest(name: str, valid: Iterable[str]) -> str:
    """A sentence to append that offers the closest valid name; empty if none is close."""
    best = process.extractOne(
        name, list(valid), scorer=fuzz.ratio, processor=str.casefold, score_cutoff=NEAR_ENOUGH
    )
    return f" Did you mean '{best[0]}'?" if best else ""


def read_yaml(path: str | Path, version: int = 1, error: type[Error] = Error) -> Node:
    """The mapping in a file that says `version: <version>`. Faults are raised as `error`."""
    return parse_yaml(read_text(path, error), Path(path), version, error)


def read_text(path: str | Path, error: type[Error] = Error) -> str:
    """A small file in UTF-8, or in UTF-16 with a byte order mark. Line ends are kept."""
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as fault:
        raise error(f"Cannot read {path}: {fault.strerror}.") from fault
    if len(data) > MAX_BYTES:
        raise error(f"{path} is too large: the limit is {MAX_BYTES:,} bytes.")
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as fault:
        line = data.count(b"\n", 0, fault.start) + 1
        raise error(f"{path}, line {line}: this is not UTF-8 text. Save it as UTF-8.") from fault


def parse_yaml(text: str, file: Path, version: int = 1, error: type[Error] = Error) -> Node:
    """As `read_yaml`, for text that `file` holds or is about to hold."""
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError

    def at(line: int) -> Node:
        return Node("", "text", file, line, error)

    if tab := _TAB_INDENT.search(text):
        raise at(text.count("\n", 0, tab.start()) + 1).mistake("indent with spaces, not tabs.")
    try:
        text = _ODD_SPACE.sub(" ", text)
        root = _build(_uncut(YAML(typ="base", pure=True).parse(text), text, at(1)), at(1))
    except YAMLError as fault:
        problem = getattr(fault, "problem", None) or str(fault).splitlines()[0]
        mark = getattr(fault, "problem_mark", None)
        line = mark.line if mark else text.count("\n", 0, getattr(fault, "position", 0))
        if problem.startswith("mapping values"):
            problem = "check the indentation, and put quotes around text that holds ': '"
        elif (opened := getattr(fault, "context_mark", None)) and opened.line < line:
            problem += f", in what begins on line {opened.line + 1}"
        raise at(line + 1).mistake(f"not valid YAML: {problem}.") from fault
    stated = [value for key, value in root.pairs() if key.text().lower() == "version"]
    if not stated:
        raise root.mistake(f"'version' is missing. Begin the file with 'version: {version}'.")
    if stated[0].text() != str(version):
        raise stated[0].mistake(f"this nldb reads version {version}, not '{stated[0].text()}'.")
    return root


def _uncut(events: Iterable[Any], text: str, start: Node) -> Iterator[Any]:
    """The events, unless a value loses its end to what YAML takes for a comment."""
    for event, cut_at in with_cuts(events, text):
        if cut_at is not None:
            raise replace(start, line=text.count("\n", 0, cut_at) + 1).mistake(
                "YAML drops all from ' #' on. Put quotes around text that holds it,"
                " or two spaces before a comment."
            )
        yield event


def _build(events: Iterable[Any], start: Node) -> Node:
    """Build from the parser's events, so that no alias or tag is ever expanded."""
    documents: list[Node] = []
    open_nodes: list[tuple[Node, list[Node]]] = [(start, documents)]
    for event in events:
        name = type(event).__name__
        text = getattr(event, "value", "")
        here = Node(text, "text", start.file, event.start_mark.line + 1, start.error)
        if anchor := getattr(event, "anchor", None):
            written = f"alias *{anchor}" if name == "AliasEvent" else f"anchor &{anchor}"
            raise here.mistake(
                f"nldb reads no YAML anchors or aliases, and this is the {written}."
                " Write the value out each time, or put quotes around it if it is text."
            )
        if getattr(event, "tag", None):
            raise here.mistake("put quotes around text that begins with !.")
        if name == "ScalarEvent":
            open_nodes[-1][1].append(here)
        elif name in ("MappingStartEvent", "SequenceStartEvent"):
            if len(open_nodes) > MAX_DEPTH:
                raise here.mistake("this is nested too deeply.")
            open_nodes.append((here, []))
        elif name in ("MappingEndEvent", "SequenceEndEvent"):
            first, members = open_nodes.pop()
            if name == "MappingEndEvent":
                node = Node(_paired(members), "mapping", first.file, first.line, first.error)
            else:
                node = Node(members, "list", first.file, first.line, first.error)
            open_nodes[-1][1].append(node)
    if len(documents) > 1:
        raise documents[1].mistake("a file holds one document: remove the '---' above.")
    return documents[0] if documents else start


def _paired(members: list[Node]) -> list[tuple[Node, Node]]:
    seen: dict[str, int] = {}
    pairs = []
    for key, value in zip(members[::2], members[1::2], strict=True):
        if key.text() in seen:
            raise key.mistake(f"'{key.text()}' is already given on line {seen[key.text()]}.")
        seen[key.text()] = key.line
        # The parser places a missing value at whatever comes next.
        pairs.append((key, value if value.value else key.holding("")))
    return pairs


def write_text(
    path: str | Path, text: str, *, overwrite: bool = True, error: type[Error] = Error
) -> None:
    """Write UTF-8 so that a reader sees the old file or the new one, never a part.

    A file that is replaced keeps its permissions, and a symbolic link still leads to it.
    """
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name}.{os.urandom(6).hex()}.tmp")
    try:
        try:
            with open(draft, "xb") as file:
                file.write(text.encode())
                file.flush()
                os.fsync(file.fileno())
            if not overwrite:
                target.touch(exist_ok=False)
            if target.exists():
                shutil.copymode(target, draft)
            os.replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except FileExistsError as fault:
        raise error(f"{path} already exists, and is left as it is.") from fault
    except OSError as fault:
        raise error(f"Cannot write {path}: {fault.strerror}.") from fault
