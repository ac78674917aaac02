"""`cmake --install`, into a scratch prefix."""

import configparser
import os
import re
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

from installation import BUILD, Installation, run


class Installed(Installation, unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.prefix = Path(cls.enterClassContext(tempfile.TemporaryDirectory())) / "a prefix"
        # Components have manifests of their own, so that of a real installation stays as it is.
        for component in ("program", "library"):
            run(os.environ["CMAKE"], "--install", BUILD, "--prefix", cls.prefix, "--component", component)
        cls.entry_file = cls.prefix / "share/applications/daub.desktop"
        parser = configparser.ConfigParser(interpolation=None)
        parser.read(cls.entry_file)
        cls.entry = parser["Desktop Entry"]

    def test_the_desktop_entry_is_valid_and_its_command_parses(self):
        self.assertEqual(run("desktop-file-validate", self.entry_file), "")
        program, *arguments = shlex.split(self.entry["Exec"].replace("%f", "missing.png"))
        done = subprocess.run(
            [self.prefix / "bin" / program, *arguments], env={}, capture_output=True, text=True
        )
        self.assertEqual(done.returncode, 1)
        self.assertIn("missing.png", done.stderr)

    def test_projects_get_a_type_that_the_desktop_entry_opens(self):
        mime = self.prefix / "share/mime"
        run("update-mime-database", mime, env=os.environ | {"XDG_DATA_HOME": str(mime.parent)})
        (kind,) = re.findall(r"^\d+:(.*):\*\.daub$", (mime / "globs2").read_text(), re.M)
        self.assertIn(kind, self.entry["MimeType"].split(";"))

    def test_the_appstream_data_is_valid(self):
        command = ["appstreamcli", "validate-tree", "--no-net", "--no-color", self.prefix]
        done = subprocess.run(command, capture_output=True, text=True)
        self.assertIn("Daub.metainfo.xml", done.stdout)
        self.assertEqual(done.returncode, 0, done.stdout)


unittest.main()
