"""Keeping the encoder's matrix products on one thread.

They are small, and BLAS threads spin while they wait for each other: on a busy machine, two of
them made a question 4 to 20 times slower than one.
"""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from threadpoolctl import ThreadpoolController

# The limit is the whole process's, so callers take turns, or the last might restore another's.
_TURN = threading.Lock()


@contextmanager
def one_blas_thread() -> Iterator[None]:
    with _TURN, _controller().limit(limits=1, user_api="blas"):
        yield


@cache
def _controller() -> ThreadpoolController:
    """Made on first use, since it knows only the libraries that are loaded by then."""
    return ThreadpoolController()
