"""Arrays of PyTorch and CuPy stay on the GPU. It needs both, and a GPU."""

import json
import sys
import unittest
from pathlib import Path

import daub
import numpy as np
from scenes import DISCS, GREY, PHOTO, STROKES, VOLUME, VOLUME_STROKES, Case, discs, photo

try:
    import cupy
    import torch
except ImportError:
    sys.exit(77)
if not torch.cuda.is_available():
    sys.exit(77)


def tensor(array):
    return torch.as_tensor(np.ascontiguousarray(array), device="cuda")


def fetched(array):
    return array.cpu().numpy() if isinstance(array, torch.Tensor) else array.get()


def labels_and_bytes_to_host(image, strokes):
    """Copies of up to a megabyte are made by kernels, and so are not counted."""
    with torch.profiler.profile(activities=[torch.profiler.ProfilerActivity.CUDA]) as profile:
        labels = daub.segment(image, strokes, encoders="none")
    profile.export_chrome_trace("trace.json")
    events = json.loads(Path("trace.json").read_text())["traceEvents"]
    return labels, sum(event["args"]["bytes"] for event in events if "Memcpy DtoH" in event.get("name", ""))


class OnTheGpu(Case):
    def test_results_are_those_of_numpy_in_the_same_library(self):
        hot = GREY.copy()
        hot[70, 70] = 65535
        for convert in tensor, cupy.asarray:
            for image, strokes in [
                (PHOTO, STROKES),
                (hot, STROKES),
                (np.int16(GREY), STROKES),
                (GREY / 3, STROKES),
                (GREY > 1000, STROKES),
                (np.where(GREY == 600, np.nan, GREY), STROKES),
                (np.dstack([GREY] * 3), STROKES),
                (np.dstack([PHOTO, 0 * STROKES + 255]), STROKES),
                (VOLUME, VOLUME_STROKES),
            ]:
                labels = daub.segment(convert(image), convert(strokes))
                self.assertIs(type(labels), type(convert(strokes)))
                self.assertEqual(labels.__dlpack_device__(), (2, 0))
                self.assert_same(fetched(labels), daub.segment(image, strokes, backend="cuda"))

    def test_strides_streams_and_gradients(self):
        expected = daub.segment(np.float32(PHOTO), STROKES)
        self.assert_same(daub.segment(cupy.asarray(np.float32(PHOTO[::-1]))[::-1], STROKES).get(), expected)
        with torch.cuda.stream(torch.cuda.Stream()):
            image = tensor(PHOTO).permute(2, 0, 1).float().requires_grad_()
            torch.cuda._sleep(10**9)
            self.assert_same(fetched(daub.segment(image * 1, STROKES)), expected)
        self.assert_same(fetched(daub.segment(tensor(PHOTO).bfloat16(), STROKES)), expected)

    def test_every_other_call_answers_in_kind(self):
        live = daub.Segmentation(tensor(PHOTO), STROKES, background=1)
        for result in (
            live.probabilities()[2],
            live.objects(),
            live.preview(),
            daub.filters.lowpass(tensor(PHOTO)),
        ):
            self.assertTrue(result.is_cuda)
        self.assertEqual(live.table()["mean_1"].round(-1).tolist(), [200] * 12)
        self.assert_finds(fetched(daub.segment(tensor(PHOTO), STROKES, backend="cpu")), DISCS)
        self.assert_finds(daub.segment(torch.as_tensor(PHOTO), STROKES).numpy(), DISCS)
        stack = cupy.asarray([photo(discs(seed=1))] * 2)
        self.assert_finds(daub.Model(tensor(PHOTO), tensor(STROKES)).predict(stack).get()[1], discs(seed=1))

    def test_neither_a_picture_nor_its_labels_cross_to_the_host(self):
        image, strokes = (array.repeat(30, 0).repeat(30, 1) for array in (PHOTO, STROKES))
        labels, moved = labels_and_bytes_to_host(tensor(image), strokes)
        expected, moved_for_numpy = labels_and_bytes_to_host(image, strokes)
        print(f"{moved:,} bytes were copied to the host, and {moved_for_numpy:,} for NumPy")
        self.assertGreaterEqual(moved_for_numpy, expected.size)
        self.assertLess(moved, strokes.nbytes / 4)
        self.assert_same(fetched(labels), expected)


unittest.main()
