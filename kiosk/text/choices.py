"""A few words for each choice of a setting, to stand beside its label in a menu."""

from enum import StrEnum

from kiosk.settings.declaration import Language, Value
from kiosk.text.language import for_tr, tr
from kiosk.text.words import language_name

_CHOICES = {
    "format": {
        "total": for_tr("Highest total"),
        "best-of": for_tr("Most rounds won"),
        "target": for_tr("First to the target"),
        "pot": for_tr("Best cargo takes the pot"),
        "who-buys": for_tr("Who buys?"),
    },
    "tie": {
        "draw": for_tr("A draw"),
        "roll-off": for_tr("A roll-off"),
        "carry": for_tr("The pot carries on"),
    },
    "first": {"seat": for_tr("The first seat"), "roll": for_tr("The highest die")},
    "starter": {
        "same": for_tr("The same player"),
        "rotate": for_tr("Each in turn"),
        "winner": for_tr("The round's winner"),
    },
    "throws": {"three": for_tr("Three each"), "leader": for_tr("No more than the first player")},
    "order": {"654": for_tr("6, then 5, then 4"), "123": for_tr("1, then 2, then 3")},
    "cargo_reroll": {
        "both": for_tr("Both dice together"),
        "either": for_tr("One die or both"),
        "none": for_tr("Not allowed"),
    },
    "names": {
        "crew": for_tr("Ship, Captain, Crew"),
        "mate": for_tr("Ship, Captain, Mate"),
        "bosun": for_tr("Cap'n, Bos'n, Mate"),
    },
    "stakes": {
        "none": for_tr("Just for fun"),
        "gold": for_tr("Gold for each round"),
        "low-buys": for_tr("The lowest buys"),
        "zero-buys": for_tr("No score buys"),
    },
    "computer": {"house": for_tr("Plays like a regular"), "perfect": for_tr("Plays perfectly")},
    "caller": {
        "all": for_tr("Every throw"),
        "highlights": for_tr("Big moments only"),
        "none": for_tr("Silent"),
        "menus": for_tr("Throws and menus"),
    },
    "speaker": {
        "auto": for_tr("USB, if there is one"),
        "hdmi": for_tr("The monitor"),
        "socket": for_tr("Headphone socket"),
    },
    "phones": {
        "off": for_tr("Off"),
        "local": for_tr("This computer only"),
        "network": for_tr("The pub's network"),
        "hotspot": for_tr("The table's own Wi-Fi"),
    },
    "dice": {
        "auto": for_tr("Camera, if there is one"),
        "camera": for_tr("Real dice, by camera"),
        "software": for_tr("Software dice"),
        "entered": for_tr("Real dice, quick scoring"),
        "each-throw": for_tr("Real dice, throw by throw"),
    },
}


def on_or_off(is_on: bool) -> str:
    return tr("On") if is_on else tr("Off")


def value_in_words(key: str, value: Value) -> str:
    if isinstance(value, bool):
        return on_or_off(value)
    if isinstance(value, Language):
        return language_name(value)
    return tr(_CHOICES[key][value]) if isinstance(value, StrEnum) else str(value) or tr("None")
