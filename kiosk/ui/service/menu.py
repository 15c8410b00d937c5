"""The service menu, and the walk through it that a Pi offers on its first boot."""

from collections.abc import Callable
from functools import partial

from hardware.buttons import Button
from kiosk.club.records import Tally
from kiosk.settings.declaration import PhoneMode
from kiosk.table.commands import ResetRecords
from kiosk.text.language import for_tr, tr
from kiosk.text.words import grouped, timed
from kiosk.ui.phones import LandlordsCode
from kiosk.ui.play.more import own_dice_item
from kiosk.ui.screen import Action, Screen
from kiosk.ui.service import jobs, regulars, rulings
from kiosk.ui.service.button_test import ButtonTest
from kiosk.ui.service.camera import camera_steps
from kiosk.ui.service.checks import MarginCheck, RotationCheck
from kiosk.ui.service.context import ServiceContext
from kiosk.ui.service.dice_set import DiceSet
from kiosk.ui.service.house_rules import house_rule_items
from kiosk.ui.service.options import colour_item, offer_items, setting_items
from kiosk.ui.service.pin import new_pin
from kiosk.ui.service.stick import stick_items
from kiosk.ui.service.volume import speaker_item, volume_item
from kiosk.ui.switches import SwitchChange
from kiosk.ui.widgets.chooser import Item
from kiosk.ui.widgets.menu import Menu, group
from kiosk.ui.widgets.question import Question, confirm, tell

_SERVICE_SECONDS, _WALK_SECONDS = 60.0, 600.0
_COUNTS = {
    Tally.GAMES: (for_tr("Games"), for_tr("Games that were begun.")),
    Tally.ASKS: (for_tr("Asks"), for_tr("Times that the table asked for the dice to be checked.")),
    Tally.CORRECTIONS: (
        for_tr("Corrections"),
        for_tr("Throws that a player changed, or entered in answer to a question."),
    ),
}


def _walk(context: ServiceContext) -> list[Screen]:
    *first, trial = camera_steps(context)
    return [ButtonTest(context), RotationCheck(context), *first, new_pin(context), trial]


def _camera_items(context: ServiceContext) -> list[Item]:
    if context.leave_demo:
        return [own_dice_item(context.leave_demo)]
    push = context.screens.push
    return [
        Item(
            tr("Camera set-up"),
            tr("Mark the tray, then try a throw."),
            lambda now: push(*camera_steps(context)),
        ),
        Item(
            tr("Teach the dice"),
            tr("For dice with logos, numerals or symbols."),
            lambda now: push(DiceSet(context)),
        ),
        *setting_items(context, ["clips"]),
    ]


class _Offer(Question):
    def learn(self, change: SwitchChange, is_unusable: bool, now: float) -> bool:
        """A panel that the table does not understand yet must still reach the button test."""
        if is_unusable:
            self.actions(now)[Button.ROLL].run(now)
        return is_unusable


def offer_first_walk(context: ServiceContext) -> None:
    screens = context.screens

    def finish(now: float) -> None:
        context.controls.change_setting("set_up", True, now)
        screens.close_all()

    def walk(now: float) -> None:
        words = tr("The service menu has all of this, and more.")
        end = Question(tr("Ready to sail"), words, {Button.ROLL: Action(tr("Play"), finish)})
        end.timeout, end.gives_way = _WALK_SECONDS, False
        screens.close_all()
        screens.push(*_walk(context), end)

    actions = {Button.ROLL: Action(tr("Set up"), walk), Button.FIX: Action(tr("Skip"), finish)}
    offer = _Offer(
        tr("Welcome aboard"),
        tr("Check the buttons, the screen and the tray, and choose a PIN."),
        actions,
        tr("It takes about two minutes."),
    )
    offer.timeout = _WALK_SECONDS
    screens.push(offer)


def _count_items(context: ServiceContext) -> list[Item]:
    counts = context.records.figures.counts
    return [
        Item(tr(label), tr(words), context.screens.back.run, grouped(counts.get(tally, 0)))
        for tally, (label, words) in _COUNTS.items()
    ]


