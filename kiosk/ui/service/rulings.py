"""What only the landlord may do to a competition. All of it can be taken back."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from kiosk.club.competition import Competition, Kind
from kiosk.club.matches import Match
from kiosk.club.rulings import Ruling, Verdict
from kiosk.rules.events import Player
from kiosk.table.commands import CompetitionCommand, MakeRuling, TakeRulingBack
from kiosk.text import competitions as words
from kiosk.text.club import ruling_in_words
from kiosk.text.language import tr
from kiosk.text.words import dated, sentences
from kiosk.ui.club.picking import WithPlayer, pick_player
from kiosk.ui.context import ScreenContext
from kiosk.ui.screen import Run
from kiosk.ui.widgets.chooser import Item
from kiosk.ui.widgets.menu import Menu, open_list
from kiosk.ui.widgets.question import confirm, tell


class RulingsMenu(Menu):
    timeout, gives_way = 60.0, False

    def __init__(self, context: ScreenContext, competition_id: str) -> None:
        self._context, self._id = context, competition_id
        title = words.title(self._competition, context.view.club)
        super().__init__(context.screens, title, lambda: list(self._items()))

    @property
    def _competition(self) -> Competition:
        return self._context.view.club.competition(self._id)

    def _send(self, command: CompetitionCommand, now: float) -> None:
        self._screens.back_to(self)
        if self._context.change_club(command, now):
            state = words.state_of(self._competition, self._context.entrant_name)
            tell(self._screens, tr("That is done."), state)

    def _making(self, verdict: Verdict, about: frozenset[str], winners: Sequence[str] = ()) -> Run:
        """It is put into words, and must be agreed to."""
        ruling = Ruling(verdict, about, tuple(winners), self._context.today())
        hints = {
            Verdict.OVERRULED: tr(
                "It is marked as overruled, and the games stay as they were played."
            ),
            Verdict.DROP_OUT: tr("Their results stand, and they lose the matches that are left."),
            Verdict.ENDED: tr("It is marked as ended early. A league goes to its leader."),
        }
        detail = sentences(hints.get(verdict, ""), tr("It can be taken back."))
        title = ruling_in_words(ruling, self._context.entrant_name)
        return confirm(
            self._screens, title, detail, partial(self._send, MakeRuling(self._id, ruling))
        )

    def _picking(self, label: str, title: str, entrants: set[str], take: WithPlayer) -> Item:
        players = [Player(entrant, self._context.entrant_name(entrant)) for entrant in entrants]
        return Item(label, title, lambda now: pick_player(self._screens, title, "", players, take))

    def _open_matches(
        self, player: Player, matches: Sequence[Match], opening: Callable[[Match], Run]
    ) -> None:
        name, own = self._context.entrant_name, (one for one in matches if player.id in one.pair)
        items = [
            Item(words.pairing(one, name), "", opening(one), words.how_it_went(one)) for one in own
        ]
        open_list(self._screens, player.name, items)

    def _choose_no_show(self, absent: Player, now: float) -> None:
        def giving(match: Match) -> Run:
            return self._making(Verdict.NO_SHOW, match.pair, [*match.pair - {absent.id}])

        self._open_matches(absent, self._competition.ready, giving)

    def _choose_winner(self, match: Match, now: float) -> None:
        name, given = (
            self._context.entrant_name,
            partial(self._making, Verdict.OVERRULED, match.pair),
        )
        items = [
            Item(tr("{name} wins", name=name(one)), "", given([one]))
            for one in filter(None, match[:2])
        ]
        if self._competition.kind is Kind.LEAGUE:
            items.append(Item(tr("A draw"), "", given(sorted(match.pair))))
        open_list(self._screens, words.pairing(match, name), items)

    def _choose_result(self, player: Player, now: float) -> None:
        matches = [match for match in self._competition.matches if len(match.pair) == 2]
        self._open_matches(player, matches, lambda match: partial(self._choose_winner, match))

    def _drop_out(self, player: Player, now: float) -> None:
        self._making(Verdict.DROP_OUT, frozenset([player.id]))(now)

    def _open_rulings(self, now: float) -> None:
        items = []
        for ruling in reversed(self._competition.rulings):
            said = ruling_in_words(ruling, self._context.entrant_name)
            undo = partial(self._send, TakeRulingBack(self._id, ruling.number))
            ask = confirm(self._screens, tr("Take the ruling back?"), said, undo)
            items.append(Item(said, "", ask, dated(ruling.day) if ruling.day else ""))
        open_list(self._screens, tr("Take a ruling back"), items)

    def _items(self) -> Iterator[Item]:
        competition = self._competition
        waiting = {entrant for match in competition.ready for entrant in match.pair}
        if waiting:
            absent = tr("Who has not turned up?")
            yield self._picking(tr("A no-show"), absent, waiting, self._choose_no_show)
        if waiting and competition.kind is Kind.LEAGUE:
            yield self._picking(
                tr("Someone drops out"), tr("Who drops out?"), waiting, self._drop_out
            )
        everyone = set(competition.entrants)
        yield self._picking(
            tr("Overrule a result"), tr("Whose match?"), everyone, self._choose_result
        )
        if waiting:
            hint = tr("It is marked as ended early. A league goes to its leader.")
            yield Item(tr("End it now"), hint, self._making(Verdict.ENDED, frozenset()))
        if made := len(competition.rulings):
            hint = tr("Every ruling, with its date.")
            yield Item(tr("Take a ruling back"), hint, self._open_rulings, str(made))


def open_rulings(context: ScreenContext, competition_id: str, now: float) -> None:
    context.screens.push(RulingsMenu(context, competition_id))


def competition_items(context: ScreenContext) -> list[Item]:
    """Those that are running, and then the others, the latest first."""
    latest_first = reversed(context.view.club.competitions)
    return [
        Item(
            words.title(one, context.view.club),
            words.state_of(one, context.entrant_name),
            partial(open_rulings, context, one.id),
        )
        for one in sorted(latest_first, key=lambda one: one.is_over)
    ]
