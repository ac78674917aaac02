"""Starting on a display that lacks something. It runs under Xvfb."""

import os
import subprocess
import tempfile
import time
import unittest

from commands import DAUB, HEADLESS, daub, facts_in

HOME = tempfile.TemporaryDirectory()
ON_DISPLAY = os.environ | {
    "QT_QPA_PLATFORM": "xcb",
    "__GLX_VENDOR_LIBRARY_NAME": "mesa",
    **dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"), HOME.name),
}
# With what `daub info` then says of OpenGL.
POOR_DISPLAYS = [
    ({"MESA_GL_VERSION_OVERRIDE": "2.1"}, r"^2\.1 .*Mesa"),
    ({"MESA_GL_VERSION_OVERRIDE": "3.2"}, r"^3\.2 .*Mesa"),
    ({"QT_XCB_GL_INTEGRATION": "none"}, r"^none \("),
    ({"LIBGL_DRIVERS_PATH": HOME.name}, r"^none \("),
]


def xdotool(*arguments):
    return subprocess.run(["xdotool", *arguments], capture_output=True, text=True).stdout.split()


class StartUp(unittest.TestCase):
    def assert_one_complaint(self, status, errors, cause):
        self.assertEqual(status, 1, errors)
        complaints = [line for line in errors.splitlines() if line.startswith("daub: ")]
        self.assertEqual(len(complaints), 1, errors)
        self.assertIn(cause, complaints[0])

    def assert_shows_box(self, arguments, environment, cause):
        command = [DAUB, "--error-dialog", *arguments]
        with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as program:
            try:
                seen = False
                deadline = time.monotonic() + 120
                while program.poll() is None and time.monotonic() < deadline:
                    for box in xdotool("search", "--onlyvisible", "--name", "Daub Cannot Start"):
                        seen = True
                        xdotool("windowfocus", box, "key", "Escape")
                    time.sleep(0.1)
            finally:
                program.kill()
            self.assert_one_complaint(program.wait(), program.stderr.read(), cause)
            self.assertTrue(seen, "the complaint came without a box")

    def test_without_opengl_3_3_there_is_a_message(self):
        for settings, _ in POOR_DISPLAYS:
            with self.subTest(settings):
                done = daub(env=ON_DISPLAY | settings)
                self.assert_one_complaint(done.returncode, done.stderr, "needs OpenGL 3.3")

    def test_without_opengl_3_3_the_flag_adds_a_box(self):
        for settings, _ in POOR_DISPLAYS:
            with self.subTest(settings):
                self.assert_shows_box([], ON_DISPLAY | settings, "needs OpenGL 3.3")

    def test_an_unreadable_file_gets_a_box(self):
        self.assert_shows_box([__file__], ON_DISPLAY, "not an image")

    def test_without_a_display_the_flag_changes_nothing(self):
        for environment in (HEADLESS, ON_DISPLAY | {"QT_QPA_PLATFORM": "no-such-plugin"}):
            done = daub("--error-dialog", env=environment)
            self.assertEqual((done.returncode, done.stderr), (1, daub(env=environment).stderr))

    def test_info_names_the_renderer_or_says_why_not(self):
        for settings, expected in [({}, r"^(3\.3|4\.\d) .*Mesa.*; .+; xcb$"), *POOR_DISPLAYS]:
            with self.subTest(settings):
                done = daub("info", env=ON_DISPLAY | settings)
                self.assertEqual(done.returncode, 0)
                self.assertRegex(facts_in(done.stdout)["OpenGL"], expected)


with HOME:
    unittest.main()
