"""The `nldb` command: a thin layer over the library."""

import io
import sys


def main() -> None:
    from nldb.cli.app import app

    # A console that is not UTF-8 should spell a character out, not stop at it.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    app(prog_name="nldb")
