"""Rows that are the totals of other rows, such as "All" or "World"."""

from __future__ import annotations

from collections.abc import Sequence

from nldb.domain.model import Attribute, Entity, Kind, Stored
from nldb.domain.shapes.cues import says
from nldb.domain.shapes.editor import Editor
from nldb.domain.text import fold
from nldb.words.concepts import is_place

_STARTS = ("total", "grand total", "all", "world", "overall")
_COUNTRY = ("country", "nation", "entity", "location")
_MOST_PLACES = 400
_SLACK = 0.02  # totals are rounded, and may include what is not listed


def find_total_rows(editor: Editor, entity: Entity) -> None:
    if editor.parents_of(entity) or not _measures(entity) or not editor.is_surveyable(entity):
        return
    for attribute in editor.open_columns(entity):
        is_name = attribute.kind in (Kind.LABEL, Kind.CATEGORY, Kind.TEXT)
        if is_name and attribute.distinct_count > 2 and not attribute.total_values:
            found = _called_totals(editor, attribute)
            attribute.total_values = tuple(v for v in found if _adds_up(editor, attribute, v))
            if regions := _regions(editor, attribute):
                attribute.total_values = tuple(dict.fromkeys((*attribute.total_values, *regions)))


def _regions(editor: Editor, names: Attribute) -> list[Stored]:
    """Among countries, the world and its parts. They overlap, so no sum bears them out."""
    if names.words[0] not in _COUNTRY or names.distinct_count > _MOST_PLACES:
        return []
    select = f"SELECT DISTINCT {editor.sql.name(names.column)} FROM {editor.sql.rows([names])}"
    places = {name: fold(str(name)) for (name,) in editor.run(select, _MOST_PLACES) if name}
    known = {name for name, text in places.items() if is_place(text)}
    regions = [name for name, text in places.items() if _is_region(text)]
    has_world = any(places[name].startswith(("world", "global")) for name in regions)
    return regions if has_world and len(known) > len(regions) else []


def _is_region(name: str) -> bool:
    words = name.split()
    return says(words, "region") and not says(words, "sovereign") and name != "south africa"


def mark_totals(editor: Editor, names: Attribute, values: Sequence[Stored]) -> list[Stored]:
    """Mark rows that are said to be totals, in any spelling. Gives the values that no row holds."""
    sql, absent = editor.sql, []
    column, names.total_values = sql.name(names.column), ()
    if names.is_numeric:
        names.total_values = tuple(values)
    elif values:
        texts = ", ".join(f"lower({sql.literal(value)})" for value in values)
        test = f"lower(trim({sql.text(column)})) IN ({texts})"
        found = editor.run(f"SELECT DISTINCT {column} FROM {sql.rows([names])} WHERE {test}", 9999)
        names.total_values = tuple(str(value) for (value,) in found)
        held = {str(value).strip().casefold() for value in names.total_values}
        absent = [value for value in values if str(value).casefold() not in held]
    for link in editor.domain.links:
        if link.parent is names.entity and link.child is not link.parent:
            link.child.links_to_totals = tuple(dict.fromkeys((*link.child.links_to_totals, link)))
    return absent


def _measures(entity: Entity) -> list[Attribute]:
    return [a for a in entity.attributes if a.kind is Kind.MEASURE and not a.computed][:6]


def _called_totals(editor: Editor, names: Attribute) -> list[Stored]:
    values = editor.commonest(names)
    if len(values) < names.distinct_count:
        sql = editor.sql
        column = sql.name(names.column)
        tests = (f"lower({sql.text(column)}) LIKE '{start}%'" for start in _STARTS)
        select = f"SELECT DISTINCT {column} FROM {sql.rows([names])} WHERE {' OR '.join(tests)}"
        values = [value for (value,) in editor.run(select, 200)] if _is_sheet(editor, names) else []
    texts = {value: fold(str(value)).removeprefix("grand ").split() for value in values}
    return [v for v, words in texts.items() if 0 < len(words) < 3 and says(words[:1], "total_row")]


def _is_sheet(editor: Editor, names: Attribute) -> bool:
    """Only what was typed or published as a table is worth a search for a row of totals."""
    links = (link for link in editor.domain.links if link.parent is names.entity)
    return all(link.child.select for link in links) and names.kind is not Kind.TEXT


def _adds_up(editor: Editor, names: Attribute, value: Stored) -> bool:
    """Whether some figure of the rows with this name is the sum of all the others'."""
    sql, measures = editor.sql, _measures(names.entity)
    is_total = f"{sql.name(names.column)} = {sql.literal(value)}"
    sums = []
    for place, measure in enumerate(measures):
        figure = sql.amount(measure, sql.name(measure.column))
        sums.append(f"sum(CASE WHEN {is_total} THEN {figure} END) AS a{place}")
        sums.append(f"sum({figure}) AS b{place}")
    (row,) = editor.run(f"SELECT {', '.join(sums)} FROM {sql.source(names.entity)}", 1)
    pairs = [
        (float(own), float(every)) for own, every in zip(row[::2], row[1::2], strict=True) if own
    ]
    return any(abs(every - 2 * own) <= _SLACK * abs(own) for own, every in pairs)
