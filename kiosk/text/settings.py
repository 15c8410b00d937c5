"""What each setting is called and what it means, for the menu, the settings file and the docs.

`python -m kiosk.text.settings` prints the tables of docs/settings.md. A test keeps the two equal.
"""

import json
from collections.abc import Mapping

from kiosk.rules.evening import DiceChoice
from kiosk.rules.events import Brain
from kiosk.rules.options import (
    CargoReroll,
    First,
    Format,
    Names,
    Order,
    Rules,
    Stakes,
    Starter,
    Tie,
)
from kiosk.rules.records import Period, Record
from kiosk.settings.declaration import HOUSE_RULES, SETTINGS, TABLE_SETTINGS, Value
from kiosk.settings.games import BUILT_IN
from kiosk.settings.store import SettingsFault, SettingsProblem
from kiosk.text.errors import allowed_values, explain

_BERTH_NAMES = {
    Names.CREW: ("Ship", "Captain", "Crew"),
    Names.MATE: ("Ship", "Captain", "Mate"),
    Names.BOSUN: ("Cap'n", "Bos'n", "Mate"),
}
_PERIODS = {Period.TONIGHT: "Tonight", Period.MONTH: "This month", Period.ALL_TIME: "All time"}

# Each key's label, and then its meaning or the meaning of each of its choices.
_WORDS: dict[str, tuple[str, str | Mapping[Value, str]]] = {
    "format": (
        "Format",
        {
            Format.TOTAL: "The highest total wins",
            Format.BEST_OF: "The most rounds won wins",
            Format.TARGET: "The first to the target wins",
            Format.POT: "Everyone antes a token, and the best cargo takes the pot",
        },
    ),
    "rounds": ("Rounds", "Rounds in a total or best-of game"),
    "target": ("Target", "The total that wins a target game"),
    "equal_turns": (
        "Equal turns",
        "Once the target is reached the round is finished, and the highest wins",
    ),
    "tie": (
        "Tie",
        {
            Tie.DRAW: "A tie is a draw",
            Tie.ROLL_OFF: "A tie goes to a roll-off",
            Tie.CARRY: "On a tie the pot stays, and everyone antes and plays again",
        },
    ),
    "first": ("First player", {First.SEAT: "Seat 1 starts", First.ROLL: "The highest die starts"}),
    "starter": (
        "Next starter",
        {
            Starter.SAME: "The same player starts each round",
            Starter.ROTATE: "The start moves on each round",
            Starter.WINNER: "A round's winner starts the next",
        },
    ),
    "order": (
        "Order",
        {
            Order.SIX_FIVE_FOUR: "Bank a 6, a 5, then a 4",
            Order.ONE_TWO_THREE: "Bank a 1, a 2, then a 3",
        },
    ),
    "cargo_reroll": (
        "Cargo rethrow",
        {
            CargoReroll.BOTH: "The cargo is rethrown as a pair",
            CargoReroll.EITHER: "Rethrow one cargo die or both",
            CargoReroll.NONE: "The cargo is never rethrown",
        },
    ),
    "bust": ("Bust", "Before the crew is aboard, a throw that banks nothing scores 0"),
    "pair_bonus": ("Pair bonus", "A cargo of 1-1 or 5-5 scores 100"),
    "straight_bonus": ("Straight bonus", "Five dice in a run score 500"),
    "five_of_a_kind": ("Five of a kind", "Five of a kind wins the game at once"),
    "names": ("Names", {choice: ", ".join(names) for choice, names in _BERTH_NAMES.items()}),
    "stakes": (
        "Stakes",
        {
            Stakes.NONE: "Nothing is at stake",
            Stakes.GOLD: "Each round's winner takes a gold piece",
            Stakes.LOW_BUYS: "The lowest player buys the drinks",
            Stakes.ZERO_BUYS: "Whoever scores 0 buys the drinks",
        },
    ),
    "offered": ("Offered", "Whether players can pick this game"),
    "game": ("Game", "The named game that is offered first; if empty, the house rules"),
    "computer": (
        "Computer",
        {
            Brain.HOUSE: "The computer plays by a rule of thumb",
            Brain.PERFECT: "The computer always takes its best chance of winning",
        },
    ),
    "hints": ("Hints", "Show the chances of standing and of rethrowing"),
    "chances": ("Chances", "Show each player's chance of winning"),
    "pub_name": ("Pub name", "Shown at the top of the screen"),
    "regulars": ("Regulars", "Names that players can pick, with commas between them"),
    "volume": ("Volume", "How loud the sounds are; 0 is mute"),
    "rotation": (
        "Rotation",
        {0: "Upright", **{turn: f"Turned {turn} degrees clockwise" for turn in (90, 180, 270)}},
    ),
    "margin": (
        "Screen margin",
        "The percentage left blank at each edge, for a television that cuts the picture off",
    ),
    "pin": ("PIN", "The four digits that open the service menu"),
    "set_up": ("Set up", "Whether a Pi's first walk-through has been done or skipped"),
    "dice": (
        "Dice",
        {
            DiceChoice.AUTO: (
                "Real dice when there is a camera, and software dice when there is not"
            ),
            DiceChoice.CAMERA: "Real dice under the camera, with a notice if the camera is missing",
            DiceChoice.SOFTWARE: "The table throws the dice when you press ROLL",
            DiceChoice.ENTERED: "Throw and bank real dice, and enter one score for each turn",
            DiceChoice.EACH_THROW: "Throw real dice, and enter what each throw banks, for hints",
        },
    ),
    "camera": (
        "Camera",
        "auto (a Pi camera, or else the first USB one), pi, simulated, "
        "a USB camera's number or device, or a clip to play once",
    ),
    "tray": ("Tray", "The tray's outline, as camera set-up writes it; if empty, the whole view"),
    "mains": ("Mains", {hertz: f"Lamps run on {hertz} Hz mains" for hertz in (50, 60)}),
    **{
        f"{button.lower()}_{part}_pin": (
            f"{button} {part}",
            f"The BCM number of the {button} {part}'s pin",
        )
        for button in ("ROLL", "STAND", "FIX")
        for part in ("button", "lamp")
    },
    **{
        f"{button.lower()}_input": (
            f"{button} input",
            f"One more switch for {button}, as the button test learns it",
        )
        for button in ("ROLL", "STAND", "FIX")
    },
}

