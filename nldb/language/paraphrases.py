"""Idioms put into the plain words that the grammar knows: "topped 80", "late orders, count"."""

from __future__ import annotations

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from nldb.domain.model import Attribute, Kind
from nldb.domain.values.index import fold
from nldb.language.lexicon import Lexicon
from nldb.language.taxes import as_gross_or_net
from nldb.language.tokens import Token
from nldb.language.vocabulary import closed_words, entries, phrase_class, word_class
from nldb.language.wording import cue_phrases
from nldb.words.dictionary import is_proper, is_word, names_person
from nldb.words.morphology import lemmas
from nldb.words.units import CALENDAR_PERIODS, unit_named

_STOPS = (".", "?", "!", "please", ",")
_SUMMARIES = ("average", "mean", "median", "total", "altogether", "longest", "shortest")
_ASKING_FOR = ("me", "us", "give", "name", "list", "show")
_HEADCOUNTS = ("headcount", "headcounts")
_STAFF = ("employee", "staff", "worker", "personnel")


class Paraphrase(NamedTuple):
    words: list[str]
    plain: list[str]
    opens: bool
    closes: bool
    earlier: str
    following: str
    is_fronted: bool


@cache
def _by_first_word() -> dict[str, list[Paraphrase]]:
    found = defaultdict(list)
    for plain, text in entries("paraphrases.txt"):
        for phrase in text.split(" | "):
            earlier, _, rest = phrase.strip("^$)").rpartition(" ... ")
            said, _, following = rest.partition(" (")
            anchors = phrase.startswith("^"), phrase.endswith("$")
            words, meant = said.split(), plain.removeprefix("<").split()
            idiom = Paraphrase(words, meant, *anchors, earlier, following, plain[0] == "<")
            found[words[0]].append(idiom)
    return {word: sorted(some, key=lambda it: -len(it.words)) for word, some in found.items()}


def in_plain_words(tokens: list[Token], lexicon: Lexicon) -> list[Token]:
    """A plain word has the offsets of the whole idiom, so its mark shows what was typed."""
    tokens = as_gross_or_net(tokens, lexicon)
    plain: list[Token] = []
    said = ["" if token.quoted else token.word for token in tokens]
    start = 0
    while start < len(tokens):
        options = _by_first_word().get(tokens[start].word, ())
        worded = (it for it in options if _is_worded(it, said, start))
        found = next((it for it in worded if not _is_literal(it, tokens, start, lexicon)), None)
        if found is None:
            plain += _headcount(tokens, start, lexicon) or [_number_spelt_out(tokens, start)]
            start += 1
            continue
        end = start + len(found.words)
        kept = dict(zip(found.words, (token.word for token in tokens[start:end]), strict=True))
        words = [kept["*"] if word == "*" else _known(word, lexicon) for word in found.plain]
        meant = _spanning(words, tokens[start], tokens[end - 1])
        plain = [*meant, _as_inner(plain[0]), *plain[1:]] if found.is_fronted else plain + meant
        start = end
    return plain


def _known(choices: str, lexicon: Lexicon) -> str:
    *rare, usual = choices.split("/")
    return next(filter(lexicon.knows, rare), usual)


def _spanning(words: list[str], first: Token, last: Token) -> list[Token]:
    return [Token(word, word, first.start, last.end) for word in words]


def _as_inner(first: Token) -> Token:
    """A capital that only opened the question must not pass for that of a name."""
    is_plain = first.text.istitle() and is_word(first.word) and not is_proper(first.word)
    return first._replace(text=first.word) if is_plain and not first.quoted else first


def _is_worded(idiom: Paraphrase, said: list[str], start: int) -> bool:
    end = start + len(idiom.words)
    is_said = end <= len(said) and all(
        at.isalpha() and len(at) > 1 if word == "*" else word == at
        for word, at in zip(idiom.words, said[start:end], strict=True)
    )
    if not is_said or (idiom.opens and start):
        return False
    if idiom.closes and not (start and all(word in _STOPS for word in said[end:])):
        return False
    if "average" in idiom.plain and any(word in _SUMMARIES for word in said):
        return False
    if idiom.earlier and f" {idiom.earlier} " not in f" {' '.join(said[:start])} ":
        return False
    if idiom.following and not _is_followed(idiom.following, said[end : end + 2]):
        return False
    if "few" in idiom.words or "couple" in idiom.words or "handful" in idiom.words:
        return _asks_for_a_sample(idiom, said, start)
    return not idiom.is_fronted or _is_bare_phrase(said[:start])


