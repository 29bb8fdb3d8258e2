"""Cases for the statistics of samples, and for counting, grouping and looking up."""

import warnings
from collections.abc import Iterator
from itertools import product

import numpy as np
from samples import Case, close, generator, made, sample, values, view, wide
from terms import Array, Term, call, given, integer, item, scrambled, several

warnings.simplefilter("ignore", RuntimeWarning)
KINDS = ["int16", "float16", "float32", "float64"]


def mean_type(dtype: str) -> str:
    return dtype if "float" in dtype or "complex" in dtype else "float64"


def with_gaps(dtype: str, *shape: int) -> Term:
    """Has NaN here and there, and throughout the first row."""
    content = values(dtype, *shape) * 8
    if "int" not in dtype and content.size:
        content[generator.random(shape) < 0.2] = np.nan
        content[0] = np.nan
    return view(content, dtype)


def exact(name: str, term: Term) -> Case:
    return f"{name} {term.dtype} {term.value.shape}", term, {"tolerance": 0, "each": True}


def quantiles() -> Iterator[Case]:
    forms = [((9,), ()), ((4, 6), (1,)), ((4, 6), (0,)), ((3, 4, 5), (2, 0)), ((3, 4, 5), ()), ((0, 3), (1,))]
    for dtype, (shape, axes), prefix in product(KINDS, forms, ["", "nan"]):
        x = with_gaps(dtype, *shape) if prefix or axes == (1,) else view(values(dtype, *shape) * 8, dtype)
        for name, shares, q in [("median", [], 0.5), ("quantile", [0.3], 0.3)] + [
            ("quantile", [{"doubles": [1, 0, 0.95]}], [1, 0, 0.95])
        ]:
            y = (
                getattr(np, prefix + "quantile")(wide(x), q, axes or None)
                if x.value.size
                else np.zeros((*np.shape(q), 0))
            )
            term = call(prefix + name, [x, *shares, {"ints": axes}], y, mean_type(dtype))
            yield close(f"{prefix}{name} {q} of {dtype} {shape} over {axes}", term)
    for name, content, y in [
        ("nothing", [], np.nan),
        ("the greatest numbers", [1.7e308, 1.5e308], 1.6e308),
        ("both ends", [1.7e308, -1.7e308], 0),
        ("infinities", [np.inf, 1, np.inf, np.inf], np.inf),
        ("a number between infinities", [-np.inf, 2, np.inf], 2),
    ]:
        yield close(f"median of {name}", call("median", [given(content, "float64"), {"ints": []}], y, "float64"))
    x = scrambled("float32", 3, 5001)
    yield close("long rows", call("quantile", [x, 0.77, {"ints": [1]}], np.quantile(x.value, 0.77, 1), "float32"))


def reductions_without_nan() -> Iterator[Case]:
    forms = [((4, 6), (1,)), ((4, 6), (0,)), ((3, 2, 5), ()), ((3, 0), (1,))]
    for dtype, (shape, axes) in product([*KINDS, "complex64"], forms):
        x = with_gaps(dtype, *shape)
        real = "float32" if dtype == "complex64" else mean_type(dtype)
        total = "int64" if dtype == "int16" else dtype
        kinds = {"sum": total, "mean": mean_type(dtype), "var": real, "std": real}
        kinds |= {"prod": total} if axes and dtype != "float16" else {}
        kinds |= {"min": dtype, "max": dtype} if x.value.size and dtype != "complex64" else {}
        for name, result in kinds.items():
            y = getattr(np, "nan" + name)(wide(x), axes or None)
            yield close(f"nan{name} of {dtype} {shape} over {axes}", call("nan" + name, [x, {"ints": axes}], y, result))
        for name in ["nanvar", "nanstd"]:
            y = getattr(np, name)(wide(x), axes or None, ddof=3)
            yield close(f"{name} of {dtype} {shape} less 3 over {axes}", call(name, [x, {"ints": axes}, 3.0], y, real))
        for name in ["nanargmin", "nanargmax"] if axes == (0,) and dtype != "complex64" else []:
            yield exact(f"{name} of {dtype}", call(name, [x, {"ints": axes}], getattr(np, name)(x.value, 0)))
        for name in ["nancumsum", "nancumprod"] if axes == (0,) else []:
            yield close(f"{name} of {dtype}", call(name, [x, integer(0)], getattr(np, name)(wide(x), 0), total))
    x = view([3e38, np.nan, 3e38, -1e38], "float32")
    for name in ["nanmean", "nanstd"]:
        yield close(f"extreme {name}", call(name, [x, {"ints": []}], getattr(np, name)(wide(x)), "float32"))
    yield exact("infinity after NaN", call("nanargmin", [view([np.nan, np.inf], "float32"), {"ints": []}], 1))


