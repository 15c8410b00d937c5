"""What the menu offers whether or not a game is on: records, competitions and Service."""

from functools import partial

from kiosk.text.language import tr
from kiosk.ui.club.competition import competition_items
from kiosk.ui.club.profile import open_regulars
from kiosk.ui.context import PlayContext
from kiosk.ui.phones import phones_items
from kiosk.ui.play.records import RecordPages
from kiosk.ui.screen import Run
from kiosk.ui.widgets.chooser import Item
from kiosk.ui.widgets.menu import Menu


def own_dice_item(leave_demo: Run) -> Item:
    hint = tr("Ends the demo, and opens the real table with this computer's camera.")
    return Item(tr("Your own dice and webcam"), hint, leave_demo)


def more_items(context: PlayContext) -> list[Item]:
    return [
        *([own_dice_item(context.leave_demo)] if context.leave_demo else []),
        *competition_items(context),
        Item(
            tr("Records"),
            tr("Best totals, the regulars, and whether the dice are fair."),
            lambda now: context.screens.push(RecordPages(context)),
        ),
        Item(tr("Regulars"), tr("Each has a page of their own."), partial(open_regulars, context)),
        *phones_items(context),
        Item(tr("Service"), tr("For the landlord. It needs the PIN."), context.open_service),
    ]


def open_more(context: PlayContext, now: float) -> None:
    context.screens.push(Menu(context.screens, tr("Menu"), lambda: more_items(context)))
