"""daub.filters, against the command and known answers."""

import json
import unittest
from pathlib import Path

import numpy as np
from daub import filters
from scenes import GREY, PHOTO, Case
from scipy import ndimage


class Filters(Case):
    def test_each_gives_what_the_command_writes(self):
        for found, line in [
            (filters.lowpass(PHOTO, taps=9, decimate=True), "lowpass photo.npy --taps 9 --decimate"),
            (filters.wavelet(GREY, family="cdf97", levels=2), "wavelet grey.npy --family cdf97 --levels 2"),
            (filters.wavelet(PHOTO, result="denoised"), "wavelet photo.npy --result denoised"),
            (
                filters.steger(GREY, sigma=3, map="rxx", stretch=True),
                "steger grey.npy --sigma 3 --map rxx --stretch",
            ),
            (filters.hmax(PHOTO), "hmax photo.npy --layer c1"),
            (filters.hmax(PHOTO, layer="likeness", count=9), "hmax photo.npy --layer likeness --count 9"),
            (
                filters.hmax(PHOTO, filters.hmax_prototypes(GREY, count=7), layer="c2"),
                "hmax photo.npy --imprint-from grey.npy --count 7",
            ),
        ]:
            with self.subTest(line):
                self.command(f"filter {line} -o out.npy", photo=PHOTO, grey=GREY)
                self.assert_same(found, np.load("out.npy"))

    def test_the_low_pass_is_binomial(self):
        expected = ndimage.convolve(GREY / 65535, np.outer(*[[1, 2, 1]] * 2) / 16)
        np.testing.assert_allclose(
            filters.lowpass(GREY, taps=3, levels=1)[1:-1, 1:-1], expected[1:-1, 1:-1], rtol=1e-5
        )

    def test_the_inverse_restores(self):
        image = GREY[:45, :61] / 2000
        bands = filters.wavelet(image, family="cdf97", levels=3)
        np.testing.assert_allclose(
            filters.inverse_wavelet(bands, image.shape, family="cdf97", levels=3), image, atol=1e-5
        )

    def test_a_line_is_found_where_it_lies(self):
        image = np.tile(np.exp(-((np.arange(40) - 17.3) ** 2) / 4), (30, 1))
        found = filters.steger_lines(image)
        (line,) = found["lines"]
        np.testing.assert_allclose([point["x"] for point in line["points"]], 17.3, atol=0.05)
        self.command("filter steger line.npy -o lines.json", line=image)
        self.assertEqual(found, json.loads(Path("lines.json").read_text()))

    def test_the_cause_is_named(self):
        for cause, action in [
            ("must be 3, 5 or 9", lambda: filters.lowpass(GREY, taps=4)),
            ("no setting 'sigma'", lambda: filters.lowpass(GREY, sigma=4)),
            ("channels last", lambda: filters.steger(PHOTO.T)),
            ("not finite", lambda: filters.wavelet(GREY * np.nan)),
            ("too small", lambda: filters.hmax(GREY[:9, :9])),
            ("shape", lambda: filters.hmax(GREY, GREY)),
            ("depth", lambda: filters.hmax(GREY, np.ones((2, 3, 4, 4)), layer="c2")),
            ("coefficients", lambda: filters.inverse_wavelet(GREY, (500, 500))),
        ]:
            with self.subTest(cause), self.refuses(cause):
                action()


unittest.main()
