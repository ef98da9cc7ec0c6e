"""Sets as noun phrases: "the 5 customers with the most orders"."""

from __future__ import annotations

from typing import NamedTuple

from nldb.english.field_tests import full_name
from nldb.english.phrase import Phrase, ordinal
from nldb.english.scope import Scope, Voice
from nldb.english.values import (
    counted_rows,
    extreme,
    is_row_count,
    member_noun,
    names_members,
    value_phrase,
    values_phrase,
)
from nldb.logic.form import (
    Aggregate,
    Best,
    Compare,
    Condition,
    Field,
    Groups,
    Literal,
    OneOf,
    Operator,
    Period,
    Set,
    Things,
)
from nldb.logic.sets import tests_of


class Description(NamedTuple):
    """A phrase, and the remarks that follow it after commas."""

    phrase: Phrase
    remarks: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return ", ".join((self.phrase.open, *self.remarks))

    @property
    def inner(self) -> Phrase:
        """As part of another phrase, whose own remarks must not be taken for these."""
        return Phrase(f"({self.text})") if self.remarks else self.phrase

    def after(self, words: str) -> Description:
        return Description(self.phrase.after(words), self.remarks)

    def remarking(self, *remarks: str) -> Description:
        return Description(self.phrase, self.remarks + remarks)


def is_single(members: Set) -> bool:
    """Whether a person would expect one member, and so say "the"."""
    if best := members.best:
        return best.count == 1 or best.nth
    if isinstance(members, Groups):
        return not members.keys
    named = full_name(members.where, members.entity)
    return (named is not None and len(named.tests) > 1) or any(map(_picks_one, members.where))


def describe(voice: Voice, members: Set, plural: bool = True) -> Description:
    """A set with no article, unless it is a ranked cut, which brings its own."""
    if members.best:
        return _ranked(voice, members, members.best)
    scope = Scope(voice, members, plural)
    noun = member_noun(scope)
    phrase = Phrase(noun.many if plural else noun.one, voice.clauses(tests_of(members), scope))
    return Description(phrase, _origin(voice, members))


def ranking(best: Best, scope: Scope) -> Phrase:
    """What puts a member first: "the most orders", "the second lowest price"."""
    opening = f"the {ordinal(int(best.count))}" if best.nth else "the"
    if is_row_count(best.value):
        most = "most" if best.descending else "fewest"
        return counted_rows(best.value, scope).after(f"{opening} {most}")
    value, word = value_phrase(best.value, scope), extreme(best.value, best.descending)
    first, _, rest = value.head.partition(" ")
    if isinstance(best.value, Aggregate) and first in ("highest", "lowest", word):
        value = value._replace(head=f"{best.value.function} {rest}")
    return value.after(f"{opening} {word}")


def _ranked(voice: Voice, members: Set, best: Best) -> Description:
    scope = Scope(voice, members, plural=not is_single(members))
    noun = member_noun(scope)
    head = f"the {best.count:,} {noun.many}" if scope.plural else f"the {noun.one}"
    if best.count < 1:
        head = f"the {best.count:.0%} of {noun.many}"
    remarks = []
    if best.within:
        remarks.append(f"within each {values_phrase(best.within, scope).closed}")
    if conditions := tests_of(members):
        rivals = "those" if isinstance(best.value, Field) and not best.within else noun.many
        remarks.append(f"among {rivals} {voice.clauses(conditions, Scope(voice, members))}")
    phrase = Phrase(head, f"with {ranking(best, scope).open}")
    return Description(phrase, (*remarks, *_origin(voice, members)))


def _origin(voice: Voice, members: Set) -> tuple[str, ...]:
    """What groups are made of, unless their figures have said it all."""
    if isinstance(members, Things):
        return ()
    rows = members.members
    figures = [test.left for test in members.having if isinstance(test, Compare)]
    if members.best:
        figures.append(members.best.value)
    empty = counting_empty(members)
    if rows == Things(rows.entity) and any(map(names_members, figures)):
        return empty
    return (f"among {describe(voice, rows).inner.open}", *empty)


def counting_empty(members: Set) -> tuple[str, ...]:
    """A remark for periods that take part though nothing happened in them."""
    if not isinstance(members, Groups) or not members.calendar:
        return ()
    (period,) = (key for key in members.keys if isinstance(key, Period))
    return (f"counting empty {period.grain}s",)


def _picks_one(test: Condition) -> bool:
    match test:
        case OneOf(Field(attribute, ()), (_,)) | Compare(
            Field(attribute, ()), Operator.EQUAL, Literal()
        ):
            entity = attribute.entity
            return entity.key == (attribute,) or (attribute.unique and not attribute.is_numeric)
    return False
