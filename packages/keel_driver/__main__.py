"""Becomes the `keel` command, which must lie beside the driver."""

import os
import signal
import sys
from pathlib import Path


def main() -> None:
    # Python ignores these, which the programs that keel starts would inherit.
    for number in signal.SIGPIPE, signal.SIGXFSZ:
        signal.signal(number, signal.SIG_DFL)
    os.execv(Path(__file__).with_name("keel"), ["keel", *sys.argv[1:]])


if __name__ == "__main__":
    main()
