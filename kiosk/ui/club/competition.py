"""The ways to a competition: tonight's matches, those running, new ones and the honours board."""

from collections.abc import Iterator
from functools import partial

from kiosk.club.competition import Competition, Kind
from kiosk.text import competitions as words
from kiosk.text.language import tr
from kiosk.ui.club.bracket import Bracket
from kiosk.ui.club.league import LeagueTable
from kiosk.ui.club.organiser import Organiser
from kiosk.ui.club.setting_up import Entries
from kiosk.ui.context import PlayContext
from kiosk.ui.widgets.chooser import Item
from kiosk.ui.widgets.menu import group


def _organiser(context: PlayContext, competition_id: str) -> Organiser:
    return Organiser(context, competition_id, partial(open_competition, context))


def open_competition(context: PlayContext, competition_id: str) -> None:
    organiser = _organiser(context, competition_id)
    context.screens.close_all()
    context.screens.push((LeagueTable if organiser.competition.table else Bracket)(organiser))


def _showing(context: PlayContext, competition: Competition) -> Item:
    organiser = _organiser(context, competition.id)
    champions = " & ".join(map(organiser.name, competition.champions))
    state = words.state_of(competition, organiser.name)
    return Item(organiser.title, state, lambda now: organiser.show(competition.id), champions)


def _honours(context: PlayContext) -> list[Item]:
    past = (one for one in reversed(context.view.club.competitions) if one.is_over)
    return [_showing(context, one) for one in past]


def _tonight(context: PlayContext) -> list[Item]:
    return [
        Item(
            words.pairing(match, organiser.name),
            organiser.title,
            partial(organiser.open_match, match),
            words.stage_of(competition, match),
        )
        for competition in context.view.club.running
        for organiser in [_organiser(context, competition.id)]
        for match in competition.due(context.today())
    ]


def _all_competitions(context: PlayContext) -> list[Item]:
    def setting_up(kind: Kind, label: str, hint: str) -> Item:
        then = partial(open_competition, context)
        return Item(label, hint, lambda now: context.screens.push(Entries(context, kind, then)))

    club, screens = context.view.club, context.screens
    honours = group(
        screens, tr("Honours board"), partial(_honours, context), tr("Every past champion.")
    )
    return [
        *(_showing(context, one) for one in club.running),
        setting_up(
            Kind.LEAGUE,
            tr("New league"),
            tr("Everyone plays everyone, over as many weeks as it takes."),
        ),
        setting_up(
            Kind.KNOCK_OUT,
            tr("New knock-out"),
            tr("For 3 to 32 people in one night. Lose and you are out."),
        ),
        *[honours] * (len(club.running) < len(club.competitions)),
    ]


def competition_items(context: PlayContext) -> Iterator[Item]:
    screens = context.screens
    if context.view.club.running:
        hint = tr("Those that are due, in every competition.")
        yield group(screens, tr("Tonight's matches"), partial(_tonight, context), hint)
    yield group(screens, tr("Leagues and knock-outs"), partial(_all_competitions, context))


def own_match_items(context: PlayContext) -> Iterator[Item]:
    """For two who have sat down, and have a match to play."""
    for competition, match in context.view.matches_on_offer:
        organiser = _organiser(context, competition.id)
        label = tr("Play in {competition}", competition=organiser.title)
        yield Item(
            label, words.stage_of(competition, match), partial(organiser.play, match), once=True
        )
