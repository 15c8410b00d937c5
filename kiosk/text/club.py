"""Rulings, and why a change to a person or a competition was refused."""

from kiosk.club.club import MOST_RUNNING
from kiosk.club.competition import FEWEST_ENTRANTS, LONGEST_NAME, MOST_ENTRANTS, Competition
from kiosk.club.people import Listing, Roster
from kiosk.club.refusals import Refusal
from kiosk.club.rulings import Ruling, Verdict
from kiosk.text.competitions import Namer, person_name
from kiosk.text.language import for_tr, tr
from kiosk.text.words import sentences

LISTINGS = {Listing.UNLISTED: for_tr("Off the list"), Listing.BANNED: for_tr("Banned")}
_REFUSALS = {
    Refusal.OUT_OF_DATE: for_tr("Something else has changed in the meantime."),
    Refusal.NAME_TAKEN: for_tr("That name is taken."),
    Refusal.BOTH_AT_THE_TABLE: for_tr("They are both at the table."),
    Refusal.BOTH_COMPETING: for_tr("They are both in a competition that is running."),
    Refusal.ALREADY_ENTERED: for_tr("They have entered already."),
    Refusal.WRONG_NUMBER_OF_ENTRANTS: for_tr("Enter {least} to {most} players."),
    Refusal.TOO_MANY_RUNNING: for_tr(
        "{running} competitions are running. Finish or end one first."
    ),
    Refusal.BAD_NAME: for_tr("A competition's name has up to {letters} letters."),
}
_EFFECTS = {
    Verdict.OVERRULED: for_tr("It is marked with a star, and keeps its score."),
    Verdict.ENTERED: for_tr("It is marked with a star."),
    Verdict.DROP_OUT: for_tr("Their results stand, and they lose the matches that are left."),
    Verdict.REPLACED: for_tr("They take over the results so far, and the matches that are left."),
    Verdict.ENDED: for_tr("It is marked as ended early. A league goes to its leader."),
}


def explain_refusal(refusal: Refusal) -> str:
    limits = {"least": FEWEST_ENTRANTS, "most": MOST_ENTRANTS}
    return tr(_REFUSALS[refusal], running=MOST_RUNNING, letters=LONGEST_NAME, **limits)


def effect_of(ruling: Ruling, competition: Competition) -> str:
    if ruling.verdict is Verdict.NO_SHOW and not ruling.winners:
        return tr("Both lose.")
    is_changed = ruling.verdict in (Verdict.OVERRULED, Verdict.ENTERED) and not competition.table
    return sentences(
        tr(_EFFECTS.get(ruling.verdict, "")),
        tr("If the winner changes, their later matches are played again.") * is_changed,
    )


def _with_score(ruling: Ruling, name: Namer) -> str:
    first, second = sorted(ruling.entrants, key=lambda one: (one not in ruling.winners, name(one)))
    scores = dict(ruling.rounds or ruling.totals or ())
    words = for_tr("{name} beat {other} {score}")
    if len(ruling.winners) > 1:
        words = for_tr("{name} drew with {other} {score}")
    score = f"{scores[first]}\N{EN DASH}{scores[second]}"
    return tr(words, name=name(first), other=name(second), score=score)


def ruling_in_words(ruling: Ruling, competition: Competition, roster: Roster) -> str:
    """It names the people who had those places when it was made."""

    def name(entrant: str) -> str:
        made_at = ruling.number or competition.next_number
        return person_name(roster, competition.holder(entrant, made_at))

    winners, others = (
        sorted(map(name, some)) for some in (ruling.winners, ruling.entrants - {*ruling.winners})
    )
    newcomer = person_name(roster, ruling.newcomer) if ruling.newcomer else ""
    match ruling.verdict, winners, others:
        case Verdict.NO_SHOW, [present], [absent]:
            return tr("{absent} did not turn up against {name}", absent=absent, name=present)
        case Verdict.NO_SHOW, _, [one, other]:
            return tr("Neither {name} nor {other} turned up", name=one, other=other)
        case Verdict.OVERRULED, [winner], [loser]:
            return tr("{name} is given the win over {other}", name=winner, other=loser)
        case Verdict.OVERRULED, [one, other], _:
            return tr("{name} and {other} are given a draw", name=one, other=other)
        case Verdict.ENTERED, _, _:
            return _with_score(ruling, name)
        case Verdict.DROP_OUT, _, [leaver]:
            return tr("{name} drops out", name=leaver)
        case Verdict.REPLACED, _, [leaver]:
            return tr("{name} takes the place of {other}", name=newcomer, other=leaver)
        case Verdict.LATE_ENTRY, _, [had_bye]:
            return tr("{name} enters late, and plays {other}", name=newcomer, other=had_bye)
    return tr("Ended early")
