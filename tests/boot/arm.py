"""`make test-arm`: the reader and a game must give the same dice on ARM as on this machine."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import cv2
import numpy as np

from vision.dice import Lie
from vision.simulator.pubs import Pub

QEMU = "qemu-aarch64-static"
PICTURES = 12
GAME = ["demo", "--json", "--seed", "1", "--set", "rounds=1"]


def arm_python(folder):
    """The command, and its environment. A Pi 4 has a Cortex-A72."""
    root = folder / "root"
    libraries = root / "usr/lib/aarch64-linux-gnu"
    return [shutil.which(QEMU), "-cpu", "cortex-a72", "-L", root, root / "usr/bin/python3"], {
        "PYTHONHOME": str(root / "usr"),
        "PYTHONPATH": f"{folder}/wheels:{root}/usr/lib/python3/dist-packages",
        "LD_LIBRARY_PATH": f"{libraries}/blas:{libraries}/lapack",
    }


def shipcrew(python, environment, folder, arguments):
    command = [*python, "-m", "kiosk", *arguments]
    done = subprocess.run(command, env=environment, cwd=folder, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"test-arm: `shipcrew {arguments[0]}` failed under {python[0]}:\n{done.stderr}")
    return [json.loads(line) for line in done.stdout.splitlines()]


def write_pictures(folder):
    for number in range(PICTURES):
        accident = {0: Lie.COCKED, 1: Lie.STACKED}.get(number)
        still = Pub(np.random.default_rng(number)).throw(accident=accident)
        cv2.imwrite(str(folder / f"{number}.png"), still.image)
        yield f"{number}.png"


def outcomes(python, environment, folder, pictures):
    readings = shipcrew(python, environment, folder, ["read", "--json", *pictures])
    game = shipcrew(python, environment, folder, GAME)
    return [
        *((sorted(die["face"] for die in line["dice"]), line["sure"]) for line in readings),
        *({key: value for key, value in line.items() if key != "t"} for line in game),
    ]


def compare(folder, suite):
    script = Path(__file__).with_name("build_arm.sh")
    if subprocess.run([script, folder, suite, sys.executable]).returncode:
        sys.exit(2)
    pictures = list(write_pictures(folder))
    project = {"PYTHONPATH": str(Path(__file__).resolve().parents[2])}
    here = outcomes([sys.executable], os.environ | project, folder, pictures)
    on_arm = outcomes(*arm_python(folder), folder, pictures)
    if here != on_arm:
        pairs = [f"here {a}, ARM {b}" for a, b in zip(here, on_arm, strict=False) if a != b]
        sys.exit("\n".join([f"test-arm: {suite} differs:", *pairs]))
    dice = sum(len(faces) for faces, _ in here[:PICTURES])
    throws = sum(line["event"] == "roll" for line in here[PICTURES:])
    if not (dice and throws):
        sys.exit("test-arm: no dice were read on either machine")
    print(f"{suite}: the same {dice} dice in {PICTURES} pictures, and game of {throws} throws")


def main():
    parser = argparse.ArgumentParser("test-arm", description=__doc__)
    parser.add_argument("suites", nargs="+", help="such as bookworm")
    suites = parser.parse_args().suites
    if not shutil.which(QEMU):
        parser.exit(2, "test-arm: a tool is missing; run: apt install qemu-user-static\n")
    for suite in suites:
        with tempfile.TemporaryDirectory() as folder:
            compare(Path(folder), suite)


if __name__ == "__main__":
    main()
