import json
import shlex
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

REPLAY = Path(sys.executable).parent / "replay"


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def command():
    """Runs the installed command, and gives what it prints."""

    def run(arguments, status=0):
        done = subprocess.run(
            [REPLAY, *shlex.split(arguments)], capture_output=True, text=True, check=False
        )
        assert done.returncode == status, done.stderr
        return done.stdout

    return run


@pytest.fixture
def script():
    """Runs Python text in a process of its own, and gives what it prints."""

    def run(text, *arguments):
        Path("script.py").write_text(textwrap.dedent(text))
        done = subprocess.run(
            [sys.executable, "-B", "script.py", *arguments],
            capture_output=True,
            text=True,
            timeout=200,
            check=False,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


@pytest.fixture
def command_rows(command):
    """Runs the installed command, and gives the rows that it prints as JSON."""

    def run(arguments):
        printed = command(f"{arguments} --format json")
        return [json.loads(line) for line in printed.splitlines()]

    return run
