"""A knock-out or a league on screen, and starting its matches."""

from collections.abc import Hashable, Iterator
from functools import partial

from hardware.buttons import Button
from kiosk.club.alphabet import alphabetical
from kiosk.club.competition import Competition, Kind
from kiosk.club.matches import Match
from kiosk.club.rulings import Ruling, Verdict
from kiosk.rules.events import Player
from kiosk.rules.options import First
from kiosk.table.commands import CompetitionCommand, JoinLeague, MakeRuling, StartMatch
from kiosk.text import competitions as words
from kiosk.text.language import tr, tr_plural
from kiosk.text.settings import game_name
from kiosk.ui.club.drawing import draw_bracket, key_to_marks
from kiosk.ui.club.picking import WithPlayer, pick_player, spell_name
from kiosk.ui.club.setting_up import Entries
from kiosk.ui.context import PlayContext
from kiosk.ui.page import Page
from kiosk.ui.screen import Action, Actions, Screen
from kiosk.ui.service.rulings import open_rulings
from kiosk.ui.theme import PANEL
from kiosk.ui.widgets.chooser import Chooser, Item
from kiosk.ui.widgets.grid import draw_grid
from kiosk.ui.widgets.menu import open_list
from kiosk.ui.widgets.question import tell

_TIMEOUT_SECONDS = 300.0


class _Organiser:
    """What the screens of a knock-out and of a league both offer."""

    def __init__(self, context: PlayContext, competition_id: str) -> None:
        self.context, self._id = context, competition_id

    @property
    def competition(self) -> Competition:
        return self.context.view.club.competition(self._id)

    @property
    def title(self) -> str:
        return words.title(self.competition, self.context.view.club)

    def change(self, command: CompetitionCommand, now: float) -> None:
        open_competition(self.context, self._id)
        self.context.change_club(command, now)

    def _play(self, match: Match, now: float) -> None:
        if StartMatch in self.context.view.legal:
            self.context.send(StartMatch(self._id, match.pair), now)
        else:
            tell(self.context.screens, tr("Not yet"), tr("Finish or end the game on the table."))

    def open_match(self, match: Match, now: float) -> None:
        context, competition, name = self.context, self.competition, self.context.entrant_name
        hint = game_name(context.view.settings.name_of(competition.rules))
        if competition.adjournment(match.pair):
            hint = tr("It goes on from where it was stopped.")
        elif competition.rules.first is First.SEAT:
            hint = tr("{game}. {name} throws first.", game=hint, name=name(match.first or ""))
        items = [Item(tr("Play the match"), hint, partial(self._play, match), once=True)]
        for absent in filter(None, match[:2]):
            (present,) = match.pair - {absent}
            ruling = Ruling(Verdict.NO_SHOW, match.pair, (present,), context.today())
            rule = context.with_pin(partial(self.change, MakeRuling(self._id, ruling)))
            hint = tr("The match goes to {name}. It needs the PIN.", name=name(present))
            items.append(Item(tr("{name} has not turned up", name=name(absent)), hint, rule))
        open_list(context.screens, words.pairing(match, name), items)

    def other_items(self) -> Iterator[Item]:
        context, kind = self.context, self.competition.kind
        if not context.view.club.running(kind):
            start = partial(_set_up, context, kind)
            yield Item(tr("Start a new one"), tr("This one stays on the honours board."), start)
        hint = tr("No-shows, drop-outs and wrong results. It needs the PIN.")
        yield Item(tr("Rulings"), hint, context.with_pin(partial(open_rulings, context, self._id)))


class Bracket(Chooser):
    timeout = _TIMEOUT_SECONDS

    def __init__(self, organiser: _Organiser) -> None:
        super().__init__(organiser.context.screens, organiser.title, self._items)
        self._organiser = organiser

    def _items(self) -> list[Item]:
        organiser = self._organiser
        competition, name = organiser.competition, organiser.context.entrant_name
        state = words.state_of(competition, name)
        items = [
            Item(words.pairing(match, name), state, partial(organiser.open_match, match), once=True)
            for match in competition.ready
        ]
        return [*items, *organiser.other_items()]

    def draw(self, page: Page, now: float) -> None:
        competition, context, items = (
            self._organiser.competition,
            self._organiser.context,
            self.items,
        )
        lit = competition.ready[self.place] if self.place < len(competition.ready) else None
        page.painter.box(page.body, PANEL)
        boxes = page.painter.part(
            draw_bracket, competition, context.view.roster, page.body.inflate(-20, -14), lit
        )
        self._offer(page, items, dict(enumerate(boxes[match] for match in competition.ready)))
        page.status = " · ".join(filter(None, (self.title, key_to_marks(competition))))
        page.announce(
            words.state_of(competition, context.entrant_name), "" if lit else items[self.place].hint
        )


