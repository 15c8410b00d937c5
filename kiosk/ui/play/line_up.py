"""Who is playing, and in what order. The seats stay in view whatever is being done to them."""

from collections.abc import Iterator
from functools import partial

from pygame import FRect

from kiosk.present.flags import Flag, flags_of
from kiosk.rules.events import Player
from kiosk.table import commands
from kiosk.table.commands import Command
from kiosk.text.language import tr
from kiosk.text.words import name_of
from kiosk.ui.art import shapes
from kiosk.ui.board.lanes import draw_flag_before
from kiosk.ui.club.competition import own_match_items
from kiosk.ui.club.picking import WithPlayer, pick_player, spell_name
from kiosk.ui.context import PlayContext
from kiosk.ui.page import Page
from kiosk.ui.painter import centred, columns, rows
from kiosk.ui.phones import draw_invitation
from kiosk.ui.theme import BRASS, CHALK, GREEN, INK, RAISED
from kiosk.ui.widgets.chooser import Chooser, Item
from kiosk.ui.widgets.keypad import key_boxes

_NICKNAMES = (
    *("Albatross", "Barnacle", "Cutlass", "Kraken", "Lookout"),
    *("Mermaid", "Old Salt", "Puffin", "Stowaway", "Walrus"),
)
_REGULARS_SHOWN, _ACROSS = 12, 3
_SEATED = "seated"
"""The value of an item whose regular is at the table."""


