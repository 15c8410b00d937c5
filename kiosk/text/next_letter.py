"""How likely each letter is to come next in a first name."""

import re
from collections import Counter
from functools import cache
from pathlib import Path

from kiosk.settings.declaration import Language

END = " "
_LISTS = Path(__file__).with_name("first_names")
_LONGEST_CONTEXT = 5
_DOUBT = 3
"""How far a context's counts give way to a shorter one's, for each different letter after it."""


def known_names(code: Language) -> list[str]:
    return (_LISTS / f"{code}.txt").read_text("utf-8").split()


@cache
def _text(code: Language) -> str:
    """A pub has guests from everywhere, so the other languages count too, but for less."""
    lists = [*map(known_names, Language), known_names(code)]
    return END + "".join(name + END for names in lists for name in names)


def letter_chances(word: str, code: Language) -> dict[str, float]:
    """For what follows `word`, in small letters or `END`. It is a Witten-Bell n-gram model."""
    text, before = _text(code), END + word.lower()
    chances: dict[str, float] = {}
    for length in range(min(len(before), _LONGEST_CONTEXT) + 1):
        context = re.escape(before[len(before) - length :])
        counts = Counter(re.findall(f"{context}(?=(.))", text) if length else text)
        if not counts:
            break
        doubt = _DOUBT * len(counts) * bool(length)
        total = counts.total() + doubt
        chances = {
            letter: (counts[letter] + doubt * chances.get(letter, 0)) / total
            for letter in chances or counts
        }
    return chances
