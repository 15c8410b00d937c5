"""Every setting as a form, made from its declaration."""

from collections.abc import Mapping
from functools import partial

from kiosk.phones.sheet import Done, Field, Filled, Sheet, choice
from kiosk.phones.visit import Visit
from kiosk.settings.declaration import HOUSE_RULES, SETTINGS, TABLE_SETTINGS, Setting, Value
from kiosk.settings.games import LONGEST_NAME
from kiosk.settings.pins import SECRET_KEYS
from kiosk.text.choices import value_in_words
from kiosk.text.language import tr
from kiosk.text.records import new_boards_warning
from kiosk.text.settings import explanation, game_name, label, meaning
from kiosk.text.terms import aim_of

_TABLE = {key: one for key, one in TABLE_SETTINGS.items() if key not in SECRET_KEYS}
_LONGEST_TEXT = 2000


def _as_text(value: Value) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _field(setting: Setting, value: Value) -> Field:
    key, allowed = setting.key, setting.allowed
    if isinstance(allowed, tuple):
        words = {str(each): value_in_words(key, each) for each in allowed}
        return choice(key, label(key), words, str(value))._replace(hint=meaning(key, value))
    field = Field(key, label(key), "text", _as_text(value), explanation(key)[0], most=_LONGEST_TEXT)
    if isinstance(allowed, range):
        return field._replace(kind="number", least=allowed[0], most=allowed[-1])
    return field._replace(kind="tick") if allowed else field


def _changes(filled: Filled, shown: Mapping[str, Value]) -> dict[str, Value]:
    given = {key: SETTINGS[key].parse(filled[key]) for key in shown if key in filled}
    return {key: value for key, value in given.items() if value != shown[key]}


def _add_form(
    sheet: Sheet, visit: Visit, values: Mapping[str, Value], game: str | None = None
) -> None:
    def save(filled: Filled) -> Done:
        changes = _changes(filled, values)
        visit.context.controls.change_settings(changes, visit.now, game)
        warnings = dict.fromkeys(filter(None, map(new_boards_warning, changes)))
        return Done(" ".join([tr("Saved."), *warnings]))

    # The name changes with the values, so that an old page cannot put old values back.
    name = f"settings-{hash(tuple(values.values()))}"
    fields = (_field(SETTINGS[key], value) for key, value in values.items())
    sheet.form(name, fields, tr("Save"), save)


def house_rules_page(sheet: Sheet, visit: Visit) -> None:
    sheet.heading(tr("House rules"))
    sheet.text(tr("Every game takes these, apart from the few that it sets itself."), "quiet")
    _add_form(sheet, visit, {key: visit.view.settings.value_of(key) for key in HOUSE_RULES})


def table_page(sheet: Sheet, visit: Visit) -> None:
    sheet.heading(tr("The table's settings"))
    sheet.text(tr("Pins, the mains and a camera's clip apply from the next start."), "quiet")
    _add_form(sheet, visit, {key: visit.view.settings.value_of(key) for key in _TABLE})


def _offer(visit: Visit, filled: Filled) -> Done:
    for number, game in enumerate(visit.view.settings.named_games):
        if (wanted := filled[f"game-{number}"] == "true") != game.offered:
            visit.context.controls.change_setting("offered", wanted, visit.now, game.name)
    return Done(tr("Saved."))


def _add_game(visit: Visit, filled: Filled) -> Done:
    name = visit.clean_name(filled["name"], LONGEST_NAME)
    visit.context.controls.change_setting("offered", True, visit.now, name)
    number = [game.name.lower() for game in visit.view.settings.named_games if game.name].index(
        name.lower()
    )
    return Done(go=f"/landlord/game/{number}")


def games_page(sheet: Sheet, visit: Visit) -> None:
    games = list(enumerate(visit.view.settings.named_games))
    sheet.heading(tr("Games on offer"))
    ticks = (
        Field(f"game-{n}", game_name(one.name), "tick", _as_text(one.offered)) for n, one in games
    )
    sheet.form(f"offer-{len(games)}", ticks, tr("Save"), partial(_offer, visit))
    sheet.heading(tr("Each game's own rules"))
    sheet.links((game_name(one.name), f"/landlord/game/{n}", "") for n, one in games)
    name = Field("name", tr("A new game's name"), most=LONGEST_NAME)
    sheet.form("new-game", [name], tr("Add the game"), partial(_add_game, visit))


def game_page(sheet: Sheet, visit: Visit, number: str) -> None:
    game = visit.view.settings.named_games[int(number)]
    sheet.heading(game_name(game.name))
    sheet.text(aim_of(game.rules), "quiet")
    _add_form(sheet, visit, {key: getattr(game.rules, key) for key in HOUSE_RULES}, game.name)
