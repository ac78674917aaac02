"""What every installation must hold and do, however it was made."""

import gzip
import os
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

SAMPLE = Path(__file__).parents[2] / "resources" / "samples"
BUILD = Path(os.environ["DAUB_BUILD"])
FILES = [
    "bin/daub",
    "include/daub/daub.h",
    "lib*/**/cmake/Daub/DaubConfig.cmake",
    "lib*/**/libdaub.so.0",
    "share/applications/daub.desktop",
    "share/bash-completion/completions/daub",
    "share/doc/daub/README.md",
    "share/doc/daub/docs/images/window.jpg",
    "share/doc/daub/docs/window.md",
    "share/doc/daub/app/api/example/main.cpp",
    "share/icons/hicolor/scalable/apps/daub.svg",
    "share/man/man1/daub.1.gz",
    "share/metainfo/local.daub.Daub.metainfo.xml",
    "share/mime/packages/daub.xml",
    "share/zsh/*/_daub",
]


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


class Installation:
    """For a TestCase that has a `prefix`."""

    def test_it_holds_every_file(self):
        for pattern in FILES:
            with self.subTest(pattern):
                (file,) = self.prefix.glob(pattern)
                self.assertGreater(file.stat().st_size, 100)
        page = gzip.decompress((self.prefix / "share/man/man1/daub.1.gz").read_bytes())
        self.assertTrue(page.splitlines()[1].startswith(b".TH DAUB 1"))

    def test_the_program_needs_nothing_from_the_build(self):
        self.assertNotRegex(run("objdump", "-p", self.prefix / "bin/daub"), "R(UN)?PATH|NEEDED.*(cuda|daub)")

    def test_the_program_segments_a_photo(self):
        with tempfile.TemporaryDirectory() as folder:
            arguments = [
                SAMPLE / "coffee.png",
                "--scribbles",
                SAMPLE / "coffee-scribbles.png",
                "-o",
                "out.png",
            ]
            run(self.prefix / "bin/daub", "segment", *arguments, cwd=folder)
            labels = np.array(Image.open(Path(folder) / "out.png"))
        strokes = np.array(Image.open(SAMPLE / "coffee-scribbles.png"))
        # Unpainted places on the table, the saucer and the coffee.
        for x, y, label in [(590, 390, 1), (190, 340, 2), (290, 165, 3)]:
            self.assertEqual((strokes[y, x], labels[y, x]), (0, label))
