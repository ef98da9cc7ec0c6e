"""From a logical form to one SELECT."""

from __future__ import annotations

import copy
from typing import Any

from sqlalchemy import Dialect, Select

from nldb.domain.model import Link
from nldb.logic.columns import output_columns
from nldb.logic.form import Query
from nldb.sql.dialects import flavour_of
from nldb.sql.errors import UnsupportedForm
from nldb.sql.layout import lay_out
from nldb.sql.planner import Planner
from nldb.sql.union import united
from nldb.sql.values import shown

__all__ = ["Compiler", "UnsupportedForm"]


class Compiler:
    def __init__(self, dialect: Dialect) -> None:
        self._dialect = dialect
        self._flavour = flavour_of(dialect)

    def statement(self, query: Query, intact: frozenset[Link] = frozenset()) -> Select[Any]:
        """The query, with its values bound as parameters. Raises `UnsupportedForm`.

        The keys of the `intact` links are trusted to have their parents.
        """
        planner = Planner(self._flavour, query, intact)
        if query.also:
            return united(planner, query)
        columns = output_columns(query)
        return planner.result(
            query, lambda scope: [(value, shown(scope, value)) for value in columns]
        )

    def text(self, statement: Select[Any]) -> str:
        """SQL that runs as printed in the database's own shell."""
        # Under a driver's parameter style, every % would be doubled or taken for a parameter.
        shell: Any = copy.copy(self._dialect)
        shell.paramstyle, shell.positional = "named", False
        shell.identifier_preparer = shell.preparer(shell)
        compiled = statement.compile(dialect=shell, compile_kwargs={"literal_binds": True})
        return lay_out(str(compiled))
