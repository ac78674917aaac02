"""Checks that every #include runs the way that the targets link, as docs/architecture.md shows it."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LAYERS = re.findall(
    r"^ *daub_layer\((\w+)(?: USES ([a-z ]+))?", (ROOT / "engine/CMakeLists.txt").read_text("utf-8"), re.M
)

# A file belongs to the longest of these folders that holds it, and may use what those that it names may.
USES = {f"engine/{name}": {f"engine/{used}" for used in uses.split()} for name, uses in LAYERS} | {
    "cuda": {"engine/compute"},
    "gui": {"engine/workspace"},
    "app": {"gui", "cuda", "engine/readers", "engine/cpu", "app/api"},
    "app/api": {"engine/workspace", "app/choose_backends"},
    "app/api/example": set(),
    "app/python": {"engine/workspace", "app/choose_backends"},
    "app/choose_backends": {"cuda", "engine/cpu"},
    "resources": set(),
    "resources/models/training": {"cuda", "engine/cpu", "engine/workspace"},
    "tests": {"app"},
}
# The start of a library's headers, and the only folders that may include them.
LIBRARIES = {
    r"Q|q\w+\.h|E?GL": {"gui", "app", "tests"},
    r"cuda[_.]|cuda/std/|cub/|thrust/|nvtx": {"cuda", "resources/models/training", "tests"},
    r"nanobind/": {"app/python"},
    r"hwy/": {"engine/cpu", "tests"},
    r"(png|jpeglib|turbojpeg|gif_lib|zip|blosc|zstd)\.h|nifti|webp/|pugixml|curl/": {"engine/io", "app", "tests"},
    r"tiffio\.h": {"engine/io", "engine/readers", "app", "tests"},
    r"(hdf5|openjpeg|openslide)\.h|dcmtk|libheif/": {"engine/readers"},
}


def folder_of(path):
    return max(
        (folder for folder in USES if path.startswith((folder + "/", folder + "."))), key=len, default=None
    )


def reach_of(folder):
    return {folder}.union(*map(reach_of, USES[folder]))


def is_allowed(source, header):
    folder = folder_of(source)
    if folder and (ROOT / header).is_file():
        return folder_of(header) in reach_of(folder)
    return folder and all(
        folder in users for pattern, users in LIBRARIES.items() if re.match(pattern, header)
    )


class Includes(unittest.TestCase):
    def test_the_tree_keeps_to_the_rules(self):
        tops = [top for top in ROOT.iterdir() if not top.name.startswith((".", "build"))]
        includes = [
            (path.relative_to(ROOT).as_posix(), header)
            for top in tops
            for path in top.rglob("*")
            if path.suffix in (".h", ".cpp", ".cu", ".cuh")
            for header in re.findall(r'^#include [<"](.+?)[>"]', path.read_text("utf-8"), re.M)
        ]
        self.assertIn(("engine/stages/segmenter.cpp", "engine/stages/segmenter.h"), includes)
        self.assertEqual([pair for pair in includes if not is_allowed(*pair)], [])

    def test_wrong_directions_are_found(self):
        for source, header in [
            ("engine/io/a.cpp", "QImage"),
            ("engine/io/a.cpp", "engine/stages/segmenter.h"),
            ("engine/filters/a.cpp", "engine/cues/cue.h"),
            ("engine/stages/a.h", "engine/cpu/kernels.h"),
            ("cuda/a.cu", "engine/io/files/file.h"),
            ("gui/a.cpp", "cuda_runtime_api.h"),
            ("gui/a.cpp", "cuda/cuda_backend.h"),
            ("app/api/a.cpp", "QImage"),
            ("elsewhere/a.cpp", "vector"),
        ]:
            self.assertFalse(is_allowed(source, header), (source, header))


if __name__ == "__main__":
    unittest.main()
