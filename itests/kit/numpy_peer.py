"""Times NumPy as `warpbay bench --power POWER` times the CPU device, and prints what `--against` reads."""

import json
import statistics
import sys
import timeit

import numpy as np

POWER, CALLS = int(sys.argv[1]), 20
a, b, c = np.random.default_rng(0).random((3, 1 << POWER), np.float32) + np.float32(0.5)
square = a[: 1 << (POWER // 2 * 2)].reshape(1 << (POWER // 2), -1)
workloads = {
    "add": lambda: a + b,
    "chain": lambda: np.sqrt(a * a + b * b) * np.exp(-c) + 1,
    "sum": a.sum,
    "sum_axis0": lambda: square.sum(0),
}
times = {
    name: {"numpy": statistics.median(timeit.repeat(work, number=CALLS, repeat=7)) / CALLS * 1e6}
    for name, work in workloads.items()
}
print(json.dumps({"microseconds": times}))
