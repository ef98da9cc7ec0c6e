"""What phrases mean before they have found their place in a logical form.

A noun phrase is already a set of the logical form. The rest wait: an expression for the set it
is read against, a test for its value, a predicate for its subject.
"""

from __future__ import annotations

from typing import TypeAlias

from nldb.language.meanings import Comparator, Degree, Has, Quantity, Shift, Term, Text, When
from nldb.logic.form import Function, Grain, Operation, Position, Query, Set, Things, Value
from nldb.logic.node import node


@node
class Cut:
    """The first so many, or with `nth` just that one, from the end that `degree` names."""

    count: float  # below 1, a share of them all
    degree: Degree | None = None
    nth: bool = False


# Expressions


@node
class Total:
    """A summary of a set. A count with no source counts whatever its place suggests."""

    function: Function
    source: Set | None
    value: Value | None = None
    distinct: bool = False


@node
class Per:
    """Division, for so many of the divisor: "per 1,000"."""

    count: float


@node
class Combined:
    operation: Operation | Per | str  # a unit of time gives the time from left to right
    left: Expression
    right: Expression


@node
class Share:
    """Each group's percentage of the whole, or of the groups that share a key with it."""

    total: Expression
    within: Term | None = None


@node
class Running:
    total: Expression


@node
class Change:
    """The change on the period before, or on the same period one `grain` before."""

    total: Expression
    in_percent: bool
    grain: Grain | None = None


# Operands and tests


@node
class Norm:
    """ "The average for their category": a summary over the things that share a value."""

    function: Function
    shared: Term
    measure: Term | None = None


@node
class Multiple:
    """ "Twice the average"."""

    factor: float
    of: Operand


@node
class Comparison:
    comparator: Comparator
    operand: Operand
    quantifier: str = "none"  # over the things compared with: "more than some of them"


@node
class Between:
    low: Quantity
    high: Quantity


@node
class Pattern:
    position: Position
    text: str


@node
class Filled:
    """Has a value. Unless `strictly`, a flag must be set and a measure may have to be above 0."""

    strictly: bool = False


# Predicates. A test alone is one too: it looks for an attribute of its subject.


@node
class Measured:
    expression: Expression
    test: Predicate
    against_own: bool = False  # the test's operand is another figure of the same member


@node
class Ranked:
    expression: Expression | None
    cut: Cut


@node
class Alike:
    """Shares a value with other things, or with a row that it is linked to."""

    term: Term
    other: Set | Term


@node
class Only:
    predicate: Predicate


@node
class Every:
    things: Set


@node
class Universal:
    """Has some of these things, and none of the exceptions among them."""

    things: Things
    exceptions: Things


@node
class Negated:
    predicate: Predicate


@node
class Both:
    first: Predicate
    second: Predicate
    stressed: bool = False  # "both" was said


@node
class Either:
    first: Predicate
    second: Predicate


# The question as a whole


@node
class Sorting:
    expression: Expression | None
    degree: Degree | None = None  # what comes first; None is ascending


@node
class Revision:
    """A change that means something only after another question."""

    function: Function | None = None  # "average instead"
    lifted: Value | Grain | None = None  # no longer to be tested: a value, or with a grain, time
    number: Quantity | None = None  # "make it 5"
    shift: Shift | None = None  # "and the year before"
    in_shares: bool = False  # "as a percentage"
    along: str | None = None  # "running", "change" or "growth", from period to period
    inverts: bool = False  # "and the rest"


@node
class Draft:
    """The parts of a question, side by side and not yet joined."""

    outputs: tuple[Expression, ...] = ()
    keys: tuple[Term, ...] = ()
    predicates: tuple[Predicate, ...] = ()
    order: tuple[Sorting, ...] = ()
    cut: Cut | None = None
    versus: tuple[Predicate, ...] = ()
    revision: Revision | None = None
    cues: frozenset[str] = frozenset()  # how its parts were worded, by the names in cues.txt
    of_all: bool = False  # asks whether all are so, and its outputs are the exceptions
    columns: tuple[Expression, ...] = ()  # those that a later sentence asks for
    whole: Query | None = None  # a form that one rule has built, and to which nothing is added


@node
class Plan:
    """A query, with the draft whose order and cut it has yet to be given."""

    draft: Draft
    query: Query


Expression: TypeAlias = Term | Total | Combined | Share | Running | Change


Operand: TypeAlias = Quantity | Text | When | Function | Norm | Multiple | Expression | Set


Test: TypeAlias = Comparison | Between | Pattern | Filled


Predicate: TypeAlias = (
    Test | Has | Measured | Ranked | Alike | Only | Every | Universal | Negated | Both | Either
)


def has_figures(draft: Draft) -> bool:
    return any(not isinstance(output, Term) for output in draft.outputs)
