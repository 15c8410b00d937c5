"""Photo files in and out, however a phone or an editor saved them."""

import warnings
from pathlib import Path

import cv2
import numpy as np
import PIL.Image
import PIL.ImageOps

from vision.dice import PictureError, Reading
from vision.pixels import Image

MOST_PIXELS = 100_000_000
_TOO_LARGE = "larger than the limit of 100 megapixels"
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF")


def _as_bgr(photo: PIL.Image.Image) -> Image:
    if photo.mode.startswith("I"):  # 16-bit grey, which Pillow would clip rather than scale
        return checked_pixels((np.asarray(photo) >> 8).astype(np.uint8))
    if photo.has_transparency_data:
        backing = PIL.Image.new("RGBA", photo.size, "grey")
        photo = PIL.Image.alpha_composite(backing, photo.convert("RGBA"))
    return cv2.cvtColor(np.asarray(photo.convert("RGB")), cv2.COLOR_RGB2BGR)


def load_photo(name: str) -> Image:
    """The picture, upright. Its size is checked before it is decoded."""
    try:
        with Path(name).open("rb") as stream, warnings.catch_warnings(action="ignore"):
            if not stream.peek(1):
                raise PictureError("the file is empty")
            photo = PIL.Image.open(stream, formats=_FORMATS)
            if photo.width * photo.height > MOST_PIXELS:
                raise PictureError(_TOO_LARGE)
            PIL.ImageOps.exif_transpose(photo, in_place=True)
            return _as_bgr(photo)
    except PictureError:
        raise
    except PIL.Image.DecompressionBombError:
        raise PictureError(_TOO_LARGE) from None
    except PIL.UnidentifiedImageError:
        raise PictureError("not an image (JPEG, PNG, WebP, BMP, TIFF or GIF)") from None
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        cause = getattr(error, "strerror", None)
        raise PictureError(
            cause.lower() if cause else "the image is damaged or cut short"
        ) from None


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
        write(str(die.face), die.x + die.size * 0.6, die.y - die.size * 0.6, die.size / 60)
    if reading.why:
        write(reading.why, 4, 4, image.shape[1] / 1100)
    return cv2.imencode(".png", marked)[1].tobytes()
