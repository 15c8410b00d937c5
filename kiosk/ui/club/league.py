"""A league on screen: its table, its grid of results and its fixtures."""

from collections.abc import Hashable, Iterator
from functools import partial
from itertools import product

from hardware.buttons import Button
from kiosk.club.alphabet import alphabetical
from kiosk.club.competition import FEWEST_SEEDS, Competition
from kiosk.club.matches import Match
from kiosk.club.season import seeds_of
from kiosk.rules.events import Player
from kiosk.table.commands import JoinLeague
from kiosk.text import competitions as words
from kiosk.text import league_tables as tables
from kiosk.text.language import tr
from kiosk.text.words import sentences
from kiosk.ui.club.drawing import draw_results
from kiosk.ui.club.organiser import TIMEOUT_SECONDS, Organiser
from kiosk.ui.club.picking import WithPlayer, pick_player, spell_name
from kiosk.ui.club.setting_up import PlayOffs
from kiosk.ui.page import Page
from kiosk.ui.screen import Action, Actions, Screen
from kiosk.ui.widgets.chooser import Item
from kiosk.ui.widgets.grid import draw_grid
from kiosk.ui.widgets.menu import Menu, open_list

_GRID_SIDE = 8


class Fixtures(Menu):
    """A week at a time, from the one that is due."""

    timeout = TIMEOUT_SECONDS

    def __init__(self, organiser: Organiser) -> None:
        super().__init__(organiser.context.screens, "", lambda: list(self._items()))
        self._organiser = organiser
        due = organiser.competition.due(organiser.context.today())
        self._turn_to(due[-1].week or 1 if due else len(organiser.competition.weeks), 0)

    def _turn_to(self, week: int, now: float) -> None:
        weeks = len(self._organiser.competition.weeks)
        self._week = (week - 1) % weeks + 1
        self.title = tr("Week {number} of {weeks}", number=self._week, weeks=weeks)

    def _choose(self, match: Match, now: float) -> None:
        if match in self._organiser.competition.ready:
            self._organiser.open_match(match, now)

    def _items(self) -> Iterator[Item]:
        competition, name = self._organiser.competition, self._organiser.name
        matches = competition.weeks[self._week]
        resting = set(competition.entrants).difference(*(match.pair for match in matches))
        hint = sentences(*(tr("{name} has the week off.", name=name(one)) for one in resting))
        hint = hint or self._organiser.title
        for label, step in ((tr("Next week"), 1), (tr("The week before"), -1)):
            yield Item(label, hint, partial(self._turn_to, self._week + step))
        for match in matches:
            note = tr("Any fixture can be played early.") if match.is_ready else hint
            choose = partial(self._choose, match)
            yield Item(words.pairing(match, name), note, choose, words.how_it_went(match))


class LeagueTable(Screen):
    """Yellow turns the table's pages, and then the grid's."""

    timeout = TIMEOUT_SECONDS

    def __init__(self, organiser: Organiser) -> None:
        self._organiser, self._page, self._rows = organiser, 0, _GRID_SIDE
        self.title = organiser.title

    @property
    def position(self) -> Hashable:
        return self.title, self._page

    @property
    def _table_pages(self) -> int:
        return -(-len(self._organiser.competition.entrants) // self._rows)

    @property
    def _grid_pages(self) -> list[tuple[int, ...]]:
        """The first row and the first column of each."""
        starts = range(0, len(self._organiser.competition.entrants), _GRID_SIDE)
        return list(product(starts, repeat=2))

    @property
    def _next_page(self) -> int:
        return (self._page + 1) % (self._table_pages + len(self._grid_pages))

    def _turn_page(self, now: float) -> None:
        self._page = self._next_page

    def _open_opponents(self, player: Player, now: float) -> None:
        organiser, name, items = self._organiser, self._organiser.name, dict[str, Item]()
        for match in organiser.competition.ready:
            if player.id in match.pair:
                (other,) = match.pair - {player.id}
                week, opening = (
                    words.week_name(match.week or 0),
                    partial(organiser.open_match, match),
                )
                items.setdefault(
                    other, Item(name(other), words.pairing(match, name), opening, week)
                )
        title = tr("Who does {name} play?", name=player.name)
        open_list(organiser.context.screens, title, list(items.values()))

    def _choices(self) -> Iterator[Item]:
        organiser = self._organiser
        context, competition = organiser.context, organiser.competition

        def is_out(player: Player) -> bool:
            return player.id not in competition.people

        def join(player: Player, now: float) -> None:
            organiser.change(JoinLeague(competition.id, player), now)

        def picking(label: str, hint: str, players: list[Player], take: WithPlayer) -> Item:
            pick = partial(pick_player, context.screens, label, hint, players, take)
            return Item(label, hint, lambda now: pick())

        if waiting := {entrant for match in competition.ready for entrant in match.pair}:
            here = [Player(entrant, organiser.name(entrant)) for entrant in waiting]
            hint = tr("Any fixture can be played early.")
            yield picking(tr("Play a match"), hint, here, self._open_opponents)
        elif len(seeds_of(competition, context.view.roster)) >= FEWEST_SEEDS:
            hint = tr("A knock-out, seeded from this table.")
            yield Item(tr("Play-offs"), hint, lambda now: context.screens.push(PlayOffs(organiser)))
        hint = tr("Week by week, with the results.")
        yield Item(tr("Fixtures"), hint, lambda now: context.screens.push(Fixtures(organiser)))
        if competition.takes_latecomers:
            hint = tr("A latecomer plays everyone too.")
            if others := list(filter(is_out, context.regulars())):
                yield picking(tr("A regular joins"), hint, others, join)
            yield Item(tr("A new name joins"), hint, lambda now: spell_name(context, is_out, join))
        yield from organiser.other_items()

    def actions(self, now: float) -> Actions:
        organiser, screens = self._organiser, self._organiser.context.screens
        label = tr("More") if organiser.competition.is_over else tr("Play / fixtures")
        coming = {0: tr("The table"), self._table_pages: tr("Results")}
        return {
            Button.ROLL: Action(
                label, lambda now: open_list(screens, self.title, [*self._choices()])
            ),
            Button.STAND: Action(coming.get(self._next_page, tr("Next page")), self._turn_page),
            Button.FIX: screens.back,
        }

    def _draw_results(self, page: Page, competition: Competition, row: int, column: int) -> None:
        name = self._organiser.name
        entrants = sorted(competition.entrants, key=lambda entrant: alphabetical(name(entrant)))
        down, across = slice(row, row + _GRID_SIDE), slice(column, column + _GRID_SIDE)
        cells = [line[across] for line in tables.grid(competition, entrants)[down]]
        names = list(map(name, entrants))
        draw_results(page.painter, page.panel(self.title), names[down], names[across], cells)
        page.say(tables.how_to_read_the_grid(competition))

    def draw(self, page: Page, now: float) -> None:
        competition, name = self._organiser.competition, self._organiser.name
        self._rows, page.status = 16 if page.upright else 8, tables.key_to_marks(competition)
        if self._page >= self._table_pages:
            corner = self._grid_pages[(self._page - self._table_pages) % len(self._grid_pages)]
            self._draw_results(page, competition, *corner)
            return
        shown = tables.table_rows(competition, name)[self._page * self._rows :][: self._rows]
        draw_grid(page.painter, page.panel(self.title), [("", *tables.table_headings()), *shown])
        page.announce(words.state_of(competition, name), tables.tie_breaks())
