"""From a logical form to one SELECT."""

from __future__ import annotations

import copy
from typing import Any

from sqlalchemy import Dialect, Select, select

from nldb.domain.model import Attribute, Link
from nldb.logic.columns import output_columns
from nldb.logic.form import Query
from nldb.logic.versions import across_versions
from nldb.sql.block import table_source
from nldb.sql.dialects import flavour_of
from nldb.sql.elements import Reference, bound
from nldb.sql.errors import UnsupportedForm
from nldb.sql.layout import lay_out
from nldb.sql.planner import Planner
from nldb.sql.storage import Aspect, is_exact, read
from nldb.sql.union import united
from nldb.sql.values import shown

__all__ = ["Compiler", "UnsupportedForm"]


class Compiler:
    def __init__(self, dialect: Dialect, caption: str = "") -> None:
        """A `caption` is printed above each query, as a comment."""
        self._dialect, self._comment = dialect, caption and f"-- {caption}\n"
        self._flavour = flavour_of(dialect)

    def statement(self, query: Query, intact: frozenset[Link] = frozenset()) -> Select[Any]:
        """The query, with its values bound as parameters. Raises `UnsupportedForm`.

        The keys of the `intact` links are trusted to have their parents.
        """
        query = across_versions(query)
        planner = Planner(self._flavour, query, intact)
        columns = output_columns(query)
        if query.also:
            statement = united(planner, query)
        else:
            statement = planner.result(
                query, lambda scope: [(value, shown(scope, value)) for value in columns]
            )
        return statement.execution_options(exact_columns=tuple(map(is_exact, columns)))

    def unreadable(self, attribute: Attribute) -> Select[Any]:
        """The texts in a stored column of numbers or dates that cannot be read as such."""
        entity, column = attribute.entity, Reference("source", attribute.column)
        meaning = read(self._flavour, attribute, column, Aspect.MEANING)
        text = read(self._flavour, attribute, column, Aspect.TIDY)
        rows = select(text).select_from(table_source(entity, "source")())
        return rows.where(text != bound(""), meaning.is_(None)).distinct()

    def text(self, statement: Select[Any]) -> str:
        """SQL that runs as printed in the database's own shell."""
        # Under a driver's parameter style, every % would be doubled or taken for a parameter.
        shell: Any = copy.copy(self._dialect)
        shell.paramstyle, shell.positional = "named", False
        shell.identifier_preparer = shell.preparer(shell)
        compiled = statement.compile(dialect=shell, compile_kwargs={"literal_binds": True})
        return self._comment + lay_out(str(compiled))
