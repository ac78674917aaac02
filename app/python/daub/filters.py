"""The four filter families, with the values that `daub filter` writes.

Each takes a picture of shape (height, width) or (height, width, channels), and reads it as grey, with uint8
and uint16 scaled to [0, 1]. `stretch` first spreads values that are all dark, or lie outside that range.
Arrays come back as float32, in the picture's library and on its device.
"""

import json
from collections.abc import Mapping
from typing import Any, Unpack

import numpy as np

from . import _arrays, _core
from ._arrays import Array
from ._axes import Axes
from ._configuration import Backend, declared_values, taking, whole_number
from ._settings import HmaxSettings, LowpassSettings, StegerSettings, WaveletSettings

__all__ = ["hmax", "hmax_prototypes", "inverse_wavelet", "lowpass", "steger", "steger_lines", "wavelet"]


def _filtering(
    family: str, image: Array, stretch: bool, backend: Backend, settings: Mapping[str, object]
) -> _core.Filtering:
    values = declared_values(f"{family.capitalize()}Settings", settings)
    image = _arrays.on_host(image, "the image")
    if image.ndim != 2 and (image.ndim != 3 or image.shape[2] > max(min(image.shape[:2]) // 2, 4)):
        raise ValueError(
            f"the shape is {image.shape}, but a filter takes (height, width) with any channels last"
        )
    axes = Axes.named("YXC"[: image.ndim], image.shape, None)
    if axes.length("YX") > _core.LARGEST_PICTURE:
        raise ValueError(f"a filter takes up to {_core.LARGEST_PICTURE:,} pixels")
    if not np.isfinite(image).all():
        raise ValueError("the image has values that are not finite")
    return _core.Filtering(axes.pixels(image, None), values, bool(stretch), str(backend))


def _plane(
    family: str, image: Array, stretch: bool, backend: Backend, settings: Mapping[str, object]
) -> Array:
    return _arrays.like(image, _filtering(family, image, stretch, backend, settings).values(family)[0])


@taking(LowpassSettings)
def lowpass(
    image: Array, *, stretch: bool = False, backend: Backend = "auto", **settings: Unpack[LowpassSettings]
) -> Array:
    """Smooths with a binomial filter, decimates, or builds a pyramid."""
    return _plane("lowpass", image, stretch, backend, settings)


@taking(WaveletSettings)
def wavelet(
    image: Array, *, stretch: bool = False, backend: Backend = "auto", **settings: Unpack[WaveletSettings]
) -> Array:
    """Returns the sub-bands as one mosaic, their statistics, or the denoised picture."""
    return _plane("wavelet", image, stretch, backend, settings)


def inverse_wavelet(
    bands: Array, shape: tuple[int, int], *, backend: Backend = "auto", **settings: Unpack[WaveletSettings]
) -> Array:
    """Restores a picture of that shape from its sub-bands. Give the `family` and `levels` that made them."""
    if len(shape) != 2:
        raise ValueError(f"the shape is {shape}, but must be (height, width)")
    height, width = (whole_number("a side of the shape", side, 1, 10**6) for side in shape)
    return _arrays.like(
        bands, _filtering("wavelet", bands, False, backend, settings).inverse_wavelet(height, width)[0]
    )


@taking(StegerSettings)
def steger(
    image: Array, *, stretch: bool = False, backend: Backend = "auto", **settings: Unpack[StegerSettings]
) -> Array:
    """Returns the strength of lines, or one Gaussian derivative."""
    return _plane("steger", image, stretch, backend, settings)


@taking(StegerSettings)
def steger_lines(
    image: Array, *, stretch: bool = False, backend: Backend = "auto", **settings: Unpack[StegerSettings]
) -> dict[str, Any]:
    """Returns the `lines` with their points and widths, and the `junctions`, as in the command's JSON."""
    found: dict[str, Any] = json.loads(_filtering("steger", image, stretch, backend, settings).lines())
    return found


@taking(HmaxSettings)
def hmax(
    image: Array,
    prototypes: Array | None = None,
    *,
    stretch: bool = False,
    backend: Backend = "auto",
    **settings: Unpack[HmaxSettings],
) -> Array:
    """Returns a layer of HMAX: a plane, one for each orientation of S1 or C1, or the vector C2.

    Without prototypes, they are imprinted from the picture itself.
    """
    filtering = _filtering("hmax", image, stretch, backend, settings)
    if prototypes is not None:
        bank = np.ascontiguousarray(_arrays.on_host(prototypes, "the prototypes"), np.float32)
        if bank.ndim != 4 or bank.shape[2] != bank.shape[3] or bank.size == 0 or not np.isfinite(bank).all():
            raise ValueError("prototypes are finite, and of shape (count, orientations, side, side)")
        filtering.set_prototypes(bank)
    values = filtering.values("hmax")
    if settings.get("layer") == "c2":
        return _arrays.like(image, values.ravel())
    return _arrays.like(image, values[0] if len(values) == 1 else values)


@taking(HmaxSettings)
def hmax_prototypes(
    image: Array, *, stretch: bool = False, backend: Backend = "auto", **settings: Unpack[HmaxSettings]
) -> Array:
    """Imprints prototypes from random places, as (count, orientations, side, side)."""
    bank = _filtering("hmax", image, stretch, backend, settings).imprint()
    side = bank.shape[2]
    return _arrays.like(image, bank.reshape(len(bank), -1, side, side))
