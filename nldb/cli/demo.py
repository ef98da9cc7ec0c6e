"""`nldb demo`."""

from __future__ import annotations

from typing import Annotated

import typer

from nldb.cli.chat import run_chat
from nldb.cli.options import emit, say
from nldb.database import connect
from nldb.samples import SAMPLES, sample_path, shipped_domain_file


def demo(
    name: Annotated[str | None, typer.Argument(help="Without it, the demos are listed.")] = None,
) -> None:
    """Chat with a sample database that has been taught its own words.

    \b
    Examples:
      nldb demo
      nldb demo league
    """
    if name is None:
        emit(f"{known:8}{sample.description}\n" for known, sample in SAMPLES.items())
        say("Open one with: nldb demo NAME")
        return
    name = name.lower()
    with connect(sample_path(name), shipped_domain_file(name)) as database:
        sample = SAMPLES[name]
        say(f"{sample.description} Today is {sample.today}.")
        say(f"Its words are in {database.domain_file}.")
        run_chat(database, sample.tour)
