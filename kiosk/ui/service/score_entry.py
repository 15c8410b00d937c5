"""Asking for a match's score with the dials, and for its winner if the score does not tell."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from kiosk.club.competition import Competition, Kind
from kiosk.club.matches import Match
from kiosk.club.ruling_on import winners_by
from kiosk.club.rulings import Ruling, Verdict
from kiosk.rules.options import Format
from kiosk.text.competitions import Namer, pairing
from kiosk.text.language import tr
from kiosk.ui.screen import ScreenStack
from kiosk.ui.widgets.chooser import Item
from kiosk.ui.widgets.dials import DIGITS, Dials
from kiosk.ui.widgets.menu import open_list

WithRuling = Callable[[Ruling, float], object]


class MatchForm:
    def __init__(
        self,
        screens: ScreenStack,
        competition: Competition,
        match: Match,
        name: Namer,
        then: WithRuling,
    ) -> None:
        self._screens, self._competition, self._match = screens, competition, match
        self._name, self._then = name, then

    def ask_winner(self, now: float, ruling: Ruling | None = None) -> None:
        """With no `ruling` so far, the match keeps its score."""
        match, name = self._match, self._name
        ruling = ruling or Ruling(Verdict.OVERRULED, match.pair, leg=match.leg)
        answers = {tr("{name} wins", name=name(one)): (one,) for one in match.entrants}.items()
        draws = [(tr("A draw"), match.entrants)] * (self._competition.kind is Kind.LEAGUE)
        items = [
            Item(label, "", partial(self._then, replace(ruling, winners=winners)))
            for label, winners in (*answers, *draws)
        ]
        open_list(self._screens, pairing(match, name), items)

    def ask_score(self, now: float) -> None:
        """The dials start at the score that the match has."""
        match, rules = self._match, self._competition.rules
        ruling = Ruling(Verdict.ENTERED, match.pair, leg=match.leg, totals=())
        if rules.format is not Format.BEST_OF:
            self._ask_totals(ruling, now)
            return

        def take(won: tuple[int, ...], now: float) -> None:
            self._ask_totals(
                replace(ruling, rounds=tuple(zip(match.entrants, won, strict=True))), now
            )

        had = (match.result.rounds_of(one) if match.result else 0 for one in match.entrants)
        dials = [(range(rules.rounds + 1), won or 0) for won in had]
        names = list(map(self._name, match.entrants))
        hint = tr("Yellow changes a digit, and green accepts it.")
        self._screens.push(Dials(self._screens, tr("Rounds won"), hint, dials, take, names))

    def _ask_totals(self, ruling: Ruling, now: float) -> None:
        match, rules, known = self._match, self._competition.rules, ruling.totals or ()
        if len(known) == len(match.entrants):
            if winners := winners_by(ruling, self._competition):
                self._then(replace(ruling, winners=winners), now)
            else:
                self.ask_winner(now, ruling)
            return
        entrant = match.entrants[len(known)]

        def take(digits: tuple[int, ...], now: float) -> None:
            total = entrant, int("".join(map(str, digits)))
            self._ask_totals(replace(ruling, totals=(*known, total)), now)

        had = (match.result and match.result.total_of(entrant)) or 0
        digits = str(had).zfill(4 if rules.pair_bonus or rules.straight_bonus else 3)
        title = tr("{name}'s total", name=self._name(entrant))
        hint = tr("All their cargo, added up.")
        dials = [(DIGITS, int(digit)) for digit in digits]
        self._screens.push(Dials(self._screens, title, hint, dials, take))
