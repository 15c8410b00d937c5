"""What each legal command does to the evening."""

from dataclasses import replace

from kiosk.rules.evening import Evening
from kiosk.rules.events import (
    Declare,
    EarlyFinish,
    Join,
    Keep,
    Leave,
    Player,
    Rename,
    Source,
    Stand,
    Throw,
    Undo,
)
from kiosk.rules.turn import Faces
from kiosk.table import commands, restoring, seating
from kiosk.table.announcements import Corrected, DiceWanted, Left
from kiosk.table.camera_play import CameraPlay
from kiosk.table.dice import SoftwareDice
from kiosk.table.scorebook import Scorebook
from kiosk.table.view import View


def obey_seating(command: commands.SeatingCommand, view: View, book: Scorebook) -> None:
    match command:
        case commands.Start(rules, players):
            book.start(rules, players)
        case commands.StartMatch(competition, pair, leg):
            book.start_match(competition, pair, leg)
        case commands.PlayTheComputer():
            book.start(view.game.rules, (Player.guest(1), Player.computer(view.settings.computer)))
        case commands.AddPlayer(computer, player):
            if not player or view.may_take_name(player):
                _add_player(computer, player, view, book)
        case commands.TakeName(player, name):
            if player in view.next_players and view.may_take_name(name):
                _rename(player, name, view, book)
        case commands.Reorder(players):
            if set(players) == set(view.next_players):
                book.start(view.game.rules, players, first_starts=True)
        case commands.RemovePlayer(player):
            if player in view.next_players:
                _remove_player(player, view, book)


def _put_back_on_the_list(player: Player, book: Scorebook) -> None:
    if book.club.roster.person(player.id):
        book.club = book.club.with_roster(book.club.roster.welcoming([player]))


def _rename(player: Player, name: Player, view: View, book: Scorebook) -> None:
    _put_back_on_the_list(name, book)
    if player in view.state.players:
        book.record(Rename(view.state.players.index(player), name))
    else:
        waiting = tuple(name if other == player else other for other in view.evening.latecomers)
        book.evening = replace(book.evening, latecomers=waiting)


def _add_player(computer: bool, player: Player | None, view: View, book: Scorebook) -> None:
    evening = book.evening
    if computer:
        player = seating.new_computer(evening, seating.present(evening), view.settings.computer)
    player = player or seating.new_guest(evening)
    _put_back_on_the_list(player, book)
    if seating.is_open_to_join(book.game):
        book.record(Join(player))
    else:
        book.evening = replace(evening, latecomers=(*evening.latecomers, player))


def _remove_player(player: Player, view: View, book: Scorebook) -> None:
    if player in view.evening.latecomers:
        others = tuple(other for other in view.evening.latecomers if other != player)
        book.evening = replace(book.evening, latecomers=others)
    elif not view.plays_on_without(player):
        book.end_evening()
    elif view.game.under_way:
        book.record(Leave(view.state.players.index(player)))
    else:
        book.start(view.game.rules, [other for other in view.next_players if other != player])
    book.announce(Left(player))


def obey_turn(
    command: commands.TurnCommand,
    view: View,
    book: Scorebook,
    camera: CameraPlay,
    dice: SoftwareDice,
) -> None:
    match command:
        case commands.RollDice(keep) if view.camera_in_play:
            kept = (keep,) if keep else ()
            state = view.state
            book.announce(DiceWanted(state.dice_to_throw - len(kept), state.turn.banked + kept))
        case commands.RollDice(keep):
            throw_software_dice(book, dice, keep)
        case commands.EnterDice(faces, keep, is_reported):
            book.play([*([Keep(keep)] if keep else []), _entered(faces, is_reported, view)])
            if (ask := view.camera.ask) and ask.guess and not ask.counted:
                book.announce(Corrected(ask.guess, faces, camera.picture))
        case commands.EnterScore(points):
            book.record(Declare(points))
        case commands.CorrectScore(step, points):
            if any(step is offered for offered in view.correctable):
                book.announce(Corrected((), (), None, book.correct(step, Declare(points))))
        case commands.StandOnCargo():
            book.record(Stand())
        case commands.FinishEarly():
            book.record(EarlyFinish())
        case commands.CorrectThrow(step, faces):
            if any(step is offered for offered in view.correctable):
                assert isinstance(step.move, Throw)
                dropped = book.correct(step, _entered(faces, step.source is Source.REPORTED, view))
                picture = camera.picture_of(step.move)
                book.announce(Corrected(step.move.faces, faces, picture, dropped))
        case commands.UndoLast() if view.earlier:
            book.restore(restoring.restored(view.earlier[-1], view.evening))
        case commands.UndoLast():
            if undo := view.game.last_choice():
                book.take_back(undo)
        case commands.UndoTo(steps):
            book.take_back(Undo(len(view.game.steps) - steps))


def _entered(faces: Faces, is_reported: bool, view: View) -> Throw:
    if is_reported:
        return Throw(faces, Source.REPORTED)
    return Throw(faces, Source.DEMO if view.camera.source is Source.DEMO else Source.ENTERED)


def throw_software_dice(book: Scorebook, dice: SoftwareDice, keep: int | None) -> None:
    if keep:
        book.record(Keep(keep))
    book.play([dice.throw(book.game)])


def obey_evening(command: commands.EveningCommand, book: Scorebook) -> None:
    match command:
        case commands.ChooseDice(choice):
            book.evening = replace(book.evening, dice=choice)
        case commands.ChooseHints(shown):
            book.evening = replace(book.evening, hints=shown)
        case commands.EndEvening():
            book.end_evening()
        case commands.SettleUp():
            book.evening = Evening(game_number=book.evening.game_number)
