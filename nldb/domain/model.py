"""The domain model: tables as entities, columns as attributes, keys as links.

These objects compare by identity. Once a database is open, all that changes is how an attribute's
values are read, should a write call for it.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from nldb.logic.form import Condition

Stored = str | int | float
Words = tuple[str, ...]


class Kind(StrEnum):
    """What a column means to a person."""

    MEASURE = "measure"  # a quantity: price, age, rating
    YEAR = "year"  # a calendar year held as a number
    DATE = "date"
    FLAG = "flag"
    IDENTIFIER = "identifier"  # a key, phone number or postcode: never summed
    LABEL = "label"  # what a row is known by
    CATEGORY = "category"  # text worth grouping by
    TEXT = "text"  # any other text
    BLOB = "blob"


class Storage(StrEnum):
    """How a column's values are written, which decides how SQL must read them."""

    TEXT = "text"
    NUMBER = "number"
    NUMBER_TEXT = "number as text"  # '45', '$1,200.50', '5%'
    NATIVE_DATE = "native date"  # a date or timestamp type of an engine that has one
    ISO_DATE = "ISO date"  # '2024-03-15', with or without a time after 'T' or a space
    UNIX_SECONDS = "unix seconds"
    UNIX_MILLISECONDS = "unix milliseconds"
    JULIAN_DAY = "Julian day"  # 2460384.5, as SQLite's julianday gives
    DAY_FIRST = "day/month/year"  # '14/02/2024', '4.2.2024'
    MONTH_FIRST = "month/day/year"
    YEAR_FIRST = "year/month/day"  # '2003/01/04', '1978-2-23'
    DAY_MONTH_NAME = "day month year"  # '27 December 1986'
    MONTH_NAME_DAY = "month day, year"  # 'August 18, 2007'
    UNSETTLED_DATE = "day and month in unknown order"  # only the year can be read
    BOOLEAN = "boolean"  # a boolean type of an engine that has one
    BYTES = "bytes"


class Tier(StrEnum):
    """Whether a table is where its facts are kept. An earlier tier is preferred to a later."""

    ORIGINAL = "original"
    CODES = "codes"  # spells out the codes of other tables
    DERIVED = "derived"  # a view or a summary
    SPARE = "spare"  # a staging table, a backup, an archive or a log
    EMPTY = "empty"


class Clock(StrEnum):
    """One of the ways that a column's times are written."""

    T = "T"  # between the date and the time
    SPACE = "space"
    UTC = "UTC"  # as 'Z', '+00:00' and Unix times are
    OFFSET = "offset"  # any other
    SHORT = "short offset"  # '+05', '+0530' or 'UTC'
    SESSION = "session"  # an instant, which the engine gives in its session's time zone


class Computed(NamedTuple):
    """How to work a value out for each row, in the SQL of the database's own engine."""

    pattern: str  # with a slot for each column, then one for what was looked up: "{0} - {1}"
    columns: tuple[str, ...] = ()  # stored ones, of the row itself
    look_up: str = ""  # a SELECT of `key_1`, `key_2`... and `value`, with one row for each key
    keys: tuple[str, ...] = ()  # the row's columns that it is joined on


class Grades(NamedTuple):
    """The order of a column's values."""

    sort: str  # up a scale of "harm" is worse, up one of "merit" better, up one of "rank" neither
    rungs: dict[str, int]  # by value, lowest first. One such as "unknown" has none


