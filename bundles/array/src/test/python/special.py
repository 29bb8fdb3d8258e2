"""Cases for the special functions, the arithmetic with a scalar first, and the layers of networks."""

from collections.abc import Iterator
from itertools import product

import mpmath
import numpy as np
import scipy.special
import torch
from samples import HALVES, Case, close, constant, generator, made, sample, values, view, wide
from terms import REALS, Array, Json, Term, call, given, integer, rounded
from torch.nn import functional

ODD = [0.0, -0.0, np.nan, np.inf, -np.inf]
TINY = {"float16": 6.2e-5, "float64": 2.3e-308}


def near(name: str, term: Term, ulps: float) -> Case:
    """Allows each value so many units in its last place."""
    unit = {"float16": 2.0**-10, "bfloat16": 2.0**-7, "float32": 2.0**-23}.get(term.dtype, 2.0**-52)
    allowance = {"tolerance": unit * (1 if term.dtype in HALVES else ulps), "each": True}
    return f"{name} {term.dtype} {term.value.shape}", term, allowance


def normal_results(x: Array, y: Array, dtype: str) -> Array:
    """Leaves out the inputs whose results are subnormal, and so have few digits."""
    return x[~((y != 0) & (np.abs(y) < TINY.get(dtype, 1.2e-38)))]


def special_functions() -> Iterator[Case]:
    powers = 10.0 ** np.array([-300, -100, -37, -20, -8, -3, -1.5])
    line = np.concatenate([np.linspace(-6, 6, 29), [9, 13, 26, 37, 80, 700, 1e10, 1e30, 1e300], powers])
    chances = np.concatenate([np.linspace(0.02, 1, 23), powers, 1 - powers, 0.5 + powers, [1.5]])
    gammas = np.concatenate([line[line > 0], [0.5, 1, 2, 1.4616, 1.46163214, -0.25, -1, -1.75, -20.125, -1e10]])
    for dtype, (name, inputs, ulps) in product(
        REALS,
        [
            ("erf", [line, -line], 4),
            ("erfc", [line, -line], 8),
            ("erfinv", [chances, -chances], 8),
            ("ndtr", [line, -line], 8),
            ("ndtri", [chances, [-0.5]], 12),
            ("gammaln", [gammas], 32),
            ("digamma", [gammas], 16),
            ("expit", [line, -line], 4),
            ("logit", [chances, [-0.5]], 8),
        ],
    ):
        x = rounded(np.concatenate([*inputs, ODD]), dtype).astype("float64")
        x = view(normal_results(x, precisely(name, x), dtype), dtype)
        yield near(name, call(name, [x], precisely(name, wide(x)), dtype), ulps)
        yield near(name, call(name, [sample(dtype, 2, 0)], np.zeros((2, 0)), dtype), 0)
    for name in ["erf", "gammaln", "digamma", "expit"]:
        x = given([1, 3, 20], "int8")
        yield near(f"{name} of integers", call(name, [x], precisely(name, wide(x))), 32)


def precisely(name: str, x: Array) -> Array:
    """Returns SciPy's values, apart from the tails in which those lose digits."""
    y = getattr(scipy.special, name)(x)
    exact = {"ndtr": mpmath.ncdf, "erfc": mpmath.erfc, "digamma": mpmath.digamma}.get(name)
    with mpmath.workdps(40):
        for i in np.flatnonzero(np.isfinite(y) & (np.abs(x) < 38)) if exact else []:
            y[i] = exact(x[i])
    return np.where(np.isinf(x), np.inf, y) if name == "gammaln" else y


def scalars_first() -> Iterator[Case]:
    functions = {
        "rsubtract": np.subtract,
        "rdivide": np.divide,
        "rfloorDivide": np.floor_divide,
        "rremainder": np.remainder,
        "rpow": np.power,
    }
    for (name, function), dtype, scalar in product(functions.items(), ["uint8", "int32", "float32"], [7, 2.5]):
        x = view([1, 2, 3, 0] + ([-1.5, 3e38, *ODD] if dtype == "float32" else []), dtype)
        yield near(f"{scalar} {name} {dtype}", call(name, [x, scalar], function(scalar, x.value)), 4)
        yield near(f"{scalar} {name} {dtype}", call(name, [given([], dtype), scalar], function(scalar, x.value[:0])), 0)
    yield near("a scalar beyond the type", call("rdivide", [given([1e3], "float16"), 1e6], [1e3], "float16"), 0)


