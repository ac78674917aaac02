"""One scene gives one result and one measurement, however it was saved."""

import io
import unittest

import numpy as np
import tifffile
from cases import COLOUR, COLUMNS, DISC, GREY, ROWS, STROKES, TRUTH, CommandCase
from PIL import Image, ImageCms
from skimage import color, data

IMAGEJ = {"description": "ImageJ=1.54f\n", "metadata": None}


def no_data(text):
    return [(42113, "s", 0, text)]


class Depths(CommandCase):
    def setUp(self):
        super().setUp()
        self.photo = data.astronaut()[:256:2, 100:356:2]
        strokes = np.zeros(self.photo.shape[:2], np.uint8)
        strokes[5:8, 100:125] = strokes[60:63, 105:125] = 1
        strokes[55:58, 52:72] = 2
        strokes[15:18, 50:70] = 3
        self.write("strokes.png", strokes)

    def depths(self, pixels):
        """Each with the same shares of white as floats, since rounding to a depth makes another photo."""
        for white in (1023, 2047, 4095, 65535):
            deep = np.uint16(np.round(pixels * (white / 255)))
            yield white, deep, np.float32(deep / white)

    def test_a_photo_has_the_same_labels_at_any_depth_and_with_a_hot_pixel(self):
        # In a flat spot, the hot pixel's neighbours give back what it hides.
        self.photo[118:123, 1:6] = self.photo[120, 3]
        for name, pixels in {
            "colour": self.photo,
            "dark": self.photo // 3,
            "grey": self.photo[..., 1],
        }.items():
            for white, deep, shares in self.depths(pixels):
                expected = self.segment(self.write("a.tif", shares))
                forms = [deep]
                if white == 4095:
                    forms += [np.float32(deep), deep.copy(), shares]
                    forms[-2][120, 3] = forms[-1][120, 3] = 65535
                for index, form in enumerate(forms):
                    with self.subTest(name=name, white=white, form=index):
                        self.assert_agrees(self.segment(self.write("a.tif", form)), expected)

    def assert_patch_changes_only_itself(self, pixels, flags):
        expected = self.segment(self.write("a.tif", pixels), flags)
        pixels[-16:, :16] = 65535
        self.assert_agrees(self.segment(self.write("a.tif", pixels), flags)[:-32], expected[:-32])
        pixels[-16:, :16] -= pixels[:16, :16] // 8
        pixels[-17, :16] = 40000
        self.assert_agrees(self.segment(self.write("a.tif", pixels), flags)[:-32], expected[:-32])

    def test_a_saturated_patch_changes_only_itself(self):
        # The default heeds the whole image, so any patch may tip a pixel that is undecided in a photo.
        for pixels in (np.uint16(self.photo) * 4, np.uint16(self.photo[..., 1]) + 300):
            self.assert_patch_changes_only_itself(pixels, "--scribbles strokes.png --preset objects")

    def test_a_saturated_patch_leaves_a_dim_disc_alone(self):
        below = ((0, 64), (0, 0))
        self.write("strokes.png", np.pad(STROKES, below))
        pixels = np.pad(np.uint16(GREY), below, constant_values=60) + 300
        self.assert_patch_changes_only_itself(pixels, "--scribbles strokes.png")

    def test_a_model_holds_at_another_depth(self):
        for name, pixels in {"colour": self.photo, "grey": self.photo[..., 1]}.items():
            self.daub(f"project {self.write(f'{name}.png', pixels)} --scribbles strokes.png -o {name}.daub")
            for white, deep, shares in self.depths(pixels):
                if white != 2047:  # a model knows only even depths
                    expected = self.segment(self.write("a.tif", shares), f"--model {name}.daub")
                    labels = self.segment(self.write("a.tif", deep), f"--model {name}.daub")
                    self.assert_agrees(labels, expected)


