"""A chart that is asked for in the question itself."""

from __future__ import annotations

from enum import StrEnum

from nldb.language.tokens import tokenize


class ChartKind(StrEnum):
    ANY = "any"  # "as a chart": whichever suits the result
    AREA = "area"
    BAR = "bar"
    LINE = "line"
    NUMBER = "number"
    PIE = "pie"
    SCATTER = "scatter"


_KINDS = {
    "area": ChartKind.AREA,
    "bar": ChartKind.BAR,
    "column": ChartKind.BAR,
    "donut": ChartKind.PIE,
    "doughnut": ChartKind.PIE,
    "line": ChartKind.LINE,
    "pie": ChartKind.PIE,
    "scatter": ChartKind.SCATTER,
}
_NOUNS = ("chart", "graph", "plot", "diagram")
_NAMES: dict[tuple[str, ...], ChartKind] = {
    **{(word, noun): kind for word, kind in _KINDS.items() for noun in _NOUNS},
    **{(word + noun,): kind for word, kind in _KINDS.items() for noun in _NOUNS},
    ("big", "number"): ChartKind.NUMBER,
    **{(noun,): ChartKind.ANY for noun in _NOUNS},
}
_ARTICLES = ("a", "an")
_LEADS = ("as", "in", "on", "with", "using")
_SUBJECT_LEADS = ("of", "for", "showing", "with", ":")
_COMMANDS = ("plot", "chart", "graph", "visualise", "visualize")
_AXIS_LEADS = ("by", "per", "over", "against", "vs", "versus")
_OPENERS = (
    *_COMMANDS,
    "draw",
    "please",
    "can",
    "could",
    "you",
    "show",
    "give",
    "make",
    "create",
    "me",
)
_PARTICIPLES = ("shown", "drawn", "plotted", "displayed", ",")
_CLOSERS = ("please", "instead", ",", ".", "?", "!")

_Request = tuple[int, int, ChartKind]  # first token, the token after the last, and the kind


def split_chart_request(question: str) -> tuple[str, ChartKind | None]:
    """The question without its request for a chart, and the kind of chart.

    The request is overwritten with spaces, so offsets into the result hold for the question.
    """
    tokens = tokenize(question)
    words = ["" if token.quoted else token.word for token in tokens]
    requests = [found for found in (_opening(words), _closing(words)) if found]
    for first, after, _ in requests:
        start, end = tokens[first].start, tokens[after - 1].end
        question = question[:start] + " " * (end - start) + question[end:]
    return (question.rstrip(), requests[-1][2]) if requests else (question, None)


def _opening(words: list[str]) -> _Request | None:
    """ "Draw a bar chart of …", or "plot … by …". "Plot of Alien" asks for a column."""
    start = next((i for i, word in enumerate(words) if word not in _OPENERS), len(words))
    has_article = bool(words[start:]) and words[start] in _ARTICLES
    start += has_article
    for name, kind in _NAMES.items():
        after = start + len(name)
        if tuple(words[start:after]) == name and words[after:] and words[after] in _SUBJECT_LEADS:
            return 0, after + 1, kind
    is_command = not has_article and start > 0 and words[start - 1] in _COMMANDS
    if is_command and any(word in _AXIS_LEADS for word in words[start + 1 :]):
        return 0, start + (words[start] in _SUBJECT_LEADS), ChartKind.ANY
    return None


def _closing(words: list[str]) -> _Request | None:
    """ "… as a line chart". Only after "as" is a bare noun sure not to be a table's name."""
    end = len(words)
    while end and words[end - 1] in _CLOSERS:
        end -= 1
    for name, kind in _NAMES.items():
        start = end - len(name)
        if start < 1 or tuple(words[start:end]) != name:
            continue
        start -= 2 if words[start - 1] in _ARTICLES else 1
        if start < 0 or words[start] not in (("as",) if kind is ChartKind.ANY else _LEADS):
            continue
        while start and words[start - 1] in _PARTICIPLES:
            start -= 1
        return start, len(words), kind
    return None
