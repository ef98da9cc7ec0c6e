"""Cut a question into tokens. Any text is accepted, in time linear in its length."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple


class Token(NamedTuple):
    """A piece of the question. The offsets of a quoted string include its quotes."""

    text: str  # as typed, without quotes
    word: str  # casefolded; a contraction is spelled out and an abbreviation loses its last dot
    start: int
    end: int
    quoted: bool = False


# Each stands for one character, so offsets into the plain text hold for the question too.
_PLAIN = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201a\u02bc\u00b4", "'")
    | dict.fromkeys("\u201c\u201d\u201e\u00ab\u00bb", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", " ")
)
_OPERATORS = {"==": "=", "≤": "<=", "≥": ">=", "≠": "!="}

_MARKS = "\u0300-\u036f\u0900-\u0dff"  # combining accents and vowel signs, which \w leaves out
_ALNUM = rf"(?:[^\W_]|[{_MARKS}])"
_HOST = r"[\w-]{1,63}+(?:\.[\w-]{1,63}+){1,8}"
_TIME = r"\d\d?:\d\d(?::\d\d(?:\.\d{1,9})?)?(?!\d)"
_PIECE = rf"(?:\d{{1,3}}(?:,\d{{3}}(?!\d))+{_ALNUM}*|{_ALNUM}+)"
_ABBREVIATIONS = (
    "st|mt|ft|dr|mr|mrs|ms|prof|jr|sr|inc|ltd|corp|co|bros|dept|univ|ave|rd|blvd|vs|etc|approx"
    "|avg|qty|amt|num|vol|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec"
)
_SENTENCE_OPENERS = "What|Which|Who|How|List|Show|Give|Find|Return|Also|Sort|Order"

# Every look ahead is bounded or consumed, which keeps the scan linear.
_SHAPES = {
    "short_year": r"(?<!\w)'\d\ds?(?!\w|(?:[^']|\b'\w){0,80}'(?!\w))",
    "possessive": r"(?<=\w\.)'s\b",
    "quote": r"""``(?=\w)|''(?=\w)|["'`]""",
    "address": (
        r"""(?:(?:https?|ftp)://|www\.)[^\s"'<>]*[\w/]"""
        rf"|(?:\w[\w.+%'-]{{0,63}}+)?@{_HOST}"
        r"|(?:\w[\w-]{0,62}+\.){1,4}(?:com|org|net|edu|gov|io|co\.uk)\b"
    ),
    "time": rf"(?:\d{{4}}-\d\d-\d\dT)?{_TIME}(?:Z\b|\+\d\d:\d\d)?",
    "abbreviation": (
        r"(?:[a-z]\.|ph\.|ed\.){1,6}(?:[a-z]|sc|phil)\b(?!')\.?"
        rf"|(?:{_ABBREVIATIONS})\."
        r"|no\.(?=\ ?\d|\ of\b)"
        rf"|(?-i:[A-Z]\.(?=\ ?(?!(?:{_SENTENCE_OPENERS})\b)[A-Z]))"
    ),
    "run": (
        r"(?:(?<![\w)%-])-(?=\.?\d))?(?:(?<![\w.])\.(?=\d))?"
        rf"{_PIECE}(?:(?:[-/_']|(?<=\d)\.(?=\d)){_PIECE})*"
    ),
    "symbol": r"<=|>=|!=|<>|==|[^\s_\x00-\x1f\x7f]",
}
_NEXT = re.compile("|".join(f"(?P<{name}>{shape})" for name, shape in _SHAPES.items()), re.I)
_CLOSERS = {
    '"': re.compile('"'),
    "'": re.compile(r"'(?!\w)"),
    "`": re.compile(r"`|'(?!\w)"),
    "``": re.compile("``|''|\""),
    "''": re.compile("''|\""),
}

_UNITS = (
    "mm|cm|km|mi|ft|in|kg|mg|g|lbs?|oz|ml|kb|mb|gb|tb|ms|h|hrs?|mins?|secs?|yrs?|mph|kph|kmh|hp"
    "|kw|kwh|[kmg]?hz|am|pm|usd|eur|gbp|percent|thousand|million|billion"
    "|(?:second|minute|hour|day|week|month|year|mile|meter|metre|gram|ton|dollar|euro|star)s?"
)
_NUMERAL = r"-?[\d,.]*+(?<=\d)"
_MEASUREMENT = re.compile(rf"({_NUMERAL})({_UNITS})((?:[-/][a-z]++)*)", re.I)  # 10km/h
_COUNTED_WORD = re.compile(rf"({_NUMERAL})()((?:[-/][a-z]{{3,}}+)+)")  # 30-day
_PREFIXED_NUMBER = re.compile(r"(top|bottom|first|last|under|over|pre|post|mid)-?(\d++s?)", re.I)
_DIGIT = re.compile(r"\d")
_PART = re.compile(r"[^-/_]+")

