"""The logical form: what a question means, with no SQL in it.

A query ranges over a set, whose members are rows (`Things`) or groups (`Groups`). Values and
conditions are read against one member. Logic is two-valued: a test of a missing value is false,
and its `Not` is true.
"""

from __future__ import annotations

import datetime as dt
import re
from enum import StrEnum
from typing import TypeAlias, cast

from nldb.domain.model import Attribute, Entity, Path, Step, Stored
from nldb.logic.node import node


class Function(StrEnum):
    COUNT = "count"
    SUM = "sum"
    AVERAGE = "average"
    MINIMUM = "minimum"
    MAXIMUM = "maximum"
    MEDIAN = "median"
    DEVIATION = "standard deviation"  # of a sample, so missing for one value

    @classmethod
    def _missing_(cls, value: object) -> Function | None:
        """ "percentile 1" to "percentile 99", which interpolate as a median does."""
        if not isinstance(value, str) or not re.fullmatch(r"percentile [1-9]\d?", value):
            return None
        member = str.__new__(cls, value)
        member._name_, member._value_ = "PERCENTILE", value
        return cast(Function, cls._value2member_map_.setdefault(value, member))

    @property
    def percentile(self) -> int | None:
        return int(self.split()[1]) if self.name == "PERCENTILE" else None


class Operator(StrEnum):
    EQUAL = "="
    LESS = "<"
    AT_MOST = "<="
    GREATER = ">"
    AT_LEAST = ">="


class Operation(StrEnum):
    ADD = "+"
    SUBTRACT = "-"
    MULTIPLY = "*"
    DIVIDE = "/"  # real division; missing when the divisor is zero
    PERCENT = "% of"  # 100 * left / right
    GROWTH = "% over"  # 100 * (left - right) / right
    BAND = "band"  # left, rounded down to a multiple of the literal on the right


class Grain(StrEnum):
    YEAR = "year"  # '2024'
    HALF = "half"  # '2024-H1'
    QUARTER = "quarter"  # '2024-Q1'
    MONTH = "month"  # '2024-03'
    WEEK = "week"  # its Monday: '2024-03-11'
    DAY = "day"  # '2024-03-15'
    DECADE = "decade"  # '2020s'
    WEEKDAY = "day of the week"  # 'Monday'; sorts from Monday
    MONTH_OF_YEAR = "month of the year"  # 'March'; sorts from January
    QUARTER_OF_YEAR = "quarter of the year"  # 'Q1'
    DAY_OF_YEAR = "month and day"  # '03-15'
    HOUR = "hour of the day"  # 0 to 23
    MINUTE = "time of day"  # '17:30'


class Position(StrEnum):
    ANYWHERE = "contains"
    START = "starts with"
    END = "ends with"
    WHOLE = "is"


class Frame(StrEnum):
    RUNNING = "running total"
    PREVIOUS = "previous"
    MOVING = "moving average"  # of this member and those before it, `lag` in all
    TOTAL = "total"  # of all the members that are alike `within`
    RANK = "rank"  # 1 for the highest; ties share a place, and leave a gap after it
    RANK_FROM_LOWEST = "rank from the lowest"


# Values


@node
class Field:
    """An attribute of the row at the end of a path; missing if there is no such row.

    Only a query's outputs and order may take a step to many rows, and then the rows multiply.
    """

    attribute: Attribute
    path: Path = ()


@node
class Thing:
    """The row at the end of a path. It is told apart by its key and shown by `Entity.shown`."""

    entity: Entity
    path: Path = ()


@node
class Literal:
    value: Stored | dt.date


@node
class Aggregate:
    """A summary of the rows that `path` reaches and `where` keeps, each counted once.

    The path starts from the row at hand, or from all the members of the group at hand. `value`
    and `where` are read against its end. COUNT with no value counts rows. Over no rows COUNT and
    SUM are 0, and the rest are missing.
    """

    function: Function
    value: Value | None = None
    path: Path = ()
    where: tuple[Condition, ...] = ()
    distinct: bool = False


@node
class Arithmetic:
    operation: Operation
    left: Value
    right: Value


@node
class Elapsed:
    """The time between two dates: whole years or months, or fractional smaller units."""

    unit: str  # year, month, week, day, hour, minute or second
    start: Value
    end: Value


