"""The prompt of `nldb chat` in a terminal, with history and completion."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import takewhile

from platformdirs import user_state_path
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory

from nldb.cli.dialogue import COMMANDS, Dialogue
from nldb.cli.options import say


def converse(dialogue: Dialogue, examples: Sequence[str]) -> None:
    say("Ask a question in English. Tab completes, /help lists commands, and Ctrl-D leaves.")
    for example in examples:
        say(f"  {example}")
    prompt = PromptSession[str](
        [("bold", "nldb> ")],
        history=_history(),
        completer=_Completer(dialogue),
        complete_in_thread=True,
        reserve_space_for_menu=5,
    )
    while not dialogue.is_over:
        say("")
        try:
            line = prompt.prompt()
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
        try:
            dialogue.take(line)
        except KeyboardInterrupt:
            say(" Stopped.")


def _history() -> History:
    """Questions name people and sums, so only their owner may read the file."""
    try:
        file = user_state_path("nldb", appauthor=False, ensure_exists=True) / "history"
        file.touch(0o600)
    except OSError:
        return InMemoryHistory()
    return FileHistory(file)


class _Completer(Completer):
    def __init__(self, dialogue: Dialogue) -> None:
        self.dialogue = dialogue

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor
        if typed.startswith("/"):
            for name, purpose in COMMANDS.items():
                if name.startswith(typed):
                    yield Completion(name, -len(typed), display_meta=purpose)
            return
        for text in self.dialogue.database.suggest(typed):
            pairs = zip(typed.split(" ")[:-1], text.split(" "), strict=False)
            same = takewhile(lambda pair: pair[0].lower() == pair[1].lower(), pairs)
            kept = sum(len(word) + 1 for word, _ in same)
            yield Completion(text[kept:], kept - len(typed))
