"""Decide what a column means, and how it is stored, from its name and its values."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from nldb.domain.catalog.tables import Column, Declared
from nldb.domain.inference.naming import Name
from nldb.domain.inference.quirks import note_quirks
from nldb.domain.model import Attribute, Entity, Kind, Storage, Stored, Words
from nldb.domain.profile.columns import Profile
from nldb.domain.profile.formats import FORMATS, ISO_DATE, NUMBER
from nldb.domain.shapes.cues import says
from nldb.domain.text import word_set
from nldb.words.concepts import expansions
from nldb.words.dictionary import can_be, is_word, names_person, names_place
from nldb.words.morphology import is_participle, is_plural, singular
from nldb.words.store import listed_words
from nldb.words.units import magnitude, unit_named

KEY_WORDS = listed_words("column_kinds.txt", "key")
_DIALLED = listed_words("column_kinds.txt", "dialled")
_DOTTED = listed_words("column_kinds.txt", "dotted")
_NUMBERED = listed_words("column_kinds.txt", "numbered")
_NUMBERED_IN_TURN = listed_words("column_kinds.txt", "numbered in turn")
_CLASSIFICATIONS = listed_words("column_kinds.txt", "classification")
_FREE_TEXT = listed_words("column_kinds.txt", "free text")
_CATEGORIES = listed_words("column_kinds.txt", "category")
COUNTS = listed_words("column_kinds.txt", "count")
_FLAG_STARTS = listed_words("column_kinds.txt", "flag start")
_FLAG_ENDS = listed_words("column_kinds.txt", "flag end")
_MOMENTS = listed_words("column_kinds.txt", "moment")
_PLACED = re.compile(r"(on|off)([a-z]{4,})")  # `onboard` is also written "on board"
_ENCODINGS = word_set("utc gmt unix unixtime epoch")
_TIMES = word_set("time timestamp login ts")
_YEARS = listed_words("column_kinds.txt", "year")
_YES_AND_NO = (("1", "0"), ("y", "n"), ("yes", "no"), ("true", "false"), ("t", "f"))
_UNANSWERED = word_set("na n/a null - ?")
_TICKS = listed_words("column_kinds.txt", "tick")
_SIGNED = listed_words("column_kinds.txt", "signed")
_SYMBOL_UNITS = {"$": "dollar", "€": "euro", "£": "pound sterling", "¥": "yen", "%": "percent"}
_PREPOSITIONS = word_set("of in per for")
_MONEY = listed_words("column_kinds.txt", "money")
_CURRENCIES = listed_words("column_kinds.txt", "sign of money")
_OF_ANY_FIGURE = word_set("amount total value")  # `rain_total_mm`
_MAGNITUDES = {"000": "thousands", "mn": "millions", "mln": "millions", "bn": "billions"}
_MAGNITUDES_OF_MONEY = {"k": "thousands", "m": "millions", "mm": "millions"}
_NOUGHTS_AND_ONES = ((0, 1, 2), (1, 1, 1))  # as the lowest, the highest and how many differ
_FEWEST_SWITCHES = 3
_LARGEST_TYPED_QUANTITY = 1e14
_JULIAN_DAYS = (2_378_497, 2_524_594)  # the years 1800 to 2200
_LATEST_SECOND = 4.2e9  # in the year 2103


@lru_cache(maxsize=10_000)
def head_of(words: Words) -> str:
    """The word that says what a name is of: "count" in "room count", "date" in "date of birth"."""
    end = next((i for i, word in enumerate(words) if i and word in _PREPOSITIONS), len(words))
    lettered = [word for word in words[:end] if not word.isdigit()]
    return singular(lettered[-1]) if lettered else words[0]


def is_key_name(words: Words) -> bool:
    is_count = "number" in words[:-1] and not words[-1].isdigit()  # "number of seats"
    return (head_of(words) in KEY_WORDS and not is_count) or words[-1] == "id"


def is_dialled(words: Words) -> bool:
    """Whether it names digits that are only ever copied: a phone number, a postcode."""
    head = head_of(words)
    return head in _DIALLED or (head in KEY_WORDS and not _DIALLED.isdisjoint(words))


def is_code_name(words: Words) -> bool:
    """Whether it names numerals that count as written, so that 1.10 is not 1.1."""
    return is_key_name(words) or is_dialled(words) or (words[-1] == head_of(words) in _DOTTED)


def read_attribute(
    entity: Entity, column: Column, name: Name, profile: Profile, is_sqlite: bool
) -> Attribute:
    attribute = Attribute(
        entity,
        column.name,
        name.words,
        Kind.TEXT,
        Storage.TEXT,
        synonyms=name.synonyms,
        unique=profile.distinct_count > 0 and not profile.has_repeats,
        has_missing=profile.has_nulls or profile.has_blanks,
        has_blanks=profile.has_blanks and (is_sqlite or column.type is Declared.TEXT),
        has_variants=profile.has_variants,
        has_accents=profile.has_accents,
        is_single=column.is_single,
        is_sampled=profile.is_sampled and not is_sqlite,
        capitals=profile.capitals if profile.has_variants else "",
        distinct_count=profile.distinct_count,
    )
    is_empty = profile.distinct_count == 0
    if profile.usual and not profile.formats and _is_as_usual(attribute, column, profile):
        profile = replace(profile, formats=profile.usual)
    if profile.has_bytes or (column.type is Declared.BYTES and is_empty):
        attribute.kind, attribute.storage = Kind.BLOB, Storage.BYTES
    elif column.type is Declared.BOOLEAN and not is_sqlite:
        attribute.kind, attribute.storage = Kind.FLAG, Storage.BOOLEAN
        attribute.true_values = (True,)
    elif storage := _date_storage(attribute, column, profile, is_sqlite):
        _read_as_date(attribute, storage, column, profile)
    elif true_values := _true_values(attribute, column, profile):
        attribute.kind, attribute.true_values = Kind.FLAG, true_values
        attribute.storage = Storage.TEXT if profile.has_text else Storage.NUMBER
    elif (
        (profile.is_number_text and not (profile.has_fractions and is_code_name(attribute.words)))
        or (profile.has_numbers and not profile.has_text)
        or (is_empty and column.type is Declared.NUMBER)
    ):
        _read_as_number(attribute, profile)
        attribute.unit = None if name.is_symbol else attribute.unit
    else:
        attribute.kind = _text_kind(attribute, profile)
    if attribute.kind is Kind.FLAG:
        _drop_answers(attribute)
    *front, last = attribute.words
    if attribute.kind is Kind.FLAG and front and last in _FLAG_ENDS - {"flag"}:
        attribute.words, attribute.synonyms = (*front, "flag"), (name.words, *name.synonyms)
    if attribute.kind is Kind.FLAG and (parts := _PLACED.fullmatch(last)) and is_word(parts[2]):
        attribute.synonyms += ((*front, *parts.groups()),)
    if attribute.kind is Kind.DATE:
        _drop_encoding(attribute)
    note_quirks(attribute, profile)
    return attribute


def _drop_answers(flag: Attribute) -> None:
    """`Insured (Y/N)` and `Insured Yes or No` are "insured"."""
    for yes, no in _YES_AND_NO:
        for ending in ((yes, no), (no, yes), (yes, "or", no)):
            front = flag.words[: -len(ending)]
            if front and flag.words[len(front) :] == ending:
                flag.words, flag.synonyms = front, (flag.words, *flag.synonyms)


def _drop_encoding(date: Attribute) -> None:
    """Nobody says how a time is kept: `closed_epoch` and `ClosedAtUtc` are "closed at"."""
    *front, last = date.words
    if front and last in _ENCODINGS:
        ending = ("at",) if is_participle(front[-1]) else ()
        date.words, date.synonyms = (*front, *ending), (date.words, *date.synonyms)


def _is_as_usual(attribute: Attribute, column: Column, profile: Profile) -> bool:
    """Whether text holds numbers or dates despite odd cells or unread rows. Codes do not."""
    if NUMBER not in profile.usual:
        # Unread rows could put day and month the other way round.
        return ISO_DATE in profile.usual or not profile.is_sampled
    words, head = attribute.words, head_of(attribute.words)
    if is_key_name(words) or is_dialled(words) or head in _CATEGORIES | _NUMBERED | _FREE_TEXT:
        return False
    is_named = _is_named_quantity(attribute) and head != "value"  # a setting's may be anything
    if column.type is Declared.NUMBER or is_named or "year" in words:
        return True
    are_words = len(profile.odd) <= 3 and not any(map(str.isdigit, "".join(profile.odd)))
    is_amount = profile.has_fractions or bool(profile.noise.strip())
    return are_words and (is_amount or (bool(profile.odd) and profile.distinct_count >= 20))


def _is_named_quantity(attribute: Attribute) -> bool:
    words = map(singular, attribute.words)
    return not (COUNTS | _MONEY).isdisjoint(words) or bool(_unit(attribute))


def _date_storage(
    attribute: Attribute, column: Column, profile: Profile, is_sqlite: bool
) -> Storage | None:
    is_declared = column.type in (Declared.DATE, Declared.TIMESTAMP)
    if is_declared and not is_sqlite:
        return Storage.NATIVE_DATE
    if profile.is_date_text:
        fits = FORMATS[profile.formats[0]]
        # No country writes the month first with dots.
        is_settled = fits.storage is not Storage.DAY_FIRST or fits.separator == "."
        is_settled = is_settled or len(profile.formats) == 1
        return fits.storage if is_settled else Storage.UNSETTLED_DATE
    words = attribute.words
    is_named = (
        is_declared or "date" in words or not _MOMENTS.isdisjoint((head_of(words), words[-1]))
    )
    if profile.low is None or profile.high is None or profile.has_text:
        is_empty = profile.distinct_count == 0 and column.type is not Declared.NUMBER
        return Storage.ISO_DATE if is_empty and is_named and is_sqlite else None
    is_hinted = is_named or not _TIMES.isdisjoint(words) or is_participle(words[-1])
    is_julian = _JULIAN_DAYS[0] < profile.low <= profile.high < _JULIAN_DAYS[1]
    if is_sqlite and is_julian and (is_named or (is_hinted and not _is_named_quantity(attribute))):
        return Storage.JULIAN_DAY
    least = profile.low
    if least == 0:  # for never
        times = [value for value in profile.commonest if isinstance(value, int) and value]
        least = min(times, default=0)
    if not (is_hinted or _could_be_moments(attribute, profile)):
        return None
    for storage, scale in ((Storage.UNIX_SECONDS, 1), (Storage.UNIX_MILLISECONDS, 1000)):
        low, high = least / scale, profile.high / scale
        is_recent = low > (1e8 if is_named else 9e8) and (is_named or high < 2.2e9)
        if 1e8 < high < _LATEST_SECOND and (
            is_recent or (is_named and (scale == 1 or profile.low <= 0))
        ):
            return storage
    return None


def _could_be_moments(attribute: Attribute, profile: Profile) -> bool:
    """Many quantities seldom all fall in the narrow band of recent unix times; codes may."""
    words = attribute.words
    is_quantity = _is_named_quantity(attribute)
    is_code = is_key_name(words) or is_dialled(words) or words[-1] in _NUMBERED
    is_spread = (profile.high or 0) - (profile.low or 0) > (profile.high or 0) / 2000  # ten days
    return profile.distinct_count >= 20 and is_spread and not (is_quantity or is_code)


def _read_as_date(attribute: Attribute, storage: Storage, column: Column, profile: Profile) -> None:
    attribute.kind, attribute.storage = Kind.DATE, storage
    attribute.low, attribute.high = profile.low, profile.high
    attribute.has_time = profile.has_time and not profile.has_meridiem  # then only days are read
    if storage in (Storage.UNIX_SECONDS, Storage.UNIX_MILLISECONDS):
        per_year = 365.2425 * 86_400 * (1 if storage is Storage.UNIX_SECONDS else 1000)
        attribute.low = 1970 + (profile.low or 0) // per_year
        attribute.high = 1970 + (profile.high or 0) // per_year
        attribute.has_time = True
    elif storage is Storage.JULIAN_DAY:
        ends = (profile.low or 0, profile.high or 0)
        attribute.low, attribute.high = (1800 + (day - _JULIAN_DAYS[0]) // 365.2425 for day in ends)
        attribute.has_time = column.type is not Declared.DATE
    elif profile.is_date_text:
        attribute.noise = FORMATS[profile.formats[0]].separator
    else:
        attribute.has_time = column.type is not Declared.DATE


def _true_values(attribute: Attribute, column: Column, profile: Profile) -> tuple[Stored, ...]:
    """The spellings of yes, if the column holds nothing but yes and no."""
    words = attribute.words
    is_named = (
        column.type is Declared.BOOLEAN
        or (words[0] in _FLAG_STARTS and len(words) > 1)
        or not {"is", "has"}.isdisjoint(words[:-1])
        or words[-1] in _FLAG_ENDS
        or column.name.endswith("?")
    )
    if not profile.is_listed or ((is_key_name(words) or words[-1] in _NUMBERED) and not is_named):
        return ()
    said = {value: str(value).strip().lower().removesuffix(".0") for value in profile.commonest}
    seen = set(said.values())
    if {"y", "n"} < seen or {"yes", "no"} < seen:
        seen -= _UNANSWERED
    if not seen:
        return (1,) if is_named and column.type is not Declared.TEXT else ()
    if ticks := _ticks(attribute, said, is_named):
        return () if profile.is_sampled and not is_named else ticks
    pairs = [pair for pair in _YES_AND_NO if seen & set(pair)]
    if not seen <= {word for pair in pairs for word in pair}:
        return ()
    has_both = any(seen >= set(pair) for pair in pairs)
    is_state = is_participle(words[-1]) or (len(words) == 1 and can_be(words[0], "adjective"))
    if seen <= {"0", "1"}:
        is_count = not COUNTS.isdisjoint(words) or any(map(is_plural, words))
        is_sure = not is_count and (is_state or (has_both and attribute.entity.row_count >= 10))
    else:
        is_tick = seen == {"y"} and attribute.has_missing  # ticked, or left empty
        is_sure = has_both or is_state or is_tick or all(len(word) > 1 for word in seen)
    if not (is_named or (is_sure and not profile.is_sampled)):
        return ()
    yeses = [yes for yes, _ in pairs]
    stored = [value for value, word in said.items() if word in yeses]
    return tuple(stored) or (_yes_like(profile.commonest[0], yeses[0]),)


def _ticks(attribute: Attribute, said: dict[Stored, str], is_named: bool) -> tuple[Stored, ...]:
    """The -1 of desktop databases beside 0, or a mark in some cells while the rest are empty."""
    words, seen = attribute.words, set(said.values())
    if seen == {"-1", "0"} or (seen == {"-1"} and is_named):
        is_figure = not _SIGNED.isdisjoint(words) or _is_named_quantity(attribute)
        is_yes_or_no = is_named or not (is_figure or _counts_things(words))
        return tuple(value for value, word in said.items() if word == "-1") if is_yes_or_no else ()
    is_own_word = seen == {attribute.name} and is_participle(words[-1])  # "Paid" under `Paid`
    is_class = head_of(words) in _CATEGORIES | _FREE_TEXT
    is_mark = (seen <= _TICKS or is_own_word) and not is_class
    return tuple(said) if is_mark and attribute.has_missing else ()


def find_switches(attributes: Sequence[Attribute]) -> None:
    """Among several columns of noughts and ones, each is a yes or no, however few the rows."""
    binary = [
        a
        for a in attributes
        if a.kind in (Kind.MEASURE, Kind.FLAG) and a.storage is Storage.NUMBER and not a.unit
        if a.kind is Kind.FLAG or (a.low, a.high, a.distinct_count) in _NOUGHTS_AND_ONES
        if COUNTS.isdisjoint(a.words) and _MONEY.isdisjoint(a.words) and not _counts_things(a.words)
    ]
    if sum(a.distinct_count == 2 for a in binary) >= _FEWEST_SWITCHES:
        for attribute in binary:
            attribute.kind, attribute.true_values = Kind.FLAG, attribute.true_values or (1,)


def _counts_things(words: Words) -> bool:
    """`persons_killed` may never be over 1, but `pets_allowed` cannot be."""
    is_object = not {"with", "for", "to"}.isdisjoint(words[1:-1])  # `suitable_for_vegans`
    return (is_plural(words[-1]) and not is_object) or (
        is_plural(words[0]) and names_person(words[0])
    )


def read_as_flag(attribute: Attribute, values: Sequence[Stored]) -> bool:
    """For a column that is said to be a yes or no. False if some value is neither."""
    said = {value: str(value).strip().lower().removesuffix(".0") for value in values}
    pairs = (*_YES_AND_NO, ("-1", "0"), ("x", ""), ("on", "off"))
    known = {word for pair in pairs for word in pair} | _UNANSWERED
    if attribute.distinct_count > len(values) or not known.issuperset(said.values()):
        return False
    yeses = tuple(value for value, word in said.items() if any(word == yes for yes, _ in pairs))
    unsaid = (_yes_like(v, yes) for v, word in said.items() for yes, no in pairs if word == no)
    attribute.kind, attribute.unit = Kind.FLAG, None
    attribute.true_values = yeses or (next(unsaid, 1),)
    if attribute.storage is Storage.NUMBER_TEXT:
        is_text = any(isinstance(value, str) for value in values)
        attribute.storage = Storage.TEXT if is_text else Storage.NUMBER
    return True


def _yes_like(no: Stored, yes: str) -> Stored:
    """How a column that so far holds only no would write yes."""
    if not isinstance(no, str):
        return 1
    return yes.upper() if no.isupper() else yes.title() if no.istitle() else yes


def _read_as_number(attribute: Attribute, profile: Profile) -> None:
    words, head = attribute.words, head_of(attribute.words)
    is_whole = not profile.has_fractions and not profile.noise.strip()
    is_code = is_dialled(words) or (
        profile.has_text and (profile.high or 0) > _LARGEST_TYPED_QUANTITY
    )
    is_compact_date = head == "date" and (profile.low or 0) > 10_000  # 20240315
    # Screens 1 to 4 are rooms, whereas screens of 13 and 15 are inches.
    is_in_turn = (profile.low, profile.high) == (1, profile.distinct_count)
    is_numbered = _is_numbered(words) or (is_in_turn and attribute.name in _NUMBERED_IN_TURN)
    if is_whole and (is_code or is_compact_date or is_key_name(words) or is_numbered):
        attribute.kind = Kind.IDENTIFIER
        if profile.has_text and (is_code or head == "code" or profile.has_placeholders):
            return
    else:
        attribute.kind = Kind.YEAR if is_whole and _is_year(words, profile) else Kind.MEASURE
    attribute.has_missing |= profile.has_placeholders
    is_text = profile.has_text or profile.has_blanks
    attribute.storage = Storage.NUMBER_TEXT if is_text else Storage.NUMBER
    attribute.low, attribute.high, attribute.noise = profile.low, profile.high, profile.noise
    if attribute.kind is Kind.MEASURE:
        if len(set(profile.noise) & set(_SYMBOL_UNITS)) > 1:  # dollars and euros do not add up
            attribute.kind, attribute.storage, attribute.noise = Kind.TEXT, Storage.TEXT, ""
        else:
            _spell_magnitude(attribute)
            attribute.unit = _unit(attribute) if magnitude(attribute.words) == 1 else None
    if attribute.unit == "percent" and "%" not in profile.noise and profile.has_fractions:
        may_be_fractions = -1 <= (profile.low or 0) < (profile.high or 0) <= 1
        attribute.unit = None if may_be_fractions else attribute.unit


def _spell_magnitude(attribute: Attribute) -> None:
    """`Budget ($M)` is in millions and not in metres, and `Visits (000s)` in thousands."""
    words = attribute.words
    *front, last = words[:-1] if words[-2:] == ("000", "s") else words
    signs = (_MONEY | _CURRENCIES) - _OF_ANY_FIGURE
    is_money = not signs.isdisjoint(front) and "per" not in front
    is_counted = bool(front) and is_plural(front[-1]) and attribute.column.endswith(")")
    is_counted = (
        is_counted and last != "mm" and (says(front[-1:], "tallied") or names_person(front[-1]))
    )
    scaled = _MAGNITUDES_OF_MONEY.get(last) if is_money or is_counted else None  # `Views (m)`
    spelt = _MAGNITUDES.get(last) or scaled
    if front and spelt and not front[-1].isdigit():
        attribute.words, attribute.synonyms = (*front, spelt), (words, *attribute.synonyms)


def _is_numbered(words: Words) -> bool:
    """Whether its numbers only tell things apart, as a room's do and `beds_per_room` do not."""
    is_last_digits = words[-2:] in (("last", "4"), ("last", "four")) or words[-1] == "last4"
    if is_last_digits and not {"card", "account", "ssn", "pan", "phone"}.isdisjoint(words):
        return True
    if words[-1] in _CLASSIFICATIONS and {"by", "per"}.isdisjoint(words):
        return True
    is_of_many = len(words) > 2 and head_of(words) != words[-1]
    return (words[-1] in _NUMBERED and not is_of_many) or words == ("unnamed", "0")