@node
class Period:
    """The label of the calendar period that holds a date."""

    value: Value
    grain: Grain


@node
class Window:
    """A value seen across all members of the set, before any `Best` cuts it.

    It goes by `along`, ascending. When that is a calendar `Period`, PREVIOUS is
    the period `lag` steps before, and is missing if the set does not hold it.
    A rank or a total needs no `along`.
    """

    frame: Frame
    value: Value
    along: Value | None = None
    within: tuple[Value, ...] = ()
    lag: int = 1


@node
class Scalar:
    """The one value of a query over `Groups` with no keys.

    With `alike`, it is taken over just the members that share those values with the row at hand.
    """

    query: Query
    alike: tuple[Value, ...] = ()


# Conditions


@node
class Compare:
    left: Value
    operator: Operator
    right: Value


@node
class OneOf:
    """The value is one of these, exactly as they are stored."""

    value: Value
    options: tuple[Stored, ...]


@node
class Matches:
    """The value holds this text, whatever its case, accents and outer spaces."""

    value: Value
    position: Position
    text: str


@node
class During:
    """A date, or a YEAR attribute, lies in a half-open range. Either end may be open."""

    value: Value
    start: dt.date | None
    end: dt.date | None


@node
class IsTrue:
    """A flag is set."""

    value: Field


@node
class Present:
    """The value is neither NULL nor blank."""

    value: Value


@node
class Related:
    """One step from this row lies a member of `things`: a semi-join."""

    step: Step
    things: Things


@node
class Among:
    """These values are one of the rows of a query, which has one output for each."""

    values: tuple[Value, ...]
    query: Query


@node
class Not:
    condition: Condition


@node
class AllOf:
    parts: tuple[Condition, ...]


@node
class AnyOf:
    parts: tuple[Condition, ...]


# Sets


@node
class Best:
    """Keep the first `count` members by a value, with ties, after the set's other conditions.

    With `nth`, keep just those that have the `count`th different value. Members whose value is
    missing are never kept. `within` makes the cut once for each of its values. A `count` below 1 is
    a share of the members that have a value, in whole percent and rounded up to whole members.
    `by_entry` breaks ties by the order in which the rows of a ledger were entered.
    """

    value: Value
    descending: bool
    count: float = 1
    nth: bool = False
    within: tuple[Value, ...] = ()
    by_entry: bool = False


@node
class Things:
    """The rows of an entity that meet every condition."""

    entity: Entity
    where: tuple[Condition, ...] = ()
    best: Best | None = None


@node
class Calendar:
    """The periods of a half-open range of days, and on to that of the last member.

    With no `start` they begin with that of the first member.
    """

    start: dt.date | None = None
    end: dt.date | None = None


@node
class Groups:
    """The members of a set, grouped by keys. With no keys there is one group, even if empty.

    Against a group, a value is a key, an `Aggregate`, a `Field` of a `Thing` key (or of a row to
    one from it), or is built from those. A missing key makes a group, but `having` and `best`
    never keep it: no city is not a city. With a `calendar`, one key is a `Period`, and each
    period of the calendar is a group, even if empty, for each lot of the other keys that occurs.
    """

    members: Set
    keys: tuple[Value, ...] = ()
    having: tuple[Condition, ...] = ()
    best: Best | None = None
    calendar: Calendar | None = None

    @property
    def entity(self) -> Entity:
        return self.members.entity


@node
class Order:
    """Missing values come last in either direction."""

    value: Value
    descending: bool = False
    by_letter: bool = False  # even though the values are grades


@node
class Query:
    """One row of outputs for each member of a set."""

    source: Set
    outputs: tuple[Value, ...]
    order: tuple[Order, ...] = ()
    distinct: bool = False
    limit: int | None = None  # any so many rows; a ranked cut is a `Best`
    yes_or_no: bool = False  # asked whether there are any; the rows are the evidence
    of_all: bool = False  # asked whether all are so; the rows are the exceptions, and mean no
    also: tuple[Query, ...] = ()  # more rows for the same columns, before any order or limit


Value: TypeAlias = (
    Field | Thing | Literal | Aggregate | Arithmetic | Elapsed | Period | Window | Scalar
)
Condition: TypeAlias = (
    Compare | OneOf | Matches | During | IsTrue | Present | Related | Among | Not | AllOf | AnyOf
)
Set: TypeAlias = Things | Groups
