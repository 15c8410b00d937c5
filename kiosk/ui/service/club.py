"""What only the landlord may do to the regulars and the competitions."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from kiosk.club.competition import Competition, How, Kind, Match
from kiosk.club.progress import Progress
from kiosk.rules.events import Player
from kiosk.rules.roster import Roster
from kiosk.text import competitions as words
from kiosk.text.language import tr
from kiosk.text.words import name_of
from kiosk.ui.club.picking import pick_player, spell_name
from kiosk.ui.service.context import ServiceContext
from kiosk.ui.service.jobs import show_job
from kiosk.ui.widgets.chooser import Item
from kiosk.ui.widgets.menu import Menu
from kiosk.ui.widgets.question import confirm, tell


def _open(context: ServiceContext, title: str, items: list[Item]) -> None:
    context.screens.push(Menu(context.screens, title, lambda: items))


def _open_regular(context: ServiceContext, player: Player, now: float) -> None:
    screens, club, roster = context.screens, context.club, context.club.roster.including([player])
    member = roster.members[0]

    def finish(changed: Roster, now: float) -> None:
        club.change_roster(changed)
        screens.pop()
        tell(screens, name_of(player), tr("That is done."))

    def rename(now: float) -> None:
        def is_free(named: Player) -> bool:
            return roster.member(named.id) in (None, member)

        def take(named: Player, now: float) -> None:
            finish(roster.renamed(member, named.name), now)

        spell_name(screens, club, context.records, is_free, take, name_of(player))

    def merge(other: Player, now: float) -> None:
        into = roster.member(other.id) or member
        running = (p for kind in Kind if (p := club.latest(kind)) and not p.is_over)
        entered = [{entrant.id for entrant in p.competition.entrants} for p in running]
        if any(ids.intersection(member.ids) and ids.intersection(into.ids) for ids in entered):
            tell(screens, tr("Not changed"), tr("They are both in a competition that is running."))
            return
        question = tr("Merge {name} into {other}?", name=name_of(player), other=other.name)
        merged = partial(finish, roster.merged(member, into))
        confirm(screens, question, tr("This cannot be undone."), merged)(now)

    def ban(now: float) -> None:
        screens.pop()
        ids = (*member.ids, Player.regular(member.name).id)
        show_job(context, name_of(player), context.controls.remove_names(ids, now))

    others = [one.player for one in roster.current if one is not member]
    same = tr("For one person with two names. Their games are added together.")
    pick = partial(pick_player, screens, tr("Merge into whom?"), same, others, merge)
    gone = partial(finish, roster.without(member))
    rude = tr("Its records will show as Anonymous, and nobody can take it again.")
    items = [
        Item(tr("Rename"), tr("Their games and records go with them."), rename),
        Item(tr("Merge"), same, lambda now: pick()),
        Item(tr("Take off the list"), tr("Their games and records stay."), gone, held=True),
        Item(tr("Ban this name"), rude, confirm(screens, tr("Ban this name?"), rude, ban)),
    ]
    _open(context, name_of(player), items)


def open_regulars(context: ServiceContext, now: float) -> None:
    view, removed = context.current_view(), context.records.figures.removed_ids
    here = [*view.next_players, *(account.player for account in view.accounts)]
    here += view.state.players if view.evening.game else ()
    members = context.club.roster.including(p for p in here if p.is_regular).members
    players = [member.player for member in members if member.player.id not in removed]
    hint = tr("Rename, merge or remove.")
    pick_player(context.screens, tr("Regulars"), hint, players, partial(_open_regular, context))


def _open_results(context: ServiceContext, progress: Progress, now: float) -> None:
    competition, screens = progress.competition, context.screens
    name = words.namer(progress, context.club.roster, context.records.figures.removed_ids)

    def rule(changed: Competition, now: float) -> None:
        context.club.change_competition(changed)
        screens.pop()
        screens.pop()
        tell(screens, words.title(progress), tr("That is done."))

    def open_match(match: Match, now: float) -> None:
        verdicts: dict[str, tuple[str, ...]] = {
            tr("{name} wins", name=name(one)): (one,) for one in filter(None, match[:2])
        }
        if competition.kind is Kind.LEAGUE:
            verdicts[tr("A draw")] = tuple(sorted(match.pair))
        hint = tr("It is marked as overruled, and the games stay as they were played.")
        rulings = {
            label: competition.ruled(match.pair, who, How.OVERRULED)
            for label, who in verdicts.items()
        }
        if any(ruling.pair == match.pair for ruling in competition.rulings):
            rulings[tr("Take the ruling back")] = competition.unruled(match.pair)
        items = [Item(label, hint, partial(rule, new), held=True) for label, new in rulings.items()]
        _open(context, words.pairing(match, name), items)

    def open_matches(player: Player, now: float) -> None:
        own = (m for m in progress.matches if player.id in m.pair and len(m.pair) == 2)
        items = [
            Item(words.pairing(m, name), "", partial(open_match, m), words.how_it_went(m))
            for m in own
        ]
        _open(context, name_of(player), items)

    players = [Player(entrant.id, name(entrant.id)) for entrant in competition.entrants]
    pick_player(screens, tr("Whose match?"), words.title(progress), players, open_matches)


def competition_items(context: ServiceContext) -> list[Item]:
    def items(progress: Progress) -> Iterator[Item]:
        kind = words.kind_name(progress.competition.kind)
        results = partial(_open_results, context, progress)
        yield Item(tr("Overrule a result"), words.title(progress), results, kind)
        if not progress.is_over:
            ended = replace(progress.competition, is_ended=True)
            hint = tr("It is marked as ended early. A league goes to its leader.")
            end = confirm(
                context.screens,
                tr("End it now?"),
                hint,
                lambda now: context.club.change_competition(ended),
            )
            yield Item(tr("End it now"), hint, end, kind)

    return [item for kind in Kind if (p := context.club.latest(kind)) for item in items(p)]
