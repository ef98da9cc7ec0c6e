"""The word that an unlisted abbreviation was made from, by dropping its vowels or its end."""

from __future__ import annotations

import re
from functools import lru_cache

from nldb.words.concepts import expansions
from nldb.words.dictionary import frequency, is_proper, part_of_speech
from nldb.words.morphology import degree, is_participle, is_plural
from nldb.words.store import common_words

_VOWELS = "aeiouy"
_LIKELY = 5.3  # as a word must be to explain three letters, which may as well be initials
_FAMILIAR = 2.5  # Zipf frequency, from which letters are an acronym in their own right


@lru_cache(maxsize=10_000)
def unabridged(short: str) -> str | None:
    """ "First" for `frst`, "transport" for `trnsp`, "incident" for `incid`. None if in doubt."""
    if len(short) < 3 or frequency(short) >= _FAMILIAR or is_proper(short):
        return None
    words = common_words(short[0])
    letters = "".join(f"{letter}+[{_VOWELS}]*" for letter in short)
    is_bare = not set(short[1:]) & set(_VOWELS[:-1])
    if is_bare and (whole := re.findall(f"^{letters}$", words, re.MULTILINE)):
        stems = tuple(word[:5] for word in expansions(short[:-1]))  # `rptd` is a form of `rpt`
        best = max(whole, key=lambda word: (word.startswith(stems), _likelihood(word)))
        return best if len(short) > 3 or _likelihood(best) > _LIKELY else None
    if len(short) > 5 and not set(short[-2:]) & set(_VOWELS[:-1]):  # `incidnt` lacks only some
        whole = re.findall(f"^{letters}(?<={short[-1]})$", words, re.MULTILINE)
        if whole:
            return str(max(whole, key=_likelihood))
    if len(short) < 4 or short[-1] in _VOWELS:  # as so many words of other languages end
        return None
    begun = re.findall(f"^{letters if is_bare else short}[a-z]+$", words, re.MULTILINE)
    if not begun:
        return None
    best = max(begun, key=_likelihood)
    rivals = [word for word in begun if _likelihood(word) > _likelihood(best) - 1]
    return best if all(word.startswith(best[: len(short) + 2]) for word in rivals) else None


@lru_cache(maxsize=10_000)
def contracted(short: str) -> str | None:
    """ "Appointment" for `apptmnt`, which keeps its start and its end and cannot be spoken."""
    if (
        len(short) < 6
        or frequency(short) >= _FAMILIAR
        or not re.search(f"[^{_VOWELS}]{{3}}", short)
    ):
        return None
    letters = f"{short[0]}[{_VOWELS}]?" + "[a-z]{0,3}".join(short[1:])
    found = re.findall(f"^{letters}$", common_words(short[0]), re.MULTILINE)
    return max((w for w in found if len(w) < 2 * len(short)), key=_likelihood, default=None)


def _likelihood(word: str) -> float:
    """Columns are mostly named by nouns in the singular, and next by participles."""
    part = part_of_speech(word)
    bonus = 1 if part == "noun" else 0.7 if is_participle(word) else 0.5 if part else -5
    return frequency(word) + bonus - is_plural(word) - 2 * (part == "adverb" or bool(degree(word)))
