"""Writes the sample file with PyArrow."""

from pathlib import Path

import pyarrow as pa

table = pa.table(
    {
        "price": [1.5, None, -2.0],
        "units": pa.array([200, 0, 7], pa.uint8()),
        "sold": [True, False, True],
        "vector": pa.array([[1, 2], None, [5, 6]], pa.list_(pa.float32(), 2)),
        "name": ["a", "b", "c"],
        "gaps": [1, None, 3],
        "kind": pa.array(["x", "y", "x"]).dictionary_encode(),
    }
)
target = Path(__file__).parent.parent / "resources" / "table.arrow"
with pa.ipc.new_file(target, table.schema, options=pa.ipc.IpcWriteOptions(compression="lz4")) as file:
    file.write_table(table, max_chunksize=2)
