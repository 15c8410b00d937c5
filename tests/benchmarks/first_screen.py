"""Starts the kiosk, prints the processor time to its first picture and its main loop, and stops.

It is run as a script, so that it can time any checkout.
"""

import os
import sys
import time

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # so that idle threads count for no checkout


def _is_in_main_loop():
    frame = sys._getframe()
    while frame and frame.f_code.co_qualname != "App.step":
        frame = frame.f_back
    return frame is not None


def main():
    import pygame

    from kiosk.cli import main as shipcrew

    update, times = pygame.display.update, []

    def timed_update(*areas):
        update(*areas)
        times.append(time.process_time() * 1000)
        if _is_in_main_loop():
            print(times[0], times[-1], flush=True)
            raise KeyboardInterrupt

    pygame.display.update = timed_update
    pygame.display.get_desktop_sizes = lambda: [(1920, 1080)]
    set_mode = pygame.display.set_mode
    pygame.display.set_mode = lambda *given: set_mode((1920, 1080))
    shipcrew(sys.argv[1:])


if __name__ == "__main__":
    main()
