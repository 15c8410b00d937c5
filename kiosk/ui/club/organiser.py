"""What the screens of a knock-out and of a league both offer."""

from collections.abc import Callable, Iterator
from functools import partial

from kiosk.club.competition import Competition
from kiosk.club.matches import Match
from kiosk.club.rulings import Ruling, Verdict
from kiosk.rules.options import First
from kiosk.table.commands import CompetitionCommand, MakeRuling, StartMatch
from kiosk.text import competitions as words
from kiosk.text.club import ruling_in_words
from kiosk.text.language import tr
from kiosk.text.settings import game_name
from kiosk.text.words import dated
from kiosk.ui.context import PlayContext
from kiosk.ui.service.rulings import open_rulings
from kiosk.ui.widgets.chooser import Item
from kiosk.ui.widgets.menu import open_list
from kiosk.ui.widgets.question import tell

TIMEOUT_SECONDS = 300.0


class Organiser:
    def __init__(
        self, context: PlayContext, competition_id: str, show: Callable[[str], None]
    ) -> None:
        """`show` closes every screen, and opens that of the competition whose id it is given."""
        self.context, self._id, self.show = context, competition_id, show

    @property
    def competition(self) -> Competition:
        return self.context.view.club.competition(self._id)

    @property
    def title(self) -> str:
        return words.title(self.competition, self.context.view.club)

    @property
    def name(self) -> words.Namer:
        return words.namer(self.context.view.roster, self.competition)

    def change(self, command: CompetitionCommand, now: float) -> None:
        self.show(self._id)
        self.context.change_club(command, now)

    def play(self, match: Match, now: float) -> None:
        if StartMatch in self.context.view.legal:
            self.context.send(StartMatch(self._id, *match.meeting), now)
        else:
            tell(self.context.screens, tr("Not yet"), tr("Finish or end the game on the table."))

    def open_match(self, match: Match, now: float) -> None:
        context, competition, name = self.context, self.competition, self.name

        def no_show(label: str, hint: str, *present: str) -> Item:
            ruling = Ruling(Verdict.NO_SHOW, match.pair, present, context.today(), leg=match.leg)
            return Item(
                label, hint, context.with_pin(partial(self.change, MakeRuling(self._id, ruling)))
            )

        hint = game_name(context.view.settings.name_of(competition.rules))
        if competition.adjournment(match):
            hint = tr("It goes on from where it was stopped.")
        elif competition.rules.first is First.SEAT:
            hint = tr("{game}. {name} throws first.", game=hint, name=name(match.first or ""))
        items = [Item(tr("Play the match"), hint, partial(self.play, match), once=True)]
        for absent, present in (match.entrants, match.entrants[::-1]):
            hint = tr("The match goes to {name}. It needs the PIN.", name=name(present))
            items.append(no_show(tr("{name} has not turned up", name=name(absent)), hint, present))
        items.append(no_show(tr("Neither has turned up"), tr("Both lose. It needs the PIN.")))
        open_list(context.screens, words.pairing(match, name), items)

    def _open_rulings_made(self, now: float) -> None:
        competition, screens = self.competition, self.context.screens
        items = [
            Item(said, said, screens.back.run, dated(one.day) if one.day else "", verb=tr("OK"))
            for one in reversed(competition.rulings)
            for said in [ruling_in_words(one, competition, self.context.view.roster)]
        ]
        open_list(screens, tr("Rulings so far"), items)

    def other_items(self) -> Iterator[Item]:
        context = self.context
        if self.competition.rulings:
            hint = tr("Every ruling, with its date.")
            yield Item(tr("Rulings so far"), hint, self._open_rulings_made)
        hint = tr("Results, absences and changes of player. It needs the PIN.")
        yield Item(tr("Rulings"), hint, context.with_pin(partial(open_rulings, context, self._id)))
