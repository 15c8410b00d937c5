"""The names of calls, by which their recordings are found."""

import re
import unicodedata
from pathlib import Path

FOLDER = Path(__file__).parent
"""Where each language's script and recordings are."""


def slug(words: str) -> str:
    """As part of a call's name, which must do as a file's name."""
    return "-".join(re.findall(r"[^\W_]+", words.casefold()))


def own_name_call(name: str) -> str:
    """Only its letters count, as nobody knows how O'Neil or J.R. should be written in a file."""
    return "name-" + slug(unicodedata.normalize("NFKC", name)).replace("-", "")


def number_calls(number: int) -> list[str]:
    thousands, rest = divmod(number, 1000)
    hundreds, units = divmod(rest, 100)
    calls = [*number_calls(thousands), "thousand"] if thousands else []
    return calls + [f"number-{part}" for part in (hundreds * 100, units) if part] or ["number-0"]


def piece_call(piece: str) -> str:
    return f"say-{slug(piece)}"
