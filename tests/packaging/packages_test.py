"""What `cpack` makes, unpacked in a scratch folder."""

import os
import shutil
import tempfile
import unittest
from pathlib import Path

from installation import BUILD, Installation, run


class Package(Installation):
    @classmethod
    def setUpClass(cls):
        folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        run(os.environ["CPACK"], "-G", cls.generator, "-B", folder, cwd=BUILD)
        (cls.package,) = folder.glob(cls.name)
        shutil.rmtree(folder / "_CPack_Packages")
        cls.prefix = folder / "some where"
        cls.prefix.mkdir()
        cls.unpack()

    def test_the_binaries_are_stripped(self):
        for binary in [self.prefix / "bin/daub", *self.prefix.rglob("libdaub.so.*.*")]:
            self.assertIn(", stripped", run("file", binary))


class Archive(Package, unittest.TestCase):
    generator, name = "TGZ", "daub-*.tar.gz"

    @classmethod
    def unpack(cls):
        run("tar", "-xf", cls.package, "--strip-components=1", "-C", cls.prefix)


@unittest.skipUnless(Path("/etc/debian_version").exists(), "needs Debian's package database")
class Debian(Package, unittest.TestCase):
    generator, name = "DEB", "daub_*.deb"

    @classmethod
    def unpack(cls):
        run("dpkg-deb", "--extract", cls.package, cls.prefix)
        cls.prefix /= "usr"

    def test_it_depends_on_libraries_and_plugins_but_not_on_cuda(self):
        depends = run("dpkg-deb", "--field", self.package, "Depends")
        for package in ("libqt6widgets6", "libtbb", "qt6-qpa-plugins", "libgl1-mesa-dri"):
            self.assertIn(package, depends)
        self.assertNotRegex(depends, "cuda|nvidia|-dev")

    def test_the_zsh_completion_is_where_debian_looks(self):
        self.assertTrue((self.prefix / "share/zsh/vendor-completions/_daub").exists())


unittest.main()
