"""Tell "churned means ..." from a question."""

from __future__ import annotations

import re

from nldb.language.lexicon import Lexicon
from nldb.teaching.naming import words_in
from nldb.teaching.vocabulary import LONGEST_PHRASE

_LESSON = re.compile(r"(?P<phrase>[^?]{1,80}?) means:? (?!of\b)(?P<definition>[^?]+?)\.?", re.I)
_ARTICLE = re.compile(r"^(?:an?|the) ", re.I)
_ASKING = ("what", "which", "who", "how", "show", "list", "by", "that", "this", "it")
_QUOTES = "\"'\u2018\u2019\u201c\u201d"


def lesson_in(text: str, lexicon: Lexicon) -> tuple[str, str] | None:
    """The phrase and its definition, if the text teaches one."""
    if not (match := _LESSON.fullmatch(" ".join(text.split()))):
        return None
    phrase = _ARTICLE.sub("", match["phrase"]).strip(_QUOTES)
    words = words_in(phrase)
    if not words or words[0] in _ASKING or len(words) > LONGEST_PHRASE:
        return None
    # A database may have a column such as "payment means".
    if lexicon.knows("means") and all(map(lexicon.knows, words)):
        return None
    return phrase, match["definition"]
