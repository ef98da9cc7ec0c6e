"""What single words and names mean: the meanings on the edges of the lattice."""

from __future__ import annotations

import datetime as dt
from typing import Literal, TypeAlias

from nldb.domain.model import Link, Path
from nldb.language.dates import Range, Recurring
from nldb.logic.form import Grain, Set, Value
from nldb.logic.node import node
from nldb.words.units import Unit

Features: TypeAlias = tuple[str, ...]


@node
class Degree:
    """More or less of an adjective, or of nothing in particular when that is empty."""

    adjective: str
    more: bool = True


@node
class Comparator:
    degree: Degree | None  # None compares for equality
    inclusive: bool = False


Voice: TypeAlias = Literal["noun", "subject", "object"]


@node
class Role:
    """A link by its role. As a verb, its voice says which side the one in the role is on."""

    link: Link
    voice: Voice = "noun"


@node
class Verb:
    """A taught verb or preposition: the path from its subject to its object."""

    path: Path


@node
class Term:
    """A value of each member of a set."""

    source: Set
    value: Value
    in_full: bool = False  # a thing with all its attributes
    adds_up: bool = False  # "sales": meant as a sum unless something says otherwise


@node
class Quantity:
    number: int | float
    unit: Unit | None = None


@node
class Text:
    text: str


@node
class When:
    time: Range | Recurring
    is_ago: bool = False  # so that more of it is earlier
    before: dt.date | None = None  # of a recurring time: the day from which it no longer counts


@node
class Shift:
    """So many periods later than an earlier question's. With no grain, periods of its length."""

    count: int
    grain: Grain | None = None


@node
class Has:
    """Is one of these things, or is related to one."""

    things: Set
