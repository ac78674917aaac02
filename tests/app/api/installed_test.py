"""The CMake package, installed in a scratch folder that is then moved."""

import math
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

EXAMPLE = Path(__file__).parents[3] / "app/api/example"


def run(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


class InstalledLibrary(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        first = cls.folder / "first"
        run(
            os.environ["CMAKE"],
            "--install",
            os.environ["DAUB_BUILD"],
            "--component",
            "library",
            "--prefix",
            first,
        )
        cls.prefix = first.rename(cls.folder / "moved here")
        (cls.library,) = cls.prefix.rglob("libdaub.so.0")

    def test_the_example_finds_the_discs(self):
        build = self.folder / "build"
        run(os.environ["CMAKE"], "-S", EXAMPLE, "-B", build, f"-DCMAKE_PREFIX_PATH={self.prefix}")
        run(os.environ["CMAKE"], "--build", build)
        lines = run(build / "segment_in_memory").splitlines()
        before, after = ([int(area) for area in line.split(":")[1].split()] for line in lines)
        large, small = math.pi * 50**2, math.pi * 30**2
        self.assertEqual(before[2], 0)
        for area, expected in zip(after, [320 * 200 - large - small, large, small], strict=True):
            self.assertAlmostEqual(area / expected, 1, delta=0.01)

    def test_one_header_is_installed(self):
        self.assertEqual(list(self.prefix.rglob("*.h")), [self.prefix / "include/daub/daub.h"])

    def test_only_the_interface_is_exported(self):
        names = run(
            "nm", "--dynamic", "--defined-only", "--demangle", "--just-symbols", self.library
        ).splitlines()
        self.assertIn("daub::Segmentation::labels()", names)
        for name in names:
            self.assertRegex(name, r"^([a-z ]+ for )?daub::(version|Exception|Segmentation(?!::State))")

    def test_it_needs_neither_qt_nor_a_cuda_library(self):
        needed = [line for line in run("objdump", "-p", self.library).splitlines() if "NEEDED" in line]
        self.assertRegex("".join(needed), "libtbb")
        self.assertNotRegex("".join(needed), "Qt|cuda|libGL")


unittest.main()