_CLITICS = {
    "n't": "not",
    "'s": "'s",
    "'re": "are",
    "'ve": "have",
    "'ll": "will",
    "'d": "would",
    "'m": "am",
}
_CLITIC = re.compile(rf"(?<=.)(?:{'|'.join(_CLITICS)})$", re.I)
_NEGATED_STEMS = {"wo": "will", "ca": "can", "sha": "shall", "ai": "is"}
_WITHOUT_APOSTROPHE = {
    stem + clitic.replace("'", ""): (len(stem), _CLITICS[clitic])
    for clitic, stems in {
        "n't": "do does did is are was were has have had could should would wo ca",
        "'s": "what who where when how that there",
        "'ve": "i we you they",
        "'re": "you they",
    }.items()
    for stem in stems.split()
} | {"cannot": (3, "not")}

_Cut = tuple[int, int, str]  # start, end, word


def tokenize(question: str) -> list[Token]:
    """The words, numbers, codes, quoted strings and symbols of a question, in order."""
    plain = question.translate(_PLAIN)
    tokens: list[Token] = []
    never_closed: set[str] = set()
    position = 0
    while found := _NEXT.search(plain, position):
        start, position = found.span()
        if found.lastgroup != "quote":
            for first, last, word in _cuts(found):
                tokens.append(Token(question[first:last], word, first, last))
        elif _follows_word(found):
            if found[0] == "'" and plain[start - 1] in "sS":
                tokens.append(Token(question[start], "'s", start, position))
        elif found[0] not in never_closed:
            if closer := _CLOSERS[found[0]].search(plain, position):
                text = question[position : closer.start()]
                position = closer.end()
                tokens.append(Token(text, _fold(text), start, position, quoted=True))
            else:
                never_closed.add(found[0])
    return tokens


def _fold(text: str) -> str:
    return unicodedata.normalize("NFC", text.casefold())


def _follows_word(quote: re.Match[str]) -> bool:
    """Whether the mark is a possessive or stands for inches, and so opens nothing."""
    before = quote.string[quote.start() - 1 : quote.start()]
    return before.isalnum() if quote[0] == "'" else before.isdigit()


def _cuts(found: re.Match[str]) -> Iterator[_Cut]:
    text, (start, end) = found[0], found.span()
    if found.lastgroup == "run":
        yield from _cut_run(text, start)
    elif found.lastgroup == "abbreviation":
        yield start, end, _fold(text).removesuffix(".")
    else:
        yield start, end, _OPERATORS.get(text) or _fold(text)


def _cut_run(run: str, start: int) -> Iterator[_Cut]:
    """Cut letters and digits that were typed with no space between them."""
    if not _DIGIT.search(run):
        yield from _cut_words(run, start)
    elif found := _MEASUREMENT.fullmatch(run) or _COUNTED_WORD.fullmatch(run):
        yield start, start + found.end(1), found[1]
        yield from _cut_words(run[found.end(1) :], start + found.end(1))
    elif found := _PREFIXED_NUMBER.fullmatch(run):
        yield start, start + found.end(1), _fold(found[1])
        yield start + found.start(2), start + len(run), _fold(found[2])
    else:
        yield from _cut_contraction(run, start)


def _cut_words(run: str, start: int) -> Iterator[_Cut]:
    for part in _PART.finditer(run):
        yield from _cut_contraction(part[0], start + part.start())


def _cut_contraction(text: str, start: int) -> Iterator[_Cut]:
    word, end = _fold(text), start + len(text)
    if word in _WITHOUT_APOSTROPHE and text.isascii():
        length, clitic = _WITHOUT_APOSTROPHE[word]
    elif "'" in text and (found := _CLITIC.search(text)):
        length, clitic = found.start(), _CLITICS[_fold(found[0])]
    else:
        yield start, end, word
        return
    stem = _fold(text[:length])
    yield start, start + length, _NEGATED_STEMS.get(stem, stem) if clitic == "not" else stem
    yield start + length, end, clitic