class LeagueTable(Screen):
    timeout = _TIMEOUT_SECONDS

    def __init__(self, organiser: _Organiser) -> None:
        self._organiser, self._page_turns, self._pages = organiser, 0, 1
        self.title = organiser.title

    @property
    def position(self) -> Hashable:
        return self.title, self._page_turns

    def _turn_page(self, now: float) -> None:
        self._page_turns += 1

    def _open_opponents(self, player: Player, now: float) -> None:
        organiser, name, items = self._organiser, self._organiser.context.entrant_name, []
        for match in organiser.competition.ready:
            if player.id in match.pair:
                (other,) = match.pair - {player.id}
                open_match = partial(organiser.open_match, match)
                items.append(Item(name(other), words.pairing(match, name), open_match))
        items.sort(key=lambda item: alphabetical(item.label))
        open_list(organiser.context.screens, tr("Who does {name} play?", name=player.name), items)

    def _choices(self) -> Iterator[Item]:
        organiser = self._organiser
        context, competition = organiser.context, organiser.competition

        def is_out(player: Player) -> bool:
            return player.id not in competition.entrants

        def join(player: Player, now: float) -> None:
            organiser.change(JoinLeague(competition.id, player), now)

        def picking(label: str, hint: str, players: list[Player], take: WithPlayer) -> Item:
            pick = partial(pick_player, context.screens, label, hint, players, take)
            return Item(label, hint, lambda now: pick())

        if waiting := {entrant for match in competition.ready for entrant in match.pair}:
            here = [Player(entrant, context.entrant_name(entrant)) for entrant in waiting]
            hint = tr("Any two who have not met yet can play.")
            yield picking(tr("Play a match"), hint, here, self._open_opponents)
        if competition.takes_latecomers:
            hint = tr("A latecomer plays everyone too.")
            if others := list(filter(is_out, context.regulars())):
                yield picking(tr("A regular joins"), hint, others, join)
            yield Item(tr("A new name joins"), hint, lambda now: spell_name(context, is_out, join))
        yield from organiser.other_items()

    def actions(self, now: float) -> Actions:
        organiser = self._organiser
        label = tr("More") if organiser.competition.is_over else tr("Play / join")
        choose = Action(
            label,
            lambda now: open_list(organiser.context.screens, self.title, list(self._choices())),
        )
        paging = {Button.STAND: Action(tr("Next page"), self._turn_page)} if self._pages > 1 else {}
        return {Button.ROLL: choose, Button.FIX: organiser.context.screens.back} | paging

    def draw(self, page: Page, now: float) -> None:
        competition, name = self._organiser.competition, self._organiser.context.entrant_name
        lines, each = words.table_rows(competition, name), 12 if page.upright else 8
        self._pages = -(-len(lines) // each)
        shown = lines[self._page_turns % self._pages * each :][:each]
        draw_grid(page.painter, page.panel(self.title), [("", *words.table_headings()), *shown])
        page.announce(words.state_of(competition, name), words.tie_breaks())


def open_competition(context: PlayContext, competition_id: str) -> None:
    organiser = _Organiser(context, competition_id)
    context.screens.close_all()
    context.screens.push((LeagueTable if organiser.competition.table else Bracket)(organiser))


def _set_up(context: PlayContext, kind: Kind, now: float) -> None:
    context.screens.push(Entries(context, kind, partial(open_competition, context)))


def _open_honours(context: PlayContext, now: float) -> None:
    name, items = context.entrant_name, []
    for past in reversed(context.view.club.competitions):
        if past.is_over:
            show, champions = (
                partial(_show, context, past.id),
                " & ".join(map(name, past.champions)),
            )
            items.append(
                Item(
                    words.title(past, context.view.club),
                    words.state_of(past, name),
                    show,
                    champions,
                )
            )
    open_list(context.screens, tr("Honours board"), items)


def _show(context: PlayContext, competition_id: str, now: float) -> None:
    open_competition(context, competition_id)


def competition_items(context: PlayContext) -> Iterator[Item]:
    hints = {
        Kind.KNOCK_OUT: tr("For 3 to 32 people in one night. Lose and you are out."),
        Kind.LEAGUE: tr("Everyone plays everyone, over as many weeks as it takes."),
    }
    club = context.view.club
    for kind, hint in hints.items():
        for competition in (running := club.running(kind)):
            left = sum(not match.result for match in competition.matches)
            value = tr_plural("{n} match to play", "{n} matches to play", left)
            label = words.title(competition, club) if len(running) > 1 else words.kind_name(kind)
            yield Item(label, hint, partial(_show, context, competition.id), value)
        if not running:
            yield Item(words.kind_name(kind), hint, partial(_set_up, context, kind))
    if club.competitions:
        yield Item(tr("Honours board"), tr("Every past champion."), partial(_open_honours, context))
