"""Cases for windows and filters."""

from collections.abc import Iterator
from itertools import product

import numpy as np
import scipy.signal
from numpy.lib.stride_tricks import sliding_window_view
from samples import Case, close, constant, sample, values, view, wide
from tables import exact, with_gaps
from terms import Json, call, integer, scrambled

MODES = ["full", "same", "valid"]


def mode_of(name: str) -> Json:
    return constant(f"array.SignalFunctions$Mode.{name.upper()}")


def windows() -> Iterator[Case]:
    for length in [-1, 0, 1, 2, 7, 64]:
        for name in ["hanning", "hamming", "blackman", "bartlett"]:
            term = call(name, [length], getattr(np, name)(length), "float64")
            yield close(f"{name} {length}", call("add", [term, 1], term.value + 1))
        for beta in [0.0, 5.0, 14.0, 300.0]:
            yield close(f"kaiser {length} {beta}", call("kaiser", [length, beta], np.kaiser(length, beta)), each=True)
    for x in [with_gaps("float32", 5, 6), sample("int8", 4, 7), sample("float64", 0, 6)]:
        deferred = call("negative", [x], -x.value)
        for source, length in product([x, deferred], [0, 1, 3, 6]):
            term = call(
                "slidingWindowView", [source, length, integer(-1)], sliding_window_view(source.value, length, -1)
            )
            yield exact(f"windows of {length}, deferred {source is deferred}", term)
        for lengths, axes in [((2, 3), (0, 1)), ((2, 2), (1, 1))] if x.value.size else []:
            y = sliding_window_view(deferred.value, lengths, axes)
            term = call("slidingWindowView", [deferred, {"longs": lengths}, {"ints": axes}], y)
            yield exact(f"maxima of windows along {axes}", call("max", [term, {"ints": [-1]}], y.max(-1)))


def filters() -> Iterator[Case]:
    lengths = [(9, 1), (9, 4), (9, 5), (4, 9), (4, 4), (5, 8), (1, 3), (150, 70)]
    for name, mode, dtype in product(["convolve", "correlate"], MODES, ["float32", "int8", "float16", "complex128"]):
        for n, m in lengths if dtype == "float32" else lengths[1:4:2]:
            a, v = (view(values(dtype, each) * 8, dtype) for each in (n, m))
            y = getattr(np, name)(*((a.value, v.value) if dtype == "int8" else (wide(a), wide(v))), mode)
            yield close(f"{name} {n} {m} {mode}", call(name, [a, v, mode_of(mode)], y, dtype))
    for name in ["convolve", "correlate"]:
        function = getattr(np, name)
        a, v = view([1, 2, np.nan, 4, 5, 6, 1e300, 8], "float64"), view([2, np.inf, 1], "float64")
        yield close(
            f"{name} with NaN", call(name, [a, v, mode_of("full")], function(a.value, v.value, "full")), each=True
        )
        for rows, n in [(3, 8), (2, 2), (0, 8)]:
            a, v = sample("float32", rows, n), sample("float64", 3)
            y = np.array([function(row, v.value) for row in wide(a)]).reshape(rows, len(function(np.ones(n), v.value)))
            yield close(f"{name} of a stack", call(name, [a, v], y))
    a, v = scrambled("float32", 5000), sample("float32", 301)
    term = call("convolve", [a, v], np.convolve(wide(a), wide(v)), "float32")
    yield close("a long convolution", call("square", [term], term.value**2))
    shapes = [
        ((6, 7), (3, 3)),
        ((6, 7), (2, 4)),
        ((2, 3), (4, 5)),
        ((3, 2), (4, 4)),
        ((9, 10), (7, 8)),
        ((4, 1), (1, 1)),
    ]
    for name, mode, dtype in product(["convolve2d", "correlate2d"], MODES, ["float32", "int32", "complex64"]):
        for image, window in shapes if dtype == "float32" else shapes[1:2]:
            a, v = (view(values(dtype, *each) * 8, dtype) for each in (image, window))
            y = getattr(scipy.signal, name)(a.value, v.value, mode)
            yield close(f"{name} {image} {window} {mode}", call(name, [a, v, mode_of(mode)], y, dtype))
    for name, count in product(["convolve2d", "correlate2d"], [2, 0]):
        a, v = with_gaps("float32", count, 6, 5), sample("float32", 2, 1)
        y = np.array([getattr(scipy.signal, name)(each, v.value) for each in a.value]).reshape(count, 7, 5)
        yield close(f"{name} of a stack with NaN", call(name, [a, v], y, "float32"))