def _is_year(words: Words, profile: Profile) -> bool:
    if profile.low is None or profile.high is None:
        return head_of(words) == "year" and "years" not in words
    if "year" in words and "per" not in words:
        return 1000 <= profile.high <= 2200 and (profile.low >= 1000 or head_of(words) == "year")
    is_named = head_of(words) in _YEARS or any(map(is_participle, words))
    return is_named and profile.low >= 1400 and profile.high <= 2100


def _unit(attribute: Attribute) -> str | None:
    for symbol, name in _SYMBOL_UNITS.items():
        if symbol in attribute.noise + attribute.column:
            return name
    words = attribute.words
    if "per" in words:  # "price per hour" is not in hours
        words = words[: words.index("per")] or words
    if len(words) > 2 and words[-1] in ("2", "3"):  # area_m2
        words = (*words[:-2], words[-2] + words[-1])
    leading = [word for word in words[:-1] if is_plural(word) or word == "percent"]
    if len(words) == 2 and len(words[0]) > 1 and is_participle(words[1]):  # `km_driven`
        leading += [word for word in words[:1] if not expansions(word)]
    for word in (words[-1], *leading):
        if unit := unit_named(word):
            is_position = (
                unit.dimension == "time"
                and not is_plural(word)
                and (len(words) == 1 or "the" in words)
            )
            if unit.name == "pound" and not _MONEY.isdisjoint(words) and "weight" not in words:
                return _SYMBOL_UNITS["£"]
            return None if is_position else unit.name
    return None


def _text_kind(attribute: Attribute, profile: Profile) -> Kind:
    words, head = attribute.words, head_of(attribute.words)
    if is_dialled(words):
        return Kind.IDENTIFIER
    if is_key_name(words):
        is_class = head == "code" and (profile.has_repeats or not _CATEGORIES.isdisjoint(words))
        return Kind.CATEGORY if is_class else Kind.IDENTIFIER
    if profile.mean_length > 60 or head in _FREE_TEXT or head in ("date", "time"):
        is_few = profile.distinct_count <= attribute.entity.row_count / 3
        return Kind.CATEGORY if is_few and 0 < profile.mean_length <= 30 else Kind.TEXT
    is_repeated = profile.has_repeats and profile.distinct_count <= 0.9 * attribute.entity.row_count
    if head in _CATEGORIES or names_place(head) or is_repeated:
        return Kind.CATEGORY
    return Kind.TEXT
