"""Times the peers of the last seven programs of `warpbay bench --programs`, as programs.py does those before them.

Each peer has the functions that its own library offers. The groups' number is found in each call, as in Warpbay.
"""

import importlib
from collections.abc import Callable
from typing import Any

from programs import Array, Peer, Program, main


def functions_of_torch(torch: Any) -> dict[str, Callable[..., Array]]:
    layers = torch.nn.functional
    shares = torch.tensor([0.05, 0.5, 0.95])
    return {
        "median": lambda x: x.quantile(0.5),
        "quantiles": lambda x: x.quantile(shares, 1),
        "convolve": lambda x, taps: layers.conv1d(x[None, None], taps.flip(0)[None, None], padding=len(taps) - 1),
        "convolve2d": lambda x, taps: layers.conv2d(x[None, None], taps.flip(0, 1)[None, None], padding=3),
        "attention": lambda q, k, v, seen: layers.scaled_dot_product_attention(q, k, v, seen[:, None, None]),
    }


def functions_like_numpys(peer: Peer) -> dict[str, Callable[..., Array]]:
    xp = peer.xp
    signal = importlib.import_module({"numpy": "scipy", "cupy": "cupyx.scipy"}.get(peer.name, "jax.scipy") + ".signal")
    shares = xp.asarray([0.05, 0.5, 0.95])

    def attention(q: Array, k: Array, v: Array, seen: Array) -> Array:
        scores = xp.where(seen[:, None, None], peer.cast(q @ k.swapaxes(2, 3), "float32") / 8, -xp.inf)
        terms = xp.exp(scores - scores.max(3, keepdims=True))
        return peer.cast(terms / terms.sum(3, keepdims=True), "float16") @ v

    return {
        "median": xp.median,
        "quantiles": lambda x: xp.quantile(x, shares, 1),
        "convolve": xp.convolve,
        "convolve2d": lambda x, taps: signal.convolve2d(x, taps, "same"),
        "attention": attention,
    }


def programs(peer: Peer) -> dict[str, Program]:
    xp, floats, shrunk = peer.xp, peer.floats, peer.shrunk
    own = functions_of_torch(xp) if peer.is_torch else functions_like_numpys(peer)

    def sums_by_key(keys: Array, values: Array) -> Array:
        return xp.bincount(keys, values)[xp.bincount(keys) > 0]

    def table() -> list[Array]:
        return [peer.cast((floats(2, shrunk(2**25)) + 1) * 500, "int64"), abs(floats(1, shrunk(2**25)))]

    def sequences() -> list[Array]:
        length = shrunk(512)
        heads = [peer.cast(floats(seed, 32, 12, length, 64), "float16") for seed in (1, 2, 3)]
        return [*heads, xp.arange(length) < (floats(4, 32, 1) + 3) * (length / 4)]

    # No compiler takes a result whose shape depends on the values.
    return ({} if "." in peer.name else {"sums_by_key": (sums_by_key, table)}) | {
        "median": (own["median"], lambda: [floats(1, shrunk(2**24)) + 2]),
        "quantiles_of_rows": (own["quantiles"], lambda: [floats(1, shrunk(4096), 4096)]),
        "convolve_31": (own["convolve"], lambda: [floats(1, shrunk(2**24)), floats(2, 31)]),
        "convolve_511": (own["convolve"], lambda: [floats(1, shrunk(2**22)), floats(2, 511)]),
        "convolve_7_by_7": (own["convolve2d"], lambda: [floats(1, shrunk(4096), 4096), floats(2, 7, 7)]),
        "masked_attention": (own["attention"], sequences),
    }


if __name__ == "__main__":
    main(programs)
