"""What only the landlord may do to a competition. All of it can be taken back."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial

from kiosk.club.competition import LONGEST_NAME, Competition, Kind
from kiosk.club.matches import Match
from kiosk.club.ruling_on import open_byes, still_in
from kiosk.club.rulings import Ruling, Verdict
from kiosk.rules.events import Player
from kiosk.table.commands import CompetitionCommand, MakeRuling, NameCompetition, TakeRulingBack
from kiosk.text import competitions as words
from kiosk.text.club import effect_of, ruling_in_words
from kiosk.text.language import tr
from kiosk.text.words import dated, sentences
from kiosk.ui.club.picking import WithPlayer, pick_player, spell_name
from kiosk.ui.context import ScreenContext
from kiosk.ui.screen import Run
from kiosk.ui.service.score_entry import MatchForm
from kiosk.ui.widgets.chooser import Item
from kiosk.ui.widgets.menu import Menu, open_list
from kiosk.ui.widgets.question import confirm, tell
from kiosk.ui.widgets.speller import Speller


class RulingsMenu(Menu):
    timeout, gives_way = 60.0, False

    def __init__(self, context: ScreenContext, competition_id: str) -> None:
        self._context, self._id = context, competition_id
        title = words.title(self._competition, context.view.club)
        super().__init__(context.screens, title, lambda: list(self._items()))

    @property
    def _competition(self) -> Competition:
        return self._context.view.club.competition(self._id)

    @property
    def _name(self) -> words.Namer:
        return words.namer(self._context.view.roster, self._competition)

    def _send(self, command: CompetitionCommand, now: float) -> None:
        self._screens.back_to(self)
        if self._context.change_club(command, now):
            self.title = words.title(self._competition, self._context.view.club)
            tell(self._screens, tr("That is done."), words.state_of(self._competition, self._name))

    def _make(self, ruling: Ruling, now: float, newcomer: Player | None = None) -> None:
        """It is put into words, and must be agreed to."""
        ruling = replace(ruling, day=self._context.today())
        ruling = replace(ruling, newcomer=newcomer.id) if newcomer else ruling
        roster = self._context.view.roster.including(filter(None, [newcomer]))
        title = ruling_in_words(ruling, self._competition, roster)
        detail = sentences(effect_of(ruling, self._competition), tr("It can be taken back."))
        send = partial(self._send, MakeRuling(self._id, ruling, newcomer))
        confirm(self._screens, title, detail, send)(now)

    def _picking(self, label: str, title: str, entrants: Collection[str], take: WithPlayer) -> Item:
        players = [Player(entrant, self._name(entrant)) for entrant in entrants]
        return Item(label, title, lambda now: pick_player(self._screens, title, "", players, take))

    def _open_matches(
        self, matches: Sequence[Match], opening: Callable[[Match], Run], player: Player, now: float
    ) -> None:
        """Those still to play come first, in the order that they are due."""
        own = (match for match in matches if player.id in match.pair and len(match.pair) == 2)
        items = [
            Item(
                words.pairing(one, self._name), stage, opening(one), words.how_it_went(one) or stage
            )
            for one in sorted(own, key=lambda match: (bool(match.result), match.week or 0))
            for stage in [words.stage_of(self._competition, one)]
        ]
        open_list(self._screens, player.name, items)

    def _form(self, match: Match) -> MatchForm:
        return MatchForm(self._screens, self._competition, match, self._name, self._make)

    def _choose_no_show(self, absent: Player, now: float) -> None:
        def ask_about_the_other(match: Match, now: float) -> None:
            (other,) = match.pair - {absent.id}
            both = Ruling(Verdict.NO_SHOW, match.pair, leg=match.leg)
            came = tr("{name} came", name=self._name(other))
            items = [
                Item(came, "", partial(self._make, replace(both, winners=(other,)))),
                Item(tr("Neither has turned up"), "", partial(self._make, both)),
            ]
            open_list(self._screens, words.pairing(match, self._name), items)

        opening = partial(partial, ask_about_the_other)
        self._open_matches(self._competition.ready, opening, absent, now)

    def _choose_newcomer(self, verdict: Verdict, entrant: Player, now: float) -> None:
        context, title = self._context, tr("Who comes in?")

        def is_out(player: Player) -> bool:
            return player.id not in self._competition.people

        def take(newcomer: Player, now: float) -> None:
            self._make(Ruling(verdict, frozenset([entrant.id])), now, newcomer)

        pick = partial(
            pick_player, self._screens, title, "", [*filter(is_out, context.regulars())], take
        )
        items = [
            Item(tr("A regular"), "", lambda now: pick()),
            Item(tr("New name"), "", lambda now: spell_name(context, is_out, take)),
        ]
        open_list(self._screens, title, items)

    def _drop_out(self, player: Player, now: float) -> None:
        self._make(Ruling(Verdict.DROP_OUT, frozenset([player.id])), now)

    def _rename(self, now: float) -> None:
        def take(name: str, now: float) -> None:
            self._send(NameCompetition(self._id, name), now)

        name = self._competition.name
        self._screens.push(Speller(self._screens, tr("Name"), LONGEST_NAME, take, name))

    def _open_rulings(self, now: float) -> None:
        items = []
        for ruling in reversed(self._competition.rulings):
            said = ruling_in_words(ruling, self._competition, self._context.view.roster)
            undo = partial(self._send, TakeRulingBack(self._id, ruling.number))
            ask = confirm(self._screens, tr("Take the ruling back?"), said, undo)
            items.append(Item(said, "", ask, dated(ruling.day) if ruling.day else ""))
        open_list(self._screens, tr("Take a ruling back"), items)

    def _items(self) -> Iterator[Item]:
        competition, whose = self._competition, tr("Whose match?")
        everyone, left = competition.all_entrants, still_in(competition)
        matches = partial(self._open_matches, competition.matches)
        score = partial(matches, lambda match: self._form(match).ask_score)
        yield self._picking(tr("Enter or correct a result"), whose, everyone, score)
        if waiting := {entrant for match in competition.ready for entrant in match.pair}:
            absent = tr("Who has not turned up?")
            yield self._picking(tr("A no-show"), absent, waiting, self._choose_no_show)
            replacing = partial(self._choose_newcomer, Verdict.REPLACED)
            yield self._picking(tr("Replace a player"), tr("Who leaves?"), left, replacing)
        if byes := open_byes(competition):
            entering = partial(self._choose_newcomer, Verdict.LATE_ENTRY)
            yield self._picking(tr("A latecomer takes a bye"), tr("Whose bye?"), byes, entering)
        if waiting and competition.kind is Kind.LEAGUE:
            yield self._picking(tr("Someone drops out"), tr("Who drops out?"), left, self._drop_out)
        winner = partial(matches, lambda match: self._form(match).ask_winner)
        yield self._picking(tr("Overrule a result"), whose, everyone, winner)
        if made := len(competition.rulings):
            hint = tr("Every ruling, with its date.")
            yield Item(tr("Take a ruling back"), hint, self._open_rulings, str(made))
        yield Item(tr("Rename"), tr("With none, it goes by its date."), self._rename)
        if waiting:
            ending = Ruling(Verdict.ENDED)
            yield Item(
                tr("End it now"), effect_of(ending, competition), partial(self._make, ending)
            )


def open_rulings(context: ScreenContext, competition_id: str, now: float) -> None:
    context.screens.push(RulingsMenu(context, competition_id))


def competition_items(context: ScreenContext) -> list[Item]:
    """Those that are running, and then the others, the latest first."""
    latest_first = reversed(context.view.club.competitions)
    return [
        Item(
            words.title(one, context.view.club),
            words.state_of(one, words.namer(context.view.roster, one)),
            partial(open_rulings, context, one.id),
        )
        for one in sorted(latest_first, key=lambda one: one.is_over)
    ]