@dataclass(eq=False, repr=False)
class Attribute:
    """A column, stored or computed."""

    entity: Entity
    column: str
    words: Words  # split, expanded and in lower case: ord_dt is ("order", "date")
    kind: Kind
    storage: Storage
    synonyms: tuple[Words, ...] = ()
    is_name_taught: bool = False  # its words are a domain file's
    unit: str | None = None  # singular and spelt out: "millisecond", "kilogram", "dollar"
    unique: bool = False  # no two rows share a value
    has_missing: bool = False
    has_blanks: bool = False  # '' or spaces stand for a missing value
    has_variants: bool = False  # one value is stored in several cases or with stray spaces
    has_accents: bool = False  # some value holds a character outside ASCII
    capitals: str = ""  # the upper-case letters outside ASCII that variants may differ by
    has_time: bool = False
    is_single: bool = False  # a 4-byte float, whose 1.8 is not a double's
    is_sampled: bool = False  # of a server's table that is too big to know every spelling in it
    is_indexed: bool = False  # known only of a big SQLite table, where plans depend on it
    is_scattered: bool = False  # rows with one value lie all over the table
    distinct_count: int = 0
    low: float | None = None  # the range of a number, or of a date's year
    high: float | None = None
    noise: str = ""  # characters to strip from NUMBER_TEXT, or the separator in a date
    spaces: str = ""  # white space that stands for a plain space: tabs, returns, no-break spaces
    has_latin1: bool = False  # some of SQLite's text is not UTF-8
    has_invalid: bool = False  # NaN or a zero date may stand for a missing value
    odd_cells: dict[str, str | None] = field(default_factory=dict)  # each with its date, if any
    clock: tuple[str, ...] = ()
    time_zone: str = ""  # of instants: where a domain file says that days begin
    scales: dict[str, bool] = field(default_factory=dict)  # taught adjectives; True if rising
    grades: Grades | None = None
    true_values: tuple[Stored, ...] = ()  # a flag's stored spellings of yes
    is_audit: bool = False  # kept by software for itself: who made a row, when it last changed
    repeats: Attribute | None = None  # the column of a parent row that it always agrees with
    computed: Computed | None = None
    origin: tuple[str, ...] = ()  # the stored table and column that its values are taken from
    held: tuple[Stored, ...] = ()  # its values, commonest first, if no stored column has them
    items: Attribute | None = None  # of a column of lists: one with a row for each item
    current_of: Attribute | None = None  # the column of a history whose present value this is
    is_level: bool = False  # a balance, a stock or a running total: not to be summed over time
    is_tally: bool = False  # wins, goals or the like, which add up over the years
    increment: Attribute | None = None  # of a running total: what each row added to it
    unit_column: Attribute | None = None  # holds each amount's currency or unit
    unit_links: tuple[Link, ...] = ()  # the way up to that column, if it is a parent's
    names_figure: Attribute | None = None  # the column of figures whose names this one holds
    is_stopwatch: bool = False  # seconds, computed from text like "1:05:30" and shown as that
    sorts_as_written: bool = False  # such text is all of one width
    period: str = ""  # "month" or "quarter", of the label of one, or of its first day
    total_values: tuple[Stored, ...] = ()  # mark the rows that are totals of other rows

    @property
    def place(self) -> tuple[str, str]:
        """The table and column under which its values are profiled and indexed."""
        table, column = self.origin or (self.entity.table, self.column)
        return table, column

    @property
    def is_stored(self) -> bool:
        return self.computed is None and not self.entity.select

    @property
    def name(self) -> str:
        return " ".join(self.words)

    @property
    def is_numeric(self) -> bool:
        return self.storage in (Storage.NUMBER, Storage.NUMBER_TEXT)

    @property
    def is_instant(self) -> bool:
        """Whether its times are moments, the same everywhere, rather than a clock's readings."""
        return not {Clock.UTC, Clock.OFFSET, Clock.SESSION}.isdisjoint(self.clock)

    @property
    def is_temporal(self) -> bool:
        return self.kind in (Kind.DATE, Kind.YEAR)

    def __repr__(self) -> str:
        return f"{self.entity.table}.{self.column}"


