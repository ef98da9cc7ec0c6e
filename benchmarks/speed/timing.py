"""CPU time, which other work on the machine disturbs less than it does the clock."""

from __future__ import annotations

import os
import subprocess
import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

_FEWEST_ROUNDS = 3
_MOST_ROUNDS = 15
_ENOUGH_SECONDS = 3
_BRIEF_SECONDS = 0.002


class Usage(NamedTuple):
    seconds: float
    output: str


def seconds(work: Callable[[], object]) -> float:
    """Brief work is repeated, or it would be charged for what ran before it and cooled the CPU."""
    start, runs, taken = time.process_time(), 0, 0.0
    while taken < _BRIEF_SECONDS:
        work()
        runs, taken = runs + 1, time.process_time() - start
    return taken / runs


def least(*measures: Callable[[], float]) -> list[float]:
    """The least time that each gives. They take turns, so a busy spell slows them all alike."""
    rounds: list[list[float]] = []
    while len(rounds) < _MOST_ROUNDS and (
        len(rounds) < _FEWEST_ROUNDS or sum(map(sum, rounds)) < _ENOUGH_SECONDS
    ):
        rounds.append([measure() for measure in measures])
    return list(map(min, zip(*rounds, strict=True)))


def best(*works: Callable[[], object]) -> list[float]:
    return least(*(partial(seconds, work) for work in works))


def process(*command: str) -> Usage:
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as child:
        assert child.stdout is not None
        output = child.stdout.read().decode()
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), command)
    return Usage(usage.ru_utime + usage.ru_stime, output)
