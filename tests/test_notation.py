import pytest
from lark import Lark, UnexpectedInput

from nldb.parsing.notation import domain_grammar


@pytest.fixture(scope="module")
def earley(sample_shop):
    return Lark(domain_grammar(sample_shop.responder.lexicon))


@pytest.mark.parametrize(
    ("question", "terminal", "words"),
    [
        ("How many customers are there?", "ENTITY", "customers"),
        ("customers in United Kingdom", "VALUE", "United Kingdom"),
        ("average price by category", "ATTRIBUTE", "price"),
        ("products with price over 20", "ATTRIBUTE", "price"),
        ("discontinued products", "FLAG", "discontinued"),
    ],
)
def test_lark_parses_simple_questions(earley, question, terminal, words):
    tokens = earley.parse(question).scan_values(lambda _: True)
    assert (terminal, words) in [(token.type, str(token)) for token in tokens]


@pytest.mark.parametrize("question", ["how many zebras are there", "customersin Germany"])
def test_other_words_do_not_parse(earley, question):
    with pytest.raises(UnexpectedInput):
        earley.parse(question)


def test_stored_text_cannot_break_the_notation(cli, products_file):
    names = ['7" Pan', "a\\b/c", "end\\", 'x\\"y', "a|b) //c", "two\nlines", "Żubr", "Bob'''s"]
    parser = Lark(cli("grammar", "--db", products_file([(name, 1) for name in names])).stdout)
    for name in filter(str.isprintable, names):
        assert name in parser.parse(f"price of {name}").scan_values(lambda _: True)
