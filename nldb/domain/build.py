"""Read a database into a domain and an index of its values."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from sqlalchemy import Engine

from nldb.domain.catalog.exclusions import SECRET, exclude
from nldb.domain.catalog.reflection import read_by_inspector
from nldb.domain.catalog.secrets import with_secrets_marked
from nldb.domain.catalog.sqlite import read_by_pragmas
from nldb.domain.catalog.tables import Catalog
from nldb.domain.connection.engines import display_name, reading
from nldb.domain.connection.read_only import inspecting
from nldb.domain.model import Domain
from nldb.domain.profile.changes import ChangeDetector
from nldb.domain.profile.probes import Probes
from nldb.domain.profile.scan import Facts
from nldb.domain.profile.survey import Progress, Survey
from nldb.domain.shapes.editor import Editor
from nldb.domain.shapes.hints import Hints
from nldb.domain.values.index import ValueIndex
from nldb.errors import DatabaseError


def read_domain(
    engine: Engine,
    progress: Progress | None = None,
    shape: Callable[[Catalog], Catalog] = exclude,
    timeout: float = 30,
    hints: Callable[[Catalog], Hints] = lambda _: Hints(),
    earlier: ValueIndex | None = None,
) -> tuple[Domain, ValueIndex]:
    """`shape` decides which tables, columns and keys are read at all.

    `timeout` is in seconds, for each query on a server. `earlier` is the index to replace.
    """
    is_sqlite = engine.dialect.name == "sqlite"
    with reading(engine.url):
        changes = ChangeDetector(engine, timeout)
        with inspecting(engine, timeout, "Reading the catalog") as connection:
            declared = (read_by_pragmas if is_sqlite else read_by_inspector)(connection)
        catalog = shape(with_secrets_marked(engine, declared, timeout))
        survey = Survey(
            engine, catalog, changes, timeout, progress, earlier.survey if earlier else None
        )
        if not catalog.tables:
            survey.close()
            raise DatabaseError(f"{display_name(engine.url)} has no tables to ask about.")
        facts, hinted = survey.snapshot.facts, hints(catalog)

        def derive() -> Domain:
            # Many modules, which a cached domain has no need of.
            from nldb.domain.inference.pipeline import infer_domain
            from nldb.domain.shapes.inference import infer_shapes

            with inspecting(engine, timeout, "Examining the data") as connection:
                visible = _without_secret_values(catalog, facts)
                domain = infer_domain(visible, facts, Probes(connection, facts), is_sqlite)
                infer_shapes(Editor(domain, connection, facts, hinted))
                return domain

        domain = survey.cached.kept_domain(str(hinted), derive) if survey.cached else derive()
    attributes = [attribute for entity in domain.entities for attribute in entity.attributes]
    return domain, ValueIndex(survey, attributes, timeout)


def _without_secret_values(catalog: Catalog, facts: dict[str, Facts]) -> Catalog:
    """Password hashes and private keys are known by their look, whatever their column's name."""
    tables, skipped = [], dict(catalog.skipped)
    for table in catalog.tables:
        columns = []
        for column in table.columns:
            name = f"{table.name}.{column.name}"
            if facts[table.name].profiles[column.name].has_secrets and name not in catalog.revealed:
                skipped[name] = SECRET
            else:
                columns.append(column)
        if columns:
            tables.append(replace(table, columns=tuple(columns)))
    return replace(catalog, tables=tables, skipped=skipped)
