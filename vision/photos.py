"""Photo files in and out, however a phone or an editor saved them."""

import warnings
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO, NamedTuple

import cv2
import numpy as np
import pi_heif
import PIL.ExifTags
import PIL.Image

from vision.dice import Die, PictureError, Problem, Reading
from vision.pixels import Image, shrink

MOST_PIXELS = 100_000_000
_TOO_LARGE = "larger than the limit of 100 megapixels"
_DAMAGED = "the image is damaged or cut short"
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF", "AVIF", "HEIF")
_MOST_WHOLE_PIXELS, _STRIP_PIXELS = 52_000_000, 1_000_000
# For each EXIF orientation: whether rows and columns swap, then the steps down and across.
_UPRIGHT = {
    2: (False, 1, -1),
    3: (False, -1, -1),
    4: (False, -1, 1),
    5: (True, 1, 1),
    6: (True, 1, -1),
    7: (True, -1, -1),
    8: (True, -1, 1),
}

pi_heif.register_heif_opener()


def _as_bgr(photo: PIL.Image.Image) -> Image:
    if photo.mode.startswith("I"):  # 16-bit grey, which Pillow would clip rather than scale
        return checked_pixels((np.asarray(photo) >> 8).astype(np.uint8))
    if photo.has_transparency_data:
        backing = PIL.Image.new("RGBA", photo.size, "grey")
        photo = PIL.Image.alpha_composite(backing, photo.convert("RGBA"))
    return cv2.cvtColor(np.asarray(photo.convert("RGB")), cv2.COLOR_RGB2BGR)


class Photo(NamedTuple):
    pixels: Image
    """Upright, and halved if the photo is very large."""
    scale: float
    """How many of the file's pixels lie across one of these."""

    def placed(self, reading: Reading) -> Reading:
        """A reading of `pixels`, in the pixels of the file."""

        def scaled(dice: tuple[Die, ...], by: float = self.scale) -> tuple[Die, ...]:
            return tuple(replace(d, x=d.x * by, y=d.y * by, size=d.size * by) for d in dice)

        return replace(reading, dice=scaled(reading.dice), maybes=scaled(reading.maybes))


def _by_strips(photo: PIL.Image.Image) -> Image:
    """Each whole copy of a large photo would take hundreds of megabytes."""
    photo.load()
    width, height = photo.size
    halve = width * height > _MOST_WHOLE_PIXELS and min(width, height) > 1
    rows, strips = max(_STRIP_PIXELS // width // 2, 1) * 2, []
    for top in range(0, height, rows):
        strip = _as_bgr(photo.crop((0, top, width, min(top + rows, height))))
        strips.append(shrink(strip, width // 2, -(-len(strip) // 2)) if halve else strip)
    return np.vstack(strips)


def _decoded(photo: PIL.Image.Image, stream: BinaryIO) -> Photo:
    width, height = photo.size
    large = width * height > _MOST_WHOLE_PIXELS
    if large:
        photo.draft(None, (width // 2 or 1, height // 2 or 1))  # only a JPEG takes the hint
    if large and photo.format == "WEBP":  # Pillow would hold four copies
        stream.seek(0)
        flags = cv2.IMREAD_REDUCED_COLOR_2 | cv2.IMREAD_IGNORE_ORIENTATION
        if (pixels := cv2.imdecode(np.frombuffer(stream.read(), np.uint8), flags)) is None:
            raise ValueError
    else:
        pixels = _by_strips(photo)
    orientation = photo.getexif().get(PIL.ExifTags.Base.Orientation, 1)
    swapped, down, across = _UPRIGHT.get(orientation, (False, 1, 1))
    photo.close()
    upright = np.ascontiguousarray(pixels.swapaxes(0, int(swapped))[::down, ::across])
    return Photo(upright, max(width, height) / max(upright.shape[:2]))


def load_photo(name: str) -> Photo:
    """Its size is checked before it is decoded."""
    try:
        with Path(name).open("rb") as stream, warnings.catch_warnings(action="ignore"):
            if not (start := stream.peek(16)[:16]):
                raise PictureError("the file is empty")
            photo = PIL.Image.open(stream, formats=_FORMATS)
            if photo.width * photo.height > MOST_PIXELS:
                raise PictureError(_TOO_LARGE)
            return _decoded(photo, stream)
    except PictureError:
        raise
    except PIL.Image.DecompressionBombError:
        raise PictureError(_TOO_LARGE) from None
    except PIL.UnidentifiedImageError:
        if any(
            accepts and accepts(start) for _, accepts in map(PIL.Image.OPEN.__getitem__, _FORMATS)
        ):
            raise PictureError(_DAMAGED) from None
        raise PictureError("not an image (JPEG, PNG, HEIC, AVIF, WebP, BMP, TIFF or GIF)") from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        cause = getattr(error, "strerror", None)
        raise PictureError(cause.lower() if cause else _DAMAGED) from None


def checked_pixels(pixels: object) -> Image:
    if not (
        isinstance(pixels, np.ndarray)
        and pixels.dtype == np.uint8
        and pixels.size
        and pixels.ndim >= 2
        and pixels.shape[2:] in ((), (3,))
    ):
        raise PictureError("expected a file name, or uint8 pixels shaped (h, w) or (h, w, 3)")
    if pixels.shape[0] * pixels.shape[1] > MOST_PIXELS:
        raise PictureError(_TOO_LARGE)
    return pixels if pixels.ndim == 3 else cv2.cvtColor(pixels, cv2.COLOR_GRAY2BGR)


def annotated_png(image: Image, reading: Reading) -> bytes:
    """The picture with each die ringed and named, and any doubt written across the top."""
    marked = image.copy()
    colour = (90, 230, 60) if reading.sure else (0, 170, 255)

    def write(text: str, x: float, y: float, scale: float) -> None:
        font, weight = cv2.FONT_HERSHEY_SIMPLEX, max(round(scale * 2), 1)
        (width, height), below = cv2.getTextSize(text, font, scale, weight)
        left, base = round(x), max(round(y), height + 2)
        cv2.rectangle(
            marked, (left, base - height - 2), (left + width, base + below), (0, 0, 0), -1
        )
        cv2.putText(marked, text, (left, base), font, scale, colour, weight, cv2.LINE_AA)

    for die in reading.dice:
        centre, weight = (round(die.x), round(die.y)), max(round(die.size / 25), 1)
        cv2.circle(marked, centre, round(die.size * 0.8), colour, weight, cv2.LINE_AA)
        label = "?" if die.problem is Problem.UNKNOWN_FACE else str(die.face)
        write(label, die.x + die.size * 0.6, die.y - die.size * 0.6, die.size / 60)
    if reading.why:
        write(reading.why, 4, 4, image.shape[1] / 1100)
    return cv2.imencode(".png", marked)[1].tobytes()
