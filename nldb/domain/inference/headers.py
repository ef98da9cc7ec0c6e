"""Read what people write in a header besides its name: slashes, asides and signs."""

from __future__ import annotations

import re

from nldb.domain.model import Words
from nldb.domain.text import split_identifier, word_set
from nldb.words.concepts import expansions
from nldb.words.dictionary import can_be, is_word
from nldb.words.morphology import is_plural
from nldb.words.store import listed_in_order, listed_words
from nldb.words.units import unit_named

_ASIDE = re.compile(
    r"""\s* [(\[] \s* (?:
          [01] \s* (?:-|to|\u2013) \s* (?:[3-7]|10|100) | (?:out\ of\ |/ \s* |max\ ) \d+
        | (?:if|where|please) \ [^)\]]* | optional | auto | calculated | formula | free\ text
        | (?:dd?|mm?|yyyy) [-/.] (?:dd?|mm?) [-/.] (?:yy|yyyy|dd) | hh?:mm(?::ss)?
        ) \s* [)\]]
      | \s* (?:/ \s* | \ out\ of\ ) (?:5|10|20|100) $""",
    re.VERBOSE | re.IGNORECASE,
)
_GRADED = re.compile(r"score|rat(ing|e)|mark|grade|csat|satisf|apprais|level|prior|sever|risk|qual")
_OPENING = re.compile(r"(?:of which|o/w|your|our)[ :]+(?=\w)(?!.*\?)", re.IGNORECASE)
_MAYBE_PLURAL = re.compile(r"(?<=[a-z])(?:\(s\)|'s$)", re.IGNORECASE)
_NUMBER = re.compile(r"^nos?\. ?(?=[a-z])", re.IGNORECASE)
_NUMERALS = re.compile(r"(?<= )([1-9]|10)'?s\b(?!\))")  # `Under 5s`
_PLURALS = listed_in_order("column_names.txt", "plural numeral")
_STARS = re.compile(r"(?<!rating )\(stars\)", re.IGNORECASE)
_TONNES = re.compile(r"(?<=\()t(?=\))|(?<=[ (])t(?=/(?:ha|ac))")
_YEARLY = re.compile(r"(?<=[ (])p\.a\b\.?", re.IGNORECASE)
_SLASHED = re.compile(r"(?<![\w/])[a-z]/[a-z](?![\w/])", re.IGNORECASE)
_PAIR = re.compile(r"(\w+|[$£€]) ?/ ?(?=([a-z]+\d?)\b(?! ?/))", re.IGNORECASE)
_HUMPED = re.compile(r"\b[a-zA-Z][a-z]*[A-Z][a-z]+\b")
_STOPPED = re.compile(r"\b([a-z]{3,4})\.(?= |$)", re.IGNORECASE)
_CHOICE = re.compile(r"(?:([\w ]+?) )?([a-z]{3,}(?: ?/ ?[a-z]{3,})+)", re.IGNORECASE)
_SPEEDS = {"km/h": "kmh", "km/hr": "kmh", "m/s": "mps", "mi/h": "mph"}
_AGES = word_set("age aged population pop")
_PRICES = listed_words("column_names.txt", "before slash")
_EACH = listed_words("column_names.txt", "after slash")


def spelt_out(header: str) -> str:
    """`Score (1-5)` is a score, `of which VAT` is VAT, and `t/ha` is tonnes per hectare."""
    if header.isidentifier():
        return header
    text = _MAYBE_PLURAL.sub("s", _without_aside(header))
    if opening := _OPENING.match(text):
        text = text[opening.end() :]
    text = _NUMERALS.sub(lambda found: _PLURALS[int(found[1]) - 1], text)
    text = _STARS.sub("star rating", text)
    text = _TONNES.sub("tonnes", text)
    text = _YEARLY.sub("per year", text)
    text = _NUMBER.sub("number ", text)
    for written, symbol in _SPEEDS.items():
        text = re.sub(rf"\b{written}\b", symbol, text)
    text = _SLASHED.sub(_initials, text)
    text = _PAIR.sub(_rate, text)
    text = _STOPPED.sub(_unstopped, text.replace("US$", "$"))
    # Among words set apart by spaces, "YouTube" and "kWh" are one word each.
    return _HUMPED.sub(lambda found: found[0].lower(), text) if " " in header else text


def alternatives(header: str) -> list[Words]:
    """`Billing Town/City` is a billing town and a billing city."""
    choice = _CHOICE.fullmatch(spelt_out(header).strip()) if "/" in header else None
    nouns = split_identifier(choice[2]) if choice else ()
    if not choice or not all(can_be(noun, "noun") for noun in nouns):
        return []
    return [(*split_identifier(choice[1] or ""), noun) for noun in nouns]


def _without_aside(header: str) -> str:
    """A range is the scale of a score, but in `Children (0-5)` it says who is counted."""
    aside = _ASIDE.search(header)
    if aside is None or not aside.start():
        return header
    is_range = re.search(r"\d\s*(-|to|\u2013)", aside[0]) is not None
    front = header[: aside.start()]
    is_of_many = any(is_plural(word) or word in _AGES for word in split_identifier(front))
    is_band = is_range and is_of_many and not _GRADED.search(front.lower())
    is_scale = any(map(str.isdigit, aside[0])) and not aside[0].strip(" ([")[0].isalpha()
    is_scale |= "out of" in aside[0].lower()
    said = " score" * (is_scale and not _GRADED.search(front.lower()))  # `Service /10`
    return header if is_band else front + said + header[aside.end() :]


def _initials(found: re.Match[str]) -> str:
    """`W/C` is a week commencing. After a price, `p/n` is per night and no part number."""
    keys = (f"> {found[0].lower()}",) * bool(found.start()) + (found[0].lower(),)
    return next((meaning for key in keys for meaning in expansions(key)), found[0])


def _rate(found: re.Match[str]) -> str:
    """A slash before a unit is "per", unless both sides name a time: `Month/Year`, `Day/Night`."""
    front, back = found[1].lower(), found[2].lower()
    above, below = unit_named(front), unit_named(back)
    is_time = above is not None and above.dimension == "time" and not is_plural(front)
    is_choice = is_time and is_word(front) and front != "hr"
    is_unit = below is not None and not below.dimension.startswith("money") and not is_plural(back)
    is_each = back in _EACH and (is_plural(front) or above or front in _PRICES)
    is_choice |= len(front) == len(back) == 1 and front.isalpha()  # initials
    if is_choice or not (is_unit or is_each):
        return found[0]
    return f"{'pence' if front == 'p' else found[1]} per "


def _unstopped(found: re.Match[str]) -> str:
    """With a full stop, `Cat.` is no animal."""
    word = found[1].lower()
    meanings = expansions(word) if is_word(word) else ()
    return meanings[0] if len(meanings) == 1 and meanings[0].startswith(word) else found[0]
