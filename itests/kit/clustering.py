"""Times the demo's k-means in eager PyTorch and CuPy, for comparison with `host-tests clustering`.

Each runs the demo's algorithm, with distances from differences, and then a variant with a matrix product, which is
faster but loses digits to cancellation.
"""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

import cupy
import cupyx
import torch

ROWS, COLUMNS, CLUSTERS, ROUNDS = 10_000_000, 32, 64, 10
PART = (1 << 24) // CLUSTERS


def by_differences(x: Any, centres: Any) -> Any:
    differences = x[:, None, :] - centres
    differences *= differences
    return differences.sum(2).argmin(1)


def by_product(x: Any, centres: Any) -> Any:
    return ((centres * centres).sum(1) + x @ (-2 * centres).T).argmin(1)


def fit(xp: Any, nearest_of: Callable[[Any, Any], Any], data: Any, rounds: int) -> int:
    centres, labels = data[:CLUSTERS] + 0, xp.full((ROWS,), -1, dtype=xp.int64)
    for _ in range(rounds + 1):
        totals, changed = xp.zeros((CLUSTERS, COLUMNS), dtype=xp.float64), False
        for first in range(0, ROWS, PART):
            x, known = data[first : first + PART], labels[first : first + PART]
            nearest = nearest_of(x, centres)
            changed = (nearest != known).any() | changed
            known[:] = nearest
            if xp is torch:
                totals.index_add_(0, nearest, x.double())
            else:
                cupyx.scatter_add(totals, nearest, x)
        sizes = xp.bincount(labels, minlength=CLUSTERS)[:, None]
        centres[:] = xp.where(sizes > 0, totals / sizes, centres)
        if not changed:
            raise ArithmeticError("The clusters settled early")
    return int(sizes.max())


def seconds(work: Callable[[int], int], rounds: int) -> float:
    start = time.perf_counter()
    work(rounds)
    return time.perf_counter() - start


def main() -> None:
    torch.set_default_device("cuda")
    source = (torch.arange(ROWS * COLUMNS) ** 2 % 1_000_003).float().div_(1 << 20).reshape(ROWS, COLUMNS)
    pool = cupy.get_default_memory_pool()
    for xp, data in [(torch, source), (cupy, cupy.from_dlpack(source))]:
        for nearest_of in [by_differences, by_product]:
            torch.cuda.reset_peak_memory_stats()
            pool.free_all_blocks()
            work = partial(fit, xp, nearest_of, data)
            largest = work(ROUNDS)
            millis = 1e3 * (seconds(work, 3) - seconds(work, 1)) / 2
            peak = torch.cuda.max_memory_allocated() + pool.total_bytes()
            name = f"{xp.__name__} {nearest_of.__name__}"
            print(f"{name:20} {millis:8.2f} ms a round {peak >> 20:6} MiB, largest cluster {largest}")


if __name__ == "__main__":
    main()
