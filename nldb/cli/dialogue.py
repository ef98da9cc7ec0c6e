"""What `nldb chat` does with each line: a question or a command."""

from __future__ import annotations

import shutil
import sys
from collections.abc import Callable

from nldb.answer import Answer, Status
from nldb.cli.explaining import show_explanation
from nldb.cli.options import emit, say
from nldb.cli.showing import console, show
from nldb.database import Database
from nldb.dialogue.context import Context
from nldb.dialogue.paging import paging_in
from nldb.errors import Error
from nldb.output.records import to_json
from nldb.output.terminal import result_table

COMMANDS = {
    "/more": "show the next page of rows",
    "/sql": "print the SQL of the last answer",
    "/why": "show how the last question was understood",
    "/undo": "forget the last answered question",
    "/reset": "forget the whole conversation",
    "/save": 'keep your choices, and each "WORD means ...", in the domain file or in /save FILE',
    "/help": "list these commands",
    "/quit": "leave, as Ctrl-D does",
}
_LINES_AROUND_A_TABLE = 10
_SMALLEST_PAGE = 5
_NOTHING_YET = "Ask a question first."


class Dialogue:
    def __init__(self, database: Database, *, as_json: bool) -> None:
        self.conversation, self.as_json = database.conversation(), as_json
        self.is_over = self.has_failed = False
        self._answer: Answer | None = None
        self._asked_in = Context()
        self._rows_shown = 0

    @property
    def database(self) -> Database:
        """With the words that this conversation has been taught."""
        return self.conversation.database

    def take(self, line: str) -> None:
        """A failure ends the line, not the conversation. In JSON each line gives one object."""
        line = line.strip()
        try:
            if line.startswith("/"):
                self._obey(line)
            elif (paging := paging_in(line)) and paging.is_forward and self._has_more():
                self._obey("/more")
            elif line:
                self._ask(line)
        except Error as error:
            self.has_failed = True
            self._tell({"question": line, "status": "error"}, str(error))

    def _ask(self, question: str) -> None:
        context, self._answer = self.conversation.context, None
        answer = self.conversation.ask(question)
        self._answer, self._asked_in, self._rows_shown = answer, context, self._page()
        if self.as_json:
            emit([to_json(answer.to_dict()), "\n"])
            return
        show(answer, self._rows_shown, "Type /more to go on.")
        if answer.status is Status.AMBIGUOUS:
            reply = "yes" if len(answer.readings) == 1 else "with a number"
            say(f"Reply {reply}, or ask another way.")

    def _obey(self, line: str) -> None:
        name, _, argument = line.partition(" ")
        actions: dict[str, Callable[[], str]] = {
            "/more": self._more,
            "/sql": self._sql,
            "/why": self._why,
            "/undo": self._undo,
            "/reset": self._reset,
            "/save": lambda: f"Saved to {self.conversation.save(argument.strip() or None)}.",
            "/help": lambda: "\n".join(f"{key:8}{text}" for key, text in COMMANDS.items()),
            "/quit": self._quit,
        }
        action = actions.get(name.lower())
        self._tell({"command": name}, action() if action else f"There is no {name}: see /help.")

    def _tell(self, fields: dict[str, str], text: str) -> None:
        if self.as_json:
            emit([to_json(fields | {"text": text}), "\n"])
        else:
            for line in text.splitlines():
                say(line)

    def _page(self) -> int:
        if self.as_json or not sys.stdout.isatty():
            return self.database.responder.max_rows
        return max(shutil.get_terminal_size().lines - _LINES_AROUND_A_TABLE, _SMALLEST_PAGE)

    def _has_more(self) -> bool:
        return self._answer is not None and self._rows_shown < len(self._answer.rows)

    def _more(self) -> str:
        answer, start = self._answer, self._rows_shown
        if answer is None:
            return _NOTHING_YET
        if start >= len(answer.rows):
            rest = "For the rest, use nldb ask --output FILE."
            return rest if answer.truncated else "There are no more rows."
        self._rows_shown = min(start + self._page(), len(answer.rows))
        console().print(result_table(answer, self._rows_shown - start, start))
        total = f"{'more than ' if answer.truncated else ''}{len(answer.rows):,}"
        return f"Rows {start + 1:,} to {self._rows_shown:,} of {total}."

    def _sql(self) -> str:
        if self._answer is None or self._answer.sql is None:
            return "The last question ran no SQL." if self._answer else _NOTHING_YET
        if self.as_json:
            return self._answer.sql
        emit([self._answer.sql, "\n"])
        return ""

    def _why(self) -> str:
        if self._answer is None:
            return _NOTHING_YET
        show_explanation(self.database, self._answer, self._asked_in)
        return ""

    def _undo(self) -> str:
        self._answer = None
        return "Undone." if self.conversation.undo() else "There is nothing to undo."

    def _reset(self) -> str:
        self._answer = None
        self.conversation.reset()
        return "Starting afresh."

    def _quit(self) -> str:
        self.is_over = True
        return ""
