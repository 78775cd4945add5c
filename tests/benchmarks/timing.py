"""Ways to measure that hold up on a noisy machine."""

import os
import subprocess
import time

import numpy as np


def seconds(call, clock=time.perf_counter):
    started = clock()
    call()
    return clock() - started


def race(*calls, rounds=5, summary=min, clock=time.perf_counter):
    """Each call's time. They take turns, so that all meet the same noise."""
    times = [[seconds(call, clock) for call in calls] for _ in range(rounds)]
    return [float(summary(column)) for column in zip(*times, strict=True)]


def geometric_mean(ratios):
    return float(np.exp(np.mean(np.log(ratios))))


def run(*command, **environment):
    """A process's seconds and its peak memory in MB."""
    started = time.perf_counter()
    child = subprocess.Popen(
        list(map(str, command)), stdout=subprocess.DEVNULL, env=os.environ | environment
    )
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = status
    assert status == 0, command
    return time.perf_counter() - started, usage.ru_maxrss / 1024


def processor_run(*command):
    """The processor's seconds for a whole command."""
    child = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
    _, child.returncode, usage = os.wait4(child.pid, 0)
    assert child.returncode == 0, command
    return usage.ru_utime + usage.ru_stime
