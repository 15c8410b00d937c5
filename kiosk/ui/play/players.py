"""Joining, leaving and names."""

from collections.abc import Callable
from functools import partial

from hardware.buttons import Button
from kiosk.rules.events import Player
from kiosk.table import seats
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
    seated = (*table.state.players, *table.latecomers)
    if table.state.over:
        table.rematch(now)
    player = seats.computer(seated, table.brain) if computer else seats.guest(seated)
    late = not table.state.open_to_join
    table.join(player, now)
    console.screens.close_all()
    if late:
        tell(console.screens, "Welcome aboard", f"{player.name} has a seat in the next game.")


def open_joining(console: Console) -> None:
    actions = {
        Button.ROLL: Action("A person", partial(add, console, False), calm=0.3),
        Button.STAND: Action("The computer", partial(add, console, True), calm=0.3),
        Button.FIX: console.screens.back,
    }
    console.screens.push(
        Question("Who is joining?", "There is still time: they play last in round one.", actions)
    )


def _reseat(console: Console, players: tuple[Player, ...], now: float) -> None:
    console.table.start(players, now, console.table.state.rules)
    console.screens.close_all()


def against_the_computer(console: Console) -> Item:
    table = console.table
    person = next(player for player in table.next_players if player.is_person)
    return Item(
        "Play the computer",
        f"Just {person.name} and the computer.",
        partial(_reseat, console, (person, seats.computer((), table.brain))),
    )


def _pick_seat(
    console: Console, title: str, seats: list[int], choose: Callable[[int], Callable[[float], None]]
) -> None:
    players = console.table.state.players
    items = [Item(players[seat].name, f"Seat {seat + 1}.", choose(seat)) for seat in seats]
    console.screens.push(Menu(console.screens, title, lambda: items))


def open_naming(console: Console) -> None:
    state = console.table.state
    people = [seat for seat in sorted(state.contest.lineup) if state.players[seat].is_person]
    people.sort(key=lambda seat: seat not in state.winners)
    _pick_seat(console, "Whose name?", people, lambda seat: partial(_open_names, console, seat))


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


def _leave(console: Console, seat: int, now: float) -> None:
    console.screens.close_all()
    console.table.leave(seat, now)


def _open_leaving(console: Console, now: float) -> None:
    table, state = console.table, console.table.state

    def leaving(seat: int) -> Callable[[float], None]:
        leave = partial(_leave, console, seat)
        words = "Their scores stay on the board, and they take no more turns."
        return (
            confirm(console.screens, f"{state.players[seat].name} leaves", words, leave)
            if state.begun and not state.over
            else leave
        )

    _pick_seat(
        console, "Who is leaving?", sorted(table.state.contest.lineup, reverse=True), leaving
    )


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
    if len(table.state.contest.lineup) > 1:
        found.append(
            Item("Someone is leaving", "The others play on.", partial(_open_leaving, console))
        )
    return found
