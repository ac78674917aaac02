"""Writes fixtures/zarr-3 with zarr-python 3, which Debian 12 lacks. write_volumes.py says what they hold."""

from pathlib import Path

import numpy as np
import zarr
from zarr import codecs

ROOT = Path(__file__).parent / "fixtures/zarr-3"
VALUES = np.arange(2 * 3 * 10 * 14, dtype="u2").reshape(2, 3, 10, 14)
VALUES[..., :5, :7] = 0

axes = [{"name": "c", "type": "channel"}] + [
    {"name": a, "type": "space", "unit": "micrometer"} for a in "zyx"
]
dataset = {"path": "0", "coordinateTransformations": [{"type": "scale", "scale": [1, 2, 0.5, 0.25]}]}
ome = {
    "version": "0.5",
    "multiscales": [{"axes": axes, "datasets": [dataset]}],
    "omero": {"channels": [{"label": "DAPI"}, {"label": "GFP"}]},
}
for name, options in {
    "sharded": {"shards": (1, 3, 10, 14), "chunks": (1, 1, 5, 7), "compressors": codecs.ZstdCodec()},
    "blosc": {"chunks": (2, 3, 10, 8), "compressors": codecs.BloscCodec(shuffle="bitshuffle")},
    "transposed": {
        "chunks": (2, 3, 10, 8),
        "filters": codecs.TransposeCodec(order=(2, 0, 3, 1)),
        "serializer": codecs.BytesCodec(endian="big"),
        "compressors": [codecs.GzipCodec(), codecs.Crc32cCodec()],
    },
}.items():
    group = zarr.create_group(ROOT / f"{name}.ome.zarr", attributes={"ome": ome}, overwrite=True)
    group.create_array("0", shape=VALUES.shape, dtype="u2", dimension_names="czyx", **options)[:] = VALUES
