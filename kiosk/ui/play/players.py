"""Joining, leaving and names."""

from functools import partial

from hardware.buttons import Button
from kiosk.rules.events import Player
from kiosk.table.commands import AddPlayer, RemovePlayer, TakeName
from kiosk.ui.context import PlayContext
from kiosk.ui.screen import Action
from kiosk.ui.widgets.menu import Item, Menu
from kiosk.ui.widgets.question import Question, confirm, tell
from kiosk.ui.widgets.speller import Speller

_NICKNAMES = (
    "Albatross",
    "Barnacle",
    "Cutlass",
    "Kraken",
    "Lookout",
    "Mermaid",
    "Old Salt",
    "Puffin",
    "Stowaway",
    "Walrus",
)


def open_joining(context: PlayContext) -> None:
    actions = {
        Button.ROLL: Action("A person", context.sender(AddPlayer()), pause=0.5),
        Button.STAND: Action("The computer", context.sender(AddPlayer(computer=True)), pause=0.5),
        Button.FIX: context.screens.back,
    }
    context.screens.push(
        Question("Who is joining?", "There is still time: they play last in round one.", actions)
    )


def open_naming(context: PlayContext) -> None:
    state = context.view.state
    people = [seat for seat in sorted(state.contest.lineup) if state.players[seat].is_person]
    people.sort(key=lambda seat: seat not in state.winners)
    items = [
        Item(state.players[seat].name, f"Seat {seat + 1}.", partial(_open_names, context, seat))
        for seat in people
    ]
    context.screens.push(Menu(context.screens, "Whose name?", lambda: items))


def _open_names(context: PlayContext, seat: int, now: float) -> None:
    view, screens, figures = context.view, context.screens, context.records.figures

    def is_free(player: Player) -> bool:
        return view.may_take_name(player) and player.id not in figures.removed_ids

    def take(player: Player, now: float) -> None:
        context.send(TakeName(seat, player), now)

    def spelt(initials: str, now: float) -> None:
        if initials and is_free(Player.regular(initials)):
            take(Player.regular(initials), now)
        elif initials:
            tell(screens, "Not that one", f"{initials} is taken. Try other initials.")

    names = [*view.settings.regulars, *(regular.name for regular in figures.regulars)]
    regulars = {player.id: player for player in map(Player.regular, names)}.values()
    nicknames = [Player(f"guest-{name}", name) for name in _NICKNAMES]
    ready_made = [
        Item(p.name, "Just for tonight: it gathers no statistics.", partial(take, p))
        for p in nicknames
        if is_free(p)
    ]
    items = [
        Item(
            "Initials",
            "Up to three letters. The table remembers them.",
            lambda now: screens.push(Speller(screens, "Your initials", 3, spelt)),
        ),
        Item(
            "A ready-made name",
            "Kraken, Walrus and others.",
            lambda now: screens.push(Menu(screens, "Pick a name", lambda: ready_made)),
        ),
        *(Item(p.name, "A regular.", partial(take, p)) for p in regulars if is_free(p)),
    ]
    screens.push(Menu(screens, f"A name for {view.state.players[seat].name}", lambda: items))


def _open_leaving(context: PlayContext, now: float) -> None:
    view, screens = context.view, context.screens

    def item(player: Player) -> Item:
        go = context.sender(RemovePlayer(player))
        if player in view.evening.latecomers:
            return Item(player.name, "Waiting for the next game.", go)
        others = view.plays_on_without(player)
        words = "The others play on." if others else "Nobody would be left, so this ends the game."
        if view.game.under_way or view.accounts:
            return Item(player.name, words, confirm(screens, f"{player.name} leaves", words, go))
        return Item(player.name, words, go)

    leavers = [item(player) for player in reversed(view.next_players)]
    screens.push(Menu(screens, "Who is leaving?", lambda: leavers))


def items(context: PlayContext) -> list[Item]:
    view, found = context.view, []
    when = "They join this game." if view.joins_this_game else "They have a seat in the next game."
    if AddPlayer in view.legal:
        found.append(Item("Add a player", when, context.sender(AddPlayer())))
        found.append(Item("Add a computer", when, context.sender(AddPlayer(computer=True))))
    found.append(
        Item("Names", "Initials, a regular or a ready-made name.", lambda now: open_naming(context))
    )
    if RemovePlayer in view.legal:
        found.append(
            Item("Someone is leaving", "The others play on.", partial(_open_leaving, context))
        )
    return found
