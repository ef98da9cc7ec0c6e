"""Find numbers written in digits, in words, or in both."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from nldb.language.tokens import Token


class NumberSpan(NamedTuple):
    """A number over the tokens `start` up to `end`."""

    start: int
    end: int
    value: int | float
    ordinal: bool = False
    symbol: str | None = None  # a currency sign or "%" that the span includes


class _Amount(NamedTuple):
    end: int
    value: Decimal
    ordinal: bool = False


def _numbered(names: str, first: int, step: int = 1) -> dict[str, int]:
    return {name: first + index * step for index, name in enumerate(names.split())}


_CARDINALS = _numbered(
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
    " fifteen sixteen seventeen eighteen nineteen",
    0,
) | _numbered("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10)
_ORDINALS = (
    _numbered(
        "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
        " thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth",
        1,
    )
    | _numbered("twentieth thirtieth fortieth fiftieth sixtieth seventieth eightieth", 20, 10)
    | {"ninetieth": 90, "hundredth": 100, "thousandth": 1000}
)
_TIMES = _numbered("once twice thrice", 1)
_SUFFIXES = {"": 1, "k": 10**3, "m": 10**6, "mn": 10**6, "b": 10**9, "bn": 10**9}
_SCALES = {
    "dozen": 12,
    "hundred": 100,
    "thousand": 10**3,
    "k": 10**3,
    "million": 10**6,
    "millions": 10**6,
    "mn": 10**6,
    "billion": 10**9,
    "billions": 10**9,
    "bn": 10**9,
    "trillion": 10**12,
}
_SCALES_THAT_STAND_ALONE = ("dozen", "hundred", "thousand", "million", "billion", "trillion")
_FRACTIONS = {
    ("a",): Decimal(1),
    ("half", "a"): Decimal("0.5"),
    ("half", "of", "a"): Decimal("0.5"),
    ("a", "half"): Decimal("0.5"),
    ("a", "quarter"): Decimal("0.25"),
    ("a", "quarter", "of", "a"): Decimal("0.25"),
    ("quarter", "of", "a"): Decimal("0.25"),
}
_CURRENCIES = ("$", "€", "£")
_LARGEST = 2**63 - 1  # what a database can be given as an integer
_DIGITS = re.compile(
    r"(-?(?:(?:\d{1,3}(?:,\d{3}){1,6}|\d{1,19})(?:\.\d{1,20})?|\.\d{1,20}))(k|mn?|bn?|)", re.ASCII
)
_ORDINAL_DIGITS = re.compile(r"(\d{1,9})(?:st|nd|rd|th)", re.ASCII)
_QUOTED_NUMBER = re.compile(r"-?(?:0|[1-9]\d*+)(?:\.\d++)?", re.ASCII)
_PADDING = [""] * 6  # lets a rule look past either end of the question


def find_numbers(tokens: Sequence[Token]) -> list[NumberSpan]:
    """The longest number at each place, and after it the "2" of "2 million" or of "2m"."""
    words = [_word(token) for token in tokens] + _PADDING
    spans: list[NumberSpan] = []
    index = 0
    while index < len(tokens):
        span = _signed(words, index, tokens)
        if span is None:
            index += 1
            continue
        spans.append(span)
        spans.extend(_unscaled(words, span, tokens))
        index = span.end
    return spans


def _word(token: Token) -> str:
    """Quotes make text of everything but a plain numeral."""
    return "" if token.quoted and not _QUOTED_NUMBER.fullmatch(token.word) else token.word


def _plain(value: Decimal) -> int | float:
    return int(value) if value == int(value) else float(value)


def _signed(words: list[str], start: int, tokens: Sequence[Token]) -> NumberSpan | None:
    """An amount with its sign and symbol: "minus five", "-$20", "15%"."""
    negative = _is_minus(words, start, tokens)
    index = start + negative
    symbol = words[index] if words[index] in _CURRENCIES else None
    amount = _amount(words, index + bool(symbol))
    if amount is None or abs(amount.value) > _LARGEST:
        return None
    end = amount.end
    if amount.ordinal and (negative or symbol):
        return None
    if not symbol and not amount.ordinal and _is_trailing_symbol(words, end):
        symbol, end = words[end], end + 1
    value = _plain(-amount.value if negative else amount.value)
    return NumberSpan(start, end, value, amount.ordinal, symbol)


def _is_minus(words: list[str], index: int, tokens: Sequence[Token]) -> bool:
    if words[index] == "minus":
        # After a noun it subtracts: "price minus 5".
        return words[index - 1] in ("", "than", "below", "above", "under", "over", "is", "of")
    if words[index] == "-" and words[index + 1] in _CURRENCIES:
        joins_a_range = index > 0 and tokens[index - 1].end == tokens[index].start
        joins_a_range = joins_a_range and words[index - 1][-1:].isalnum()
        return tokens[index].end == tokens[index + 1].start and not joins_a_range
    return words[index] == "negative"


def _is_trailing_symbol(words: list[str], index: int) -> bool:
    if words[index] in _CURRENCIES:
        return not _DIGITS.fullmatch(words[index + 1])
    return words[index] == "%"


def _unscaled(words: list[str], span: NumberSpan, tokens: Sequence[Token]) -> list[NumberSpan]:
    """The figure alone, as a column may be kept in millions and "2m" may be metres."""
    for index in range(span.start, span.end):
        if digits := _DIGITS.fullmatch(words[index]):
            may_be_a_unit = tokens[index].text.endswith("m") and span.symbol is None
            if may_be_a_unit or (index + 1 < span.end and words[index + 1] in _SCALES):
                return [NumberSpan(index, index + 1, _plain(Decimal(digits[1].replace(",", ""))))]
    return []


def _amount(words: list[str], start: int) -> _Amount | None:
    word = words[start]
    if word in _TIMES:
        return _Amount(start + 1, Decimal(_TIMES[word]))
    if found := _ORDINAL_DIGITS.fullmatch(word):
        return _Amount(start + 1, Decimal(found[1]), ordinal=True)
    if found := _DIGITS.fullmatch(word):
        value = Decimal(found[1].replace(",", "")) * _SUFFIXES[found[2]]
        return _scaled(words, _Amount(start + 1, value))
    head = _fraction_of_scale(words, start) or _below_hundred(words, start)
    if head is None or head.ordinal:
        return head
    return _with_remainder(words, head, takes_and=words[start - 1] != "between")


def _fraction_of_scale(words: list[str], start: int) -> _Amount | None:
    """What comes before the scale in "a hundred", "half a million" and a bare "dozen"."""
    if words[start] in _SCALES_THAT_STAND_ALONE:
        return _Amount(start, Decimal(1))
    if words[start] in ("a", "half", "quarter"):
        for phrase, value in _FRACTIONS.items():
            end = start + len(phrase)
            if tuple(words[start:end]) == phrase and words[end] in _SCALES_THAT_STAND_ALONE:
                return _Amount(end, value)
    return None


def _below_hundred(words: list[str], start: int) -> _Amount | None:
    word, following = words[start], words[start + 1]
    if word in _ORDINALS:
        return _Amount(start + 1, Decimal(_ORDINALS[word]), ordinal=True)
    if word not in _CARDINALS:
        return None
    value = Decimal(_CARDINALS[word])
    units = _CARDINALS.get(following) or _ORDINALS.get(following, 0)
    if value >= 20 and 0 < units < 10:
        return _Amount(start + 2, value + units, ordinal=following in _ORDINALS)
    if following == "point" and _CARDINALS.get(words[start + 2], 10) < 10:
        end, place = start + 2, Decimal(1)
        while _CARDINALS.get(words[end], 10) < 10:
            place /= 10
            value, end = value + _CARDINALS[words[end]] * place, end + 1
        return _Amount(end, value)
    return _Amount(start + 1, value)


def _scaled(words: list[str], amount: _Amount) -> _Amount:
    """Apply "and a half", then ever larger scales: "two and a half hundred thousand"."""
    end, value, _ = amount
    if words[end : end + 3] == ["and", "a", "half"]:
        end, value = end + 3, value + Decimal("0.5")
    last = 1
    while _SCALES.get(words[end], 0) > last:
        last = _SCALES[words[end]]
        end, value = end + 1, value * last
    return _Amount(end, value)


def _with_remainder(words: list[str], head: _Amount, takes_and: bool) -> _Amount:
    """Add ever smaller groups: "two million | three hundred and five thousand | and six"."""
    total = _group(words, head, takes_and)
    while words[total.end - 1] in _SCALES and (rest := _rest(words, total.end, takes_and)):
        group = _group(words, rest, takes_and)
        if not 0 < group.value < _SCALES[words[total.end - 1]]:
            break
        total = _Amount(group.end, total.value + group.value)
    return total


def _group(words: list[str], head: _Amount, takes_and: bool) -> _Amount:
    """Up to three digits and their scale: "three hundred and five thousand"."""
    if words[head.end] == "hundred":
        rest = _rest(words, head.end + 1, takes_and)
        if rest and words[rest.end] != "hundred":
            head = _Amount(rest.end, head.value * 100 + rest.value)
    return _scaled(words, head)


def _rest(words: list[str], start: int, takes_and: bool) -> _Amount | None:
    rest = _below_hundred(words, start + (takes_and and words[start] == "and"))
    return None if rest is None or rest.ordinal else rest


def scale_of(word: str) -> int:
    """What a word multiplies a number by: 1,000 for "thousand" and for "70k"."""
    suffix = word.lstrip("0123456789.,")
    return _SCALES.get(word) or (_SUFFIXES.get(suffix, 1) if suffix != word else 1)
