"""Starts the kiosk, prints the processor time up to the main loop's first frame, and stops.

It is run as a script, so that it can time any checkout.
"""

import os
import sys
import time

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")


def _is_in_main_loop():
    """A screen that only asks people to wait does not count."""
    frame = sys._getframe()
    while frame and frame.f_code.co_qualname != "App.step":
        frame = frame.f_back
    return frame is not None


def main():
    from kiosk.cli import main as shipcrew

    import pygame  # isort: skip

    update = pygame.display.update

    def timed_update(*areas):
        update(*areas)
        if _is_in_main_loop():
            print(time.process_time() * 1000, flush=True)
            raise KeyboardInterrupt

    pygame.display.update = timed_update
    pygame.display.get_desktop_sizes = lambda: [(1920, 1080)]
    set_mode = pygame.display.set_mode
    pygame.display.set_mode = lambda *given: set_mode((1920, 1080))
    shipcrew(sys.argv[1:])


if __name__ == "__main__":
    main()
