"""Measure the time and peak memory of a workload. Memory needs Linux with glibc."""

import ctypes
import gc
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

Workload = Callable[[], object]

MIN_ROUND_COUNT = 3
MAX_ROUND_COUNT = 200
TIME_BUDGET_SECONDS = 1.5  # rounds beyond the minimum start only within this time
SAMPLING_INTERVAL_SECONDS = 0.01


def measure_best_seconds(*workloads: Workload) -> list[float]:
    """Return the minimum time of each of `workloads`.

    Their runs are interleaved, so that a change in the machine's speed affects them all.
    """
    durations_by_workload: list[list[float]] = [[] for _ in workloads]
    deadline = time.perf_counter() + TIME_BUDGET_SECONDS
    for round_index in range(MAX_ROUND_COUNT):
        if round_index >= MIN_ROUND_COUNT and time.perf_counter() > deadline:
            break
        for workload, durations in zip(workloads, durations_by_workload, strict=True):
            start_time = time.perf_counter()
            workload()
            durations.append(time.perf_counter() - start_time)
    return list(map(min, durations_by_workload))


@contextmanager
def sample_child_memory() -> Iterator[list[int]]:
    """Yield a list that collects the resident set size, in bytes, of each child process."""
    samples, stop_event = [0], threading.Event()

    def collect_samples() -> None:
        while not stop_event.wait(SAMPLING_INTERVAL_SECONDS):
            with suppress(psutil.Error):
                samples.extend(child.memory_info().rss for child in psutil.Process().children())

    threading.Thread(target=collect_samples, daemon=True).start()
    try:
        yield samples
    finally:
        stop_event.set()


def measure_peak_megabytes(workload: Workload) -> float:
    """Return the peak increase in resident memory during `workload`, or a larger child's peak."""
    gc.collect()
    ctypes.CDLL(None).malloc_trim(0)  # reuse of freed memory would otherwise go unmeasured
    Path("/proc/self/clear_refs").write_text("5", encoding="ascii")  # resets VmHWM
    initial_kilobytes = _read_status_kilobytes("VmRSS")
    with sample_child_memory() as child_samples:
        workload()
    return max(1024 * (_read_status_kilobytes("VmHWM") - initial_kilobytes), *child_samples) / 1e6


def _read_status_kilobytes(field: str) -> int:
    lines = Path("/proc/self/status").read_text(encoding="utf-8").splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(field))