def activations_and_norms() -> Iterator[Case]:
    for dtype in REALS:
        x = view([-30, -12, -5, -1, -1e-3, 0, 0.5, 3, 100, 6e4, np.nan, np.inf], dtype)
        if dtype != "float64":
            x = view(x.value[3 if dtype == "float16" else 2 :], dtype)
        u = np.sqrt(2 / np.pi) * (wide(x) + 0.044715 * wide(x) ** 3)
        gates = {
            "gelu": precisely("ndtr", wide(x)),
            "geluTanh": 1 / (1 + np.exp(-2 * u)),
            "silu": precisely("expit", wide(x)),
        }
        for name, gate in gates.items():
            yield near(name, call(name, [x], wide(x) * gate, dtype), 400 if name == "geluTanh" else 12)
            yield near(f"{name} at its limit", call(name, [given([-np.inf], dtype)], [0], dtype), 0)
        for shape in [(3, 5), (2, 3, 70), (0, 4), (4, 0)]:
            x, weight, bias = sample(dtype, *shape), sample(dtype, shape[-1]), sample("float32", shape[-1])
            t, w, b = (torch.tensor(wide(each)) for each in (x, weight, bias))
            for name, arguments, y in [
                ("layerNorm", [1e-5], functional.layer_norm(t, shape[-1:])),
                ("layerNorm", [weight, bias, 0.5], functional.layer_norm(t, shape[-1:], w, b, 0.5)),
                ("rmsNorm", [1e-6], functional.rms_norm(t, shape[-1:], eps=1e-6)),
                ("rmsNorm", [weight, 0.5], functional.rms_norm(t, shape[-1:], w, 0.5)),
                ("logSoftmax", [integer(0)], functional.log_softmax(t, 0)),
                ("gelu", [], functional.gelu(t)),
                ("geluTanh", [], functional.gelu(t, approximate="tanh")),
                ("silu", [], functional.silu(t)),
            ]:
                yield close(f"{name} with {len(arguments)}", call(name, [x, *arguments], y.numpy(), dtype))
    x = view([[3e38, -3e38, -3e38], [1e-30, 3e-30, 0], [1, np.nan, 2], [0, -40, -np.inf]], "float32")
    t = torch.tensor(wide(x))
    yield close("extreme layerNorm", call("layerNorm", [x, 0.0], functional.layer_norm(t, (3,), eps=0), "float32"))
    yield close("extreme rmsNorm", call("rmsNorm", [x, 0.0], functional.rms_norm(t, (3,), eps=0), "float32"))
    x = view([[0, -30, -np.inf], [1000, 0, 1000], [1, np.nan, 2]], "float32")
    y = scipy.special.log_softmax(wide(x), 1)
    y[0, 0] = -np.exp(-30)
    yield near("extreme logSoftmax", call("logSoftmax", [x, integer(1)], y, "float32"), 16)


def masked_attentions() -> Iterator[Case]:
    forms = [((2, 3), 5, 7, 8, 8), ((2, 2), 70, 70, 16, 24), ((), 3, 4, 5, 2), ((2,), 0, 3, 4, 4), ((2, 1), 2, 0, 8, 8)]
    for dtype, (stack, m, n, d, e), masks in product(REALS, forms, ["", "k", "b", "c", "kc", "kbcs"]):
        if m > 8 and (dtype != "float16" or masks not in ("k", "kbcs")):
            continue
        q, k, v = sample(dtype, *stack, m, d), sample(dtype, *stack, n, d), sample(dtype, *stack, n, e)
        options: Json = constant("array.AttentionOptions.DEFAULT")
        bias = np.zeros((*stack, m, n))
        if "k" in masks:
            # The first sequence is padded on the left, so that with a causal mask its first query sees nothing.
            seen = generator.random((*stack[:1], n)) < 0.7
            seen.reshape(-1)[:1] = False
            options = made("withKeyMask", options, view(seen, "int64"))
            bias += np.where(seen, 0, -np.inf).reshape(*stack[:1], *[1] * len(stack), n)
        if "b" in masks:
            added = np.where(generator.random((m, n)) < 0.1, -np.inf, values(dtype, m, n))
            options = made("withBias", options, view(added, dtype))
            bias += added
        if "c" in masks:
            options = made("withCausalMask", options)
            bias += np.where(np.tri(m, n), 0, -np.inf)
        if "s" in masks:
            options = made("withScale", options, 0.125)
        tensors = (torch.tensor(each) for each in (wide(q), wide(k), wide(v), bias))
        y = functional.scaled_dot_product_attention(*tensors, scale=0.125 if "s" in masks else None)
        yield close(f"attention to {n} with '{masks}'", call("attention", [q, k, v, options], y.numpy(), dtype), 2)
