"""What the sentence as a whole decides: whether it asks yes or no, and whether for repeats."""

from __future__ import annotations

from dataclasses import replace

from nldb.domain.model import Kind
from nldb.language.marks import yes_or_no_opening
from nldb.language.senses import Sense, Word
from nldb.language.wording import has_cue
from nldb.logic.form import Field, Groups, Period, Present, Query, Things, Value
from nldb.logic.sets import restrict
from nldb.logic.values import kind_of
from nldb.parsing.drafts import Draft


def in_mood(query: Query, draft: Draft, words: list[Word], used: list[Sense]) -> Query:
    in_names = {i for s in used if s.target or s.terminal == "TEXT" for i in range(s.start, s.end)}
    said = tuple(word.text for index, word in enumerate(words) if index not in in_names)
    source, outputs = query.source, query.outputs
    is_listing = isinstance(source, Things) and all(type(o) in (Field, Period) for o in outputs)
    is_plain = len(outputs) == 1 and not source.best and not query.order
    distinct = is_listing and (
        has_cue(said, "distinct") or (is_plain and kind_of(outputs[0]) is Kind.CATEGORY)
    )
    if distinct and isinstance(source, Things) and _has_blank(outputs) and not source.best:
        query = replace(query, source=restrict(source, [Present(outputs[0])]))  # none is no kind
    is_grouped = isinstance(source, Groups) and bool(draft.keys)
    # A bare total is always there, so "yes" would say nothing of what was asked.
    is_total = isinstance(source, Groups) and not source.keys and not source.having
    is_claim = yes_or_no_opening(words) is not None and not is_grouped and not is_total
    yes_or_no = draft.of_all or is_claim
    return replace(
        query, distinct=distinct or query.distinct, yes_or_no=yes_or_no, of_all=draft.of_all
    )


def _has_blank(outputs: tuple[Value, ...]) -> bool:
    (only, *others) = outputs
    return not others and type(only) is Field and not only.path and only.attribute.has_missing
