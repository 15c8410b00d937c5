"""Which PINs may guard the service menu."""

import secrets
from dataclasses import replace

from kiosk.settings.values import Settings

PUBLISHED_PIN = "6543"
"""Earlier releases gave it to every table, and printed it in their docs."""
SECRET_KEYS = "pin_on_show", "pin"
"""In this order, a power cut between saving the two leaves no PIN that nobody has seen."""


def is_guessable(pin: str) -> bool:
    """Anyone leaning on a button could hit four equal digits."""
    return len(set(pin)) == 1 or pin == PUBLISHED_PIN


def made_up_pin() -> str:
    while is_guessable(pin := f"{secrets.randbelow(10_000):04}"):
        pass
    return pin


def with_a_pin(settings: Settings, made_up: str) -> Settings:
    return settings if settings.pin else replace(settings, pin=made_up, pin_on_show=made_up)
