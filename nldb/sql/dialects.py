"""How each engine spells what SQLAlchemy does not translate. Patterns are `Template`s.

Dates pass between patterns as ISO text, so most calendar work is plain `substr`.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

from sqlalchemy import Dialect, quoted_name

from nldb.errors import DatabaseError

_NUMBER = "'^ *[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)? *$'"
_MONTHS = "'janfebmaraprmayjunjulaugsepoctnovdec'"

# Reserved by some engine, but not quoted by SQLAlchemy.
_KEYWORDS = (
    "collation",
    "concurrently",
    "delete_domain_id",
    "external",
    "false",
    "lateral",
    "library",
    "manual",
    "master_demote_to_replica",
    "master_demote_to_slave",
    "nothing",
    "portion",
    "returning",
    "sets",
    "tablesample",
    "true",
)


@dataclass(frozen=True)
class Flavour:
    # Numbers and text
    number: str  # text as a number; NULL for any other text
    integer: str
    text: str
    trim: str
    real: str  # a factor that makes division and averages floating-point
    average: str
    concatenation: tuple[str, str]  # a pattern and a separator; NULL if any part is
    like: str  # against a pattern in lower case
    wildcard_match: str
    uses_glob: bool  # `wildcard_match` takes a GLOB rather than a regular expression
    # Dates
    native_as_iso: str
    unix_as_iso: str
    milliseconds_as_iso: str
    seconds: str  # since 1970
    monday: str
    weekday: str  # 0 for Monday
    month_number: str  # of a name's first three letters, in lower case
    first_match: str | None  # of a regular expression's one group; None where there are none
    # Logic and order
    not_true: str
    same: str  # equality under which NULL matches NULL
    ascending: tuple[str, ...]  # with NULL last
    descending: tuple[str, ...]
    character: str = "chr({code})"  # formatted with its code point, or its UTF-8 in hexadecimal
    widening: str | None = None  # a factor that keeps whole numbers from overflowing
    widened_single: str = "{0}"  # a 4-byte float as the decimal that it is shown as
    valid_number: str = "{0}"  # NULL for NaN
    valid_date: str = "{0}"  # NULL for a zero date
    zoned_as_unix: str = "extract(epoch FROM {0})"
    unix_as_zoned: str = "to_timestamp({0})"
    floor: str = "floor({0})"
    single: str = "CAST({0} AS REAL)"  # as a 4-byte float
    boolean: str | None = None  # reads a column that the driver would not give as a truth value
    row_identifier: str | None = None
    lowers_only_ascii: bool = False
    negates_by_exists: bool = False  # a negated IN is quadratic once it outgrows memory
    matches_grouped_expressions: bool = True  # a GROUP BY expression may be used inside others
    avoids_having: bool = False
    has_two_zeros: bool = False  # GROUP BY and DISTINCT tell -0.0 from 0.0
    sorts_distinct_expressions: bool = True  # after DISTINCT, ORDER BY may repeat a computed column


SQLITE = Flavour(
    # The comparison gives the text numeric affinity, which converts well-formed numbers only.
    number="CASE WHEN CAST({0} AS NUMERIC) = {0} THEN CAST({0} AS NUMERIC) END",
    integer="CAST({0} AS INTEGER)",
    text="CAST({0} AS TEXT)",
    trim="trim({0})",
    real="1.0",
    average="avg({0})",
    concatenation=("{}", " || "),
    like="{0} LIKE {1}",
    wildcard_match="{0} GLOB {1}",
    uses_glob=True,
    native_as_iso="datetime({0})",
    unix_as_iso="datetime({0}, 'unixepoch')",
    milliseconds_as_iso="datetime({0} / 1000, 'unixepoch')",
    seconds="CAST(strftime('%s', {0}) AS INTEGER)",
    monday="date({0}, '-6 days', 'weekday 1')",
    weekday="(strftime('%w', {0}) + 6) % 7",
    month_number=f"(nullif(instr({_MONTHS}, {{0}}), 0) + 2) / 3",
    first_match=None,
    not_true="({0}) IS NOT TRUE",
    same="{0} IS {1}",
    ascending=("{0} NULLS LAST",),
    descending=("{0} DESC",),
    # SQLAlchemy puts a floor of its own in SQLite, which fails on NULL.
    floor="CAST({0} AS INTEGER) - ({0} < CAST({0} AS INTEGER))",
    character="char({code})",
    row_identifier="_rowid_",
    lowers_only_ascii=True,
)

POSTGRESQL = Flavour(
    number=f"CASE WHEN {{0}} ~ {_NUMBER} THEN CAST({{0}} AS NUMERIC) END",
    integer="CAST({0} AS INTEGER)",
    text="CAST({0} AS TEXT)",
    # Enumerations and UUIDs are text to a person, but not to the engine.
    trim="trim(CAST({0} AS TEXT))",
    real="1.0",
    average="avg({0})",
    concatenation=("{}", " || "),
    like="CAST({0} AS TEXT) ILIKE {1}",
    wildcard_match="CAST({0} AS TEXT) ~ {1}",
    uses_glob=False,
    native_as_iso="to_char({0}, 'YYYY-MM-DD HH24:MI:SS')",
    unix_as_iso="to_char(to_timestamp({0}) AT TIME ZONE 'UTC', 'YYYY-MM-DD HH24:MI:SS')",
    milliseconds_as_iso=(
        "to_char(to_timestamp({0} / 1000) AT TIME ZONE 'UTC', 'YYYY-MM-DD HH24:MI:SS')"
    ),
    seconds="extract(epoch FROM CAST({0} AS TIMESTAMP))",
    monday="to_char(date_trunc('week', CAST({0} AS TIMESTAMP)), 'YYYY-MM-DD')",
    weekday="extract(isodow FROM CAST({0} AS DATE)) - 1",
    month_number=f"(nullif(strpos({_MONTHS}, {{0}}), 0) + 2) / 3",
    first_match="substring({0}, {1})",
    not_true="({0}) IS NOT TRUE",
    same="{0} IS NOT DISTINCT FROM {1}",
    ascending=("{0}",),
    descending=("{0} DESC NULLS LAST",),
    widening="CAST(1 AS NUMERIC)",
    widened_single="CAST(CAST({0} AS TEXT) AS NUMERIC)",  # a direct cast keeps 6 digits
    valid_number="nullif({0}, 'NaN')",
    negates_by_exists=True,
)

DUCKDB = replace(
    POSTGRESQL,
    number="TRY_CAST({0} AS DOUBLE)",
    wildcard_match="regexp_matches(CAST({0} AS TEXT), {1})",
    native_as_iso="strftime({0}, '%Y-%m-%d %H:%M:%S')",
    unix_as_iso="strftime(epoch_ms(CAST({0} AS BIGINT) * 1000), '%Y-%m-%d %H:%M:%S')",
    milliseconds_as_iso="strftime(epoch_ms(CAST({0} AS BIGINT)), '%Y-%m-%d %H:%M:%S')",
    monday="strftime(date_trunc('week', CAST({0} AS DATE)), '%Y-%m-%d')",
    month_number=f"(nullif(strpos({_MONTHS}, {{0}}), 0) + 2) // 3",
    first_match="nullif(regexp_extract({0}, {1}, 1), '')",
    widening="CAST(1 AS HUGEINT)",
    widened_single="CAST(CAST({0} AS TEXT) AS DOUBLE)",
    row_identifier="rowid",
    negates_by_exists=False,
)

MYSQL = Flavour(
    number=f"CASE WHEN {{0}} REGEXP {_NUMBER} THEN {{0}} + 0e0 END",
    integer="CAST({0} AS SIGNED)",
    text="CAST({0} AS CHAR)",
    trim="trim({0})",
    real="1e0",
    average="avg(1e0 * {0})",
    concatenation=("concat({})", ", "),
    # The column's character set may lack the pattern's letters.
    like="lower(CAST({0} AS CHAR)) LIKE {1}",
    wildcard_match="CAST({0} AS CHAR) REGEXP {1}",
    uses_glob=False,
    native_as_iso="date_format({0}, '%Y-%m-%d %H:%i:%s')",
    # from_unixtime would go by the session's time zone, and stops at 1970.
    unix_as_iso="date_format(timestampadd(SECOND, {0}, '1970-01-01'), '%Y-%m-%d %H:%i:%s')",
    milliseconds_as_iso=(
        "date_format(timestampadd(SECOND, {0} DIV 1000, '1970-01-01'), '%Y-%m-%d %H:%i:%s')"
    ),
    seconds="timestampdiff(SECOND, '1970-01-01', {0})",
    monday="date_format(subdate({0}, weekday({0})), '%Y-%m-%d')",
    weekday="weekday({0})",
    month_number=f"(nullif(instr({_MONTHS}, {{0}}), 0) + 2) DIV 3",
    first_match=("CASE WHEN {0} REGEXP {1} THEN regexp_replace({0}, concat({1}, '.*'), '$1') END"),
    not_true="({0}) IS NOT TRUE",
    same="{0} <=> {1}",
    ascending=("{0} IS NULL", "{0}"),
    descending=("{0} DESC",),
    character="_utf8mb4 x'{utf8}'",
    widening="CAST(1 AS DECIMAL)",
    valid_date="CASE WHEN month({0}) > 0 AND dayofmonth({0}) > 0 THEN {0} END",
    zoned_as_unix="unix_timestamp({0})",
    unix_as_zoned="from_unixtime(least(greatest({0}, 0), 2147483647))",
    single="CAST({0} AS FLOAT)",
    boolean="{0} + 0",  # BIT(1)
    matches_grouped_expressions=False,
    # In HAVING, MySQL confuses columns of one name. MariaDB 10.11 loses groups before a window.
    avoids_having=True,
    sorts_distinct_expressions=False,
    has_two_zeros=True,
)

MARIADB = replace(
    MYSQL,
    sorts_distinct_expressions=True,
    first_match=(
        "CASE WHEN {0} REGEXP {1}"
        " THEN regexp_replace({0}, concat({1}, '.*'), concat(char(92 USING ascii), '1')) END"
    ),
)

_TRINO_TIME = "CAST(replace({0}, 'T', ' ') AS TIMESTAMP)"

TRINO = Flavour(
    number="TRY_CAST(trim({0}) AS DOUBLE)",
    integer="CAST({0} AS INTEGER)",
    text="CAST({0} AS VARCHAR)",
    trim="trim({0})",
    real="1e0",
    average="avg(1e0 * {0})",
    concatenation=("{}", " || "),
    like="lower({0}) LIKE {1}",
    wildcard_match="regexp_like({0}, {1})",
    uses_glob=False,
    native_as_iso="date_format({0}, '%Y-%m-%d %H:%i:%s')",
    unix_as_iso="date_format(from_unixtime({0}, 'UTC'), '%Y-%m-%d %H:%i:%s')",
    milliseconds_as_iso="date_format(from_unixtime({0} / 1000, 'UTC'), '%Y-%m-%d %H:%i:%s')",
    seconds=f"date_diff('second', TIMESTAMP '1970-01-01 00:00:00', {_TRINO_TIME})",
    monday="CAST(date_trunc('week', CAST({0} AS DATE)) AS VARCHAR)",
    weekday="day_of_week(CAST({0} AS DATE)) - 1",
    month_number=f"(nullif(strpos({_MONTHS}, {{0}}), 0) + 2) / 3",
    first_match="regexp_extract({0}, {1}, 1)",
    not_true="NOT coalesce({0}, false)",
    same="{0} IS NOT DISTINCT FROM {1}",
    ascending=("{0}",),
    descending=("{0} DESC",),
    widening="CAST(1 AS BIGINT)",
    valid_number="CASE WHEN NOT is_nan({0}) THEN {0} END",
    zoned_as_unix="to_unixtime({0})",
    unix_as_zoned="from_unixtime({0}, 'UTC')",
    matches_grouped_expressions=False,  # not where they hold a parameter
)

_FLAVOURS = {
    "sqlite": SQLITE,
    "postgresql": POSTGRESQL,
    "duckdb": DUCKDB,
    "mysql": MYSQL,
    "mariadb": MARIADB,
    "trino": TRINO,
}


def flavour_of(dialect: Dialect) -> Flavour:
    name = "mariadb" if getattr(dialect, "is_mariadb", False) else dialect.name
    if name not in _FLAVOURS:
        raise DatabaseError(f"nldb cannot write SQL for {name}, only for {', '.join(_FLAVOURS)}.")
    return _FLAVOURS[name]


def identifier(name: str) -> str:
    return quoted_name(name, quote=True) if name in _KEYWORDS else name
