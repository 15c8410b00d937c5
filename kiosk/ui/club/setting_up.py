"""Setting a competition up: its name, its game, who is in it, and the draw."""

from collections.abc import Callable, Iterator
from functools import partial

from kiosk.club.competition import (
    FEWEST_ENTRANTS,
    FEWEST_SEEDS,
    LONGEST_NAME,
    MOST_ENTRANTS,
    Kind,
)
from kiosk.club.season import seeds_of
from kiosk.rules.events import Player
from kiosk.settings.games import NamedGame
from kiosk.table.commands import MakeDraw
from kiosk.text.competitions import kind_name, play_off_name
from kiosk.text.language import tr, tr_plural
from kiosk.text.settings import game_name
from kiosk.text.words import listed
from kiosk.ui.club.organiser import Organiser
from kiosk.ui.club.picking import MOST_IN_ONE_LIST, pick_player, spell_name
from kiosk.ui.context import PlayContext
from kiosk.ui.widgets.chooser import Item
from kiosk.ui.widgets.menu import Menu
from kiosk.ui.widgets.question import tell
from kiosk.ui.widgets.speller import Speller

_USUAL_PLAY_OFF = 4


class _SettingUp(Menu):
    timeout, gives_way = 600.0, False

    def __init__(self, context: PlayContext, title: str, then: Callable[[str], None]) -> None:
        """`then` is given the new competition's id."""
        super().__init__(context.screens, title, lambda: list(self._items()))
        self._context, self._then = context, then
        self._game, self._name = context.view.settings.games[0], ""

    def _items(self) -> Iterator[Item]:
        hint = tr("With none, it goes by today's date.")
        yield Item(tr("Name"), hint, self._spell_name, self._name or tr("None"))
        hint = tr("Every match is one game of this.")
        yield Item(tr("Game"), hint, self._next_game, game_name(self._game.name))

    def _spell_name(self, now: float) -> None:
        def take(name: str, now: float) -> None:
            self._name = name

        self._screens.push(Speller(self._screens, tr("Name"), LONGEST_NAME, take, self._name))

    def _next_game(self, now: float) -> None:
        games = self._context.view.settings.games
        self._game = games[games.index(self._game) + 1 - len(games) if self._game in games else 0]

    def _draw(self, draw: MakeDraw, now: float) -> None:
        if self._context.change_club(draw, now):
            self._then(self._context.view.club.competitions[-1].id)


class Entries(_SettingUp):
    def __init__(self, context: PlayContext, kind: Kind, then: Callable[[str], None]) -> None:
        super().__init__(context, kind_name(kind), then)
        self._kind, self._legs = kind, 1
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

    def _switch_legs(self, now: float) -> None:
        self._legs = 3 - self._legs

    def _items(self) -> Iterator[Item]:
        context, count = self._context, len(self._entrants)
        entered = tr_plural("{n} player", "{n} players", count)
        hint = tr("The draw is random, and fixes the rules.")
        if count < FEWEST_ENTRANTS:
            hint = tr("Enter {least} to {most} players.", least=FEWEST_ENTRANTS, most=MOST_ENTRANTS)
        given = self._game.rules, tuple(self._entrants), context.today(), self._name, self._legs
        draw = partial(self._draw, MakeDraw(self._kind, *given))
        yield Item(tr("Make the draw"), hint, draw, entered, once=True)
        yield from super()._items()
        if self._kind is Kind.LEAGUE:
            often = tr("Once") if self._legs == 1 else tr("Twice")
            hint = tr("If twice, each throws last in one of the two.")
            yield Item(tr("Each pair meets"), hint, self._switch_legs, often)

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


class PlayOffs(_SettingUp):
    def __init__(self, league: Organiser) -> None:
        super().__init__(league.context, tr("Play-offs"), league.show)
        rules, view = league.competition.rules, league.context.view
        self._seeds = seeds_of(league.competition, view.roster)
        self._count = min(_USUAL_PLAY_OFF, len(self._seeds))
        own = NamedGame(view.settings.name_of(rules), rules, True)
        self._game = next((game for game in view.settings.games if game.rules == rules), own)
        self._name = play_off_name(league.competition)

    def _one_more(self, now: float) -> None:
        self._count = self._count + 1 if self._count < len(self._seeds) else FEWEST_SEEDS

    def _items(self) -> Iterator[Item]:
        seeds, today = self._seeds[: self._count], self._context.today()
        draw = MakeDraw(Kind.KNOCK_OUT, self._game.rules, seeds, today, self._name, is_seeded=True)
        hint = tr("The best plays the worst, and throws last.")
        yield Item(tr("Make the draw"), hint, partial(self._draw, draw), once=True)
        top = tr("The top {count}", count=self._count)
        yield Item(tr("Who plays"), listed([seed.name for seed in seeds]), self._one_more, top)
        yield from super()._items()
