"""Installing the encoders, and working with and without them."""

import os
import threading
import unittest
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from unittest import mock

import numpy as np
from cases import COLOUR, GREY, ROWS, STROKES, CommandCase
from commands import HEADLESS
from PIL import Image, ImageDraw

FETCHED = Path(os.environ.get("DAUB_TEST_MODELS", "/nonexistent"))
DINOV2, SAM = "dinov2-small/model.safetensors", "sam2.1-hiera-tiny/model.safetensors"
needs_encoders = unittest.skipUnless((FETCHED / SAM).exists(), "DAUB_TEST_MODELS has no encoders")


class Encoders(CommandCase):
    def setUp(self):
        super().setUp()
        self.write("image.png", COLOUR)
        self.requests = []
        self.answer = lambda _: None
        case = self

        class Hub(BaseHTTPRequestHandler):
            def do_GET(self):
                case.requests.append(self.path)
                body = case.answer(self.path)
                self.send_response(404 if body is None else 200)
                self.end_headers()
                self.wfile.write(body or b"")

            def log_message(self, *_):
                pass

        hub = self.enterContext(HTTPServer(("127.0.0.1", 0), Hub))
        threading.Thread(target=hub.serve_forever, args=(0.01,)).start()
        self.addCleanup(hub.shutdown)
        variables = {
            "DAUB_MODELS": str(self.folder / "models"),
            "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
            "no_proxy": "127.0.0.1",
        }
        self.enterContext(mock.patch.dict(HEADLESS, variables))

    def encoders_used(self, flags=""):
        self.assert_agrees(self.segment("image.png", f"--scribbles strokes.png --report r.json {flags}"))
        return self.json_in("r.json")["parameters"]["encoders"]

    def test_only_fetch_touches_the_network(self):
        self.assertEqual(self.encoders_used(), "none")
        self.assertEqual(self.daub("models").stdout.count("missing"), 2)
        self.daub("info")
        self.assertEqual(self.requests, [])

    def test_a_failed_or_damaged_download_is_named_and_not_kept(self):
        for body, cause in ((None, "404"), (b"<html>Log in</html>", "damaged")):
            self.answer = lambda _, body=body: body
            self.assertRegex(self.daub("models fetch", 1).stderr, f"cannot download DINOv2.*{cause}")
            self.assertEqual(self.files_in("models"), {})
        self.assertEqual(self.encoders_used(), "none")

    def test_a_damaged_file_is_named_and_left_out(self):
        self.write(f"models/{DINOV2}", b"half of it")
        self.assertIn("DINOv2: damaged", self.daub("models").stdout)
        said = self.daub("segment image.png --scribbles strokes.png -o result.png").stderr
        self.assertRegex(said, "without an encoder.*damaged")
        self.assert_agrees(self.read("result.png"))

    def test_asking_for_a_missing_one_gives_no_other_result(self):
        said = self.daub("segment image.png --scribbles strokes.png --encoders sam2 -o a.png", 1).stderr
        self.assertRegex(said, "SAM 2.1.*daub models fetch")
        self.assertFalse((self.folder / "a.png").exists())

    @needs_encoders
    def test_a_download_mends_what_is_damaged_and_happens_once(self):
        self.write(f"models/{DINOV2}", b"half of it")
        self.answer = lambda path: (FETCHED / path.split("/")[2] / "model.safetensors").read_bytes()
        self.assertIn("%", self.daub("models fetch").stderr)
        self.assertEqual(self.daub("models fetch").stdout.count("installed"), 2)
        self.assertEqual(len(self.requests), 2)
        self.assertRegex(self.requests[0], "^/facebook/dinov2-small/resolve/[0-9a-f]{40}/model.safetensors$")
        self.assertEqual(self.encoders_used("--encoders none"), "none")

    @needs_encoders
    def test_a_project_records_its_encoders_and_needs_them(self):
        self.daub(f"models fetch --from {FETCHED}")
        self.assertEqual(self.requests, [])
        (self.folder / "models" / SAM).unlink()
        self.assertEqual(self.encoders_used(), "dinov2")
        self.daub("project image.png --scribbles strokes.png -o work.daub")
        (self.folder / "models" / DINOV2).unlink()
        for command in ("export work.daub -o out", "segment image.png --model work.daub -o a.png"):
            self.assertRegex(self.daub(command, 1).stderr, "DINOv2.*daub models fetch")
        self.assertEqual(list(self.folder.glob("out/*.png")), [])


class Folder(CommandCase):
    def test_a_brighter_image_keeps_its_labels_and_a_strange_one_is_doubtful(self):
        self.write("images/a.png", GREY)
        self.write("strokes/a.png", STROKES)
        self.daub("project images --scribbles strokes -o work.daub")
        self.write("images/b.png", GREY + 70)
        self.write("images/c.png", np.uint8(GREY[0] + 100 * (ROWS % 4 < 2)))
        said = self.daub("batch images --model work.daub -o out --report r.json").stderr
        self.assert_agrees(self.read("out/b.png"))
        self.assertEqual(
            [case.get("doubtful") for case in self.json_in("r.json")["cases"]], [None, False, True]
        )
        self.assertEqual(["c.png" in line for line in said.splitlines() if "doubtful:" in line], [True])

    @needs_encoders
    def test_one_painted_image_teaches_looks_and_not_where_its_labels_lay(self):
        self.enterContext(mock.patch.dict(HEADLESS, {"DAUB_MODELS": str(FETCHED)}))
        samples = Path(__file__).parents[3] / "resources/samples"
        empty, stained, unstained = 1, 2, 3
        strokes = Image.new("L", (256, 256))
        for label, path in (
            (empty, [57, 4, 75, 6]),
            (empty, [148, 10, 150, 31]),
            (stained, [33, 97, 86, 180, 155, 197]),
            (stained, [199, 18, 238, 66]),
            (unstained, [86, 226, 107, 237, 138, 247]),
        ):
            ImageDraw.Draw(strokes).line(path, label, 5)
        self.write("strokes.png", strokes)
        self.daub(f"project {samples}/tissue-1.jpg --scribbles strokes.png -o work.daub")
        labels = self.segment(samples / "tissue-3.jpg", "--model work.daub")
        self.assertTrue((labels[100:200, 60:90] == stained).all())
        self.assertTrue((labels[100:200, 180:240] == unstained).all())


unittest.main()
