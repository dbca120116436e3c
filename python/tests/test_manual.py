"""The manual's Python runs. tests/integration/manual.rs runs the rest, and explains the markers."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
# A block after a comment is marked as a file, or as one that is not run.
UNMARKED_BLOCK = re.compile(r"(?<!-->\n)^( *)```python\n(.*?)```", re.DOTALL | re.MULTILINE)
FILE_BLOCK = re.compile(r"<!-- file: (\S+) -->\n```\w*\n(.*?)```", re.DOTALL)


def script_of(page):
    """A page's blocks as one script, since a later block may use the names of an earlier one."""
    blocks = UNMARKED_BLOCK.findall(page.read_text(encoding="utf-8"))
    return "\n".join(re.sub(f"(?m)^{indent}", "", code) for indent, code in blocks)


PAGES = [page for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")] if script_of(page)]


def test_the_pages_with_python_are_found():
    assert {ROOT / "README.md", ROOT / "docs/python.md"} <= set(PAGES)


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: page.name)
def test_the_python_of_a_page_runs(page):
    for name, text in FILE_BLOCK.findall(page.read_text(encoding="utf-8")):
        Path(name).write_text(text, encoding="utf-8")
    subprocess.run([sys.executable, "-c", script_of(page)], check=True)
