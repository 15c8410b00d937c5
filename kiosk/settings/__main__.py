"""`python -m kiosk.settings` prints the tables of docs/settings.md. A test keeps the two equal."""

from collections.abc import Mapping

from kiosk.settings.declaration import HOUSE_RULES, TABLE_SETTINGS, Setting, Value
from kiosk.settings.games import BUILT_IN


def _typed(value: Value) -> str:
    return str(value).lower() or '""'


def _settings_table(settings: Mapping[str, Setting]) -> str:
    rows = ["| Key | Default | Meaning |", "|---|---|---|"]
    for key, setting in settings.items():
        lines = setting.explanation
        if isinstance(setting.allowed, Mapping):
            lines = ["`" + line.replace(":", "`:", 1) for line in lines]
        rows.append(f"| `{key}` | `{_typed(setting.default)}` | {' '.join(lines)} |")
    return "\n".join(rows)


def tables() -> list[str]:
    games = ["| Game | Sets |", "|---|---|"]
    for name, recipe in BUILT_IN.items():
        games.append(f"| {name} | {', '.join(f'`{k}={_typed(v)}`' for k, v in recipe.items())} |")
    return [_settings_table(HOUSE_RULES), "\n".join(games), _settings_table(TABLE_SETTINGS)]


if __name__ == "__main__":
    print("\n\n".join(tables()))