class _Seats(Chooser):
    """Keys on one side, and the seats on the other."""

    timeout, outlasts_new_game = 60.0, True

    def __init__(self, context: PlayContext, title: str, start: str = "") -> None:
        super().__init__(context.screens, title, lambda: [*self._keys(), *self._seats()], start)
        self._context = context
        self._marked: Player | None = None

    def _keys(self) -> Iterator[Item]:
        raise NotImplementedError

    def _seats(self) -> list[Item]:
        return []

    def _send(self, command: Command, now: float) -> None:
        self._context.inbox.put(command, now)

    def _is_free(self, player: Player) -> bool:
        return self._context.view.may_take_name(player)

    def _new_name(self, hint: str, take: WithPlayer) -> Item:
        return Item(
            tr("New name"), hint, lambda now: spell_name(self._context, self._is_free, take)
        )

    def _list_of(self, label: str, hint: str, players: list[Player], take: WithPlayer) -> Item:
        def open_list(now: float) -> None:
            pick_player(self._screens, label, hint, list(filter(self._is_free, players)), take)

        return Item(label, hint, open_list)

    def _more_names(self, hint: str, take: WithPlayer) -> Iterator[Item]:
        if rest := self._context.regulars()[_REGULARS_SHOWN:]:
            yield self._list_of(tr("More names"), hint, rest, take)

    def draw(self, page: Page, now: float) -> None:
        painter, items, view = page.painter, self.items, self._context.view
        first, second = page.halves()
        count = len(items) - len(self._seats())
        boxes = key_boxes(page.panel(self.title, first), count, _ACROSS, 96)
        for place, (item, box) in enumerate(zip(items, boxes, strict=False)):
            chosen, is_seated = place == self.place, item.value == _SEATED
            painter.box(box, BRASS if chosen else RAISED)
            ink = INK if chosen else GREEN if is_seated else CHALK
            painter.text(item.label, box.inflate(-16, -6), 34, ink)
            if is_seated:
                painter.art(shapes.tick, centred((box.right - 12, box.top + 12), 28))
        second = draw_invitation(painter, self._context, second)
        players, area = view.order_of_play, page.panel(tr("Order of play"), second)
        sides = columns(area, 2 if len(players) > area.height // 60 else 1, 6)
        lines = [
            line for side in sides for line in rows(side, -(-len(players) // len(sides)), 6, 84)
        ]
        seated = [*view.state.players, *(one for one in players if one not in view.state.players)]
        own = dict(zip(seated, flags_of(seated, view.roster), strict=True))
        for number, (player, line) in enumerate(zip(players, lines, strict=False)):
            chosen = count + number == self.place or player == self._marked
            self._draw_seat(page, player, own[player], line, chosen)
        self._offer(page, items, dict(enumerate([*boxes, *lines][: len(items)])))
        page.say(items[self.place].hint)

    def _draw_seat(self, page: Page, player: Player, flag: Flag, box: FRect, lit: bool) -> None:
        view, painter = self._context.view, page.painter
        is_waiting = player in view.evening.latecomers and not view.state.over
        painter.box(box, BRASS if lit else RAISED, 10, 2 if is_waiting and not lit else 0)
        name = draw_flag_before(painter, flag, box.inflate(-16, -4))
        words = tr("{name} (next game)", name=name_of(player)) if is_waiting else name_of(player)
        painter.text(words, name, 42, INK if lit else CHALK, "left", heavy=True)


class LineUp(_Seats):
    def __init__(self, context: PlayContext) -> None:
        state = context.view.state
        unnamed = [state.players[seat] for seat in state.winners if state.players[seat].is_unnamed]
        super().__init__(context, tr("Who is playing?"), name_of(unnamed[0]) if unnamed else "")

    def _seating(self) -> tuple[str, WithPlayer] | None:
        """Before any play, a name goes to a seat that has none. Otherwise it is a new player."""
        view = self._context.view
        if unnamed := view.unnamed_seat:
            hint = tr("This name takes the place of {name}.", name=name_of(unnamed))
            return hint, lambda name, now: self._send(commands.TakeName(unnamed, name), now)
        if commands.AddPlayer not in view.legal:
            return None
        hint = (
            tr("They join this game.")
            if view.joins_this_game
            else tr("They play in the next game.")
        )
        return hint, lambda name, now: self._send(commands.AddPlayer(player=name), now)

    def _keys(self) -> Iterator[Item]:
        view, seating = self._context.view, self._seating()
        has_room = commands.AddPlayer in view.legal
        when = (
            tr("They join this game.")
            if view.joins_this_game
            else tr("They play in the next game.")
        )
        yield from own_match_items(self._context)
        if has_room:
            yield Item(
                tr("Add a player"), when, partial(self._send, commands.AddPlayer()), once=True
            )
        else:
            yield Item(tr("Table full"), tr("There are ten seats."), lambda now: None)
        if seating:
            yield self._new_name(*seating)
        if has_room:
            add = partial(self._send, commands.AddPlayer(computer=True))
            yield Item(tr("Add a computer"), when, add, once=True)
        for player in self._context.regulars()[:_REGULARS_SHOWN]:
            if player in view.next_players:
                hint, change = (
                    tr("{name} is playing.", name=name_of(player)),
                    partial(self._open_seat, player),
                )
                yield Item(name_of(player), hint, change, _SEATED, once=True, verb=tr("Change"))
            elif seating and self._is_free(player):
                hint, seat = seating[0], partial(seating[1], player)
                yield Item(
                    name_of(player),
                    hint,
                    seat,
                    once=True,
                    verb=tr("Seat {name}", name=name_of(player)),
                )
        if seating:
            yield from self._more_names(*seating)
        if view.can_undo_seating:
            undo = partial(self._send, commands.UndoLast())
            yield Item(tr("Undo"), tr("Take back the last change to the players."), undo, once=True)
        yield Item(tr("Done"), tr("Back to the game."), self._screens.back.run)

    def _seats(self) -> list[Item]:
        hint = tr("Give this player a name, move them or remove them.")
        return [
            Item(
                name_of(player),
                hint,
                partial(self._open_seat, player),
                verb=tr("Change {name}", name=name_of(player)),
            )
            for player in self._context.view.order_of_play
        ]

    def _open_seat(self, player: Player, now: float) -> None:
        self._screens.push(OneSeat(self._context, player))


class OneSeat(_Seats):
    def __init__(self, context: PlayContext, player: Player) -> None:
        super().__init__(context, name_of(player))
        self._player = self._marked = player

    def _finish(self, command: Command, now: float) -> None:
        self._screens.pop()
        self._send(command, now)

    def _rename(self, name: Player, now: float) -> None:
        self._finish(commands.TakeName(self._player, name), now)

    def _move(self, by: int, now: float) -> None:
        order = list(self._context.view.order_of_play)
        place = order.index(self._player)
        order.insert((place + by) % len(order), order.pop(place))
        self._send(commands.Reorder(tuple(order)), now)

    def _keys(self) -> Iterator[Item]:
        view, player = self._context.view, self._player
        if player not in view.order_of_play:
            return
        hint = tr("{name} takes this name, and keeps their scores.", name=name_of(player))
        if player.is_person:
            yield self._new_name(hint, self._rename)
        if commands.Reorder in view.legal:
            yield Item(tr("Move up"), tr("Play earlier."), partial(self._move, -1))
            yield Item(tr("Move down"), tr("Play later."), partial(self._move, 1))
        if commands.RemovePlayer in view.legal:
            is_seated = player not in view.evening.latecomers
            plays_on = not is_seated or view.plays_on_without(player)
            words = (
                tr("The others play on.")
                if plays_on
                else tr("Nobody would be left, so the game ends.")
            )
            remove = partial(self._finish, commands.RemovePlayer(player))
            yield Item(tr("Remove"), words, remove, held=not plays_on or view.game.under_way)
        if player.is_person:
            nicknames = [Player(f"guest-{name}", name) for name in _NICKNAMES]
            words = tr("Just for tonight: it gathers no statistics.")
            yield self._list_of(tr("A nickname"), words, nicknames, self._rename)
            for regular in filter(self._is_free, self._context.regulars()[:_REGULARS_SHOWN]):
                yield Item(regular.name, hint, partial(self._rename, regular))
            yield from self._more_names(hint, self._rename)


def open_line_up(context: PlayContext, now: float) -> None:
    context.screens.close_all()
    context.screens.push(LineUp(context))


def unclaimed_record(context: PlayContext) -> Player | None:
    """A winner who has just set a record, and has no name that the table would remember."""
    view = context.view
    if not context.records.record_set_by(view.evening.game_number) or view.game.competition:
        return None
    winners = (view.state.players[seat] for seat in view.state.winners)
    return next((one for one in winners if one.is_person and not one.is_regular), None)
