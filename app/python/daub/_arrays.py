"""Takes arrays from NumPy, PyTorch and CuPy, and gives results back in kind."""

import os
import sys
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = Any
"""Of NumPy, PyTorch or CuPy, or whatever NumPy converts."""


def belongs_to(array: Array, module: str, name: str) -> bool:
    """Never imports the library: whoever has one of its arrays has done so."""
    return isinstance(array, getattr(sys.modules.get(module), name, ()))


def is_torch(array: Array) -> bool:
    return belongs_to(array, "torch", "Tensor")


def is_cupy(array: Array) -> bool:
    return belongs_to(array, "cupy", "ndarray")


def is_on_our_gpu(array: Array) -> bool:
    cuda, first = 2, 0
    return (is_torch(array) or is_cupy(array)) and tuple(array.__dlpack_device__()) == (cuda, first)


def shaped(array: Array) -> Array:
    """Something with a shape, without reading an array that is lazy or on a GPU."""
    if isinstance(array, str | os.PathLike):
        raise ValueError("the image must be an array; read the file first, or add it to a Project")
    return array if hasattr(array, "shape") else np.asarray(array)


def on_host(array: Array, subject: str) -> NDArray[Any]:
    """As numbers that the engine reads where they lie, copied only if need be."""
    if is_torch(array):
        array = array.detach().cpu()
        array = array.float() if array.is_floating_point() and array.element_size() < 4 else array
    elif is_cupy(array):
        array = array.get()
    elif isinstance(array, np.ma.MaskedArray) and np.ma.is_masked(array):
        raise ValueError(f"some of {subject} is masked; fill it, with NaN where an image has no value")
    host = np.asarray(array)
    dtype = sample_type(host.dtype, subject)
    return host if host.dtype == dtype and host.flags.aligned else host.astype(dtype)


def sample_type(dtype: np.dtype[Any], subject: str) -> np.dtype[Any]:
    if dtype.kind not in "buif":
        raise ValueError(f"the dtype of {subject} is {dtype}, but must be bool, an integer or a real number")
    return np.dtype(np.float64) if dtype.itemsize > 8 else dtype.newbyteorder("=")


def for_gpu(array: Array) -> Array:
    """The same values as uint8, uint16 or float32, still on the GPU."""
    name = str(array.dtype).removeprefix("torch.")
    if "complex" in name:
        sample_type(np.dtype(complex), "the image")
    array = array.detach() if is_torch(array) else array
    if name in ("uint8", "uint16", "float32"):
        return array
    return array.float() if is_torch(array) else array.astype(np.float32)


def empty_like(example: Array, shape: tuple[int, ...] = (0,)) -> Array:
    """Bytes in the example's library, and on its device."""
    if is_torch(example):
        return example.new_empty(shape, dtype=sys.modules["torch"].uint8)
    if is_cupy(example):
        with example.device:
            return sys.modules["cupy"].empty(shape, np.uint8)
    return np.empty(shape, np.uint8)


def like(example: Array, result: NDArray[Any]) -> Array:
    result = np.ascontiguousarray(result)
    if is_torch(example):
        # PyTorch can do little with uint32.
        result = result.astype(np.int32) if result.dtype == np.uint32 else result
        return sys.modules["torch"].as_tensor(result, device=example.device)
    if is_cupy(example):
        with example.device:
            return sys.modules["cupy"].asarray(result)
    return result


def label_ids(strokes: Array) -> NDArray[np.uint8]:
    values = on_host(strokes, "the strokes")
    if values.dtype != np.uint8:
        wrong = ~((values >= 0) & (values <= 255))
        if values.dtype.kind == "f":
            wrong |= values != np.round(values)
        if wrong.any():
            raise ValueError(
                f"the strokes have the value {values[wrong][0]}, but a label is a whole number from 1 to "
                "255, and 0 is unpainted"
            )
    return values.astype(np.uint8, copy=False)
