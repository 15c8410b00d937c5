"""The `shipcrew` command. It imports the rest only once it is ready for Ctrl-C."""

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
        # Python cannot raise out of a finaliser, and every import runs some. Raise again later.
        if isinstance(ignored.exc_value, KeyboardInterrupt):
            sys.setprofile(on_interrupt_when_calling)
        else:
            usual_hook(ignored)

    def on_interrupt_when_calling(frame: object, event: str, detail: object) -> None:
        if event == "call":
            on_interrupt()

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
