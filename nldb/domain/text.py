"""Reduce stored text and identifiers to plain lower-case words."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from nldb.domain.model import Words

_SPELT_OUT = {"æ": "ae", "œ": "oe", "þ": "th", "ð": "d", "đ": "d", "ħ": "h", "ł": "l", "ø": "o"}
_DOTLESS_I = "\u0131"
_APOSTROPHES = "'`\u00b4\u2018\u2019\u02bc"
_LAST_ACCENT = "\u036f"  # later combining marks are parts of letters, as in Hindi or Japanese


class _Folding(dict[int, str]):
    """A table for `str.translate` that works out each character when it is first met."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        plain = unicodedata.normalize("NFKD", character).casefold()
        self[code] = "" if character in _APOSTROPHES else "".join(map(_fold_part, plain))
        return self[code]


def _fold_part(character: str) -> str:
    if unicodedata.category(character).startswith("M"):
        return "" if character <= _LAST_ACCENT else character
    if character == _DOTLESS_I:
        return "i"
    return _SPELT_OUT.get(character, character) if character.isalnum() else " "


_FOLDING = _Folding()
_ASCII_FOLDING = "".join(_FOLDING[code] or " " for code in range(128)).encode().ljust(256)


def fold(text: str) -> str:
    """Text without case, accents, apostrophes or punctuation: "O'Neil-Løw" is "oneil low"."""
    if text.isascii():
        return " ".join(text.encode().translate(_ASCII_FOLDING, b"'`").decode().split())
    return unicodedata.normalize("NFC", " ".join(text.translate(_FOLDING).split()))


def fold_all(texts: Sequence[str]) -> list[str]:
    """The same for many texts, several times as fast: those in ASCII are folded as one."""
    joined = "\0".join(texts)
    if joined.count("\0") != len(texts) - 1:
        return list(map(fold, texts))
    plain = joined.encode("ascii", "replace").translate(b"\0" + _ASCII_FOLDING[1:], b"'`").decode()
    folded = " ".join(plain.split()).replace(" \0", "\0").replace("\0 ", "\0").split("\0")
    if joined.isascii():
        return folded
    return [it if text.isascii() else fold(text) for text, it in zip(texts, folded, strict=True)]


class Latin1(str):
    """Text that SQLite holds in an older encoding than UTF-8, and so finds only by its bytes."""

    ENCODING = "cp1252"  # what is called Latin-1 nearly always is


def plain_spaced(text: str) -> str:
    """Without outer white space, and with a plain space for each tab, break or no-break space."""
    return re.sub(r"\s", " ", text.strip())


def squeeze(folded: str) -> str:
    """What "sea food" and "seafood" have in common."""
    return folded.replace(" ", "")


_SYMBOLS = str.maketrans(
    {
        "%": " percent ",
        "#": " number ",
        "$": " dollar ",
        "€": " euro ",
        "£": " pound ",
        "&": " and ",
    }
)
_BOUNDARY = re.compile(
    r"""(?<=[a-zß-ÿ])(?=[A-ZÀ-Þ])            # unitPrice
      | (?<=[A-Z])(?=[A-Z](?!s\b|s_)[a-z])   # HTTPStatus, but not IDs
      | (?<=[^\W\d])(?=\d) | (?<=\d)(?=[^\W\d])""",
    re.VERBOSE,
)


@lru_cache(maxsize=10_000)
def split_identifier(name: str) -> Words:
    """The words that case, digits and punctuation mark in a name."""
    return tuple(fold(_BOUNDARY.sub(" ", name.translate(_SYMBOLS))).split())


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())
