"""The house rules, in groups that each fit on a page."""

from functools import partial

from kiosk.settings.declaration import HOUSE_RULES
from kiosk.text.language import for_tr, tr
from kiosk.ui.service.context import ServiceContext
from kiosk.ui.service.options import setting_items
from kiosk.ui.widgets.chooser import Item
from kiosk.ui.widgets.menu import group

_GROUPS = {
    for_tr("Winning"): ("format", "rounds", "stakes", "tie", "target", "equal_turns"),
    for_tr("A turn"): ("throws", "cargo_reroll", "bust", "order", "names"),
    for_tr("Bonuses"): ("pair_bonus", "straight_bonus", "five_of_a_kind"),
    for_tr("Who starts"): ("first", "starter"),
}


def house_rule_items(context: ServiceContext) -> list[Item]:
    return [
        group(context.screens, tr(title), partial(setting_items, context, declared))
        for title, keys in _GROUPS.items()
        for declared in [[key for key in keys if key in HOUSE_RULES]]
    ]
