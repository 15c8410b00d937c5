"""What an idle table shows: one turn as a lesson, beside the records."""

from functools import partial

from pygame import FRect

from hardware.buttons import Button
from kiosk.competitions.competition import Kind
from kiosk.rules.options import Rules
from kiosk.rules.turn import Turn
from kiosk.table.commands import Start
from kiosk.text.camera import dice_status
from kiosk.text.competitions import namer
from kiosk.text.settings import berth_names, game_name
from kiosk.text.terms import aim_of
from kiosk.ui.board.deck import Deck
from kiosk.ui.board.reveal import TUMBLE_SECONDS
from kiosk.ui.club.drawing import draw_summary
from kiosk.ui.context import PlayContext
from kiosk.ui.page import Page
from kiosk.ui.play.games import open_games, open_more
from kiosk.ui.play.records import draw_board, kinds_in_order
from kiosk.ui.screen import Action, Actions, Screen

_BEAT_SECONDS, _STANDINGS_SECONDS = 3.0, 15.0


def _lesson(rules: Rules) -> list[tuple[Turn, str, str, str]]:
    """Five beats, each a turn with its heading, its second line and its message."""
    (one, two, three), (ship, captain, crew) = rules.berths, berth_names(rules)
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
    def __init__(self, context: PlayContext) -> None:
        self._context = context
        self._since: float | None = None

    def restart(self) -> None:
        self._since = None

    def actions(self, now: float) -> Actions:
        context = self._context
        default, *others = context.view.settings.games
        play = f"Play {default.name}" if default.name else "Play"
        actions = {
            Button.ROLL: Action(play, context.sender(Start(default.rules)), once=True),
            Button.FIX: Action("League / menu", partial(open_more, context)),
        }
        if others:
            label = f"{game_name(others[0].name)} / other games"
            actions[Button.STAND] = Action(label, partial(open_games, context))
        return actions

    def draw(self, page: Page, now: float) -> None:
        view, game = self._context.view, self._context.view.settings.games[0]
        self._since = now if self._since is None else self._since
        first, second = page.halves()
        deck, beats = Deck(page.painter, first), _lesson(game.rules)
        beat, age = divmod((now - self._since) % (len(beats) * _BEAT_SECONDS), _BEAT_SECONDS)
        (turn, heading, line, message), before = beats[int(beat)], beats[max(int(beat) - 1, 0)][0]
        if turn == before:
            deck.draw_turn(Turn(game.rules), turn, age=1)
            real = view.camera_in_play and not view.rolls_for_people
            deck.draw_note(
                "Press ROLL, or throw five dice, to play" if real else "Press ROLL to play"
            )
        elif age < TUMBLE_SECONDS:
            deck.draw_tumble(before, before.dice_to_throw, age)
        else:
            deck.draw_turn(before, turn, age - TUMBLE_SECONDS)
        deck.draw_heading(heading, line)
        self._draw_standings(page, second, int((now - self._since) / _STANDINGS_SECONDS))
        page.status = dice_status(view)
        page.say(message)

    def _draw_standings(self, page: Page, area: FRect, turn: int) -> None:
        """The latest league, the latest knock-out and the records take turns."""
        view, club, records = self._context.view, self._context.club, self._context.records
        shown = [*filter(None, map(club.latest, reversed(Kind))), None]
        if progress := shown[turn % len(shown)]:
            name = namer(progress, club.roster, records.figures.removed_ids)
            draw_summary(page, progress, name, area)
        else:
            draw_board(page, records, view.settings.games[0], kinds_in_order(view)[0], area)
