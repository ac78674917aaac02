"""Projects pass between Python and the command, and keep all that they hold."""

import json
import shutil
import unittest
import zipfile
from pathlib import Path

import daub
import numpy as np
import tifffile
from PIL import Image
from scenes import DISCS, GREY, PHOTO, ROOT, STROKES, VOLUME, VOLUME_STROKES, Case, discs, photo

FIXTURES = ROOT / "tests/io/fixtures"


def contents(path):
    with zipfile.ZipFile(path) as archive:
        files = {name: archive.read(name) for name in archive.namelist() if name != "project.json"}
    return {name: json.loads(file) if name.endswith(".json") else file for name, file in files.items()}


class Projects(Case):
    def test_arrays_come_back_and_the_command_exports_them(self):
        project = daub.Project(lambda_=77, background=1)
        project.add(np.moveaxis(PHOTO, 2, 0), STROKES, spacing=0.5, unit="mm")
        project.add(VOLUME.T, VOLUME_STROKES.T, axes="XYZ", spacing=(1, 1, 2), unit="µm")
        project.add(np.float32(PHOTO), STROKES, rgb=False)
        project.set_label(2, "=Zelle, groß", (1, 2, 3))
        project.save("work.daub")

        again = daub.Project.open("work.daub")
        self.assertEqual((again.settings, again.labels[2]), (project.settings, ("=Zelle, groß", (1, 2, 3))))
        self.assertEqual([again.axes(index) for index in range(3)], ["YXS", "ZYX", "YXC"])
        self.assertEqual(
            [again.spacing(index) for index in range(3)], [((0.5, 0.5), "mm"), ((2, 1, 1), "µm"), None]
        )
        self.command("export work.daub --format npy -o out")
        for index, (image, strokes, given) in enumerate(
            [
                (PHOTO, STROKES, {}),
                (VOLUME, VOLUME_STROKES, {"spacing": (2, 1, 1)}),
                (np.float32(PHOTO), STROKES, {"rgb": False}),
            ]
        ):
            self.assert_same(again.image(index), image)
            self.assert_same(again.strokes(index), strokes)
            expected = daub.segment(image, strokes, lambda_=77, **given)
            self.assert_same(again.segmentation(index).labels(), expected)
            self.assert_same(np.load(f"out/image-{index}.npy"), expected)
        self.assertEqual(set(again.segmentation(0).table()["label_name"]), {"=Zelle, groß"})

    def test_files_are_referred_to_and_may_move_with_it(self):
        Path("a").mkdir()
        Image.fromarray(PHOTO).save("a/one.png")
        Image.fromarray(photo(discs(seed=3))).save("a/two.png")
        tifffile.imwrite(
            "a/stack.tif",
            VOLUME,
            imagej=True,
            resolution=(2, 2),
            metadata={"axes": "ZYX", "spacing": 3, "unit": "nm"},
        )
        project = daub.Project()
        self.assertEqual(
            [project.add("a/one.png", STROKES), project.add(Path("a/two.png")), project.add("a/stack.tif")],
            [0, 1, 2],
        )
        project.save("a/work.daub")
        self.assertEqual(list(contents("a/work.daub")), ["strokes/0.png"])
        Path("a").rename("b")

        again = daub.Project.open("b/work.daub")
        self.assertEqual(again.paths[1], Path("b/two.png").resolve())
        self.assert_finds(again.segmentation(1).labels(), discs(seed=3))
        self.assert_same(again.image(-1), VOLUME)
        self.assertEqual(again.spacing(2), ((3, 0.5, 0.5), "nm"))
        with self.refuses("one.png"):
            again.segmentation(1).export("b/one.png")

    def test_saving_keeps_what_the_window_stored(self):
        for name in "version-2.daub", "version-3.daub", "version-3-objects.daub", "version-3-volume.daub":
            project = daub.Project.open(shutil.copy(FIXTURES / name, "."))
            project.save("again.daub")
            self.assertEqual(contents("again.daub"), contents(name))
            again = daub.Project.open("again.daub")
            self.assertEqual(
                (again.settings, again.labels, again.paths), (project.settings, project.labels, project.paths)
            )

    def test_strokes_can_be_replaced(self):
        project = daub.Project()
        project.add(GREY)
        live = project.segmentation(0)
        live.strokes = STROKES
        self.assert_finds(live.labels(), DISCS)
        self.assertFalse(project.strokes(0).any())
        project.set_strokes(0, live.strokes)
        project.save("work.daub")
        self.assert_same(daub.Project.open("work.daub").strokes(0), STROKES)

    def test_bad_input_leaves_it_as_it_was(self):
        Image.fromarray(PHOTO).save("one.png")
        Image.fromarray(PHOTO).save("two.png")
        Path("scan.dcm").write_bytes(bytes(128) + b"DICM" + bytes(50))
        project = daub.Project()
        with self.refuses("no images"):
            project.save("work.daub")
        project.add("one.png", STROKES)
        for cause, action in [
            ("gone.png", lambda: project.add("gone.png")),
            ("does not read DICOM", lambda: project.add("scan.dcm")),
            ("already has", lambda: project.add("one.png")),
            ("shape", lambda: project.add("two.png", STROKES.T)),
            ("pass it as an array", lambda: project.add("two.png", rgb=False, spacing=np.ones(2))),
            ("index is 1", lambda: project.strokes(1)),
            ("no label 9", lambda: project.set_label(9, "a")),
            ("another label", lambda: project.set_label(2, project.labels[1].name)),
            ("one.png", lambda: project.save("one.png")),
            ("not a Daub project", lambda: daub.Project.open("one.png")),
        ]:
            with self.subTest(cause), self.refuses(cause):
                action()
        self.assertEqual(len(project), 1)
        self.assert_same(project.strokes(0), STROKES)
        self.assert_same(project.image(0), PHOTO)


unittest.main()
