"""What an idle table shows: one turn as a lesson, beside the records."""

from collections.abc import Sequence
from functools import partial

from hardware.buttons import Button
from kiosk.narration.terms import aim_of
from kiosk.narration.words import listed
from kiosk.rules.options import Rules
from kiosk.rules.turn import Turn
from kiosk.settings.games import HOUSE_GAME, NamedGame
from kiosk.ui.board.camera_view import dice_status
from kiosk.ui.board.deck import Deck
from kiosk.ui.board.reveal import TUMBLE_SECONDS
from kiosk.ui.console import Console
from kiosk.ui.page import Page
from kiosk.ui.play.games import GameCards, more
from kiosk.ui.play.records import RecordPages, draw_board
from kiosk.ui.screen import Action, Actions, Screen

_BEAT_SECONDS = 3.0


def _lesson(rules: Rules) -> list[tuple[Turn, str, str, str]]:
    """Five beats, each a turn with its heading, its second line and its message."""
    (one, two, three), (ship, captain, crew) = rules.berths, rules.berth_names
    spare = [face for face in range(1, 7) if face not in rules.berths]
    start = Turn(rules)
    first = start.after((one, three, spare[0], spare[0], spare[2]))
    second = first.after((two, *spare))
    third = second.after((three, 6, 5))
    return [
        (
            start,
            "Five dice",
            "Three throws",
            f"Bank a {one}, a {two} and a {three}, in that order.",
        ),
        (
            first,
            f"A {one}",
            f"is your {ship}",
            f"The {one} is banked. The {three} came too early, so it is thrown again.",
        ),
        (second, f"A {two}", f"is your {captain}", "Throw only the dice that are not banked."),
        (
            third,
            f"A {three}",
            f"is your {crew}",
            "All three are aboard. Without them, you score nothing.",
        ),
        (
            third,
            "The cargo",
            f"scores {third.score}",
            f"The other two dice are your score. {aim_of(rules)}.",
        ),
    ]


class Attract(Screen):
    def __init__(self, console: Console) -> None:
        self._console = console
        self.since: float | None = None

    def _cards(self, games: Sequence[NamedGame], spare: Action, label: str) -> Action:
        return Action(
            label, lambda now: self._console.screens.push(GameCards(self._console, games, spare))
        )

    def actions(self, now: float) -> Actions:
        console = self._console
        default, *others = console.settings.games
        first, second = others[:3], others[3:5]
        records = Action("Records", lambda now: console.screens.push(RecordPages(console)))
        names = [game.name for game in first]
        actions = {
            Button.ROLL: Action(
                "Play" if default.name == HOUSE_GAME else f"Play {default.name}",
                partial(console.start, default.rules),
                once=True,
            ),
            Button.STAND: records,
            Button.FIX: more(console),
        }
        if first:
            label = listed(names) if len(listed(names)) < 20 else f"{names[0]} and others"
            actions[Button.STAND] = self._cards(first, console.screens.back, label)
        if second:
            label = ", ".join(game.name for game in second)
            actions[Button.FIX] = self._cards(
                second, more(console), f"{label}, more" if len(label) < 20 else "More"
            )
        return actions

    def draw(self, page: Page, now: float) -> None:
        table, game = self._console.table, self._console.settings.games[0]
        self.since = now if self.since is None else self.since
        first, second = page.halves()
        deck, beats = Deck(page.painter, first), _lesson(game.rules)
        beat, age = divmod((now - self.since) % (len(beats) * _BEAT_SECONDS), _BEAT_SECONDS)
        (turn, heading, line, message), before = beats[int(beat)], beats[max(int(beat) - 1, 0)][0]
        if turn == before:
            deck.draw_turn(Turn(game.rules), turn, age=1)
            real = table.camera_in_play and not table.rolls_for_people
            deck.draw_note(
                "Press ROLL, or throw five dice, to play" if real else "Press ROLL to play"
            )
        elif age < TUMBLE_SECONDS:
            deck.draw_tumble(before, before.dice_to_throw, age)
        else:
            deck.draw_turn(before, turn, age - TUMBLE_SECONDS)
        deck.draw_heading(heading, line)
        dice = "software" if table.rolls_for_people else "real"
        draw_board(page, table, game, dice, second)
        page.status = dice_status(table)
        page.say(message)