def _opens(
    context: ServiceContext, label: str, hint: str, kind: Callable[[ServiceContext], Screen]
) -> Item:
    return Item(label, hint, lambda now: context.screens.push(kind(context)))


def _group(
    context: ServiceContext,
    title: str,
    items: Callable[[ServiceContext], list[Item]],
    hint: str = "",
) -> Item:
    return group(context.screens, title, partial(items, context), hint)


def _game_items(context: ServiceContext) -> list[Item]:
    return [
        _group(context, tr("Games on offer"), offer_items, tr("Which games players can pick.")),
        *setting_items(context, ["dice", "computer", "hints", "chances"]),
    ]


def _player_items(context: ServiceContext) -> list[Item]:
    screens = context.screens

    def reset_records(now: float) -> None:
        context.change_club(ResetRecords(), now)
        words = tr("The boards are empty. Past games stay in the history.")
        tell(screens, tr("Reset records"), words)

    return [
        Item(
            tr("Regulars"),
            tr("Rename, merge, remove or ban."),
            partial(regulars.open_regulars, context),
        ),
        _group(
            context,
            tr("Competitions"),
            rulings.competition_items,
            tr("Make a ruling, or take one back."),
        ),
        _group(context, tr("Counts"), _count_items, tr("Games, asks and corrections.")),
        Item(
            tr("Reset records"),
            tr("Empty the boards and the statistics."),
            confirm(screens, tr("Reset the records?"), tr("This cannot be undone."), reset_records),
        ),
    ]


def _look_items(context: ServiceContext) -> list[Item]:
    settings = setting_items(context, ["caller", "pub_name", "language"])
    return [*settings, colour_item(context), speaker_item(context)]


def _screen_items(context: ServiceContext) -> list[Item]:
    cut_off = tr("For a television that cuts the edges off.")
    return [
        *_camera_items(context),
        _opens(context, tr("Rotation"), tr("Turn the picture to suit the screen."), RotationCheck),
        _opens(context, tr("Screen margin"), cut_off, MarginCheck),
        *setting_items(context, ["table_top"]),
    ]


def _phone_items(context: ServiceContext) -> list[Item]:
    hint = tr("A code that works once, for settings, competitions and files.")
    code = _opens(context, tr("For the landlord's phone"), hint, LandlordsCode)
    is_on = context.settings.phones is not PhoneMode.OFF
    return [*[code] * is_on, *setting_items(context, ["phones"])]


def _upkeep_items(context: ServiceContext) -> list[Item]:
    def shut_down(now: float) -> None:
        jobs.show_job(context, tr("Shut down"), context.controls.shut_down())

    return [
        _group(context, tr("USB stick"), stick_items, tr("Plug one in first: FAT or exFAT.")),
        Item(
            tr("Date and time"),
            tr("For tonight's and this month's records."),
            partial(jobs.open_clock, context),
            timed(context.controls.local_time()),
        ),
        _opens(
            context,
            tr("Button and lamp test"),
            tr("Each lamp lights in turn, and the table learns its button."),
            ButtonTest,
        ),
        _opens(context, tr("Change the PIN"), tr("Four digits."), new_pin),
        Item(
            tr("Shut down"),
            tr("Switching off at the wall is safe too."),
            confirm(context.screens, tr("Shut down?"), tr("A game under way is kept."), shut_down),
        ),
    ]


def _items(context: ServiceContext) -> list[Item]:
    every_game = tr("Every game takes these, apart from the few that it sets itself.")
    return [
        volume_item(context),
        _group(context, tr("Games and dice"), _game_items),
        _group(context, tr("House rules"), house_rule_items, every_game),
        _group(context, tr("Players and records"), _player_items),
        _group(context, tr("Voice and look"), _look_items),
        _group(context, tr("Camera and screen"), _screen_items),
        _group(context, tr("Phones"), _phone_items),
        _group(context, tr("Upkeep"), _upkeep_items),
    ]


def open_service(context: ServiceContext, now: float) -> None:
    context.controls.refresh_records()
    menu = Menu(context.screens, tr("Service"), partial(_items, context))
    menu.timeout, menu.gives_way = _SERVICE_SECONDS, False
    context.screens.push(menu)
