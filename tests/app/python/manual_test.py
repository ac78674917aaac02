"""Runs the examples of docs/python.md one after the other, and compares what they print."""

import doctest
import re
import shutil
import unittest

from scenes import ROOT, Case


class Manual(Case):
    def test_the_examples_run(self):
        shutil.copytree(ROOT / "resources/samples", ".", dirs_exist_ok=True)
        page = (ROOT / "docs/python.md").read_text("utf-8")
        self.assertNotIn("```python", page)
        examples = doctest.DocTestParser().get_doctest(re.sub("```.*", "", page), {}, "python.md", None, 0)
        failed, attempted = doctest.DocTestRunner().run(examples)
        self.assertEqual((failed, attempted), (0, page.count(">>> ")))


if __name__ == "__main__":
    unittest.main()
