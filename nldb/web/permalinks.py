"""Permalinks: an answer's reading as text, which runs again with no conversation behind it.

A permalink holds the logical form, so it outlasts the conversation, the day and the ranker. It is
signed, because the compiler trusts a form to be one that the grammar could have built.
"""

from __future__ import annotations

import base64
import datetime as dt
import hmac
import json
import os
import secrets
import zlib
from contextlib import suppress
from dataclasses import replace
from enum import StrEnum
from typing import Any

from platformdirs import user_state_path

from nldb.answer import Answer, Reading, Status
from nldb.database import Database
from nldb.dialogue.rebinding import Rebinder, identity_of
from nldb.domain.model import Attribute, Entity, Link, Step
from nldb.english.phrase import as_sentence
from nldb.errors import UsageError
from nldb.language.chart_request import ChartKind
from nldb.logic import form
from nldb.logic.display import for_display

VERSION = 1
_KEY_BYTES = 32
_SIGNATURE_BYTES = 16


class StaleLinkError(UsageError):
    """A permalink that this server cannot read, or this database cannot answer."""


def stored_key() -> bytes:
    """The user's own signing key. Where none can be stored, one that lasts until a restart."""
    key = secrets.token_bytes(_KEY_BYTES)
    with suppress(OSError):
        path = user_state_path("nldb", appauthor=False, ensure_exists=True) / "permalink-key"
        with suppress(FileExistsError), open(path, "xb", opener=_private) as file:
            file.write(key)
        if len(stored := path.read_bytes()) == _KEY_BYTES:
            return stored
    return key


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


class Permalinks:
    def __init__(self, database: Database, key: bytes) -> None:
        self._database, self._key = database, key

    def to(self, answer: Answer) -> str | None:
        """None for an answer that has no result."""
        if answer.status is not Status.ANSWERED or not answer.columns:
            return None
        content = {"question": answer.question}  # about the schema, which needs no context
        if answer.readings:
            content = {"form": _written(answer.readings[0]._asked)}
        text = json.dumps({"version": VERSION, "chart_kind": answer.chart_kind, **content})
        body = zlib.compress(text.encode())
        return base64.urlsafe_b64encode(self._signature(body) + body).decode().rstrip("=")

    def offer(self, permalink: str) -> Answer:
        """The answer without its rows. Its question is the whole of what was asked."""
        content = self._content(permalink)
        if "question" in content:
            return self._database.ask(content["question"])
        responder = self._database.refresh()
        parts = {json.dumps(key): part for key, part in Rebinder(responder.lexicon).parts.items()}
        try:
            asked = _read(content["form"], parts)
        except KeyError:
            raise StaleLinkError("That answer used what this database does not have.") from None
        reading = Reading(for_display(asked), 1.0, responder.compiler, responder.restater, asked)
        kind = content["chart_kind"] and ChartKind(content["chart_kind"])
        offer = Answer("", Status.ANSWERED, "", (reading,), chart_kind=kind)
        return replace(offer, question=whole_question(offer))

    def answer(self, permalink: str) -> Answer:
        offer = self.offer(permalink)
        return self._database.run(offer) if offer.readings else offer

    def _content(self, permalink: str) -> Any:
        signed = b""
        with suppress(ValueError):
            signed = base64.urlsafe_b64decode(permalink + "==")
        signature, body = signed[:_SIGNATURE_BYTES], signed[_SIGNATURE_BYTES:]
        if not hmac.compare_digest(signature, self._signature(body)):
            raise StaleLinkError("That link is cut short, or was made by another server.")
        content = json.loads(zlib.decompress(body))
        if content["version"] != VERSION:
            raise StaleLinkError("That link was made by another version of nldb.")
        return content

    def _signature(self, body: bytes) -> bytes:
        return hmac.digest(self._key, body, "sha256")[:_SIGNATURE_BYTES]


def whole_question(answer: Answer) -> str:
    """What was asked, with all that a follow-up took from the questions before."""
    if not answer.readings:
        return answer.question
    reading = answer.readings[0]
    return as_sentence(reading._restater.casual.query(reading._asked).text).removesuffix(".")


def _written(tree: Any) -> Any:
    """A tuple becomes a list, and whatever else JSON lacks an object with its type as the key."""
    match tree:
        case Entity() | Attribute() | Link():
            return {"part": identity_of(tree)}
        case Step():
            return {"step": [_written(tree.link), tree.up]}
        case dt.date():
            return {type(tree).__name__: tree.isoformat()}
        case StrEnum():
            return {type(tree).__name__: tree.value}
        case tuple():
            return list(map(_written, tree))
    if names := getattr(tree, "_node_fields", None):
        return {type(tree).__name__: {name: _written(getattr(tree, name)) for name in names}}
    return tree


def _read(written: Any, parts: dict[str, Any]) -> Any:
    if isinstance(written, list):
        return tuple(_read(item, parts) for item in written)
    if not isinstance(written, dict):
        return written
    [(kind, content)] = written.items()
    match kind:
        case "part":
            return parts[json.dumps(content)]
        case "step":
            return Step(*_read(content, parts))
        case "date" | "datetime":
            return getattr(dt, kind).fromisoformat(content)
    if isinstance(content, str):
        return vars(form)[kind](content)
    return vars(form)[kind](**{name: _read(item, parts) for name, item in content.items()})
