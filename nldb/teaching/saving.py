"""Add definitions and examples to a domain file, leaving every other line as its owner wrote it."""

from __future__ import annotations

import json
import re
import threading
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from nldb.errors import DomainFileError
from nldb.teaching.naming import base_form
from nldb.teaching.yamlfile import Node, parse_yaml, read_text, write_text

_PLAIN = re.compile(r"""[\w=$]([\w =$%<>()+*/.'"!?-]*[\w=$%<>()+*/.'"!?-])?""")
_LOCK = threading.Lock()


def save_entries(
    path: Path, definitions: Mapping[str, str], examples: Mapping[str, str], origin: Path | None
) -> None:
    """A new file starts as a copy of `origin`, whose words the definitions may use."""
    with _LOCK:
        start = path if path.exists() else origin
        text = read_text(start, DomainFileError) if start else "version: 1\n"
        ending = "\r\n" if "\r\n" in text else "\n"
        text = text.replace("\r\n", "\n")
        for phrase, definition in definitions.items():
            text = _with_definition(text, path, phrase, definition)
        for question, meant in examples.items():
            text = _with_example(text, path, question, meant)
        write_text(path, text.replace("\n", ending), error=DomainFileError)


def scalar(text: str) -> str:
    """Text as YAML, quoted only where it must be."""
    return text if _PLAIN.fullmatch(text) else json.dumps(text, ensure_ascii=not text.isprintable())


def _with_definition(text: str, path: Path, phrase: str, definition: str) -> str:
    lines = text.removesuffix("\n").split("\n")
    root = parse_yaml(text, path, error=DomainFileError)
    keys = [key for key, _ in root.pairs()]
    entry = f"{scalar(phrase)}: {scalar(definition)}"
    if not (section := _section(root)):
        margin = _indent(lines[keys[0].line - 1])
        lines += ["", f"{margin}definitions:", f"{margin}  {entry}"]
    else:
        heading, entries = section[0], section[1].pairs()
        limit = next((key.line - 1 for key in keys if key.line > heading.line), len(lines))
        starts = [key.line - 1 for key, _ in entries]
        indent = _indent(lines[starts[0]]) if starts else _indent(lines[heading.line - 1]) + "  "
        start = end = _last_content(lines, limit)
        for (key, _), first, after in zip(entries, starts, [*starts[1:], limit], strict=False):
            if base_form(key.text()) == base_form(phrase):
                start, end = first, _last_content(lines, after)
        comments = [it for line in lines[start:end] if (it := _comment(line))]
        lines[start:end] = [*(indent + comment for comment in comments), indent + entry]
    changed = "\n".join(lines) + "\n"
    if _contents(changed, path, phrase) != (_contents(text, path, phrase)[0], [definition]):
        raise DomainFileError(f"Cannot add to {path} as it is laid out. Add this by hand: {entry}")
    return changed


def _with_example(text: str, path: Path, question: str, meant: str) -> str:
    lines = text.removesuffix("\n").split("\n")
    root = parse_yaml(text, path, error=DomainFileError)
    keys, entry = (
        [key for key, _ in root.pairs()],
        [f"- ask: {scalar(question)}", f"  means: {scalar(meant)}"],
    )
    margin = _indent(lines[keys[0].line - 1])
    heading, examples = _section(root, "examples") or (None, None)
    if heading is None or examples is None:
        lines += ["", f"{margin}examples:", *(f"{margin}  {line}" for line in entry)]
    else:
        limit = next((key.line - 1 for key in keys if key.line > heading.line), len(lines))
        indent = _indent(lines[examples.line - 1]) if examples.value else f"{margin}  "
        end = _last_content(lines, limit)
        lines[end:end] = [indent + line for line in entry]
    changed = "\n".join(lines) + "\n"
    wanted = {key.text(): _plain(value) for key, value in root.pairs()}
    earlier = map(_plain, examples.items() if examples else ())
    wanted[heading.text() if heading else "examples"] = [
        *earlier,
        {"ask": question.strip(), "means": meant},
    ]
    with suppress(DomainFileError):
        if _plain(parse_yaml(changed, path, error=DomainFileError)) == wanted:
            return changed
    by_hand = f"{{ask: {scalar(question)}, means: {scalar(meant)}}}"
    raise DomainFileError(f"Cannot add to {path} as it is laid out. Add this example: {by_hand}")


def _section(root: Node, name: str = "definitions") -> tuple[Node, Node] | None:
    return next((pair for pair in root.pairs() if pair[0].text().lower() == name), None)


def _contents(text: str, path: Path, phrase: str) -> tuple[list[object], list[object]]:
    """All that a file says but for one phrase's definition, and that definition."""
    try:
        root = parse_yaml(text, path, error=DomainFileError)
    except DomainFileError:
        return [], []
    section = _section(root)
    entries = section[1].pairs() if section else []
    own = [pair for pair in entries if base_form(pair[0].text()) == base_form(phrase)]
    rest = [pair for pair in (*root.pairs(), *entries) if pair != section and pair not in own]
    return [_plain(node) for pair in rest for node in pair], [_plain(value) for _, value in own]


def _plain(node: Node) -> object:
    if node.kind == "mapping":
        return {key.text(): _plain(value) for key, value in node.pairs()}
    return list(map(_plain, node.items())) if node.kind == "list" else node.text().strip()


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def _comment(line: str) -> str:
    found = re.search(r"""(?:^|\s)(#[^"']*|#.*[^"'])$""", line)
    return found[1] if found else ""


def _last_content(lines: list[str], limit: int) -> int:
    """Blank lines and comments at the end of a block introduce what follows it."""
    while lines[limit - 1].strip()[:1] in ("", "#"):
        limit -= 1
    return limit
