"""The SQL text that derived rows and computed columns are defined in, as each engine spells it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import TableClause
from sqlalchemy.ext.compiler import compiles

from nldb.domain.model import Attribute, Entity, Storage, Stored

LOOKED_UP = "value"  # the column of a look-up that holds what is looked up
ISO_DATES = (Storage.ISO_DATE, Storage.NATIVE_DATE)  # as text, they begin like 2024-03-15
# Dates that sort as they are stored.
SORTABLE = (*ISO_DATES, Storage.UNIX_SECONDS, Storage.UNIX_MILLISECONDS)

_TEXT = {"mysql": "CHAR", "trino": "VARCHAR"}
_NUMBER = {
    "sqlite": "CAST({0} AS NUMERIC)",
    "postgresql": "CAST(substring({0} FROM '^ *-?[0-9]+[.]?[0-9]*') AS NUMERIC)",
    "mysql": "({0} + 0e0)",
}
_JSON_FIELD = {
    "sqlite": "CASE WHEN json_valid({0}) THEN json_extract({0}, '$.{quoted}') END",
    "postgresql": "(CAST(nullif(CAST({0} AS TEXT), '') AS JSON) #>> ARRAY[{listed}])",
    "duckdb": "CASE WHEN json_valid({0}) THEN json_extract_string({0}, '$.{quoted}') END",
    "mysql": (
        "CASE WHEN json_valid({0})"
        " THEN nullif(json_unquote(json_extract({0}, '$.{quoted}')), 'null') END"
    ),
    "trino": "json_extract_scalar({0}, '$.{quoted}')",
}
# What to join a table `t` to, for a column `items.value` with a row for each item of a list.
_ITEMS = {
    "sqlite": (
        "json_each('[' || replace(json_quote({0} || ''), {separator}, '\",\"') || ']') AS items"
    ),
    "postgresql": "unnest(string_to_array({0}, {separator})) AS items (value)",
    "duckdb": "unnest(string_split({0}, {separator})) AS items (value)",
    "mysql": (
        "json_table(concat('[', replace(json_quote({0}), {separator}, '\",\"'), ']'),"
        " '$[*]' COLUMNS (value VARCHAR(255) PATH '$')) AS items"
    ),
    "trino": "unnest(split({0}, {separator})) AS items (value)",
}


class Subquery(TableClause):
    """A SELECT that is already SQL text, to be given an alias."""

    inherit_cache = True


@compiles(Subquery)
def _write_subquery(element: Subquery, compiler: Any, **_: Any) -> str:
    return str(compiler.post_process_text(f"({element.name})"))


def key_name(place: int) -> str:
    """What a look-up calls the columns that it is joined on."""
    return f"key_{place + 1}"


class Spelling:
    """Methods take and give SQL text. `{0}` may stand for an argument, as in a `Computed`."""

    def __init__(self, engine: str) -> None:
        self.engine = "mysql" if engine == "mariadb" else engine

    def name(self, name: str) -> str:
        mark = "`" if self.engine == "mysql" else '"'
        return mark + name.replace(mark, mark * 2) + mark

    def literal(self, value: Stored) -> str:
        if not isinstance(value, str):
            return repr(value)
        text = value.replace("\\", "\\\\") if self.engine == "mysql" else value
        return "'" + text.replace("'", "''") + "'"

    def columns(self, attributes: Iterable[Attribute]) -> str:
        return ", ".join(self.name(attribute.column) for attribute in attributes)

    def keys(self, attributes: Iterable[Attribute]) -> str:
        """The columns that a look-up is joined on."""
        named = enumerate(self.name(attribute.column) for attribute in attributes)
        return ", ".join(f"{name} AS {key_name(place)}" for place, name in named)

    def source(self, entity: Entity, alias: str = "t") -> str:
        if entity.select:
            return f"({entity.select}) AS {alias}"
        parts = filter(None, (entity.schema, entity.stored_name))
        return f"{'.'.join(map(self.name, parts))} AS {alias}"

    def select(self, attributes: Iterable[Attribute]) -> str:
        """Some attributes of one entity, stored or computed, each under its column's name."""
        listed = list(dict.fromkeys(attributes))
        columns, joins = [], list[str]()
        for attribute in listed:
            name, computed = self.name(attribute.column), attribute.computed
            if computed is None:
                columns.append(f"t.{name}")
                continue
            slots = [f"t.{self.name(column)}" for column in computed.columns]
            if computed.look_up:
                alias = f"found_{len(joins) + 1}"
                keys = enumerate(map(self.name, computed.keys))
                on = " AND ".join(f"{alias}.{key_name(i)} = t.{key}" for i, key in keys)
                joins.append(f" LEFT JOIN ({computed.look_up}) AS {alias} ON {on or '1 = 1'}")
                slots.append(f"{alias}.{LOOKED_UP}")
            columns.append(f"{computed.pattern.format(*slots)} AS {name}")
        return f"SELECT {', '.join(columns)} FROM {self.source(listed[0].entity)}{''.join(joins)}"

    def rows(self, attributes: Iterable[Attribute], alias: str = "t") -> str:
        """What to select from, in order to read these attributes by name."""
        listed = list(attributes)
        if any(attribute.computed for attribute in listed):
            return f"({self.select(listed)}) AS {alias}"
        return self.source(listed[0].entity, alias)

    def look_up(
        self,
        keys: Sequence[Attribute],
        value: Attribute,
        last: Sequence[Attribute],
        where: str = "",
    ) -> str:
        """For a `Computed`: the value in each key's last row, as ordered by `last`."""
        # SQLite expects few rows of a GROUP BY, and would scan them all for each row joined.
        order = ", ".join(f"{self.name(attribute.column)} DESC" for attribute in last)
        place = f"row_number() OVER (PARTITION BY {self.columns(keys)} ORDER BY {order})"
        rows = self.rows([*keys, value, *last]) + (where and f" WHERE {where}")
        return (
            f"SELECT * FROM (SELECT {self.keys(keys)}, {self.name(value.column)} AS {LOOKED_UP},"
            f" {place} AS place FROM {rows}) AS t WHERE place = 1"
        )

    def text(self, value: str) -> str:
        return f"CAST({value} AS {_TEXT.get(self.engine, 'TEXT')})"

    def number(self, text: str) -> str:
        """Of text that holds a number and nothing else."""
        return _NUMBER.get(self.engine, "TRY_CAST({0} AS DOUBLE)").replace("{0}", text)

    def amount(self, attribute: Attribute, column: str) -> str:
        """The number in a column, also if it is stored as text."""
        if attribute.storage is not Storage.NUMBER_TEXT:
            return column
        for mark in attribute.noise:
            column = f"replace({column}, {self.literal(mark)}, '')"
        if self.engine == "sqlite":  # which would take any other text for 0
            return f"CASE WHEN CAST({column} AS NUMERIC) = {column} THEN {self.number(column)} END"
        return self.number(f"nullif(trim({column}), '')")

    def whole(self, value: str) -> str:
        return f"CAST({value} AS {'SIGNED' if self.engine == 'mysql' else 'INTEGER'})"

    def concatenated(self, *parts: str) -> str:
        if self.engine == "mysql":
            return f"concat({', '.join(parts)})"
        return f"({' || '.join(parts)})"

    def two_digits(self, number: str) -> str:
        return f"substr({self.text(f'100 + {self.whole(number)}')}, 2)"

    def json_field(self, text: str, path: Iterable[str]) -> str:
        """The steps of the path must hold no quotes, braces or backslashes."""
        steps = list(path)
        pattern = _JSON_FIELD[self.engine].replace("{0}", text)
        pattern = pattern.replace("{quoted}", ".".join(f'"{step}"' for step in steps))
        return pattern.replace("{listed}", ", ".join(map(self.literal, steps)))

    def items(self, text: str, separator: str) -> str:
        pattern = _ITEMS[self.engine].replace("{separator}", self.literal(separator))
        return pattern.replace("{0}", text)
