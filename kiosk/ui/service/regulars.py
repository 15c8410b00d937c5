"""What only the landlord may do to a regular."""

from functools import partial

from kiosk.club.people import Listing, Person
from kiosk.rules.events import Player
from kiosk.table.commands import ChangeListing, MergePeople, PeopleCommand, RenamePerson
from kiosk.text.club import LISTINGS
from kiosk.text.language import tr
from kiosk.ui.club.picking import pick_player, spell_name
from kiosk.ui.service.context import ServiceContext
from kiosk.ui.widgets.chooser import Item
from kiosk.ui.widgets.menu import open_list
from kiosk.ui.widgets.question import confirm, tell


def _items_for(context: ServiceContext, person: Person) -> list[Item]:
    screens, roster = context.screens, context.view.roster

    def change(command: PeopleCommand, now: float) -> None:
        if context.change_club(command, now):
            screens.pop()
            tell(screens, person.name, tr("That is done."))

    def listing(label: str, hint: str, wanted: Listing) -> Item:
        return Item(label, hint, partial(change, ChangeListing(person.id, wanted)), held=True)

    def rename(now: float) -> None:
        spell_name(
            context,
            lambda named: roster.may_rename(person.id, named.name),
            lambda named, now: change(RenamePerson(person.id, named.name), now),
            person.name,
            name_is_changing=True,
        )

    def merge(other: Player, now: float) -> None:
        question = tr("Merge {name} into {other}?", name=person.name, other=other.name)
        merged = partial(change, MergePeople(person.id, other.id))
        confirm(screens, question, tr("This cannot be undone."), merged)(now)

    if person.is_banned:
        return [listing(tr("Lift the ban"), tr("The name is shown again."), Listing.LISTED)]
    others = [one.player for one in roster.listed if one is not person]
    same = tr("For one person with two names. Their games are added together.")
    pick = partial(pick_player, screens, tr("Merge into whom?"), same, others, merge)
    kept = tr("Their games and records stay.")
    rude = tr("Its records will show as Anonymous, and nobody can take it again.")
    return [
        Item(tr("Rename"), tr("Their games and records go with them."), rename),
        Item(tr("Merge"), same, lambda now: pick()),
        listing(tr("Take off the list"), kept, Listing.UNLISTED)
        if person.listing is Listing.LISTED
        else listing(tr("Put back on the list"), kept, Listing.LISTED),
        listing(tr("Ban this name"), rude, Listing.BANNED),
    ]


def open_regulars(context: ServiceContext, now: float) -> None:
    people = {person.id: person for person in context.view.roster.people}

    def open_person(player: Player, now: float) -> None:
        open_list(context.screens, player.name, _items_for(context, people[player.id]))

    players = [Player(person.id, person.name) for person in people.values()]
    notes = {
        one.id: tr(LISTINGS[one.listing]) for one in people.values() if one.listing in LISTINGS
    }
    hint = tr("Rename, merge or remove.")
    pick_player(context.screens, tr("Regulars"), hint, players, open_person, notes)
