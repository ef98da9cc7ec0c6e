"""Questions that are settled before parsing: too long, not a question, or about the database."""

from __future__ import annotations

from nldb.answer import Answer, Status
from nldb.domain.model import Attribute, Entity
from nldb.english.phrase import listed
from nldb.english.refusal import NO_FORECASTS, only_reads
from nldb.language.annotators.asked_columns import asks_stored_reason
from nldb.language.annotators.names import name_senses
from nldb.language.lexicon import Lexicon
from nldb.language.senses import Word
from nldb.language.spelling import read_words
from nldb.language.tokens import Token, tokenize
from nldb.language.vocabulary import entries, word_class

LONGEST_QUESTION = 600  # characters
MOST_WORDS = 80
_SCHEMA_WORDS = {"table", "tables", "column", "columns", "field", "fields"}
_FUTURE = ("will", "'ll", "going to", "likely to")
_ASKING = {"what", "which", "who", "many", "much"}
_REVISING = {"add", "drop", "remove", "change", "replace", "set", "move", "put", "raise"}


def refusal_of(question: str, lexicon: Lexicon, *, follows: bool) -> str | None:
    """Why a question cannot be answered, whatever the database."""
    if len(question) > LONGEST_QUESTION:
        return f"That question is too long: the limit is {LONGEST_QUESTION} characters."
    tokens = tokenize(question)
    if len(tokens) > MOST_WORDS:
        return f"That question is too long: the limit is {MOST_WORDS} words."
    words = [token.word for token in tokens if not token.quoted]
    if not any(character.isalnum() for character in question):
        return "The question is empty."
    telling = [word for word in words if word not in word_class("filler") and word.isalnum()]
    first = telling[0] if telling else ""
    if first in word_class("change") and _is_command(telling, follows, lexicon):
        return only_reads(first)
    explains = first in word_class("explain") and not (
        first == "why" and asks_stored_reason(words, lexicon.domain)
    )
    if explains or (words[:1] == ["will"] and words[1:2] != ["you"]):
        return NO_FORECASTS
    if not follows and _opens_as_follow_up(words):
        return "That builds on an earlier question, and there is none yet."
    return None


def _opens_as_follow_up(words: list[str]) -> bool:
    opening = " ".join(words[:2])
    is_short = len(words) <= 6 and not _ASKING.intersection(words[2:])
    return is_short and (opening in ("what about", "how about", "same for") or words[:1] == ["and"])


def looks_ahead(words: list[Word]) -> bool:
    said = " ".join(word.text for word in words)
    return any(f" {cue} " in f" {said} ".replace(" will you ", " ") for cue in _FUTURE)


def _is_command(words: list[str], follows: bool, lexicon: Lexicon) -> bool:
    """ "Change in sales" asks, and in a conversation "drop the USA" narrows the answer."""
    following = words[1] if len(words) > 1 else ""
    if following in ("in", "of", "by", "per", "date", "dates", "rate", "up", "time"):
        return False
    if follows and words[0] in _REVISING:
        points = following in ("it", "that", "this") or words[-1] in ("list", "results", "it")
        return not points and bool({"to", "table", "from"}.intersection(words[2:]))
    is_noun = lexicon.knows(words[0]) and (not following or lexicon.knows(following))
    return not is_noun or words[0] in ("delete", "drop", "remove", "update", "cancel")


def about_the_database(question: str, lexicon: Lexicon) -> Answer | None:
    """ "What can I ask?", "which table has due dates?"."""
    tokens = tokenize(question)
    words = [token.word for token in tokens if token.word.isalnum()]
    said = " ".join(words)
    entities = lexicon.domain.entities
    if said in _requests_for_help():
        return _tables(question, entities)
    meta = [word for word in words[:4] if word in _SCHEMA_WORDS]
    if not meta or lexicon.knows(meta[0]):
        return None
    idle = word_class("link") | word_class("filler") | word_class("verb") | _SCHEMA_WORDS
    rest = [t for t in tokens if t.word.isalnum() and not _is_idle(t, idle)]
    if not rest:
        return _tables(question, entities)
    senses = name_senses(read_words(rest, lexicon), lexicon)
    whole = [s for s in senses if (s.start, s.end) == (0, len(rest)) and s.strength >= 0.6]
    best = max((sense.strength for sense in whole), default=0)
    targets = [sense.target for sense in whole if sense.strength >= best - 0.1]
    tables = [target for target in targets if isinstance(target, Entity)]
    if meta[0].startswith("table") and words[0] not in ("which", "what", "in"):
        return None
    if tables and not meta[0].startswith("table"):
        return _columns(question, list(tables[0].attributes), f"{tables[0].table} has")
    if columns := list(dict.fromkeys(t for t in targets if isinstance(t, Attribute))):
        return _columns(question, columns, "That is in")
    return None


def _requests_for_help() -> list[str]:
    return [p for key, text in entries("openers.txt") if key == "help" for p in text.split(" | ")]


def _is_idle(token: Token, idle: frozenset[str]) -> bool:
    return token.word in idle or token.word in ("database", "contains", "holds", "stores")


def _tables(question: str, entities: tuple[Entity, ...]) -> Answer:
    main = [entity.table for entity in entities if not entity.is_junction]
    text = f"There are {len(entities)} tables; ask about {listed(main[:8], 'or')}."
    rows = [(e.table, e.row_count, ", ".join(a.name for a in e.attributes)) for e in entities]
    return Answer(
        question, Status.ANSWERED, text, columns=["table", "rows", "columns"], rows=list(rows)
    )


def _columns(question: str, attributes: list[Attribute], opening: str) -> Answer:
    rows = [(a.entity.table, a.column, str(a.kind)) for a in attributes]
    text = f"{opening} {listed([repr(attribute) for attribute in attributes])}."
    return Answer(
        question, Status.ANSWERED, text, columns=["table", "column", "kind"], rows=list(rows)
    )
