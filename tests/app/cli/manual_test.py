"""What `daub --generate` prints, as groff, bash and zsh understand it."""

import os
import pty
import re
import select
import subprocess
import tempfile
import unittest
from pathlib import Path

from commands import daub, examples_in, flags_in, helps

HELPS = helps()


class ManPage(unittest.TestCase):
    def test_it_has_every_flag_and_example_and_no_faults(self):
        page = daub("--generate", "man").stdout
        command = ["groff", "-k", "-man", "-ww", "-Tutf8", "-P-cbou", "-rLL=200n"]
        done = subprocess.run(command, input=page, capture_output=True, text=True, check=True)
        self.assertEqual(done.stderr, "")
        entries = re.findall(r"^ +(-[-\w]+)(?:, (-[-\w]+))?", done.stdout, re.M)
        listed = {flag for entry in entries for flag in entry if flag}
        self.assertEqual(listed, set().union(*map(flags_in, HELPS.values())))
        for text in HELPS.values():
            for example in examples_in(text):
                self.assertIn(example, done.stdout)


class Completion:
    """A real shell on a terminal, to which a line is typed and a Tab."""

    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        (cls.folder / "_daub").write_text(daub("--generate", cls.shell[0]).stdout)
        for name in ("holiday photo.jpg", "segue.png"):
            (cls.folder / name).touch()
        try:
            cls.child, cls.terminal = pty.fork()
        except OSError as error:
            raise unittest.SkipTest(f"no terminal, as in a chroot without /dev/pts: {error}") from error
        if cls.child == 0:
            os.chdir(cls.folder)
            environment = {"PATH": os.environ["PATH"], "HOME": str(cls.folder), "TERM": "dumb"}
            os.execvpe(cls.shell[0], cls.shell, environment)
        cls.type_and_read(f"{cls.set_up}; daub() {{ printf '%s|' '<''<' \"$@\" '>''>'; }}; daub\n")

    @classmethod
    def tearDownClass(cls):
        os.close(cls.terminal)
        os.waitpid(cls.child, 0)

    @classmethod
    def type_and_read(cls, keys):
        os.write(cls.terminal, keys.encode())
        shown = ""
        while not (answer := re.search(r"<<\|(.*)>>", shown)):
            if not select.select([cls.terminal], [], [], 60)[0]:
                raise TimeoutError(shown)
            shown += os.read(cls.terminal, 65536).decode()
        return answer[1].split("|")[:-1]

    def assert_completes(self, typed, last_word):
        self.assertEqual(self.type_and_read(f"daub {typed}\t\n")[-1], last_word, typed)

    def test_commands(self):
        self.assert_completes("eva", "evaluate")
        self.assert_completes("filter ste", "steger")
        self.assert_completes("segment x eva", "eva")

    def test_each_command_has_its_own_flags(self):
        self.assert_completes("--error-d", "--error-dialog")
        self.assert_completes("batch in --resu", "--resume")
        self.assert_completes("segment in --resu", "--resu")
        self.assert_completes("segment --no-cont", "--no-context")
        self.assert_completes("filter wavelet --inv", "--inverse")

    def test_choices(self):
        self.assert_completes("segment --preset mat", "materials")
        self.assert_completes("--backend=cu", "--backend=cuda")
        self.assert_completes("export p.daub --format yo", "yolo")

    def test_files_only_where_a_file_belongs(self):
        self.assert_completes("hol", "holiday photo.jpg")
        self.assert_completes("se", "seg")
        self.assert_completes("segment hol", "holiday photo.jpg")
        self.assert_completes("segment x --scribbles hol", "holiday photo.jpg")
        self.assert_completes("segment x --lambda hol", "hol")


class Bash(Completion, unittest.TestCase):
    shell = ["bash", "--norc", "-i"]
    set_up = "source ./_daub"


class Zsh(Completion, unittest.TestCase):
    shell = ["zsh", "-f", "-i"]
    set_up = "fpath=($PWD $fpath); autoload -U compinit; compinit -u -D"


unittest.main()
