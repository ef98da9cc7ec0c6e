"""Finding text whatever its case, accents and outer spaces."""

from __future__ import annotations

import unicodedata
from collections import defaultdict
from functools import cache
from itertools import chain

from sqlalchemy import false

from nldb.domain.text import Latin1
from nldb.logic.form import Position
from nldb.sql.dialects import Flavour
from nldb.sql.elements import Expression, Template, bound, constant

# Latin, Greek and Cyrillic.
_ALPHABETS = (range(0x41, 0x7B), range(0xC0, 0x530), range(0x1E00, 0x1F00))
_STROKED = str.maketrans("øłđħıς", "oldhiσ")  # noqa: RUF001
_MOST_NESTED_CALLS = 8  # SQLite's parser overflows at about 30
_LETTER_BY_LETTER = (
    "(WITH RECURSIVE folding(place, text) AS (SELECT 1, {0} UNION ALL"
    " SELECT place + 1, replace(text, substr({1}, place, 1), substr({2}, place, 1))"
    " FROM folding WHERE place <= length({1})) SELECT text FROM folding WHERE place > length({1}))"
)


def lower_case(flavour: Flavour, text: Expression, capitals: str) -> Expression:
    """Text in lower case, given the capitals outside ASCII that it may hold."""
    lowered: Expression = Template("lower({0})", text)
    if not flavour.lowers_only_ascii:
        return lowered
    small = {capital: capital.lower()[0] for capital in sorted(set(capitals))}
    if "\u03a3" in small:  # Greek has a second small sigma, for the end of a word
        small["\u03c2"] = "\u03c3"
    if len(small) > _MOST_NESTED_CALLS:
        alphabets = (constant("".join(letters)) for letters in (small, small.values()))
        return Template(_LETTER_BY_LETTER, lowered, *alphabets)
    for pair in small.items():
        lowered = Template("replace({0}, {1}, {2})", lowered, *map(constant, pair))
    return lowered


def matches(
    flavour: Flavour, subject: Expression, position: Position, text: str, has_accents: bool
) -> Expression:
    text = unicodedata.normalize("NFC", text.strip())
    if position is not Position.ANYWHERE:
        subject = Template(flavour.trim, subject)
    open_start = position in (Position.ANYWHERE, Position.END)
    open_end = position in (Position.ANYWHERE, Position.START)
    if text.isascii() and not has_accents:
        # A backslash is the escape character on some engines, unless another is named.
        escaped = "".join(f"!{letter}" if letter in "%_!" else letter for letter in text.lower())
        is_plain = len(escaped) == len(text) and "\\" not in text
        test = flavour.like if is_plain else f"{flavour.like} ESCAPE '!'"
        return Template(test, subject, bound("%" * open_start + escaped + "%" * open_end))
    body = "".join(_any_spelling(letter, flavour.uses_glob) for letter in text)
    if flavour.uses_glob:
        pattern = "*" * open_start + body + "*" * open_end
    else:
        pattern = "^" * (not open_start) + body + "$" * (not open_end)
    return Template(flavour.wildcard_match, subject, bound(pattern))


def either_encoding(text: str) -> list[Expression]:
    """The ways that SQLite may hold a text."""
    stored = _as_latin1(text)
    return [bound(text), *([Template(f"CAST(x'{stored.hex()}' AS TEXT)")] if stored else [])]


def matches_as_latin1(subject: Expression, position: Position, text: str) -> Expression:
    """By its bytes, since SQLite's patterns take every such letter for the same one."""
    if not (stored := _as_latin1(text.strip().lower())):
        return false()
    held, wanted = "CAST(lower(trim({0})) AS BLOB)", f"x'{stored.hex()}'"
    test = {
        Position.ANYWHERE: f"instr({held}, {wanted}) > 0",
        Position.START: f"instr({held}, {wanted}) = 1",
        Position.END: f"substr({held}, -{len(stored)}) = {wanted}",
    }.get(position, f"{held} = {wanted}")
    return Template(test, subject)


def _as_latin1(text: str) -> bytes:
    """Nothing where those bytes are UTF-8's, or there are none."""
    stored = text.encode(Latin1.ENCODING, "ignore")
    return stored if len(stored) == len(text) and not text.isascii() else b""


def _any_spelling(letter: str, is_glob: bool) -> str:
    if letter.isalpha():
        cases = (case for case in (letter, letter.lower(), letter.upper()) if len(case) == 1)
        return f"[{''.join(dict.fromkeys(chain(_spellings().get(_bare(letter), ''), cases)))}]"
    if is_glob:
        return f"[{letter}]" if letter in "*?[" else letter
    return f"\\{letter}" if letter in r"\.^$*+?()[]{}|" else letter


def _bare(letter: str) -> str:
    return unicodedata.normalize("NFD", letter)[0].lower().translate(_STROKED)


@cache
def _spellings() -> dict[str, str]:
    spellings: dict[str, str] = defaultdict(str)
    for letter in filter(str.isalpha, map(chr, chain(*_ALPHABETS))):
        spellings[_bare(letter)] += letter
    return dict(spellings)
