"""A knock-out or a league on screen, and starting its matches."""

from collections.abc import Hashable, Iterator
from functools import partial

from hardware.buttons import Button
from kiosk.club.competition import MOST_ENTRANTS, Competition, How, Kind, Match
from kiosk.club.progress import Progress
from kiosk.rules.events import Player
from kiosk.rules.options import First
from kiosk.table.commands import Start
from kiosk.text import competitions as words
from kiosk.text.competitions import Namer
from kiosk.text.language import tr, tr_plural
from kiosk.text.settings import game_name
from kiosk.ui.club.drawing import draw_bracket, key_to_marks
from kiosk.ui.club.picking import WithPlayer, pick_player, spell_name
from kiosk.ui.club.setting_up import Entries
from kiosk.ui.context import PlayContext
from kiosk.ui.page import Page
from kiosk.ui.screen import Action, Actions, Screen
from kiosk.ui.theme import PANEL
from kiosk.ui.widgets.chooser import Chooser, Item
from kiosk.ui.widgets.grid import draw_grid
from kiosk.ui.widgets.menu import Menu
from kiosk.ui.widgets.question import tell

_TIMEOUT_SECONDS = 300.0


class _Organiser:
    """What players may do to one competition, with no PIN."""

    def __init__(self, context: PlayContext, competition_id: str) -> None:
        self.context, self._id = context, competition_id

    @property
    def progress(self) -> Progress:
        return self.context.club.progress(self._id)

    @property
    def name(self) -> Namer:
        context = self.context
        return words.namer(self.progress, context.club.roster, context.records.figures.removed_ids)

    def player(self, entrant: str) -> Player:
        return Player(entrant, self.name(entrant))

    def open_menu(self, title: str, items: list[Item]) -> None:
        self.context.screens.push(Menu(self.context.screens, title, lambda: items))

    def change(self, competition: Competition, now: float) -> None:
        self.context.club.change_competition(competition)
        open_competition(self.context, self._id)

    def _play(self, match: Match, now: float) -> None:
        if Start not in self.context.view.legal:
            tell(self.context.screens, tr("Not yet"), tr("Finish or end the game on the table."))
            return
        players = tuple(self.player(entrant) for entrant in match[:2] if entrant)
        self.context.send(Start(self.progress.competition.rules, players, self._id), now)

    def open_match(self, match: Match, now: float) -> None:
        competition, name = self.progress.competition, self.name
        game = game_name(self.context.view.settings.name_of(competition.rules))
        hint: str = tr("{game}. {name} throws first.", game=game, name=name(match.first or ""))
        hint = hint if competition.rules.first is First.SEAT else game
        items = [Item(tr("Play the match"), hint, partial(self._play, match), once=True)]
        for absent in filter(None, match[:2]):
            (present,) = match.pair - {absent}
            ruled = competition.ruled(match.pair, (present,), How.NO_SHOW)
            label = tr("{name} has not turned up", name=name(absent))
            hint = tr("The match goes to {name}.", name=name(present))
            items.append(Item(label, hint, partial(self.change, ruled), held=True))
        self.open_menu(words.pairing(match, name), items)

    def other_items(self) -> Iterator[Item]:
        progress = self.progress
        competition = progress.competition
        is_latest = self.context.club.latest(competition.kind) is progress
        shown = [match.result for match in progress.matches]
        no_shows = [r for r in competition.rulings if r.how is How.NO_SHOW and r in shown]
        if is_latest and progress.is_over:
            start = partial(_set_up, self.context, competition.kind)
            yield Item(tr("Start a new one"), tr("This one stays on the honours board."), start)
        if is_latest and no_shows and not competition.is_ended:
            (absent,) = no_shows[-1].pair.difference(no_shows[-1].winners)
            undo = partial(self.change, competition.unruled(no_shows[-1].pair))
            label = tr("{name} has turned up", name=self.name(absent))
            yield Item(label, tr("Take back the last no-show."), undo, held=True)


class Bracket(Chooser):
    timeout = _TIMEOUT_SECONDS

    def __init__(self, organiser: _Organiser) -> None:
        super().__init__(organiser.context.screens, words.title(organiser.progress), self._items)
        self._organiser = organiser

    def _items(self) -> list[Item]:
        organiser = self._organiser
        progress, name = organiser.progress, organiser.name
        state = words.state_of(progress, name)
        items = [
            Item(words.pairing(match, name), state, partial(organiser.open_match, match), once=True)
            for match in progress.ready
        ]
        return [*items, *organiser.other_items()] or [Item(tr("OK"), "", self._screens.back.run)]

    def draw(self, page: Page, now: float) -> None:
        progress, name, items = self._organiser.progress, self._organiser.name, self.items
        lit = progress.ready[self.place] if self.place < len(progress.ready) else None
        page.painter.box(page.body, PANEL)
        boxes = page.painter.part(draw_bracket, progress, name, page.body.inflate(-20, -14), lit)
        self._offer(page, items, dict(enumerate(boxes[match] for match in progress.ready)))
        page.status = " · ".join(filter(None, (self.title, key_to_marks(progress))))
        page.announce(words.state_of(progress, name), "" if lit else items[self.place].hint)


