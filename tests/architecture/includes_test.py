"""Checks that every #include runs the way that docs/architecture.md says. The arguments are Qt's include folders."""
import re
import sys
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
QT_BASE = [Path(folder) for folder in sys.argv[1:] if Path(folder).name in ("QtCore", "QtGui")]

ENGINE = {"engine", "engine/cpu", "engine/evaluation"}
IO = ENGINE | {"engine/io", "Qt base", "file formats"}
WINDOW = IO | {"gui", "Qt", "OpenGL"}
EVERYTHING = WINDOW | {"app", "cuda", "library", "public header", "CUDA", "vectors and threads"}
WITHOUT_QT = ENGINE | {"cuda", "engine/io", "tests", "vectors and threads"}

# A file belongs to the longest of these folders that holds it.
MAY_USE = {
    "engine": {"engine"},
    "engine/cpu": {"engine", "engine/cpu", "vectors and threads"},
    "engine/evaluation": ENGINE,
    "engine/io": IO,
    "cuda": {"engine", "cuda", "CUDA"},
    "gui": WINDOW,
    "library": {"engine", "engine/cpu", "engine/io", "cuda", "library", "public header"},
    "examples": {"public header"},
    "app": EVERYTHING - {"CUDA"},
    "training": {"CUDA"},
    "tests": EVERYTHING | {"tests"},
    **{f"tests/{name}": WITHOUT_QT for name in ("context", "engine", "evaluation", "filters", "reference", "support")},
}

# The first that matches the start of a header's name counts. Anything else is taken to be the system's.
LIBRARIES = {
    "public header": r"daub[/.]",
    "CUDA": r"cuda[_.]|cuda/std/|cub/|thrust/|nvtx|cooperative_groups|(driver|vector)_types",
    "OpenGL": r"GL/|EGL/|GLES|QOpenGL|QtOpenGL|QtGui/QOpenGL",
    "Qt base": r"Qt(Core|Gui)/",
    "Qt": r"Q|q\w+\.h",
    "vectors and threads": r"hwy/|oneapi/|tbb/",
    "file formats": r"(png|jpeglib|jerror|tiffio|zip|zlib)\.h|webp/|openssl/|nlohmann/",
}


def folder_of(path):
    return max((folder for folder in MAY_USE if path.startswith(folder + "/")), key=len, default=None)


def kind_of(source, header):
    """A folder of the project, a library, or None."""
    if not header.startswith("daub/"):
        for start in (ROOT, (ROOT / source).parent):
            target = (start / header).resolve()
            if target.is_file() and target.is_relative_to(ROOT):
                folder = folder_of(target.relative_to(ROOT).as_posix()) or "an unknown folder"
                return "tests" if folder.startswith("tests/") else folder
    kind = next((kind for kind, pattern in LIBRARIES.items() if re.match(pattern, header)), None)
    return "Qt base" if kind == "Qt" and any((folder / header).is_file() for folder in QT_BASE) else kind


def faults_in(source, text):
    folder = folder_of(source)
    if folder is None:
        return [f"{source} is in no folder that has a rule"]
    kinds = {header: kind_of(source, header) for header in re.findall(r'^\s*#\s*include\s*[<"](.+?)[>"]', text, re.M)}
    return [f"{source} includes {header}, but {folder}/ may not use {kind}"
            for header, kind in kinds.items() if kind is not None and kind not in MAY_USE[folder]]


def sources():
    for top in ROOT.iterdir():
        if top.is_dir() and not top.name.startswith((".", "build")) and not (top / "CMakeCache.txt").exists():
            yield from (path for path in top.rglob("*") if {".h", ".cpp", ".cu", ".cuh"} & set(path.suffixes))


class Includes(unittest.TestCase):
    def test_the_tree_keeps_to_the_rules(self):
        texts = {path.relative_to(ROOT).as_posix(): path.read_text("utf-8") for path in sources()}
        self.assertIn("engine/segmenter.cpp", texts)
        faults = [fault for source, text in texts.items() for fault in faults_in(source, text)]
        self.assertFalse(faults, "\n" + "\n".join(faults))

    def test_wrong_directions_are_found(self):
        for source, header in [
            ("engine/a.cpp", "<QString>"), ("engine/a.cpp", "<GL/gl.h>"), ("engine/a.cpp", "<cuda_runtime.h>"),
            ("engine/filters/a.cpp", '"engine/io/file.h"'), ("engine/a.h", '"engine/cpu/parallel.h"'),
            ("engine/io/a.cpp", "<QWidget>"), ("engine/io/a.cpp", "<QtWidgets/QWidget>"),
            ("engine/io/a.cpp", "<QOpenGLContext>"), ("engine/io/a.cpp", '"../../gui/main_window.h"'),
            ("cuda/a.cu", '"engine/io/file.h"'), ("gui/a.cpp", "<cuda_runtime_api.h>"),
            ("gui/a.cpp", '"cuda/cuda_backend.h"'), ("gui/a.cpp", '"app/commands.h"'),
            ("library/a.cpp", "<QImage>"), ("examples/a.cpp", '"engine/segmenter.h"'),
            ("app/a.cpp", '"tests/support/scenes.h"'), ("tests/engine/a.cpp", "<QImage>"),
            ("elsewhere/a.cpp", "<vector>"),
        ]:
            with self.subTest(source=source, header=header):
                self.assertEqual(len(faults_in(source, f"#include {header}\n")), 1)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
