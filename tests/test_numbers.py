import pytest

from nldb.language.numbers import NumberSpan, find_numbers
from nldb.language.tokens import tokenize


def values(question):
    return [number.value for number in find_numbers(tokenize(question))]


@pytest.mark.parametrize(
    ("text", "value", "ordinal", "symbol"),
    [
        ("1,200.50", 1200.5, False, None),
        ("-5", -5, False, None),
        ("minus five", -5, False, None),
        ("1.1k", 1100, False, None),
        ("2M", 2_000_000, False, None),
        ("4.35 billion", 4_350_000_000, False, None),
        ("9223372036854775807", 2**63 - 1, False, None),
        ("'42'", 42, False, None),
        ("$20", 20, False, "$"),
        ("-£1.5m", -1_500_000, False, "£"),
        ("20€", 20, False, "€"),
        ("12.5%", 12.5, False, "%"),
        ("zero", 0, False, None),
        ("twenty-five", 25, False, None),
        ("two point five", 2.5, False, None),
        ("a hundred", 100, False, None),
        ("a hundred and five", 105, False, None),
        ("fifteen hundred", 1500, False, None),
        ("a dozen", 12, False, None),
        ("half a million", 500_000, False, None),
        ("two and a half million", 2_500_000, False, None),
        ("two million three hundred and five thousand and six", 2_305_006, False, None),
        ("once", 1, False, None),
        ("twice", 2, False, None),
        ("third", 3, True, None),
        ("3rd", 3, True, None),
        ("twenty first", 21, True, None),
    ],
)
def test_one_number(text, value, ordinal, symbol):
    tokens = tokenize(text)
    found = find_numbers(tokens)[0]
    assert found == NumberSpan(0, len(tokens), value, ordinal, symbol)
    assert type(found.value) is type(value)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("2 million", [2_000_000, 2]),
        ("taller than 2m", [2_000_000, 2]),
        ("twenty five", [25]),
        ("one two", [1, 2]),
        ("between one hundred and two hundred", [100, 200]),
        ("one thousand and five thousand", [1000, 5000]),
        ("$10-$20", [10, 20]),
        ("price minus 5", [5]),
        ("top 5 $20 items", [5, 20]),
    ],
)
def test_several_numbers(question, expected):
    assert values(question) == expected


def test_a_plus_is_left_for_the_grammar():
    assert find_numbers(tokenize("10+")) == [NumberSpan(0, 1, 10)]


@pytest.mark.parametrize(
    "text",
    ["inf", "nan", "1e999", "9" * 20, "9" * 5000, "K2", "1990s", "2024-03-15", "²", "a", "half"],
    ids=lambda text: text[:21],
)
def test_not_a_number(text):
    assert values(text) == []


def test_quoted_words_and_codes_are_text():
    assert values("'ten' or '0042'") == []
