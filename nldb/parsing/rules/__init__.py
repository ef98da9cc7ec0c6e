"""The meaning of each rule of english.lark: one function for each alias."""

from nldb.parsing.rules import analysis, expressions, nouns, predicates, sentences, tests, verbs

__all__ = ["analysis", "expressions", "nouns", "predicates", "sentences", "tests", "verbs"]
