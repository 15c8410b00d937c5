"""The order of names in a list, the same in every language and on every system."""

import re

from anyascii import anyascii

NO_LETTER = "#"
"""The initial of a name that starts with a digit, or has no letters. It comes before A."""


def plain_words(text: str) -> str:
    """In lower-case ASCII, with one space in place of any punctuation between words."""
    return " ".join(re.findall("[a-z0-9]+", anyascii(text).lower().replace("'", "")))


def alphabetical(name: str) -> tuple[str, str, str]:
    """A sort key. Accents and case only break ties, and other scripts go by their Latin form."""
    return plain_words(name), name.casefold(), name


def initial(name: str) -> str:
    """A to Z, or `NO_LETTER`. Names with one initial are together in alphabetical order."""
    first = plain_words(name)[:1]
    return first.upper() if first.isalpha() else NO_LETTER