def moments() -> Iterator[Case]:
    for dtype in [*KINDS, "complex128"]:
        result = mean_type(dtype)
        x = view(values(dtype, 3, 4, 5) * 8, dtype)
        for axes, shape in [((), (3, 4, 5)), ((1,), (4,)), ((2, 0), (5, 3)), ((-1,), (3, 4, 5))]:
            w = view(np.abs(values("float64", *shape)) * 8 + 1, dtype)
            y = np.average(wide(x), axes or None, wide(w))
            yield close(f"average of {dtype} over {axes}", call("average", [x, w, {"ints": axes}], y, result), 4)
        for shape in [(7,), (3, 9), (2, 1), (2, 0)]:
            a, b = (view(values(dtype, *shape) * 8 + 100, dtype) for _ in range(2))
            for name, arguments, y in [
                ("cov", [], np.cov(wide(a))),
                ("cov", [0.0], np.cov(wide(a), ddof=0)),
                ("cov", [b], np.cov(wide(a), wide(b))),
                ("corrcoef", [], np.corrcoef(wide(a))),
                ("corrcoef", [b], np.corrcoef(wide(a), wide(b))),
            ]:
                label = f"{name} of {dtype} {shape} with {[type(each).__name__ for each in arguments]}"
                yield close(label, call(name, [a, *arguments], y, result))
    x = view([[1e30, 2e30, 4e30], [1e-30, 3e-30, 2e-30], [1, np.nan, 2], [5, 5, 5]], "float32")
    yield close("extreme corrcoef", call("corrcoef", [x], np.corrcoef(wide(x)), "float32"))
    for name, content, weights, y in [
        ("extreme", [3e38, 1e38], [3e38, 3e38], 2e38),
        ("empty", [], [], np.nan),
        ("cancelling", [1, 2], [1, -1], np.nan),
        ("NaN", [np.nan, 2], [1, 1], np.nan),
    ]:
        arguments = [view(content, "float32"), view(weights, "float32"), {"ints": []}]
        yield close(f"{name} average", call("average", arguments, y, "float32"))


def running_extremes() -> Iterator[Case]:
    for name, function in [("cumulativeMax", np.maximum), ("cumulativeMin", np.minimum)]:
        for dtype in ["bool", "int8", "uint32", "int64", "uint64", "float16", "bfloat16", "float32", "float64"]:
            x = view(generator.integers(0 if dtype[0] in "bu" else -99, 2 if dtype == "bool" else 99, (4, 9)), dtype)
            for axis in (0, 1):
                yield exact(
                    f"{name} along {axis}", call(name, [x, integer(axis)], function.accumulate(x.value, axis), dtype)
                )
        odd = view([[-np.inf, 1, np.nan, 2], [np.inf, -3e38, 3e38, 0]], "float32")
        walk = scrambled("float32", 2, 20_001)
        walk = call("subtract", [walk, 6], walk.value - 6)
        walk = call("cumulativeSum", [walk, integer(1)], walk.value.cumsum(1))
        for x in [odd, sample("float32", 2, 0), walk]:
            term = call(name, [x, integer(1)], function.accumulate(x.value, 1))
            yield exact(name, call("sum", [term, {"ints": [0]}], term.value.sum(0)) if x is walk else term)


