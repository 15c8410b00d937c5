"""`make boot-test`: builds a Debian image with the real installer, boots it and checks it."""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from tests.boot.ten_minute_check import TenMinuteCheck
from tests.boot.virtual_machine import QEMU, CheckError

PACKAGES = {QEMU: "qemu-system-x86", "fsck.vfat": "dosfstools", "mtype": "mtools"}


def build(folder, suite):
    script, log = Path(__file__).with_name("build_image.sh"), folder / "build.log"
    with log.open("w") as output:
        done = subprocess.run([script, folder, suite], stdout=output, stderr=output)
    if done.returncode:
        raise CheckError("\n".join(log.read_text(errors="replace").splitlines()[-20:]))


def run(name, step):
    print(f"  {name} ... ", end="", flush=True)
    started = time.monotonic()
    step()
    print(f"ok ({time.monotonic() - started:.0f} s)")


def passes(folder, suite):
    check = TenMinuteCheck(folder)
    try:
        run("the image is built", lambda: build(folder, suite))
        for step in check.steps:
            run(step.__name__.replace("_", " "), step)
    except (CheckError, OSError) as error:
        print(f"FAILED\n{error}")
        if check.machine:
            with suppress(CheckError, OSError):
                check.screendump("screen")
                print(f"The kiosk's log:\n{check.log()}")
        return False
    finally:
        if check.machine:
            check.machine.cut_power()
    return True


def main():
    parser = argparse.ArgumentParser("boot-test", description=__doc__)
    parser.add_argument("suites", nargs="+", help="such as bookworm")
    parser.add_argument("--keep", type=Path, help="keep each root here, and use it the next time")
    given = parser.parse_args()
    if missing := [package for tool, package in PACKAGES.items() if not shutil.which(tool)]:
        parser.exit(2, f"boot-test: a tool is missing; run: apt install {' '.join(missing)}\n")
    for suite in given.suites:
        print(suite)
        folder = (given.keep / suite if given.keep else Path(tempfile.mkdtemp(suite))).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        if not passes(folder, suite):
            sys.exit(f"The image, its logs and the last screen are in {folder}.")
        if not given.keep:
            shutil.rmtree(folder)
    print("It passed.")


if __name__ == "__main__":
    main()
