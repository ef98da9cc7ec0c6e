"""Text that sorts by a scale of its own: low, medium, high."""

from __future__ import annotations

from nldb.domain.model import Grades
from nldb.domain.text import plain_spaced
from nldb.sql.dialects import Flavour
from nldb.sql.elements import Expression, Template, constant


def rung(flavour: Flavour, text: Expression, grades: Grades) -> Expression:
    """A text's place on the scale, or NULL if it has none."""
    return _numbered(flavour, text, grades.rungs)


def extreme_grade(flavour: Flavour, function: str, text: Expression, grades: Grades) -> Expression:
    """The `min` or `max` of texts. Equals are numbered apart, to give back one that is there."""
    places = {value: place for place, value in enumerate(grades.rungs)}
    found = Template(f"{function}({{0}})", _numbered(flavour, text, places))
    return _case(found, {place: value for value, place in places.items()})


def _numbered(flavour: Flavour, text: Expression, numbers: dict[str, int]) -> Expression:
    tidy = Template("lower({0})", Template(flavour.trim, text))
    return _case(tidy, {plain_spaced(value).lower(): n for value, n in numbers.items()})


def _case(subject: Expression, results: dict[str, int] | dict[int, str]) -> Expression:
    cases = " ".join(f"WHEN {{{2 * n + 1}}} THEN {{{2 * n + 2}}}" for n in range(len(results)))
    parts = (constant(part) for pair in results.items() for part in pair)
    return Template(f"CASE {{0}} {cases} END", subject, *parts)
