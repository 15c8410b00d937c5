"""Joining, leaving and names."""

from functools import partial

from hardware.buttons import Button
from kiosk.rules.events import Player, line_up
from kiosk.table import Table, seats
from kiosk.ui.console import Console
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


def add(console: Console, computer: bool, now: float) -> None:
    table = console.table
    if table.state.over:
        table.rematch(now)
    seated = (*table.state.players, *table.latecomers)
    player = seats.computer(seated, table.brain) if computer else seats.guest(seated)
    late = not table.state.open_to_join
    table.join(player, now)
    console.screens.close_all()
    if late:
        tell(console.screens, "Welcome aboard", f"{player.name} has a seat in the next game.")


def open_joining(console: Console) -> None:
    actions = {
        Button.ROLL: Action("A person", partial(add, console, False), calm=0.5),
        Button.STAND: Action("The computer", partial(add, console, True), calm=0.5),
        Button.FIX: console.screens.back,
    }
    console.screens.push(
        Question("Who is joining?", "There is still time: they play last in round one.", actions)
    )


def are_nobody_yet(table: Table) -> bool:
    """Whether the seats are just as one press left them, so that changing them loses nothing."""
    return table.state.players == line_up(2) and not (table.state.begun or table.has_balances)


def against_the_computer(console: Console) -> Item:
    table = console.table

    def reseat(now: float) -> None:
        table.start((*line_up(1), seats.computer((), table.brain)), now, table.state.rules)
        console.screens.close_all()

    return Item("Play the computer", "Just you and the computer.", reseat)


def open_naming(console: Console) -> None:
    state = console.table.state
    people = [seat for seat in sorted(state.contest.lineup) if state.players[seat].is_person]
    people.sort(key=lambda seat: seat not in state.winners)
    items = [
        Item(state.players[seat].name, f"Seat {seat + 1}.", partial(_open_names, console, seat))
        for seat in people
    ]
    console.screens.push(Menu(console.screens, "Whose name?", lambda: items))


def _open_names(console: Console, seat: int, now: float) -> None:
    table, screens = console.table, console.screens
    taken = {player.name.casefold() for player in (*table.state.players, *table.latecomers)}

    def is_free(player: Player) -> bool:
        return player.name.casefold() not in taken and player.id not in table.journal.hidden

    def take(player: Player, now: float) -> None:
        screens.close_all()
        table.rename(seat, player)

    def spelt(initials: str, now: float) -> None:
        if initials and is_free(Player.regular(initials)):
            take(Player.regular(initials), now)
        elif initials:
            tell(screens, "Not that one", f"{initials} is taken. Try other initials.")

    names = [
        *console.settings.regulars,
        *(regular.name for regular in table.journal.figures.regulars),
    ]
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
    screens.push(Menu(screens, f"A name for {table.state.players[seat].name}", lambda: items))


def _open_leaving(console: Console, now: float) -> None:
    table, state, screens = console.table, console.table.state, console.screens

    def leave(player: Player, now: float) -> None:
        screens.close_all()
        table.leave(player, now)

    def item(player: Player) -> Item:
        go = partial(leave, player)
        if player in table.latecomers:
            return Item(player.name, "Waiting for the next game.", go)
        others = table.plays_on_without(player)
        words = "The others play on." if others else "Nobody would be left, so this ends the game."
        if (state.begun and not state.over) or table.has_balances:
            return Item(player.name, words, confirm(screens, f"{player.name} leaves", words, go))
        return Item(player.name, words, go)

    leavers = [item(player) for player in reversed(table.next_players)]
    screens.push(Menu(screens, "Who is leaving?", lambda: leavers))


def items(console: Console) -> list[Item]:
    table, found = console.table, []
    when = (
        "They join this game." if table.state.open_to_join else "They have a seat in the next game."
    )
    if table.has_room:
        found.append(Item("Add a player", when, partial(add, console, False)))
        found.append(Item("Add a computer", when, partial(add, console, True)))
    found.append(
        Item("Names", "Initials, a regular or a ready-made name.", lambda now: open_naming(console))
    )
    if len(table.next_players) > 1:
        found.append(
            Item("Someone is leaving", "The others play on.", partial(_open_leaving, console))
        )
    return found
