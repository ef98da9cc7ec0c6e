"""The bodies of requests and responses, from which the OpenAPI description is made."""

from __future__ import annotations

from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from nldb.answer import Status
from nldb.domain.model import Kind

ROWS_SHOWN = 200
MOST_ROWS_SHOWN = 1_000

# JSON can spell half a surrogate pair, which no response could repeat.
WholeText = Annotated[str, AfterValidator(lambda text: text.encode().decode())]
DisplayWidth = Annotated[
    int | None,
    Field(ge=200, le=2000, description="Also send `display`, with a chart this many pixels wide."),
]


class _Request(BaseModel):
    # A misspelt `conversation` must not turn a follow-up into a new question.
    model_config = ConfigDict(extra="forbid", strict=True)


class Ask(_Request):
    question: WholeText = Field(examples=["top 5 products by price"])
    conversation: str | None = Field(None, description="Without one, there is no context.")
    display_width: DisplayWidth = None


class Choose(_Request):
    conversation: str
    reading: int = Field(description="A place in the last answer's `readings`, counted from 0.")
    display_width: DisplayWidth = None


class Linked(_Request):
    permalink: str = Field(description="An earlier answer's `permalink`.")


class Open(Linked):
    display_width: DisplayWidth = None


class Resume(Linked):
    conversation: str


class View(_Request):
    start: int = Field(default=0, ge=0, le=10**9, description="The rows to pass over.")
    count: int = Field(default=ROWS_SHOWN, ge=1, le=MOST_ROWS_SHOWN)
    sort: int | None = Field(default=None, ge=0, description="A place in `columns`, from 0.")
    descending: bool = False


class Rows(Linked, View):
    pass


class Started(BaseModel):
    conversation: str


class Reading(BaseModel):
    restatement: str
    sql: str | None
    confidence: float
    form: str


class Mark(BaseModel):
    """A stretch of the question, in code points, that was corrected or else not understood."""

    start: int
    end: int
    correction: str | None


class Page(BaseModel):
    table: str = Field(description="HTML, with all stored text escaped.")
    start: int
    end: int
    has_more: bool
    notice: str | None = Field(description="Which rows these are, if they are not all.")


class Paging(BaseModel):
    is_forward: bool
    size: int | None


class Display(BaseModel):
    """The result, ready to put in a page."""

    table: str | None = Field(description="HTML, with all stored text escaped.")
    chart: str | None = Field(description="An SVG picture as a `data:` URL.")
    shortening: str | None = Field(description="Says so if the table leaves rows out.")
    sentence: str = Field(description="Empty where the chart or `shortening` says it better.")
    caption: str | None = Field(description="What the chart leaves out, or why it is not as asked.")
    rewordings: dict[str, str] = Field(
        description="Words that could stand for the first unknown one, each with the question then."
    )


class Answer(BaseModel):
    question: str
    status: Status
    text: str = Field(description="The answer, the question back, or why there is none.")
    restatement: str | None
    sql: str | None
    notes: list[str]
    marks: list[Mark]
    suggestions: list[str] = Field(description="Questions that work, if this one was declined.")
    readings: list[Reading]
    columns: list[str]
    rows: list[list[Any]]
    truncated: bool = Field(description="There are more rows, and the CSV has them all.")
    chart_kind: str | None = Field(description="The kind of chart that the question names.")
    chart: dict[str, Any] | None = Field(description="A Vega-Lite specification.")
    conversation: str | None = None
    number: int | None = Field(default=None, description="The answer's number in its conversation.")
    permalink: str | None = Field(description="Runs this reading again, with no conversation.")
    is_lesson: bool = Field(default=False, description="The question taught a word, or tried to.")
    paging: Paging | None = Field(
        default=None, description='The question asked for other rows: "next 200".'
    )
    display: Display | None


class Suggestions(BaseModel):
    suggestions: list[str] = Field(description="Each is the whole text, completed.")


class Column(BaseModel):
    name: str
    words: str = Field(description="What to call it in a question.")
    kind: Kind


class Table(BaseModel):
    name: str
    words: str = Field(description="What to call one row in a question.")
    rows: int
    columns: list[Column]


class Description(BaseModel):
    name: str
    tables: list[Table]
    examples: list[str]


class Problem(BaseModel):
    detail: str