def _asks_for_a_sample(idiom: Paraphrase, said: list[str], start: int) -> bool:
    """Not so "with a few orders", "a few days ago" and "the last few weeks"."""
    following = "".join(said[start + len(idiom.words) :][:1])
    if idiom.words[0] != "a":
        return "couple" in idiom.words or not unit_named(following)
    is_object = not start or said[start - 1] in _ASKING_FOR
    return is_object and not unit_named(following)


def _is_literal(idiom: Paraphrase, tokens: list[Token], start: int, lexicon: Lexicon) -> bool:
    """Whether its words are a name, or mean something of their own in this database."""
    end = start + len(idiom.words)
    if any(t.start and t.text.istitle() and t.word != "i" for t in tokens[start:end]):
        return True
    if idiom.following == "-ing" and _is_had(tokens[end].word, lexicon):
        return True
    own = [word for word in idiom.words if word.isalpha() and word not in closed_words()]
    units = [word for word in idiom.words if word in CALENDAR_PERIODS]
    if any(lexicon.knows(name) for unit in units for name in word_class(f"each_{unit}")):
        return True  # "hours a week" may be a column
    if idiom.is_fronted:
        return False
    text = fold(" ".join(idiom.words))
    is_stored = (
        lexicon.values.containing(text, 1) if own else lexicon.values.exact([text]).get(text)
    )
    return bool(is_stored) or any(map(lexicon.knows, own))


def _is_had(word: str, lexicon: Lexicon) -> bool:
    """Who "needs parking" has that flag or value, where what "needs packing" is not yet packed."""
    columns = (name.target for name in lexicon.names.get(word, ()) if word in name.words)
    is_flag = any(isinstance(it, Attribute) and it.kind is Kind.FLAG for it in columns)
    stored = lexicon.values.exact([word, *lemmas(word)])
    wanted = phrase_class("states.txt", "wanted")  # `work_required` holds "Fell" for "felling"
    is_wanted = any(
        wanted.intersection(h.attribute.words) for hits in stored.values() for h in hits
    )
    return is_flag or is_wanted or word in stored


def _is_followed(wanted: str, ahead: list[str]) -> bool:
    if wanted == "# alone":  # "passed 200k", but not "passed 3 exams"
        nouns = (word for word in ahead[1:] if word.isalpha() and word not in closed_words())
        return _is_followed("#", ahead) and all(map(unit_named, nouns))
    if wanted == "#":
        figure = next((word for word in ahead if word.isalnum() or word[:1].isdigit()), "")
        return any(map(str.isdigit, figure)) or figure in word_class("numeral")
    following = ahead[0] if ahead else ""
    if wanted == "noun":
        return following.isalnum() and following not in closed_words()
    if not wanted.startswith("-"):
        return following in word_class(wanted)
    is_idle = following in closed_words() or following in word_class("replenishing")
    return following.endswith(wanted.removeprefix("-")) and not is_idle


def _is_bare_phrase(said: list[str]) -> bool:
    """After "which crews are late", a "how many" asks a second question."""
    opens_request = said[0] in cue_phrases("request") | cue_phrases("wh") | {"give", "and"}
    return not opens_request and "many" not in said


def _headcount(tokens: list[Token], index: int, lexicon: Lexicon) -> list[Token]:
    """ "Headcount" says what it counts as well, unless a noun beside it does."""
    token = tokens[index]
    if token.text in ("staff", "Staff")[: 1 if index else 2] and not lexicon.knows("staff"):
        following = [t.word for t in tokens[index + 1 : index + 2]]
        if following in (["count"], ["counts"], ["headcount"]) and lexicon.knows("employee"):
            return _spanning(["employee"], token, token)  # though "Staff" may be a grade too
    if token.word not in _HEADCOUNTS or token.quoted or lexicon.knows(token.word):
        return []
    before = tokens[index - 1].word if index else ""
    is_told = [t.word for t in tokens[index + 1 : index + 2]] == ["of"] or names_person(before)
    staff = [] if is_told else [noun for noun in _STAFF if lexicon.knows(noun)][:1]
    return _spanning([*staff, "count"], token, token) if is_told or staff else []


def _number_spelt_out(tokens: list[Token], index: int) -> Token:
    """The "no" of "phone no for Ida" denies nothing."""
    token, following = tokens[index], tokens[index + 1 : index + 2]
    if token.word not in ("no", "nos") or token.quoted or not index:
        return token
    ends_group = all(
        t.word in word_class("after_number") or not t.word.isalnum() for t in following
    )
    if not ends_group or tokens[index - 1].word not in word_class("numbered"):
        return token
    return _spanning(["number" if token.word == "no" else "numbers"], token, token)[0]
