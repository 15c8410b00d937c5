"""The regulars, and adding a list of them."""

from concurrent.futures import Future
from functools import partial

from kiosk.club.alphabet import alphabetical
from kiosk.club.name_list import names_in
from kiosk.club.people import Listing
from kiosk.phones.sheet import Done, Field, Filled, Key, Sheet, choice
from kiosk.phones.visit import Visit
from kiosk.settings.games import LONGEST_NAME
from kiosk.table.commands import AddNames, ChangeListing, MergePeople, RenamePerson
from kiosk.text.club import LISTINGS
from kiosk.text.language import tr
from kiosk.text.service import added
from kiosk.userfiles import MOST_BYTES, read_text

_HERE = "/landlord/regulars"


def _read_list(visit: Visit, filled: Filled) -> Future[Done]:
    def read() -> Done:
        text, source = filled["names"], tr("Names")
        if filled.file:
            text, source = read_text(filled.file), filled.file.name
        visit.phone.listed_names = tuple(names_in(text, source))
        return Done()

    return visit.in_background(read)


def _add_listed(visit: Visit) -> Done:
    names = tuple(visit.clean_name(name, LONGEST_NAME) for name in visit.phone.listed_names)
    before = len(visit.view.roster.listed)
    visit.obey(AddNames(names))
    _drop_list(visit)
    return Done(added(len(visit.view.roster.listed) - before))


def _drop_list(visit: Visit) -> None:
    visit.phone.listed_names = ()


def regulars_page(sheet: Sheet, visit: Visit) -> None:
    sheet.heading(tr("Regulars"))
    if names := visit.phone.listed_names:
        add = Key(tr("Add these names"), partial(_add_listed, visit))
        sheet.keys("add-names", [add], style="play")
        sheet.keys("drop-names", [Key(tr("Back"), partial(_drop_list, visit))])
        sheet.table(tr("Names"), [(name,) for name in names])
        return
    read = partial(_read_list, visit)
    pasted = Field("names", tr("Type or paste names, one to a line"), "lines")
    sheet.form("paste", [pasted], tr("Read the list"), read)
    hint = tr("A text file or a CSV, of up to 1 MB.")
    file = Field("file", tr("Or send a list"), "file", hint=hint, most=MOST_BYTES)
    sheet.form("upload", [file], tr("Read the file"), read)
    people = sorted(visit.view.roster.people, key=lambda person: alphabetical(person.name))
    sheet.links(
        (one.name, f"/landlord/regular/{one.id}", tr(LISTINGS.get(one.listing, "")))
        for one in people
    )


def regular_page(sheet: Sheet, visit: Visit, person_id: str) -> None:
    roster = visit.view.roster
    if not (person := roster.person(person_id)):
        raise LookupError(person_id)

    def listing(text: str, wanted: Listing) -> Key:
        return Key(text, partial(visit.change, ChangeListing(person.id, wanted)))

    def rename(filled: Filled) -> Done:
        return visit.change(RenamePerson(person.id, visit.clean_name(filled["name"], LONGEST_NAME)))

    sheet.heading(person.name)
    if person.is_banned:
        sheet.keys("lift", [listing(tr("Lift the ban"), Listing.LISTED)], tr("Banned"))
        return
    name = Field("name", tr("Name"), value=person.name, most=LONGEST_NAME)
    sheet.form("rename", [name], tr("Rename"), rename)
    others = {
        one.id: one.name for one in sorted(roster.listed, key=lambda one: alphabetical(one.name))
    }
    others.pop(person.id, None)
    if others:
        hint = tr("For one person with two names. Their games are added together.")
        into = choice("into", tr("Merge into whom?"), others)._replace(hint=hint)
        sheet.form(
            "merge",
            [into],
            tr("Merge"),
            lambda filled: visit.change(MergePeople(person.id, filled["into"]), _HERE),
            tr("This cannot be undone."),
        )
    keys = [listing(tr("Put back on the list"), Listing.LISTED)]
    if person.listing is Listing.LISTED:
        keys = [listing(tr("Take off the list"), Listing.UNLISTED)]
    sheet.keys(f"listing-{person.listing}", [*keys, listing(tr("Ban this name"), Listing.BANNED)])
