"""The examples in --help, and `daub info` without a display."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from PIL import Image

from commands import DAUB, HEADLESS, daub, examples_in, facts_in, helps

SAMPLE = Path(__file__).parents[3] / "resources" / "samples"


def write_files_of_examples(folder):
    photo = Image.open(SAMPLE / "coffee.png").convert("RGB").resize((240, 160))
    strokes = Image.open(SAMPLE / "coffee-scribbles.png").resize(photo.size, Image.Resampling.NEAREST)
    for name in ("images", "scribbles"):
        (folder / name).mkdir()
    for name in ("photo.jpg", "other.jpg", "images/a.jpg", "images/b.jpg"):
        photo.save(folder / name)
    for name in ("strokes.png", "scribbles/a.png", "scribbles/b.png"):
        strokes.save(folder / name)
    for source, name in (("images", "images"), ("scribbles", "scribbles"), ("scribbles", "truth")):
        shutil.copytree(folder / source, folder / "dataset" / name)
    daub("project", "images", "--scribbles", "scribbles", "-o", "work.daub", cwd=folder).check_returncode()


class Help(unittest.TestCase):
    def test_every_command_has_examples_that_work(self):
        texts = helps()
        self.assertLessEqual({(), ("info",), ("segment",), ("filter", "hmax")}, texts.keys())
        environment = HEADLESS | {"PATH": f"{Path(DAUB).parent}:{os.environ['PATH']}"}
        for command, text in texts.items():
            with self.subTest(command), tempfile.TemporaryDirectory() as folder:
                write_files_of_examples(Path(folder))
                self.assertTrue(examples_in(text))
                for example in examples_in(text):
                    self.assertTrue(example.startswith(" ".join(("daub", *command))), example)
                    if command == ("models", "fetch"):
                        continue  # It needs the published files; encoders_test.py runs it.
                    done = subprocess.run(
                        example, shell=True, env=environment, cwd=folder, capture_output=True, text=True
                    )
                    if (example.split()[1],) in texts:
                        self.assertEqual(done.returncode, 0, f"{example}: {done.stderr}")
                    else:
                        # The window asks for a display last, once its files are read.
                        self.assertIn("there is no display", done.stderr, example)


class Info(unittest.TestCase):
    def test_it_needs_no_display_and_no_gpu(self):
        done = daub("info", env=HEADLESS | {"CUDA_VISIBLE_DEVICES": ""})
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        facts = facts_in(done.stdout)
        self.assertEqual(f"daub {facts['Version']}\n", daub("--version").stdout)
        self.assertIn(os.uname().release, facts["System"])
        self.assertRegex(facts["OpenGL"], r"^none \(.*display")
        self.assertRegex(facts["CUDA"], r"^(built without CUDA|toolkit \d+\.\d+, architectures \S+)$")
        self.assertRegex(facts["CPU"], r"^\d+ threads?, \S+$")
        self.assertTrue(facts["Back end"].startswith(f"CPU ({facts['CPU']}) because "), facts["Back end"])
        for library in facts["Libraries"].split(", "):
            self.assertRegex(library, r" \d[\d.]*$")

    def test_a_file_called_info_opens_by_its_path(self):
        with tempfile.TemporaryDirectory() as folder:
            shutil.copy(SAMPLE / "coffee.png", Path(folder) / "info")
            done = daub("./info", cwd=folder)
        self.assertEqual(done.stdout, "")
        self.assertIn("there is no display", done.stderr)


unittest.main()
