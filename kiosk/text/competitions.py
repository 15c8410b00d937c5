"""Knock-outs and leagues in words."""

from collections.abc import Callable

from kiosk.club.billing import Billing, Prize
from kiosk.club.club import Club
from kiosk.club.competition import LONGEST_NAME, Competition, Kind
from kiosk.club.matches import How, Match
from kiosk.club.people import Roster
from kiosk.rules.events import Player
from kiosk.rules.state import State
from kiosk.text.language import for_tr, tr, tr_plural
from kiosk.text.words import dated, listed, name_of, sentences

Namer = Callable[[str], str]
"""Gives an entrant's name from their id."""

_KINDS = {Kind.KNOCK_OUT: for_tr("Knock-out"), Kind.LEAGUE: for_tr("League")}
_LAST_ROUNDS = (for_tr("Final"), for_tr("Semi-finals"), for_tr("Quarter-finals"))
_LAST_MATCHES = (for_tr("Final"), for_tr("Semi-final"), for_tr("Quarter-final"))
_HOW = {
    How.BYE: for_tr("bye"),
    How.NO_SHOW: for_tr("no-show"),
    How.DROP_OUT: for_tr("dropped out"),
    How.OVERRULED: for_tr("overruled"),
    How.ENTERED: for_tr("entered"),
}
_FOR_EITHER = {
    Prize.TITLE: for_tr("The winner is champion."),
    Prize.TOP: for_tr("The winner goes top."),
    Prize.FINAL: for_tr("The winner goes through to the final."),
    Prize.SEMI_FINALS: for_tr("The winner goes through to the semi-finals."),
    Prize.NEXT_ROUND: for_tr("The winner goes through."),
}
_FOR_ONE = {
    Prize.TITLE: for_tr("{name} is champion with a win."),
    Prize.TOP: for_tr("{name} goes top with a win."),
}
_WON = {
    Prize.TITLE: for_tr("Champion!"),
    Prize.TOP: for_tr("Top of the league!"),
    Prize.FINAL: for_tr("Through to the final!"),
    Prize.SEMI_FINALS: for_tr("Through to the semi-finals!"),
    Prize.NEXT_ROUND: for_tr("Through to the next round!"),
}


def person_name(roster: Roster, person: str) -> str:
    return name_of(Player(person, roster.name_for(person)))


def namer(roster: Roster, competition: Competition) -> Namer:
    """Each place goes by the name of whoever has it now."""
    return lambda entrant: person_name(roster, competition.holder(entrant))


def kind_name(kind: Kind) -> str:
    return tr(_KINDS[kind])


def title(competition: Competition, club: Club) -> str:
    """No two of a club's are the same."""
    kind, number = kind_name(competition.kind), club.number_among_namesakes(competition)
    words = competition.name or tr("{kind} of {date}", kind=kind, date=dated(competition.started))
    return words if number == 1 else f"{words} ({number})"


def play_off_name(league: Competition) -> str:
    name = tr("{league} play-offs", league=league.name)
    return name if league.name and len(name) <= LONGEST_NAME else tr("Play-offs")


def week_name(week: int) -> str:
    return tr("Week {number}", number=week)


def round_name(competition: Competition, number: int) -> str:
    from_end = len(competition.rounds) - 1 - number
    if from_end < len(_LAST_ROUNDS):
        return tr(_LAST_ROUNDS[from_end])
    return tr("Round {number}", number=number + 1)


def stage_of(competition: Competition, match: Match) -> str:
    if match.week:
        return week_name(match.week)
    number = next(n for n, matches in enumerate(competition.rounds) if match in matches)
    from_end = len(competition.rounds) - 1 - number
    is_late = from_end < len(_LAST_MATCHES)
    return tr(_LAST_MATCHES[from_end]) if is_late else round_name(competition, number)


def what_hangs_on(billing: Billing, state: State) -> str:
    first, second = billing.prizes
    if first and first is second:
        return tr(_FOR_EITHER[first])
    own = zip(billing.prizes, state.players, strict=True)
    return sentences(*(tr(_FOR_ONE[prize], name=name_of(who)) for prize, who in own if prize))


def what_was_won(billing: Billing, finished: State) -> str:
    prize = None if finished.is_draw else billing.prizes[finished.winners[0]]
    return tr(_WON[prize]) if prize else ""


def pairing(match: Match, name: Namer) -> str:
    first, second = (name(one) if one else "?" for one in (match.first, match.second))
    return tr("{first} v {second}", first=first, second=second)


def score_line(match: Match, own: str | None = None) -> str:
    """With that entrant's score first, or else the first player's. A best-of goes by rounds."""
    if not (match.result and match.result.totals):
        return ""
    order = match.entrants[::-1] if own == match.second else match.entrants
    return "\N{EN DASH}".join(str(match.result.score_of(one)) for one in order)


def how_it_went(match: Match) -> str:
    """The score, and how it came about unless it was played."""
    if not (result := match.result):
        return ""
    if result.how is How.NO_SHOW and not result.winners:
        return tr("both absent")
    return " ".join(filter(None, (score_line(match), tr(_HOW.get(result.how, "")))))


def state_of(competition: Competition, name: Namer) -> str:
    names = list(map(name, competition.champions))
    if names and competition.is_ended:
        return tr("Ended early, with {names} on top", names=listed(names))
    if names:
        return tr_plural("Champion: {names}", "Champions: {names}", len(names), names=listed(names))
    if competition.is_over:
        return tr("Ended with no champion")
    if competition.kind is Kind.KNOCK_OUT:
        return tr("Up next: {match}", match=pairing(competition.ready[0], name))
    return tr_plural("{n} match to play", "{n} matches to play", len(competition.ready))
