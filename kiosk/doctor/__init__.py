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


def as_line(finding: Finding) -> str:
    mark = "FAULT" if not finding.ok else "note" if finding.fix else "ok"
    fix = f"\n{'':16}{finding.fix}" if finding.fix else ""
    return f"{mark:6}{finding.check:10}{finding.found}{fix}"
