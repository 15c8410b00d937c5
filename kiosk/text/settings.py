"""What each setting is called and what it means, for the menu, the settings file and the docs.

`python -m kiosk.text.settings` prints the tables of docs/settings.md. A test keeps the two equal.
"""

import json
from collections.abc import Mapping

from hardware.sound_cards import SoundOutput
from kiosk.club.records import Period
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
    Throws,
    Tie,
)
from kiosk.settings.declaration import (
    HOUSE_RULES,
    SETTINGS,
    TABLE_SETTINGS,
    CallerMode,
    Language,
    PhoneMode,
    Value,
)
from kiosk.settings.games import BUILT_IN
from kiosk.settings.store import SettingsFault, SettingsProblem
from kiosk.text.errors import allowed_values, explain
from kiosk.text.language import for_tr, in_english, tr

_BERTH_NAMES = {
    Names.CREW: (for_tr("Ship"), for_tr("Captain"), for_tr("Crew")),
    Names.MATE: (for_tr("Ship"), for_tr("Captain"), for_tr("Mate")),
    Names.BOSUN: (for_tr("Cap'n"), for_tr("Bos'n"), for_tr("Mate")),
}
_PERIODS = {
    Period.TONIGHT: for_tr("Tonight"),
    Period.MONTH: for_tr("This month"),
    Period.ALL_TIME: for_tr("All time"),
}

