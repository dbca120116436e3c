"""The `replay` command."""

import signal
import sys

from . import _native


def main() -> int:
    # The command handles Ctrl-C by itself.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(sys.argv)
