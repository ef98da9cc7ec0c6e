"""Signs that belong to a value, though folding drops them: "O-", "A+", "C++", "F#"."""

from __future__ import annotations

import re

from nldb.domain.values.index import Hit
from nldb.language.senses import Word
from nldb.language.vocabulary import word_class

_SIGNS = {"+": "plus_sign", "-": "minus_sign", "#": "sharp_sign", "*": "star_sign"}
_TRAILING = re.compile(r"(?<=\w) ?([-+#*]*)\s*$")
_LONGEST_CODE = 3  # letters: a longer name is the same name with or without its sign


def typed_sign(words: list[Word], end: int) -> tuple[str, int]:
    """The signs that touch the end of a span, and where they end."""
    sign, start = "", end
    while end < len(words) and words[end].token.start == words[end - 1].token.end:
        if words[end].text not in _SIGNS:
            return (sign, end) if not words[end].text.isalnum() else ("", start)
        sign, end = sign + words[end].text, end + 1
    return sign, end


def with_sign(hit: Hit, words: list[Word], end: int) -> tuple[Hit, int, bool] | None:
    """The spellings with the sign given, where that ends, and whether it is the whole value."""
    last = words[end - 1].token
    sign, after = (_sign_of(last.text), end) if last.quoted else typed_sign(words, end)
    spoken = words[end].text if end < len(words) else ""
    said = [(mark, end + 1) for mark, name in _SIGNS.items() if spoken in word_class(name)]
    for wanted, stop in (*said, (sign, after)):
        if same := tuple(text for text in hit.stored if _sign_of(text) == wanted):
            return hit._replace(stored=same), stop, True
    if len(hit.folded) > _LONGEST_CODE:
        return hit, end, True
    return None if sign else (hit, end, False)


def _sign_of(text: str) -> str:
    found = _TRAILING.search(text.replace("\u2212", "-").replace("\u2013", "-"))
    return found[1] if found else ""
