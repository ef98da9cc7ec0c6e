"""Tests of one value as relative clauses: "whose name starts with "A"", "that are active"."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias, TypeGuard

from nldb.domain.model import Attribute, Entity, Kind
from nldb.english.literals import calendar_range, exact_range, literal, quoted, source_attribute
from nldb.english.phrase import Phrase, indefinite, listed
from nldb.english.scope import Scope
from nldb.english.values import value_phrase
from nldb.logic.form import Condition, During, Field, IsTrue, Matches, OneOf, Position, Present
from nldb.words.dictionary import can_be, names_place
from nldb.words.morphology import is_participle, plural

FieldTest: TypeAlias = OneOf | Matches | During | IsTrue | Present

_MOST_TOTALS = 2  # that are named one by one
_MATCHES = {
    Position.ANYWHERE: ("contains", "does not contain"),
    Position.START: ("starts with", "does not start with"),
    Position.END: ("ends with", "does not end with"),
    Position.WHOLE: ("matches", "does not match"),
}


class FullName(NamedTuple):
    text: str
    tests: tuple[Condition, ...]


def is_field_test(condition: Condition) -> TypeGuard[FieldTest]:
    return isinstance(condition, FieldTest)


def full_name(conditions: Sequence[Condition], entity: Entity) -> FullName | None:
    """The name that conditions spell out between them, such as a first and a last name."""
    tests = []
    for label in entity.labels:
        for test in conditions:
            if isinstance(test, OneOf) and len(test.options) == 1 and test.value == Field(label):
                tests.append(test)
                break
        else:
            return None
    parts = [str(test.options[0]) for test in tests]
    if not parts or entity.labels[-1].words[-1:] != ("name",) or " " in "".join(parts[:-1]):
        return None
    return FullName(literal(" ".join(parts)), tuple(tests))


def field_clause(test: Condition, scope: Scope, negated: bool) -> Phrase:
    assert is_field_test(test)
    subject = value_phrase(test.value, scope).closed
    match test:
        case OneOf():
            return Phrase(_one_of(test, subject, scope, negated))
        case Matches(_, position, text):
            return Phrase(f"whose {subject} {_MATCHES[position][negated]} {quoted(text)}")
        case During():
            return Phrase(_during(test, subject, scope, negated))
        case IsTrue(flag):
            return Phrase(_flag(flag, subject, scope, negated))
        case Present():
            return Phrase(f"whose {subject} is {'missing' if negated else 'recorded'}")


def _one_of(test: OneOf, subject: str, scope: Scope, negated: bool) -> str:
    value = test.value
    options = [literal(option, value) for option in test.options]
    if isinstance(value, Field):
        attribute = value.attribute
        if negated and len(options) > _MOST_TOTALS and test.options == attribute.total_values:
            return f"whose {subject} is no total such as {options[0]}"
        if value.path and attribute.entity.labels == (attribute,):
            subject = scope.names.owner(value.path)
        elif scope.voice.casual and not (value.path or negated) and _is_place(attribute):
            return f"in {listed(options, 'or')}"
    if negated and len(options) == 2:
        return f"whose {subject} is neither {listed(options, 'nor')}"
    return f"whose {subject} {'is not' if negated else 'is'} {listed(options, 'or') or 'nothing'}"


def _is_place(attribute: Attribute) -> bool:
    words = attribute.words
    is_label = attribute in attribute.entity.labels
    return len(words) == 1 and not (attribute.is_numeric or is_label) and names_place(words[0])


def _during(test: During, subject: str, scope: Scope, negated: bool) -> str:
    attribute = source_attribute(test.value)
    by_name = scope.voice.casual or (attribute is not None and attribute.kind is Kind.YEAR)
    span = (calendar_range if by_name else exact_range)(test.start, test.end)
    if negated:
        return f"whose {subject} is not {span}"
    if scope.voice.casual and attribute and test.value == Field(attribute):
        event = subject.removesuffix(" date")
        if subject == "date" or event == attribute.entity.name:
            return span
        if " " not in event and is_participle(event):
            return f"{event} {span}"
    return f"with {subject} {span}" if scope.voice.casual else f"whose {subject} is {span}"


def _flag(flag: Field, subject: str, scope: Scope, negated: bool) -> str:
    words = [word for word in flag.attribute.words if word != "flag"]
    verbs = [place for place, word in enumerate(words) if word in ("is", "has")]
    if verbs and set(words[: verbs[0]]) <= set(flag.attribute.entity.words):
        words = words[verbs[0] :]
    if words and not flag.path and not subject.endswith(")"):
        be = f"that {scope.are}{' not' if negated else ''}"
        first, rest = words[0], " ".join(words[1:])
        if first == "has" and rest:
            return f"that {scope.have}{' no' if negated else ''} {rest}"
        if first == "is" and rest:
            is_quality = is_participle(words[-1]) or can_be(words[-1], "adjective")
            is_thing = not is_quality and can_be(words[-1], "noun")
            thing = plural(rest) if scope.plural else indefinite(rest)
            return f"{be} {thing if is_thing else rest}"
        if not rest and (is_participle(first) or can_be(first, "adjective")):
            is_twin = any(other.words == ("is", first) for other in scope.entity.attributes)
            return f"{be} {'marked ' if is_twin else ''}{first}"
        if rest and is_participle(words[-1]):
            return f"{'without' if negated else 'with'} {' '.join(words)}"
    return f"whose {subject} is {'not ' if negated else ''}true"
