"""`python -m kiosk.text.catalogue`: brings each language's file up to date with the source."""

from pathlib import Path

from babel.messages import Catalog, extract, pofile

from kiosk.settings.declaration import COLOURS, Language
from kiosk.settings.games import BUILT_IN
from kiosk.text.language import CATALOGUES

_KEYWORDS = {"tr": None, "for_tr": None, "tr_plural": (1, 2)}


def source_messages() -> Catalog:
    """Each with the files that use it."""
    catalogue, root = Catalog(), Path(__file__).parent.parent
    for file, _, message, _, _ in extract.extract_from_dir(root, keywords=_KEYWORDS):
        catalogue.add(message, locations=[(file, 0)])
    # These are stored in English, and translated only as they are shown.
    for word in COLOURS:
        catalogue.add(word, locations=[("settings/declaration.py", 0)])
    for name in BUILT_IN:
        catalogue.add(name, locations=[("settings/games.py", 0)])
    return catalogue


def read_catalogue(code: Language) -> Catalog:
    path = CATALOGUES / f"{code}.po"
    if not path.exists():
        return Catalog(code, project="ship-captain-crew", fuzzy=False, header_comment="#")
    with path.open("rb") as file:
        return pofile.read_po(file)


def write_catalogue(code: Language, catalogue: Catalog) -> None:
    with (CATALOGUES / f"{code}.po").open("wb") as file:
        pofile.write_po(file, catalogue, 100, no_location=True, ignore_obsolete=True)


def main() -> None:
    for code in set(Language) - {Language.ENGLISH}:
        catalogue = read_catalogue(code)
        catalogue.update(source_messages(), no_fuzzy_matching=True, update_creation_date=False)
        write_catalogue(code, catalogue)


if __name__ == "__main__":
    main()