# Each key's label, and then its meaning or the meaning of each of its choices.
_WORDS: dict[str, tuple[str, str | Mapping[Value, str]]] = {
    "format": (
        for_tr("Format"),
        {
            Format.TOTAL: for_tr("The highest total wins"),
            Format.BEST_OF: for_tr("The most rounds won wins"),
            Format.TARGET: for_tr("The first to the target wins"),
            Format.POT: for_tr("Everyone antes a token, and the best cargo takes the pot"),
            Format.WHO_BUYS: for_tr("Each round's best score is safe, and the last one in buys"),
        },
    ),
    "rounds": (for_tr("Rounds"), for_tr("Rounds in a total or best-of game")),
    "target": (for_tr("Target"), for_tr("The total that wins a target game")),
    "equal_turns": (
        for_tr("Equal turns"),
        for_tr("Once the target is reached the round is finished, and the highest wins"),
    ),
    "tie": (
        for_tr("Tie"),
        {
            Tie.DRAW: for_tr("A tie is a draw"),
            Tie.ROLL_OFF: for_tr("A tie goes to a roll-off"),
            Tie.CARRY: for_tr("On a tie the pot stays, and everyone antes and plays again"),
        },
    ),
    "first": (
        for_tr("First player"),
        {First.SEAT: for_tr("Seat 1 starts"), First.ROLL: for_tr("The highest die starts")},
    ),
    "starter": (
        for_tr("Next starter"),
        {
            Starter.SAME: for_tr("The same player starts each round"),
            Starter.ROTATE: for_tr("The start moves on each round"),
            Starter.WINNER: for_tr("A round's winner starts the next"),
        },
    ),
    "throws": (
        for_tr("Throws"),
        {
            Throws.THREE: for_tr("Everyone has up to three throws"),
            Throws.LEADER: for_tr("Nobody throws more often than the round's first player"),
        },
    ),
    "order": (
        for_tr("Order"),
        {
            Order.SIX_FIVE_FOUR: for_tr("Bank a 6, a 5, then a 4"),
            Order.ONE_TWO_THREE: for_tr("Bank a 1, a 2, then a 3"),
        },
    ),
    "cargo_reroll": (
        for_tr("Cargo rethrow"),
        {
            CargoReroll.BOTH: for_tr("The cargo is rethrown as a pair"),
            CargoReroll.EITHER: for_tr("Rethrow one cargo die or both"),
            CargoReroll.NONE: for_tr("The cargo is never rethrown"),
        },
    ),
    "bust": (
        for_tr("Bust"),
        for_tr("Before the crew is aboard, a throw that banks nothing scores 0"),
    ),
    "pair_bonus": (for_tr("Pair bonus"), for_tr("A cargo of 1-1 or 5-5 scores 100")),
    "straight_bonus": (for_tr("Straight bonus"), for_tr("Five dice in a run score 500")),
    "five_of_a_kind": (for_tr("Five of a kind"), for_tr("Five of a kind wins the game at once")),
    "names": (
        for_tr("Names"),
        {
            Names.CREW: for_tr("Ship, Captain, Crew"),
            Names.MATE: for_tr("Ship, Captain, Mate"),
            Names.BOSUN: for_tr("Cap'n, Bos'n, Mate"),
        },
    ),
    "stakes": (
        for_tr("Stakes"),
        {
            Stakes.NONE: for_tr("Nothing is at stake"),
            Stakes.GOLD: for_tr("Each round's winner takes a gold piece"),
            Stakes.LOW_BUYS: for_tr("The lowest player buys the drinks"),
            Stakes.ZERO_BUYS: for_tr("Whoever scores 0 buys the drinks"),
        },
    ),
    "offered": (for_tr("Offered"), for_tr("Whether players can pick this game")),
    "game": (
        for_tr("Game"),
        for_tr("The named game that is offered first; if empty, the house rules"),
    ),
    "computer": (
        for_tr("Computer"),
        {
            Brain.HOUSE: for_tr("The computer plays by a rule of thumb"),
            Brain.PERFECT: for_tr("The computer always takes its best chance of winning"),
        },
    ),
    "hints": (for_tr("Hints"), for_tr("Show the chances of standing and of rethrowing")),
    "chances": (for_tr("Chances"), for_tr("Show each player's chance of winning")),
    "pub_name": (for_tr("Pub name"), for_tr("Shown at the top of the screen")),
    "regulars": (
        for_tr("Regulars"),
        for_tr("Names that players can pick, with commas between them"),
    ),
    "language": (
        for_tr("Language"),
        {
            Language.ENGLISH: for_tr("English"),
            Language.GERMAN: for_tr("German, machine-translated"),
            Language.SPANISH: for_tr("Spanish, machine-translated"),
        },
    ),
    "colour": (
        for_tr("Colour"),
        for_tr(
            "The pub's own colour: green, claret, purple, teal, brown, black, or one like #8c1c3a"
        ),
    ),
    "caller": (
        for_tr("Caller"),
        {
            CallerMode.ALL: for_tr("Every throw is called"),
            CallerMode.HIGHLIGHTS: for_tr(
                "Only great throws, the finish, questions and corrections"
            ),
            CallerMode.NONE: for_tr("Nothing is spoken"),
            CallerMode.MENUS: for_tr(
                "Every throw is called, and the menus and buttons are read aloud"
            ),
        },
    ),
    "table_top": (
        for_tr("Table-top"),
        for_tr("For a screen that lies flat: the picture faces both ends"),
    ),
    "volume": (for_tr("Volume"), for_tr("How loud the sounds are; 0 is mute")),
    "speaker": (
        for_tr("Speaker"),
        {
            SoundOutput.AUTO: for_tr("Sound goes to a USB speaker, or else to the monitor"),
            SoundOutput.HDMI: for_tr("Sound goes to the monitor"),
            SoundOutput.SOCKET: for_tr("Sound goes to the headphone socket, or a sound board"),
        },
    ),
    "rotation": (
        for_tr("Rotation"),
        {
            0: for_tr("Upright"),
            **dict.fromkeys((90, 180, 270), for_tr("Turned {value} degrees clockwise")),
        },
    ),
    "margin": (
        for_tr("Screen margin"),
        for_tr(
            "The percentage left blank at each edge, for a television that cuts the picture off"
        ),
    ),
    "pin": (
        "PIN",
        "The four digits that open the service menu; if empty, the table makes some up",
    ),
    "pin_on_show": (
        "PIN on show",
        "A PIN that the table made up, which is on the idle screen for as long as it is the PIN",
    ),
    "set_up": (
        for_tr("Set up"),
        for_tr("Whether a Pi's first walk-through has been done or skipped"),
    ),
    "dice": (
        for_tr("Dice"),
        {
            DiceChoice.AUTO: (
                for_tr("Real dice when there is a camera, and software dice when there is not")
            ),
            DiceChoice.CAMERA: for_tr(
                "Real dice under the camera, with a notice if the camera is missing"
            ),
            DiceChoice.SOFTWARE: for_tr("The table throws the dice when you press ROLL"),
            DiceChoice.ENTERED: for_tr(
                "Throw and bank real dice, and enter one score for each turn"
            ),
            DiceChoice.EACH_THROW: for_tr(
                "Throw real dice, and enter what each throw banks, for hints"
            ),
        },
    ),
    "camera": (
        for_tr("Camera"),
        "auto (a Pi camera, or else the first USB one), pi, simulated, "
        "a USB camera's number or device, or a clip to play once",
    ),
    "tray": (
        for_tr("Tray"),
        for_tr("The tray's outline, as camera set-up writes it; if empty, the whole view"),
    ),
    "clips": (
        for_tr("Clips of mistakes"),
        for_tr("Players can save the tray's last minute when the table gets it wrong"),
    ),
    "phones": (
        for_tr("Phones"),
        {
            PhoneMode.OFF: for_tr("No phone can join, and nothing listens"),
            PhoneMode.LOCAL: for_tr("Only a browser on this computer can join"),
            PhoneMode.NETWORK: for_tr("Phones join over the pub's own network"),
            PhoneMode.HOTSPOT: for_tr("An installed table makes its own Wi-Fi for them"),
        },
    ),
    "mains": (for_tr("Mains"), dict.fromkeys((50, 60), for_tr("Lamps run on {value} Hz mains"))),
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
    return tr(_WORDS[key][0])


def meaning(key: str, value: Value) -> str:
    words = _WORDS[key][1]
    return tr(words if isinstance(words, str) else words[value], value=value) + "."


def explanation(key: str) -> list[str]:
    """A line for each choice, or one line for a setting that has no list of choices."""
    setting = SETTINGS[key]
    if isinstance(setting.allowed, tuple):
        return [f"{choice}: {meaning(key, choice)}" for choice in setting.allowed]
    limits = f" ({allowed_values(setting)})" if isinstance(setting.allowed, range) else ""
    return [f"{meaning(key, setting.default).removesuffix('.')}{limits}."]


def berth_names(rules: Rules) -> tuple[str, str, str]:
    first, second, third = map(tr, _BERTH_NAMES[rules.names])
    return first, second, third


def game_name(name: str | None) -> str:
    return tr("House rules") if name is None else tr(name) if name in BUILT_IN else name


def period_name(period: Period) -> str:
    return tr(_PERIODS[period])


def explain_problem(problem: SettingsProblem) -> str:
    cause = explain(problem.cause, whole_paths=False) if problem.cause else ""
    match problem.code:
        case SettingsFault.USING_LAST_GOOD:
            return tr("Using the last good settings: {cause}", cause=cause)
        case SettingsFault.USING_DEFAULTS:
            return tr("Using the default settings: {cause}", cause=cause)
        case SettingsFault.PUT_BACK:
            return tr("Using the last good settings: the settings file was missing or empty")
        case SettingsFault.NOT_SAVED:
            return tr("The settings are not saved yet: {cause}", cause=cause)


@in_english()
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