@dataclass(eq=False, repr=False)
class Entity:
    """A table, a view, or rows that are derived from those."""

    table: str  # "schema.table" where the name alone would be another's
    words: Words  # with the head noun in the singular: tbl_ord_lns is ("order", "line")
    schema: str | None = None  # None for the default one
    synonyms: tuple[Words, ...] = ()
    attributes: tuple[Attribute, ...] = ()
    key: tuple[Attribute, ...] = ()  # tells rows apart; empty when nothing does
    labels: tuple[Attribute, ...] = ()  # one name column, or first and last name, or none
    shown: tuple[Attribute, ...] = ()  # the columns that stand for a row in an answer
    default_date: Attribute | None = None  # when a row happened or came to be
    is_date_taught: bool = False  # a domain file chose it
    row_count: int = 0
    is_junction: bool = False  # exists to join other entities
    is_view: bool = False
    is_person: bool = False
    one_per_name: bool = False  # a domain file says that rows with one name are one thing
    tier: Tier = Tier.ORIGINAL
    source: Entity | None = None  # the table that a copy mostly follows
    prominence: float = 1  # from 0 to 1: how central and full it is among the tables
    select: str = ""  # the SQL for its rows, if they are derived
    part_of: tuple[Link, ...] = ()  # to the row that a derived row was taken out of
    links_to_totals: tuple[Link, ...] = ()  # to tables in which some rows stand for totals
    span: tuple[Attribute, ...] = ()  # the dates from which and until which a row holds
    is_history: bool = False  # its rows are the successive states of other things
    has_one_current: bool = False  # of a history: no thing has two rows that hold now
    includes_end: bool = False  # a row still holds on the last day of its span
    series: tuple[Attribute, ...] = ()  # of a history: the columns that say whose, then the date
    is_unsettled: bool = False  # of a series: its rows may as well be separate things
    is_periodic: bool = False  # of a series: every owner has a row at each of its dates
    entry_order: Attribute | None = None  # of a series: rises among an owner's rows of one date
    seasons: tuple[Attribute, ...] = ()  # of a row for each competitor and year: whose, then when
    pairs: tuple[Link, ...] = ()  # of a junction: to the two named things that it is shown by
    presence: Attribute | None = None  # empty in rows that only keep a place for their parent
    deletion_mark: Attribute | None = None  # set or filled in on rows that count as gone
    version_mark: Attribute | None = None  # set on the latest of each thing's several rows
    version_dates: tuple[Attribute, ...] = ()  # from when and until when each of those rows held
    standing: tuple[Condition, ...] = ()  # what a domain file asks of every row

    @property
    def name(self) -> str:
        return " ".join(self.words)

    @property
    def stored_name(self) -> str:
        return self.table.removeprefix(f"{self.schema}.") if self.schema else self.table

    def __repr__(self) -> str:
        return self.table


@dataclass(eq=False, repr=False)
class Link:
    """A foreign key, declared or inferred. Each child row has at most one parent."""

    child_columns: tuple[Attribute, ...]
    parent_columns: tuple[Attribute, ...]
    role: Words = ()  # what the parent is to the child, where that is not just its name
    synonyms: tuple[Words, ...] = ()
    one_to_one: bool = False
    declared: bool = True
    preferred: bool = False  # the way to go where there are two and the question names neither
    fans_out: bool = False  # declared, yet a child row may match several parent rows
    was_intact: bool = False  # every child key was seen to have its parent, on opening
    shortens: tuple[Link, ...] = ()  # pairs of links that always lead to the same parent row
    depth: int = 0  # of a tree: the most steps from a row up to its root
    branches: tuple[Stored, ...] = ()  # of a tree: the labels of the rows that have children
    is_inline: bool = False  # the child's own rows hold all the parent's columns
    latest_key: Computed | None = None  # for a child row, that of its parent's latest version

    @property
    def child(self) -> Entity:
        return self.child_columns[0].entity

    @property
    def parent(self) -> Entity:
        return self.parent_columns[0].entity

    @property
    def is_audit(self) -> bool:
        return self.child_columns[0].is_audit

    def __repr__(self) -> str:
        return "+".join(map(repr, self.child_columns))


class Step(NamedTuple):
    """A link, walked up from child to parent or down from parent to children."""

    link: Link
    up: bool

    @property
    def source(self) -> Entity:
        return self.link.child if self.up else self.link.parent

    @property
    def target(self) -> Entity:
        return self.link.parent if self.up else self.link.child

    @property
    def to_one(self) -> bool:
        return self.up or self.link.one_to_one

    @property
    def back(self) -> Step:
        return Step(self.link, not self.up)

    def __repr__(self) -> str:
        return f"{'up' if self.up else 'down'}({self.link!r}>{self.link.parent!r})"


Path = tuple[Step, ...]


@dataclass(eq=False)
class Domain:
    """Everything that can be asked about."""

    entities: tuple[Entity, ...]
    links: tuple[Link, ...]
    skipped: dict[str, str] = field(default_factory=dict)  # table or column, and why
    fiscal_start_month: int | None = None
    time_zone: str = ""
