"""Menu items made from the settings' declarations."""

from collections.abc import Iterable
from functools import partial

from kiosk.settings.declaration import COLOURS, SETTINGS, Value
from kiosk.settings.games import LONGEST_NAME
from kiosk.settings.mistakes import BadSettingError, Mistake
from kiosk.text.choices import on_or_off, value_in_words
from kiosk.text.errors import explain
from kiosk.text.language import tr
from kiosk.text.records import new_boards_warning
from kiosk.text.settings import explanation, game_name, label, meaning
from kiosk.text.terms import rules_in_words
from kiosk.text.words import sentences
from kiosk.ui.service.context import ServiceContext
from kiosk.ui.widgets.chooser import Item
from kiosk.ui.widgets.dials import DIGITS, Dials
from kiosk.ui.widgets.menu import Menu
from kiosk.ui.widgets.question import tell
from kiosk.ui.widgets.speller import Speller
from kiosk.userfiles import BadInputError


def _why_not(error: BadInputError) -> str:
    """In the menu's own words, where `explain` would quote the settings file."""
    if isinstance(error, BadSettingError) and error.code is Mistake.CARRY_NEEDS_POT:
        return tr("A tie can carry the pot on only in games that are played for a pot.")
    return f"{explain(error)}."


def try_change(context: ServiceContext, key: str, value: Value, now: float) -> bool:
    try:
        context.controls.change_setting(key, value, now)
    except BadInputError as error:
        tell(context.screens, tr("Not changed"), _why_not(error))
        return False
    return True


def _edit(context: ServiceContext, key: str, now: float) -> None:
    screens, setting, value = context.screens, SETTINGS[key], context.settings.value_of(key)
    change = partial(try_change, context, key)

    def pick(choice: Value, now: float) -> None:
        screens.pop()
        change(choice, now)

    def dialled(digits: tuple[int, ...], now: float) -> None:
        change(int("".join(map(str, digits))), now)

    if isinstance(value, bool):
        change(not value, now)
    elif isinstance(setting.allowed, range):
        dials = [(DIGITS, int(digit)) for digit in str(value).zfill(len(str(setting.allowed[-1])))]
        screens.push(Dials(screens, label(key), explanation(key)[0], dials, dialled))
    elif setting.allowed:
        choices = [
            Item(value_in_words(key, choice), meaning(key, choice), partial(pick, choice))
            for choice in setting.choices
        ]
        screens.push(Menu(screens, label(key), lambda: choices, start=value_in_words(key, value)))
    else:
        screens.push(Speller(screens, label(key), LONGEST_NAME, change, str(value)))


def setting_items(context: ServiceContext, keys: Iterable[str]) -> list[Item]:
    settings = context.settings
    game = settings.games[0].name
    own = settings.recipes.get(game, {}) if game and settings.game else {}

    def item(key: str) -> Item:
        value = settings.value_of(key)
        hint = sentences(
            meaning(key, value),
            tr("{game} sets this for itself.", game=game_name(game)) * (key in own),
            new_boards_warning(key) * bool(context.records.boards),
        )
        return Item(label(key), hint, partial(_edit, context, key), value_in_words(key, value))

    return [item(key) for key in keys]


def colour_item(context: ServiceContext) -> Item:
    colour, names = context.settings.colour.lower(), ["", *COLOURS]
    following = names[(names.index(colour) + 1) % len(names)] if colour in names else ""
    shown = tr(colour) if colour in COLOURS else colour or tr("navy")
    change = partial(try_change, context, "colour", following)
    return Item(label("colour"), tr("Each press tries another."), change, shown)


def offer_items(context: ServiceContext) -> list[Item]:
    settings, screens = context.settings, context.screens

    def make_first(name: str | None, now: float) -> None:
        screens.pop()
        try_change(context, "game", name or "", now)

    def switch(name: str | None, offered: bool, now: float) -> None:
        context.controls.change_setting("offered", offered, now, name)

    firsts = [Item(game_name(None), tr("Whatever the house rules say."), partial(make_first, None))]
    firsts += [
        Item(game_name(game.name), rules_in_words(game.rules)[0], partial(make_first, game.name))
        for game in settings.named_games
    ]
    first = Menu(
        screens, tr("ROLL starts"), lambda: firsts, start=game_name(settings.games[0].name)
    )
    return [
        Item(
            tr("ROLL starts"),
            tr("The game that one press starts. It is always on offer."),
            lambda now: screens.push(first),
            game_name(settings.games[0].name),
        ),
        *(
            Item(
                game_name(game.name),
                " ".join(rules_in_words(game.rules)[:3]),
                partial(switch, game.name, not game.offered),
                on_or_off(game.offered),
            )
            for game in settings.named_games
        ),
    ]
