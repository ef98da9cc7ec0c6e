"""Find the junctions whose rows are best shown by the names of what they join."""

from __future__ import annotations

from nldb.domain.inference.entities import LINES
from nldb.domain.shapes.editor import Editor


def find_pairs(editor: Editor) -> None:
    """A document's lines have figures of their own to be shown by."""
    for entity in editor.domain.entities:
        if entity.is_junction and not entity.labels and entity.words[-1] not in LINES:
            links = [link for link in editor.parents_of(entity) if not link.is_audit]
            if len(links) == 2 and all(link.parent.labels and not link.fans_out for link in links):
                entity.pairs = tuple(links)
