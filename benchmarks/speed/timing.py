"""CPU time, which other work on the machine disturbs less than it does the clock."""

from __future__ import annotations

import os
import subprocess
import time
from collections.abc import Callable
from typing import NamedTuple


class Usage(NamedTuple):
    seconds: float
    output: str


def best(work: Callable[[], object], runs: int) -> float:
    """The least of several runs. Slow work is run at most twice."""
    times: list[float] = []
    while len(times) < runs and not (len(times) >= 2 and sum(times) > 1):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def process(*command: str) -> Usage:
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as child:
        assert child.stdout is not None
        output = child.stdout.read().decode()
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), command)
    return Usage(usage.ru_utime + usage.ru_stime, output)
