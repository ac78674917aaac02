"""A class has one id and one name, whichever file brings it."""

import unittest

import numpy as np
from cases import COLUMNS, DISC, GREY, ROWS, STROKES, TRUTH, CommandCase, with_palette
from PIL import Image, ImageDraw

BLACK, RED, GREEN, BLUE = (0, 0, 0), (255, 0, 0), (0, 255, 0), (0, 0, 255)


class Batches(CommandCase):
    def ids_for(self, **scribbles):
        """Of the ground and the disc, for each file."""
        for stem, pixels in scribbles.items():
            self.write(f"images/{stem}.png", GREY)
            self.write(f"strokes/{stem}.png", pixels)
        self.daub("batch images --scribbles strokes -o out")
        self.daub("project images --scribbles strokes -o p.daub")
        self.daub("export p.daub -o exported")
        for stem in scribbles:
            self.assert_agrees(self.read(f"exported/{stem}.png"), self.read(f"out/{stem}.png"), 0)
        return [tuple(self.read(f"out/{stem}.png")[(4, 32), (40, 36)]) for stem in scribbles]

    def test_a_colour_is_one_class_at_any_index_and_an_index_no_class(self):
        ids = self.ids_for(
            a=with_palette(STROKES, [BLACK, GREEN, RED]),
            b=with_palette(np.choose(STROKES, [0, 2, 1]), [BLACK, RED, GREEN]),
            c=with_palette(STROKES, [BLACK, GREEN, BLUE]),
            d=np.uint8([BLACK, BLUE, RED])[STROKES],
        )
        self.assertEqual(ids, [(1, 2), (1, 2), (1, 3), (3, 2)])

    def test_reduced_colours_keep_their_classes_and_their_ground(self):
        ids = self.ids_for(
            a=with_palette(STROKES, [BLACK, GREEN, RED]),
            b=with_palette(np.choose(STROKES, [2, 1, 0]), [(252, 2, 2), (2, 252, 2), (252, 252, 252)]),
        )
        self.assertEqual(ids, [(1, 2), (1, 2)])

    def test_a_grey_is_one_class_however_thin_and_among_colours(self):
        def soft(width):
            picture = Image.new("L", (96 * 4, 64 * 4))
            ImageDraw.Draw(picture).line((80, 18, 344, 27), 100, width)
            ImageDraw.Draw(picture).line((112, 120, 176, 140), 200, width)
            return picture.resize((96, 64), Image.LANCZOS)

        mixed = np.uint8([BLACK, (100, 100, 100), RED])[STROKES]
        ids = self.ids_for(a=soft(6), b=soft(8), c=STROKES * 100, d=mixed)
        self.assertEqual(ids, [(100, 200)] * 3 + [(100, 1)])

    def test_thin_red_and_maroon_stay_apart(self):
        picture = Image.new("RGB", (96 * 4, 64 * 4))
        ImageDraw.Draw(picture).line((80, 18, 344, 27), RED, 7)
        ImageDraw.Draw(picture).line((112, 120, 176, 140), (128, 0, 0), 7)
        self.assertEqual(self.ids_for(a=picture.resize((96, 64), Image.BOX)), [(1, 2)])

    def test_no_data_is_unpainted(self):
        self.write("a.png", GREY)
        for kind, marker in ((np.int16, -9999), (np.float32, np.nan), (np.uint8, 0)):
            strokes = np.where(STROKES > 0, STROKES, marker).astype(kind)
            self.write("s.tif", strokes, extratags=[(42113, "s", 0, str(marker))])
            self.assert_agrees(self.segment("a.png", "--scribbles s.tif"))

    def test_black_on_white_takes_no_id_that_a_later_file_has(self):
        ids = self.ids_for(a=np.uint8([255, 0, 1])[STROKES], b=np.uint8([255, 0, 2])[STROKES])
        self.assertEqual(ids, [(3, 1), (3, 2)])

    def test_a_result_that_is_mostly_label_255_comes_back_whole(self):
        self.write("a.png", GREY)
        self.write("ids.png", np.uint8([0, 255, 7])[STROKES])
        result = self.segment("a.png", "--scribbles ids.png")
        (self.folder / "result.png").rename(self.folder / "ids.png")
        self.assert_agrees(self.segment("a.png", "--scribbles ids.png"), result, 0)

    def test_two_labels_cannot_have_one_name(self):
        self.write("a.png", GREY)
        command = "segment a.png --scribbles strokes.png -o a.json --label-name"
        for names in ("1=cell --label-name 2=cell", "'1=Label 2'"):
            self.assertIn("cannot both be called", self.daub(f"{command} {names}", 1).stderr)
        self.daub(f"{command} '1=Label 2' --label-name '2=Label 1'")


