"""Which page each path gives, and to whom."""

from collections.abc import Callable
from inspect import signature
from typing import Any

from kiosk.phones import guest_pages, playing
from kiosk.phones.landlord import competitions, regulars, settings, upkeep
from kiosk.phones.sheet import Sheet
from kiosk.phones.visit import Visit
from kiosk.text.language import language, tr
from kiosk.ui.page import GAME_TITLE

_Pages = dict[str, Callable[..., None]]
_GUESTS: _Pages = {
    "": guest_pages.live_page,
    "correct": playing.correction_page,
    "league": guest_pages.league_page,
    "records": guest_pages.records_page,
    "me": guest_pages.own_page,
}
_LANDLORDS: _Pages = {
    "": upkeep.home_page,
    "look": upkeep.look_page,
    "files": upkeep.files_page,
    "health": upkeep.health_page,
    "rules": settings.house_rules_page,
    "table": settings.table_page,
    "games": settings.games_page,
    "game": settings.game_page,
    "regulars": regulars.regulars_page,
    "regular": regulars.regular_page,
    "competitions": competitions.list_page,
    "new-competition": competitions.new_page,
    "competition": competitions.competition_page,
    "matches": competitions.matches_page,
    "changes": competitions.changes_page,
    "match": competitions.match_page,
}
_PARTS_WANTED = {
    page: len(signature(page).parameters) - 2 for page in (*_GUESTS.values(), *_LANDLORDS.values())
}


def is_landlords(path: str) -> bool:
    return path.strip("/").partition("/")[0] == "landlord"


def follows_play(path: str) -> bool:
    """The other pages change only with the club, the settings or the records."""
    return path.strip("/") in ("", "correct", "landlord/health")


def sheet_for(path: str, visit: Visit) -> Sheet:
    """Raises LookupError if there is no such page. The caller has checked who may see it."""
    parts = path.strip("/").split("/")[is_landlords(path) :] or [""]
    page, sheet = (_LANDLORDS if is_landlords(path) else _GUESTS)[parts[0]], Sheet()
    if len(parts) - 1 != _PARTS_WANTED[page]:
        raise LookupError(path)
    try:
        page(sheet, visit, *parts[1:])
    except ValueError as error:  # a part that should have been a number
        raise LookupError(path) from error
    return sheet


def framed(sheet: Sheet, path: str, visit: Visit | None) -> dict[str, Any]:
    """With no `visit`, it is for a phone that has not been let in."""
    tabs = {"/": tr("Table"), "/league": tr("League"), "/records": tr("Records"), "/me": tr("You")}
    tabs |= {"/landlord": tr("Landlord")} if visit and visit.phone.is_landlord else {}
    section = "/" + path.strip("/").partition("/")[0]
    me, is_my_turn = visit and visit.me, bool(visit and visit.is_my_turn)
    title = (visit and visit.view.settings.pub_name) or tr(GAME_TITLE)
    return {
        "language": language(),
        "title": tr("Your turn") if is_my_turn else title,
        "is_my_turn": is_my_turn,
        "name": me.name if me else "",
        "ticket": visit.phone.ticket if visit else "",
        "tabs": [(text, to, to == section) for to, text in tabs.items() if visit],
        "blocks": sheet.blocks,
        "aloud": sheet.aloud,
        "offline": tr("Looking for the table\N{HORIZONTAL ELLIPSIS}"),
    }
