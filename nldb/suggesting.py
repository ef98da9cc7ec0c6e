"""Completions for a question that is being typed."""

from __future__ import annotations

from nldb.language.lexicon import Lexicon


def completions(prefix: str, lexicon: Lexicon, examples: tuple[str, ...], limit: int) -> list[str]:
    return [text for text in examples if text.casefold().startswith(prefix.casefold())][:limit]
