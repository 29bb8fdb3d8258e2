"""Writes the conformance suite's expected values, from NumPy 2, SciPy and PyTorch. Run it after changing a case."""

import gzip
import io
import json
from collections.abc import Callable, Iterator
from itertools import product
from pathlib import Path

import complexes
import elementwise
import extensions
import layers
import libraries
import numpy as np
import ordering
import rearranging
import safetensors.torch
import signals
import special
import structured
import tables
import torch
from scipy import stats
from terms import NUMPY_TYPES, Array, Json, Term, encoded, inputs

GROUPS = [
    elementwise.functions,
    elementwise.promotions,
    elementwise.casts,
    elementwise.scalars,
    structured.creation,
    structured.views,
    structured.reductions,
    structured.products,
    rearranging.joining,
    rearranging.rearrangements,
    rearranging.reads,
    rearranging.writes,
    ordering.sorts,
    ordering.searches,
    ordering.scans,
    ordering.statistics,
    complexes.complex_functions,
    complexes.complex_special_cases,
    complexes.complex_arrays,
    extensions.square_matrices,
    extensions.rectangular_matrices,
    extensions.norms_and_products,
    extensions.transforms,
    extensions.einsums,
]
# These come after the libraries' cases, whose inputs are drawn from the same generator.
LATER_GROUPS = [
    special.special_functions,
    special.scalars_first,
    special.activations_and_norms,
    special.masked_attentions,
    tables.quantiles,
    tables.reductions_without_nan,
    tables.moments,
    tables.running_extremes,
    tables.lookups,
    tables.groups,
    tables.orders_and_parts,
    signals.windows,
    signals.filters,
]

GPU_GROUPS = [
    libraries.cublas,
    libraries.cusparse,
    libraries.cutensor,
    libraries.custatevec,
    layers.convolutions,
    layers.poolings,
    layers.normalisations,
    layers.activations,
    layers.attentions,
]


def saved(array: Array, version: int = 1) -> str:
    file = io.BytesIO()
    np.lib.format.write_array(file, array, (version, 0))
    return file.getvalue().hex()


def files() -> Iterator[Json]:
    cube = np.arange(24).reshape(2, 3, 4) * 5
    arrays = [(cube.astype(dtype), 1) for dtype in NUMPY_TYPES]
    arrays += [((cube * (1 - 2j)).astype(dtype), 1) for dtype in complexes.COMPLEX]
    arrays += [(cube.astype("float32"), version) for version in (2, 3)]
    arrays += [(np.full(shape, 2.5), 1) for shape in [(), (0,), (3, 0, 2), (5,)]]
    for (array, version), byte_order, order in product(arrays, "<>", "CF"):
        stored = array.astype(array.dtype.newbyteorder(byte_order), order=order)
        yield {
            "name": f"{byte_order}{array.dtype} {array.shape} in {order} order, version {version}",
            "file": saved(stored, version),
            "expected": encoded(array, array.dtype.name),
            "plain": saved(array),
        }


def archive(save: Callable[..., None]) -> str:
    file = io.BytesIO()
    save(file, np.arange(3, dtype="int16"), größe=np.asfortranarray([[1.5, 2], [3, 4]]))
    return file.getvalue().hex()


def safetensors_file() -> Json:
    cube = torch.arange(6).reshape(2, 3) * 5
    names = [*NUMPY_TYPES, "bfloat16", "complex64"]
    tensors = {name: cube.to(getattr(torch, name)) for name in names}
    tensors |= {'größe "0"': torch.tensor(2.5), "empty": torch.zeros(3, 0)}
    return {
        "all": safetensors.torch.save(tensors, {"format": "pt"}).hex(),
        "two": safetensors.torch.save({"b": cube.to(torch.int8), "a": cube.double()}, {"format": "pt"}).hex(),
        "float8": safetensors.torch.save({"w": cube.to(torch.float8_e4m3fn)}).hex(),
    }


def cdfs() -> Json:
    """Returns, for each distribution, some values and the chances of a draw that is not above them."""
    shares = np.array([0.001, 0.02, 0.1, 0.25, 0.4, 0.5, 0.6, 0.75, 0.9, 0.98, 0.999])
    laws = {f"gamma {alpha}": stats.gamma(alpha) for alpha in (0.05, 0.5, 1, 1.5, 30, 1e12)}
    laws |= {f"poisson {mean}": stats.poisson(mean) for mean in (0.01, 3, 9.99, 10, 17, 400, 1e9)}
    trials = [(1, 0.3), (25, 0.39), (20, 0.5), (40, 0.9), (1000, 0.97), (10**6, 1e-6), (10**9, 0.4)]
    laws |= {f"binomial {n} {p}": stats.binom(n, p) for n, p in trials}
    return {name: [[x, law.cdf(x)] for x in np.unique(law.ppf(shares))] for name, law in laws.items()}


def types() -> Iterator[Json]:
    names = NUMPY_TYPES + complexes.COMPLEX
    for name in names:
        facts: Json = {"name": name, "castsTo": [other for other in names if np.can_cast(name, other)]}
        if np.dtype(name).kind in "fc":
            info = np.finfo(name)
            facts["finfo"] = [float(info.eps), float(info.max), float(info.smallest_normal)]
        elif name != "bool":
            facts["iinfo"] = [np.iinfo(name).min, np.iinfo(name).max]
        yield facts


def cases(groups: list[Callable[[], Iterator[tuple[str, Term, object]]]]) -> Json:
    with np.errstate(all="ignore"):
        return {
            group.__name__: [
                {"name": name, "term": term.node, "expected": encoded(term.value, term.dtype), "allowance": allowance}
                for name, term, allowance in group()
            ]
            for group in groups
        }


def main() -> None:
    groups, gpu_groups = cases(GROUPS), cases(GPU_GROUPS)
    groups |= cases(LATER_GROUPS)
    refused = {
        "pickled": saved(np.array([{}], object)),
        "records": saved(np.zeros(2, [("x", "f4"), ("y", "i4")])),
        "not supported": saved(np.array(["text"])),
    }
    suite = {
        "inputs": inputs,
        "groups": groups,
        "gpuGroups": gpu_groups,
        "files": list(files()),
        "refusedFiles": refused,
        "archives": [archive(np.savez), archive(np.savez_compressed)],
        "safetensors": safetensors_file(),
        "distributions": cdfs(),
        "types": list(types()),
    }
    target = Path(__file__).parent.parent / "resources" / "numpy-cases.json.gz"
    target.write_bytes(gzip.compress(json.dumps(suite).encode(), mtime=0))
    print(f"{sum(map(len, (groups | gpu_groups).values()))} cases from NumPy {np.__version__}")


if __name__ == "__main__":
    main()