class LeagueTable(Screen):
    timeout = _TIMEOUT_SECONDS

    def __init__(self, organiser: _Organiser) -> None:
        self._organiser, self._page_turns, self._pages = organiser, 0, 1
        self.title = words.title(organiser.progress)

    @property
    def position(self) -> Hashable:
        return self.title, self._page_turns

    def _turn_page(self, now: float) -> None:
        self._page_turns += 1

    def _open_opponents(self, player: Player, now: float) -> None:
        organiser, items = self._organiser, []
        for match in organiser.progress.ready:
            if player.id in match.pair:
                (other,) = match.pair - {player.id}
                hint = words.pairing(match, organiser.name)
                items.append(
                    Item(organiser.name(other), hint, partial(organiser.open_match, match))
                )
        items.sort(key=lambda item: item.label.casefold())
        organiser.open_menu(tr("Who does {name} play?", name=player.name), items)

    def _choices(self) -> Iterator[Item]:
        organiser = self._organiser
        context, progress = organiser.context, organiser.progress
        competition, screens = progress.competition, context.screens
        waiting = {entrant for match in progress.ready for entrant in match.pair}
        here = list(map(organiser.player, sorted(waiting)))
        staying = {p.id for p in competition.entrants} - competition.dropped

        def may_join(player: Player) -> bool:
            member = context.club.roster.member(player.id)
            has_room = len(competition.entrants) < MOST_ENTRANTS or player.id in competition.dropped
            return has_room and staying.isdisjoint(member.ids if member else [player.id])

        def join(player: Player, now: float) -> None:
            context.club.change_roster(context.club.roster.including([player]))
            organiser.change(competition.joined_by(player), now)

        def confirm_leaving(player: Player, now: float) -> None:
            hint = tr("Their results stand, and they lose the matches that are left.")
            leave = partial(organiser.change, competition.left_by(player.id))
            label = tr("{name} drops out", name=player.name)
            organiser.open_menu(player.name, [Item(label, hint, leave, held=True)])

        def picking(label: str, hint: str, players: list[Player], take: WithPlayer) -> Item:
            return Item(label, hint, lambda now: pick_player(screens, label, hint, players, take))

        if here:
            hint = tr("Any two who have not met yet can play.")
            yield picking(tr("Play a match"), hint, here, self._open_opponents)
            hint = tr("A latecomer plays everyone too.")
            if others := [m.player for m in context.club.roster.current if may_join(m.player)]:
                yield picking(tr("A regular joins"), hint, others, join)
            if len(competition.entrants) < MOST_ENTRANTS:
                spell = partial(spell_name, screens, context.club, context.records, may_join, join)
                yield Item(tr("A new name joins"), hint, lambda now: spell())
            hint = tr("They can join again later.")
            yield picking(tr("Someone drops out"), hint, here, confirm_leaving)
        yield from organiser.other_items()

    def actions(self, now: float) -> Actions:
        organiser = self._organiser
        label = tr("More") if organiser.progress.is_over else tr("Play / join")
        choose = Action(label, lambda now: organiser.open_menu(self.title, list(self._choices())))
        paging = {Button.STAND: Action(tr("Next page"), self._turn_page)} if self._pages > 1 else {}
        return {Button.ROLL: choose, Button.FIX: organiser.context.screens.back} | paging

    def draw(self, page: Page, now: float) -> None:
        progress, name = self._organiser.progress, self._organiser.name
        lines, each = words.table_rows(progress, name), 12 if page.upright else 8
        self._pages = -(-len(lines) // each)
        shown = lines[self._page_turns % self._pages * each :][:each]
        draw_grid(page.painter, page.panel(self.title), [("", *words.table_headings()), *shown])
        page.announce(words.state_of(progress, name), words.tie_breaks())


def open_competition(context: PlayContext, competition_id: str) -> None:
    organiser = _Organiser(context, competition_id)
    context.screens.close_all()
    context.screens.push((LeagueTable if organiser.progress.table else Bracket)(organiser))


def _set_up(context: PlayContext, kind: Kind, now: float) -> None:
    context.screens.push(Entries(context, kind, partial(open_competition, context)))


def _honours(context: PlayContext) -> list[Item]:
    items = []
    for competition in reversed(context.club.club.competitions):
        organiser = _Organiser(context, competition.id)
        if (progress := organiser.progress).is_over:
            name, show = organiser.name, partial(_show, context, competition.id)
            champions = " & ".join(map(name, progress.champions))
            items.append(
                Item(words.title(progress), words.state_of(progress, name), show, champions)
            )
    return items


def _show(context: PlayContext, competition_id: str, now: float) -> None:
    open_competition(context, competition_id)


def competition_items(context: PlayContext) -> Iterator[Item]:
    hints = {
        Kind.KNOCK_OUT: tr("For 3 to 32 people in one night. Lose and you are out."),
        Kind.LEAGUE: tr("Everyone plays everyone, over as many weeks as it takes."),
    }
    for kind, hint in hints.items():
        if (latest := context.club.latest(kind)) and not latest.is_over:
            left = sum(not match.result for match in latest.matches)
            value = tr_plural("{n} match to play", "{n} matches to play", left)
            show = partial(_show, context, latest.competition.id)
            yield Item(words.kind_name(kind), hint, show, value)
        else:
            yield Item(words.kind_name(kind), hint, partial(_set_up, context, kind))
    if context.club.club.competitions:
        title, screens = tr("Honours board"), context.screens

        def open_honours(now: float) -> None:
            items = _honours(context)
            screens.push(Menu(screens, title, lambda: items))

        yield Item(title, tr("Every past champion."), open_honours)
