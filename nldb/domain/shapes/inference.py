"""Every shape that is sought, in order. Each step looks at one entity, and may add others."""

from __future__ import annotations

from collections.abc import Callable

from nldb.domain.model import Entity
from nldb.domain.shapes.editor import Editor
from nldb.domain.shapes.json_fields import add_json_fields

STEPS: tuple[Callable[[Editor, Entity], None], ...] = (add_json_fields,)


def infer_shapes(editor: Editor) -> None:
    for step in STEPS:
        for entity in editor.domain.entities:
            if entity.row_count and not entity.is_view and editor.open_columns(entity):
                step(editor, entity)
