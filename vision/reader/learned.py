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
_SAME, _ALIKE, _ALIKE_IN_A_WHOLE_SET, _ALIKE_IF_THE_ONLY_ONE = 0.8, 0.76, 0.62, 0.5
_LEAD, _LEAD_PER_MISMATCH = 0.1, 0.4
_FACES = frozenset(range(1, 7))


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

    def face_of(self, emblem: Emblem, pip_faces: frozenset[int] = frozenset()) -> int | None:
        """None unless it is like one taught face, and clearly less like every other.

        `pip_faces` are those that the dice in use are known to show as pips.
        """
        taught = {example.face for example in self.examples}
        if taught not in (_FACES, _FACES - pip_faces):  # it may be a face that has not come up yet
            return self._best_face(emblem, _ALIKE)
        return self._best_face(
            emblem, _ALIKE_IN_A_WHOLE_SET if len(taught) > 1 else _ALIKE_IF_THE_ONLY_ONE
        )

    def unmistakable_face_of(self, emblem: Emblem) -> int | None:
        return self._best_face(emblem, _SAME)

    def _best_face(self, emblem: Emblem, least: float) -> int | None:
        scored = [(score, example.face) for score, example in self._likenesses(emblem)]
        best, face = max(scored, default=(0, 0))
        rival = max((score for score, other in scored if other != face), default=0)
        lead = max(_LEAD, _LEAD_PER_MISMATCH * (1 - best))
        return face if best > max(least, rival + lead) else None

    def taught(self, emblem: Emblem, face: int) -> "LearnedFaces":
        """The latest answer stands: the same shape taught as another face is forgotten."""
        if face not in _FACES:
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
    if any(face not in _FACES or len(e.ink) != INK_PIXELS**2 for face, e in examples):
        raise ValueError
    return examples[-MOST_EXAMPLES:]
