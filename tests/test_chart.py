"""The chart parser recognises just what Lark's Earley parser does, on the same rules."""

import random
import subprocess
import sys
from collections import defaultdict

from lark import Lark
from lark.exceptions import UnexpectedInput

from nldb.language.lattice import Lattice
from nldb.language.senses import Sense, Weight, Word
from nldb.language.tokens import Token
from nldb.parsing.chart import Beam, Chart
from nldb.parsing.grammar import ACTIONS, SENTENCE, english, rules_text, terminals
from nldb.parsing.rules import register_rules
from nldb.ranking.weights import Weights

WIDE = Beam(width=50, sentence_width=50, margin=1000, span_margin=1000, work=10**9)
NO_SKIPPING = Weights({"skip": -1e6})


def chart_accepts(symbols):
    words = [Word(Token(s, s, 0, 0, False), s, (s,), Weight.CONTENT, "noun") for s in symbols]
    senses = [Sense(i, i + 1, symbol, "meaning") for i, symbol in enumerate(symbols)]
    lattice = Lattice("", words, senses, [[s] for s in senses], [("skip",)] * len(words), {}, None)
    chart = Chart(english(), lattice, lambda *_: [("meaning", ())], NO_SKIPPING.of_rules, WIDE)
    return any(score > -1e5 for score, _ in chart.parse())


def size(rule, rules):
    """The smallest rule of each category leads to terminals without recursion."""
    is_recursive = rule.category in rule.symbols
    return is_recursive, len(rule.symbols), sum(symbol in rules for symbol in rule.symbols)


def derive(symbol, rules, rng, depth=0):
    if symbol not in rules:
        return [symbol]
    choices = rules[symbol]
    rule = rng.choice(choices) if depth < 4 else min(choices, key=lambda r: size(r, rules))
    return [leaf for part in rule.symbols for leaf in derive(part, rules, rng, depth + 1)]


def test_chart_agrees_with_earley():
    definitions = "".join(f'{name}: "<{name}>"\n' for name in terminals())
    earley = Lark(
        f"{rules_text()}\n{definitions}", parser="earley", lexer="basic", ambiguity="forest"
    )
    rules, rng, verdicts = defaultdict(list), random.Random(1), []
    for rule in english().rules:
        rules[rule.category].append(rule)
    while len(verdicts) < 120:
        symbols = derive(SENTENCE, dict(rules), rng)
        if len(symbols) > 6:
            continue
        if len(verdicts) % 2:
            symbols[rng.randrange(len(symbols))] = rng.choice(terminals())
        try:
            earley.parse("".join(f"<{symbol}>" for symbol in symbols))
            verdicts.append(True)
        except UnexpectedInput:
            verdicts.append(False)
        assert chart_accepts(symbols) == verdicts[-1], symbols
    assert 10 < sum(verdicts) < 110


def test_every_alias_has_a_meaning_and_every_meaning_a_rule():
    register_rules()
    assert {rule.action for rule in english().rules} - {None} == set(ACTIONS)


def test_the_passes_can_be_imported_before_the_rules():
    subprocess.run([sys.executable, "-c", "import nldb.parsing.resolve.assembly"], check=True)