class RoundTrips(CommandCase):
    def test_an_export_comes_back_with_its_ids_names_and_background(self):
        self.write("images/a.png", GREY)
        self.write("strokes/a.png", np.uint8([0, 255, 4])[STROKES])
        names = "--label-name 255=ground --label-name '4=a: cell' --background 255"
        for kind, masks in (("voc", "voc/SegmentationClass"), ("palette", "palette"), ("tiff", "tiff")):
            with self.subTest(kind):
                self.daub(f"batch images --scribbles strokes {names} --format {kind} -o {kind}")
                self.daub(f"project images --scribbles {masks} -o {kind}.daub")
                self.daub(f"export {kind}.daub --format npy -o {kind}-back")
                self.assert_agrees(np.load(self.folder / f"{kind}-back/a.npy"), np.where(DISC, 4, 255))
                labels = self.json_in(f"{kind}-back/labels.json")["labels"]
                self.assertEqual(
                    [(each["id"], each["name"], each["background"]) for each in labels],
                    [(4, "a: cell", False), (255, "ground", True)],
                )

    def test_another_programs_list_names_its_colours(self):
        self.write("a.png", GREY)
        self.write("set/SegmentationClass/a.png", np.uint8([BLACK, RED])[TRUTH - 1])
        self.write(
            "set/labelmap.txt", b"\xef\xbb\xbf# x\r\nbackground:0,0,0::\r\ndog:0,0,255::\r\ncat:255,0,0::\r\n"
        )
        self.daub("segment a.png --scribbles set/SegmentationClass/a.png -o a.csv")
        rows = [(row["label_id"], row["label_name"], int(row["area"])) for row in self.rows_in("a.csv")]
        self.assertEqual(rows, [("2", "cat", DISC.sum())])


class Truths(CommandCase):
    def evaluate(self, truth, strokes, name="a.png", status=0):
        for old in self.folder.glob("set/truth/*"):
            old.unlink()
        self.write("set/images/a.png", GREY)
        self.write("set/scribbles/a.png", strokes)
        self.write(f"set/truth/{name}", truth)
        self.errors = self.daub("evaluate set --report r.json", status).stderr
        return self.json_in("r.json")["overall"].get("dice")

    def test_a_mask_scores_its_background_too_however_it_is_saved(self):
        small = np.hypot(COLUMNS - 36, ROWS - 32) < 9
        pairs = ((small, DISC), (~small, ~DISC))
        dice = np.mean([2 * (a & b).sum() / (a.sum() + b.sum()) for a, b in pairs])
        forms = [
            (np.uint8(small), "a.png"),
            (np.uint8(small) * 255, "a.png"),
            (np.uint8(~small) * 255, "a.png"),
        ]
        for truth, name in (*forms, (small, "a.tif"), (small, "a_mask.png")):
            for ids in ([0, 1, 2], [0, 2, 1]):
                self.assertAlmostEqual(self.evaluate(truth, np.uint8(ids)[TRUTH], name), dice)

    def test_classes_that_count_from_zero_are_matched(self):
        three = np.where(COLUMNS > 80, 3, TRUTH).astype(np.uint8)
        self.assertEqual(self.evaluate(three - 1, three), 1)
        self.assertIn("0 is label 1, 1 is label 2, 2 is label 3", self.errors)
        self.evaluate(three - 1, STROKES)
        self.assertIn("0 is label 1, 1 is label 2", self.errors)

    def test_a_mask_for_three_labels_is_refused(self):
        self.evaluate(np.uint8(DISC), np.where(COLUMNS > 80, 3, TRUTH).astype(np.uint8), status=1)
        self.assertIn("a label for its background", self.errors)


unittest.main()
