"""`shipcrew read`: the dice in photos."""

import json
import time
from collections.abc import Sequence
from pathlib import Path

import click
from tqdm import tqdm

from kiosk.text.words import spaced
from kiosk.userfiles import BadInputError
from vision.dice import PictureError, Reading
from vision.photos import annotated_png, load_photo
from vision.reader import Reader


def _as_json(file: str, reading: Reading, milliseconds: float) -> str:
    dice = [
        {
            "face": die.face,
            "x": round(die.x),
            "y": round(die.y),
            "size": round(die.size),
            "confidence": round(die.confidence, 3),
        }
        for die in reading.dice
    ]
    verdict = {"sure": reading.sure, "problem": reading.problem, "why": reading.why}
    return json.dumps({"file": file, "dice": dice, **verdict, "ms": round(milliseconds, 1)})


def _in_words(file: str, reading: Reading) -> str:
    doubt = "" if reading.sure else f" (not sure: {reading.why})"
    return f"{click.format_filename(file)}: {spaced(reading.faces) or 'no dice'}{doubt}"


def _save_annotation(folder: Path, file: str, png: bytes) -> None:
    """Never over another file, which may be a photo or the picture for one of the same name."""
    stem, copy = Path(file).stem, 1
    try:
        folder.mkdir(parents=True, exist_ok=True)
        while (path := folder / f"{stem}-dice{f'-{copy}' if copy > 1 else ''}.png").exists():
            copy += 1
        path.write_bytes(png)
    except OSError as error:
        raise BadInputError(f"cannot write to {folder}: {error.strerror}") from None


def read_photos(files: Sequence[str], as_json: bool, annotate: Path | None) -> bool:
    """Whether every file could be read."""
    reader, all_read = None, True
    for file in tqdm(files, unit="photo", delay=1, leave=False, disable=None):
        try:
            photo = load_photo(file)
        except PictureError as error:
            all_read = False
            with tqdm.external_write_mode():
                click.echo(f"shipcrew: {click.format_filename(file)}: {error}", err=True)
                if as_json:
                    click.echo(json.dumps({"file": file, "error": str(error)}))
            continue
        reader = reader or Reader()  # only now, as decoding the largest photo needs all the room
        started = time.perf_counter()
        seen = reader.read(photo.pixels)
        reading = photo.placed(seen)
        milliseconds = (time.perf_counter() - started) * 1000
        with tqdm.external_write_mode():
            click.echo(
                _as_json(file, reading, milliseconds) if as_json else _in_words(file, reading)
            )
        if annotate:
            _save_annotation(annotate, file, annotated_png(photo.pixels, seen))
        del photo  # or two large ones would be held at once
    return all_read
