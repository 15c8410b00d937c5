"""Rulings, and why a change to a person or a competition was refused."""

from kiosk.club.competition import FEWEST_ENTRANTS, MOST_ENTRANTS
from kiosk.club.refusals import Refusal
from kiosk.club.rulings import Ruling, Verdict
from kiosk.text.competitions import Namer
from kiosk.text.language import for_tr, tr

_REFUSALS = {
    Refusal.OUT_OF_DATE: for_tr("Something else has changed in the meantime."),
    Refusal.NAME_TAKEN: for_tr("That name is taken."),
    Refusal.BOTH_AT_THE_TABLE: for_tr("They are both at the table."),
    Refusal.BOTH_COMPETING: for_tr("They are both in a competition that is running."),
    Refusal.ALREADY_ENTERED: for_tr("They have entered already."),
    Refusal.WRONG_NUMBER_OF_ENTRANTS: for_tr("Enter {least} to {most} players."),
}


def explain_refusal(refusal: Refusal) -> str:
    return tr(_REFUSALS[refusal], least=FEWEST_ENTRANTS, most=MOST_ENTRANTS)


def ruling_in_words(ruling: Ruling, name: Namer) -> str:
    winners, others = (
        sorted(map(name, some)) for some in (ruling.winners, ruling.entrants - {*ruling.winners})
    )
    match ruling.verdict, winners, others:
        case Verdict.NO_SHOW, [present], [absent]:
            return tr("{absent} did not turn up against {name}", absent=absent, name=present)
        case Verdict.OVERRULED, [winner], [loser]:
            return tr("{name} is given the win over {other}", name=winner, other=loser)
        case Verdict.OVERRULED, [one, other], _:
            return tr("{name} and {other} are given a draw", name=one, other=other)
        case Verdict.DROP_OUT, _, [leaver]:
            return tr("{name} drops out", name=leaver)
    return tr("Ended early")
