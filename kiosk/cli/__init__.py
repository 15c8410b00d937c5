"""The `shipcrew` command. It imports the rest only once it is ready for Ctrl-C."""

import os
import signal
import sys
from collections.abc import Sequence

INTERRUPTED = 130
"""The exit status that shells give to a program ended by Ctrl-C."""


def main(arguments: Sequence[str] | None = None) -> None:
    interrupted = False

    def on_interrupt(*details: object) -> None:
        nonlocal interrupted
        interrupted = True
        raise KeyboardInterrupt

    def on_ignored_error(ignored: "sys.UnraisableHookArgs") -> None:
        # Python cannot raise out of a finaliser, and would carry on. A sudden end loses no more
        # than a power cut does.
        if isinstance(ignored.exc_value, KeyboardInterrupt):
            os._exit(INTERRUPTED)
        usual_hook(ignored)

    usual_handler, usual_hook = signal.getsignal(signal.SIGINT), sys.unraisablehook
    try:
        if usual_handler is signal.default_int_handler:
            signal.signal(signal.SIGINT, on_interrupt)
        sys.unraisablehook = on_ignored_error
        from kiosk.cli.exits import run

        run(arguments)
    except BaseException:
        # A library that is interrupted while it loads may raise any error in its place.
        if not interrupted:
            raise
    finally:
        sys.unraisablehook = usual_hook
        if usual_handler is signal.default_int_handler:
            signal.signal(signal.SIGINT, usual_handler)
    if interrupted:
        sys.exit(INTERRUPTED)
