"""`make voice`: records the script with Piper, and has a speech recogniser check every score.

A line whose wording has not changed keeps its recording, so a run that is stopped can go on.
"""

import io
import json
import re
import zipfile
from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any

import click
import numpy as np
import onnxruntime
import soundfile
import soxr
from huggingface_hub import hf_hub_download
from num2words import num2words
from numpy.typing import NDArray
from piper import PiperConfig, PiperVoice, SynthesisConfig
from transformers import pipeline

from kiosk.settings.declaration import Language
from kiosk.voice.call_names import FOLDER
from kiosk.voice.script import Line, lines_of_menus, lines_of_play

_VOICE = "en/en_GB/cori/high/en_GB-cori-high.onnx"
_RATE = 16_000
_COMPRESSION = 0.95  # about 18 kbit/s
_SILENCE, _MARGIN_SECONDS = 0.02, 0.05
_MOST_TAKES = 24
_SLOWNESS, _SLOWER_EACH_TAKE = 0.95, 0.08
Samples = NDArray[np.float32]


@cache
def _speaker(model: str) -> Any:
    if not Path(model).is_file():
        hf_hub_download("rhasspy/piper-voices", f"{model}.json")
        model = hf_hub_download("rhasspy/piper-voices", model)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # more threads mostly wait for each other
    config = PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes()))
    return PiperVoice(onnxruntime.InferenceSession(model, options), config)


@cache
def _listener() -> Any:
    return pipeline("automatic-speech-recognition", "openai/whisper-base", dtype="bfloat16")


def _take(words: str, model: str, slowness: float) -> bytes:
    """Each is a little different."""
    parts = list(_speaker(model).synthesize(words, SynthesisConfig(length_scale=slowness)))
    speech: Samples = np.concatenate([part.audio_float_array for part in parts])
    speech = soxr.resample(speech, parts[0].sample_rate, _RATE)
    loud, margin = np.flatnonzero(np.abs(speech) > _SILENCE), int(_MARGIN_SECONDS * _RATE)
    speech = speech[max(loud[0] - margin, 0) : loud[-1] + margin] * 0.9
    file = io.BytesIO()
    soundfile.write(file, speech, _RATE, "OPUS", format="OGG", compression_level=_COMPRESSION)
    return file.getvalue()


def _heard(recording: bytes, language: Language) -> str:
    speech, _ = soundfile.read(io.BytesIO(recording), dtype="float32")
    options = {"language": language.value, "max_new_tokens": 16}
    return str(_listener()(np.pad(speech, _RATE // 4), generate_kwargs=options)["text"])


def _says(number: int, heard: str, language: Language) -> bool:
    if figures := re.findall(r"\d+", heard):
        return figures == [str(number)]
    return f" {num2words(number, lang=language)} " in re.sub(r"[^\w-]", " ", f" {heard.lower()} ")


def _record(line: Line, model: str, language: Language) -> tuple[bytes, bool]:
    """With whether its score, if it has one, was heard right."""
    for take in range(1, _MOST_TAKES + 1):
        # The ending changes the tone, and some short words are clear in only one.
        words = line.words if take == 1 else line.words.rstrip(".") + "!,."[take % 3]
        recording = _take(words, model, _SLOWNESS + (take - 1) % 8 * _SLOWER_EACH_TAKE)
        if line.score is None:
            return recording, True
        heard = _heard(recording, language)
        click.echo(f"{line.call}, take {take}:{heard}")
        if _says(line.score, heard, language):
            return recording, True
    return recording, False


@click.command()
@click.option("--language", type=Language, default=Language.ENGLISH)
@click.option("--model", default=_VOICE, help="A Piper voice: a file, or its path on the hub.")
def main(language: Language, model: str) -> None:
    path, wordings, misheard = FOLDER / f"{language}.zip", Counter[str](), []
    with zipfile.ZipFile(path, "a") as old:
        made = {entry.comment: old.read(entry) for entry in old.infolist()}
    entries = []
    for line in (*lines_of_play(language), *lines_of_menus(language)):
        wordings[line.call] += 1
        entry = zipfile.ZipInfo(f"{line.call}.{wordings[line.call]}.opus")
        entry.comment = line.words.encode()
        if entry.comment not in made:
            recording, is_clear = _record(line, model, language)
            if not is_clear:
                misheard.append(line.call)
                continue
            made[entry.comment] = recording
            with zipfile.ZipFile(path, "a") as archive:
                archive.writestr(entry, recording)
        entries.append(entry)
    with zipfile.ZipFile(path, "w") as archive:  # without the lines that have left the script
        for entry in entries:
            archive.writestr(entry, made[entry.comment])
    click.echo(f"{len(entries)} recordings in {path.stat().st_size / 1e6:.2f} MB")
    if misheard:
        raise click.ClickException(f"never heard right, so left out: {', '.join(misheard)}")


if __name__ == "__main__":
    main()
