"""Setting a competition up: its game, who is in it, and the draw."""

from collections.abc import Callable, Iterator
from functools import partial

from kiosk.club.competition import FEWEST_ENTRANTS, MOST_ENTRANTS, Kind
from kiosk.rules.events import Player
from kiosk.table.commands import MakeDraw
from kiosk.text.competitions import kind_name
from kiosk.text.language import tr, tr_plural
from kiosk.text.settings import game_name
from kiosk.ui.club.picking import MOST_IN_ONE_LIST, pick_player, spell_name
from kiosk.ui.context import PlayContext
from kiosk.ui.widgets.chooser import Item
from kiosk.ui.widgets.menu import Menu
from kiosk.ui.widgets.question import tell


class Entries(Menu):
    timeout, gives_way = 600.0, False

    def __init__(self, context: PlayContext, kind: Kind, then: Callable[[str], None]) -> None:
        """`then` is given the new competition's id."""
        super().__init__(context.screens, kind_name(kind), lambda: list(self._items()))
        self._context, self._kind, self._then = context, kind, then
        self._game = context.view.settings.games[0]
        self._listed = context.regulars()[:MOST_IN_ONE_LIST]
        self._entrants: list[Player] = []

    def _enter(self, player: Player, now: float) -> None:
        """Or withdraw, if they are in already."""
        if player in self._entrants:
            self._entrants.remove(player)
        elif len(self._entrants) < MOST_ENTRANTS:
            self._entrants.append(player)
            self._listed[:0] = [player] * (player not in self._listed)
        else:
            words = tr("There is room for {n} players.", n=MOST_ENTRANTS)
            tell(self._screens, tr("Table full"), words)

    def _next_game(self, now: float) -> None:
        games = self._context.view.settings.games
        self._game = games[(games.index(self._game) + 1) % len(games)]

    def _draw(self, now: float) -> None:
        context = self._context
        draw = MakeDraw(self._kind, self._game.rules, tuple(self._entrants), context.today())
        if context.change_club(draw, now):
            self._then(context.view.club.competitions[-1].id)

    def _items(self) -> Iterator[Item]:
        context, count = self._context, len(self._entrants)
        entered = tr_plural("{n} player", "{n} players", count)
        hint = tr("The draw is random, and fixes the rules.")
        if count < FEWEST_ENTRANTS:
            hint = tr("Enter {least} to {most} players.", least=FEWEST_ENTRANTS, most=MOST_ENTRANTS)
        yield Item(tr("Make the draw"), hint, self._draw, entered, once=True)
        hint = tr("Every match is one game of this.")
        yield Item(tr("Game"), hint, self._next_game, game_name(self._game.name))

        def is_out(player: Player) -> bool:
            return all(player.id != entrant.id for entrant in self._entrants)

        hint = tr_plural("{n} player has entered.", "{n} players have entered.", count)
        yield Item(tr("New name"), hint, lambda now: spell_name(context, is_out, self._enter))
        if len(regulars := context.regulars()) > MOST_IN_ONE_LIST:
            title, others = tr("More names"), list(filter(is_out, regulars))
            pick = partial(pick_player, self._screens, title, hint, others, self._enter)
            yield Item(title, hint, lambda now: pick())
        for player in self._listed:
            is_in = player in self._entrants
            verb = tr("Withdraw") if is_in else tr("Enter {name}", name=player.name)
            enter = partial(self._enter, player)
            yield Item(player.name, hint, enter, tr("In") if is_in else "", once=True, verb=verb)
