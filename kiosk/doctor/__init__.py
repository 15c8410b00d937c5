"""Checks each part of a table, and says how to mend it."""

from typing import NamedTuple


class Finding(NamedTuple):
    check: str
    found: str
    fix: str | None = None
    ok: bool = True
    """A part that the table can do without may be missing, and still have a `fix`."""


def fault(check: str, found: str, fix: str) -> Finding:
    return Finding(check, found, fix, ok=False)
