"""The manual shows the referee's costs just as the code has them."""

import re
from pathlib import Path

from kiosk.referee import costs


def cost_table():
    rows = ["| Name | Cost | When |", "|---|---|---|"]
    for line in Path(costs.__file__).read_text().splitlines():
        if line.startswith("# "):
            rows.append(f"| **{line[2:]}** | | |")
        elif cost := re.fullmatch(r"([A-Z_]+) = (\S+)  # (.+)", line):
            rows.append("| `{}` | {} | {} |".format(*cost.groups()))
    return "\n".join(rows)


def test_every_cost_is_explained_in_the_manual():
    table, manual = cost_table(), Path(__file__).parents[2] / "docs" / "following.md"
    assert [name for name in vars(costs) if name.isupper() and f"`{name}`" not in table] == []
    assert table in manual.read_text(encoding="utf-8"), f"It should be:\n{table}"
