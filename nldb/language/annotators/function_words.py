"""Senses of function words, less those that their neighbours rule out."""

from __future__ import annotations

from collections.abc import Iterator

from nldb.language.senses import Sense, Weight, Word, says_at
from nldb.language.vocabulary import function_phrases, word_class
from nldb.language.wording import cue_phrases
from nldb.words.morphology import is_participle, is_plural

LONGEST_PHRASE = 5
_TRUTHS = ("yes", "no", "true", "false")
_COMPARING = frozenset({"than", "above", "below", "over", "under", "exceeds", "exceed", ">", "<"})
_AVERAGES = frozenset({"average", "avg", "mean", "median"})
_WHOLES = ("all", "the", "every", "total", "how")
_ROLLING = ("the past", "the last", "the next", "the previous", "the coming")
_LEADING = ("with", "that", "which", "who", "whose", "in", "from", "at", "under", "over")


def function_senses(words: list[Word]) -> Iterator[Sense]:
    phrases = function_phrases()
    for start in range(len(words)):
        for end in range(start + 1, min(start + LONGEST_PHRASE, len(words)) + 1):
            if words[end - 1].token.quoted and words[end - 1].text not in _TRUTHS:
                break
            phrase = " ".join(word.text for word in words[start:end])
            for terminal, meaning in phrases.get(phrase, ()):
                if _is_idle(terminal, words, start, end):
                    continue
                if terminal == "_NOT" and _is_prefix(words, start):
                    yield Sense(start, end, "_UN", None, "un")
                    continue
                features = (f"{terminal}:{phrase}", f"{terminal}:words={min(end - start, 3)}")
                yield Sense(start, end, terminal, meaning, phrase, features)
                if terminal == "_NOT" and (stand_in := left_out_at(words, end)):
                    yield Sense(
                        start, stand_in, terminal, meaning, phrase, (*features, "_NOT:ones")
                    )


def left_out_at(words: list[Word], start: int) -> int | None:
    """Where "the ones" ends in "leave out the ones that ...", as it only leads to the condition."""
    for stand_in in (("the", "ones"), ("those",)):
        end = start + len(stand_in)
        if says_at(words, start, *stand_in) and words[end:] and words[end].text in _LEADING:
            return end
    return None


def _is_prefix(words: list[Word], index: int) -> bool:
    """Whether a "not" is the front of a word such as "unpaid"."""
    return any(word.token is words[index].token for word in words[index + 1 : index + 2])


def _is_idle(terminal: str, words: list[Word], start: int, end: int) -> bool:
    """Where the words on either side rule a sense out."""
    before = words[start - 1].text if start else ""
    match terminal:
        case "_OR":
            return before in ("his", "her", "he", "she", "him")
        case "_SHARE" if words[start].text == "rate":  # the verb, in "how do guests rate us"
            return any(word.text in cue_phrases("opening an object") for word in words[end:][:1])
        case "_BY" if words[start].text == "different":
            return before == "a" or before.isdigit() or before in word_class("numeral")
        case "_BY":
            return before in ("sorted", "ordered", "sort", "arranged", "divided", "multiplied")
        case "_ONLY":
            at_edge = all(w.is_glue for w in words[:start]) or all(w.is_glue for w in words[end:])
            return at_edge or before == "not"
        case "_COUNT" if words[start].text == "number" and end - start == 1 and start:
            following = words[end].text if end < len(words) else ""
            return following != "of" and words[start - 1].weight is Weight.CONTENT
        case "_HOW_MUCH" if words[start].text == "what" and words[end - 1].text != "cost":
            return all(word_class("costing").isdisjoint(word.lemmas) for word in words[end - 1 :])
        case "TEST" if words[start].text == "out":  # but for "out of stock", it sets off a whole
            return any(word.text in _WHOLES for word in words[end : end + 1])
        case "FUNCTION" if words[start].text == "mean":  # "what does the code mean"
            is_last = not any(word.text.isalnum() for word in words[end:])
            return is_last and not {"does", "do"}.isdisjoint(word.text for word in words[:start])
        case "OPERATION" if words[start].text == "less":
            return says_at(words, end, "than")
        case "OPERATION" if words[start].text == "over":
            return before in cue_phrases("be")
        case "_NOT" | "_AND" if words[start].text == "but" and end - start == 1:
            return _excepts(words, start) == (terminal == "_AND")
        case "_IN_EVERY" if end - start == 1:  # "who has sailed every year"
            said = {word.text for word in words[:start]}
            is_perfect = is_participle(before) and not said.isdisjoint(
                ("have", "has", "who", "that")
            )
            return not is_perfect or not said.isdisjoint(("we", "i", "much"))
        case "COMPARATOR" if (
            words[start].text in ("minimum", "min") and words[end - 1].text != "of"
        ):
            return before not in (",", "(", "with") or not any(
                w.part == "number" for w in words[end:][:1]
            )
        case "_RANK" if not words[start].text.startswith("rank"):  # "where does Hull come"
            return not (
                says_at(words, 0, "where") and words[1].text in ("does", "do", "did")
            ) or says_at(words, end, "from")
        case "TREND":  # "go up or down" says neither
            return says_at(words, end, "or") and any(
                word.text in cue_phrases("downward") for word in words[end + 1 : end + 2]
            )
        case "_ARE_MOST":
            return bool(start)
        case "_ACROSS_ALL":
            return any(word.text in cue_phrases("spreading") for word in words[:start])
        case "_OWN":
            return not _is_compared_with_own(words, start, end)
        case "SUPERLATIVE" if before == "at" and words[start].text == "least":
            return True
        case "SUPERLATIVE" if words[start].text == "last":
            is_date = says_at(words, end, "year") or says_at(words, end, "month")
            return is_lasting(words, start) or (is_date and before not in ("the", "their", "its"))
        case "COMPARATOR" if words[start].text in ("over", "within"):
            return " ".join(word.text for word in words[end : end + 2]) in _ROLLING
        case "_NOT":
            return says_at(words, end, "only") or says_at(words, start, "no", "of")
    return False


def _excepts(words: list[Word], index: int) -> bool:
    """Whether "but" is "except": "everything but tea", "every town but Hull"."""
    before = ["", "", *(word.text for word in words[:index])]
    following = words[index + 1].text if index + 1 < len(words) else "not"
    if following in cue_phrases("after a contrasting but"):
        return False
    if any(following in cue_phrases(cue) for cue in ("auxiliary", "relative")):
        return False
    is_of_noun = before[-2] in ("every", "any") or (before[-2] == "all" and is_plural(before[-1]))
    return is_of_noun or before[-1] in cue_phrases("everything")


def is_lasting(words: list[Word], index: int) -> bool:
    """Whether "last" is the verb, as in "how long does a call last"."""
    said = [word.text for word in words]
    following = said[index + 1] if index + 1 < len(said) else ""
    asks_length = not {"does", "do", "did"}.isdisjoint(said[:index]) and "how" in said[:index]
    ends_clause = following in ("on", "for", "in") or not following.isalnum()
    return asks_length and ends_clause and said[index - 1] != "the"


def _is_compared_with_own(words: list[Word], start: int, end: int) -> bool:
    """As in "above the average for their grade" and "more than their team's average"."""
    said = [word.text for word in words]
    if _COMPARING.isdisjoint(said[:start]):
        return False
    if said[start - 1] in _COMPARING:
        return not _AVERAGES.isdisjoint(said[end : end + 4])
    is_linked = said[start - 1] in ("for", "of", "in", "within", "at", "on", "across", "with")
    return is_linked and not _AVERAGES.isdisjoint(said[max(start - 6, 0) : start])
