"""The meaning of each rule of english.lark: one function for each alias."""

from nldb.parsing.rules import (
    analysis,
    comparisons,
    expressions,
    measuring,
    modifiers,
    nouns,
    predicates,
    sentences,
    superlatives,
    verbs,
)

__all__ = [
    "analysis",
    "comparisons",
    "expressions",
    "measuring",
    "modifiers",
    "nouns",
    "predicates",
    "sentences",
    "superlatives",
    "verbs",
]