def lookups() -> Iterator[Case]:
    for dtype, content in product(["uint8", "int64"], [[3, 0, 3, 7, 1, 3], []]):
        x, w = view(content, dtype), with_gaps("float32", len(content))
        yield exact(f"bincount of {dtype}", call("bincount", [x], np.bincount(x.value)))
        yield exact(f"long bincount of {dtype}", call("bincount", [x, 12], np.bincount(x.value, minlength=12)))
        yield exact(f"weights of {dtype}", call("bincount", [x, w, 2], np.bincount(x.value, w.value, 2), "float64"))
    x = view([[-1, 0, 0.5, 1, 2], [2.5, 1e300, np.nan, np.inf, -np.inf]], "float64")
    for bins, right in product([[0, 1, 1, 2.5], [2.5, 1, 0], [], [1]], [False, True]):
        y = np.digitize(x.value, bins, right)
        yield exact(f"digitize in {bins} {right}", call("digitize", [x, view(bins, "float32"), right], y))
    yield exact("digitize", call("digitize", [view([], "int8"), view([1, 2], "int8")], np.zeros(0, "int64")))
    for points, heights in [([0, 1, 1.5, 2.25], [3, -1, 4, 8]), ([1], [5]), ([0, 1, 2], [1, np.nan, 3])]:
        xp, fp = view(points, "float32"), view(heights, "float32")
        y = np.where(np.isnan(x.value), np.nan, np.interp(x.value, points, heights))
        yield close(f"interp {heights}", call("interp", [x, xp, fp], y))
        y = np.where(np.isnan(x.value), np.nan, np.interp(x.value, points, heights, -7, 9))
        yield close(f"interp {heights} with ends", call("interp", [x, xp, fp, -7.0, 9.0], y))
        yield close(f"interp {heights}", call("interp", [view([], "int8"), xp, fp], np.zeros(0)))
    ends = view([-1.6e308, 1.6e308], "float64")
    yield close("extreme interp", call("interp", [view([8e307], "float64"), ends, ends], [8e307]))
    for among in [[2.5, np.nan, -0.0, np.inf, 2.5], []]:
        yield exact(f"isin {among}", call("isin", [x, view(among, "float32")], np.isin(x.value, among)))
    large = view([2**62, 2**62 + 1, -1], "int64")
    among = given(np.array([2**62 + 1, 2**62 + 2, 2**64 - 1], "uint64"), "uint64")
    yield exact("isin across signs", call("isin", [large, among], [False, True, False]))
    yield exact("isin", call("isin", [view([], "int8"), among], np.zeros(0, bool)))
    for dtype in ["float32", "float64", "complex64"]:
        a = view([1, 1, 1e-9, 3e38, np.inf, np.inf, np.nan, 5], dtype)
        b = view([1.000001, 1.1, 0, -3e38, np.inf, 3e38, np.nan, np.inf], dtype)
        yield exact(f"isclose of {dtype}", call("isclose", [a, b], np.isclose(a.value, b.value)))
        y = np.isclose(a.value, b.value, 0.2, 0, True)
        yield exact(f"loose isclose of {dtype}", call("isclose", [a, b, 0.2, 0.0, True], y))
    yield exact("isclose", call("isclose", [view([], "int8"), view([1], "int8")], np.zeros(0, bool)))


def groups() -> Iterator[Case]:
    keyings = [
        ("int8", [5, -128, 5, 127, -128, 5, 0]),
        ("int64", [2**62, -(2**63), 2**62, 7, 7, 7, 2**62 + 1]),
        ("uint64", np.array([2**64 - 1, 2**64 - 3] * 3 + [2**64 - 1], "uint64")),
        ("bool", [1, 0, 0, 1, 1, 1, 0]),
        ("float32", [0.5, np.nan, 0.0, np.inf, np.nan, 0.0, 0.5]),
        ("int32", []),
    ]
    for kind, content in keyings:
        keys = view(content, kind)
        grouped = made("groupBy", keys)
        distinct, inverse, counts = np.unique(keys.value, return_inverse=True, return_counts=True)
        for part, y in [("keys", distinct), ("counts", counts), ("inverseIndices", inverse)]:
            yield exact(f"{part} of {kind}", call(part, [grouped], y))
        for dtype, columns in [("int8", ()), ("bool", ()), ("float16", ()), ("float32", (2,)), ("float64", ())]:
            x = view(values(dtype, len(content), *columns) * 80, dtype)
            if dtype == "float64" and len(content):
                x = view([1, np.nan, -np.inf, 1e300, 2, 3, -4], dtype)
            total = dtype if "float" in dtype else "int64"
            for name, result in [("sum", total), ("mean", mean_type(dtype)), ("min", dtype), ("max", dtype)]:
                y = by_group(name, wide(x), inverse, len(distinct))
                yield close(f"{name} of {dtype} by {kind}", call(name, [grouped, x], y, result), each=True)
    keys, x = scrambled("int32", 30_000), call("arange", [0.0, 30_000.0, 1.0], np.arange(30_000.0))
    for name in ["sum", "min", "max"]:
        y = by_group(name, x.value, keys.value, 13)
        yield close(f"{name} of many rows", call(name, [made("groupBy", keys), x], y))


def by_group(name: str, x: Array, inverse: Array, count: int) -> Array:
    return np.array([getattr(x[inverse == group], name)(0) for group in range(count)]).reshape(count, *x.shape[1:])


def orders_and_parts() -> Iterator[Case]:
    for shape in [(40,), (3, 9), (0,)]:
        keys = [view(generator.choice([0, -0.0, 1, np.nan, -np.inf], shape), "float32")]
        keys += [view(generator.integers(0, 3, shape), dtype) for dtype in ("int64", "bool")]
        y = np.lexsort([key.value for key in keys])
        yield exact("lexsort", call("lexsort", [several(*keys)], y))
    for x, axis in product([with_gaps("float32", 6, 12), sample("float32", 0, 6)], [0, -1]):
        for how, parts in [(integer(3), 3), ({"longs": [1, 4, 2, -1, 99]}, [1, 4, 2, -1, 99])]:
            whole = call("split", [x, how, integer(axis)], 0)
            for index, part in enumerate(np.split(x.value, parts, axis)):
                yield exact(f"part {index} of {parts} along {axis}", item(whole, index, part))
