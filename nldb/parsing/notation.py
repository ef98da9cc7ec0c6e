"""The domain grammar as one text that Lark can load: the English rules, and a database's words."""

from __future__ import annotations

import textwrap
from collections import defaultdict
from collections.abc import Iterator

from nldb.domain.model import Kind, Words
from nldb.language.lexicon import Lexicon
from nldb.language.vocabulary import function_phrases, word_class
from nldb.parsing.grammar import rules_text, terminals
from nldb.words.morphology import plural

VALUES_LISTED = 50

_HEADING = f"""
// Terminals: this database's names, the {VALUES_LISTED} commonest values of each column, and
// the function words. nldb itself finds more senses than a list can hold: every stored value,
// misspellings, related words, and numbers and dates written in many more ways.
"""
_FOOTER = r"""
WORD_END: /(?!(?<=\w)\w)/
%ignore PASSED_OVER
%ignore /[\s?.!,']/
"""
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_PERIOD = "(day|week|month|quarter|year)s?"
_PATTERNS = {
    "COMPARATOR": [r"[a-z]{2,}er than"],
    "DATE": [
        r"\d{4}(-\d\d){0,2}",
        rf"{_MONTH} \d{{4}}",
        rf"(this|last|next) (\d+ )?{_PERIOD}",
        "today|yesterday",
    ],
    "NUMBER": [r"-?\$?\d+([,.]\d+)*k?", "one|two|three|four|five|six|seven|eight|nine|ten"],
    "ORDINAL": [r"\d+(st|nd|rd|th)", "second|third|fourth|fifth"],
    "PREVIOUS": ["they|them|their|those|these"],
    "SUPERLATIVE": ["[a-z]{2,}est"],
    "TEXT": ['"[^"]*"'],
    "UNIT": [_PERIOD, "(hour|minute|second)s?"],
}
_NO_WORDS = "/(?!)./  // none in this database"
# A period is a column that is worked out from a date.
_FOLDED = {"GRAIN": "ATTRIBUTE", "PERIODIC": "BY_PERIOD"}


def domain_grammar(lexicon: Lexicon) -> str:
    phrases = defaultdict(list)
    for terminal, phrase in _phrases(lexicon):
        if phrase and phrase.isprintable():
            phrases[_FOLDED.get(terminal, terminal)].append(phrase)
    definitions = (_definition(name, phrases[name]) for name in [*terminals(), "PASSED_OVER"])
    return rules_text() + _HEADING + "\n" + "".join(definitions) + _FOOTER


def _phrases(lexicon: Lexicon) -> Iterator[tuple[str, str]]:
    for phrase, senses in function_phrases().items():
        yield from ((terminal, phrase) for terminal, _ in senses)
    for word in sorted(word_class("link") | word_class("filler")):
        yield "PASSED_OVER", word
    for entity in lexicon.domain.entities:
        yield from _nouns("ENTITY", entity.words, *entity.synonyms)
        for attribute in entity.attributes:
            if attribute.kind is Kind.FLAG:
                yield "FLAG", attribute.name.removeprefix("is ").removeprefix("has ")
            else:
                yield from _nouns("ATTRIBUTE", attribute.words, *attribute.synonyms)
            if attribute.kind in (Kind.CATEGORY, Kind.LABEL):
                yield from (("VALUE", v) for v in lexicon.values.examples(attribute, VALUES_LISTED))
    for link in lexicon.domain.links:
        yield from _nouns("ROLE", link.role, *link.synonyms)
    for taught in lexicon.taught.values():
        yield from ((sense.terminal, " ".join(words)) for words, sense in taught)


def _nouns(terminal: str, *names: Words) -> Iterator[tuple[str, str]]:
    for words in filter(None, names):
        yield terminal, " ".join(words)
        yield terminal, " ".join((*words[:-1], plural(words[-1])))


def _definition(name: str, phrases: list[str]) -> str:
    options = [_literal(phrase) for phrase in dict.fromkeys(phrases)]
    options += [f"/({pattern})/i" for pattern in _PATTERNS.get(name, ())]
    if not options:
        return f"{name}: {_NO_WORDS}\n"
    # Lark goes on to another line only before a bar, so other spaces are hidden from the wrapping.
    glued = " ".join(f"| {option}".replace(" ", "\0") for option in options)
    lines = textwrap.wrap(
        f"{name}:\0({glued[2:]})\0WORD_END",
        width=100,
        subsequent_indent="    ",
        break_long_words=False,
        break_on_hyphens=False,
    )
    return "\n".join(lines).replace("\0", " ") + "\n"


def _literal(phrase: str) -> str:
    if "\\" in phrase or "'''" in phrase:  # Lark's strings garble these
        pattern = "".join(
            c if c.isalnum() else f"\\{ord(c):03o}" if c.isascii() else c for c in phrase
        )
        return f"/{pattern}/i"
    return '"' + phrase.replace('"', '\\"') + '"i'
