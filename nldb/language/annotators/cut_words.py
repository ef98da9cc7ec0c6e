"""Senses of the words that fix the scope of a ranked cut: "of the top 10", "whose last", "per"."""

from __future__ import annotations

from collections.abc import Iterator

from nldb.language.marks import Marks, marked, yes_or_no_opening
from nldb.language.senses import Sense
from nldb.language.wording import cue_phrases


def cut_senses(marks: Marks) -> Iterator[Sense]:
    in_dates = {
        i
        for s in marks.senses
        if s.terminal == "DATE" and s.tag == "date"
        for i in range(s.start, s.end)
    }
    ranks = [s for s in marks.senses if s.terminal == "SUPERLATIVE" and s.start not in in_dates]
    ranks = [
        s for s in ranks if not marks.is_in_name(s.start, s.end) and marks.text(s.start - 1) != "at"
    ]
    opening = yes_or_no_opening(marks.words)
    if opening is not None:
        is_of_one = ranks and marks.text(opening + 1) not in ("there", "any")
        if is_of_one or "than" in marks.said:
            yield Sense(opening, opening + 1, "_WHETHER", None, "whether", ("_WHETHER",))
    ranked = {rank.start for rank in ranks if _ranks_things(marks, rank)}
    yield from (own for rank in ranks if (own := _each_ones_own(marks, rank)))
    for index, text in enumerate(marks.said if ranks else ()):
        if (tag := _partitive(marks, index)) and _opens_cut(marks, index + 1, ranks):
            yield marked(index, index + 1, "_AMONG", tag)
        elif text in ("whose", "their", "its") and marks.names_before(index):
            if index + 1 in ranked:
                yield Sense(index, index + 1, "_WHOSE", None, text, (f"_WHOSE:{text}",))
        elif _opens_clause(marks, index) and index + 2 in ranked:
            yield Sense(index, index + 1, "_WHOSE", None, "whose", ("_WHOSE:whose",))
        elif text in ("each", "every") and _owns_cut(marks, index, ranked):
            yield marked(index, index + 1, "_EACH_OWNER", text)
        elif text in ("per", "each", "every") and _parts_cut(marks, index, ranks):
            yield marked(index, index + 1, "_EACH", text)


def _each_ones_own(marks: Marks, rank: Sense) -> Sense | None:
    """ "How many first voyages" and "an abandoned last voyage" speak of one among many."""
    if " ".join(marks.said[rank.start : rank.end]) not in cue_phrases("in time"):
        return None
    nouns = marks.starting(rank.end, "ENTITY") + [
        noun
        for kind in marks.starting(rank.end, "VALUE", "FLAG")
        for noun in marks.starting(kind.end, "ENTITY")
    ]
    start = min((s.start for s in marks.ending(rank.start, "VALUE", "FLAG")), default=rank.start)
    if not nouns or marks.ending(rank.start, "NUMBER", "ORDINAL", "DATE"):
        return None
    before, is_ordinal = start - 1, marks.text(rank.start) in ("first", "last")
    are_many = any(noun.tag == "entity-plural" for noun in nouns)
    if marks.is_cue(before, "indefinite") or (are_many and marks.is_cue(before, "having")):
        is_own = is_ordinal or start < rank.start or not are_many
        is_had = marks.names_before(before) and not marks.is_cue(before - 1, "counting")
    else:
        before -= marks.text(before) == "the" and marks.is_cue(before - 2, "partitive")
        opens = before < 0 and marks.text(rank.start) == "first"
        is_counted = marks.is_cue(before, "counting") and (are_many or marks.text(before) != "of")
        is_own = (is_counted and (is_ordinal or marks.text(before) == "many")) or (
            opens and are_many
        )
        is_had = False
    terminal = "HAD_RANK" if is_had else "OWN_RANK"
    return marked(rank.start, rank.end, terminal, "own", rank.meaning) if is_own else None


def _opens_clause(marks: Marks, index: int) -> bool:
    """ "Where the" and "for which the" say what "whose" does."""
    is_relative = marks.text(index) == "where" or (
        marks.text(index) in ("which", "whom") and marks.text(index - 1) in ("for", "in")
    )
    return is_relative and marks.text(index + 1) == "the" and marks.names_before(index)


def _owns_cut(marks: Marks, index: int, ranked: set[int]) -> bool:
    """As in "each boat's last voyage"."""
    ends = (owner.end for owner in marks.starting(index + 1, "ENTITY", "VALUE", "ATTRIBUTE"))
    return any(marks.text(end) == "'s" and end + 1 in ranked for end in ends)


def _partitive(marks: Marks, index: int) -> str | None:
    opens = all(word.is_glue or not word.text.isalnum() for word in marks.words[:index])
    if marks.text(index) == "of" and marks.is_cue(index - 1, "partitive"):
        return "of"
    if marks.text(index) == "in" and marks.is_cue(index - 1, "be"):
        return "among"
    is_of = marks.text(index) == "of" and (
        marks.text(index - 1) == "out"
        or (opens and not marks.names_before(index) and marks.text(index - 1) in ("", ","))
    )
    return "among" if is_of or marks.text(index) in ("among", "amongst") else None


def _opens_cut(marks: Marks, start: int, ranks: list[Sense]) -> bool:
    """As in "the 10 oldest", "Ida's last 3" and "the 3 crews with the most"."""
    owner = (
        start + 1 + marks.said[start : start + 4].index("'s")
        if "'s" in marks.said[start : start + 4]
        else start
    )
    start = marks.after(owner, "determiner")
    counts = [s for s in marks.senses if s.terminal == "NUMBER" and s.tag in ("digits", "word")]
    if any(rank.start == start and rank.end == count.start for rank in ranks for count in counts):
        return True
    return any(
        not any(marks.is_cue(index, "auxiliary") for index in range(start, rank.start))
        for count in counts
        for rank in ranks
        if count.start == start < rank.start
    )


def _ranks_things(marks: Marks, rank: Sense) -> bool:
    """ "Whose last voyage" picks a thing, where "whose highest fee" is a figure."""
    places = range(rank.end, rank.end + 3)
    nouns = [s for index in places for s in marks.starting(index, "ENTITY", "VALUE")]
    return any(not any(w.is_glue for w in marks.words[rank.end : s.start]) for s in nouns)


def _parts_cut(marks: Marks, index: int, ranks: list[Sense]) -> bool:
    """As in "top 2 boats per harbour by length"."""
    keys = marks.starting(index + 1, "ENTITY", "ATTRIBUTE", "ROLE", strength=0.5)
    if "by" in marks.said[:index] or not any(marks.text(key.end) == "by" for key in keys):
        return False
    return any(
        marks.is_cue(rank.start, "ranking") or marks.starting(rank.end, "NUMBER")
        for rank in ranks
        if rank.end < index
    )
