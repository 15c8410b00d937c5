"""The faces that a table has been taught: logos, numerals and symbols, and what each counts as."""

import io
import os
import zipfile
import zlib
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from vision.dice import Emblem
from vision.reader.inputs import INK_PIXELS
from vision.reader.shapes import likenesses

MOST_EXAMPLES = 48
_MOST_BYTES = 4_000_000  # of the file, or of all that is in it; a full one has under 1.5 MB
# Likenesses, set on simulated sets.
_ALIKE, _ALIKE_IN_A_WHOLE_SET, _LEAD, _SAME = 0.76, 0.62, 0.1, 0.8


class _Example(NamedTuple):
    face: int
    emblem: Emblem


@dataclass(frozen=True)
class LearnedFaces:
    examples: tuple[_Example, ...] = ()
    """Oldest first."""

    def _likenesses(self, emblem: Emblem) -> list[tuple[float, _Example]]:
        scores = likenesses(emblem.ink, [example.emblem.ink for example in self.examples])
        return list(zip(scores, self.examples, strict=True))

    def face_of(self, emblem: Emblem) -> int | None:
        """None unless it is like one taught face, and clearly less like every other."""
        scored = [(score, example.face) for score, example in self._likenesses(emblem)]
        best, face = max(scored, default=(0, 0))
        rival = max((score for score, other in scored if other != face), default=0)
        # Until all six are taught, a fair likeness may be a face that has not come up yet.
        least = _ALIKE if len(self.pictures()) < 6 else _ALIKE_IN_A_WHOLE_SET
        return face if best > max(least, rival + _LEAD) else None

    def taught(self, emblem: Emblem, face: int) -> "LearnedFaces":
        """The latest answer stands: the same shape taught as another face is forgotten."""
        if face not in range(1, 7):
            raise ValueError(f"a face counts from 1 to 6, not {face}")
        kept = [e for score, e in self._likenesses(emblem) if e.face == face or score < _SAME]
        if len(kept) >= MOST_EXAMPLES:
            ((fullest, _),) = Counter(example.face for example in kept).most_common(1)
            kept.remove(next(example for example in kept if example.face == fullest))
        return LearnedFaces((*kept, _Example(face, emblem)))

    def without(self, face: int) -> "LearnedFaces":
        return LearnedFaces(tuple(example for example in self.examples if example.face != face))

    def pictures(self) -> dict[int, bytes]:
        """For each face that has been taught, in order, a PNG of its latest example."""
        return dict(sorted({face: emblem.png for face, emblem in self.examples}.items()))

    def save(self, path: Path) -> None:
        """A zip of `NUMBER-FACE.png` and `.ink`. A power cut leaves the old file or the new."""
        draft = path.with_name(path.name + ".new")
        with draft.open("wb") as stream:
            with zipfile.ZipFile(stream, "w") as archive:
                for number, (face, emblem) in enumerate(self.examples):
                    archive.writestr(f"{number}-{face}.png", emblem.png)
                    archive.writestr(f"{number}-{face}.ink", emblem.ink)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)

    @classmethod
    def load(cls, path: Path) -> "LearnedFaces":
        """Empty if there is no file. Raises ValueError if it is damaged."""
        try:
            with path.open("rb") as stream:
                return cls(_unpacked(stream.read(_MOST_BYTES)))
        except FileNotFoundError:
            return cls()
        except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, ValueError):
            raise ValueError(f"{path} is damaged, or is not a file of learned faces") from None


def _unpacked(contents: bytes) -> tuple[_Example, ...]:
    with zipfile.ZipFile(io.BytesIO(contents)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > _MOST_BYTES:
            raise ValueError
        stems = dict.fromkeys(name.rpartition(".")[0] for name in archive.namelist())
        examples = tuple(
            _Example(
                int(stem.partition("-")[2]),
                Emblem(archive.read(f"{stem}.png"), archive.read(f"{stem}.ink")),
            )
            for stem in stems
        )
    if any(face not in range(1, 7) or len(e.ink) != INK_PIXELS**2 for face, e in examples):
        raise ValueError
    return examples[-MOST_EXAMPLES:]
