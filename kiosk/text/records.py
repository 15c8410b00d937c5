"""Which games a board of records is for."""

from dataclasses import asdict
from datetime import datetime

from kiosk.club.records import RecordKind, board_rules
from kiosk.rules.options import Format, Rules
from kiosk.settings.declaration import HOUSE_RULES
from kiosk.settings.games import NamedGame
from kiosk.settings.values import Settings
from kiosk.text.language import for_tr, tr
from kiosk.text.settings import game_name, label, meaning
from kiosk.text.terms import aim_of, rules_in_words
from kiosk.text.words import dated, sentences

_DICE = {
    RecordKind.CAMERA: for_tr("With real dice."),
    RecordKind.ENTERED: for_tr("With dice entered by button."),
    RecordKind.SOFTWARE: for_tr("With software dice."),
}


def board_title(game: NamedGame, last_played: datetime | None) -> str:
    name = game_name(game.name)
    if last_played and not game.offered:
        name = tr("{game} until {date}", game=name, date=dated(last_played.astimezone().date()))
    if game.rules.format is Format.TOTAL:
        return tr("{game}: best totals", game=name)
    return tr("{game}: most wins", game=name)


def _rule_in_words(key: str, rules: Rules) -> str:
    value = getattr(rules, key)
    if key in ("format", "rounds", "target"):
        return aim_of(rules)
    if isinstance(value, bool):
        words = for_tr("{rule} was on.") if value else for_tr("{rule} was off.")
        return tr(words, rule=label(key))
    return meaning(key, value)


def _how_it_differed(game: NamedGame, settings: Settings) -> list[str]:
    """From today's game of that name, if there is one."""
    games = (*settings.games, *settings.named_games)
    today = next((one.rules for one in games if one.name == game.name), None)
    then, now = asdict(game.rules), asdict(board_rules(today or game.rules))
    differences = [_rule_in_words(key, game.rules) for key in then if then[key] != now[key]]
    return list(dict.fromkeys(differences)) if today else rules_in_words(game.rules)


def explain_board(game: NamedGame, kind: RecordKind, settings: Settings) -> str:
    dice = tr(_DICE[kind])
    if game.offered:
        named = "" if game.rules.format is Format.TOTAL else tr("Only players with a name count.")
        return sentences(dice, named)
    if differences := _how_it_differed(game, settings):
        return sentences(dice, tr("Earlier rules: {rules}", rules=sentences(*differences)))
    return sentences(dice, tr("This game is no longer offered."))


def new_boards_warning(key: str) -> str:
    """To be shown before a setting is changed. It is empty if the records are not affected."""
    if key not in HOUSE_RULES or key == "names":
        return ""
    return tr("A change puts its games on new record boards. The old boards stay under Records.")
