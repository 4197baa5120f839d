"""`python -m aivsim` is the aivsim command of the same installation."""

import os
import signal
import sys

from ._native import prefix


def main() -> None:
    # Python ignores these, and a program that it starts would inherit that.
    for ignored in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored, signal.SIG_DFL)
    command = str(prefix() / "bin/aivsim")
    os.execv(command, [command, *sys.argv[1:]])


if __name__ == "__main__":
    main()
