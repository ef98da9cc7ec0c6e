"""The meaning of each rule of english.lark: one function for each alias."""

from nldb.parsing.rules import (
    analysis,
    expressions,
    measuring,
    modifiers,
    nouns,
    predicates,
    sentences,
    superlatives,
    tests,
    verbs,
)

__all__ = [
    "analysis",
    "expressions",
    "measuring",
    "modifiers",
    "nouns",
    "predicates",
    "sentences",
    "superlatives",
    "tests",
    "verbs",
]
