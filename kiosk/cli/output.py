"""Standard output, when it is a file for another program."""

import io
import sys


def write_utf_8() -> None:
    """From now on, whatever the terminal's encoding, and with line endings left as they are."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