_FILE_START = "# Ship, Captain and Crew. Changes made here apply at the next start.\n"
_FILE_END = """\
# Named games come last. Each takes the house rules above, apart from those that it sets.
# [games."Last orders"]
# offered = true
# [games."Friday night"]
# rounds = 3
# pair_bonus = true

# Add games above this line, which shows the table that the file is whole.
"""


def label(key: str) -> str:
    return _WORDS[key][0]


def meaning(key: str, value: Value) -> str:
    """With no full stop."""
    words = _WORDS[key][1]
    return words if isinstance(words, str) else words[value]


def explanation(key: str) -> list[str]:
    """A line for each choice, or one line for a setting that has no list of choices."""
    setting = SETTINGS[key]
    if isinstance(setting.allowed, tuple):
        return [f"{choice}: {meaning(key, choice)}." for choice in setting.allowed]
    limits = f" ({allowed_values(setting)})" if isinstance(setting.allowed, range) else ""
    return [f"{meaning(key, setting.default)}{limits}."]


def berth_names(rules: Rules) -> tuple[str, str, str]:
    return _BERTH_NAMES[rules.names]


def game_name(name: str | None) -> str:
    return "House rules" if name is None else name


def record_name(record: Record) -> str:
    return "Anonymous" if record.name is None else record.name


def period_name(period: Period) -> str:
    return _PERIODS[period]


def explain_problem(problem: SettingsProblem) -> str:
    cause = explain(problem.cause, whole_paths=False) if problem.cause else ""
    match problem.code:
        case SettingsFault.USING_LAST_GOOD:
            return f"Using the last good settings: {cause}"
        case SettingsFault.USING_DEFAULTS:
            return f"Using the default settings: {cause}"
        case SettingsFault.PUT_BACK:
            return "Using the last good settings: the settings file was missing or empty"
        case SettingsFault.NOT_SAVED:
            return f"That change lasts only until switch-off: {cause}"


def settings_template() -> str:
    """A new settings file, with every default and a comment on each."""
    blocks = [
        "".join(f"# {line}\n" for line in explanation(key))
        + f"{key} = {json.dumps(setting.default)}\n"
        for key, setting in SETTINGS.items()
    ]
    return "\n".join([_FILE_START, *blocks, _FILE_END])


def _as_typed(value: Value) -> str:
    return str(value).lower() or '""'


def _settings_table(keys: Mapping[str, object]) -> str:
    rows = ["| Key | Default | Meaning |", "|---|---|---|"]
    for key in keys:
        lines = explanation(key)
        if isinstance(SETTINGS[key].allowed, tuple):
            lines = ["`" + line.replace(":", "`:", 1) for line in lines]
        rows.append(f"| `{key}` | `{_as_typed(SETTINGS[key].default)}` | {' '.join(lines)} |")
    return "\n".join(rows)


def documentation_tables() -> list[str]:
    games = ["| Game | Sets |", "|---|---|"]
    for name, recipe in BUILT_IN.items():
        sets = ", ".join(f"`{key}={_as_typed(value)}`" for key, value in recipe.items())
        games.append(f"| {name} | {sets} |")
    return [_settings_table(HOUSE_RULES), "\n".join(games), _settings_table(TABLE_SETTINGS)]


if __name__ == "__main__":
    print("\n\n".join(documentation_tables()))
