"""Menu items made from the settings' declarations."""

from collections.abc import Iterable
from functools import partial

from kiosk.narration.terms import rules_in_words
from kiosk.settings.declaration import SETTINGS, Setting, Value
from kiosk.settings.games import HOUSE_GAME, LONGEST_NAME
from kiosk.ui.console import Console
from kiosk.ui.widgets.dials import DIGITS, Dials
from kiosk.ui.widgets.menu import Item, Menu
from kiosk.ui.widgets.question import tell
from kiosk.ui.widgets.speller import Speller
from kiosk.userfiles import BadInputError


def try_change(console: Console, key: str, value: Value) -> bool:
    try:
        console.change(key, value)
    except BadInputError as error:
        tell(console.screens, "Not changed", f"{error}.")
        return False
    return True


def _shown(value: Value) -> str:
    return ("On" if value else "Off") if isinstance(value, bool) else str(value) or "None"


def _edit(console: Console, setting: Setting, now: float) -> None:
    screens, key, value = console.screens, setting.key, console.settings[setting.key]

    def pick(choice: Value, now: float) -> None:
        screens.pop()
        try_change(console, key, choice)

    if isinstance(value, bool):
        try_change(console, key, not value)
    elif isinstance(setting.allowed, range):
        dials = [(DIGITS, int(digit)) for digit in str(value).zfill(len(str(setting.allowed[-1])))]
        screens.push(
            Dials(
                screens,
                setting.label,
                setting.explanation[0],
                dials,
                lambda digits, now: try_change(console, key, int("".join(map(str, digits)))),
            )
        )
    elif setting.allowed:
        choices = [
            Item(str(choice), f"{setting.meaning(choice)}.", partial(pick, choice))
            for choice in setting.choices
        ]
        screens.push(Menu(screens, setting.label, lambda: choices, start=value))
    else:
        screens.push(
            Speller(
                screens,
                setting.label,
                LONGEST_NAME,
                lambda words, now: try_change(console, key, words),
                value,
            )
        )


def setting_items(console: Console, keys: Iterable[str]) -> list[Item]:
    pairs = ((SETTINGS[key], console.settings[key]) for key in keys)
    game = console.settings.games[0].name
    own = console.settings.recipes.get(game, {}) if console.settings["game"] else {}
    return [
        Item(
            setting.label,
            f"{setting.meaning(value)}." + f" {game} sets this for itself." * (setting.key in own),
            partial(_edit, console, setting),
            _shown(value),
        )
        for setting, value in pairs
    ]


def volume_item(console: Console) -> Item:
    volume = console.settings["volume"]

    def louder(now: float) -> None:
        console.change("volume", (volume + 1) % len(SETTINGS["volume"].choices))
        console.sound("bank")

    words = console.speaker.problem or "Each press is louder. After the loudest comes mute"
    return Item("Volume", f"{words}.", louder, str(volume or "Mute"))


def offer_items(console: Console) -> list[Item]:
    settings, screens = console.settings, console.screens

    def make_first(name: str, now: float) -> None:
        screens.pop()
        console.change("game", name)

    def switch(name: str, offered: bool, now: float) -> None:
        console.change("offered", offered, name)

    firsts = [Item(HOUSE_GAME, "Whatever the house rules say.", partial(make_first, ""))]
    firsts += [
        Item(game.name, rules_in_words(game.rules)[0], partial(make_first, game.name))
        for game in settings.named_games
    ]
    first = Menu(screens, "ROLL starts", lambda: firsts, start=settings.games[0].name)
    return [
        Item(
            "ROLL starts",
            "The game that one press starts. It is always on offer.",
            lambda now: screens.push(first),
            settings.games[0].name,
        ),
        *(
            Item(
                game.name,
                " ".join(rules_in_words(game.rules)[:3]),
                partial(switch, game.name, not game.offered),
                _shown(game.offered),
            )
            for game in settings.named_games
        ),
    ]