class Models(CommandCase):
    def test_a_grey_model_holds_at_another_depth_of_the_same_type(self):
        self.daub(f"project {self.write('a.tif', np.uint16(GREY) * 16)} --scribbles strokes.png -o p.daub")
        for factor in (4, 257):
            self.assert_agrees(self.segment(self.write("b.tif", np.uint16(GREY) * factor), "--model p.daub"))

    def test_the_order_of_the_painted_files_plays_no_part(self):
        pictures = [np.dstack([GREY] * 3), COLOUR, COLOUR // 2 + 40]
        self.write("new.png", COLOUR[:, ::-1])
        results = []
        for order in ("abc", "cab", "bca"):
            for stem, pixels in zip(order, pictures, strict=True):
                self.write(f"{order}/images/{stem}.png", pixels)
                self.write(f"{order}/strokes/{stem}.png", STROKES)
            self.daub(f"project {order}/images --scribbles {order}/strokes -o {order}.daub")
            self.daub(f"segment new.png --model {order}.daub --format likelihoods -o result.npy")
            results.append(np.load(self.folder / "result.npy"))
        self.assert_agrees(results[0].argmax(axis=0) + 1, TRUTH[:, ::-1])
        np.testing.assert_array_equal(results[1:], results[:1] * 2)

    def test_a_batch_takes_the_page_that_was_painted(self):
        self.write("images/a.tif", np.stack([GREY * 0, GREY]))
        self.write("images/b.tif", np.stack([GREY * 0, GREY[:, ::-1]]))
        self.daub("project images/a.tif --page 2 --scribbles strokes.png -o p.daub")
        self.daub("batch images --model p.daub -o out")
        self.assert_agrees(self.read("out/a.png"))
        self.assert_agrees(self.read("out/b.png"), TRUTH[:, ::-1])
        self.daub("batch images --model p.daub --page 2 -o out")
        self.assertIn("page 2", self.daub("batch images --model p.daub --page 1 -o out", 1).stderr)


class Measurements(CommandCase):
    def disc_of(self, pixels, **options):
        self.write("all.png", TRUTH)
        self.daub(f"segment {self.write('a.tif', pixels, **options)} --scribbles all.png -o a.csv")
        return self.rows_in("a.csv")[1]

    def test_imagej_display_tables_change_no_value(self):
        green = np.uint16(np.outer([0, 257, 0], np.arange(256)))
        for table in ({"photometric": "miniswhite"}, {"photometric": "palette", "colormap": green}):
            self.assertAlmostEqual(
                float(self.disc_of(GREY, **IMAGEJ, **table)["mean_1"]), GREY[DISC].mean(), 3
            )
            composite = {"description": "ImageJ=1.54f\nimages=2\nchannels=2\n", "metadata": None}
            row = self.disc_of(np.stack([GREY, GREY // 2]), **composite, **table)
            self.assertAlmostEqual(float(row["mean_2"]), (GREY // 2)[DISC].mean(), 3)

    def test_an_indexed_photo_from_imagej_keeps_its_colours(self):
        photo = Image.fromarray(data.astronaut()[:256:4, :384:4]).quantize(256)
        table = np.uint16(photo.getpalette()).reshape(-1, 3).T * 256
        expected = self.segment(self.write("a.png", photo))
        self.assert_agrees(
            self.segment(self.write("a.tif", np.array(photo), imagej=True, colormap=table)), expected, 0
        )

    def test_imagej_value_functions_are_applied(self):
        for offset, slope in ((-32768, 1), (-1024, 0.5)):
            stored = np.uint16(GREY) + 31768
            description = f"ImageJ=1.54f\ncf=0\nc0={offset:.1f}\nc1={slope}\n"
            row = self.disc_of(stored, description=description, metadata=None)
            self.assertAlmostEqual(float(row["mean_1"]), offset + slope * stored[DISC].mean(), 1)

    def test_imagej_pages_behind_one_directory_are_found(self):
        stack = np.uint16([[GREY * 0, GREY // 4], [GREY * 0, GREY]])
        path = self.write("a.tif", stack, imagej=True, truncate=True, metadata={"axes": "ZCYX"})
        self.daub("segment a.tif --page 2 --scribbles strokes.png --background 1 -o a.csv")
        self.assertAlmostEqual(float(self.rows_in("a.csv")[0]["mean_2"]), GREY[DISC].mean(), delta=1)
        path.write_bytes(path.read_bytes()[:-100])
        self.assertIn(
            "damaged", self.daub("segment a.tif --page 2 --scribbles strokes.png -o a.png", 1).stderr
        )

    def assert_pixel_size(self, row, area, unit):
        self.assertEqual(row["unit"], unit)
        self.assertAlmostEqual(float(row["calibrated_area"]) / DISC.sum(), area)

    def test_ome_gives_the_pixel_size(self):
        sizes = {"PhysicalSizeX": 0.25, "PhysicalSizeY": 0.5}
        self.assert_pixel_size(self.disc_of(GREY, ome=True, metadata=sizes), 0.125, "µm")
        for unit in ("nm", "µm"):
            units = {"PhysicalSizeXUnit": unit, "PhysicalSizeYUnit": unit}
            self.assert_pixel_size(self.disc_of(GREY, ome=True, metadata=sizes | units), 0.125, unit)
        mixed = sizes | {"PhysicalSizeXUnit": "nm"}
        self.assert_pixel_size(self.disc_of(GREY, ome=True, metadata=mixed), 125, "nm")
        for unusable in ({}, sizes | {"PhysicalSizeX": 0}):
            self.assertEqual(self.disc_of(GREY, ome=True, metadata=unusable)["unit"], "")

    def test_each_image_of_an_ome_file_has_its_own_pixel_size(self):
        with tifffile.TiffWriter(self.folder / "a.ome.tif") as file:
            for pixels, size in ((GREY[::2], 3), (GREY, 0.5)):
                file.write(pixels, metadata={"PhysicalSizeX": size, "PhysicalSizeY": size})
        self.write("all.png", TRUTH)
        self.daub("segment a.ome.tif --page 2 --scribbles all.png -o a.csv")
        self.assert_pixel_size(self.rows_in("a.csv")[1], 0.25, "µm")

    def test_aperio_gives_the_pixel_size(self):
        description = "Aperio Image Library v12.0.15\r\n96x64 RAW|AppMag = 20|MPP = 0.4990|Left = 25.6"
        self.assert_pixel_size(self.disc_of(COLOUR, description=description, metadata=None), 0.499**2, "µm")

    def test_geotiff_gives_it_only_in_metres_on_the_ground(self):
        def mapped(keys):
            directory = [1, 1, 0, len(keys), *(each for key in keys for each in (key, 0, 1, keys[key]))]
            tags = [(33550, "d", 3, (10.0, 30.0, 0.0)), (34735, "H", len(directory), directory)]
            return self.disc_of(GREY, extratags=tags)

        self.assert_pixel_size(mapped({1024: 1, 3072: 32633}), 300, "m")
        self.assert_pixel_size(mapped({1024: 1, 3072: 27700, 3076: 9001}), 300, "m")
        degrees, feet, mercator = (
            {1024: 2, 2048: 4326},
            {1024: 1, 3072: 2263},
            {1024: 1, 3072: 3857, 3076: 9001},
        )
        for keys in (degrees, feet, mercator):
            self.assertEqual(mapped(keys)["unit"], "")

    def test_print_resolution_is_no_calibration(self):
        for count, unit in (
            (72, "INCH"),
            (300, "INCH"),
            (118.11, "CENTIMETER"),
            (157.48, "CENTIMETER"),
            (28, "CENTIMETER"),
        ):
            self.assertEqual(self.disc_of(GREY, resolution=(count, count), resolutionunit=unit)["unit"], "")
        self.assertEqual(
            self.disc_of(GREY, resolution=(300, 300), imagej=True, metadata={"unit": "inch"})["unit"], ""
        )
        row = self.disc_of(GREY, resolution=(40000, 40000), resolutionunit="CENTIMETER")
        self.assertAlmostEqual(float(row["calibrated_area"]) * 40000**2, DISC.sum(), 3)

    def test_no_data_is_neither_an_object_nor_an_area(self):
        margin = COLUMNS < 12
        for kind, marker in (
            (np.float32, -9999),
            (np.int16, -32768),
            (np.float32, -3.40282e38),
            (np.uint8, 0),
        ):
            for heights in (GREY, 255 - GREY):
                self.write(
                    "a.tif", np.where(margin, marker, heights).astype(kind), extratags=no_data(str(marker))
                )
                self.assert_agrees(self.segment("a.tif"))
                self.daub("segment a.tif --scribbles strokes.png -o a.csv")
                self.assertEqual(sum(int(row["area"]) for row in self.rows_in("a.csv")), (~margin).sum())

    def test_lab_keeps_its_colours_and_greys(self):
        pixels = np.where(COLUMNS[..., None] < 8, np.uint8(200), COLOUR)
        srgb, lab = ImageCms.createProfile("sRGB"), ImageCms.createProfile("LAB")
        stored = ImageCms.buildTransform(srgb, lab, "RGB", "LAB").apply(Image.fromarray(pixels))
        self.write("pillow.tif", stored)
        exact = ImageCms.FLAGS["NOTPRECALC"]
        pixels = np.array(ImageCms.buildTransform(lab, srgb, "LAB", "RGB", flags=exact).apply(stored))
        self.write("float.tif", np.float32(color.rgb2lab(np.dstack([GREY] * 3))), photometric="cielab")
        self.write("all.png", TRUTH * 0 + 1)
        for name, expected in (("pillow.tif", pixels), ("float.tif", GREY[..., None])):
            self.daub(f"segment {name} --scribbles all.png --background 1 --format overlay -o a.png")
            self.assertLessEqual(np.abs(self.read("a.png") - expected.astype(int)).max(), 1)


class WholeFiles(CommandCase):
    def test_an_end_marker_may_be_missing_but_no_scan(self):
        for name, options, missing in (
            ("a.png", {}, 12),
            ("a.jpg", {}, 2),
            ("a.jpg", {"progressive": True}, 2),
        ):
            path = self.write(name, COLOUR, **options)
            whole = path.read_bytes()
            expected = self.segment(name)
            path.write_bytes(whole[:-missing])
            self.assert_agrees(self.segment(name), expected, 0)
        path.write_bytes(whole[: whole.rindex(b"\xff\xc4")])
        self.assertIn("ends too early", self.daub("segment a.jpg --scribbles strokes.png -o a.png", 1).stderr)

    def test_sparse_tiles_are_empty(self):
        pixels = GREY * (COLUMNS < 80)
        corners = [(y, x) for y in range(0, 64, 16) for x in range(0, 96, 16)]
        tiles = (pixels[y : y + 16, x : x + 16] if x < 80 else None for y, x in corners)
        tifffile.imwrite(
            self.folder / "a.tif", tiles, shape=GREY.shape, dtype="u1", tile=(16, 16), compression="zlib"
        )
        with tifffile.TiffFile(self.folder / "a.tif") as file:
            self.assertIn(0, file.pages[0].databytecounts)
        self.assert_agrees(self.segment("a.tif"), self.segment(self.write("b.tif", pixels)), 0)

    def test_a_short_last_axis_holds_channels(self):
        for count in (1, 2, 4, 5, 12):
            pixels = np.dstack([np.uint16(ROWS * 0 + 9)] * (count - 1) + [GREY])
            self.assert_agrees(self.segment(self.write("a.npy", pixels)))
        self.write("a.npy", np.stack([GREY] * 5))
        self.assertIn("channels last", self.daub("segment a.npy --scribbles strokes.png -o a.png", 1).stderr)

    def test_the_inverse_wavelet_transform_is_right_or_refused(self):
        for shape, suffix in (((7, 32, 32), "npy"), ((8, 32, 32), "tif"), ((6, 16), "npy"), ((5,), "npy")):
            values = np.float32(np.random.default_rng(1).random(shape))
            self.write("a.npy", values)
            self.daub(f"filter wavelet a.npy --family cdf97 --levels 3 -o bands.{suffix}")
            inverse = f"filter wavelet bands.{suffix} --family cdf97 --levels 3 --inverse -o back.npy"
            self.daub(inverse)
            np.testing.assert_allclose(np.load(self.folder / "back.npy"), values, atol=1e-5)
            bands = (np.load if suffix == "npy" else tifffile.imread)(self.folder / f"bands.{suffix}")
            self.write(f"bands.{suffix}", bands)
            self.assertIn("--size", self.daub(inverse, 1).stderr)


class CutOuts(CommandCase):
    def cut_out(self, name):
        self.daub(f"segment {name} --scribbles strokes.png --format cutout -o cut.png")
        return Image.open(io.BytesIO((self.folder / "cut.png").read_bytes()))

    def test_the_profile_and_resolution_stay(self):
        profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
        exif = Image.Exif()
        exif.update({282: 300, 283: 150, 296: 2})
        for name, options in (
            *((f"a.{kind}", {"dpi": (300, 150)}) for kind in ("png", "jpg", "tiff")),
            *((f"b.{kind}", {"exif": exif.tobytes()}) for kind in ("jpg", "webp")),
        ):
            with self.subTest(name):
                cut = self.cut_out(self.write(name, COLOUR, icc_profile=profile, **options))
                self.assertEqual(cut.info["icc_profile"], profile)
                np.testing.assert_allclose(cut.info["dpi"], (300, 150), atol=0.02)

    def test_a_dark_photo_is_not_brightened_and_a_bad_profile_costs_nothing_else(self):
        damaged = bytes(16) + b"RGB " + bytes(200)
        cut = np.array(self.cut_out(self.write("a.tiff", COLOUR // 5, icc_profile=damaged)))
        self.assertEqual(tuple(cut[32, 36]), (*COLOUR[32, 36] // 5, 255))


unittest.main()
