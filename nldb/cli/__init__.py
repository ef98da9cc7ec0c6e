"""The `nldb` command: a thin layer over the library."""

import atexit
import gc
import io
import os
import sys

_ALLOCATIONS_BETWEEN_COLLECTIONS = 100_000


def main() -> None:
    # The encoder uses one thread, and the others would only spin as numpy loads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Loading makes much that lives to the end and little garbage, so collecting it is wasted time.
    gc.disable()
    from nldb.cli.app import app

    gc.freeze()
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    gc.enable()
    atexit.register(gc.freeze)  # and so are the collections at exit

    # A console that is not UTF-8 should spell a character out, not stop at it.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    app(prog_name="nldb")
