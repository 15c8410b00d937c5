"""Processor time on one core, so that whatever else the machine is doing counts for little."""

import os
import time
from pathlib import Path

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"


def milliseconds(work, *arguments):
    started = time.process_time()
    work(*arguments)
    return (time.process_time() - started) * 1000


def spread(times):
    times = sorted(times)
    middle, high = times[len(times) // 2], times[int(len(times) * 0.95)]
    return f"median {middle:.2f} ms, 95th percentile {high:.2f} ms, most {times[-1]:.2f} ms"


def megabytes(pid):
    """Of a process and its children, with shared pages counted once."""
    process = Path(f"/proc/{pid}")
    own = next(
        line
        for line in (process / "smaps_rollup").read_text().splitlines()
        if line.startswith("Pss:")
    )
    children = [
        child for task in process.glob("task/*/children") for child in task.read_text().split()
    ]
    return int(own.split()[1]) * 1024 / 1e6 + sum(map(megabytes, children))
