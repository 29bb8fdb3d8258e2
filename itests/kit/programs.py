"""Times the peers of the ten programs in FieldPrograms.java, and prints what `warpbay bench --against` takes.

Usage: programs.py SHRINK PEER...   where a peer is numpy, cupy, torch, torch.compile or jax.jit
"""

import importlib
import json
import math
import os
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

Array = Any
Program = tuple[Callable[..., Any], Callable[[], list[Array]]]


class Peer:
    def __init__(self, name: str, shrink: int) -> None:
        self.name = name
        self.shrink = shrink
        self.xp = importlib.import_module("jax.numpy" if name == "jax.jit" else name.split(".")[0])
        self.is_torch = name.startswith("torch")
        if self.is_torch:
            self.xp.set_default_device("cuda")
        elif name == "jax.jit":
            importlib.import_module("jax").config.update("jax_enable_x64", True)

    def cast(self, x: Array, name: str) -> Array:
        return x.to(getattr(self.xp, name)) if self.is_torch else x.astype(name)

    def pad(self, x: Array) -> Array:
        return self.xp.nn.functional.pad(x, (1, 1, 1, 1)) if self.is_torch else self.xp.pad(x, 1)

    def shrunk(self, length: int) -> int:
        return max(8, length // self.shrink)

    def floats(self, seed: int, *shape: int) -> Array:
        prime = 2**31 - 1
        i = self.xp.arange(math.prod(shape), dtype=self.xp.int64) + 7919 * seed
        bits = ((i * 48271 % prime) ** 2 + i) % prime % 2**16
        return (self.cast(bits, "float32") / 2**15 - 1).reshape(shape)

    def compiled(self, function: Callable[..., Any]) -> Callable[..., Any]:
        if self.name == "jax.jit":
            return importlib.import_module("jax").jit(function)
        return self.xp.compile(function, dynamic=False) if self.name == "torch.compile" else function

    def wait(self, results: Any) -> None:
        if self.name == "jax.jit":
            importlib.import_module("jax").block_until_ready(results)
        elif self.is_torch:
            self.xp.cuda.synchronize()
        elif self.name == "cupy":
            self.xp.cuda.Device().synchronize()


def programs(peer: Peer) -> dict[str, Program]:
    xp, floats, shrunk = peer.xp, peer.floats, peer.shrunk

    def heat(plate: Array) -> Array:
        for _ in range(8):
            p = peer.pad(plate)
            plate = plate + (p[:-2, 1:-1] + p[2:, 1:-1] + p[1:-1, :-2] + p[1:-1, 2:] - p[1:-1, 1:-1] * 4) * 0.2
        return plate

    def life(cells: Array) -> Array:
        columns = cells + xp.roll(cells, 1, 0) + xp.roll(cells, -1, 0)
        around = columns + xp.roll(columns, 1, 1) + xp.roll(columns, -1, 1) - cells
        return peer.cast((around == 3) | ((around == 2) & (cells == 1)), "int32")

    def mandelbrot(real: Array, imaginary: Array) -> Array:
        x, y, rounds = real, imaginary, xp.zeros_like(real)
        for _ in range(32):
            inside = x * x + y * y < 4
            x, y = xp.where(inside, x * x - y * y + real, x), xp.where(inside, x * y * 2 + imaginary, y)
            rounds = rounds + inside
        return rounds

    def lorenz(x: Array, y: Array, z: Array) -> tuple[Array, ...]:
        for _ in range(32):
            x, y, z = x + (y - x) * 10 * 0.005, y + (x * 28 - x * z - y) * 0.005, z + (x * y - z * (8 / 3)) * 0.005
        return x, y, z

    def nearest(latitude: Array, longitude: Array, to_latitude: Array, to_longitude: Array) -> Array:
        north, east = xp.sin((latitude - to_latitude) * 0.5), xp.sin((longitude - to_longitude) * 0.5)
        haversine = north * north + xp.cos(latitude) * xp.cos(to_latitude) * east * east
        return xp.arcsin(xp.sqrt(xp.amin(haversine, 1))) * 12742

    def batch_norm(images: Array) -> Array:
        centred = images - images.mean((0, 2, 3))[:, None, None]
        return (centred / xp.sqrt((centred * centred).mean((0, 2, 3))[:, None, None] + 1e-5)).clip(0, None)

    def responsibilities(points: Array, centres: Array) -> Array:
        offsets = points - centres
        logits = (offsets * offsets).sum(2) * -0.5
        terms = xp.exp(logits - xp.amax(logits, 1)[:, None])
        return (terms / terms.sum(1)[:, None]).mean(0) * centres.sum(1)

    def tone_mapped(pixels: Array, weights: Array) -> Array:
        luminance = (pixels * weights).sum(2)[..., None]
        return xp.sqrt(pixels / (luminance + xp.exp(xp.log(luminance).mean())))

    def sharpe_ratios(prices: Array) -> Array:
        returns = prices[1:] / prices[:-1] - 1
        mean = returns.mean(0)
        return mean / xp.sqrt(((returns - mean) ** 2).mean(0))

    def standardised(counts: Array) -> Array:
        levels = xp.log1p(counts / counts.sum(1)[:, None] * 1e4)
        return levels - levels.mean(0)

    def places() -> list[Array]:
        return [floats(1, shrunk(65536), 1), floats(2, shrunk(65536), 1), floats(3, 2000), floats(4, 2000)]

    return {
        "heat_8_steps": (heat, lambda: [floats(1, shrunk(4096), 4096)]),
        "game_of_life": (life, lambda: [peer.cast(floats(1, shrunk(8192), 8192) > 0.25, "int32")]),
        "mandelbrot_32": (mandelbrot, lambda: [floats(seed, shrunk(2**24)) for seed in (1, 2)]),
        "lorenz_32": (lorenz, lambda: [floats(seed, shrunk(2**24)) for seed in (1, 2, 3)]),
        "nearest_airport": (nearest, places),
        "batch_norm": (batch_norm, lambda: [floats(1, shrunk(256), 64, 56, 56)]),
        "mixture_weights": (responsibilities, lambda: [floats(1, shrunk(2**20), 1, 16), floats(2, 10, 16)]),
        "tone_mapping": (tone_mapped, lambda: [floats(1, shrunk(4096), 4096, 3) + 1.5, floats(2, 3) + 2]),
        "sharpe_ratios": (sharpe_ratios, lambda: [floats(1, 2520, shrunk(32768)) + 50]),
        "gene_scores": (standardised, lambda: [floats(1, shrunk(4096), 20001) + 1]),
    }


def measure(peer: Peer, function: Callable[..., Any], inputs: list[Array]) -> tuple[float, float]:
    """Returns the microseconds of a call in the median batch, and the sum of the results' mean magnitudes."""
    calls = 5 if peer.shrink == 1 else 1
    times = []
    for _ in range(7):
        start = time.perf_counter()
        for _ in range(calls):
            results = function(*inputs)
        peer.wait(results)
        times.append((time.perf_counter() - start) * 1e6 / calls)
    each = results if isinstance(results, tuple) else (results,)
    return statistics.median(times[2:]), sum(float(abs(peer.cast(x, "float64")).mean()) for x in each)


def main(programs_of: Callable[[Peer], dict[str, Program]]) -> None:
    os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
    times: dict[str, dict[str, float]] = {}
    checks: dict[str, dict[str, float]] = {}
    for peer in (Peer(name, int(sys.argv[1])) for name in sys.argv[2:]):
        for name, (function, inputs) in programs_of(peer).items():
            microseconds, check = measure(peer, peer.compiled(function), inputs())
            times.setdefault(name, {})[peer.name] = round(microseconds, 1)
            checks.setdefault(name, {})[peer.name] = check
    json.dump({"microseconds": times, "checks": checks}, sys.stdout, indent=1)


if __name__ == "__main__":
    main(programs)
